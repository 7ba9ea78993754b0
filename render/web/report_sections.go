package web

import (
	"html/template"
	"slices"
	"strings"
)

// A section is one part of a report's overview, drawn by templates/report/NAME.html.
type section struct {
	name string
	// build returns what the template is given, or nil for no section. It may also
	// put badges, facts and notes on the cards.
	build func(*reportFiles) any
}

// sections stand between the findings and the metadata, in this order. A section's name is its anchor.
var sections = []section{
	{"advisories", advisoriesSection},
	{"interface", interfaceSection},
	{"inside", insideSection},
	{"builds", buildsSection},
	{"origin", originSection},
	{"review", buildReviewSection},
}

// hasSection reports whether the section of that name has something to say.
func (f *reportFiles) hasSection(name string) bool {
	at := slices.IndexFunc(sections, func(s section) bool { return s.name == name })
	return at >= 0 && f.views[at] != nil
}

// renderSections draws the sections that have something to say.
func (r *Renderer) renderSections(views []any) (template.HTML, error) {
	var html strings.Builder
	for i, view := range views {
		if view == nil {
			continue
		}
		if err := r.templates.ExecuteTemplate(&html, "templates/report/"+sections[i].name+".html", view); err != nil {
			return "", r.templateError(err)
		}
	}
	return template.HTML(html.String()), nil
}
