package lockfile

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// This file looks at versions that stay in a lock file, and are now installed where they were not before.

// compareReach lists a version that leaves development, or whose markers let it into further environments.
func (c *comparison) compareReach(old, new dependency) {
	switch {
	case new.level == "" && new.Skip != "": // the project's own
	case old.use.Scope == tree.Development && new.use.Scope == tree.RunTime:
		c.list(Notice, "it was only for development, and is now installed at run time", []dependency{old}, new)
	case old.dialect == new.dialect && isWider(old.markers, new.markers):
		c.list(Notice, "its marker has changed, so it may be installed where it was not", []dependency{old}, new)
	}
}

// isWider reports whether the new markers may hold where none of the old ones does. With none, a package is always
// installed. Tools write a marker as alternatives that each have some clauses, and one that has all the clauses
// of an old alternative holds nowhere new.
func isWider(old, new []string) bool {
	if len(old) == 0 || slices.Equal(old, new) {
		return false
	}
	before := alternativesOf(old)
	return slices.ContainsFunc(alternativesOf(new), func(clauses []string) bool {
		return !slices.ContainsFunc(before, func(known []string) bool { return len(missingFrom(clauses, known)) == 0 })
	})
}

var pythonClause = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^python_(?:full_)?version(>?)`) })

// mostAlternatives bounds the cost of comparing each with each. Past it, a package counts as always installed.
const mostAlternatives = 64

// alternativesOf tells a bound on Python's version only from none, and leaves out the lower ones, since all of
// them move whenever the project's own range does.
func alternativesOf(markers []string) (alternatives [][]string) {
	plain := strings.NewReplacer(" ", "", "(", "", ")", "", `"`, "", "'", "")
	markers = slices.Compact(slices.Sorted(slices.Values(markers)))
	for alternative := range strings.SplitSeq(strings.Join(markers, " or "), " or ") {
		var clauses []string
		for clause := range strings.SplitSeq(alternative, " and ") {
			clause = plain.Replace(clause)
			switch bound := pythonClause().FindStringSubmatch(clause); {
			case bound == nil && clause != "":
				clauses = append(clauses, clause)
			case bound != nil && bound[1] == "":
				clauses = append(clauses, "python")
			}
		}
		alternatives = append(alternatives, clauses)
	}
	if len(alternatives) > mostAlternatives {
		return [][]string{nil}
	}
	return alternatives
}

// switches returns, for each version that stays, the one that the project or a workspace took before in its place.
// That is an upgrade for its code, though the file held both versions already.
func switches(old, new []dependency) map[identity]dependency {
	if len(old) < 2 {
		return nil
	}
	after := byIdentity(new)
	left := map[string]dependency{} // by workspace
	for _, d := range old {
		for _, name := range missingFrom(after[d.identity()].dependents, d.dependents) {
			// Maven's and Gradle's files only say which of the project's modules or configurations need a package.
			isOwn := strings.HasPrefix(name, projectMark) || d.Package.Ecosystem == ecosystem.Maven
			if isOwn && d.isComparable() {
				left[name] = d
			}
		}
	}
	found := map[identity]dependency{}
	for _, d := range old {
		for _, name := range missingFrom(d.dependents, after[d.identity()].dependents) {
			if before, hasLeft := left[name]; hasLeft && d.isComparable() {
				found[d.identity()] = before
			}
		}
	}
	return found
}
