package lockfile

import (
	"cmp"
	"fmt"
	"strings"

	"diffpress/content/document"
)

var cargoFile = rulesOf(map[*rule]string{inert: "root patch.unused"})

// parseCargo reads Cargo.lock, formats 1 to 4.
func parseCargo(text string, _ state) ([]dependency, error) {
	lock, err := decode(document.TOML, text)
	if err != nil {
		return nil, err
	}
	if lock.has("version") {
		lock.major("version", 3, 4)
	}
	if !lock.has("package") && !lock.has("root") { // the project itself is always there
		lock.fail("it lists no package")
	} else if lock.table("metadata").has("lock_version") {
		lock.fail("it is PDM's")
	}
	var dependencies []dependency
	for _, entry := range lock.listedEntries("package") {
		d := tomlPackage(entry)
		source := entry.text("source")
		entry.required("version", d.Package.Name)
		switch protocol, address, _ := strings.Cut(source, "+"); {
		case source == "":
			d.isWorkspace()
		case protocol == "sparse":
			d.comesFromIndex(address)
		case protocol == "git":
			d.comesFromQuery(address)
			d.Source.Member = d.Package.Name
		case protocol != "registry":
			entry.fail("its source is of no kind that Cargo writes")
		case isRustProjectIndex(address):
			d.standIn = address
		default:
			d.skip(High, "it comes from a registry with a git index"+atHost(address), address)
			d.routine = true
		}
		formatOne := lock.table("metadata").text(fmt.Sprintf("checksum %s %s (%s)", d.Package.Name, d.Version, source))
		d.allowsSHA256(strings.TrimPrefix(cmp.Or(entry.text("checksum"), formatOne), "<none>"))
		full := d.Package.Name + " " + d.Version // others name it by as much of this as they need
		d.nodes = []string{d.Package.Name, full, full + " (" + source + ")"}
		d.needs = entry.texts("dependencies")
		if source == "" {
			member := newProject(d.Package.Name, "", d.needs)
			member.nodes = d.nodes // the other members may need it
			dependencies = append(dependencies, member)
			d.link = link{}
		}
		dependencies = append(dependencies, entry.vetted(d, noRules))
	}
	return append(dependencies, lock.remarks(cargoFile)...), *lock.fault
}

// isRustProjectIndex recognises the git index by which Cargo.lock names the default
// registry, whichever protocol or mirror was used. The checksum keeps a look-alike harmless.
func isRustProjectIndex(address string) bool {
	return strings.Contains(address, "/rust-lang/") && strings.HasSuffix(address, "-index")
}
