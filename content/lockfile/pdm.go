package lockfile

import (
	"cmp"
	"slices"

	"diffpress/content/document"
	"diffpress/content/tree"
)

var (
	pdmFile = rulesOf(map[*rule]string{
		inert: "root.meta_version root.content_hash " + below("metadata", "groups strategy content_hash targets cross_platform static_urls files"),
	})
	pdmEntry = rulesOf(map[*rule]string{
		inert: "summary requires_python marker extras editable ref dependencies section sections",
	})
)

// parsePDM reads pdm.lock, up to format 4.
func parsePDM(text string, _ state) ([]dependency, error) {
	lock, err := decode(document.TOML, text)
	if err != nil {
		return nil, err
	}
	about := lock.table("metadata")
	filesApart := about.table("files")
	if lock.table("root").has("meta_version") { // before format 1
		filesApart = about
	} else if about.has("lock_version") || !about.has("content_hash") {
		about.major("lock_version", 1, 4)
	}
	var dependencies []dependency
	var unfinished error
	pinned := map[string]bool{} // a version recurs for each set of extras
	for _, entry := range lock.listedEntries("package") {
		d := tomlPackage(entry)
		switch {
		case d.comesFromVCS(entry, "revision", "ref"): // an editable one has no revision
		case entry.first("url", "path") != "":
			d.comesFromPlace(entry.first("url", "path"), entry.text("subdirectory"))
		default:
			entry.required("version", d.Package.Name)
			unfinished = nil
			if !entry.has("files") && !filesApart.Exists() {
				unfinished = missingEnd(`"files" in its last package`)
			}
		}
		// Before format 4.3 the files stand apart, under "name version".
		var olderFiles []table
		if key := d.Package.Name + " " + d.Version; !pinned[key] {
			olderFiles = filesApart.list(key)
			pinned[key] = true
		}
		for _, file := range append(entry.list("files"), olderFiles...) {
			d.allowsDistribution(file)
		}
		// Any other group may be an extra that ships, or one for development: the file does not say which.
		d.markers = []string{entry.Get("marker").Text}
		d.nodes = []string{pythonName(d.Package.Name)}
		if slices.Contains(entry.texts("groups"), "default") {
			d.use.Scope = tree.RunTime
		} else if slices.Equal(entry.texts("groups"), []string{"dev"}) {
			d.use.Scope = tree.Development
		}
		for _, need := range entry.Get("dependencies").Children { // a list, or before format 3 a table
			if match := requirementPattern().FindStringSubmatch(cmp.Or(need.Key, need.Text)); match != nil {
				d.needs = append(d.needs, pythonName(match[1]))
			}
		}
		dependencies = append(dependencies, entry.vetted(d, pdmEntry))
	}
	return append(dependencies, lock.remarks(pdmFile)...), cmp.Or(*lock.fault, unfinished)
}
