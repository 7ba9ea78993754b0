package git

import (
	"context"
	"os"
	"path"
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

// Prefix returns the path of dir from the top of its working tree, with a final slash, or "" for the top itself.
func Prefix(ctx context.Context, dir string) (string, error) {
	answer, err := command{dir: dir}.run(ctx, "", maxLine, "rev-parse", "--show-prefix")
	return strings.TrimRight(string(answer), "\r\n"), err
}

// NotCheckedOut returns the tracked files below dir that a sparse checkout keeps off the disk, in order.
func NotCheckedOut(ctx context.Context, dir string) (names []string, err error) {
	tagged, err := listFiles(ctx, dir, []string{"ls-files", "-z", "-t"})
	for _, line := range tagged {
		name, isSkipped := strings.CutPrefix(line, "S ")
		if !isSkipped {
			continue
		}
		if _, err := os.Lstat(filepath.Join(dir, name)); err != nil { // users also mark files that they have edited
			names = append(names, name)
		}
	}
	return names, err
}

// Tracked is Files without those that git does not track.
func Tracked(ctx context.Context, dir, commit string) ([]string, error) {
	if commit != "" {
		return Files(ctx, dir, commit)
	}
	return listFiles(ctx, dir, []string{"ls-files", "-z", "--cached"})
}

// RegularFiles returns the set of a commit's files below dir that are neither links nor submodules.
func RegularFiles(ctx context.Context, dir, commit string) (map[string]bool, error) {
	entries, err := listFiles(ctx, dir, []string{"ls-tree", "-r", "-z", commit})
	regular := map[string]bool{}
	for _, entry := range entries {
		about, name, _ := strings.Cut(entry, "\t")
		if strings.HasPrefix(about, "100") { // the mode comes first
			regular[name] = true
		}
	}
	return regular, err
}

// NearestFolder splits a folder that may not be checked out into one where git can run, and the rest.
func NearestFolder(dir string) (there, below string) {
	for {
		if _, err := os.Stat(dir); err == nil || dir == filepath.Dir(dir) {
			return dir, below
		}
		below = path.Join(filepath.Base(dir), below)
		dir = filepath.Dir(dir)
	}
}
