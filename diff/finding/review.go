package finding

import (
	"slices"
	"strings"

	"diffpress/diff/phrase"
	"diffpress/diff/report"
)

// The ids of what a review says of a release or a change.
const (
	Rejected = "rejected"
	Reviewed = "reviewed"
)

// namedReviewers is how many of a review's records a sentence names.
const namedReviewers = 2

func rejection(p *Pair) []Finding {
	if !p.Review.Is(report.Rejected) {
		return nil
	}
	return []Finding{rejectedBy(p.Review)}
}

func rejectedBy(r *report.Review) Finding {
	text := "Rejected" + signatures(r) + "."
	if len(r.Records) > 0 && r.Records[0].Note != "" {
		text += " " + phrase.Quote(strings.Join(strings.Fields(r.Records[0].Note), " "))
	}
	return Finding{
		ID: Rejected, Level: High, Label: "rejected", Text: text, Section: "review", Trips: []string{OnAnyValue},
	}
}

// review says how far a pair that is not rejected has been read.
func review(p *Pair) []Finding {
	r := p.Review
	found := Finding{
		ID: OnUnreviewed, Level: Detail, Label: "not reviewed", Text: "Not reviewed.", Section: "review",
		Hint: reviewHint(r), Trips: []string{OnUnreviewed},
	}
	switch {
	case r == nil:
		return []Finding{{ID: OnUnreviewed, Level: Unasked, Text: found.Text, Trips: found.Trips}}
	case r.Is(report.Rejected):
		return nil
	case r.Is(report.Reviewed):
		found = Finding{ID: Reviewed, Level: Detail, Label: "reviewed", Text: reviewedBy(r), Section: "review"}
	case r.Is(report.Partly):
		found.Label = "partly reviewed"
		found.Text = "Reviewed only up to " + phrase.Quote(r.Reached) + "."
	}
	if slices.ContainsFunc(r.Records, func(record report.ReviewRecord) bool { return record.New }) {
		found.Label += " in this change"
		found.Text += " The record comes with this change."
	}
	if len(r.Lifted) > 0 {
		found.Label += ", rejection removed"
		found.Text += " This change removes a rejection."
	}
	if len(r.OtherDigests) > 0 {
		found.Level = Notice
		found.Text += " These versions were reviewed with other files, so that review does not count."
	}
	return []Finding{found}
}

// reviewedBy is a sentence, or empty unless the status is "reviewed".
func reviewedBy(r *report.Review) string {
	if !r.Is(report.Reviewed) {
		return ""
	}
	return "Reviewed" + signatures(r) + "."
}

// signatures reads like " by “team” on 2025-03-01".
func signatures(r *report.Review) string {
	var all []string
	for _, record := range r.Records {
		if signature := " by " + phrase.Quote(record.By) + " on " + record.Date; !slices.Contains(all, signature) {
			all = append(all, signature)
		}
	}
	if more := len(all) - namedReviewers; more > 0 {
		all = append(all[:namedReviewers], " in "+phrase.Count(more, "more review"))
	}
	return strings.Join(all, ", and")
}

func reviewHint(r *report.Review) string {
	if r == nil || r.Command == "" {
		return ""
	}
	return "once you have read it: " + r.Command
}
