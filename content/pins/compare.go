package pins

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/git"
	"diffpress/content/lockfile"
	"diffpress/content/tree"
)

// Changes are all that differs between two states of a project's pins.
type Changes struct {
	Upgrades  []Upgrade // in order of name
	Removed   []Pin
	Unchecked []Unchecked
	Since     string // the older state's commit
}

// An Upgrade is one step from a revision to another, however many places take it.
type Upgrade struct {
	From *Pin  // nil for a repository that is new
	To   []Pin // they all have one address and one revision
}

// An Unchecked change is listed under the first file that has it.
type Unchecked struct {
	lockfile.Unchecked
	Path string
}

// Otherwise is the unchecked change that stands for the upgrade if its repository cannot be read. It has no reason yet.
func (u Upgrade) Otherwise() Unchecked {
	to := u.To[0]
	level := lockfile.High
	if u.From != nil && to.routine && u.From.Package() == to.Package() {
		level = lockfile.Notice
	}
	return u.Unchecked("unread", level, "")
}

// Unchecked lists the upgrade. The topic tells it from other changes that are listed for the same two revisions.
func (u Upgrade) Unchecked(topic string, level lockfile.Level, reason string) Unchecked {
	to := u.To[0]
	change := lockfile.UncheckedFile("", level, reason, u.From.key(), topic+" "+to.key())
	change.Package = to.Package()
	change.Version = ShortRevision(to.Revision)
	return Unchecked{change, to.Path}
}

// ShortRevision cuts a commit's id to the length that addresses have.
func ShortRevision(revision string) string {
	if git.IsFullID(revision) {
		return revision[:12]
	}
	return revision
}

// key is equal for pins of the same code. It holds no credentials, and is empty for nil.
func (p *Pin) key() string {
	if p == nil {
		return ""
	}
	name := p.Package().Name
	if git.IsLocal(p.Address) { // whose name is only its last folder's
		name = p.Address
	}
	return name + " " + p.Revision
}

// A comparison gathers the changes of one project.
type comparison struct {
	Changes
	old, new *state

	upgrades map[[2]string]*Upgrade // by the keys of both sides
	gone     []Pin
	came     map[string][]remark // by file
}

// compareFile gives each pin that a file gains its forerunner.
func (c *comparison) compareFile(file string) {
	old, new := c.old.contents(file), c.new.contents(file)
	before, after := indexOf(old), indexOf(new)
	for _, pin := range new.pins {
		if !before.targets[pin.target()] {
			c.checkTarget(pin)
		}
		if before.has(pin) {
			continue
		}
		left := slices.DeleteFunc(slices.Clone(before.slots[pin.slot]), after.has)
		if len(left) > 0 {
			c.upgrade(nearest(left, pin), pin)
		} else if all := c.old.all(); !all.has(pin) { // else the project runs this very code already
			c.upgrade(cmp.Or(nearest(before.slots[pin.slot], pin), nearest(all.slots[pin.slot], pin)), pin)
		}
	}
	for _, pin := range old.pins {
		if !after.has(pin) {
			c.gone = append(c.gone, pin)
		}
	}
	for _, r := range new.remarks {
		if !before.remarks[r] {
			c.came[file] = append(c.came[file], r)
		}
	}
}

// checkTarget notes a step that runs a further action or workflow of a revision that the project had. No pair shows it.
func (c *comparison) checkTarget(pin Pin) {
	if all := c.old.all(); pin.Step != nil && all.has(pin) && !all.targets[pin.target()] {
		reason := "it now also runs " + lockfile.Quote("/"+pin.Step.Target) + " of a revision that was used for another part"
		note := remark{name: pin.Package().Name, level: lockfile.Notice, reason: reason, detail: pin.key() + " " + pin.Step.Target}
		c.came[pin.Path] = append(c.came[pin.Path], note)
	}
}

// target names the part of the repository that is run, at whatever revision.
func (p *Pin) target() string {
	if p.Step == nil {
		return p.slot
	}
	return p.slot + " " + p.Step.Target
}

func (c *comparison) upgrade(from *Pin, to Pin) {
	step := [2]string{from.key(), to.key()}
	if c.upgrades[step] == nil {
		c.upgrades[step] = &Upgrade{From: from}
	}
	c.upgrades[step].To = append(c.upgrades[step].To, to)
}

// nearest returns the highest revision below a pin's, else the lowest of all, or nil.
func nearest(candidates []Pin, to Pin) *Pin {
	if len(candidates) == 0 {
		return nil
	}
	order := func(a, b Pin) int { return ecosystem.NPM.CompareVersions(a.version(), b.version()) }
	sorted := slices.SortedStableFunc(slices.Values(candidates), order)
	above, _ := slices.BinarySearchFunc(sorted, to, order)
	return &sorted[max(above-1, 0)]
}

// finish lists what is no upgrade, and puts all in order.
func (c *comparison) finish() Changes {
	succeeded := map[string]bool{}
	for _, step := range slices.SortedFunc(maps.Keys(c.upgrades), func(a, b [2]string) int {
		return cmp.Or(strings.Compare(a[1], b[1]), strings.Compare(a[0], b[0]))
	}) {
		upgrade := *c.upgrades[step]
		c.Upgrades = append(c.Upgrades, upgrade)
		c.checkGuards(upgrade)
		succeeded[step[0]] = true
	}
	for _, pin := range c.gone {
		if !succeeded[pin.key()] && !c.new.all().has(pin) {
			succeeded[pin.key()] = true
			c.Removed = append(c.Removed, pin)
		}
	}
	listed := map[remark]bool{}
	for _, file := range slices.Sorted(maps.Keys(c.came)) {
		c.listRemarks(file, listed)
	}
	return c.Changes
}

// checkGuards lists what an upgrade changes beside the code, which its report does not show.
func (c *comparison) checkGuards(u Upgrade) {
	to := u.To[0]
	switch {
	case u.From == nil:
	case u.From.Package() != to.Package():
		reason := "it takes the place of " + lockfile.Quote(u.From.Package().Name) + ", so later upgrades come from there too"
		c.Unchecked = append(c.Unchecked, u.Unchecked("moved", lockfile.High, reason))
	case git.IsFullID(u.From.Revision) && !git.IsFullID(to.Revision):
		reason := "it was pinned to a commit, and now follows a ref, which can be moved"
		c.Unchecked = append(c.Unchecked, u.Unchecked("loosened", lockfile.High, reason))
	}
}

// listRemarks makes one change of a file's new remarks that read the same, but for those that the project had elsewhere.
func (c *comparison) listRemarks(file string, listed map[remark]bool) {
	before := c.old.all()
	details := map[remark][]string{}
	var order []remark
	for _, r := range c.came[file] {
		if before.remarks[r] || listed[r] || r.replaces && !before.names[r.name] {
			continue
		}
		listed[r] = true
		group := r
		group.detail = ""
		if details[group] == nil {
			order = append(order, group)
		}
		details[group] = append(details[group], r.detail)
	}
	for _, r := range order {
		change := lockfile.UncheckedFile(file, r.level, r.reason, "", fmt.Sprintf("%q", details[r]))
		if r.name != "" {
			change.Package = tree.Package{Ecosystem: ecosystem.Git, Name: r.name}
		}
		c.Unchecked = append(c.Unchecked, Unchecked{change, file})
	}
}

// An index holds what some files name.
type index struct {
	slots   map[string][]Pin // each key once
	keys    map[[2]string]bool
	targets map[string]bool
	remarks map[remark]bool
	names   map[string]bool // of the remarks
}

func indexOf(files ...contents) index {
	x := index{map[string][]Pin{}, map[[2]string]bool{}, map[string]bool{}, map[remark]bool{}, map[string]bool{}}
	for _, file := range files {
		for _, pin := range file.pins {
			x.targets[pin.target()] = true
			if !x.has(pin) {
				x.keys[[2]string{pin.slot, pin.key()}] = true
				x.slots[pin.slot] = append(x.slots[pin.slot], pin)
			}
		}
		for _, r := range file.remarks {
			x.remarks[r] = true
			x.names[r.name] = true
		}
	}
	return x
}

func (x index) has(pin Pin) bool { return x.keys[[2]string{pin.slot, pin.key()}] }
