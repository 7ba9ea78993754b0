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

// judge walks the events from the lowest version up to the given one. Each of them switches "affected" on or off.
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
	if hasLimit && !belowLimit || !leavesAffected(order, passed) {
		return unaffected
	}
	return affected
}

// leavesAffected takes the events in the order of their versions. Where an interval starts and one ends at the same
// version, nothing changes: either two touch, or one is empty. Records list those events in any order.
func leavesAffected(order ecosystem.ID, events []event) bool {
	isBeginning := func(e event) bool { return e.Introduced == beginning }
	isAffected := slices.ContainsFunc(events, isBeginning)
	events = slices.DeleteFunc(events, isBeginning)
	compare := func(a, b event) int { return order.CompareVersions(a.version(), b.version()) }
	slices.SortFunc(events, compare)
	for len(events) > 0 {
		var starts, ends bool
		for first := events[0]; len(events) > 0 && compare(events[0], first) == 0; events = events[1:] {
			starts = starts || events[0].Introduced != ""
			ends = ends || events[0].Introduced == ""
		}
		if starts != ends {
			isAffected = starts
		}
	}
	return isAffected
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
