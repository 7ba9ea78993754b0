// Package inside opens the changed binaries of a comparison. An archive becomes a comparison of its
// members, and anything else a comparison of two views. Each binary gets an Outcome.
//
// Opening spends what the package has left of the pair's limits, in path order, so the result does not
// depend on timing. No failure here fails the pair: the file stays closed, and says why.
package inside

import (
	"cmp"
	"fmt"
	"slices"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/meta"
	"diffpress/diff/role"
	"diffpress/diff/view"
)

const (
	// Separator stands between an archive's path and a member's.
	Separator = "!/"
	// OtherName is the file that accounts for bytes which are neither content nor packing.
	OtherName = Separator + "(other bytes)"
	// EmbeddedName follows a text's path where the modules in it need a path of their own.
	EmbeddedName = Separator + "(base64)"
	// deepest is how many layers are opened.
	deepest = 4
)

// Options say how to open binaries. The zero value opens none.
type Options struct {
	Unpack tree.Unpacker
	Limits tree.Limits // the pair's
}

// A Part is a comparison of what was opened, with paths from the part's own root, so that
// a bundled package reads as a package does.
type Part struct {
	*diff.Comparison
	Prefix   [2]string       // by side: what stands before its paths in the report
	Metadata meta.Comparison // of an archive

	Views   bool // it holds the views of binaries, and not an archive's members
	Dormant bool // it lies in a file of tests or docs that nothing loads

	depth    int
	replaced map[*diff.Change]bool // the binaries for which a view now stands
}

// Opened is all that was opened of one pair.
type Opened struct {
	Parts []*Part

	opener
	root *Part
	left tree.Limits
}

// Open opens the binaries that changed, and the companions of the two trees.
// It returns nil if it is switched off, or there are none.
func Open(c *diff.Comparison, options Options) *Opened {
	if options.Unpack == nil {
		return nil
	}
	o := &Opened{opener: newOpener(options), root: &Part{Comparison: c}, left: unspent(options.Limits, c)}
	if old, new := c.Old.Companion, c.New.Companion; new != nil && (old != nil || c.Old.SHA256 == "") {
		old = cmp.Or(old, &tree.Tree{})
		jar := archivePart(old, new, 1)
		jar.Prefix = [2]string{old.Release.File + Separator, new.Release.File + Separator}
		o.Parts = append(o.openAll(jar, &o.left), jar)
	}
	o.Parts = append(o.Parts, o.openAll(o.root, &o.left)...)
	if o.Parts == nil && !slices.ContainsFunc(c.Changes, func(c *diff.Change) bool { return c.Binary }) {
		return nil
	}
	return o
}

func archivePart(old, new *tree.Tree, depth int) *Part {
	matching := diff.Match(old, new)
	declared := meta.Compare(matching)
	return &Part{Comparison: matching.Compare(declared.Layout), Metadata: declared, depth: depth}
}

// openAll opens the changed binaries of one part, and returns the parts that it finds in them.
func (o opener) openAll(holder *Part, left *tree.Limits) (parts []*Part) {
	views := viewList{holder: holder}
	holder.replaced = map[*diff.Change]bool{}
	jobs := o.plan(holder.Comparison)
	for job := range o.opened(holder, jobs, left) {
		outcome := o.outcomes.of(job.change)
		if job.closed != nil {
			outcome.NotOpened = job.closed.Error()
			continue
		}
		before := len(views.pairs)
		views.add(job.change, job.sides[diff.Old].file, job.sides[diff.New].file)
		if len(views.pairs) > before {
			holder.replaced[job.change], holder.replaced[job.partner] = true, true
		}
		views.add(nil, job.other(diff.Old), job.other(diff.New))
		inArchive := o.openArchive(holder, job, left)
		parts = append(parts, inArchive...)
		packing := job.packing(len(views.pairs) > before || inArchive != nil)
		views.add(nil, packing[diff.Old], packing[diff.New])
		outcome.Opened = Same
		if len(views.pairs) > before || inArchive != nil {
			outcome.Opened = Changed
		}
	}
	for _, job := range jobs {
		if job.partner == nil {
			continue
		}
		if theirs := o.outcomes.of(job.partner); theirs.Opened != Changed {
			theirs.Opened = o.outcomes.of(job.change).Opened
			theirs.NotOpened = o.outcomes.of(job.change).NotOpened
		}
	}
	o.addEmbedded(&views, left)
	return append(parts, views.part(o.outcomes)...)
}

// openArchive compares the members of a job's archives. It returns no part if only their packing differs.
func (o opener) openArchive(holder *Part, job *job, left *tree.Limits) []*Part {
	old, new := job.sides[diff.Old], job.sides[diff.New]
	if old.members == nil && new.members == nil {
		return nil
	}
	trees, folders := unwrap([2]*tree.Tree{cmp.Or(old.members, &tree.Tree{}), cmp.Or(new.members, &tree.Tree{})})
	part := archivePart(trees[diff.Old], trees[diff.New], max(old.depth, new.depth))
	part.Dormant = holder.Dormant || holder.Loaded.IsDormant(job.change.Path())
	for side, file := range job.files {
		file := cmp.Or(file, job.files[1-side])
		folder := cmp.Or(folders[side], folders[1-side])
		part.Prefix[side] = holder.Prefix[side] + file.Path + Separator + folder
	}
	share := least(*left, o.share)
	rest := share
	parts := o.openAll(part, &rest)
	*left = minus(*left, minus(share, rest))

	differs := func(c *diff.Change) bool {
		return c.Status != diff.Modified || c.Old.Mode != c.New.Mode || o.outcomes.of(c).Opened != Same
	}
	if parts == nil && !slices.ContainsFunc(part.Changes, differs) && (old.members == nil) == (new.members == nil) {
		return nil
	}
	return append(parts, part)
}

// A viewList collects the views of one part's binaries that differ.
type viewList struct {
	holder  *Part
	pairs   [][2]*tree.File
	changes []*diff.Change // the binary that each pair shows, if any
}

func (v *viewList) add(binary *diff.Change, old, new *tree.File) {
	if old != new && (old == nil || new == nil || old.SHA256 != new.SHA256) {
		v.pairs = append(v.pairs, [2]*tree.File{old, new})
		v.changes = append(v.changes, binary)
	}
}

func (v *viewList) part(outcomes outcomes) []*Part {
	if v.pairs == nil {
		return nil
	}
	part := &Part{Comparison: diff.ComparePairs(v.pairs), Views: true}
	part.Prefix = v.holder.Prefix
	part.Dormant = v.holder.Dormant
	part.Loaded = v.holder.Loaded
	for _, binary := range v.changes {
		if binary == nil {
			continue
		}
		at, _ := part.Index(binary.Path())
		c := part.Changes[at]
		for _, side := range diff.Sides {
			if source := c.Source(side); source != nil {
				source.Role = roleOf(source, binary)
			}
		}
		if c.Binary {
			outcomes.of(c).NotOpened = "it holds " + errUnknown.Error()
		} else if v.holder.depth > 0 {
			outcomes.of(c).Opened = Changed
		}
	}
	return []*Part{part}
}

// roleOf lets a view's format speak before the name of its file.
func roleOf(source *diff.Source, binary *diff.Change) role.Role {
	switch {
	case binary.Loaded, view.IsCompiled(source.File) && source.Role != role.Test:
		return role.Code
	case view.IsListing(source.File):
		return max(source.Role, role.Data)
	}
	return source.Role
}

// standIn is the text for a binary that stays closed, where the other side has lines to show.
func standIn(file *tree.File, reason error) *tree.File {
	return tree.NewFile(file.Path, file.Mode, fmt.Sprintf("not opened (%v): %d bytes sha256:%x\n", reason, file.Size, file.SHA256))
}
