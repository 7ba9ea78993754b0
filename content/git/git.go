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

// A command says where and how git runs.
type command struct {
	dir   string
	env   []string // nil for this process's
	apart bool     // see setApart
}

// run gives git its input, and returns at most limit bytes of output.
func (c command) run(ctx context.Context, input string, limit int, args ...string) ([]byte, error) {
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
	if err = cmp.Or(err, process.Start()); err != nil {
		return nil, err
	}
	answer, err := io.ReadAll(io.LimitReader(output, int64(limit)+1))
	output.Close() // ends a git that has more to say
	switch err = cmp.Or(err, process.Wait()); {
	case len(answer) > limit:
		return nil, ErrTooLarge
	case err != nil && failure.text != "":
		return nil, failure
	}
	return answer, err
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
