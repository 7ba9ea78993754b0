package lockfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"diffpress/content/document"
	"diffpress/content/git"
)

const revisionHint = "check the spelling; " +
	`a shallow clone needs the revision fetched ("fetch-depth: 0" in GitHub Actions)`

// A state is a lock file at one time, with the files around it.
type state struct {
	name   string // the lock file's, with slashes
	suffix string // follows the name in messages
	commit string // if the state is a revision
	store         // their names start from the lock file's folder
}

// locate finds the state of a file that when names. The caller must close it.
func locate(ctx context.Context, request Request, file, when string) (state, error) {
	name := filepath.Base(file)
	onDisk := func(file string) state {
		return state{name: filepath.Base(file), store: newDisk(request.Dir, filepath.Dir(file))}
	}
	if when == "" {
		return onDisk(file), nil
	}
	dir, below := git.NearestFolder(filepath.Dir(file))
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
	commit, gitErr := git.ResolveSince(ctx, dir, when, request.Until)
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
		if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) && request.Until == "" {
			return state{}, &Error{name + ": no such file", "check the path"}
		}
		return state{}, &Error{
			fmt.Sprintf("%s: %q is neither a file nor a git revision: %v", name, when, gitErr),
			revisionHint,
		}
	}
	return state{name, " at " + when, commit, subfolder{newRevision(ctx, dir, commit), below}}, nil
}

// isMissing reports whether the state has no lock file.
func (s state) isMissing() bool {
	_, err := s.load(s.name)
	return errors.Is(err, fs.ErrNotExist)
}

// text loads a file as UTF-8 with LF line ends. PowerShell writes "pip freeze" as UTF-16.
func (s state) text(name string) (string, error) {
	data, err := s.load(name)
	if failure, is := errors.AsType[*fs.PathError](err); is {
		err = failure.Err // the index shows the message, so it holds no path of this machine
	}
	if err != nil {
		return "", err
	}
	text := document.PlainText(data)
	if at := strings.Index("\n"+text, "\n<<<<<<< "); at >= 0 {
		return "", &fileError{name, failLine(1+strings.Count(text[:at], "\n"), "a merge conflict is not resolved")}
	}
	return text, nil
}

// textDigest stands for the text of one of the project's files. It is empty if that cannot be read.
func (s state) textDigest(name string) string {
	data, err := s.loadOwn(name)
	if err != nil {
		return ""
	}
	return digestOf(document.PlainText(data), "")
}
