package lockfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"diffpress/content/git"
)

const maxBytes = 64 << 20

const revisionHint = "check the spelling; " +
	`a shallow clone needs the revision fetched ("fetch-depth: 0" in GitHub Actions)`

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", maxBytes>>20)

// A state is a lock file at one time, with the files around it.
type state struct {
	name   string                            // the lock file's, with slashes
	suffix string                            // follows the name in messages
	commit string                            // if the state is a revision
	load   func(name string) ([]byte, error) // names start from the lock file's folder
}

// locate finds the state that when names.
func locate(ctx context.Context, request Request, when string) (state, error) {
	if when == "" {
		return onDisk(request.Path), nil
	}
	dir := filepath.Dir(request.Path)
	name := filepath.Base(request.Path)
	copied := filepath.FromSlash(strings.ReplaceAll(when, `\`, "/"))
	if !filepath.IsAbs(copied) {
		copied = filepath.Join(request.Dir, copied)
	}
	info, statErr := os.Stat(copied)
	if statErr == nil && info.IsDir() {
		copied = filepath.Join(copied, name)
		_, statErr = os.Stat(copied)
	}
	if strings.HasPrefix(when, ".") || filepath.IsAbs(when) { // no revision is spelt so
		return onDisk(copied), nil
	}
	commit, gitErr := git.Resolve(ctx, dir, withOtherEnd(ctx, dir, when, request.Until))
	switch {
	case statErr == nil && gitErr == nil:
		// Were the file to win, a pull request could add one named "origin/main" and hide its changes.
		return state{}, &Error{
			fmt.Sprintf("%q is both a git revision and a path", when),
			"start a path with ./, or give the revision's full name or commit",
		}
	case statErr == nil:
		return onDisk(copied), nil
	case gitErr != nil:
		if _, err := os.Stat(request.Path); errors.Is(err, fs.ErrNotExist) && request.Until == "" {
			return state{}, &Error{name + ": no such file", "check the path"}
		}
		return state{}, &Error{
			fmt.Sprintf("%s: %q is neither a file nor a git revision: %v", name, when, gitErr),
			revisionHint,
		}
	}
	found := atCommit(ctx, request.Path, commit)
	found.suffix = " at " + when
	return found, nil
}

func atCommit(ctx context.Context, path, commit string) state {
	return state{name: filepath.Base(path), commit: commit, load: func(name string) ([]byte, error) {
		data, err := git.ReadFile(ctx, filepath.Dir(path), commit, name, maxBytes)
		if errors.Is(err, git.ErrTooLarge) {
			err = errTooLarge
		}
		return data, err
	}}
}

// isUnborn reports whether the state is a revision that has no lock file yet.
func (s state) isUnborn() bool {
	if s.commit == "" {
		return false
	}
	_, err := s.load(s.name)
	return errors.Is(err, fs.ErrNotExist)
}

func onDisk(path string) state {
	return state{name: filepath.Base(path), load: func(name string) ([]byte, error) {
		name = filepath.Join(filepath.Dir(path), filepath.FromSlash(name))
		switch info, err := os.Stat(name); {
		case err != nil:
			return nil, err
		case !info.Mode().IsRegular():
			return nil, errors.New("not a regular file")
		case info.Size() > maxBytes:
			return nil, errTooLarge
		}
		return os.ReadFile(name)
	}}
}
