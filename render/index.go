package render

import (
	"io"

	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/origin"
	"diffpress/diff/report"
	"diffpress/diff/signal"
)

// NewEntry returns the index's entry for a report that is published at page. It is small, and
// encoding/json gives it back unchanged, so an index of stored entries equals one of fresh ones.
func NewEntry(r *report.Report, page string) finding.Pair {
	pair := finding.NewPair(r)
	pair.Page = page
	return storable(pair)
}

// FailedEntry returns the entry of a pair that failed, with what is known of its sides.
// earlierPage is the page that an earlier build left for it, or empty.
func FailedEntry(from, to tree.Release, failure finding.Failure, earlierPage string) finding.Pair {
	known := report.Summary{Package: to.Package, From: from, To: to}
	return storable(finding.Pair{Summary: known, Page: earlierPage, Failure: &failure})
}

// IndexJSON writes index.json. A pair that failed has an error and no lines, so it cannot read as unchanged.
func IndexJSON(w io.Writer, index finding.Run) error {
	type entryJSON struct {
		pairJSON
		Lines        *report.Lines   `json:"lines,omitempty"`
		Signals      []signal.Signal `json:"signals,omitzero"` // without their evidence
		Origin       *origin.Summary `json:"origin,omitempty"`
		Page         string          `json:"page,omitempty"`
		Error        string          `json:"error,omitempty"`
		HashConflict bool            `json:"hash_conflict,omitempty"`
	}
	reports := make([]entryJSON, len(index.Pairs))
	for i, entry := range index.Pairs {
		out := &reports[i]
		out.pairJSON = newPairJSON(entry.Summary)
		out.Page = entry.Page
		if entry.Failure != nil {
			out.Error = entry.Failure.Cause
			out.Advisories = &report.Advisories{NotAsked: "the pair failed"}
			out.HashConflict = entry.Failure.HashConflict
		} else {
			out.Origin = entry.Origin
			out.Lines = &entry.Lines
			out.Signals = []signal.Signal{}
		}
		for _, s := range entry.Signals {
			out.Signals = append(out.Signals,
				signal.Signal{ID: s.ID, Level: s.Level, Message: s.Message, Accepted: s.Accepted, Advisory: s.Advisory})
		}
	}
	return writeJSON(w, struct {
		Schema   int               `json:"schema"`
		Findings []findingJSON     `json:"findings"`
		Reports  []entryJSON       `json:"reports"`
		Removed  []finding.Removed `json:"removed,omitempty"`
		Skipped  []finding.Skipped `json:"skipped,omitempty"`
	}{schema, findingsJSON(index), reports, index.Removed, index.Skipped})
}

type findingJSON struct {
	ID       string        `json:"id"`
	Level    finding.Level `json:"level"`
	Text     string        `json:"text"`
	Packages []string      `json:"packages"`
}

func findingsJSON(run finding.Run) []findingJSON {
	all := []findingJSON{}
	for _, found := range run.Headlines() {
		out := findingJSON{ID: found.ID, Level: found.Level, Text: validUTF8(found.Sentence())}
		isListed := map[tree.Package]bool{}
		for _, subject := range found.Subjects {
			if !isListed[subject.Package] {
				isListed[subject.Package] = true
				out.Packages = append(out.Packages, validUTF8(subject.Package.String()))
			}
		}
		all = append(all, out)
	}
	return all
}
