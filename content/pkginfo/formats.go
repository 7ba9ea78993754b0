package pkginfo

import (
	"slices"

	"diffpress/content/ecosystem"
)

// A format is how one ecosystem writes metadata.
type format struct {
	ecosystem ecosystem.ID
	// declare adds what the package declares, or nothing if it does not find its files.
	declare func(*reading)
	// projectFiles mark a package's folder in a repository.
	projectFiles []string
	// identify reads the first of those. It is nil where that file does not name the package.
	identify identifier
}

// A folder with the files of several ecosystems belongs to the first that names it.
var formats = []format{
	{ecosystem.NPM, readNPM, []string{PackageJSON}, identifyNPM},
	{ecosystem.Cargo, readCargo, []string{CargoTOML}, identifyCrate},
	{ecosystem.PyPI, readPython, []string{Pyproject, SetupScript, SetupConfig}, identifyPyproject},
	{ecosystem.Gem, readGem, nil, nil},
	{ecosystem.Golang, readGoModule, []string{GoMod}, identifyGoModule},
	{ecosystem.Maven, readJar, []string{POMFile, "build.gradle", "build.gradle.kts"}, nil},
}

func formatOf(id ecosystem.ID) (format, bool) {
	at := slices.IndexFunc(formats, func(f format) bool { return f.ecosystem == id })
	if at < 0 {
		return format{}, false
	}
	return formats[at], true
}

// MayBe reports whether an ecosystem's tools may install the tree. A folder or a repository that has no
// format of its own may be for any of them, and only its files tell.
func (i *Info) MayBe(id ecosystem.ID) bool {
	own, hasFormat := formatOf(i.tree.Package.Ecosystem)
	return !hasFormat || own.ecosystem == id
}

// ProjectFiles returns the names of the files that mark the folder of an ecosystem's package in a repository.
func ProjectFiles(id ecosystem.ID) []string {
	f, _ := formatOf(id)
	return f.projectFiles
}
