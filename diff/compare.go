package diff

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/content/parallel"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff/lines"
	"diffpress/diff/record"
	"diffpress/diff/role"
	"diffpress/diff/token"
	"diffpress/diff/view"
)

// A Comparison is two trees and every file that differs between them.
type Comparison struct {
	Old, New *tree.Tree // with every file's text in place
	Changes  []*Change  // sorted bytewise by path

	Info    [2]*pkginfo.Info   // by side: the package's own metadata
	Records [2][]record.Record // by side: a wheel's RECORD, checked
	Loaded  role.Loaded        // of the new version, once Follow has run
}

// A match is a file of the old tree and what became of it. One of the two may be nil.
type match struct {
	old, new   *tree.File
	similarity int
}

// Compare finds the changed files and their changed lines. Every file that differs in content, mode or
// path is in exactly one change. Equal files cost a comparison of digests, so the work follows the change.
func Compare(old, new *tree.Tree) *Comparison {
	old, new = view.Decoded(old), view.Decoded(new)
	var matches []match
	var deleted, added []*tree.File
	for _, file := range old.Files {
		switch after := new.File(file.Path); {
		case after == nil:
			deleted = append(deleted, file)
		case after.SHA256 != file.SHA256 || after.Mode != file.Mode:
			matches = append(matches, match{old: file, new: after})
		}
	}
	for _, file := range new.Files {
		if old.File(file.Path) == nil {
			added = append(added, file)
		}
	}
	matches = append(matches, findRenames(deleted, added, VersionSpellings(old.Version, new.Version))...)
	c := compareMatches(old, new, matches)
	c.Records = [...][]record.Record{record.Check(old), record.Check(new)}
	return c
}

// ComparePairs is Compare for files whose partners are known. Each pair is by Side, and may lack one
// of the two. An old file may have several partners.
func ComparePairs(pairs [][2]*tree.File) *Comparison {
	var trees [2]*tree.Tree
	for side := range trees {
		t := &tree.Tree{}
		for _, pair := range pairs {
			if pair[side] != nil {
				t.Files = append(t.Files, pair[side])
			}
		}
		t.Sort()
		t.Files = slices.CompactFunc(t.Files, func(a, b *tree.File) bool { return a.Path == b.Path })
		trees[side] = view.Decoded(t)
	}
	matches := make([]match, len(pairs))
	for i, pair := range pairs {
		if pair[Old] != nil {
			matches[i].old = trees[Old].File(pair[Old].Path)
		}
		if pair[New] != nil {
			matches[i].new = trees[New].File(pair[New].Path)
		}
	}
	return compareMatches(trees[Old], trees[New], matches)
}

func compareMatches(old, new *tree.Tree, matches []match) *Comparison {
	// Largest first, so that no core is left alone with a huge file at the end.
	slices.SortFunc(matches, func(a, b match) int { return cmp.Compare(b.textSize(), a.textSize()) })
	changes := make([]*Change, len(matches))
	parallel.Each(len(matches), func(i int) { changes[i] = newChange(matches[i]) })
	// The analyses will want the pairs and the spans. They come cheapest now, while the text is in the cache.
	const jobsEach = 1 + len(Sides)
	parallel.EachWith(jobsEach*len(changes), func(differ *lines.Differ, i int) {
		if c, job := changes[i/jobsEach], i%jobsEach; job == 0 {
			c.findEdits(differ)
			c.Pairs()
		} else if source := c.Source(Sides[job-1]); source != nil && !c.SameContent() {
			source.Spans()
		}
	})
	parallel.Each(len(changes), func(i int) { changes[i].keepFarReaching() })
	slices.SortFunc(changes, func(a, b *Change) int { return strings.Compare(a.Path(), b.Path()) })
	return &Comparison{Old: old, New: new, Changes: changes, Info: [...]*pkginfo.Info{pkginfo.Of(old), pkginfo.Of(new)}}
}

func (m match) textSize() int { return len(cmp.Or(m.new, m.old).Text) + len(cmp.Or(m.old, m.new).Text) }

func (m match) status() Status {
	switch {
	case m.old == nil:
		return Added
	case m.new == nil:
		return Deleted
	case m.old.Path != m.new.Path:
		return Renamed
	}
	return Modified
}

func (m match) has(kind tree.Kind) bool {
	return m.old != nil && m.old.Kind == kind || m.new != nil && m.new.Kind == kind
}

func newChange(m match) *Change {
	c := &Change{Status: m.status(), Similarity: m.similarity, Binary: m.has(tree.Binary)}
	if m.old != nil {
		c.Old = NewSource(m.old)
	}
	if m.new != nil {
		c.New = NewSource(m.new)
	}
	if m.has(tree.LargeText) && !c.Binary && !c.SameContent() {
		c.NotCompared = "it is larger than the limit for one text file"
	}
	return c
}

func (c *Change) findEdits(differ *lines.Differ) {
	if c.Binary || c.SameContent() || c.NotCompared != "" {
		return
	}
	c.Edits = differ.Lines(c.Lines(Old), c.Lines(New))
	for _, edit := range c.Edits {
		c.Deleted += edit.Old.Len()
		c.Added += edit.New.Len()
	}
	if len(c.Edits) == 0 && c.Old != nil && c.New != nil {
		c.NotCompared = "its encoding changed, while the decoded text is the same"
	}
	c.Minified = !view.IsListing(cmp.Or(c.New, c.Old).File) && isMinified(cmp.Or(c.New, c.Old))
}

// wrappedLine is shorter than the lines of the minifiers that wrap their output.
const wrappedLine = 400

func isMinified(source *Source) bool {
	limit := LongLine
	if source.Language == token.JavaScript || source.Language == token.CSS {
		limit = wrappedLine
	}
	long := 0
	for i := range source.Lines.Len() {
		if length := len(source.Lines.Line(i)); length > limit {
			long += length
		}
	}
	return 2*long > len(source.Text)
}
