package registry

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"deps.dev/util/semver"

	"diffpress/content/tree"
)

// Latest stands for a package's newest version that is neither a pre-release nor yanked.
const Latest = "latest"

// CleanVersion drops stray spaces and a "v" before the number, or gives a Go version the
// "v" that it needs. A Maven version keeps a "v", since real ones begin with it.
func CleanVersion(ecosystem tree.Ecosystem, version string) string {
	version = strings.TrimSpace(version)
	switch bare := withoutV(version); {
	case ecosystem == tree.Maven:
		return version
	case ecosystem == tree.Golang && startsWithDigit(bare) && strings.Contains(bare, "."): // not a commit
		return "v" + bare
	case ecosystem == tree.Golang:
		return version
	default:
		return bare
	}
}

func withoutV(version string) string {
	if version != "" && (version[0] == 'v' || version[0] == 'V') && startsWithDigit(version[1:]) {
		return version[1:]
	}
	return version
}

func startsWithDigit(text string) bool { return text != "" && '0' <= text[0] && text[0] <= '9' }

// systemFor returns the rules that order versions. Those of no known ecosystem get the
// strictest rules that read them all; Maven's read nearly anything.
func systemFor(ecosystem tree.Ecosystem, versions ...string) semver.System {
	switch ecosystem {
	case tree.PyPI:
		return semver.PyPI
	case tree.NPM, tree.Golang: // Go has npm's order, and no ranges of its own
		return semver.NPM
	case tree.Cargo:
		return semver.Cargo
	case tree.Gem:
		return semver.RubyGems
	case tree.Maven:
		return semver.Maven
	}
	for _, system := range []semver.System{semver.NPM, semver.PyPI} {
		if !slices.ContainsFunc(versions, func(v string) bool { return parseVersion(system, v) == nil }) {
			return system
		}
	}
	return semver.Maven
}

// parseVersion returns nil for what the system does not take as a version.
func parseVersion(system semver.System, version string) *semver.Version {
	parsed, err := system.Parse(withoutV(strings.TrimSpace(version)))
	if err != nil || parsed.IsWildcard() {
		return nil
	}
	return parsed
}

type versionKey struct {
	text   string
	parsed *semver.Version
}

// compare puts invalid versions first, in the order of their text.
func (a versionKey) compare(b versionKey) int {
	switch {
	case a.parsed != nil && b.parsed != nil:
		return a.parsed.Compare(b.parsed)
	case a.parsed != nil:
		return 1
	case b.parsed != nil:
		return -1
	}
	return strings.Compare(a.text, b.text)
}

// CompareVersions orders two versions as their ecosystem does. It returns 0 for two
// spellings of one version, such as PyPI's 1.0 and 1.0.0.
func CompareVersions(ecosystem tree.Ecosystem, a, b string) int {
	system := systemFor(ecosystem, a, b)
	return versionKey{a, parseVersion(system, a)}.compare(versionKey{b, parseVersion(system, b)})
}

// SortByVersion sorts items from oldest to newest, parsing each version once.
func SortByVersion[T any](ecosystem tree.Ecosystem, items []T, version func(T) string) {
	versions := make([]string, len(items))
	for i, item := range items {
		versions[i] = version(item)
	}
	type keyed struct {
		versionKey
		item T
	}
	system, all := systemFor(ecosystem, versions...), make([]keyed, len(items))
	for i, text := range versions {
		all[i] = keyed{versionKey{text, parseVersion(system, text)}, items[i]}
	}
	slices.SortStableFunc(all, func(a, b keyed) int {
		return cmp.Or(a.compare(b.versionKey), strings.Compare(a.text, b.text))
	})
	for i := range all {
		items[i] = all[i].item
	}
}

var prereleaseWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)[\d._-]((alpha|beta|milestone|rc|cr|snapshot|preview|pre|dev|ea|next|canary)([\d._-]|$)|[abm]\d+([._-]|$))`)
})

// IsPrerelease reports whether a version is an alpha, a candidate or the like. Maven has
// no such notion, so there and for local files the usual words decide: 1.0-rc1 is one, but
// 1.0-jre and 2024-01-09 are not.
func IsPrerelease(ecosystem tree.Ecosystem, version string) bool {
	system := systemFor(ecosystem, version)
	if system == semver.Maven || protocolOf(ecosystem) == nil {
		return prereleaseWord().MatchString(version)
	}
	parsed := parseVersion(system, version)
	if parsed == nil {
		return false
	}
	public, _, _ := strings.Cut(strings.ToLower(version), "+")
	return parsed.IsPrerelease() || system == semver.PyPI && strings.Contains(public, "dev")
}
