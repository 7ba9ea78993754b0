// Package meta compares what two versions of a package declare about themselves, as pkginfo
// reads it: dependencies, scripts, commands, runtimes, licence and repository.
// It also picks out the entries that a changelog gained.
package meta

import (
	"diffpress/content/pkginfo"
	"diffpress/diff/role"
)

// A Change is a declaration that was added (Old is empty), removed (New is empty) or altered.
type Change struct {
	Kind  pkginfo.Kind  `json:"kind"`
	Scope pkginfo.Scope `json:"scope,omitempty"`
	Name  string        `json:"name,omitempty"`
	Old   string        `json:"old,omitempty"`
	New   string        `json:"new,omitempty"`
	// Path and Line, from 1, say where it is declared: in the old version if it was removed,
	// else in the new one. A gem's specification is not among its files, and has neither.
	Path string `json:"path,omitempty"`
	Line int    `json:"line,omitempty"`
}

// Label names what changed, for people: "dev dependency", "entry point", "licence".
func (c Change) Label() string {
	switch {
	case c.Kind == pkginfo.Dependency && c.Scope != pkginfo.ForRuntime:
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

// A Changelog is the text that one changelog file gained.
type Changelog struct {
	Path     string `json:"path"`
	Line     int    `json:"line"` // the first new one, from 1
	Text     string `json:"text"`
	Markdown bool   `json:"markdown"`
	Omitted  int    `json:"omitted,omitempty"` // further new lines, which only the file's diff shows
}

// A Comparison is how the declarations of two versions differ.
type Comparison struct {
	Changes []Change // those that bear most on a dependent first
	Notes   []string // a sentence for each file that could not be read

	Needs []RaisedNeed

	// Nearly every release changes in size, so this stands apart from Changes.
	OldSize, NewSize Size

	Changelog *Changelog // nil if none gained anything

	Layout     role.Package    // the new version, with the files at which it starts to run
	Old, New   []pkginfo.Entry // all that each version declares
	Unreadable map[string]bool // the base names of the files that Notes tell of
}
