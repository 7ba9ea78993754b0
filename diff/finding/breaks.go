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
	BreaksYourCode   = "breaks-your-code"
	MayBreakYourCode = "may-break-your-code"
	Breaks           = "breaks" // where no code of the reader's is searched, or none of it is affected
)

// How much a pair keeps of its breaking changes.
const (
	keptBreaks = 5
	namedUses  = 2
)

// A Break is like changes that break, or may, in words.
type Break struct {
	Text   string     // such as "“proxies” removed from 11 functions"
	Place  diff.Place // of the first of them, in the package
	UsedAt string     // where they surely break the reader's code, in words; empty if nowhere

	MaybeUsedAt string `json:",omitempty"` // where they possibly do
	MayBreak    bool   `json:",omitempty"` // no rule shows that they break
}

// breaksOf returns the first few breaks: those with a sure use in the reader's code, then those with a possible one.
func breaksOf(r *report.Report) (kept []Break) {
	groups := r.Interface.Groups()
	for _, g := range groups[:min(len(groups), keptBreaks)] {
		g = usedPart(g)
		sure := g.UsedAt
		if g.PassedAt != nil {
			sure = g.PassedAt
		}
		kept = append(kept, Break{
			Text: GroupText(g), Place: g.Entries[0].Place, MayBreak: g.MayBreak,
			UsedAt: namePlaces(sure), MaybeUsedAt: namePlaces(g.MaybeUsedAt),
		})
	}
	return kept
}

// usedPart narrows a group to the names that the reader's code meets, if it meets any, so that a finding names those.
func usedPart(g outline.Group) outline.Group {
	var used outline.Interface
	for _, e := range g.Entries {
		if len(e.UsedAt) > 0 || len(g.UsedAt) == 0 && len(e.MaybeUsedAt) > 0 {
			used.Entries = append(used.Entries, *e)
		}
	}
	for _, part := range used.Groups() {
		if part.Reason == g.Reason {
			return part
		}
	}
	return g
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
	all = append(all, possibleBreak(p)...)
	found := Finding{ID: Breaks, Level: Detail, Text: breaksText(p) + ".", Section: "interface"}
	switch {
	case c.Used > 0 && len(p.Broken) == 0: // as stored by a release that kept only the counts
		found.ID = BreaksYourCode
		found.Level = High
		found.Label = "breaks your code"
		found.Trips = []string{OnBreaking}
	case !c.Read && c.Notes == 0:
		found.Level = Unasked
	case c.Breaking > 0 && !isSearched(c):
		found.Level = Notice
		found.Label = phrase.Count(c.Breaking, "breaking change")
		found.Accepted = reviewedBy(p.Review)
		found.Trips = []string{OnBreaking}
	case c.Breaking > 0 && c.Used == 0 && c.Unsearched > 0 && p.Use.Relation != tree.Transitive:
		found.Level = Notice
		found.Label = phrase.Count(c.Breaking, "breaking change")
		found.Accepted = reviewedBy(p.Review)
	}
	return append(all, found)
}

// isSearched reports whether any of the reader's code was. A summary that an earlier release stored has only the importers.
func isSearched(c outline.Counts) bool { return c.Searched || c.Importers > 0 }

// possibleBreak gives one line to all that only may concern the reader's code, and trips no gate.
func possibleBreak(p *Pair) []Finding {
	at := slices.IndexFunc(p.Broken, func(b Break) bool { return b.UsedAt == "" && b.MaybeUsedAt != "" })
	if at < 0 {
		return nil
	}
	b := p.Broken[at]
	text := b.Text + ". That may affect your code at " + b.MaybeUsedAt + "."
	if p.Breaks.MaybeUsed > 1 {
		text += " In all, " + phrase.Number(p.Breaks.MaybeUsed) + " changed names may."
	}
	return []Finding{{
		ID: MayBreakYourCode, Level: Notice, Label: "may break your code", Section: "interface",
		Text: text, Accepted: reviewedBy(p.Review),
	}}
}

// breaksText sums up what was found of the interface.
func breaksText(p *Pair) string {
	c := p.Breaks
	switch {
	case !c.Read:
		return "The public interface was not read"
	case c.Breaking+c.MayBreak > 0:
	case c.Notes > 0:
		return "No breaking change found in what could be read; " + phrase.Count(c.Notes, "note") + " on the rest"
	case c.Deprecated > 0:
		return "No breaking change found; " + phrase.Count(c.Deprecated, "name") + " deprecated"
	default:
		return "No breaking change found"
	}
	text := countBreaks(c) + inYourCode(c)
	if c.Used > 0 || len(p.Broken) == 0 {
		return text
	}
	text += ": " + p.Broken[0].Text
	if len(p.Broken) > 1 {
		text += ", and more"
	}
	return text
}

func countBreaks(c outline.Counts) string {
	if c.Breaking == 0 {
		return phrase.Count(c.MayBreak, "change") + " that may break"
	}
	text := phrase.Count(c.Breaking, "breaking change")
	if c.Within != "" {
		text += " in a " + c.Within + " release"
	}
	if c.MayBreak > 0 && c.Used == 0 {
		text += " and " + phrase.Number(c.MayBreak) + " that may break"
	}
	return text
}

// inYourCode says what the search of the reader's code found, as the end of a sentence. It is empty if there was none.
func inYourCode(c outline.Counts) string {
	var text string
	switch {
	case c.Used > 0:
		text = ", " + phrase.Number(c.Used) + " in your code"
	case c.MaybeUsed > 0:
		text = ", " + phrase.Number(c.MaybeUsed) + " possibly in your code"
	case c.Importers > 0:
		text = ", none found in your code"
	case c.Searched && c.Unsearched > 0:
		text = ", but no file that was searched imports the package"
	case c.Searched:
		text = ", but no file of yours imports the package"
	}
	if c.Unsearched > 0 {
		text += " (" + phrase.Count(c.Unsearched, "file") + " of yours could not be searched)"
	}
	return text
}

// IsOnInterface reports whether the finding is one of those that Compatibility sums up.
func (f Finding) IsOnInterface() bool { return f.Section == "interface" }

// IsNotImported reports whether the reader's code has no import of the package, by a search or else by the lock file's word.
func (p *Pair) IsNotImported() bool {
	c := p.Breaks
	return c.Importers == 0 && (c.Searched && c.Unsearched == 0 || p.Use.Relation == tree.Transitive)
}

// Compatibility answers "Are there breaking changes?" in a few words.
func (p *Pair) Compatibility() (words string, isGrave bool) {
	c := p.Breaks
	switch {
	case p.IsNew() || p.Failure != nil:
		return "", false
	case c.Used > 0:
		return "breaks your code", true
	case c.MaybeUsed > 0:
		return "may break your code", false
	case c.Breaking > 0 && isSearched(c) && c.Unsearched == 0:
		return phrase.Number(c.Breaking) + ", none in your code", false
	case c.Breaking > 0:
		return phrase.Number(c.Breaking), false
	case c.MayBreak > 0:
		return phrase.Number(c.MayBreak) + " possible", false
	}
	return "none found", false
}
