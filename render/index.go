package render

import (
	"encoding/json"
	"io"

	"diffpress/content/tree"
	"diffpress/diff/report"
	"diffpress/diff/signal"
)

// An Index is all that a site's front page, its feed and index.json say about the pairs.
type Index struct {
	Entries []Entry // in manifest order
	Removed []Removed
	Skipped []Skipped
}

// An Entry is one pair in the index. It is small, and encoding/json gives it back
// unchanged, so an index made of stored entries equals one made of fresh ones.
type Entry struct {
	Page     string // from the site's root; of a failed pair, its earlier page if it has one
	Package  tree.Package
	From, To tree.Release
	Lines    report.Lines
	Counts   report.FileCounts
	Signals  []EntrySignal
	Failure  *Failure

	RepeatedEdits int
}

// An EntrySignal is a signal without its evidence, which the pair's own page has.
type EntrySignal struct {
	ID       string       `json:"id"`
	Level    signal.Level `json:"level"`
	Message  string       `json:"message"`
	Accepted string       `json:"accepted,omitempty"`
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

// Skipped is a package that changed in a lock file, and that has no report.
type Skipped struct {
	Package  tree.Package `json:"package"`
	Version  string       `json:"version,omitempty"`
	Reason   string       `json:"reason"`
	Lockfile string       `json:"lockfile"`
}

// NewEntry returns the entry of a report that is published at page.
func NewEntry(summary report.Summary, page string) Entry {
	entry := Entry{
		Page:    page,
		Package: storablePackage(summary.Package),
		From:    storableRelease(summary.From),
		To:      storableRelease(summary.To),
		Lines:   summary.Lines,
		Counts:  summary.Counts,

		RepeatedEdits: summary.RepeatedEdits,
	}
	for _, s := range summary.Signals {
		entry.Signals = append(entry.Signals, EntrySignal{s.ID, s.Level, validUTF8(s.Message), validUTF8(s.Accepted)})
	}
	return entry
}

// FailedEntry returns the entry of a pair that failed, with what is known of it.
// earlierPage is the page that an earlier build left for it, or empty.
func FailedEntry(known report.Summary, failure Failure, earlierPage string) Entry {
	entry := NewEntry(report.Summary{Package: known.Package, From: known.From, To: known.To}, earlierPage)
	entry.Failure = &Failure{validUTF8(failure.Cause), validUTF8(failure.Hint), failure.HashConflict}
	return entry
}

func storablePackage(p tree.Package) tree.Package {
	p.Name = validUTF8(p.Name)
	return p
}

// storableRelease returns a release as JSON would give it back.
func storableRelease(r tree.Release) tree.Release {
	r.Package, r.Version, r.File = storablePackage(r.Package), validUTF8(r.Version), validUTF8(r.File)
	if r.Facts != nil {
		facts := *r.Facts
		facts.Published, facts.Publisher, facts.Reason = facts.Published.UTC(), validUTF8(facts.Publisher), validUTF8(facts.Reason)
		r.Facts = &facts
	}
	return r
}

// IndexJSON writes index.json. A pair that failed has an error and no lines, so it cannot read as unchanged.
func IndexJSON(w io.Writer, index Index) error {
	type entryJSON struct {
		Package      tree.Package  `json:"package"`
		From         SideJSON      `json:"from"`
		To           SideJSON      `json:"to"`
		Lines        *report.Lines `json:"lines,omitempty"`
		Signals      []EntrySignal `json:"signals,omitzero"`
		Page         string        `json:"page,omitempty"`
		Error        string        `json:"error,omitempty"`
		HashConflict bool          `json:"hash_conflict,omitempty"`
	}
	reports := make([]entryJSON, len(index.Entries))
	for i, entry := range index.Entries {
		from, to := NewSides(report.Summary{Package: entry.Package, From: entry.From, To: entry.To})
		reports[i] = entryJSON{Package: entry.Package, From: from, To: to, Page: entry.Page}
		if entry.Failure != nil {
			reports[i].Error, reports[i].HashConflict = entry.Failure.Cause, entry.Failure.HashConflict
		} else {
			reports[i].Lines, reports[i].Signals = &entry.Lines, append([]EntrySignal{}, entry.Signals...)
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		Schema  int         `json:"schema"`
		Reports []entryJSON `json:"reports"`
		Removed []Removed   `json:"removed,omitempty"`
		Skipped []Skipped   `json:"skipped,omitempty"`
	}{1, reports, index.Removed, index.Skipped})
}
