package finding

import (
	"slices"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/diff/phrase"
)

// Runtime is the id of a newer version of a language that packages need.
const Runtime = "runtime"

// A demand is the pairs that newly need one series of a language, such as Node 22.
type demand struct {
	runtime, series string
	allowed         string // the lowest version that their project allows; empty if it states none
}

// runtimes tells of the packages that no longer run on the lowest version that their project allows.
// Where a project states none, it gives only the highest that any package newly needs.
func runtimes(run Run) (all []Finding) {
	var demands []demand
	needs := map[demand][]string{}
	subjects := map[demand][]Subject{}
	for i := range run.Pairs {
		p := &run.Pairs[i]
		for _, need := range p.Needs {
			d := demand{need.Runtime, seriesOf(need.Lowest), p.Use.Runtimes[need.Runtime]}
			if d.allowed != "" && need.Allows(d.allowed) {
				continue
			}
			if needs[d] == nil {
				demands = append(demands, d)
			}
			needs[d] = append(needs[d], need.Lowest)
			subjects[d] = append(subjects[d], p.Subject())
		}
	}
	slices.SortStableFunc(demands, func(a, b demand) int { return pkginfo.CompareRuntimeVersions(b.series, a.series) })
	told := map[string]bool{}
	for _, d := range demands {
		if d.allowed == "" && told[d.runtime] {
			continue
		}
		told[d.runtime] = told[d.runtime] || d.allowed == ""
		found := d.finding(needs[d], len(run.Pairs) > 1)
		found.Subjects = subjects[d]
		all = append(all, found)
	}
	return all
}

func (d demand) finding(versions []string, amongMany bool) Finding {
	lowest := slices.MinFunc(versions, pkginfo.CompareRuntimeVersions)
	highest := slices.MaxFunc(versions, pkginfo.CompareRuntimeVersions)
	text := "Now needs " + d.runtime + " " + highest
	if len(versions) > 1 {
		text = phrase.Number(len(versions)) + " packages now need " + d.runtime + " " + lowest
	}
	if lowest != highest {
		text += ", some of them " + highest
	}
	action := "Use " + d.runtime + " " + highest + " or newer"
	switch {
	case d.allowed != "":
		allowed := d.allowed
		if strings.HasPrefix(lowest, allowed+".") { // else 20.19 would read as within 20
			allowed += ".0"
		}
		text += ", but this project still allows " + allowed + "."
		return Finding{ID: Runtime, Level: Notice, Label: "needs " + d.runtime + " " + highest, Text: text, Action: action}
	case amongMany:
		text += ", the highest that any package newly needs"
	}
	return Finding{ID: Runtime, Level: Info, Text: text + ".", Action: action}
}

// seriesOf is the part of a version by which people name it: Node 22, but Python 3.11.
func seriesOf(version string) string {
	parts := strings.Split(version, ".")
	if len(parts[0]) == 1 {
		return strings.Join(parts[:min(len(parts), 2)], ".")
	}
	return parts[0]
}

// runtimesMet tells of a newer version that a package needs and its project has already, which the metadata alone leaves open.
func runtimesMet(p *Pair) (all []Finding) {
	for _, need := range p.Needs {
		if allowed := p.Use.Runtimes[need.Runtime]; allowed != "" && need.Allows(allowed) {
			text := "Now needs " + need.Runtime + " " + need.Lowest + ", which this project meets: it allows nothing below " + allowed + "."
			all = append(all, Finding{ID: "runtime-met", Level: Detail, Text: text})
		}
	}
	return all
}
