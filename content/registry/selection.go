package registry

import (
	"slices"
	"strings"

	"deps.dev/util/semver"

	"diffpress/content/tree"
)

// A Selection picks among a package's versions. The zero Selection takes every version
// that is neither a pre-release nor yanked.
type Selection struct {
	Range       string // in the ecosystem's own syntax; one that names a pre-release asks for those
	Prereleases bool
	Yanked      bool
}

// Matcher returns a test for the range and for pre-releases, or says what is wrong with
// the range. It asks no registry, so it serves for files on disk too.
func (s Selection) Matcher(ecosystem tree.Ecosystem) (func(version string) bool, error) {
	if strings.TrimSpace(s.Range) == "" {
		return func(version string) bool { return s.Prereleases || !IsPrerelease(ecosystem, version) }, nil
	}
	system := systemFor(ecosystem)
	constraint, err := parseRange(system, s.Range)
	if err != nil {
		return nil, err
	}
	bounds := strings.FieldsFunc(s.Range, func(r rune) bool { return strings.ContainsRune(" ,|<>=!~^[]()", r) })
	namesPrerelease := slices.ContainsFunc(bounds, func(bound string) bool { return IsPrerelease(ecosystem, bound) })

	return func(version string) bool {
		if system == semver.PyPI {
			version, _, _ = strings.Cut(version, "+") // a local label has no part in a range
		}
		parsed := parseVersion(system, version)
		switch {
		case parsed == nil:
			return false
		case !IsPrerelease(ecosystem, version):
			return constraint.MatchVersion(parsed)
		case namesPrerelease && system == semver.PyPI, namesPrerelease && s.Prereleases:
			return constraint.MatchVersionPrerelease(parsed)
		case namesPrerelease:
			return constraint.MatchVersion(parsed)
		}
		// "Below 2" is not meant to take in the alphas of 2.
		return s.Prereleases && constraint.MatchVersionPrerelease(parsed) && constraint.Match(finalRelease(version))
	}, nil
}

// finalRelease returns the version that a pre-release leads up to.
func finalRelease(version string) string {
	version = withoutV(version)
	rest := strings.TrimLeft(version, "0123456789.!")
	return strings.TrimRight(version[:len(version)-len(rest)], ".")
}

func parseRange(system semver.System, typed string) (*semver.Constraint, error) {
	text, example := strings.TrimSpace(typed), ">=1.2, <2"
	switch system {
	case semver.PyPI:
		text = strings.ReplaceAll(text, "===", "==")
	case semver.NPM:
		text, example = strings.ReplaceAll(text, ",", " "), ">=1.2.0 <2"
	case semver.Maven:
		example = "[1.2,2.0)"
	}
	constraint, err := system.ParseConstraint(text)
	// To Maven a bare version is only a wish, which every version meets.
	if err != nil || system == semver.Maven && !strings.ContainsAny(text, "[(") {
		return nil, errorf(nil, "%q is not a valid version range", typed).withHint("write it like %q", example)
	}
	return constraint, nil
}
