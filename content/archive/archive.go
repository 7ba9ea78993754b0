// Package archive reads a package's archive or folder into a tree, without
// writing anything to disk. It holds all limits on a package's size.
//
// Reading has three stages: a source lists its entries as they are stored, a
// loader gives them content, and the layout gives them paths from the package root.
package archive

import (
	"context"
	"errors"
	"slices"

	"diffpress/content/parallel"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
)

// ReadPair reads both sides of a comparison at once. An empty path stands for
// nothing, and gives the zero Tree.
//
// Content that occurs more than once, on either side, is hashed and held once, so
// memory follows the change. No file stays open; Tree.Reread opens the path again.
// Errors name a file by its base name, since they are published. A package that
// is too large gives a *LimitError.
func ReadPair(ctx context.Context, oldPath, newPath string, limits Limits) (old, new *tree.Tree, err error) {
	var sources []*source
	for _, path := range []string{oldPath, newPath} {
		if path == "" {
			continue
		}
		s, err := open(path, limits)
		if err != nil {
			return nil, nil, err
		}
		defer s.close()
		sources = append(sources, s)
	}
	if err := loadAll(ctx, sources, limits); err != nil {
		return nil, nil, err
	}
	old, new = &tree.Tree{}, &tree.Tree{}
	if oldPath != "" {
		old = sources[0].tree()
	}
	if newPath != "" {
		new = sources[len(sources)-1].tree()
	}
	return old, new, nil
}

// loadAll gives every source its entries, their content and its digest.
func loadAll(ctx context.Context, sources []*source, limits Limits) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	store := newStore(limits)

	var jobs []func() error
	var indexed []*source
	for _, s := range sources {
		if s.sequential() {
			jobs = append(jobs, func() error { return s.loadInOrder(ctx, store) })
		} else {
			indexed = append(indexed, s)
		}
	}
	jobs = append(jobs, func() error { return loadInParallel(ctx, indexed, store) })
	for _, s := range sources {
		jobs = append(jobs, func() error { return s.hash(ctx) })
	}

	// Damage does not stop the other jobs: with both sides damaged, the error
	// would depend on which got there first. A limit is refused at once.
	failures := make([]error, len(jobs))
	first := parallel.Together(len(jobs), func(i int) error {
		failures[i] = jobs[i]()
		if isLimit(failures[i]) {
			cancel()
		}
		return failures[i]
	})
	if at := slices.IndexFunc(failures, isLimit); at >= 0 {
		return failures[at]
	}
	return first
}

func isLimit(err error) bool {
	_, is := errors.AsType[*LimitError](err)
	return is
}

// tree lays out the loaded entries.
func (s *source) tree() *tree.Tree {
	t := s.treeAt(s.findRoot())
	t.Release = s.release(t)
	return t
}

func (s *source) treeAt(r root) *tree.Tree {
	s.root = r
	t, ordinals := s.layOut()
	if s.format == gemFormat {
		t.Attached = []tree.Attachment{{File: pkginfo.GemSpec, Text: s.gem.spec}}
	}
	t.Oddities = append(t.Oddities, s.gem.oddities...)
	t.Reread = rereader(&source{path: s.path, data: s.data, name: s.name, limits: s.limits}, ordinals)
	return t
}
