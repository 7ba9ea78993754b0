package markdown

import (
	"maps"
	"slices"

	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/phrase"
)

// addQuiet collapses the indirect dependencies that have no finding into one line, under which they are
// grouped by what brings them in. If there are few packages in all, each has its own collapsed part in sight.
func (s Summary) addQuiet(document *part, rows []*row, areFew bool) {
	groups := map[string][]*row{}
	packages := 0
	for _, r := range rows {
		groups[broughtInBy(r.Use)] = append(groups[broughtInBy(r.Use)], r)
		packages += len(r.members)
	}
	title := phrase.CountOf(packages, "indirect dependency", "indirect dependencies") + " with no finding"
	section := document.details(title)
	lists := section.section("\n", "")
	for _, through := range slices.Sorted(maps.Keys(groups)) {
		list := lists.list("- "+through+": ", packageNoun, 0)
		list.separator = ", "
		list.closing = "\n"
		for _, r := range groups[through] {
			remarks := s.marks(r)
			if r.Breaks.Breaking > 0 {
				remarks = commas(remarks, phrase.Count(r.Breaks.Breaking, "breaking change"))
			}
			if r.ChangedBinaries() > 0 {
				remarks = commas(remarks, "binaries changed")
			}
			list.total += len(r.members)
			list.add(forOverflow, len(r.members), s.name(r, codeSpan)+" "+versions(r.Subject().Versions)+parenthesis(remarks))
		}
	}
	if areFew {
		section = document
	}
	for _, r := range rows {
		s.addAccount(section, r, true)
	}
}

func broughtInBy(use tree.Use) string {
	if len(use.Through) == 0 {
		return "Through other packages"
	}
	const named = 2
	return "Through " + names(use.Through[:min(len(use.Through), named)], len(use.Through)+use.More)
}

func (s Summary) addRemoved(document *part) {
	section := document.details(phrase.Count(len(s.Removed), "package") + " removed")
	groups := map[string][]finding.Removed{}
	droppers := s.Droppers()
	for _, r := range s.Removed {
		var by []string
		for _, p := range droppers[r] {
			by = append(by, p.Package.Name)
		}
		title := "No longer listed"
		if by != nil {
			title = "Dropped by " + firstNames(slices.Compact(by))
		}
		groups[title] = append(groups[title], r)
	}
	lists := section.section("\n", "")
	for _, title := range slices.Sorted(maps.Keys(groups)) {
		list := lists.list("- "+title+": ", noun{"removed package", "removed packages"}, len(groups[title]))
		list.separator = ", "
		list.closing = "\n"
		for _, r := range groups[title] {
			list.add(forOverflow, 1, codeSpan(clip(r.Package.Name))+" "+versions(r.Version))
		}
	}
}
