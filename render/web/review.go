package web

import (
	"strings"

	"diffpress/diff/report"
	"diffpress/render"
)

// A reviewView is a pair's review, for its page and for its row of the index. Its text has been made visible.
type reviewView struct {
	Status       report.ReviewStatus
	Badge, Class string
	Records      []reviewRecord
	Left         string // the step that a chain leaves to read, if it stops short
	Command      string // records that step, or else the whole pair
}

type reviewRecord struct {
	Step, Verdict, By, Date string
	Note                    []string // by line
	Caveat                  string
}

// newReviewView returns nil for a pair that has no review.
func newReviewView(s *report.Summary) *reviewView {
	r := s.Review
	if r == nil {
		return nil
	}
	v := &reviewView{Status: r.Status, Badge: string(r.Status), Command: r.Command}
	v.add(r.Records, "")
	switch r.Status {
	case report.Reviewed:
		v.Class = "reviewed"
	case report.Rejected:
		v.Class = "high"
	case report.Partly:
		v.Badge = "partly reviewed"
		v.Left = render.Visible(r.Reached + " → " + s.To.Version)
	}
	if len(r.OtherDigests) > 0 {
		v.Class = "high"
	}
	v.add(r.OtherDigests, "Its digests are not those of this pair's files, so it does not count.")
	v.add(r.Lifted, "This change removes the record.")
	return v
}

func (v *reviewView) add(records []report.ReviewRecord, caveat string) {
	for _, r := range records {
		shown := reviewRecord{
			Step: render.Visible(r.From + " → " + r.To), Verdict: "read",
			By: render.Visible(r.By), Date: r.Date, Caveat: caveat,
		}
		if r.Rejected {
			shown.Verdict = "rejected"
		}
		if r.New && caveat == "" {
			shown.Caveat = "The record comes with this change."
		}
		for line := range strings.Lines(r.Note) {
			shown.Note = append(shown.Note, render.Visible(strings.TrimSpace(line)))
		}
		v.Records = append(v.Records, shown)
	}
}

// A reviewSection is what templates/report/review.html is given.
type reviewSection struct {
	Review *reviewView // may be nil
	Offer  string      // the command for a reader who has viewed every file
}

func buildReviewSection(f *reportFiles) any {
	section := reviewSection{newReviewView(&f.report.Summary), f.report.ReviewCommand}
	if section.Review == nil && section.Offer == "" {
		return nil
	}
	return section
}
