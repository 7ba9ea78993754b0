// Package git runs the git command, which reads every layout of a repository that the user's own git does.
package git

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os/exec"
	"strings"
	"time"
)

// ErrTooLarge says that an answer is longer than the caller allows.
var ErrTooLarge = errors.New("git's answer is too large")

// ErrName says that a name cannot be put to git, which takes one question to a line.
var ErrName = errors.New("the name has a control character")

// A command says where and how git runs.
type command struct {
	dir   string
	env   []string // nil for this process's
	apart bool     // see setApart
}

// run gives git its input, and returns at most limit bytes of output.
func (c command) run(ctx context.Context, input string, limit int, args ...string) (answer []byte, err error) {
	err = c.stream(ctx, input, args, func(output io.Reader) error {
		answer, err = io.ReadAll(io.LimitReader(output, int64(limit)+1))
		if len(answer) > limit {
			return ErrTooLarge
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return answer, nil
}

// stream gives git its input, and passes its output to read as it comes.
func (c command) stream(ctx context.Context, input string, args []string, read func(output io.Reader) error) error {
	process := exec.CommandContext(ctx, "git", append([]string{"-C", c.dir}, args...)...)
	failure := &complaint{dir: c.dir}
	process.Env = c.env
	process.Stdin = strings.NewReader(input)
	process.Stderr = failure
	process.WaitDelay = time.Second
	if c.apart {
		setApart(process)
	}
	output, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	readErr := read(output)
	output.Close() // ends a git that has more to say
	exitErr := process.Wait()
	if exitErr != nil && failure.text != "" && readErr != ErrTooLarge {
		return failure
	}
	return cmp.Or(readErr, exitErr)
}

// A complaint is the start of what git said as it failed. A server can make it say much.
type complaint struct{ dir, text string }

func (c *complaint) Write(p []byte) (int, error) {
	c.text += string(p[:min(len(p), maxLine-len(c.text))])
	return len(p), nil
}

// Error gives the first line, without the folder's path, since errors are published.
func (c *complaint) Error() string {
	first, _, _ := strings.Cut(strings.TrimPrefix(c.text, "fatal: "), "\n")
	return strings.ReplaceAll(first, "'"+c.dir+"'", "its folder")
}
