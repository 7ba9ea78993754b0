package lockfile

import (
	"path"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
)

// An Alias is another name under which a project installs a package, and so imports it.
type Alias struct {
	Name string
	want want
}

// aliasFiles are the project files in which a package can be given another name.
var aliasFiles = map[ecosystem.ID]string{ecosystem.NPM: pkginfo.PackageJSON, ecosystem.Cargo: pkginfo.CargoTOML}

// MayHaveAliases reports whether a file of this name can give the ecosystem's packages other names.
func MayHaveAliases(file string, eco ecosystem.ID) bool { return path.Base(file) == aliasFiles[eco] }

// AliasesIn reads such a file.
func AliasesIn(file, text string) (aliases []Alias) {
	format, _ := foundAmong(unreadFormats, file)
	for _, s := range format.search(text) {
		if s.want.name != "" && s.want.name != s.name {
			aliases = append(aliases, Alias{s.name, s.want})
		}
	}
	return aliases
}

// StandsFor reports whether a release is one that the alias asks for.
func (a Alias) StandsFor(pkg tree.Package, version string) bool {
	return pkg.Ecosystem.Normalize(a.want.name) == pkg.Name && a.want.meets([]dependency{{Package: pkg, Version: version}})
}
