package lockfile

import (
	"cmp"
	"errors"
	"strings"

	"diffpress/content/document"
)

var (
	poetryFile = rulesOf(map[*rule]string{
		inert: "extras " + below("metadata", "python-versions content-hash files hashes"),
	})
	poetryEntry = rulesOf(map[*rule]string{
		inert:    "description optional python-versions markers marker dependencies extras develop",
		metadata: "source.reference", // the name of an index in pyproject.toml
	})
)

// parsePoetry reads poetry.lock, formats 1 and 2.
func parsePoetry(text string, _ state) ([]dependency, error) {
	lock, err := decode(document.TOML, text)
	if err != nil {
		return nil, err
	}
	about := lock.table("metadata")
	var unfinished error
	if about.has("lock-version") {
		about.major("lock-version", 1, 2)
	} else if !about.has("content-hash") {
		unfinished = missingEnd("[metadata]")
	}
	// Format 1 lists files by name alone, so each version of a name gets them all.
	olderFiles := map[string][]table{}
	for _, name := range about.table("files").keys() {
		olderFiles[pythonName(name)] = about.table("files").list(name)
	}
	var dependencies []dependency
	files := 0
	for _, entry := range lock.listedEntries("package") {
		d := tomlPackage(entry)
		entry.required("version", d.Package.Name)
		d.comesFromPoetrySource(entry.table("source"))
		name := pythonName(d.Package.Name)
		for _, file := range append(entry.list("files"), olderFiles[name]...) {
			d.allowsDistribution(file)
		}
		for _, sum := range about.table("hashes").texts(d.Package.Name) { // before format 1
			d.allows("", "", "sha256:"+sum)
		}
		for _, marker := range membersOf(entry.Get("markers")) { // one, or one for each group
			d.markers = append(d.markers, marker.Text)
		}
		d.nodes = []string{name}
		for need := range entry.Get("dependencies").Fields() {
			d.needs = append(d.needs, pythonName(need))
		}
		d.use.Scope = scopeOfGroups(append(entry.texts("groups"), strings.Fields(entry.text("category"))...), "main")
		files += len(d.files)
		if files > len(text) {
			return nil, errors.New("it repeats a package more often than Poetry would")
		}
		dependencies = append(dependencies, entry.vetted(d, poetryEntry))
	}
	return append(dependencies, lock.remarks(poetryFile)...), cmp.Or(*lock.fault, unfinished)
}

func (d *dependency) comesFromPoetrySource(source table) {
	switch address := source.text("url"); source.text("type") {
	case "", "legacy":
		d.comesFromIndex(address)
	case "git":
		wanted := source.text("reference")
		d.comesFromGit(address, cmp.Or(source.text("resolved_reference"), wanted), source.text("subdirectory"))
	case "url", "file", "directory":
		d.comesFromPlace(address, source.text("subdirectory"))
	default:
		source.fail("its source is of the type %.20q", source.text("type"))
	}
}
