package render

import (
	"fmt"

	"diffpress/diff"
	"diffpress/diff/report"
)

// abstractPlaces is how many of the places that only builds have a summary shows.
const abstractPlaces = 8

// A BuildPlace is a change that only a build has.
type BuildPlace struct {
	Where, Text string
	Removed     bool
}

func buildPlaces(r *report.Report) (places []BuildPlace) {
	for _, p := range r.BuildOnly(abstractPlaces) {
		where := fmt.Sprintf("%s:%d:%d", clip(p.Path, 0), p.Line, p.Column)
		places = append(places, BuildPlace{where, clip(p.Text, 0), p.On() == diff.Old})
	}
	return places
}

func describeBuilds(section *part, pair *Entry) {
	const noun = "build-only place"
	for _, p := range pair.Abstract.BuildOnly {
		verb := " has "
		if p.Removed {
			verb = " lost "
		}
		section.add(forBuilds, 1, noun, "- "+codeSpan(p.Where)+verb+codeSpan(p.Text)+"\n")
	}
	if more := pair.Builds.Places - len(pair.Abstract.BuildOnly); more > 0 {
		section.add(forBuilds, more, noun, "- and "+Number(more)+" more, left out here. Most are a compiler's work\n")
	}
	if n := pair.Builds.NotTraced; n > 0 {
		section.add(forBuilds, n, noun, "- "+Count(n, "build")+" changed too much to be traced\n")
	}
}
