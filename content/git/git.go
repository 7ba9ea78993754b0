// Package git runs the git command, which reads every layout of a repository that the user's own git does.
package git

import (
	"cmp"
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
	var complaint strings.Builder
	command.Stdin, command.Stderr = strings.NewReader(input), &complaint
	output, err := command.StdoutPipe()
	if err = cmp.Or(err, command.Start()); err != nil {
		return nil, err
	}
	answer, err := io.ReadAll(io.LimitReader(output, int64(limit)+1))
	output.Close() // ends a git that has more to say
	switch err = cmp.Or(err, command.Wait()); {
	case len(answer) > limit:
		return nil, ErrTooLarge
	case err != nil && complaint.Len() > 0:
		first, _, _ := strings.Cut(strings.TrimPrefix(complaint.String(), "fatal: "), "\n")
		return nil, errors.New(strings.ReplaceAll(first, "'"+dir+"'", "its folder"))
	}
	return answer, err
}
