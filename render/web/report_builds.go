package web

import (
	"fmt"
	"html"
	"strings"

	"github.com/dustin/go-humanize/english"

	"diffpress/diff"
	"diffpress/diff/phrase"
	"diffpress/diff/trace"
	"diffpress/render"
	"diffpress/render/web/internal/sheet"
)

const (
	placesInOverview = 8
	placesInCard     = 200 // report.json has them all
	sourcesNamed     = 4
)

// reportBuilds is the section on what only the builds have.
type reportBuilds struct {
	First  []buildPlace
	More   int
	Builds shortList[sheet.Link] // those with places
}

// A buildPlace is a link to a change that only a build has.
type buildPlace struct {
	Href    string `json:"href"`
	Where   string `json:"where"`
	Text    string `json:"text"`
	Removed bool   `json:"removed,omitempty"`
}

func (f *reportFiles) buildPlace(p trace.Place, prefix string) buildPlace {
	where := fmt.Sprintf("%s%d:%d", prefix, p.Line, p.Column)
	return buildPlace{f.link(p.Place).Href(), where, render.Visible(p.Text), p.On() == diff.Old}
}

func buildsSection(f *reportFiles) any {
	counts := f.report.Builds
	if counts.Files == 0 {
		return nil
	}
	var builds []sheet.Link
	for _, card := range f.Cards {
		if build := card.file.Build; build != nil {
			f.describeBuild(card, build)
			if len(build.Places) > 0 || build.NotTraced != "" {
				builds = append(builds, f.link(diff.Place{Path: card.file.Path()}))
			}
		}
	}
	if len(builds) == 0 {
		return nil
	}
	view := reportBuilds{More: counts.Places, Builds: shorten(builds, 6, 100)}
	for _, p := range f.report.BuildOnly(placesInOverview) {
		view.First = append(view.First, f.buildPlace(p, render.Visible(p.Path)+":"))
		view.More--
	}
	return view
}

// describeBuild lists a build's places at the top of its card, and marks the row of each.
func (f *reportFiles) describeBuild(card *fileCard, build *trace.Build) {
	card.fact("%s %s", builtFrom(build), traced(build))
	for _, p := range build.Places[:min(len(build.Places), placesInCard)] {
		place := f.buildPlace(p, "")
		card.Places = append(card.Places, place)
		f.note(p.Place, sheet.Note{Class: "signal notice", Text: buildNotes[p.On()] + place.Text})
	}
	if len(build.Places) > 0 {
		card.badge(phrase.Count(len(build.Places), "place")+" only here", "notice")
	}
}

var buildNotes = [...]string{diff.Old: "Removed only in this build: ", diff.New: "Only in this build: "}

func builtFrom(build *trace.Build) string {
	names := func(paths []string) string {
		if len(paths) > sourcesNamed {
			paths = append(paths[:sourcesNamed-1:sourcesNamed-1], phrase.Number(len(paths)-sourcesNamed+1)+" more")
		}
		return english.WordSeries(paths, "and")
	}
	switch {
	case len(build.From) == 0:
		return "Built from " + names(build.Sources) + ", which did not change."
	case len(build.From) >= len(build.Sources):
		return "Built from " + names(build.From) + "."
	}
	return "Built from " + phrase.Count(len(build.Sources), "file") + ", of which " + names(build.From) + " changed."
}

// traced says how much of a build's change its sources explain.
func traced(build *trace.Build) string {
	switch {
	case build.NotTraced != "":
		return "It counts as logic, since " + build.NotTraced + "."
	case build.Changed == 0:
		return "Only comments, layout, versions or made-up names changed."
	case len(build.Places) == 0:
		return "The sources explain its " + phrase.Count(build.Changed, "changed token") + "."
	}
	text := fmt.Sprintf("The sources explain %s of its %s, and leave %s", phrase.Number(build.Explained),
		phrase.Count(build.Changed, "changed token"), phrase.Count(len(build.Places), "place"))
	if len(build.Places) > placesInCard {
		return fmt.Sprintf("%s, which report.json lists. The first %d:", text, placesInCard)
	}
	return text + ":"
}

// plainPlaces is a card's list of places for a page without scripts.
func (c *fileCard) plainPlaces() string {
	if len(c.Places) == 0 {
		return ""
	}
	var list strings.Builder
	for _, p := range c.Places {
		class := ""
		if p.Removed {
			class = " class=removed"
		}
		fmt.Fprintf(&list, `<li%s><a href="%s">%s</a> <code>%s</code>`, class, p.Href, p.Where, html.EscapeString(p.Text))
	}
	return "<ul class=places>" + list.String() + "</ul>"
}
