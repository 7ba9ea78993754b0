package lockfile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const maxBytes = 64 << 20

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", maxBytes>>20)

// A state is a lock file at one time, with the files around it.
type state struct {
	name   string                            // the lock file's, with slashes
	suffix string                            // follows the name in messages
	load   func(name string) ([]byte, error) // names start from the lock file's folder
}

// locate finds the state that when names.
func locate(ctx context.Context, request Request, when string) (state, error) {
	if when == "" {
		return onDisk(request.Path), nil
	}
	dir, name := filepath.Dir(request.Path), filepath.Base(request.Path)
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
	commit, gitErr := resolve(ctx, dir, when)
	switch {
	case statErr == nil && gitErr == nil:
		// Were the file to win, a pull request could add one named "origin/main" and hide its changes.
		return state{}, &Error{fmt.Sprintf("%q is both a git revision and a path", when), "start a path with ./, or give the revision's full name or commit"}
	case statErr == nil:
		return onDisk(copied), nil
	case gitErr != nil:
		if _, err := os.Stat(request.Path); errors.Is(err, fs.ErrNotExist) && request.Until == "" {
			return state{}, &Error{name + ": no such file", "check the path"}
		}
		return state{}, &Error{
			fmt.Sprintf("%s: %q is neither a file nor a git revision: %v", name, when, gitErr),
			`check the spelling; a shallow clone needs the revision fetched ("fetch-depth: 0" in GitHub Actions)`,
		}
	}
	return state{name, " at " + when, func(name string) ([]byte, error) { return readBlob(ctx, dir, commit, name) }}, nil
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

// resolve turns a revision into a commit's id.
func resolve(ctx context.Context, dir, revision string) (string, error) {
	header, _, err := askGit(ctx, dir, revision+"^{commit}", "--batch-check")
	if err != nil {
		return "", err
	}
	if len(header) != 3 || header[1] != "commit" {
		return "", errors.New("git knows no such commit")
	}
	return header[0], nil
}

func readBlob(ctx context.Context, dir, commit, name string) ([]byte, error) {
	header, content, err := askGit(ctx, dir, commit+":./"+name, "--batch", "--follow-symlinks")
	if err != nil {
		return nil, err
	}
	if len(header) != 3 || header[1] != "blob" {
		return nil, fs.ErrNotExist
	}
	return bytes.TrimSuffix(content, []byte("\n")), nil
}

// askGit looks up one object. Its name goes to git's standard input, where no text can be an option.
func askGit(ctx context.Context, dir, object string, options ...string) (header []string, content []byte, err error) {
	if strings.ContainsAny(object, "\n\r\x00") {
		return nil, nil, errors.New("the name has a control character")
	}
	command := exec.CommandContext(ctx, "git", append([]string{"-C", dir, "cat-file"}, options...)...)
	answer, complaint := &capped{}, &bytes.Buffer{}
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(object+"\n"), answer, complaint
	switch err := command.Run(); {
	case len(answer.data) > maxBytes:
		return nil, nil, errTooLarge
	case err != nil && complaint.Len() > 0:
		first, _, _ := strings.Cut(complaint.String(), "\n")
		return nil, nil, errors.New(strings.ReplaceAll(strings.TrimPrefix(first, "fatal: "), "'"+dir+"'", "its folder"))
	case err != nil:
		return nil, nil, err
	}
	first, content, _ := bytes.Cut(answer.data, []byte("\n"))
	if bytes.HasSuffix(first, []byte(" missing")) {
		return nil, nil, nil
	}
	return strings.Fields(string(first)), content, nil
}

// capped collects output, and refuses it once past maxBytes.
type capped struct{ data []byte }

func (c *capped) Write(p []byte) (int, error) {
	if len(c.data) > maxBytes {
		return 0, io.ErrShortWrite
	}
	c.data = append(c.data, p...)
	return len(p), nil
}
