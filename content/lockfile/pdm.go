package lockfile

import (
	"cmp"
	"slices"

	"diffpress/content/document"
	"diffpress/content/tree"
)

// parsePDM reads pdm.lock, formats 1 to 4.
func parsePDM(text string, _ state) ([]dependency, error) {
	lock, err := decode(document.TOML, text)
	if err != nil {
		return nil, err
	}
	metadata := lock.table("metadata")
	if metadata.has("lock_version") || !metadata.has("content_hash") {
		metadata.major("lock_version", 1, 4)
	}
	var dependencies []dependency
	var unfinished error
	pinned := map[string]bool{} // a version recurs for each set of extras
	for _, entry := range lock.listedEntries("package") {
		d := tomlPackage(entry)
		repository := cmp.Or(entry.text("git"), entry.text("hg"), entry.text("svn"), entry.text("bzr"))
		switch place := cmp.Or(entry.text("url"), entry.text("path")); {
		case repository != "":
			d.comesFrom(fromGit, repository+"#"+entry.text("revision"))
		case place != "":
			d.comesFromAddress(place)
		default:
			entry.required("version", d.Package.Name)
			unfinished = nil
			if !entry.has("files") && !metadata.has("files") {
				unfinished = missingEnd(`"files" in its last package`)
			}
		}
		// Before format 4.3 the files stand apart, under "name version".
		var olderFiles []table
		if key := d.Package.Name + " " + d.Version; !pinned[key] {
			olderFiles = metadata.table("files").list(key)
			pinned[key] = true
		}
		for _, file := range append(entry.list("files"), olderFiles...) {
			d.pin(fileName(file), file.text("hash"))
		}
		// Any other group may be an extra that ships, or one for development: the file does not say which.
		d.nodes = []string{pythonName(d.Package.Name)}
		if slices.Contains(entry.texts("groups"), "default") {
			d.use.Scope = tree.RunTime
		} else if slices.Equal(entry.texts("groups"), []string{"dev"}) {
			d.use.Scope = tree.Development
		}
		for _, requirement := range entry.texts("dependencies") {
			if match := requirementPattern().FindStringSubmatch(requirement); match != nil {
				d.needs = append(d.needs, pythonName(match[1]))
			}
		}
		dependencies = append(dependencies, entry.vetted(d))
	}
	return dependencies, cmp.Or(*lock.fault, unfinished)
}
