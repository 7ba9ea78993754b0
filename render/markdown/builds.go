package markdown

import (
	"fmt"

	"diffpress/diff"
	"diffpress/diff/phrase"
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

func (a account) buildOnly() {
	list := a.list("Only in the builds", "place")
	list.missing = a.Builds.Places - len(a.Abstract.BuildOnly)
	if n := a.Builds.NotTraced; n > 0 {
		list.share(usualWeight, 0, "- "+phrase.Count(n, "build")+" changed too much to be traced\n")
	}
	for _, p := range a.Abstract.BuildOnly {
		verb := " has "
		if p.Removed {
			verb = " lost "
		}
		list.share(usualWeight, 1, "- "+codeSpan(p.Where)+verb+codeSpan(p.Text)+"\n")
	}
}
