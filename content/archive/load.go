package archive

import (
	"cmp"
	"context"
	"io"
	"path"
	"slices"

	"diffpress/content/parallel"
	"diffpress/content/tree"
)

// A binaryBudget is the memory left for keeping one side's binaries whole, which
// spares a second pass for views, images and patches. What it admits depends on the
// archives alone, never on timing.
type binaryBudget int64

const fullBudget binaryBudget = 96 << 20

// admits gives no file more than half of what is left, so a library leaves room for the icons after it.
func (b binaryBudget) admits(size int64) bool { return size <= int64(b)/2 }

// draw takes room for a file that may be a binary, and reports whether there was any.
func (b *binaryBudget) draw(size int64) bool {
	admitted := b.admits(size)
	if admitted && size > tree.HeadSize {
		*b -= binaryBudget(size)
	}
	return admitted
}

// loadInOrder reads a source in one pass.
func (s *source) loadInOrder(ctx context.Context, into *store) error {
	loader := newLoader(into)
	budget := fullBudget
	byName := map[string]*entry{}
	return s.blame(s.scan(ctx, func(e *entry) error {
		if err := loader.load(ctx, e, budget.admits(e.size)); err != nil {
			return err
		}
		if e.content.Kind == tree.Binary && budget.admits(e.size) {
			budget -= binaryBudget(e.size)
		}
		if e.hardLink {
			if err := e.followHardLink(byName, &s.counted, into); err != nil {
				return err
			}
		}
		e.open = nil
		byName[path.Clean(e.name)] = e
		s.entries = append(s.entries, e)
		return nil
	}))
}

// followHardLink makes the link a copy of the file that it names. If there is no
// such file it becomes a symlink, so that its target shows.
func (e *entry) followHardLink(earlier map[string]*entry, counted *tally, into *store) error {
	target := earlier[path.Clean(e.content.Data)]
	if target == nil {
		e.mode = tree.Symlink
		return nil
	}
	e.mode = target.mode
	e.ordinal = target.ordinal
	e.size = target.size
	e.hardLink = target.hardLink
	if err := counted.grow(e.size); err != nil {
		return err
	}
	return into.share(e, target)
}

// A task is an entry to load.
type task struct {
	*entry
	source     *source
	keepBinary bool
}

// loadInParallel reads zips and folders on all cores. Zip members that are stored
// alike, as the unchanged files of two wheels are, are inflated once.
func loadInParallel(ctx context.Context, sources []*source, into *store) error {
	batches, err := planBatches(ctx, sources)
	if err != nil {
		return err
	}
	return parallel.UntilErrorWith(parallel.Cores(), len(batches), func(own **loader, i int) error {
		if *own == nil {
			*own = newLoader(into)
		}
		return (*own).loadBatch(ctx, batches[i])
	})
}

// planBatches lists the sources and groups the entries that may be stored alike.
// The largest come first, so that the workers finish together.
func planBatches(ctx context.Context, sources []*source) ([][]task, error) {
	var batches [][]task
	batchOf := map[fingerprint]int{}
	for _, s := range sources {
		err := s.scan(ctx, func(e *entry) error {
			s.entries = append(s.entries, e)
			return nil
		})
		if err != nil {
			return nil, s.blame(err)
		}
		if s.format == zipFormat {
			s.checkHeaders()
		}
		if s.memo != nil && !s.memo.admit(s) {
			s.memo = nil
		}
		// Which entries are binaries is not known yet, so all draw on the budget, the smallest first.
		bySize := slices.Clone(s.entries)
		slices.SortStableFunc(bySize, func(a, b *entry) int { return cmp.Compare(a.size, b.size) })
		budget := fullBudget
		for _, e := range bySize {
			t := task{e, s, budget.draw(e.size)}
			if e.member != nil {
				key := fingerprintOf(e.member)
				if i, found := batchOf[key]; found {
					batches[i] = append(batches[i], t)
					continue
				}
				batchOf[key] = len(batches)
			}
			batches = append(batches, []task{t})
		}
	}
	slices.SortStableFunc(batches, func(a, b []task) int { return cmp.Compare(b[0].size, a[0].size) })
	return batches, nil
}

func (l *loader) loadBatch(ctx context.Context, batch []task) error {
	for i, t := range batch {
		var err error
		if first := batch[0]; i > 0 && l.storedAlike(first.member, t.member) {
			t.slack = first.slack
			err = l.store.share(t.entry, first.entry)
		} else {
			err = t.source.memo.load(t, l.store, func() error { return l.loadTask(ctx, t) })
		}
		if err != nil {
			return t.source.blame(err)
		}
	}
	return nil
}

func (l *loader) loadTask(ctx context.Context, t task) error {
	err := l.load(ctx, t.entry, t.keepBinary)
	if err == nil && t.source.other != nil {
		rest, _ := io.ReadAll(l.stored) // it is in memory
		t.slack = string(rest)
	}
	return err
}
