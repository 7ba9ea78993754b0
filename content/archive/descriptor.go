package archive

import (
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
)

// npmWrapper is the folder into which npm packs a package.
const npmWrapper = "package/"

// descriptors puts first the ecosystem that the archive is packed for.
func (s *source) descriptors(wrapper string) []pkginfo.Descriptor {
	switch {
	case s.extension() == ".crate":
		return pkginfo.RootDescriptors(ecosystem.Cargo)
	case wrapper == npmWrapper || s.extension() == ".tgz":
		return pkginfo.RootDescriptors(ecosystem.NPM)
	}
	return anyDescriptors
}

var anyDescriptors = pkginfo.RootDescriptors(ecosystem.Local)

// mayNamePackage reports whether describe may read the entry of that name.
func mayNamePackage(name string) bool {
	_, unwrapped, _ := strings.Cut(name, "/")
	return isDescriptor(name) || isDescriptor(unwrapped)
}

func isDescriptor(file string) bool {
	_, _, isNested := pkginfo.NestedDescriptor(file)
	return isNested || slices.ContainsFunc(anyDescriptors, func(d pkginfo.Descriptor) bool { return d.Path == file })
}

// describe returns what the package says it is. The name is empty if it does not say.
func (s *source) describe(t *tree.Tree) (tree.Package, string) {
	switch {
	case s.format == gemFormat:
		name, version := pkginfo.IdentifyGem(s.gem.spec)
		return tree.Package{Ecosystem: ecosystem.Gem, Name: name}, version
	case s.root.goModule:
		name, version, _ := strings.Cut(strings.TrimSuffix(s.root.prefix, "/"), "@")
		return tree.Package{Ecosystem: ecosystem.Golang, Name: name}, version
	}
	candidates := s.ownNested(t)
	if !s.keepsTopFolder() || s.extension() == ".egg" {
		candidates = append(candidates, s.descriptors(s.root.prefix)...)
	}
	for _, d := range candidates {
		if file := t.File(d.Path); file != nil {
			if pkg, version := d.Read(file); pkg.Name != "" {
				return pkg, version
			}
		}
	}
	return tree.Package{}, ""
}

// ownNested finds a wheel's or jar's descriptor. A shaded jar holds its dependencies' too,
// so among several the file's name decides.
func (s *source) ownNested(t *tree.Tree) []pkginfo.Descriptor {
	var all, named []pkginfo.Descriptor
	fileName, _ := SplitFileName(s.name)
	for _, file := range t.Files {
		d, owner, found := pkginfo.NestedDescriptor(file.Path)
		if !found {
			continue
		}
		all = append(all, d)
		if strings.EqualFold(owner, fileName) {
			named = append(named, d)
		}
	}
	if len(all) == 1 {
		return all
	}
	return named
}
