package advisory

import (
	"cmp"
	"slices"

	"diffpress/content/ecosystem"
)

// A span is one of an entry's ranges.
type span struct {
	Type   string  `json:"type"`
	Events []event `json:"events"`
}

// An event has one of its fields set.
type event struct {
	Introduced   string `json:"introduced,omitempty"`
	Fixed        string `json:"fixed,omitempty"`
	LastAffected string `json:"last_affected,omitempty"`
	Limit        string `json:"limit,omitempty"`
}

// These stand for no version: the first is below all, and the second above all.
const (
	beginning = "0"
	noLimit   = "*"
)

func (e event) version() string { return cmp.Or(e.Introduced, e.Fixed, e.LastAffected, e.Limit) }

// A verdict says whether a version is affected. Where two meet, the greater counts.
type verdict uint8

const (
	unaffected verdict = iota
	undecided          // the record gives only commits, or bounds that are no versions
	affected
)

// judge says whether any of the record's entries holds the release.
func (r *record) judge(release Release) (found verdict) {
	for _, e := range r.Affected {
		if e.Package.key() == release.Package.key() {
			found = max(found, e.judge(release.Version))
		}
	}
	return found
}

// judge goes by the list of versions and the ranges of versions. A range of commits needs the history,
// and databases put the versions that they worked out from it beside it.
func (e entry) judge(version string) verdict {
	order := e.Package.key().order()
	if slices.ContainsFunc(e.Versions, func(listed string) bool { return order.CompareVersions(listed, version) == 0 }) {
		return affected
	}
	found := unaffected
	hasVersions := len(e.Versions) > 0
	for _, s := range e.Ranges {
		if s.Type != "GIT" {
			found = max(found, s.judge(order, version))
			hasVersions = true
		}
	}
	if !hasVersions {
		return undecided
	}
	return found
}

// judge walks the events from the lowest version up to the given one. Each of them switches "affected" on or off,
// so the last one decides.
func (s span) judge(order ecosystem.ID, version string) verdict {
	if s.Type == "SEMVER" && isVersion(ecosystem.NPM, version) {
		order = ecosystem.NPM
	}
	var passed []event
	var belowLimit, hasLimit bool
	for _, e := range s.Events {
		if e.Introduced != beginning && e.Limit != noLimit && !isVersion(order, e.version()) {
			return undecided
		}
		step := order.CompareVersions(e.version(), version)
		switch {
		case e.Limit != "":
			hasLimit = true
			belowLimit = belowLimit || e.Limit == noLimit || step > 0
		case e.Introduced == beginning, step < 0, step == 0 && e.LastAffected == "":
			passed = append(passed, e)
		}
	}
	slices.SortStableFunc(passed, func(a, b event) int { return compareEvents(order, a, b) })
	if len(passed) == 0 || passed[len(passed)-1].Introduced == "" || hasLimit && !belowLimit {
		return unaffected
	}
	return affected
}

// compareEvents puts the beginning first, and a last affected version after what else happens at that version.
func compareEvents(order ecosystem.ID, a, b event) int {
	return cmp.Or(
		trueLast(a.Introduced != beginning, b.Introduced != beginning),
		order.CompareVersions(a.version(), b.version()),
		trueLast(a.LastAffected != "", b.LastAffected != ""),
	)
}

func trueLast(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// fixes returns the versions that the record names as fixing the package.
func (r *record) fixes(p Package) (versions []string) {
	for _, e := range r.Affected {
		for _, s := range e.Ranges {
			for _, happened := range s.Events {
				if s.Type != "GIT" && e.Package.key() == p.key() && isVersion(p.order(), happened.Fixed) {
					versions = append(versions, happened.Fixed)
				}
			}
		}
	}
	return versions
}
