// Package rules keeps a change from choosing the settings that judge it.
//
// A pull request can edit the files that say which registry to ask, which secret to send there and where
// the reviews are. So a tracked file is read as it was before the change, and what the change does to
// such settings is listed. Files that git does not track are the user's own, and are read as they are.
package rules

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"diffpress/content/git"
)

// Rules are the files of a project before and after a change. They may be read concurrently.
type Rules struct {
	ctx          context.Context // ReadFile's shape has no room for one
	repositories []*repository   // the innermost first
}

// Open finds the change from since to until in the repositories that hold the folders. An empty until stands
// for the files as they are. It returns nil if since is a revision in none of them, as the path of a copy is.
func Open(ctx context.Context, since, until string, folders ...string) (*Rules, error) {
	r := &Rules{ctx: ctx}
	var roots []string
	for _, folder := range folders {
		root, err := git.Root(ctx, folder)
		if err != nil || slices.Contains(roots, root) {
			continue
		}
		roots = append(roots, root)
		found, err := openRepository(ctx, root, since, until)
		if err != nil {
			return nil, err
		}
		if found != nil {
			r.repositories = append(r.repositories, found)
		}
	}
	if r.repositories == nil {
		return nil, nil
	}
	slices.SortStableFunc(r.repositories, func(a, b *repository) int { return len(b.root) - len(a.root) })
	return r, nil
}

// Since returns the id of the commit that the change starts from.
func (r *Rules) Since() string { return r.repositories[0].since }

// Before is os.ReadFile, but for a tracked file that the change may touch, which it reads as it was.
func (r *Rules) Before(path string) ([]byte, error) {
	if in, name := r.touched(path); in != nil {
		return in.before(r.ctx, name)
	}
	return os.ReadFile(path)
}

// After reads such a file as the change leaves it.
func (r *Rules) After(path string) ([]byte, error) {
	if in, name := r.touched(path); in != nil {
		return in.after(r.ctx, name)
	}
	return os.ReadFile(path)
}

// Touches reports whether the path is of a tracked file that the change may touch.
func (r *Rules) Touches(path string) bool {
	in, _ := r.touched(path)
	return in != nil
}

func (r *Rules) touched(path string) (*repository, string) {
	for _, in := range r.repositories {
		if name, isInside := in.nameOf(path); isInside && in.mayDiffer(name) {
			return in, name
		}
	}
	return nil, ""
}

// Alters returns the tracked files at or below a path that the change edits or deletes.
func (r *Rules) Alters(path string) (paths []string) {
	for _, in := range r.repositories {
		start, isInside := in.nameOf(path)
		for _, name := range in.names[0] {
			isBelow := start == "." || strings.HasPrefix(strings.ToLower(name)+"/", strings.ToLower(start)+"/")
			if isInside && isBelow && in.changed[strings.ToLower(name)] {
				paths = append(paths, filepath.Join(in.root, name))
			}
		}
	}
	return paths
}
