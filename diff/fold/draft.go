package fold

import (
	"cmp"
	"slices"

	"diffpress/content/parallel"
	"diffpress/diff"
	"diffpress/diff/fold/rule"
	"diffpress/diff/role"
)

// A mark is the state of one line: unchanged, open, or the fold that took it.
type mark int32

// The folds that any pair can have come first. Rules and recurring repeats follow them.
const (
	unchanged mark = iota
	open
	byVersion
	byChecksum
	byWhitespace
	byRewrapping
	byMove
	byCopy
	byRepeat
	asSourceMap
	asDeletedFile
	asExcluded
)

var fixedKinds = [...]Kind{
	byVersion: Version, byChecksum: Checksum, byWhitespace: Whitespace, byRewrapping: Rewrapped, byMove: Moved,
	byCopy: Copy, byRepeat: Repeat, asSourceMap: SourceMap, asDeletedFile: DeletedFile, asExcluded: Excluded,
}

// A Draft is a comparison whose lines are marked, before the ledger is drawn up.
type Draft struct {
	comparison *diff.Comparison
	files      []*file // as the comparison's Changes
	ordered    []*file // those with lines; whatever is repeated is shown in the first that has it
	folds      []Fold  // by mark
	ruleSites  map[mark][]rule.Site
}

type file struct {
	*diff.Change
	index      int
	role       role.Role
	build      string // that its path suggests
	isBuilt    bool   // it is made from other files of the package
	sides      [2]side
	setAside   bool
	copy       *CopyOf
	nearMisses []NearMiss // whose Fold is still a mark
}

// Find marks the lines that fold. exclude holds globs of files to set aside.
// The time grows with the changed text, and with the package only where files were added.
func Find(c *diff.Comparison, built diff.Built, exclude []string) *Draft {
	d := newDraft(c, built)
	versions := newVersionFolder(c)
	bySize := slices.Clone(d.ordered)
	slices.SortStableFunc(bySize, func(a, b *file) int { return b.Added + b.Deleted - a.Added - a.Deleted })
	parallel.EachWith(len(bySize), func(wrap *rewrapper, i int) {
		if f := bySize[i]; !f.setAsideWhole(exclude) {
			f.foldChecksums(c)
			versions.fold(f)
			if f.hasLayout() {
				f.foldWhitespace()
				wrap.fold(f)
			}
		}
	})
	d.foldEdits()
	d.foldCopies()

	// Each bundle repeats its source's moves, so a file's own removed lines come first.
	parallel.EachWith(len(bySize), func(m *mover, i int) {
		bySize[i].old().learnLines()
		bySize[i].new().learnLines()
		m.fold(bySize[i:i+1], d.files)
	})
	d.foldTwins()
	for _, f := range d.ordered {
		f.old().forgetLines()
		f.new().forgetLines()
	}
	return d
}

// foldTwins marks what moved between files, and what repeats lines that are shown. A line's fate
// depends on all before it, so this keeps only one core busy.
func (d *Draft) foldTwins() {
	new(mover).fold(d.ordered, d.files)
	d.setAsideDeleted()

	var stretches [2][]stretch
	parallel.Each(len(stretches), func(side int) { stretches[side] = d.foldRepeats(diff.Side(side)) })
	parallel.Each(len(d.ordered), func(i int) { d.ordered[i].reopenHalfRepeats(d.files) })
	d.listRecurring(slices.Concat(stretches[:]...))
	parallel.Each(2*len(d.ordered), func(i int) { d.ordered[i/2].sides[i%2].foldBlankLines() })
}

func newDraft(c *diff.Comparison, built diff.Built) *Draft {
	d := &Draft{comparison: c, files: make([]*file, len(c.Changes))}
	d.folds = make([]Fold, len(fixedKinds))
	for m := byVersion; int(m) < len(fixedKinds); m++ {
		d.folds[m] = Fold{Kind: fixedKinds[m], Summary: fixedKinds[m].Traits().Summary}
	}
	d.folds[byVersion].Summary += ": " + c.Old.Version + " → " + c.New.Version
	for i, change := range c.Changes {
		f := newFile(i, change, built[change])
		d.files[i] = f
		if len(change.Edits) > 0 {
			d.ordered = append(d.ordered, f)
		}
	}
	slices.SortStableFunc(d.ordered, func(a, b *file) int {
		return cmp.Or(cmp.Compare(a.role, b.role), cmp.Compare(a.distance(), b.distance()))
	})
	return d
}

func newFile(index int, change *diff.Change, isBuilt bool) *file {
	f := &file{Change: change, index: index, role: change.Role(), build: role.BuildOf(change.Path()), isBuilt: isBuilt}
	for _, which := range diff.Sides {
		s := &f.sides[which]
		*s = side{Source: change.Source(which), file: f, which: which}
		if s.Source != nil && len(change.Edits) > 0 {
			s.standing = standingOf(s.Source, isBuilt)
			s.marks = make([]mark, s.Lines.Len())
			for _, edit := range change.Edits {
				for line := which.Of(edit).Start; line < which.Of(edit).End; line++ {
					s.marks[line] = open
				}
			}
		}
	}
	return f
}

// largestSource is the size past which a file is likelier a concatenation than one of its parts.
const largestSource = 256 << 10

// distance says how far a file is from code that its author wrote.
func (f *file) distance() (steps int) {
	if f.isBuilt {
		steps = 5
	}
	switch {
	case !f.old().standing.runs && !f.new().standing.runs:
		return steps + 4
	case f.Minified:
		return steps + 3
	case f.build != "":
		return steps + 2
	case cmp.Or(f.New, f.Old).Size > largestSource:
		return steps + 1
	}
	return steps
}

func (f *file) old() *side { return &f.sides[diff.Old] }
func (f *file) new() *side { return &f.sides[diff.New] }

func (f *file) isOpen(pair diff.Pair) bool {
	return f.old().marks[pair.Old] == open && f.new().marks[pair.New] == open
}

func (f *file) markPair(pair diff.Pair, m mark) {
	f.old().marks[pair.Old], f.new().marks[pair.New] = m, m
}

func (d *Draft) addFold(fold Fold) mark {
	d.folds = append(d.folds, fold)
	return mark(len(d.folds) - 1)
}
