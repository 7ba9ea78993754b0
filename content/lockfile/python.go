package lockfile

import (
	"cmp"
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
	"diffpress/content/registry"
	"diffpress/content/tree"
)

// parseUV reads uv.lock.
func parseUV(text string, _ state) ([]dependency, error) {
	lock, err := decode(document.TOML, text)
	if err != nil {
		return nil, err
	}
	lock.major("version", 1, 1)
	if lock.has("distribution") {
		lock.fail("it is from a preview of uv before 0.3")
	}
	members := map[string]bool{}
	for _, name := range lock.table("manifest").texts("members") {
		members[name] = true
	}
	var dependencies []dependency
	if manifest := lock.table("manifest"); manifest.has("requirements") || manifest.has("dependency-groups") {
		// A script, or a workspace whose root is no package.
		needs := uvNeeds(manifest.Get("requirements"))
		dependencies = uvProject("", needs, manifest.Get("dependency-groups"))
	}
	for _, entry := range lock.listedEntries("package") {
		d := tomlPackage(entry)
		source := entry.table("source")
		d.nodes = []string{d.Package.Name, d.Package.Name + " " + d.Version}
		d.needs = append(uvNeeds(entry.Get("dependencies")), uvNeeds(entry.Get("optional-dependencies").Children...)...)
		local := cmp.Or(source.text("editable"), source.text("virtual"), source.text("directory"), source.text("path"))
		if local == "." || members[d.Package.Name] {
			dependencies = append(dependencies, uvProject(d.Package.Name, d.needs, entry.Get("dev-dependencies"))...)
			d.link = link{}
		}
		switch {
		case local == ".": // the project
			continue
		case local != "":
			d.comesFrom(fromFolder, local)
		case source.has("git"):
			d.comesFrom(fromGit, source.text("git"))
		case source.has("url"):
			d.comesFrom(fromURL, source.text("url"))
		default:
			entry.required("version", d.Package.Name)
			d.comesFromIndex(source.required("registry", d.Package.Name))
		}
		for _, file := range append(entry.list("wheels"), entry.table("sdist")) {
			d.pin(fileName(file), file.text("hash"))
		}
		dependencies = append(dependencies, entry.vetted(d))
	}
	return dependencies, *lock.fault
}

func uvProject(name string, needs []string, groups *document.Node) []dependency {
	return []dependency{
		newProject(name, tree.RunTime, needs),
		newProject(name, tree.Development, uvNeeds(groups.Children...)),
	}
}

// uvNeeds reads lists of references, which have a version only where a name has several.
func uvNeeds(lists ...*document.Node) (needs []string) {
	for _, list := range lists {
		for _, need := range list.Children {
			needs = append(needs, strings.TrimSpace(need.Get("name").Text+" "+need.Get("version").Text))
		}
	}
	return needs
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

// parsePoetry reads poetry.lock, formats 1 and 2.
func parsePoetry(text string, _ state) ([]dependency, error) {
	lock, err := decode(document.TOML, text)
	if err != nil {
		return nil, err
	}
	metadata := lock.table("metadata")
	var unfinished error
	if metadata.has("lock-version") {
		metadata.major("lock-version", 1, 2)
	} else if !metadata.has("content-hash") {
		unfinished = missingEnd("[metadata]")
	}
	olderFiles := map[string][]table{}
	for _, name := range metadata.table("files").keys() {
		olderFiles[pythonName(name)] = metadata.table("files").list(name)
	}
	var dependencies []dependency
	pins := 0
	for _, entry := range lock.listedEntries("package") {
		d := tomlPackage(entry)
		source := entry.table("source")
		entry.required("version", d.Package.Name)
		switch address := source.text("url"); source.text("type") {
		case "", "legacy":
			d.comesFromIndex(address)
		case "git":
			d.comesFrom(fromGit, address+"#"+source.text("resolved_reference"))
		default:
			d.comesFromAddress(address)
		}
		name := pythonName(d.Package.Name)
		for _, file := range append(entry.list("files"), olderFiles[name]...) {
			d.pin(fileName(file), file.text("hash"))
		}
		d.nodes = []string{name}
		for need := range entry.Get("dependencies").Fields() {
			d.needs = append(d.needs, pythonName(need))
		}
		d.use.Scope = scopeOfGroups(append(entry.texts("groups"), strings.Fields(entry.text("category"))...), "main")
		// Format 1 lists files by name alone, so each version of a name gets them all.
		pins += len(d.Pins)
		if pins > len(text) {
			return nil, errors.New("it repeats a package more often than Poetry would")
		}
		dependencies = append(dependencies, entry.vetted(d))
	}
	return dependencies, cmp.Or(*lock.fault, unfinished)
}

// parsePylock reads pylock.toml (PEP 751).
func parsePylock(text string, _ state) ([]dependency, error) {
	lock, err := decode(document.TOML, text)
	if err != nil {
		return nil, err
	}
	lock.major("lock-version", 1, 1)
	var dependencies []dependency
	for _, entry := range lock.listedEntries("packages") {
		d := tomlPackage(entry)
		files := append(entry.list("wheels"), entry.table("sdist"), entry.table("archive"))
		switch {
		case entry.has("vcs"):
			d.comesFrom(fromGit, fileAddress(entry.table("vcs"))+"#"+entry.table("vcs").text("commit-id"))
		case entry.has("directory") && fileAddress(entry.table("directory")) == ".": // the project
			continue
		case entry.has("directory"):
			d.comesFrom(fromFolder, fileAddress(entry.table("directory")))
		case entry.has("archive"):
			d.comesFromAddress(fileAddress(entry.table("archive")))
		case entry.has("index"):
			d.comesFromIndex(entry.text("index"))
		case fileAddress(files[0]) != "" && !registry.IsURL(fileAddress(files[0])):
			d.comesFrom(fromFolder, fileAddress(files[0]))
		}
		for _, file := range files {
			hashes := file.table("hashes")
			for _, algorithm := range hashes.keys() {
				d.pin(fileName(file), algorithm+":"+hashes.text(algorithm))
			}
		}
		dependencies = append(dependencies, entry.vetted(d))
	}
	return dependencies, *lock.fault
}

func tomlPackage(entry table) dependency {
	return named(entry.required("name", "a package"), entry.text("version"))
}

func fileAddress(file table) string { return cmp.Or(file.text("url"), file.text("path")) }

// fileName returns the name of a wheel or sdist, however the format gives it.
func fileName(file table) string {
	name := cmp.Or(file.text("file"), file.text("filename"), file.text("name"))
	if address, err := url.Parse(fileAddress(file)); name == "" && err == nil && address.Path != "" {
		return path.Base(address.Path)
	}
	return cmp.Or(name, onlyFile)
}

func pythonName(name string) string { return ecosystem.PyPI.Normalize(name) }
