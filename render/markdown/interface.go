package markdown

import (
	"slices"
	"strings"

	"diffpress/diff/finding"
	"diffpress/diff/report"
)

// newBreaks words the breaking changes, with the names that each stands for.
func newBreaks(r *report.Report) (e Excerpt) {
	for _, g := range r.Interface.Groups() {
		e.add(func() string {
			line := sentence(finding.GroupText(g))
			if len(g.Entries) > 1 {
				var members []string
				for _, entry := range g.Entries {
					members = append(members, strings.TrimLeft(strings.TrimPrefix(entry.Name, g.Object), ".:"))
				}
				line += ": " + firstNames(members)
			}
			return line
		})
	}
	var deprecated []string
	for _, entry := range r.Interface.Entries {
		if entry.Deprecated {
			deprecated = append(deprecated, entry.Name)
		}
	}
	if deprecated != nil {
		e.add(func() string { return "Newly deprecated: " + firstNames(deprecated) })
	}
	for _, note := range r.Interface.Notes {
		e.add(func() string { return sentence(note) })
	}
	return e
}

// breaks lists nothing for a package that the project does not import. A finding has the count.
func (a account) breaks() {
	if a.IsNotImported() {
		return
	}
	early := forRest
	if slices.ContainsFunc(a.findings, func(f finding.Finding) bool { return f.IsOnInterface() && f.NeedsAttention() }) {
		early = forEvidence
	}
	a.addExcerpt("Changes to the public interface", noun{"item on the interface", "items on the interface"}, a.abstract.Breaks, early, 5)
}
