package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/outline"
	"diffpress/diff/phrase"
	"diffpress/diff/report"
)

// The ids of findings on the public interface.
const (
	BreaksYourCode = "breaks-your-code"
	Breaks         = "breaks" // where no code of the reader's is searched, or none of it is affected
)

// How much a pair keeps of its breaking changes.
const (
	keptBreaks = 5
	namedUses  = 2
)

// A Break is like breaking changes, in words.
type Break struct {
	Text   string     // such as "“proxies” removed from 11 functions"
	Place  diff.Place // of the first of them, in the package
	UsedAt string     // where the reader's code has them, in words; empty if nowhere
}

// breaksOf returns the first few breaks. Those that the reader's code uses come first.
func breaksOf(r *report.Report) (kept []Break) {
	groups := r.Interface.Groups()
	for _, g := range groups[:min(len(groups), keptBreaks)] {
		uses := g.PassedAt
		if uses == nil {
			for _, e := range g.Entries {
				uses = append(uses, e.UsedAt...)
			}
		}
		kept = append(kept, Break{Text: GroupText(g), Place: g.Entries[0].Place, UsedAt: namePlaces(uses)})
	}
	return kept
}

// GroupText words like breaking changes, without a full stop.
func GroupText(g outline.Group) string {
	text := g.Text
	if g.Subject != "" {
		text = phrase.Quote(g.Subject) + " " + text
	}
	if g.Object != "" {
		text += " " + phrase.Quote(g.Object)
	}
	return text
}

func namePlaces(places []diff.Place) string {
	places = slices.SortedFunc(slices.Values(places), func(a, b diff.Place) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line)
	})
	places = slices.Compact(places)
	var names []string
	for _, place := range places[:min(len(places), namedUses)] {
		names = append(names, fmt.Sprintf("%s:%d", place.Path, place.Line))
	}
	return phrase.QuotedSeries(names, len(places))
}

func breaks(p *Pair) (all []Finding) {
	c := p.Breaks
	if p.IsNew() {
		return nil
	}
	for _, b := range p.Broken {
		if b.UsedAt != "" {
			all = append(all, Finding{
				ID: BreaksYourCode, Level: High, Label: "breaks your code", Section: "interface",
				Text:     b.Text + ". Your code uses that at " + b.UsedAt + ".",
				Accepted: reviewedBy(p.Review), Trips: []string{OnBreaking},
			})
		}
	}
	found := Finding{ID: Breaks, Level: Detail, Text: breaksText(p) + ".", Section: "interface"}
	switch {
	case c.Used > 0 && all == nil: // as stored by a release that kept only the counts
		found.ID = BreaksYourCode
		found.Level = High
		found.Label = "breaks your code"
		found.Trips = []string{OnBreaking}
	case !c.Read && c.Notes == 0:
		found.Level = Unasked
	case c.Breaking > 0 && c.Importers == 0:
		found.Level = Notice
		found.Label = phrase.Count(c.Breaking, "breaking change")
		found.Accepted = reviewedBy(p.Review)
		found.Trips = []string{OnBreaking}
	}
	return append(all, found)
}

// breaksText sums up what was found of the interface.
func breaksText(p *Pair) string {
	c := p.Breaks
	var text string
	switch {
	case !c.Read:
		return "The public interface was not read"
	case c.Breaking == 0 && c.Notes > 0:
		return "No breaking change found in what could be read; " + phrase.Count(c.Notes, "note") + " on the rest"
	case c.Breaking == 0 && c.Deprecated > 0:
		return "No breaking change found; " + phrase.Count(c.Deprecated, "name") + " deprecated"
	case c.Breaking == 0:
		return "No breaking change found"
	}
	text = phrase.Count(c.Breaking, "breaking change")
	if c.Within != "" {
		text += " in a " + c.Within + " release"
	}
	if c.Used > 0 {
		return text + ", " + phrase.Number(c.Used) + " in your code"
	} else if c.Importers > 0 {
		text += ", none found in your code"
	}
	if len(p.Broken) > 0 {
		text += ": " + p.Broken[0].Text
	}
	if len(p.Broken) > 1 {
		text += ", and more"
	}
	return text
}

// IsOnInterface reports whether the finding is one of those that Compatibility sums up.
func (f Finding) IsOnInterface() bool { return f.Section == "interface" }

// IsNotImported reports whether the reader's code was searched, and has no import of the package.
func (p *Pair) IsNotImported() bool {
	return p.Breaks.Importers == 0 && p.Use.Relation == tree.Transitive
}

// Compatibility answers "Are there breaking changes?" in a few words.
func (p *Pair) Compatibility() (words string, isGrave bool) {
	c := p.Breaks
	switch {
	case p.IsNew() || p.Failure != nil:
		return "", false
	case c.Used > 0:
		return "breaks your code", true
	case c.Breaking > 0:
		return phrase.Number(c.Breaking), false
	}
	return "none found", false
}
