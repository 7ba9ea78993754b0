package pins

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"diffpress/content/document"
	"diffpress/content/git"
	"diffpress/content/lockfile"
	"diffpress/content/vendored"
)

const maxBytes = 8 << 20

// A state is a project at one time.
type state struct {
	ctx    context.Context
	dir    string
	commit string   // empty for the files as they are
	files  []string // those that have a format, in order

	read map[string]contents
	lock func() lockedActions
	all  func() index // of every file
}

func openStates(ctx context.Context, request Request) (old, new *state, err error) {
	until := ""
	if request.Until != "" {
		until, err = git.Resolve(ctx, request.Dir, request.Until)
		if err != nil {
			return nil, nil, fmt.Errorf("%q is not a git revision: %w", request.Until, err)
		}
	}
	since, err := git.ResolveSince(ctx, request.Dir, request.Since, until)
	if err != nil {
		return nil, nil, fmt.Errorf("%q is not a git revision: %w", request.Since, err)
	}
	old, err = openState(ctx, request.Dir, since)
	if err != nil {
		return nil, nil, err
	}
	new, err = openState(ctx, request.Dir, until)
	return old, new, err
}

func openState(ctx context.Context, dir, commit string) (*state, error) {
	files, err := git.Files(ctx, dir, commit)
	s := &state{ctx: ctx, dir: dir, commit: commit, read: map[string]contents{}}
	copies := vendored.NewIndex(s.load)
	s.files = slices.DeleteFunc(files, func(file string) bool { return !Reads(file) || copies.Holds(file) })
	s.lock = sync.OnceValue(s.readLockedActions)
	s.all = sync.OnceValue(func() index {
		var all []contents
		for _, file := range s.files {
			all = append(all, s.contents(file))
		}
		return indexOf(all...)
	})
	return s, err
}

// contents returns what a file names. One that cannot be read has a remark that says so, since its tool may read it.
func (s *state) contents(file string) contents {
	if found, isRead := s.read[file]; isRead {
		return found
	}
	var found contents
	text, err := s.text(file)
	if err == nil {
		format, _ := formatOf(file)
		found, err = format.read(s, file, text)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		reason := "it cannot be read"
		if fault, is := errors.AsType[*document.Error](err); is && fault.Line > 0 {
			reason += fmt.Sprintf(" at line %d", fault.Line)
		}
		found = contents{remarks: []remark{{level: lockfile.High, reason: reason, detail: text}}}
	}
	s.read[file] = found
	return found
}

// text loads a file as UTF-8 with LF line ends.
func (s *state) text(file string) (string, error) {
	if _, isThere := slices.BinarySearch(s.files, file); !isThere {
		return "", fs.ErrNotExist
	}
	data, err := s.load(file)
	return document.PlainText(data), err
}

// load follows no link out of the project, since what is read is published.
func (s *state) load(file string) ([]byte, error) {
	if s.commit != "" {
		return git.ReadFile(s.ctx, s.dir, s.commit, file, maxBytes)
	}
	root, err := os.OpenRoot(s.dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if info, err := root.Stat(file); err == nil && info.Size() > maxBytes {
		return nil, git.ErrTooLarge
	}
	return root.ReadFile(file)
}

func (s *state) isLink(file string) bool {
	_, err := os.Readlink(filepath.Join(s.dir, file))
	return err == nil
}

// parseYAML returns a file's one document, and its lines.
func parseYAML(text string) (root *document.Node, lines []string, err error) {
	documents, err := document.YAML(text, true)
	root = &document.Node{}
	for _, next := range documents.Items() {
		if next.Exists() && root.Exists() {
			return root, nil, &document.Error{Line: next.Line, Message: "a second document starts here"}
		} else if next.Exists() {
			root = next
		}
	}
	return root, strings.Split(text, "\n"), err
}
