package ecosystem

import (
	"slices"
	"strings"

	"deps.dev/util/semver"
)

// Range returns a test for the versions in a range, written in the ecosystem's own syntax, or nil if the
// range is not valid. An empty one holds all. Pre-releases pass if they are asked for, or if the range names one.
func (id ID) Range(text string, prereleases bool) func(version string) bool {
	if strings.TrimSpace(text) == "" {
		return func(version string) bool { return prereleases || !id.IsPrerelease(version) }
	}
	system := id.system()
	constraint := parseRange(system, text)
	if constraint == nil {
		return nil
	}
	bounds := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,|<>=!~^[]()", r) })
	namesPrerelease := slices.ContainsFunc(bounds, id.IsPrerelease)

	return func(version string) bool {
		if system == semver.PyPI {
			version, _, _ = strings.Cut(version, "+") // a local label has no part in a range
		}
		parsed := parseVersion(system, version)
		switch {
		case parsed == nil:
			return false
		case !id.IsPrerelease(version):
			return constraint.MatchVersion(parsed)
		case namesPrerelease && system == semver.PyPI, namesPrerelease && prereleases:
			return constraint.MatchVersionPrerelease(parsed)
		case namesPrerelease:
			return constraint.MatchVersion(parsed)
		}
		// "Below 2" is not meant to take in the alphas of 2.
		return prereleases && constraint.MatchVersionPrerelease(parsed) && constraint.Match(finalRelease(version))
	}
}

// finalRelease returns the version that a pre-release leads up to.
func finalRelease(version string) string {
	version = WithoutV(version)
	rest := strings.TrimLeft(version, "0123456789.!")
	return strings.TrimRight(version[:len(version)-len(rest)], ".")
}

func parseRange(system semver.System, text string) *semver.Constraint {
	switch system {
	case semver.PyPI:
		text = strings.ReplaceAll(text, "===", "==")
	case semver.NPM:
		text = strings.ReplaceAll(text, ",", " ")
	}
	constraint, err := system.ParseConstraint(strings.TrimSpace(text))
	// To Maven a bare version is only a wish, which every version meets.
	if err != nil || system == semver.Maven && !strings.ContainsAny(text, "[(") {
		return nil
	}
	return constraint
}

// ExampleRange returns a valid range, for hints.
func (id ID) ExampleRange() string {
	switch id.system() {
	case semver.NPM:
		return ">=1.2.0 <2"
	case semver.Maven:
		return "[1.2,2.0)"
	}
	return ">=1.2, <2"
}
