// Package report holds all that diffpress has to say about one pair, and runs the
// analyses that find it. Whatever a page, a patch or a summary says is a field here.
package report

import (
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/fold"
	"diffpress/diff/inside"
	"diffpress/diff/meta"
	"diffpress/diff/notes"
	"diffpress/diff/origin"
	"diffpress/diff/outline"
	"diffpress/diff/record"
	"diffpress/diff/role"
	"diffpress/diff/signal"
	"diffpress/diff/trace"
)

// A Report compares two releases.
type Report struct {
	Summary
	Old, New   *tree.Tree
	Comparison *diff.Comparison // whose changes are those of Files

	Files        []*File // sorted bytewise by path
	ReadingOrder []int   // indexes of Files: logic first, wholly folded files last
	Folds        []fold.Fold
	Records      []record.Record
	Interface    outline.Interface
	Metadata     meta.Comparison
	Notes        string // Markdown, from the manifest

	// Inside compares what the changed binaries hold, as a second pair of trees. It has only
	// files, folds and their ledger, and is nil if no binary changed or none is to be opened.
	Inside *Report

	AgainstCommit *origin.Result // nil unless it was asked for

	Changelog      *notes.Changelog // nil if no release notes were found
	ChangelogError string           // why the repository could not be searched for them

	AdvisoriesInFull *Advisories // the Summary's, with their details

	ReviewCommand string // for a shell: records the whole pair as read
}

// A Summary is the one short account of a pair: what an index, a feed, a table row and an exit status
// go by. It is stored as JSON beside the pair's page, so its fields are only ever added to.
type Summary struct {
	Package  tree.Package
	From, To tree.Release
	Lines    Lines
	Counts   FileCounts
	Builds   BuildCounts
	Signals  []signal.Signal
	Breaks   outline.Counts // of the Interface

	Binaries *Binaries `json:",omitempty"` // as Report.Inside, of which it is the sum

	RepeatedEdits int // the recurring folds, each of which is read once

	Links  origin.Links    `json:",omitzero"`
	Origin *origin.Summary `json:",omitempty"` // of AgainstCommit

	Advisories *Advisories `json:",omitempty"` // nil unless they were asked for

	Use    tree.Use `json:",omitzero"`  // what a lock file says of the package
	Review *Review  `json:",omitempty"` // nil unless there is a reviews file, or the run fails on unreviewed pairs
}

// Raised counts the signals of one level that are not accepted.
func (s *Summary) Raised(level signal.Level) (n int) {
	for _, found := range s.Signals {
		if found.Level == level && found.Accepted == "" {
			n++
		}
	}
	return n
}

// Lines is the ledger. Added + Deleted is ToRead plus the lines of all folds.
type Lines struct {
	Added        int       `json:"added"`
	Deleted      int       `json:"deleted"`
	ToRead       int       `json:"to_read"`
	SetAside     int       `json:"set_aside"` // the part of the folds that is unproved
	ToReadByKind Kinds     `json:"to_read_by_kind"`
	CodeByKind   CodeKinds `json:"code_by_kind"`
}

// Changed returns the number of lines added and deleted.
func (l Lines) Changed() int { return l.Added + l.Deleted }

// FileCounts counts the changed files. The last five are those whose change no count of
// lines does justice to, which a headline must therefore name.
type FileCounts struct {
	Changed     int `json:"changed"`
	Added       int `json:"added"`
	Deleted     int `json:"deleted"`
	Renamed     int `json:"renamed"`
	Moved       int `json:"moved"`     // renamed, other than with a wheel's version
	Binary      int `json:"binary"`    // whose content differs
	ModeOnly    int `json:"mode_only"` // whose mode differs, with no lines to read
	NotCompared int `json:"not_compared"`
	Minified    int `json:"minified"` // with lines to read
}

// A File is a changed file, and how much of it there is to read.
type File struct {
	*diff.Change
	fold.File
	inside.Outcome // of a binary

	Role         role.Role
	Bundle       bool // minified, or in a place where builds put their output
	Kind         Kind
	Build        *trace.Build // nil unless it is one
	ToReadByKind Kinds
	CodeByKind   CodeKinds
	Declarations []outline.Declaration

	pathSuffix string
}

// ModeChanged reports whether the file is on both sides, with different modes.
func (f *File) ModeChanged() bool { return f.Old != nil && f.New != nil && f.Old.Mode != f.New.Mode }
