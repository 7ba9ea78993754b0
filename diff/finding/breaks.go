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
	keptBreaks    = 8
	namedPossible = 3  // in the one line on what may affect the reader's code
	longestDetail = 80 // bytes
	namedUses     = 2
)

// A Break is like changes that break, or may, in words.
type Break struct {
	Text   string     // such as "“proxies” removed from 11 functions"
	Place  diff.Place // of the first of them, in the package
	UsedAt string     // where they surely break the reader's code, in words; empty if nowhere

	MaybeUsedAt string `json:",omitempty"` // where they possibly do
	MayBreak    bool   `json:",omitempty"` // no rule shows that they break
	MoreUsed    int    `json:",omitempty"` // further breaks with a sure or a possible use, which are not kept
}

// breaksOf returns the first few breaks: those with a sure use in the reader's code, then those with a possible one.
func breaksOf(r *report.Report) (kept []Break) {
	groups := r.Interface.Groups()
	slices.SortStableFunc(groups, func(a, b outline.Group) int { return concern(a) - concern(b) })
	for i, g := range groups {
		if i >= keptBreaks {
			if g.UsedAt != nil || g.MaybeUsedAt != nil {
				kept[keptBreaks-1].MoreUsed++
			}
			continue
		}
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

// concern orders groups by how likely they are to fail in the reader's code. A name that may be gone goes before a
// type that differs.
func concern(g outline.Group) int {
	isPossible := g.MaybeUsedAt != nil
	return slices.Index([]bool{
		g.UsedAt != nil, isPossible && g.Reason.Kind == outline.NameRemoved, isPossible && !g.MayBreak, isPossible, true,
	}, true)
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
		object := g.Object
		if decorator, _, hasArguments := strings.Cut(object, "("); hasArguments && strings.HasPrefix(object, "@") {
			text += " the decorator"
			object = decorator + "(…)"
		}
		if g.Reason.Detail == object && len(object) > longestDetail {
			object = strings.ToValidUTF8(object[:longestDetail], "") + "…"
		}
		text += " " + phrase.Quote(object)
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
				Text:     b.Text + ". Your code uses that at " + b.UsedAt + "." + b.remainder(),
				Action:   "Fix " + firstPlace(b.UsedAt),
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
	case c.Breaking > 0 && !isSearched(c) && p.IsNotImported():
		found.Accepted = reviewedBy(p.Review)
		found.Trips = []string{OnBreaking}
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

func (b Break) remainder() string {
	if b.MoreUsed == 0 {
		return ""
	}
	return " " + phrase.Count(b.MoreUsed, "further change") + " may affect it too."
}

// isSearched reports whether any of the reader's code was. A summary that an earlier release stored has only the importers.
func isSearched(c outline.Counts) bool { return c.Searched || c.Importers > 0 }

// possibleBreak gives one line to all that only may concern the reader's code, and trips no gate.
func possibleBreak(p *Pair) []Finding {
	var parts []string
	action := ""
	more := 0
	for _, b := range p.Broken {
		if b.UsedAt != "" || b.MaybeUsedAt == "" {
			continue
		}
		more += b.MoreUsed
		if len(parts) == namedPossible {
			more++
			continue
		}
		parts = append(parts, b.Text+", at your "+b.MaybeUsedAt)
		action = cmp.Or(action, "Check "+firstPlace(b.MaybeUsedAt))
	}
	if parts == nil {
		return nil
	}
	if more > 0 {
		parts = append(parts, "and "+phrase.Number(more)+" more")
	}
	text := "May affect your code: " + strings.Join(parts, "; ") + "."
	return []Finding{{
		ID: MayBreakYourCode, Level: Notice, Label: "may break your code", Section: "interface",
		Text: text, Action: action, Accepted: reviewedBy(p.Review),
	}}
}
