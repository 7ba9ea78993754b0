package markdown

import (
	"slices"
	"strings"

	"diffpress/diff/finding"
	"diffpress/diff/outline"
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
			return line + evidenceOf(g)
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

// evidenceOf shows how a declaration that the reader's code meets has changed.
func evidenceOf(g outline.Group) string {
	for _, entry := range g.Entries {
		uses := slices.Concat(entry.UsedAt, entry.MaybeUsedAt)
		if len(uses) == 0 {
			continue
		}
		text := ". See your " + where(uses[0])
		old := strings.Join(strings.Fields(entry.Old), " ")
		new := strings.Join(strings.Fields(entry.New), " ")
		switch {
		case entry.Old == "" || entry.New == "":
		case entry.Old != entry.New:
			text += "\n  - before: " + codeSpan(clip(trimShared(old, new))) + "\n  - now: " + codeSpan(clip(trimShared(new, old)))
		default:
			text += "\n  - still reads " + codeSpan(clip(new)) + ", but what that refers to has changed. Your type checker can tell if it matters"
		}
		return text
	}
	return ""
}

// breaks lists nothing for a package that the project does not import. A finding has the count.
func (a account) breaks() {
	if a.IsNotImported() {
		return
	}
	early := forOutline
	few := 2
	if slices.ContainsFunc(a.findings, func(f finding.Finding) bool { return f.IsOnInterface() && f.NeedsAttention() }) {
		early = forEvidence
		few = 4
	}
	a.addExcerpt("Changes to the public interface", noun{"item on the interface", "items on the interface"}, a.abstract.Breaks, early, few)
}
