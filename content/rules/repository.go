package rules

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"diffpress/content/git"
)

// maxBytes allows for lock files, whose presence says which settings count.
const maxBytes = 64 << 20

var errLeadsAway = errors.New("it is a link to something that git does not track")

// A repository is two states of one working tree. Names start from its root, and have slashes.
type repository struct {
	root         string
	since, until string      // commits; an empty until stands for the files as they are
	names        [2][]string // of the files that each state tracks, in order

	// These are in lower case, since on some systems a change of ".NPMRC" is one of ".npmrc".
	tracked map[string]bool
	changed map[string]bool

	trusted map[string]map[setting]bool // by folder, as far as Changes has needed them
}

func openRepository(ctx context.Context, root, since, until string) (*repository, error) {
	r := &repository{root: root, tracked: map[string]bool{}, changed: map[string]bool{}}
	r.trusted = map[string]map[setting]bool{}
	if until != "" {
		r.until, _ = git.Resolve(ctx, root, until) // else it is a copy of a lock file, beside the files as they are
	}
	var err error
	r.since, err = git.ResolveSince(ctx, root, since, r.until)
	if err != nil {
		return nil, ctx.Err()
	}
	for side, commit := range []string{r.since, r.until} {
		r.names[side], err = git.Tracked(ctx, root, commit)
		if err != nil {
			return nil, err
		}
		for _, name := range r.names[side] {
			r.tracked[strings.ToLower(name)] = true
		}
	}
	changed, err := git.Changed(ctx, root, r.since, r.until)
	for _, name := range changed {
		name = strings.ToLower(name)
		r.changed[name] = r.tracked[name]
	}
	return r, err
}

// nameOf follows the links on the way to the repository, and none within it.
func (r *repository) nameOf(path string) (name string, isInside bool) {
	if path == "" {
		return "", false
	}
	path, _ = filepath.Abs(path)
	if name, isInside := r.below(path); isInside {
		return name, true
	}
	if parent := filepath.Dir(path); parent != path {
		if folder, isInside := r.nameOf(parent); isInside {
			return r.below(filepath.Join(r.root, folder, filepath.Base(path)))
		}
	}
	return r.target(path)
}

func (r *repository) below(path string) (name string, isInside bool) {
	name, err := filepath.Rel(r.root, path)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

// target returns the name of what a path leads to on disk.
func (r *repository) target(path string) (name string, isInside bool) {
	real, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", false
	}
	return r.below(real)
}

// mayDiffer reports whether the change touches the file or a link on the way to it, or the name is
// a tracked link to a tracked file, which may be touched in turn.
func (r *repository) mayDiffer(name string) bool {
	isTracked := false
	for start := strings.ToLower(name); start != ""; start = start[:max(strings.LastIndexByte(start, '/'), 0)] {
		if r.changed[start] {
			return true
		}
		isTracked = isTracked || r.tracked[start]
	}
	if !isTracked {
		return false
	}
	path := filepath.Join(r.root, name)
	if _, err := os.Stat(path); err != nil {
		return true // a link's target may have been deleted
	}
	target, isInside := r.target(path)
	return isInside && target != name && r.tracked[strings.ToLower(target)]
}

func (r *repository) before(ctx context.Context, name string) ([]byte, error) {
	return git.ReadFile(ctx, r.root, r.since, name, maxBytes)
}

// after reads nothing that is not the repository's own, since the names of its settings are published.
func (r *repository) after(ctx context.Context, name string) ([]byte, error) {
	if r.until != "" {
		return git.ReadFile(ctx, r.root, r.until, name, maxBytes)
	}
	path := filepath.Join(r.root, name)
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return nil, fs.ErrNotExist
	}
	if target, isInside := r.target(path); !isInside || !r.tracked[strings.ToLower(target)] {
		return nil, errLeadsAway
	}
	if info.Size() > maxBytes {
		return nil, git.ErrTooLarge
	}
	return os.ReadFile(path)
}
