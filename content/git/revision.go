package git

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"strings"
)

// maxLine bounds an answer of one line.
const maxLine = 1 << 16

// Resolve returns the id of the commit that a revision names in dir's repository.
func Resolve(ctx context.Context, dir, revision string) (string, error) {
	id, _, err := lookUp(ctx, dir, revision+"^{commit}", "commit", maxLine, "--batch-check")
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("git knows no such commit")
	}
	return id, err
}

// ReadFile returns a file as of a commit, through symbolic links. Its name has slashes, and starts from dir.
// The error is fs.ErrNotExist if the commit has no such file, and ErrTooLarge past limit bytes.
func ReadFile(ctx context.Context, dir, commit, name string, limit int) ([]byte, error) {
	_, content, err := lookUp(ctx, dir, commit+":./"+name, "blob", limit, "--batch", "--follow-symlinks")
	return bytes.TrimSuffix(content, []byte("\n")), err
}

// lookUp finds one object of a kind. Its name goes to git's standard input, where no text can be an option.
func lookUp(ctx context.Context, dir, object, kind string, limit int, options ...string) (string, []byte, error) {
	if strings.ContainsAny(object, "\n\r\x00") {
		return "", nil, errors.New("the name has a control character")
	}
	answer, err := run(ctx, dir, object+"\n", limit, append([]string{"cat-file"}, options...)...)
	if err != nil {
		return "", nil, err
	}
	first, content, _ := bytes.Cut(answer, []byte("\n"))
	header := strings.Fields(string(first)) // the id, the kind and the size; or else the name and "missing"
	if len(header) != 3 || header[1] != kind || header[2] == "missing" {
		return "", nil, fs.ErrNotExist
	}
	return header[0], content, nil
}
