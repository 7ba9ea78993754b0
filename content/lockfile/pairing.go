package lockfile

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"diffpress/content/ecosystem"
)

// A kinship is one reason to take a new version for the successor of an old one: that they share a key.
type kinship struct {
	keys     func(d *dependency) []string
	goneOnly bool // it pairs only with a version that left and has no successor yet
}

// kinships go from the best evidence to none. What needs a package says most, since the folder that
// it is hoisted to changes with whatever else is installed.
var kinships = []kinship{
	{keys: func(d *dependency) (keys []string) {
		for _, name := range d.dependents {
			keys = append(keys, name+" "+series(d.Version))
		}
		return keys
	}},
	{keys: func(d *dependency) []string { return d.dependents }},
	{keys: func(d *dependency) []string { return []string{series(d.Version)} }, goneOnly: true},
	{keys: func(d *dependency) []string { return d.places }},
	{keys: func(d *dependency) []string { return []string{series(d.Version)} }},
	{keys: func(d *dependency) []string { return []string{major(d.Version)} }},
	{keys: func(*dependency) []string { return []string{""} }},
}

func major(version string) string {
	first, _, _ := strings.Cut(ecosystem.WithoutV(version), ".")
	return first
}

// series returns what compatible versions share: the major number or, below 1, the minor one too.
func series(version string) string {
	if rest, early := strings.CutPrefix(ecosystem.WithoutV(version), "0."); early {
		return "0." + major(rest)
	}
	return major(version)
}

// A pairing finds the forerunner of each version of one package that came.
type pairing struct {
	olds, came []dependency // each sorted by version
	free       []bool       // of olds: it left, and has no successor yet
	from       []*dependency
}

// pairUp returns the forerunner of each version that came, or nil, and the versions that left with no
// successor. Each kinship groups by key and searches by version, so it costs O(n log n) in the keys.
func pairUp(olds, came []dependency, left func(dependency) bool) (from []*dependency, removed []dependency) {
	p := pairing{olds: olds, came: came, from: make([]*dependency, len(came))}
	for _, d := range olds {
		p.free = append(p.free, left(d))
	}
	for _, kin := range kinships {
		if !slices.Contains(p.from, nil) {
			break
		}
		oldsBy := groups(olds, kin)
		cameBy := groups(came, kin)
		offers := map[int][]int{}
		for key, group := range cameBy {
			p.offer(oldsBy[key], group, kin.goneOnly, offers)
		}
		for i, offered := range offers { // a version that several packages need may have an offer from each
			slices.Sort(offered)
			if free := p.freeAmong(offered); len(free) > 0 {
				offered = free
			}
			offers[i] = []int{p.nearest(offered, came[i])}
		}
		for i, chosen := range offers {
			p.from[i] = &olds[chosen[0]]
			p.free[chosen[0]] = false
		}
	}
	for i, d := range olds {
		if p.free[i] {
			removed = append(removed, d)
		}
	}
	return p.from, removed
}

// groups returns the indexes of the entries that have each key.
func groups(entries []dependency, kin kinship) map[string][]int {
	by := map[string][]int{}
	for i := range entries {
		for _, key := range kin.keys(&entries[i]) {
			if !slices.Contains(by[key][max(0, len(by[key])-1):], i) {
				by[key] = append(by[key], i)
			}
		}
	}
	return by
}

// offer names a forerunner for each of a group's new versions that has none. It prefers
// the versions that left, and takes them in order if as many came.
func (p *pairing) offer(olds, came []int, goneOnly bool, offers map[int][]int) {
	came = slices.DeleteFunc(came, func(i int) bool { return p.from[i] != nil })
	free := p.freeAmong(olds)
	if len(free) > 0 || goneOnly {
		olds = free
	}
	for at, i := range came {
		if len(free) == len(came) {
			offers[i] = append(offers[i], free[at])
		} else if len(olds) > 0 {
			offers[i] = append(offers[i], p.nearest(olds, p.came[i]))
		}
	}
}

func (p *pairing) freeAmong(olds []int) []int {
	return slices.DeleteFunc(slices.Clone(olds), func(i int) bool { return !p.free[i] })
}

// nearest returns the highest of the old versions up to d's, else the lowest.
func (p *pairing) nearest(olds []int, d dependency) int {
	above := sort.Search(len(olds), func(at int) bool { return compareVersions(p.olds[olds[at]], d) > 0 })
	return olds[max(above-1, 0)]
}

func compareVersions(a, b dependency) int {
	return a.Package.Ecosystem.CompareVersions(a.Version, b.Version)
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
