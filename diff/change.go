// Package diff turns two trees into their changed files. It reads files only through their tree.
package diff

import (
	"cmp"
	"sync"

	"diffpress/diff/lines"
	"diffpress/diff/role"
)

// LongLine is the length in bytes past which a line is no longer read as a line.
// A file that is mostly such lines is minified.
const LongLine = 1000

// A Side is one of the two versions.
type Side uint8

// The sides.
const (
	Old Side = iota
	New
)

func (s Side) String() string { return [...]string{"old", "new"}[s] }

// Sides is both, to range over.
var Sides = [...]Side{Old, New}

// Of returns this side's range of an edit.
func (s Side) Of(edit lines.Edit) lines.Range {
	if s == Old {
		return edit.Old
	}
	return edit.New
}

// A Status is what happened to a file.
type Status string

// The statuses.
const (
	Added    Status = "added"
	Deleted  Status = "deleted"
	Modified Status = "modified"
	Renamed  Status = "renamed"
)

// A Change is one file that differs in content, mode or path.
type Change struct {
	Status      Status
	Old, New    *Source // nil for the side that lacks the file
	Binary      bool    // one side or both are binary, so there are no lines
	NotCompared string  // why there are no lines, although the file is text
	Similarity  int     // of a renamed file, in percent
	Minified    bool    // most of its bytes stand in long lines
	Loaded      bool    // the package loads it or, if it is deleted, still names it, whatever its path suggests

	Edits          []lines.Edit
	Added, Deleted int

	// What several analyses need, worked out by the first that asks.
	hunksOnce, pairOnce, rowsOnce, namesOnce sync.Once
	hunks                                    []lines.Hunk
	pairs                                    []Pair
	rows                                     [2]Rows
	editsIgnoringNames                       []lines.Edit
}

// Built holds the changed files that are made from other files of the package, as diff/trace finds them.
type Built map[*Change]bool

// Path returns the file's new path, or the old one if it was deleted.
func (c *Change) Path() string {
	if c.New != nil {
		return c.New.Path
	}
	return c.Old.Path
}

// Role returns what the file is for in the new version or, if it was deleted, in the old.
func (c *Change) Role() role.Role { return cmp.Or(c.New, c.Old).Role }

// Source returns one side of the file, or nil.
func (c *Change) Source(side Side) *Source {
	if side == Old {
		return c.Old
	}
	return c.New
}

// Lines returns one side's lines, of which a missing side has none.
func (c *Change) Lines(side Side) lines.Text {
	if source := c.Source(side); source != nil {
		return source.Lines
	}
	return lines.Text{}
}

// View names the view through which the file is shown, if any.
func (c *Change) View() string { return cmp.Or(c.New, c.Old).View }

// SameContent reports whether only the path or the mode differs.
func (c *Change) SameContent() bool {
	return c.Old != nil && c.New != nil && c.Old.SHA256 == c.New.SHA256
}

// Hunks groups the edits with their context.
func (c *Change) Hunks() []lines.Hunk {
	c.hunksOnce.Do(func() { c.hunks = lines.Hunks(c.Lines(Old), c.Edits) })
	return c.hunks
}
