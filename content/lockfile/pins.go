package lockfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"diffpress/content/tree"
)

// A Conflict is one version with two hashes. Registries do not let a published
// file change, so one of the two is not what its name says.
type Conflict struct {
	Package  tree.Package
	Version  string
	Old, New string // the hashes
}

func (c Conflict) Error() string {
	subject := strings.TrimSpace(c.Package.String() + " " + c.Version)
	return fmt.Sprintf("the lock file gives %s another hash: %s in place of %s", subject, c.New, c.Old)
}

// Hint says what a conflict may mean.
func (c Conflict) Hint() string {
	return "the same version must be the same file: find out who changed the lock file, " +
		"or what the registry served, before you install it"
}

// comparePins looks at a version that is on both sides. Whatever would let another
// file be installed under it is either a conflict or listed as skipped.
func (c *Changes) comparePins(old, new dependency) {
	added := missingFrom(old.Pins, new.Pins)
	dropped := missingFrom(new.Pins, old.Pins)
	if c.contradicts(new, slices.Concat(old.Pins, added), old.Pins) {
		return
	}
	// Hashes without file names cannot be matched up, but one that takes another's place is as bad.
	if len(added) > 0 && added[0].File == "" {
		if at := slices.IndexFunc(dropped, func(p pin) bool { return p.Algorithm == added[0].Algorithm }); at >= 0 {
			c.Conflicts = append(c.Conflicts, Conflict{new.Package, new.Version, dropped[at].Hash, added[0].Hash})
			return
		}
	}
	checked := func(p pin) bool { return strength[p.Algorithm] > 0 }
	wasPinned := slices.ContainsFunc(old.Pins, checked)
	best := map[string]int{} // of each file's hashes that stay; a weaker one beside it lets no other file in
	for _, p := range missingFrom(added, new.Pins) {
		best[p.File] = max(best[p.File], strength[p.Algorithm])
	}
	widens := func(p pin) bool { return checked(p) && (p.File == "" || strength[p.Algorithm] >= best[p.File]) }
	moved := new.Registry != "" && strings.TrimRight(old.Registry, "/") != strings.TrimRight(new.Registry, "/")
	before := []dependency{old}
	const same = "the version is the same, but "
	switch {
	case wasPinned && len(new.Pins) == 0:
		c.list(High, same+"its hash is no longer pinned", before, new)
	case wasPinned && slices.ContainsFunc(added, widens):
		c.list(Notice, same+"has a hash that it did not have: for another file, or by another algorithm", before, new)
	case len(added) == len(new.Pins) && moved:
		host := cmp.Or(hostOf(new.Registry), "another address")
		c.list(High, same+"now comes from a registry at "+host+", with no hash to tie it to the earlier file", before, new)
	}
}

// contradicts reports a conflict if pins give one file two hashes by one algorithm, unless both were there before.
func (c *Changes) contradicts(d dependency, pins, before []pin) bool {
	first := map[pin]string{}
	for i, p := range pins {
		key := pin{File: p.File, Algorithm: p.Algorithm}
		if earlier := first[key]; earlier == "" {
			first[key] = p.Hash
		} else if p.File != "" && earlier != p.Hash && i >= len(before) {
			c.Conflicts = append(c.Conflicts, Conflict{d.Package, d.Version, earlier, p.Hash})
			return true
		}
	}
	return false
}

// missingFrom returns those of pins that are not in known.
func missingFrom(known, pins []pin) []pin {
	has := make(map[pin]bool, len(known))
	for _, p := range known {
		has[p] = true
	}
	return slices.DeleteFunc(slices.Clone(pins), func(p pin) bool { return has[p] })
}
