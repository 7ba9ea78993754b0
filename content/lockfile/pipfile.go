package lockfile

import (
	"cmp"
	"strings"

	"diffpress/content/document"
	"diffpress/content/tree"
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
	indexes := map[string]string{"": ""} // by name; the first one is also the default
	for i, source := range meta.list("sources") {
		indexes[source.text("name")] = withoutVariables(source.text("url"))
		if i == 0 {
			indexes[""] = indexes[source.text("name")]
		}
	}
	scopes := map[string]tree.Scope{"default": tree.RunTime, "develop": tree.Development}
	var dependencies []dependency
	for category, packages := range lock.tables() {
		if category == "_meta" {
			continue
		}
		for name, entry := range packages.entries() {
			version, pinned := strings.CutPrefix(entry.text("version"), "==")
			d := named(name, strings.TrimPrefix(version, "="))
			repository := cmp.Or(entry.text("git"), entry.text("hg"), entry.text("svn"), entry.text("bzr"))
			switch place := cmp.Or(entry.text("file"), entry.text("path")); {
			case repository != "":
				d.comesFrom(fromGit, repository+"#"+entry.text("ref"))
			case place == ".": // the project
				continue
			case place != "":
				d.comesFromAddress(place)
			case !pinned:
				d.floats(`it is not pinned with "=="`)
			default:
				address, known := indexes[entry.text("index")]
				d.comesFromIndex(address)
				if !known {
					entry.fail(`its index is not among the "sources"`)
				}
			}
			for _, hash := range entry.texts("hashes") {
				d.pin("", hash)
			}
			d.use.Scope = scopes[category]
			dependencies = append(dependencies, entry.vetted(d))
		}
	}
	return dependencies, *lock.fault
}
