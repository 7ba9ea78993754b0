package lockfile

import (
	"strings"

	"diffpress/content/document"
	"diffpress/content/tree"
)

var (
	pipfileFile = rulesOf(map[*rule]string{
		inert: below("_meta", "hash requires host-environment-markers"),
	})
	pipfileEntry = rulesOf(map[*rule]string{inert: "markers extras editable"})
)

// parsePipfile reads Pipfile.lock, which has a table of packages for each category.
func parsePipfile(text string, _ state) ([]dependency, error) {
	lock, err := decode(document.JSON, text)
	if err != nil {
		return nil, err
	}
	meta := lock.table("_meta")
	if meta.has("pipfile-spec") || !meta.has("sources") {
		meta.major("pipfile-spec", 1, 6)
	}
	var dependencies []dependency
	indexes := map[string]string{"": ""} // by name; the first one is also the default
	for i, source := range meta.list("sources") {
		address := withoutVariables(source.text("url"))
		indexes[source.text("name")] = address
		if i == 0 {
			indexes[""] = address
		}
		if i > 0 || address == "" { // of the first, its packages tell
			dependencies = append(dependencies, newExtraIndex("sources", source.text("url")))
		}
		if !source.flag("verify_ssl") && strings.HasPrefix(address, "https:") {
			reason := "the certificate of " + hostOf(address) + " is no longer checked"
			dependencies = append(dependencies, newRemark("", risk, reason, ""))
		}
	}
	scopes := map[string]tree.Scope{"default": tree.RunTime, "develop": tree.Development}
	for category, packages := range lock.tables() {
		if category == "_meta" {
			continue
		}
		for name, entry := range packages.entries() {
			d := pipfilePackage(name, entry, indexes)
			d.use.Scope = scopes[category]
			dependencies = append(dependencies, entry.vetted(d, pipfileEntry))
		}
	}
	return append(dependencies, lock.remarks(pipfileFile)...), *lock.fault
}

func pipfilePackage(name string, entry table, indexes map[string]string) dependency {
	version, pinned := strings.CutPrefix(entry.text("version"), "==")
	d := named(name, strings.TrimPrefix(version, "="))
	address, isKnown := indexes[entry.text("index")]
	switch {
	case d.comesFromVCS(entry, "ref"):
	case entry.first("file", "path") == ".":
		d.isWorkspace()
	case entry.first("file", "path") != "":
		d.comesFromPlace(entry.first("file", "path"), entry.text("subdirectory"))
	case !pinned:
		d.floats(notPinned, version)
	case !isKnown:
		entry.fail(`its index is not among the "sources"`)
	default:
		d.comesFromIndex(address)
	}
	d.markers = []string{entry.Get("markers").Text}
	d.allows("", "", entry.texts("hashes")...)
	return d
}
