package lockfile

import (
	"cmp"
	"slices"

	"diffpress/content/ecosystem"
	"diffpress/content/registry"
	"diffpress/content/tree"
)

// Changes are all that differs between two lock files, each list in order of name and version.
type Changes struct {
	Upgrades  []Upgrade
	Conflicts []Conflict
	Removed   []Removed
	Unchecked []Unchecked
	Since     string // the older state's commit, if it is a revision
}

// An Upgrade is a version to report on. It may be a downgrade.
type Upgrade struct {
	From registry.Ref // zero for a new dependency
	To   registry.Ref
	Use  tree.Use // of the new version
}

// Removed is a version that is no longer there, and that no other replaces.
type Removed struct {
	Package tree.Package
	Version string
	Use     tree.Use
}

// compare sets two lock files' dependencies against each other, in O(n log n).
func compare(old, new []dependency) Changes {
	slots := map[string]*[2][]dependency{}
	for side, dependencies := range [2][]dependency{old, new} {
		for _, d := range merged(dependencies) {
			if slots[d.slot] == nil {
				slots[d.slot] = &[2][]dependency{}
			}
			slots[d.slot][side] = append(slots[d.slot][side], d)
		}
	}
	var changes Changes
	for _, slot := range sortedKeys(slots) {
		changes.compareSlot(slots[slot][0], slots[slot][1])
	}
	changes.Unchecked = joinAlike(changes.Unchecked)
	return changes
}

// An identity is equal for entries that stand for the same thing.
type identity struct{ slot, name, version, skip, origin string }

func (d *dependency) identity() identity {
	return identity{d.slot, d.Package.Name, d.Version, d.Skip, d.origin}
}

// merged joins the entries of one version, which recurs by place, platform or peer.
func merged(dependencies []dependency) []dependency {
	var distinct []dependency
	at := map[identity]int{}
	for _, d := range dependencies {
		i, seen := at[d.identity()]
		if !seen {
			at[d.identity()] = len(distinct)
			d.Pins = slices.Clone(d.Pins)
			d.dependents = slices.Clip(d.dependents)
			d.places = slices.Clip(d.places)
			distinct = append(distinct, d)
			continue
		}
		first := &distinct[i]
		if first.straysFrom(d) && !d.straysFrom(*first) {
			*first, d = d, *first
			first.Pins = slices.Clone(first.Pins)
		}
		if d.straysFrom(*first) {
			d.comesFrom("a second registry, with no hash,", d.Registry)
			distinct = append(distinct, d)
			continue
		}
		first.Pins = append(first.Pins, d.Pins...)
		first.Registry = cmp.Or(first.Registry, d.Registry)
		first.artifact = min(first.artifact, d.artifact)
		first.alias = min(first.alias, d.alias)
		first.dependents = append(first.dependents, d.dependents...)
		first.places = append(first.places, d.places...)
		first.use = joinUses(first.use, d.use)
		first.quiet = first.quiet && d.quiet
	}
	return distinct
}

// straysFrom reports whether a copy may be anything: it comes from elsewhere, and no hash ties it to the other.
func (d *dependency) straysFrom(other dependency) bool {
	return len(d.Pins) == 0 && d.Registry != "" && d.Registry != other.Registry
}

// compareSlot handles one package, of which a lock file may hold several versions.
func (c *Changes) compareSlot(old, new []dependency) {
	byVersion := func(list []dependency) {
		if len(list) > 1 {
			ecosystem.SortByVersion(list[0].Package.Ecosystem, list, func(d dependency) string { return d.Version })
		}
	}
	byVersion(old)
	byVersion(new)
	left := map[identity]dependency{}
	for _, d := range old {
		left[d.identity()] = d
	}
	var came, olds []dependency
	replaced := false // by something that is skipped
	for _, d := range new {
		before, stays := left[d.identity()]
		delete(left, d.identity())
		switch {
		case d.quiet:
		case d.Skip != "" && (!stays || d.floating):
			c.list(High, d.Skip, old, d)
			replaced = replaced || !stays
		case stays:
			c.comparePins(before, d)
		default:
			came = append(came, d)
		}
	}
	isGone := func(d dependency) bool {
		_, gone := left[d.identity()]
		return gone
	}
	var removed []dependency
	for _, d := range old {
		if d.Skip == "" {
			olds = append(olds, d)
		} else if isGone(d) && !d.remark && len(came) == 0 {
			removed = append(removed, d)
		}
	}
	forerunners, unpaired := pairUp(olds, came, isGone)
	for i, d := range came {
		c.upgrade(forerunners[i], d)
	}
	for _, d := range append(removed, unpaired...) {
		if !replaced {
			c.Removed = append(c.Removed, Removed{d.Package, d.Version, d.use})
		}
	}
}

func (c *Changes) upgrade(from *dependency, to dependency) {
	switch {
	case from != nil && to.Package.Ecosystem == ecosystem.PyPI && compareVersions(*from, to) == 0: // 1.0 is 1.0.0
		c.comparePins(*from, to)
	case c.contradicts(to, to.Pins, nil):
	case from == nil:
		c.Upgrades = append(c.Upgrades, Upgrade{To: to.ref(), Use: to.use})
	default:
		c.Upgrades = append(c.Upgrades, Upgrade{from.ref(), to.ref(), to.use})
	}
}
