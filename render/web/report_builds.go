package web

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	"diffpress/diff"
	"diffpress/diff/trace"
	"diffpress/render"
	"diffpress/render/web/internal/sheet"
)

// How many of a build's places a page lists at once, lists at all, and marks among the rows.
// report.json has them all.
const (
	placesShown  = 3
	placesListed = 100
	placesMarked = 500
	sourcesNamed = 4
	buildsShown  = 4
)

// reportBuilds is the section on what only the builds have.
type reportBuilds struct {
	Explained int // builds without a place
	Builds    shortList[reportBuild]
}

type reportBuild struct {
	Link    sheet.Link
	Verdict string
	Places  shortList[buildPlace]
}

type buildPlace struct {
	Href, Where, Text string
	Removed           bool
}

func buildsSection(f *reportFiles) any {
	counts := f.report.Builds
	if counts.Files == 0 {
		return nil
	}
	var builds []reportBuild
	for _, card := range f.Cards {
		build := card.file.Build
		if build == nil {
			continue
		}
		card.fact("%s %s", builtFrom(build), traced(build))
		if len(build.Places) > 0 || build.NotTraced != "" {
			places := shorten(f.markPlaces(card, build), placesShown, placesListed)
			places.Count = len(build.Places)
			builds = append(builds, reportBuild{f.link(diff.Place{Path: card.file.Path()}), traced(build), places})
		}
	}
	if len(builds) == 0 {
		f.answer(answer{Topic: "Builds", Text: "Their sources explain the change in " + render.Count(counts.Files, "build")})
		return nil
	}
	text := fmt.Sprintf("%d of %d have changes that their sources do not explain", len(builds), counts.Files)
	if len(builds) == 1 {
		text = fmt.Sprintf("1 of %d has changes that its sources do not explain", counts.Files)
	}
	f.answer(answer{Topic: "Builds", Text: text, Href: "#builds"})
	return reportBuilds{counts.Files - len(builds), shorten(builds, buildsShown, len(builds))}
}

// markPlaces puts a note on the row of each place, and returns them for the list.
func (f *reportFiles) markPlaces(card *fileCard, build *trace.Build) (places []buildPlace) {
	for _, p := range build.Places[:min(len(build.Places), placesMarked)] {
		text, removed := render.Visible(p.Text), p.On() == diff.Old
		where := fmt.Sprintf("%d:%d", p.Line, p.Column)
		places = append(places, buildPlace{f.link(p.Place).Href(), where, text, removed})
		f.note(p.Place, sheet.Note{Class: "signal notice", Text: buildNotes[p.On()] + text})
	}
	if len(places) > 0 {
		card.badge(render.Count(len(build.Places), "place")+" only here", "notice")
	}
	return places
}

var buildNotes = [...]string{diff.Old: "Removed only in this build: ", diff.New: "Only in this build: "}

func builtFrom(build *trace.Build) string {
	names := func(paths []string) string {
		if len(paths) > sourcesNamed {
			paths = append(paths[:sourcesNamed-1:sourcesNamed-1], render.Number(len(paths)-sourcesNamed+1)+" more")
		}
		return english.WordSeries(paths, "and")
	}
	switch {
	case len(build.From) == 0:
		return "Built from " + names(build.Sources) + ", which did not change."
	case len(build.From) >= len(build.Sources):
		return "Built from " + names(build.From) + "."
	}
	return "Built from " + render.Count(len(build.Sources), "file") + ", of which " + names(build.From) + " changed."
}

// traced says how much of a build's change its sources explain.
func traced(build *trace.Build) string {
	switch {
	case build.NotTraced != "":
		return "It counts as logic, since " + build.NotTraced + "."
	case build.Changed == 0:
		return "Only comments, layout, versions or made-up names changed."
	case len(build.Places) == 0:
		return "The sources explain its " + render.Count(build.Changed, "changed token") + "."
	}
	return fmt.Sprintf("The sources explain %s of its %s, which leaves %s.",
		render.Number(build.Explained), render.Count(build.Changed, "changed token"), render.Count(len(build.Places), "place"))
}
