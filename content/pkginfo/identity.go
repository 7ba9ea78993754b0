package pkginfo

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// A Descriptor is a file that gives a package's name and version. It is read on its own, since a
// package is identified before there is a tree, and often without unpacking the rest.
type Descriptor struct {
	Path      string
	Ecosystem ecosystem.ID
	read      identifier
}

// An identifier gives neither name nor version if it cannot parse the text. The file's diff still shows.
type identifier func(text string) (name, version string)

// Read returns what the file says the package is. The name is empty if it does not say.
func (d Descriptor) Read(file *tree.File) (tree.Package, string) {
	text := ""
	if file.IsText() {
		text, _, _ = transform.String(unicode.BOMOverride(transform.Nop), file.Data)
	}
	name, version := d.read(text)
	return tree.Package{Ecosystem: d.Ecosystem, Name: name}, version
}

// RootDescriptors returns those that may stand at a package's root, the most telling first. Packages carry
// other ecosystems' files, as an sdist may hold a package.json. So the likely ecosystem, if any, goes first,
// then what a packing tool writes, and then the files of any source folder.
func RootDescriptors(likely ecosystem.ID) []Descriptor {
	var first, written []Descriptor
	for _, f := range formats {
		switch {
		case f.identify == nil:
		case f.ecosystem == likely:
			first = append(first, Descriptor{f.projectFiles[0], f.ecosystem, f.identify})
		default:
			written = append(written, Descriptor{f.projectFiles[0], f.ecosystem, f.identify})
		}
	}
	return slices.Concat(first, packedDescriptors, written)
}

// NestedDescriptor reports whether a path is that of a wheel's or a jar's descriptor. Those stand
// in a folder that is named after the package, and owner is that name.
func NestedDescriptor(file string) (d Descriptor, owner string, found bool) {
	switch {
	case IsWheelFile(file, WheelMetadata):
		owner, _, _ = strings.Cut(path.Dir(file), "-")
		return Descriptor{file, ecosystem.PyPI, identifyCoreMetadata}, owner, true
	case strings.HasPrefix(file, mavenFolder) && path.Base(file) == POMProperties:
		return Descriptor{file, ecosystem.Maven, identifyJar}, path.Base(path.Dir(file)), true
	}
	return Descriptor{}, "", false
}

// identity reads a document, and gives the name and version in the first of the tables that has a name.
// A table is a path of keys, and the empty one is the document itself.
func identity(read syntax, tables ...[]string) identifier {
	return func(text string) (name, version string) {
		root, _ := read(text)
		for _, keys := range tables {
			if table := root.Get(keys...); table.Get("name").Kind == document.Text {
				return table.Get("name").Text, table.Get("version").Text
			}
		}
		return "", ""
	}
}
