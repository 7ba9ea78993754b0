package lockfile

import (
	"cmp"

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
	Lock      *tree.Lock
	Since     string // the older state's commit, if it is a revision

	old []dependency
}

// An Upgrade is a version to report on. It may be a downgrade.
type Upgrade struct {
	From Side // zero for a new dependency
	To   Side
	Use  tree.Use   // of the new version
	Move *tree.Move // nil unless it now comes from another place
	Copy *tree.Copy // nil unless the project has vendored the new version

	// Otherwise stands for an upgrade that is not from a registry, if its source may not be asked or cannot be read.
	Otherwise Unchecked

	pins []pin
}

// A Side is a registry's release or, if it has a Source, what stands there under that name and version.
type Side struct {
	registry.Ref
	Source Source
}

// Removed is a version that is no longer there, and that no other replaces.
type Removed struct {
	Package tree.Package
	Version string
	Use     tree.Use
}

// A comparison gathers the changes of one lock file.
type comparison struct {
	Changes
	name       string                          // the file's path, as it is published
	usual      func(tree.Package, string) bool // may be nil
	sameFormat bool
	isFirst    bool // the older state has no such file
	isDeleted  bool // the newer one has none
	isOpen     bool // the installer adds what the newer one lacks

	held      holdings // by the older state
	oldPlaces map[string]bool
	fileHosts map[string]int
	standIns  map[string]int
	arrived   map[string]bool       // the names of the packages that get a report
	isDirect  map[tree.Package]bool // the project itself asks for some version of it
	told      map[toldReason]bool
	digests   map[identity]string
}

// compare sets two lock files' dependencies against each other, in O(n log n).
func (c *comparison) compare(old, new []dependency) Changes {
	c.oldPlaces = map[string]bool{}
	c.arrived = map[string]bool{}
	c.told = map[toldReason]bool{}
	c.digests = map[identity]string{}
	c.isDirect = map[tree.Package]bool{}
	for _, d := range new {
		if d.use.Relation == tree.Direct {
			c.isDirect[d.Package] = true
		}
	}
	sides := [2][]dependency{merged(old), merged(new)}
	c.old = sides[0]
	c.held = holdingsOf(c.old)
	c.learnPlaces(sides[0], sides[1])

	packages := bySlot(sides, func(d dependency) bool { return d.remark == nil && d.carrier == "" })
	for _, slot := range sortedKeys(packages) {
		c.compareSlot(packages[slot][0], packages[slot][1])
	}
	if c.isOpen {
		c.listUnpinned(sides[0], sides[1])
	}
	carried := bySlot(sides, func(d dependency) bool { return d.carrier != "" })
	for _, slot := range sortedKeys(carried) {
		c.compareCarried(carried[slot][0], carried[slot][1])
	}
	remarks := bySlot(sides, func(d dependency) bool { return d.remark != nil })
	for _, slot := range sortedKeys(remarks) {
		c.compareRemarks(remarks[slot][0], remarks[slot][1])
	}
	c.Lock = arrivals(sides[0], sides[1], c.Upgrades)
	c.Unchecked = joinAlike(c.Unchecked, c.name)
	return c.Changes
}

func bySlot(sides [2][]dependency, wanted func(dependency) bool) map[string]*[2][]dependency {
	slots := map[string]*[2][]dependency{}
	for side, dependencies := range sides {
		for _, d := range dependencies {
			if !wanted(d) {
				continue
			}
			if slots[d.slot] == nil {
				slots[d.slot] = &[2][]dependency{}
			}
			slots[d.slot][side] = append(slots[d.slot][side], d)
		}
	}
	return slots
}

// compareSlot handles one package, of which a lock file may hold several versions.
func (c *comparison) compareSlot(old, new []dependency) {
	sortByVersion(old)
	sortByVersion(new)
	left := byIdentity(old)
	switched := switches(old, new)
	succeeded := map[identity]bool{}
	var came, skipped []dependency
	for _, d := range new {
		before, stays := left[d.identity()]
		delete(left, d.identity())
		from, isSwitch := switched[d.identity()]
		switch {
		case isSwitch:
			c.compareSame(before, d)
			c.upgrade(&from, d)
			succeeded[from.identity()] = true
		case stays && before.isIdle && !d.isIdle && d.isComparable():
			c.compareSame(before, d)
			c.upgrade(&before, d)
		case stays:
			c.compareSame(before, d)
		case d.isComparable():
			came = append(came, d)
		default:
			skipped = append(skipped, d)
		}
	}
	isGone := func(d dependency) bool {
		_, gone := left[d.identity()]
		return gone
	}
	var olds, gone, removed []dependency
	released := map[string][]pin{} // by version
	for _, d := range old {
		if d.Skip == "" {
			released[d.Version] = d.Pins
		}
		if isGone(d) {
			gone = append(gone, d)
		}
		if d.isComparable() {
			olds = append(olds, d)
		} else if isGone(d) && len(came) == 0 && d.level != "" {
			removed = append(removed, d)
		}
	}
	c.listSkipped(old, gone, skipped)
	forerunners, unpaired := pairUp(olds, came, isGone)
	for i, d := range came {
		if d.Source.Kind == Git || !c.contradicts(released[d.Version], d) { // another commit is no conflict
			c.upgrade(forerunners[i], d)
		}
	}
	if len(skipped) == 0 {
		for _, d := range append(removed, unpaired...) {
			if !succeeded[d.identity()] {
				c.Removed = append(c.Removed, Removed{d.Package, d.Version, d.use})
			}
		}
	}
}

func sortByVersion(list []dependency) {
	if len(list) > 1 {
		ecosystem.SortByVersion(list[0].Package.Ecosystem, list, func(d dependency) string { return d.Version })
	}
}

func byIdentity(entries []dependency) map[identity]dependency {
	found := make(map[identity]dependency, len(entries))
	for _, d := range entries {
		found[d.identity()] = d
	}
	return found
}

// compareSame looks at all of an entry that stands for the same thing on both sides.
func (c *comparison) compareSame(old, new dependency) {
	if c.contradicts(old.Pins, new) {
		return
	}
	tied := c.compareFiles(old, new)
	c.compareRegistries(old, new, tied)
	c.checkCopies(old, new)
	c.compareFields(old, new, true)
	c.compareReach(old, new)
}

func (c *comparison) upgrade(forerunner *dependency, to dependency) {
	if forerunner != nil && forerunner.isIdle && !to.isIdle { // which the project may never have installed
		forerunner = nil
	}
	from := *cmp.Or(forerunner, &dependency{})
	areReleases := forerunner != nil && from.Skip == "" && to.Skip == ""
	if areReleases && to.Package.Ecosystem == ecosystem.PyPI && compareVersions(from, to) == 0 { // 1.0 is 1.0.0
		c.compareSame(from, to)
		return
	}
	c.checkNewFiles(from, to)
	c.checkCopies(from, to)
	c.compareFields(from, to, false)
	upgrade := Upgrade{From: from.side(), To: to.side(), Use: to.use, Move: c.move(forerunner, to), pins: to.Pins}
	upgrade.Use.IsOtherCopy = to.use.Relation == tree.Transitive && c.isDirect[to.Package]
	if to.Skip != "" {
		upgrade.Otherwise = Unchecked{Package: to.Package, Version: to.Version, Level: to.level, Reason: to.Skip}
		upgrade.Otherwise.Digest = c.digest([]dependency{from}, to)
		if to.routine && forerunner != nil && upgrade.Move == nil {
			upgrade.Otherwise.Level = Notice
		}
	}
	c.Upgrades = append(c.Upgrades, upgrade)
	c.arrived[to.Package.Name] = true
}
