package lockfile

import (
	"cmp"
	"path"
	"slices"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// This file holds what Python's formats share.

func tomlPackage(entry table) dependency {
	return named(entry.required("name", "a package"), entry.text("version"))
}

func pythonName(name string) string { return ecosystem.PyPI.Normalize(name) }

// allowsDistribution adds a wheel or an sdist, however the format gives its name, address and hashes.
func (d *dependency) allowsDistribution(file table) {
	if !file.Exists() {
		return
	}
	address := file.first("url", "path")
	name := file.first("file", "filename", "name")
	if own := parseAddress(address).Path; own != "" && (name == "" || d.Source.Kind == Registry) {
		if name != "" && name != path.Base(own) {
			d.fields = append(d.fields, field{"a file's name", name, addition})
		}
		name = path.Base(own)
	}
	hashes := []string{file.text("hash")}
	byAlgorithm := file.table("hashes")
	for _, algorithm := range byAlgorithm.keys() {
		hashes = append(hashes, algorithm+":"+byAlgorithm.text(algorithm))
	}
	d.allows(cmp.Or(name, onlyFile), address, hashes...)
}

// comesFromPlace reads an archive's URL or a path, and the folder that the package has in it.
func (d *dependency) comesFromPlace(address, folder string) {
	d.comesFromAddress(address)
	if folder != "" && d.Source.Kind != Registry {
		level := d.level
		d.Source.Folder = folder
		d.comesFrom(d.Source)
		d.level = level
	}
}

// comesFromVCS reads an entry that has a repository's address under the name of its system, if it has any.
func (d *dependency) comesFromVCS(entry table, revisionKeys ...string) bool {
	if entry.has("git") {
		d.comesFromGit(entry.text("git"), entry.first(revisionKeys...), entry.text("subdirectory"))
	} else if address := entry.first("hg", "svn", "bzr"); address != "" {
		d.comesFromOtherVCS(address, entry.first(revisionKeys...))
	}
	return d.Skip != ""
}

// scopeOfGroups goes by the groups that a package is locked for, of which one is the project's own.
func scopeOfGroups(groups []string, main string) tree.Scope {
	switch {
	case slices.Contains(groups, main):
		return tree.RunTime
	case len(groups) > 0:
		return tree.Development
	}
	return ""
}
