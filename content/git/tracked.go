package git

import (
	"context"
	"path/filepath"
	"strings"
)

// Root returns the real path of the top folder of dir's working tree.
func Root(ctx context.Context, dir string) (string, error) {
	answer, err := command{dir: dir}.run(ctx, "", maxLine, "rev-parse", "--show-toplevel")
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(strings.TrimRight(string(answer), "\r\n"))
}

// Tracked is Files without those that git does not track.
func Tracked(ctx context.Context, dir, commit string) ([]string, error) {
	if commit != "" {
		return Files(ctx, dir, commit)
	}
	return listFiles(ctx, dir, []string{"ls-files", "-z", "--cached"})
}
