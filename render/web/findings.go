package web

import (
	"html/template"
	"slices"
	"strings"

	"diffpress/diff/finding"
	"diffpress/render"
	"diffpress/render/web/internal/sheet"
)

// A findingView is a finding for a template. Its text has been made visible.
type findingView struct {
	ID, Class, Label string
	Text, Accepted   template.HTML
	Hint             string

	Href       string // of the section that says more
	Places     shortList[sheet.Link]
	MorePlaces int
}

func newFindingView(found finding.Finding) findingView {
	return findingView{
		ID: found.ID, Class: found.Class(), Label: found.Label, Hint: render.Visible(found.Hint),
		Text: quotesAsCode(found.Text), Accepted: quotesAsCode(found.Accepted), MorePlaces: found.MorePlaces,
	}
}

// unmarked is a finding where there is no markup: in a tooltip or the feed.
func unmarked(found finding.Finding) string {
	if found.Accepted != "" {
		return render.Visible(found.Text + " Accepted: " + found.Accepted)
	}
	return render.Visible(found.Text)
}

// quotesAsCode escapes a sentence, and shows what stands in “quotation marks” as code.
func quotesAsCode(text string) template.HTML {
	rest := template.HTMLEscapeString(render.Visible(text))
	var marked strings.Builder
	for {
		before, opened, _ := strings.Cut(rest, "“")
		quoted, after, isClosed := strings.Cut(opened, "”")
		if !isClosed {
			return template.HTML(marked.String() + rest)
		}
		marked.WriteString(before + "<code>" + quoted + "</code>")
		rest = after
	}
}

// reportFindings lead a report's page.
type reportFindings struct {
	Listed  []findingView // the high ones, the notices, mere information and what is accepted
	Details []findingView
	Unasked []findingView
}

const openPlaces = 3 // of one finding

func (f *reportFiles) findings(pair *finding.Pair) (view reportFindings) {
	for _, found := range pair.Findings() {
		shown := newFindingView(found)
		if f.hasSection(found.Section) {
			shown.Href = "#" + found.Section
		}
		var places []sheet.Link
		for _, place := range found.Places {
			if link := f.link(place); !slices.Contains(places, link) {
				places = append(places, link)
			}
		}
		shown.Places = shorten(places, openPlaces, len(places))
		switch found.Level {
		case finding.Unasked:
			if found.ID != finding.OnUnreviewed || f.report.ReviewCommand != "" { // or the site keeps no reviews
				view.Unasked = append(view.Unasked, shown)
			}
		case finding.Detail:
			view.Details = append(view.Details, shown)
		default:
			view.Listed = append(view.Listed, shown)
		}
	}
	return view
}
