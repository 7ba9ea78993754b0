package diff

import (
	"slices"
	"strings"
)

// A Place is a point in a package. A fact from the registry has no Path, and a Path can name
// something that is not a changed file, such as a gem's metadata. A Line is always in one.
type Place struct {
	Path   string `json:"path,omitempty"`   // as Change.Path gives it, also for the old side
	Side   string `json:"side,omitempty"`   // "old" or "new", as Side prints
	Line   int    `json:"line,omitempty"`   // from 1; 0 for the file as a whole
	Column int    `json:"column,omitempty"` // in characters from 1; 0 for the line as a whole
}

// WideLine is the length in bytes past which a line's number no longer says where to look, so that a Place gets a Column.
const WideLine = 200

// Place points at a line of one side, given by its index from 0.
func (c *Change) Place(side Side, line int) Place {
	return Place{Path: c.Path(), Side: side.String(), Line: line + 1}
}

// On returns the side that the place is on. One that names none is on the new side.
func (p Place) On() Side {
	if p.Side == Old.String() {
		return Old
	}
	return New
}

// Index returns where the change with this path stands in Changes, and whether there is one.
func (c *Comparison) Index(path string) (int, bool) {
	return slices.BinarySearchFunc(c.Changes, path, func(change *Change, path string) int {
		return strings.Compare(change.Path(), path)
	})
}
