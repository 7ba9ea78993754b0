package archive

import (
	"path"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo"

	"golang.org/x/mod/semver"
)

// A root says where the package lies among an archive's names.
type root struct {
	prefix   string // the wrapping folder and its slash, if any
	anyTop   bool   // npm: every top folder is the root
	goModule bool   // the prefix is "module@version/"
	wheel    bool
}

// findRoot looks only at well-behaved names, so that an odd entry cannot move all the others.
func (s *source) findRoot() root {
	var names []string
	for _, e := range s.entries {
		if !e.stray && !isAbsolute(e.name) && !climbs(e.name) && !isMacLitter(path.Clean(e.name)) {
			names = append(names, path.Clean(e.name))
		}
	}
	if len(names) == 0 || s.format == folderFormat || s.format == gemFormat {
		return root{}
	}
	wrapsAll := func(prefix string) bool {
		outside := func(name string) bool { return !strings.HasPrefix(name, prefix) }
		return prefix != "" && !slices.ContainsFunc(names, outside)
	}
	if s.format == zipFormat {
		if prefix := goModulePrefix(names[0]); wrapsAll(prefix) && !s.keepsTopFolder() {
			return root{prefix: prefix, goModule: true}
		}
		wheel := slices.ContainsFunc(names, isWheelMetadata)
		if wheel || s.keepsTopFolder() || slices.Contains(names, pkginfo.JarManifest) {
			return root{wheel: wheel}
		}
	}
	if top := names[0][:strings.IndexByte(names[0], '/')+1]; wrapsAll(top) {
		return root{prefix: top}
	}
	if s.format == tarFormat {
		if top := s.npmFolder(names); top != "" {
			return root{prefix: top, anyTop: true}
		}
	}
	return root{}
}

// npmFolder returns the top folder that makes a tarball with several an npm package.
// npm drops the first part of every name, whatever it is, so "other/index.js"
// is installed over "package/index.js".
func (s *source) npmFolder(names []string) string {
	if slices.Contains(names, npmWrapper+pkginfo.PackageJSON) {
		return npmWrapper
	}
	if s.extension() != ".tgz" || slices.Contains(names, pkginfo.PackageJSON) {
		return ""
	}
	// A tarball of a project with a "web/package.json" is no npm package: the file is named after the package.
	fileName, _ := SplitFileName(s.name)
	descriptor := pkginfo.RootDescriptors(ecosystem.NPM)[0]
	for _, e := range s.entries {
		top, rest, _ := strings.Cut(path.Clean(e.name), "/")
		if rest == descriptor.Path {
			pkg, _ := descriptor.Read(&e.content)
			if pkg.Name != "" && strings.HasSuffix(fileName, path.Base(pkg.Name)) {
				return top + "/"
			}
		}
	}
	return ""
}

// goModulePrefix returns the "module@version/" that starts name, or "".
func goModulePrefix(name string) string {
	module, rest, _ := strings.Cut(name, "@")
	version, _, inside := strings.Cut(rest, "/")
	if module == "" || !inside || !semver.IsValid(version) {
		return ""
	}
	return module + "@" + version + "/"
}

// isMacLitter reports whether name is one that macOS puts beside the folder that it packs.
func isMacLitter(name string) bool {
	return strings.HasPrefix(name, "__MACOSX/") || name == ".DS_Store" ||
		strings.HasPrefix(name, "._") && !strings.Contains(name, "/")
}

// isAbsolute holds for the absolute names of any system.
func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || strings.HasPrefix(name, `\`) ||
		len(name) > 2 && name[1] == ':' && (name[2] == '/' || name[2] == '\\')
}

// climbs reports whether name has a ".." part, on any system.
func climbs(name string) bool {
	return strings.Contains(name, "..") && slices.Contains(strings.FieldsFunc(name, isSeparator), "..")
}

func isSeparator(r rune) bool { return r == '/' || r == '\\' }

// outsideFolder holds the entries that have no place under the package root.
const outsideFolder = "(outside the package)/"

// place returns an entry's path in the tree, and whether its name escapes from the root.
func (r root) place(e *entry) (inTree string, escapes bool) {
	inside := func(name string) (string, bool) {
		name = path.Clean(name)
		if name == "." || climbs(name) {
			return "", false
		}
		if r.anyTop && !isMacLitter(name) {
			_, rest, found := strings.Cut(name, "/")
			return rest, found
		}
		return strings.CutPrefix(name, r.prefix)
	}
	inTree, isInside := inside(e.name)
	if isInside && !e.stray && !isAbsolute(e.name) {
		return inTree, false
	}
	parts := slices.DeleteFunc(strings.FieldsFunc(e.name, isSeparator), func(part string) bool { return part == "." })
	for i, part := range parts {
		if part == ".." {
			parts[i] = "(up)"
		}
	}
	if len(parts) == 0 {
		parts = []string{"(no name)"}
	}
	return outsideFolder + strings.Join(parts, "/"), isAbsolute(e.name) || climbs(e.name)
}

func isWheelMetadata(name string) bool { return pkginfo.IsWheelFile(name, pkginfo.WheelMetadata) }
