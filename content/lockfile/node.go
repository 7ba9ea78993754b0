package lockfile

import (
	"cmp"
	"path"
	"strings"

	"diffpress/content/tree"
)

// This file holds what the formats of npm's family share.

// The keys under which a package.json, and so each of these formats, lists what is needed.
var (
	runTimeKeys     = []string{"dependencies", "optionalDependencies", "peerDependencies"}
	developmentKeys = []string{"devDependencies"}
)

// A resolver returns the node that a name means, given what the lock file writes beside the name.
type resolver func(name string, beside table) string

func needsUnder(entry table, keys []string, resolve resolver) (needs []string) {
	for _, key := range keys {
		for name, value := range entry.Get(key).Fields() {
			needs = append(needs, resolve(name, entry.at(value)))
		}
	}
	return needs
}

// demandsUnder returns what an entry cannot do without. What is also optional is not among that.
func demandsUnder(entry table, key string, resolve resolver) (demands []demand) {
	for name, value := range entry.Get(key).Fields() {
		if !entry.Get("optionalDependencies", name).Exists() {
			demands = append(demands, demand{name, resolve(name, entry.at(value))})
		}
	}
	return demands
}

// workspace returns the entries that stand for the project's package.json, or a workspace's.
func workspace(name string, entry table, resolve resolver) []dependency {
	runTime := newProject(name, tree.RunTime, needsUnder(entry, runTimeKeys, resolve))
	development := newProject(name, tree.Development, needsUnder(entry, developmentKeys, resolve))
	runTime.demands = demandsUnder(entry, "dependencies", resolve)
	development.demands = demandsUnder(entry, "devDependencies", resolve)
	return []dependency{runTime, development}
}

// These bound the cost of resolving one name, well above what real trees need.
const (
	longestPlace = 512
	mostFolders  = 16
)

// nearest resolves a name as Node does: in the nearest folder, from place upwards, that has it.
// The key of a package is that of its parent, the joint, and its name.
func nearest(packages table, place, joint string) resolver {
	var folders []string
	for at := place; at != "." && at != "/" && len(at) < longestPlace && len(folders) < mostFolders; at = path.Dir(at) {
		if packages.has(at) {
			folders = append(folders, at+"/"+joint)
		}
	}
	return func(name string, _ table) string {
		for _, folder := range folders {
			if packages.has(folder + name) {
				return folder + name
			}
		}
		return joint + name
	}
}

// installedAt notes the folder of a copy: at the top, or in that of the named package, which then needs it.
func (d *dependency) installedAt(node, parent string) {
	d.nodes = []string{node}
	if parent == "" {
		d.places = []string{node}
	} else {
		d.dependents = []string{parent}
	}
}

// lastName returns the package's name that a folder's path ends with.
func lastName(place string) string {
	above, name := path.Split(place)
	if scope := path.Base(above); strings.HasPrefix(scope, "@") {
		return scope + "/" + name
	}
	return name
}

// splitSpec cuts "name@rest" at the first @ that does not start a scope.
func splitSpec(spec string) (name, rest string) {
	if at := strings.IndexByte(spec[min(1, len(spec)):], '@'); at >= 0 {
		return spec[:at+1], spec[at+2:]
	}
	return spec, ""
}

// npmAlias returns the "name@range" in "npm:name@range". Yarn also writes "npm:" before a plain range.
func npmAlias(wanted string) (spec string, isAlias bool) {
	spec, isAlias = strings.CutPrefix(wanted, "npm:")
	return spec, isAlias && strings.IndexAny(spec, "^~<>=*") != 0 && !isVersion(spec)
}

// shipsInside marks a package that is part of another's archive.
func (d *dependency) shipsInside(carrier string) {
	d.skip(Notice, "it ships inside "+Quote(carrier)+", whose version is the same", "")
	d.carrier = cmp.Or(carrier, "unnamed")
}

// newPatch returns a remark on a patch, which goes by its text if that can be read, and else by what is said of it.
func newPatch(name, file, said string, from state) dependency {
	const reason = "the project's own patch of it is new or has changed"
	d := newRemark(cmp.Or(name, "unnamed"), alteration, reason, cmp.Or(from.textDigest(file), said))
	d.whenGone = "the project's own patch of it is gone"
	return d
}

// patches returns a remark for each member of a "patchedDependencies" table.
func patches(lock table, from state) (remarks []dependency) {
	for spec, patch := range lock.table("patchedDependencies").take().Fields() {
		name, _ := splitSpec(spec)
		remarks = append(remarks, newPatch(name, patch.Or("path").Text, spec+spellNode(patch), from))
	}
	return remarks
}

// trusted returns a remark for each package in a list of those whose install scripts may run.
func trusted(lock table, key string) (remarks []dependency) {
	for _, name := range lock.texts(key) {
		reason := "it may now run its install scripts, since it is under " + Quote(key)
		remarks = append(remarks, newRemark(cmp.Or(name, "unnamed"), risk, reason, ""))
	}
	return remarks
}
