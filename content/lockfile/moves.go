package lockfile

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/content/tree"
)

func (d *dependency) registryAddress() string { return cmp.Or(d.Registry, d.standIn) }

// place says where a dependency comes from, as closely as matters for trust.
func (d *dependency) place() string {
	source := d.Source
	part := ""
	if source.Folder != "" {
		part = " (in " + source.Folder + ")"
	} else if source.Member != "" && source.Member != d.Package.Name {
		part = " (as " + source.Member + ")"
	}
	switch {
	case source.Kind == Git:
		name := strings.TrimSuffix(strings.Trim(parseAddress(source.Address).Path, "/"), ".git")
		if hostOf(source.Address) == "" {
			name = path.Base(name)
		}
		return "the repository " + path.Join(hostAndPort(source.Address), strings.ToLower(name)) + part
	case source.Kind == URL:
		return "a URL at " + hostAndPort(source.Address) + part
	case source.Kind != Registry:
		return string(source.Kind) + part
	case d.alias != "" && d.Registry == "":
		return "the registry called " + d.alias
	case d.registryAddress() != "":
		return "the registry at " + hostAndPort(d.registryAddress())
	}
	return "the configured registry"
}

// isUsual reports whether an address is that of the configured or the public registry.
func (c *comparison) isUsual(d dependency, address string) bool {
	if d.remark != nil { // which is about any package
		d.Package.Name = d.Package.Ecosystem.ExampleName()
	}
	return c.usual != nil && c.usual(d.Package, address)
}

func (c *comparison) isFromUsualRegistry(d dependency) bool {
	switch address := d.registryAddress(); {
	case d.Source.Kind != Registry:
		return false
	case address == "":
		return d.alias == ""
	case d.standIn != "" && c.standIns[hostAndPort(address)] > 0:
		return true
	default:
		return c.isUsual(d, address)
	}
}

// move returns nil for a package that stays where it was, or goes to the usual registry.
func (c *comparison) move(from *dependency, to dependency) *tree.Move {
	switch {
	case from == nil && (c.isFirst || c.oldPlaces[to.place()] || to.routine):
	case from != nil && from.place() == to.place():
	case c.isFromUsualRegistry(to):
	case from == nil:
		return &tree.Move{To: to.place()}
	default:
		return &tree.Move{From: from.place(), To: to.place()}
	}
	return nil
}

// compareRegistries looks at where a version that is on both sides comes from. Tied says that a hash holds it
// to the earlier file.
func (c *comparison) compareRegistries(old, new dependency, tied bool) {
	sameAddress := strings.TrimRight(old.registryAddress(), "/") == strings.TrimRight(new.registryAddress(), "/")
	wasCopy := func(copied dependency) bool {
		return copied.registryAddress() == new.registryAddress() && copied.alias == new.alias
	}
	if sameAddress && old.alias == new.alias || slices.ContainsFunc(old.copies, wasCopy) {
		return
	}
	sameHost := old.place() == new.place()
	isUsual := c.isFromUsualRegistry(new)
	switch reason := "the version is the same, but now comes from " + new.place(); {
	case !sameHost && !isUsual:
		c.list(High, reason, []dependency{old}, new)
	case tied || !sameHost && c.isFromUsualRegistry(old):
	case sameHost:
		c.list(High, reason+" by another address, with no hash to tie it to the earlier file", []dependency{old}, new)
	default:
		c.list(High, reason+", with no hash to tie it to the earlier file", []dependency{old}, new)
	}
}

// checkCopies lists a registry that only some of a version's copies come from, if that is news.
func (c *comparison) checkCopies(old, new dependency) {
	known := map[string]bool{old.place(): true, new.place(): true}
	for _, copied := range old.copies {
		known[copied.place()] = true
	}
	for _, copied := range new.copies {
		if !known[copied.place()] && !c.isFromUsualRegistry(copied) {
			c.list(High, "one of its copies comes from "+copied.place(), []dependency{old}, new)
		}
	}
}

// learnPlaces notes the places that the project already trusted. Tools write hosts of their own for the public
// registry and for its files, so the hosts that it had count as that or, if it had none, the one that most entries have.
func (c *comparison) learnPlaces(old, new []dependency) {
	for _, d := range old {
		c.oldPlaces[d.place()] = true
	}
	oldStandIns, oldFiles := countHosts(old)
	newStandIns, newFiles := countHosts(new)
	c.standIns = oldStandIns
	if len(oldStandIns) == 0 {
		c.standIns[commonest(newStandIns)] = 1
	}
	c.fileHosts = oldFiles
	if len(oldFiles) == 0 {
		c.fileHosts[commonest(newFiles)] = 1
	}
}

func countHosts(entries []dependency) (standIns, files map[string]int) {
	standIns = map[string]int{}
	files = map[string]int{}
	for _, d := range entries {
		standIns[hostAndPort(d.standIn)]++
		for _, f := range d.files {
			if d.Skip == "" {
				files[f.Host]++
			}
		}
	}
	delete(standIns, "")
	delete(files, "")
	return standIns, files
}

func commonest(counts map[string]int) (best string) {
	for _, key := range sortedKeys(counts) {
		if counts[key] > counts[best] {
			best = key
		}
	}
	return best
}
