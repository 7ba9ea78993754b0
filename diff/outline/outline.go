// Package outline says which declarations a release changes, and what that means to those who import it.
//
// It is no compiler. A file per language finds declarations among the lexer's tokens, and passes over
// their bodies. Imports, re-exports and inheritance are all references from one declaration to another,
// which scope.go follows; compare.go then walks both releases from their entries, for all languages alike.
// Whatever cannot be followed is a gap, and a name that a gap may hide is never called removed.
package outline

import (
	"diffpress/content/parallel"
	"diffpress/diff"
)

// A Change is what happened to a name.
type Change string

// The changes.
const (
	Added   Change = "added"
	Removed Change = "removed"
	Changed Change = "changed"
)

// A Declaration is a function, method, class, type or constant whose text differs.
type Declaration struct {
	Name   string `json:"name"`
	Change Change `json:"change"`
	Side   string `json:"side"`
	Line   int    `json:"line"`
}

// An Entry is a public name that is added or removed, or whose signature differs.
type Entry struct {
	Name       string   `json:"name"` // as a user writes it, by its shortest public route
	Kind       string   `json:"kind"`
	Change     Change   `json:"change"`
	Breaking   bool     `json:"breaking"`
	Reasons    []Reason `json:"reasons,omitempty"`    // why it is breaking
	Deprecated bool     `json:"deprecated,omitempty"` // newly
	Old        string   `json:"old,omitempty"`        // a line for each overload that differs
	New        string   `json:"new,omitempty"`
	diff.Place
	OldPlace diff.Place   `json:"old_at,omitzero"`   // of a name that is changed
	UsedAt   []diff.Place `json:"used_at,omitempty"` // in the user's own files

	// PassedAt has, for each removed parameter, where one of those uses passes it by name.
	PassedAt map[string][]diff.Place `json:"passed_at,omitempty"`

	route *route
}

// An Interface is what changed for those who import the package.
type Interface struct {
	Entries []Entry  // what breaks first, and of that first what the user's code uses; then by name
	Notes   []string // a sentence for each part that could not be read

	language  *language // nil unless it was read
	imports   []string  // the names by which the old release is imported
	importers int       // of the user's files, those that do so
}

// An Outline is the declarations of each changed file, and the interface.
type Outline struct {
	Declarations [][]Declaration // by the index of Comparison.Changes
	Interface
}

// A Reading is the changed files, read. That is all there is to files that nobody imports, such as those in an archive.
type Reading struct {
	Declarations [][]Declaration // by the index of Comparison.Changes

	comparison *diff.Comparison
	files      [][2]*file
}

// Outline adds the interface, mostly on one core. It reads an unchanged file only
// if the way from the package's entries leads through it.
func (r Reading) Outline() Outline {
	return Outline{r.Declarations, compareReleases(newReleases(r.comparison, r.files))}
}

// Read reads the changed files side by side. A build has no declarations of its own.
func Read(c *diff.Comparison, built diff.Built) Reading {
	declared := make([][]Declaration, len(c.Changes))
	files := make([][2]*file, len(c.Changes))
	depth := deepest
	edits := 0
	for _, change := range c.Changes {
		edits += len(change.Edits)
		if edits > mostEdits {
			depth = 1
		}
	}
	parallel.Each(len(files), func(i int) {
		files[i] = unreadFiles(c.Changes[i])
		if !built[c.Changes[i]] {
			declared[i] = declarations(c.Changes[i], files[i], depth)
		}
		if i >= keptFiles {
			files[i] = unreadFiles(c.Changes[i])
		}
	})
	return Reading{declared, c, files}
}

// keptFiles is how many changed files stay read, to bound the memory. The interface reads others again if it needs them.
const keptFiles = 4000

func unreadFiles(c *diff.Change) (files [2]*file) {
	for _, side := range diff.Sides {
		if source := c.Source(side); source != nil {
			files[side] = newFile(source.File)
			files[side].source, files[side].reported = source, c.Path()
		}
	}
	return files
}
