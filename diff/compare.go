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
	Loaded  role.Loaded        // of the new version
}

// Compare finds the changed lines. What the package loads is code, and is read in its loader's language.
func (m *Matching) Compare(p role.Package) *Comparison {
	c := m.compare(p.Load(m.paths()))
	c.Records = [...][]record.Record{record.Check(m.Old), record.Check(m.New)}
	return c
}

// Compare compares two trees whose files are to be read as their paths suggest.
func Compare(old, new *tree.Tree) *Comparison {
	return Match(old, new).Compare(role.Package{Tree: &tree.Tree{}})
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
	return newMatching(trees[Old], trees[New], matches).compare(nil)
}

// Lines finds the changed lines and reads no code. That is all that a patch needs, and too little for any analysis.
func (m *Matching) Lines() *Comparison {
	changes := m.largestFirst(nil)
	parallel.EachWith(len(changes), func(differ *lines.Differ, i int) { changes[i].findEdits(differ) })
	return m.comparisonOf(changes, nil)
}

func (m *Matching) compare(loaded role.Loaded) *Comparison {
	changes := m.largestFirst(loaded)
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
	return m.comparisonOf(changes, loaded)
}

// largestFirst returns the changes, as yet without edits, in an order that leaves no core alone with a huge file at the end.
func (m *Matching) largestFirst(loaded role.Loaded) []*Change {
	matches := slices.Clone(m.matches)
	slices.SortFunc(matches, func(a, b match) int { return cmp.Compare(b.textSize(), a.textSize()) })
	changes := make([]*Change, len(matches))
	parallel.Each(len(matches), func(i int) { changes[i] = newChange(matches[i], loaded) })
	return changes
}

func (m *Matching) comparisonOf(changes []*Change, loaded role.Loaded) *Comparison {
	slices.SortFunc(changes, func(a, b *Change) int { return strings.Compare(a.Path(), b.Path()) })
	return &Comparison{Old: m.Old, New: m.New, Changes: changes, Info: m.Info, Loaded: loaded}
}

func newChange(m match, loaded role.Loaded) *Change {
	c := &Change{Status: m.status(), Similarity: m.similarity, Binary: m.has(tree.Binary)}
	if m.old != nil {
		c.Old = NewSource(m.old)
	}
	if m.new != nil {
		c.New = NewSource(m.new)
	}
	c.Loaded = loaded.Has(c.Path())
	for _, side := range Sides {
		if s := c.Source(side); c.Loaded && s != nil && s.Path == c.Path() && s.Mode != tree.Symlink {
			s.Language = loaded[s.Path].Lexed
			s.Role = role.Code
			s.IsRead = loaded[s.Path].IsRead
		}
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
