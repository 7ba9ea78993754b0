package lockfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"diffpress/content/git"
)

const maxBytes = 64 << 20

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", maxBytes>>20)

// A store is a project's files at one time. Names have slashes, and links are followed.
type store interface {
	load(name string) ([]byte, error)
	// loadOwn refuses what lies outside the project, for files that a lock file may name freely.
	loadOwn(name string) ([]byte, error)
	// list returns the names in a folder, in order.
	list(folder string) []string
	close()
}

// A disk is the files as they are.
type disk struct{ project, dir string }

// newDisk takes dir for the whole project if it lies outside the one that is given.
func newDisk(project, dir string) disk {
	project, _ = filepath.Abs(project)
	dir, _ = filepath.Abs(dir)
	if below, err := filepath.Rel(project, dir); err != nil || !filepath.IsLocal(below) {
		project = dir
	}
	return disk{project, dir}
}

func (d disk) path(name string) string { return filepath.Join(d.dir, filepath.FromSlash(name)) }

func (d disk) load(name string) ([]byte, error) {
	switch info, err := os.Stat(d.path(name)); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > maxBytes:
		return nil, errTooLarge
	}
	return os.ReadFile(d.path(name))
}

func (d disk) loadOwn(name string) ([]byte, error) {
	root, err := os.OpenRoot(d.project)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	below, _ := filepath.Rel(d.project, d.path(name))
	if _, err := root.Stat(below); err != nil || !isRelative(name) {
		return nil, fs.ErrNotExist
	}
	return d.load(name)
}

func (d disk) list(folder string) (names []string) {
	entries, _ := os.ReadDir(d.path(folder)) // a folder that cannot be read holds nothing that can
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (disk) close() {}

// A revision is the files of a commit.
type revision struct{ snapshot *git.Snapshot }

func newRevision(ctx context.Context, dir, commit string) *revision {
	return &revision{git.NewSnapshot(ctx, dir, commit)}
}

func (r *revision) load(name string) ([]byte, error) {
	data, err := r.snapshot.ReadFile(name, maxBytes)
	if errors.Is(err, git.ErrTooLarge) {
		err = errTooLarge
	}
	return data, err
}

func (r *revision) loadOwn(name string) ([]byte, error) {
	if !isRelative(name) {
		return nil, fs.ErrNotExist
	}
	return r.load(name)
}

func (r *revision) list(folder string) []string {
	names, _ := r.snapshot.ReadDir(folder, maxBytes) // if git fails, so does loading
	return names
}

func (r *revision) close() { r.snapshot.Close() }

// A subfolder is a store as it looks from one of its folders.
type subfolder struct {
	store
	dir string
}

func (s subfolder) load(name string) ([]byte, error) { return s.store.load(path.Join(s.dir, name)) }

func (s subfolder) loadOwn(name string) ([]byte, error) {
	if !isRelative(name) {
		return nil, fs.ErrNotExist
	}
	return s.store.loadOwn(path.Join(s.dir, name))
}

func (s subfolder) list(folder string) []string { return s.store.list(path.Join(s.dir, folder)) }
