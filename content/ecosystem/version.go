package ecosystem

import (
	"cmp"
	"slices"
	"strings"

	"deps.dev/util/semver"
)

// CleanVersion drops stray spaces and a "v" before the number, or gives a Go version the
// "v" that it needs. A Maven version keeps a "v", since real ones begin with it, and so does a tag.
func (id ID) CleanVersion(version string) string {
	version = strings.TrimSpace(version)
	switch bare := WithoutV(version); {
	case id == Maven, id == Git:
		return version
	case id == Golang && startsWithDigit(bare) && strings.Contains(bare, "."): // not a commit
		return "v" + bare
	case id == Golang:
		return version
	default:
		return bare
	}
}

// WithoutV drops a "v" that stands before a number.
func WithoutV(version string) string {
	if version != "" && (version[0] == 'v' || version[0] == 'V') && startsWithDigit(version[1:]) {
		return version[1:]
	}
	return version
}

// StartsWithNumber reports whether text begins as a version does: with a digit, perhaps after a "v".
func StartsWithNumber(text string) bool { return startsWithDigit(WithoutV(text)) }

func startsWithDigit(text string) bool { return text != "" && '0' <= text[0] && text[0] <= '9' }

// system returns the rules that order versions. Those of no known ecosystem get the
// strictest rules that read them all; Maven's read nearly anything.
func (id ID) system(versions ...string) semver.System {
	if id.Known() {
		return id.row().order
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
	parsed, err := system.Parse(WithoutV(strings.TrimSpace(version)))
	if err != nil || parsed.IsWildcard() {
		return nil
	}
	return parsed
}

// ordering returns a comparison of the given versions, each of which it parses once.
// Invalid ones go first, in the order of their text.
func (id ID) ordering(versions ...string) func(a, b string) int {
	system := id.system(versions...)
	parsed := make(map[string]*semver.Version, len(versions))
	for _, version := range versions {
		parsed[version] = parseVersion(system, version)
	}
	return func(a, b string) int {
		switch x, y := parsed[a], parsed[b]; {
		case x != nil && y != nil:
			return x.Compare(y)
		case x != nil:
			return 1
		case y != nil:
			return -1
		}
		return strings.Compare(a, b)
	}
}

// Canonical returns the one spelling that equal versions share, or false for what is no version here.
func (id ID) Canonical(version string) (string, bool) {
	parsed := parseVersion(id.system(), version)
	if parsed == nil {
		return "", false
	}
	return parsed.Canon(true), true
}

// Spells returns a test for the versions that a typed one is another spelling of, as PyPI's 1.0 is of 1.0.0.
func (id ID) Spells(typed string) func(version string) bool {
	system := id.system()
	parsed := parseVersion(system, typed)
	// To Maven, 1.0 and 1.0.0 are equal but can both be published.
	if parsed == nil || id == Maven || !id.row().padded && strings.Count(typed, ".") < 2 {
		return func(string) bool { return false }
	}
	return func(version string) bool {
		other := parseVersion(system, version)
		return other != nil && other.Compare(parsed) == 0
	}
}

// CompareVersions orders two versions as their ecosystem does. It returns 0 for two
// spellings of one version, such as PyPI's 1.0 and 1.0.0.
func (id ID) CompareVersions(a, b string) int { return id.ordering(a, b)(a, b) }

// SortByVersion sorts items from oldest to newest, parsing each version once.
func SortByVersion[T any](id ID, items []T, version func(T) string) {
	versions := make([]string, len(items))
	for i, item := range items {
		versions[i] = version(item)
	}
	order := id.ordering(versions...)
	slices.SortStableFunc(items, func(a, b T) int {
		return cmp.Or(order(version(a), version(b)), strings.Compare(version(a), version(b)))
	})
}

var hasPrereleaseWord = matches(`(?is).*[\d._-]((alpha|beta|milestone|rc|cr|snapshot|preview|pre|dev|ea|next|canary)` +
	`([\d._-].*)?|[abm]\d+([._-].*)?)`)

// IsPrerelease reports whether a version is an alpha, a candidate or the like. Maven has
// no such notion, so there and for local files the usual words decide: 1.0-rc1 is one, but
// 1.0-jre and 2024-01-09 are not.
func (id ID) IsPrerelease(version string) bool {
	system := id.system(version)
	if system == semver.Maven || !id.Known() {
		return hasPrereleaseWord(version)
	}
	parsed := parseVersion(system, version)
	if parsed == nil {
		return false
	}
	public, _, _ := strings.Cut(strings.ToLower(version), "+")
	return parsed.IsPrerelease() || system == semver.PyPI && strings.Contains(public, "dev")
}
