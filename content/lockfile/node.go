package lockfile

import (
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
			needs = append(needs, resolve(name, table{value, entry.fault}))
		}
	}
	return needs
}

// workspace returns the entries that stand for the project's package.json, or a workspace's.
func workspace(name string, entry table, resolve resolver) []dependency {
	return []dependency{
		newProject(name, tree.RunTime, needsUnder(entry, runTimeKeys, resolve)),
		newProject(name, tree.Development, needsUnder(entry, developmentKeys, resolve)),
	}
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

const patched = "the project applies a patch of its own to it"

// patches returns a remark for each member of a "patchedDependencies" table.
func patches(lock table) (remarks []dependency) {
	for spec, patch := range lock.table("patchedDependencies").Fields() {
		name, _ := splitSpec(spec)
		remarks = append(remarks, newRemark(name, patched, spec+patch.String()))
	}
	return remarks
}
