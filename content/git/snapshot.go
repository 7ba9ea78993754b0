package git

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Snapshot reads many files of one commit through one git process. It is not for concurrent use.
type Snapshot struct {
	ctx         context.Context
	dir, commit string

	process *exec.Cmd // nil until the first question, and after a failure
	input   io.WriteCloser
	output  io.ReadCloser
	answers *bufio.Reader
	failure *complaint
}

// NewSnapshot returns the files of a commit, given by its full id, in dir's repository. The caller must close it.
func NewSnapshot(ctx context.Context, dir, commit string) *Snapshot {
	return &Snapshot{ctx: ctx, dir: dir, commit: commit}
}

// ReadFile is like the function of that name.
func (s *Snapshot) ReadFile(name string, limit int) ([]byte, error) {
	return s.read(name, "blob", limit)
}

// ReadDir returns the names in a folder, in order.
func (s *Snapshot) ReadDir(name string, limit int) (names []string, err error) {
	content, err := s.read(name+"/", "tree", limit)
	// Each entry is a mode, a space, the name, a zero byte and then an id in binary.
	for rest := string(content); rest != ""; {
		entry, after, _ := strings.Cut(rest, "\x00")
		_, name, _ := strings.Cut(entry, " ")
		names = append(names, name)
		rest = after[min(len(after), len(s.commit)/2):]
	}
	slices.Sort(names)
	return names, err
}

func (s *Snapshot) read(name, kind string, limit int) ([]byte, error) {
	if strings.ContainsAny(name, "\n\r\x00") {
		return nil, ErrName
	}
	if err := s.start(); err != nil {
		return nil, err
	}
	content, err := s.ask(name, kind, limit)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.Close() // it has ended, or is in the middle of an answer
		if err != ErrTooLarge && s.failure.text != "" {
			err = s.failure
		}
	}
	return content, err
}

func (s *Snapshot) start() error {
	if s.process != nil {
		return nil
	}
	process := exec.CommandContext(s.ctx, "git", "-C", s.dir, "cat-file", "--batch", "--follow-symlinks")
	s.failure = &complaint{dir: s.dir}
	process.Stderr = s.failure
	process.WaitDelay = time.Second
	input, inputErr := process.StdinPipe()
	output, outputErr := process.StdoutPipe()
	if err := cmp.Or(inputErr, outputErr, process.Start()); err != nil {
		return err
	}
	s.process = process
	s.input = input
	s.output = output
	s.answers = bufio.NewReader(output)
	return nil
}

// ask reads one answer. That is the name and "missing", or else a line that ends with a kind and a size, and
// then so many bytes. A link that leads nowhere has a kind of its own.
func (s *Snapshot) ask(name, kind string, limit int) ([]byte, error) {
	if _, err := fmt.Fprintf(s.input, "%s:./%s\n", s.commit, name); err != nil {
		return nil, err
	}
	line, err := s.answers.ReadString('\n')
	if err != nil {
		return nil, err
	}
	header := strings.Fields(line)
	if len(header) < 2 {
		return nil, errors.New("git's answer cannot be read")
	}
	size, err := strconv.Atoi(header[len(header)-1])
	if err != nil {
		return nil, fs.ErrNotExist
	} else if size > limit {
		return nil, ErrTooLarge
	}
	content := make([]byte, size+len("\n"))
	if _, err := io.ReadFull(s.answers, content); err != nil {
		return nil, err
	} else if header[len(header)-2] != kind {
		return nil, fs.ErrNotExist
	}
	return content[:size], nil
}

// Close ends the process.
func (s *Snapshot) Close() {
	if s.process != nil {
		s.input.Close()
		s.output.Close()
		s.process.Wait() // each answer that mattered was read whole
		s.process = nil
	}
}
