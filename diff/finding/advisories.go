package finding

import (
	"slices"
	"strings"

	"diffpress/diff/phrase"
	"diffpress/diff/report"
	"diffpress/diff/signal"
)

// The findings on advisories. One that an upgrade brings in is a signal.
const (
	Advisories        = "advisories" // whether they were looked up
	AdvisoryFixed     = "advisory-fixed"
	AdvisoryRemaining = "advisory-remaining"
	AdvisoriesUnread  = "advisories-unread"
)

const (
	advisoriesSection = "advisories"
	namedAdvisories   = 3
	notLookedUp       = "Advisories were not looked up"
)

// advisories says what an upgrade fixes and keeps, or else why that is not known.
func advisories(p *Pair) (all []Finding) {
	known := p.Advisories
	switch {
	case known == nil:
		return []Finding{{ID: Advisories, Level: Unasked, Text: notLookedUp + "."}}
	case known.NotAsked != "":
		return []Finding{{ID: Advisories, Level: Unasked, Text: notLookedUp + ": " + known.NotAsked + "."}}
	case known.Error != "":
		return []Finding{unreadAdvisories(known)}
	}
	if len(known.Fixed) > 0 {
		all = append(all, fixedAdvisories(known.Fixed))
	}
	kept := slices.DeleteFunc(slices.Clone(known.Remaining), func(a report.Advisory) bool { return a.Malware })
	if len(kept) > 0 {
		all = append(all, remainingAdvisories(p, kept))
	}
	sentences := known.Notes
	if len(known.Introduced)+len(known.Remaining) == 0 {
		sentences = append([]string{"No advisory from " + phrase.Quote(known.Source) + " affects the new release."}, sentences...)
	}
	if len(sentences) > 0 {
		all = append(all, Finding{ID: Advisories, Level: Detail, Text: strings.Join(sentences, " ")})
	}
	return all
}

// AdvisoryGaps says what a list of many pairs must, so that its silence on advisories is not taken for "none".
// It is "" if every pair was looked up in a source that could be read whole, or has a finding that says otherwise.
func (run Run) AdvisoryGaps() string {
	var compared, unasked, incomplete int
	for i := range run.Pairs {
		switch known := run.Pairs[i].Advisories; {
		case run.Pairs[i].Failure != nil:
			continue
		case known == nil || known.NotAsked != "":
			unasked++
		case known.Notes != nil:
			incomplete++
		}
		compared++
	}
	var sentences []string
	if unasked > 0 && unasked == compared {
		sentences = append(sentences, notLookedUp+".")
	} else if unasked > 0 {
		sentences = append(sentences, notLookedUp+" for "+phrase.Number(unasked)+" of "+phrase.Count(compared, "report")+".")
	}
	if incomplete > 0 {
		sentences = append(sentences, "The advisories of "+phrase.Count(incomplete, "report")+" may be incomplete.")
	}
	return strings.Join(sentences, " ")
}

// unreadAdvisories is only a notice for the public service, whose outage should stop nobody.
func unreadAdvisories(known *report.Advisories) Finding {
	found := Finding{
		ID: AdvisoriesUnread, Level: Notice, Label: "advisories not read", Trips: ByLevel(Notice), Warns: true,
		Text: "Advisories could not be read: " + known.Error + ".",
	}
	if known.Named {
		found.Level = High
		found.Trips = append(ByLevel(High), signal.Advisory)
	}
	return found
}

func fixedAdvisories(fixed []report.Advisory) Finding {
	found := Finding{
		ID: AdvisoryFixed, Level: Info, Section: advisoriesSection,
		Label: "fixes " + countAdvisories(len(fixed)), Text: "Fixes " + nameAdvisories(fixed) + ".",
	}
	for _, a := range fixed {
		if len(a.Places) > 0 && !slices.Contains(found.Places, a.Places[0].Place) {
			found.Places = append(found.Places, a.Places[0].Place)
		}
	}
	return found
}

func remainingAdvisories(p *Pair, kept []report.Advisory) Finding {
	newest := ""
	open := 0
	for _, a := range kept {
		if a.FixedIn == "" {
			open++
		} else if newest == "" || p.Package.Ecosystem.CompareVersions(a.FixedIn, newest) > 0 {
			newest = a.FixedIn
		}
	}
	cure := "No fix is known."
	switch {
	case open == 0 && len(kept) == 1:
		cure = "It is fixed in " + phrase.Quote(newest) + "."
	case open == 0:
		cure = "The last of their fixes is in " + phrase.Quote(newest) + "."
	case open < len(kept):
		cure = "For " + phrase.Number(open) + " no fix is known, and the last of the others is in " + phrase.Quote(newest) + "."
	}
	return Finding{
		ID: AdvisoryRemaining, Level: Info, Section: advisoriesSection,
		Label: phrase.CountOf(len(kept), "advisory remains", "advisories remain"),
		Text:  "Still has " + nameAdvisories(kept) + ". " + cure,
	}
}

func countAdvisories(n int) string { return phrase.CountOf(n, "advisory", "advisories") }

// nameAdvisories tells one by its summary, and several by their ids and their worst severity, which is the first's.
func nameAdvisories(list []report.Advisory) string {
	worst := list[0]
	if len(list) == 1 {
		text := phrase.Quote(worst.ID)
		if worst.Severity != "" {
			text += " (" + string(worst.Severity) + ")"
		}
		if worst.Summary != "" {
			text += ": " + phrase.Quote(worst.Summary)
		}
		return text
	}
	var ids []string
	alike := 0
	for _, a := range list {
		ids = append(ids, a.ID)
		if a.Severity == worst.Severity {
			alike++
		}
	}
	text := countAdvisories(len(list))
	if worst.Severity != "" {
		text += ", " + phrase.Number(alike) + " of them " + string(worst.Severity)
	}
	return text + ": " + phrase.QuotedSeries(ids[:min(len(ids), namedAdvisories)], len(ids))
}
