package inside

import (
	"iter"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/role"
	"diffpress/diff/view"
)

// Join makes one comparison of all the parts, under the paths that the report shows, so that an edit
// made in several archives folds as one. The parts give up their changes, and cannot be used afterwards.
func (o *Opened) Join() *diff.Comparison {
	trees := [...]*tree.Tree{{Release: o.root.Old.Release}, {Release: o.root.New.Release}}
	joined := &diff.Comparison{Old: trees[diff.Old], New: trees[diff.New], Loaded: role.Loaded{}}
	// Views go first, to stand in the trees in place of their binaries.
	parts := slices.Clone(o.Parts)
	slices.Reverse(parts)
	for _, views := range [...]bool{true, false} {
		for _, part := range parts {
			if part.Views == views {
				part.moveInto(joined, o.outcomes)
			}
		}
	}
	for _, t := range trees {
		slices.SortStableFunc(t.Files, func(a, b *tree.File) int { return strings.Compare(a.Path, b.Path) })
		t.Files = slices.CompactFunc(t.Files, func(a, b *tree.File) bool { return a.Path == b.Path })
	}
	slices.SortStableFunc(joined.Changes, func(a, b *diff.Change) int { return strings.Compare(a.Path(), b.Path()) })
	return joined
}

func (p *Part) moveInto(joined *diff.Comparison, outcomes outcomes) {
	for side, trees := range [...][2]*tree.Tree{{p.Old, joined.Old}, {p.New, joined.New}} {
		moved := renamed(trees[0], func(path string) string { return p.Prefix[side] + path })
		trees[1].Files = append(trees[1].Files, moved.Files...)
		for _, record := range p.Records[side] {
			record.Path = p.Prefix[side] + record.Path
			joined.Records[side] = append(joined.Records[side], record)
		}
		for _, change := range p.Changes {
			if source := change.Source(diff.Side(side)); source != nil {
				source.File = moved.File(p.Prefix[side] + source.Path)
				if p.Dormant {
					source.Role = max(source.Role, role.Of(p.Prefix[side]))
				}
			}
		}
	}
	for path, use := range p.Loaded {
		joined.Loaded[p.Prefix[diff.New]+path] = use
	}
	for _, change := range p.Changes {
		if change.New == nil {
			// A member that is gone stands under the new archive, since the old one may have several successors.
			gone := *change.Old.File
			gone.Path = p.Prefix[diff.New] + strings.TrimPrefix(gone.Path, p.Prefix[diff.Old])
			change.Old.File = &gone
		}
		if outcome := outcomes[change]; outcome != nil && outcome.ComparedWith != "" {
			counterpart := diff.Old
			if change.New == nil {
				counterpart = diff.New
			}
			outcome.ComparedWith = p.Prefix[counterpart] + outcome.ComparedWith
		}
		if !p.replaced[change] {
			joined.Changes = append(joined.Changes, change)
		}
	}
}

// OldCode yields the listing of all compiled code in the old version: first what was opened anyway,
// and then, as far as it is asked for and the limits allow, what did not change.
func (o *Opened) OldCode() iter.Seq[*tree.File] {
	return func(yield func(*tree.File) bool) {
		for _, part := range o.Parts {
			for _, file := range part.Old.Files {
				if !part.Dormant && view.IsCompiled(file) && !yield(file) {
					return
				}
			}
		}
		for _, part := range append([]*Part{o.root}, o.Parts...) {
			listed := map[*tree.File]bool{}
			for _, change := range part.Changes {
				if change.Old != nil && o.Outcome(change).Opened == Changed {
					listed[change.Old.File] = true
				}
			}
			if !part.Views && !part.Dormant && !o.listCode(part.Old, listed, part.depth, yield) {
				return
			}
		}
	}
}

// listCode yields the listings of a tree's compiled code, and reports whether more are wanted.
func (o *Opened) listCode(t *tree.Tree, skipped map[*tree.File]bool, depth int, yield func(*tree.File) bool) bool {
	var jobs []*job
	for _, file := range t.Files {
		format := view.FormatOf(file)
		if (format.Code != view.NoCode || format.IsArchive()) && !skipped[file] && !role.IsDormant(file.Path) {
			jobs = append(jobs, &job{files: [2]*tree.File{diff.Old: file}})
		}
	}
	for job := range o.opened(&Part{Comparison: &diff.Comparison{Old: t}, depth: depth}, jobs, &o.left) {
		switch old := job.sides[diff.Old]; {
		case job.closed != nil:
		case old.members != nil && !o.listCode(old.members, nil, old.depth, yield), old.file != nil && !yield(old.file):
			return false
		}
	}
	return true
}
