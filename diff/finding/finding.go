// Package finding words what there is to say of a pair, or of many: how much it matters, where its
// evidence is, and which values of --fail-on it trips. The page, the index, the summary, the feed and
// the gate loop over findings, and word none of their own.
//
// A new kind of fact is one file here and one row of Kinds.
package finding

import (
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/phrase"
	"diffpress/diff/signal"
)

// A Level says how much a finding matters.
type Level string

// The first three levels head a list of many pairs. The other two are only said beside their own pair.
const (
	High    = Level(signal.High)
	Notice  = Level(signal.Notice)
	Info    = Level("info")
	Detail  = Level("detail")  // an answer that needs no decision, such as "No breaking change found"
	Unasked = Level("unasked") // tells "not looked at" from "nothing found"
)

// A Finding is one thing to say of one package, or of several alike.
type Finding struct {
	ID    string
	Level Level

	// Text is a sentence or two that follow the subjects' names. A stranger's words stand in
	// “quotation marks”. They have not been made visible.
	Text  string
	Label string // a few words of our own, for a badge or a table's cell; empty for neither
	Hint  string // what to do about it

	Action string // the next step in a few words, quoted as Text is, for a table's cell

	Subjects   []Subject
	Places     []diff.Place // the evidence, in the first subject's files
	MorePlaces int          // which are only counted
	Section    string       // the part of the pair's page that says more, by its anchor

	Accepted string   // why it needs no decision any more: a review, or the manifest's reason
	Trips    []string // the values of --fail-on that it fails, unless it is accepted
	Warns    bool     // it is worth a warning where there is no --fail-on
}

// A Subject is what a finding is about: a pair, or a change that has none.
type Subject struct {
	Package  tree.Package
	Versions string // such as "1.0 → 1.1"
	Page     string // from the site's root, if there is one
}

func (s Subject) String() string { return strings.TrimSpace(s.Package.Name + " " + s.Versions) }

// IsHeadline reports whether the finding belongs at the top of a list of many pairs.
func (f Finding) IsHeadline() bool {
	return f.Accepted == "" && f.Level != Detail && f.Level != Unasked
}

// NeedsAttention reports whether someone has to decide on the finding.
func (f Finding) NeedsAttention() bool {
	return f.Accepted == "" && (f.Level == High || f.Level == Notice)
}

// Class is the level, or "accepted".
func (f Finding) Class() string {
	if f.Accepted != "" {
		return "accepted"
	}
	return string(f.Level)
}

// NamedSubjects is how many subjects a line names. It counts the rest.
const NamedSubjects = 4

// Sentence is the text after its subjects, for a place that shows nothing else of the finding.
func (f Finding) Sentence() string {
	if len(f.Subjects) == 1 {
		return f.Subjects[0].String() + ": " + f.Text
	}
	var names []string
	for _, subject := range f.Subjects[:min(len(f.Subjects), NamedSubjects)] {
		if f.RepeatsName() {
			names = append(names, subject.String())
		} else {
			names = append(names, subject.Package.Name)
		}
	}
	return phrase.Series(names, len(f.Subjects)) + ": " + f.Text
}

// RepeatsName reports whether some of the subjects are of one package, so that only versions tell them apart.
func (f Finding) RepeatsName() bool {
	names := map[string]bool{}
	for _, subject := range f.Subjects {
		names[subject.Package.Name] = true
	}
	return len(names) < len(f.Subjects)
}

// rank is the finding's place in a list: first what may harm, then what will break, then what may break.
func (f Finding) rank() int {
	return slices.Index([]bool{
		f.Accepted == "" && f.Level == High && f.ID != BreaksYourCode,
		f.Accepted == "" && f.ID == BreaksYourCode,
		f.Accepted == "" && f.ID == Runtime,
		f.Accepted == "" && f.Level == Notice,
		f.Accepted == "" && f.Level == Info,
		f.Accepted != "",
		f.Level == Detail,
		true,
	}, true)
}

// CountNeedingAttention counts the subjects of which something has to be decided.
func CountNeedingAttention(findings []Finding) int {
	subjects := map[Subject]bool{}
	for _, found := range findings {
		for _, subject := range found.Subjects {
			if found.NeedsAttention() {
				subjects[subject] = true
			}
		}
	}
	return len(subjects)
}
