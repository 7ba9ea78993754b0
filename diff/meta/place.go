package meta

import (
	"slices"
	"sort"

	"diffpress/content/pkginfo"
	"diffpress/diff"
)

// A Locator finds the changed line behind a declaration. A value can take many lines, and the
// one with its key is often not among those that changed.
type Locator struct {
	files [2]map[string]*diff.Change // by side, and by the path on that side
}

// NewLocator returns a Locator for the files of a comparison.
func NewLocator(c *diff.Comparison) Locator {
	var l Locator
	for _, side := range diff.Sides {
		l.files[side] = map[string]*diff.Change{}
		for _, change := range c.Changes {
			if source := change.Source(side); source != nil {
				l.files[side][source.Path] = change
			}
		}
	}
	return l
}

// Locate returns the changes, each at its changed line. One that has none, as when a property
// that it uses changed, stays at the line that declares it.
func (l Locator) Locate(changes []Change) []Change {
	located := slices.Clone(changes)
	for i, c := range changes {
		place := l.Changed(c)
		if place.Line == 0 {
			place.Side, place.Line = c.Side, c.Line
		}
		located[i].Place = place
	}
	return located
}

// Changed returns the first line that the declaration gained, or else the first that it lost, or else its file.
func (l Locator) Changed(c Change) diff.Place {
	for _, side := range []diff.Side{diff.New, diff.Old} {
		for _, e := range c.declared[side] {
			if place, found := l.changedLine(e, side); found {
				return place
			}
		}
	}
	if file := l.files[c.On()][c.Path]; file != nil {
		return diff.Place{Path: file.Path()}
	}
	return diff.Place{Path: c.Path}
}

// Entry returns the first line that a declaration of the new version gained, or else its file.
func (l Locator) Entry(e pkginfo.Entry) diff.Place {
	if place, found := l.changedLine(e, diff.New); found {
		return place
	}
	return diff.Place{Path: e.Path}
}

func (l Locator) changedLine(e pkginfo.Entry, side diff.Side) (diff.Place, bool) {
	file := l.files[side][e.Path]
	if file == nil || file.Binary {
		return diff.Place{}, false
	}
	first := e.Line - 1
	end := max(e.Line, e.LastLine)
	if e.Line == 0 { // the file as a whole is the declaration
		first = 0
		end = file.Source(side).Lines.Len()
	}
	at := sort.Search(len(file.Edits), func(i int) bool { return side.Of(file.Edits[i]).End > first })
	for _, edit := range file.Edits[at:] {
		lines := side.Of(edit)
		if lines.Start >= end {
			break
		}
		if lines.Len() == 0 {
			continue
		}
		line := max(first, lines.Start)
		place := file.Place(side, line)
		if line == first && len(file.Source(side).Lines.Line(line)) > diff.WideLine {
			place.Column = e.Column
		}
		return place, true
	}
	return diff.Place{}, false
}
