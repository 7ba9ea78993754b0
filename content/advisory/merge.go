package advisory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"diffpress/content/ecosystem"
	"diffpress/content/forge"
	"diffpress/content/tree"
)

// How much of a record is kept.
const (
	longestSummary = 200     // characters
	longestDetails = 8 << 10 // characters
	mostFixes      = 6
	mostNamed      = 5 // of the ids in one note
)

// A fault is a set of records that are aliases of each other, the one that speaks for them first.
type fault []*record

// classify puts each fault into the list that the two releases call for.
func classify(result *tree.Advisories, records []*record, old, new Release) {
	var open []string
	for _, f := range faultsOf(records) {
		before := f.judge(old)
		after := f.judge(new)
		switch {
		case after == affected && before == affected:
			result.Remaining = append(result.Remaining, f.describe(new, result.Named))
		case after == affected:
			result.Introduced = append(result.Introduced, f.describe(new, result.Named))
		case after == undecided:
			open = append(open, f[0].ID)
		case before == affected:
			result.Fixed = append(result.Fixed, f.describe(old, result.Named))
		}
	}
	if len(open) > 0 {
		named := strings.Join(open[:min(len(open), mostNamed)], ", ")
		if len(open) > mostNamed {
			named += " and " + english.Plural(len(open)-mostNamed, "other", "")
		}
		result.Notes = append(result.Notes, "The affected versions could not be read for "+named+".")
	}
}

// faultsOf joins the records that share an id or an alias, however indirectly, by union-find over the ids.
// The result does not depend on the records' order, and has the most severe first.
func faultsOf(records []*record) (faults []fault) {
	parents := map[string]string{}
	root := func(id string) string {
		for parents[id] != "" {
			parents[id] = cmp.Or(parents[parents[id]], parents[id]) // halves the path
			id = parents[id]
		}
		return id
	}
	for _, r := range records {
		for _, alias := range r.Aliases {
			if a, b := root(r.ID), root(alias); a != b {
				parents[b] = a
			}
		}
	}

	ranks := map[*record]int{}
	for _, r := range records {
		ranks[r] = r.severity().Rank()
	}
	sorted := slices.SortedStableFunc(slices.Values(records), func(a, b *record) int {
		return cmp.Or(ranks[b]-ranks[a], strings.Compare(a.ID, b.ID))
	})
	places := map[string]int{}
	for _, r := range sorted {
		at, known := places[root(r.ID)]
		if !known {
			at = len(faults)
			places[root(r.ID)] = at
			faults = append(faults, nil)
		}
		faults[at] = append(faults[at], r)
	}
	return faults
}

// judge takes any record's word that a release is affected. One that cannot tell gives way to one that can.
func (f fault) judge(release Release) verdict {
	found := undecided
	for _, r := range f {
		switch r.judge(release) {
		case affected:
			return affected
		case unaffected:
			found = unaffected
		}
	}
	return found
}

// describe tells of the fault as it is in an affected release.
func (f fault) describe(release Release, named bool) tree.Advisory {
	a := tree.Advisory{ID: f[0].ID, Severity: f[0].severity(), FixedIn: f.fixedIn(release)}
	a.Informational = firstLine(f[0].informational())
	if !named {
		a.URL = "https://osv.dev/vulnerability/" + a.ID
	}
	for _, r := range f {
		a.Aliases = append(append(a.Aliases, r.ID), r.Aliases...)
		a.Summary = cmp.Or(a.Summary, firstLine(r.Summary))
		a.Details = cmp.Or(a.Details, cut(strings.TrimSpace(r.Details), longestDetails))
		a.Malware = a.Malware || r.isMalware()
		a.URL = cmp.Or(a.URL, r.page())
		a.Fixes = append(a.Fixes, r.fixLinks()...)
		a.Symbols = append(a.Symbols, r.symbols()...)
		if r.informational() == "" {
			a.Informational = ""
		}
	}
	a.Summary = cmp.Or(a.Summary, firstLine(a.Details))
	a.Aliases = slices.DeleteFunc(distinct(a.Aliases), func(alias string) bool { return alias == a.ID })
	slices.Sort(a.Aliases)
	a.Symbols = distinct(a.Symbols)
	a.Fixes = distinct(a.Fixes)
	a.Fixes = a.Fixes[:min(len(a.Fixes), mostFixes)]
	return a
}

// fixedIn returns the lowest fix above the release that none of the records holds to be affected itself.
func (f fault) fixedIn(release Release) string {
	order := release.Package.order()
	var fixes []string
	for _, r := range f {
		fixes = append(fixes, r.fixes(release.Package)...)
	}
	ecosystem.SortByVersion(order, fixes, func(version string) string { return version })
	for _, fix := range fixes {
		if order.CompareVersions(fix, release.Version) > 0 && f.judge(Release{Package: release.Package, Version: fix}) != affected {
			return fix
		}
	}
	return ""
}

// page returns the record's own page: the link that has its id, else the first to any advisory.
func (r *record) page() string {
	for _, link := range r.links("ADVISORY", "WEB") {
		if strings.Contains(link, r.ID) {
			return link
		}
	}
	if forge.IsLink(r.Database.URL) {
		return r.Database.URL
	}
	return cmp.Or(r.links("ADVISORY")...)
}

// fixLinks also takes the commits among the other links, since GitHub's records mark none as a fix.
func (r *record) fixLinks() []string {
	commits := slices.DeleteFunc(r.links("WEB"), func(link string) bool { return forge.CommitIn(link) == "" })
	return append(r.links("FIX"), commits...)
}

func (r *record) links(types ...string) (links []string) {
	for _, ref := range r.References {
		if slices.Contains(types, ref.Type) && forge.IsLink(ref.URL) {
			links = append(links, ref.URL)
		}
	}
	return links
}

// firstLine returns the first paragraph that is no heading, on one line.
func firstLine(markdown string) string {
	var words []string
	for line := range strings.Lines(markdown) {
		fields := strings.Fields(line)
		isBreak := len(fields) == 0 || strings.Trim(fields[0], "#") == "" || strings.Trim(line, "-=\r\n") == ""
		if isBreak && words != nil {
			break
		}
		if !isBreak {
			words = append(words, fields...)
		}
	}
	return cut(strings.Join(words, " "), longestSummary)
}

// cut shortens a text to so many characters, at the end of a word if there is one.
func cut(text string, longest int) string {
	characters := []rune(text)
	if len(characters) <= longest {
		return text
	}
	start := string(characters[:longest-1])
	if end := strings.LastIndexByte(start, ' '); end > 0 {
		start = start[:end]
	}
	return start + "…"
}

// distinct keeps the first of equal items.
func distinct[T comparable](items []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		again := seen[item]
		seen[item] = true
		return again
	})
}
