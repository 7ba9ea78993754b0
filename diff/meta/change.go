// Package meta compares what two versions of a package declare about themselves, as pkginfo
// reads it: dependencies, scripts, commands, runtimes, licence and repository.
package meta

import (
	"diffpress/content/pkginfo"
	"diffpress/diff"
	"diffpress/diff/role"
)

// A Change is a declaration that was added (Old is empty), removed (New is empty) or altered.
type Change struct {
	Kind  pkginfo.Kind  `json:"kind"`
	Scope pkginfo.Scope `json:"scope,omitempty"`
	Name  string        `json:"name,omitempty"`
	Old   string        `json:"old,omitempty"`
	New   string        `json:"new,omitempty"`

	// A dependency that changed its scope has both. Scope is then the one that bears more on a dependent.
	OldScope pkginfo.Scope `json:"old_scope,omitempty"`
	NewScope pkginfo.Scope `json:"new_scope,omitempty"`

	// Place is where it is declared or, once a Locator has seen it, the line of that which changed.
	// A gem's specification is not among its files, and has none.
	diff.Place

	// Rewording quotes the first words that a licence's text gained or lost, if only its words changed.
	Rewording string `json:"-"`

	declared [2]declaration // by side
}

// Label names what changed, for people: "dev dependency", "entry point", "licence".
func (c Change) Label() string {
	switch {
	case c.Kind == pkginfo.Dependency && c.Scope != pkginfo.ForRuntime && c.OldScope == "":
		return string(c.Scope) + " dependency"
	case c.Kind == pkginfo.EntryPoint:
		return "entry point"
	case c.Kind == pkginfo.License:
		return "licence"
	}
	return string(c.Kind)
}

// A Size is how much a version holds when unpacked.
type Size struct {
	Files int   `json:"files"`
	Bytes int64 `json:"bytes"`
}

// A Comparison is how the declarations of two versions differ.
type Comparison struct {
	Changes []Change // those that bear most on a dependent first
	Notes   []string // a sentence for each file that could not be read, or is missing

	Needs []RaisedNeed

	// Nearly every release changes in size, so this stands apart from Changes.
	OldSize, NewSize Size

	Layout     role.Package    // the new version, with the files at which it starts to run
	Old, New   []pkginfo.Entry // all that each version declares
	Unreadable map[string]bool // the base names of the files that Notes tell of
}
