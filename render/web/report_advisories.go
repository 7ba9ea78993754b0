package web

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff/notes"
	"diffpress/diff/report"
	"diffpress/render"
	"diffpress/render/prose"
	"diffpress/render/web/internal/sheet"
)

// How many advisories of a group, and how many places of an advisory, show at first.
const (
	advisoriesShown = 5
	fixPlacesShown  = 4
)

// reportAdvisories is the section on known faults.
type reportAdvisories struct {
	Source, CommitError string
	Groups              []advisoryGroup
}

type advisoryGroup struct {
	Title      string
	Advisories shortList[reportAdvisory]
}

type reportAdvisory struct {
	ID, URL, Aliases string
	Rating, Class    string
	Summary, FixedIn string
	Places           shortList[sheet.Link]
	IsFix            bool // the places are those of the fixing commit
	InNotes          bool // release notes that are no file of the package name it
	Fixes            []sheet.Link
	Details          template.HTML
}

func advisoriesSection(f *reportFiles) any {
	known := f.whole.AdvisoriesInFull
	if known == nil {
		return nil
	}
	view := reportAdvisories{Source: render.Visible(known.Source), CommitError: render.Visible(known.CommitError)}
	for _, group := range []struct {
		title, note string
		list        []report.Advisory
	}{
		{"Brought in", "which this release brings in", known.Introduced},
		{"Fixed", "which this release fixes", known.Fixed},
		{"Remaining", "which affects both releases", known.Remaining},
	} {
		var all []reportAdvisory
		for _, a := range group.list {
			all = append(all, f.advisory(a, group.note))
		}
		if all != nil {
			view.Groups = append(view.Groups, advisoryGroup{group.title, shorten(all, advisoriesShown, len(all))})
		}
	}
	if view.Groups == nil {
		return nil
	}
	return view
}

// advisory also marks the advisory's lines, with a note that says what it is to this release.
func (f *reportFiles) advisory(a report.Advisory, standing string) reportAdvisory {
	view := reportAdvisory{
		ID: a.ID, URL: a.URL, Aliases: strings.Join(a.Aliases, ", "),
		Summary: render.Visible(a.Summary), FixedIn: render.Visible(a.FixedIn),
		Details: template.HTML(prose.Changelog(a.Details)),
	}
	view.Rating, view.Class = ratingOf(a)
	var links []sheet.Link
	for _, place := range a.Places {
		link := f.link(place.Place)
		if place.Commit != "" {
			view.IsFix = true
			f.note(place.Place, sheet.Note{Class: "twin", Text: fmt.Sprintf("From commit %.7s, which fixes the advisory %s.", place.Commit, a.ID)})
		} else if place.Declaration != "" {
			name := render.Visible(place.Declaration)
			text := name + " is named by the advisory " + a.ID + ", " + standing + "."
			if place.Edits > 0 {
				text += fmt.Sprintf(" This is the first of its %d edits, and the record does not tell which is meant.", place.Edits)
				name = fmt.Sprintf("%d edits of %s", place.Edits, name)
			}
			link = sheet.Link{Name: name + " in " + link.Text(), Address: link.Href()}
			f.note(place.Place, sheet.Note{Class: "twin", Text: text})
		}
		links = append(links, link)
	}
	view.Places = shorten(links, fixPlacesShown, len(links))
	for _, address := range a.Fixes {
		_, rest, _ := strings.Cut(address, "://")
		view.Fixes = append(view.Fixes, sheet.Link{Name: rest, Address: address})
	}
	if log := f.whole.Changelog; log != nil && log.From != notes.FromPackage {
		view.InNotes = slices.ContainsFunc(a.IDs(), func(id string) bool { return strings.Contains(log.Text, id) })
	}
	return view
}

// ratingOf returns a badge's word and class.
func ratingOf(a report.Advisory) (word, class string) {
	switch {
	case a.Malware:
		return "malware", "high"
	case a.Informational != "":
		return render.Visible(a.Informational), ""
	case a.Severity == "":
		return "not rated", ""
	case a.Severity == tree.Low:
		return string(a.Severity), ""
	case a.Severity == tree.Moderate:
		return string(a.Severity), "notice"
	}
	return string(a.Severity), "high"
}
