// Package git runs the git command, which reads every layout of a repository that the user's own git does.
package git

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os/exec"
	"strings"
)

// ErrTooLarge says that an answer is longer than the caller allows.
var ErrTooLarge = errors.New("git's answer is too large")

// run gives git its input in dir, and returns at most limit bytes of output.
// The error is the first line of git's complaint, without the folder's path, since errors are published.
func run(ctx context.Context, dir, input string, limit int, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, "git", append([]string{"-C", dir}, args...)...)
	answer, complaint := &capped{limit: limit}, &bytes.Buffer{}
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(input), answer, complaint
	err := command.Run()
	switch {
	case len(answer.data) > limit:
		return nil, ErrTooLarge
	case err != nil && complaint.Len() > 0:
		first, _, _ := strings.Cut(strings.TrimPrefix(complaint.String(), "fatal: "), "\n")
		return nil, errors.New(strings.ReplaceAll(first, "'"+dir+"'", "its folder"))
	}
	return answer.data, err
}

// capped collects output, and refuses it once past the limit.
type capped struct {
	data  []byte
	limit int
}

func (c *capped) Write(p []byte) (int, error) {
	if len(c.data) > c.limit {
		return 0, io.ErrShortWrite
	}
	c.data = append(c.data, p...)
	return len(p), nil
}
