package lockfile

import (
	"slices"
	"strings"
)

// A file is one download that an entry allows. Each copy of a version has its own, so that
// a copy which loses its hash does not hide behind one that has it.
type file struct {
	Name  string // as a pin's File
	Host  string // if the installer takes the file from an address of its own
	Guard int    // the strength of its hash, or 0
}

// allows adds a file, with the hashes that the entry gives for it.
func (d *dependency) allows(name, address string, hashes ...string) {
	first := len(d.Pins)
	for _, hash := range hashes {
		d.pin(name, hash)
	}
	d.allowsPinned(name, address, d.Pins[first:])
}

// allowsSHA256 adds a version's only file, with a bare hash that may be empty.
func (d *dependency) allowsSHA256(sum string) {
	if sum == "" {
		d.allows(onlyFile, "")
	} else {
		d.allows(onlyFile, "", "sha256:"+sum)
	}
}

// allowsPinned is allows for pins that are made. A named file must match its strongest; of unnamed ones, any will do.
func (d *dependency) allowsPinned(name, address string, pins []pin) {
	f := file{Name: name, Host: hostAndPort(address)}
	if address != "" && f.Host == "" {
		f.Host = "a local path"
	}
	for i, p := range pins {
		if i == 0 || name != "" && p.guard() > f.Guard || name == "" && p.guard() < f.Guard {
			f.Guard = p.guard()
		}
	}
	d.files = append(d.files, f)
}

// guards returns the strength of each file's weakest copy, and that of the weakest file.
func (d *dependency) guards() (byName map[string]int, weakest int) {
	byName = map[string]int{}
	for i, f := range d.files {
		if known, seen := byName[f.Name]; !seen || f.Guard < known {
			byName[f.Name] = f.Guard
		}
		if i == 0 || f.Guard < weakest {
			weakest = f.Guard
		}
	}
	return byName, weakest
}

const sameVersion = "the version is the same, but "

// compareFiles looks at a version that is on both sides, with no conflict. It lists whatever would let
// another file be installed under it, and reports whether a hash ties it to what it was.
func (c *comparison) compareFiles(old, new dependency) (tied bool) {
	if slices.Equal(old.files, new.files) && slices.Equal(old.Pins, new.Pins) {
		return len(new.Pins) > 0
	}
	tell := func(level Level, reason string) { c.list(level, sameVersion+reason, []dependency{old}, new) }
	before, weakest := old.guards()
	after, weakestNow := new.guards()
	added := missingFrom(unnamed(old.Pins), unnamed(new.Pins))
	_, wasUnnamed := before[""]
	_, isUnnamed := after[""]
	// Where a side does not name its files, they can only be judged all together.
	if wasUnnamed || isUnnamed || len(before) == 0 || len(after) == 0 {
		before = map[string]int{"": weakest}
		after = map[string]int{"": weakestNow}
		if weakest > 0 && slices.ContainsFunc(added, func(p pin) bool { return p.guard() == weakest }) {
			tell(Notice, "it has a further file")
		}
	}
	for _, name := range sortedKeys(after) {
		switch had, known := before[name]; {
		case known && had > 0 && after[name] == 0:
			tell(High, "its hash is no longer pinned")
		case known && after[name] < had:
			tell(High, "it is pinned by a weaker hash")
		case !known && after[name] == 0 && (len(old.Pins) > 0 || new.hasFileAddresses()):
			tell(High, "it has a further file, with no hash")
		case !known:
			tell(Notice, "it has a further file")
		}
	}
	if old.hasWheel() && !new.hasWheel() && len(new.files) > 0 && !isUnnamed {
		tell(Notice, "it has no wheel any more, so its source is built")
	}
	tied = len(added) < len(new.Pins)
	if !tied && new.Source.Kind == URL && len(old.Pins) > 0 && len(new.Pins) > 0 {
		tell(High, "no hash ties it to the file that was at its URL")
	}
	c.checkFileAddresses(old, new)
	return tied
}

// checkNewFiles looks at a version that gets a report, which is of only one of its files.
func (c *comparison) checkNewFiles(from, to dependency) {
	_, had := from.guards()
	_, has := to.guards()
	switch {
	case to.Source.Kind == Git || to.Source.Kind == Archive || has > 0: // a commit needs no hash
	case len(to.strongestHashes()) > 0:
		c.list(High, "one of its files or copies has no hash", []dependency{from}, to)
	case had > 0:
		c.list(High, "its hash is no longer pinned", []dependency{from}, to)
	}
	if from.Package.Name != "" && !from.followsRef() && to.followsRef() {
		c.list(High, "it was pinned, and now follows a tag or a branch", []dependency{from}, to)
	}
	c.checkFileAddresses(from, to)
}

// checkFileAddresses makes sure that an entry's new files are its own package's, and lie where its registry keeps files.
func (c *comparison) checkFileAddresses(old, new dependency) {
	own := hostAndPort(new.Registry + new.Source.Address)
	for _, f := range missingFrom(old.files, new.files) {
		isKnown := f.Host == own || new.Source.Kind == Registry && c.fileHosts[f.Host] > 0
		switch {
		case f.Host == "" || new.Source.Kind == Archive:
		case !isKnown && !c.isUsual(new, "https://"+f.Host):
			c.list(High, "it has a file at "+f.Host+", where its registry keeps none", []dependency{old}, new)
		case new.Skip == "" && !strings.HasPrefix(pythonName(f.Name), new.Package.Name+"-"):
			c.list(High, "it has a file that is named like another package's", []dependency{old}, new)
		}
	}
}

func (d *dependency) followsRef() bool { return d.Source.Kind == Git && !isCommit(d.Source.Revision) }

func (d *dependency) hasFileAddresses() bool {
	return slices.ContainsFunc(d.files, func(f file) bool { return f.Host != "" })
}

func (d *dependency) hasWheel() bool {
	return slices.ContainsFunc(d.files, func(f file) bool { return strings.HasSuffix(f.Name, ".whl") })
}
