package render

import (
	"io"

	"diffpress/content/tree"
	"diffpress/diff/origin"
	"diffpress/diff/report"
	"diffpress/diff/signal"
)

// An Index is all that a site's front page, its feed and index.json say about the pairs.
type Index struct {
	Entries []Entry // in manifest order
	Removed []Removed
	Skipped []Skipped
}

// An Entry is one pair of a site: its summary, and where its page is or why it has none. It is small,
// and encoding/json gives it back unchanged, so an index of stored entries equals one of fresh ones.
type Entry struct {
	report.Summary
	Page     string // from the site's root; of a failed pair, its earlier page if it has one
	Failure  *Failure
	Abstract *Abstract `json:"-"` // set only for Markdown, and stored apart, since no index needs it
}

// A Failure says why a pair has no report.
type Failure struct {
	Cause, Hint  string
	HashConflict bool // content differs from the hash that a lock file or registry gives for it
}

// Removed is a package that a lock file no longer lists.
type Removed struct {
	Package  tree.Package `json:"package"`
	Version  string       `json:"version"`
	Lockfile string       `json:"lockfile"`
}

// Skipped is a package that has no report. With a Level it is an unchecked change: one that bears on what a
// project installs, and that was not compared. For a change of a whole file, the package's name is the file's path.
type Skipped struct {
	Package  tree.Package `json:"package"`
	Version  string       `json:"version,omitempty"`
	Level    signal.Level `json:"level,omitempty"` // empty where nothing changed, as for a series of one version
	Reason   string       `json:"reason"`
	Lockfile string       `json:"lockfile"`
	Digest   string       `json:"digest,omitempty"` // of the old and the new entry; a review is bound to it
}

// NewEntry returns the entry of a report that is published at page.
func NewEntry(summary report.Summary, page string) Entry {
	return storable(Entry{Summary: summary, Page: page})
}

// FailedEntry returns the entry of a pair that failed, with what is known of its sides.
// earlierPage is the page that an earlier build left for it, or empty.
func FailedEntry(from, to tree.Release, failure Failure, earlierPage string) Entry {
	known := report.Summary{Package: to.Package, From: from, To: to}
	return storable(Entry{Summary: known, Page: earlierPage, Failure: &failure})
}

// IndexJSON writes index.json. A pair that failed has an error and no lines, so it cannot read as unchanged.
func IndexJSON(w io.Writer, index Index) error {
	type entryJSON struct {
		pairJSON
		Lines        *report.Lines   `json:"lines,omitempty"`
		Signals      []signal.Signal `json:"signals,omitzero"` // without their evidence
		Origin       *origin.Summary `json:"origin,omitempty"`
		Page         string          `json:"page,omitempty"`
		Error        string          `json:"error,omitempty"`
		HashConflict bool            `json:"hash_conflict,omitempty"`
	}
	reports := make([]entryJSON, len(index.Entries))
	for i, entry := range index.Entries {
		out := &reports[i]
		out.pairJSON = newPairJSON(entry.Summary)
		out.Page = entry.Page
		if entry.Failure != nil {
			out.Error = entry.Failure.Cause
			out.HashConflict = entry.Failure.HashConflict
		} else {
			out.Origin = entry.Origin
			out.Lines = &entry.Lines
			out.Signals = []signal.Signal{}
		}
		for _, s := range entry.Signals {
			out.Signals = append(out.Signals,
				signal.Signal{ID: s.ID, Level: s.Level, Message: s.Message, Accepted: s.Accepted})
		}
	}
	return writeJSON(w, struct {
		Schema  int         `json:"schema"`
		Reports []entryJSON `json:"reports"`
		Removed []Removed   `json:"removed,omitempty"`
		Skipped []Skipped   `json:"skipped,omitempty"`
	}{schema, reports, index.Removed, index.Skipped})
}
