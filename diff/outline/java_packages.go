package outline

import (
	"path"
	"slices"
	"strings"

	"diffpress/diff/syntax"
)

// javaEntries returns the public classes of the exported packages that have a changed file.
func javaEntries(r, other *release) (entries []entry) {
	extension := ".java"
	if r.sources != nil {
		extension = ".class"
	} else if changedFolders(r, other, ".kt", ".scala", ".groovy", ".clj") != nil {
		r.notes = append(r.notes, "Not read: the sources in other languages than Java, for want of their class files.")
	}
	exports, isModule := javaExports(r)
	otherExports, otherIsModule := javaExports(other)
	for _, folder := range changedFolders(r, other, extension) {
		name := strings.ReplaceAll(javaFolder(folder), "/", ".")
		isPublic := !hasFolder(folder, "internal", "META-INF") && !strings.Contains(folder, "src/test/")
		if isModule && otherIsModule {
			isPublic = slices.Contains(exports, name)
		} else if isModule || otherIsModule { // the class path ignores what a first module-info hides
			isPublic = slices.Contains(exports, name) || slices.Contains(otherExports, name)
		}
		for _, f := range r.folder(folder) {
			stem, isClass := strings.CutSuffix(f.Path, extension)
			if !isClass || !isPublic {
				continue
			} else if c := publicClass(r, other, stem, extension); c != nil {
				full := strings.TrimPrefix(name+"."+strings.ReplaceAll(c.name, "$", "."), "..")
				entries = append(entries, entry{full, full, name, c})
			}
		}
	}
	return entries
}

// publicClass returns the class of a file, if users can name it. A nested class
// that comes or goes with the one around it is left to that one.
func publicClass(r, other *release, stem, extension string) *decl {
	if at := strings.LastIndexByte(stem, '$'); at > len(path.Dir(stem))+1 {
		isNamed := syntax.StartsName(stem[at+1:])
		if !isNamed || publicClass(r, other, stem[:at], extension) == nil || other.File(stem[:at]+extension) == nil {
			return nil
		}
	}
	m := r.moduleAt(stem + extension)
	if m == nil {
		return nil
	} else if m.open(); m.file.Broken || m.gaps != nil {
		return &decl{name: path.Base(stem), kind: class, access: public, gaps: []gap{m.file.damage()}}
	} else if c := javaClass(m, path.Base(stem)); c != nil && c.access == public {
		return c
	}
	return nil
}

// javaFolder drops the folders above a source tree's packages.
func javaFolder(folder string) string {
	_, below, found := strings.Cut(folder, "src/main/java/")
	if !found {
		return folder
	}
	return below
}

func javaClass(m *decl, name string) *decl {
	for _, d := range m.open().members {
		if d.name == name && d.kind == class {
			return d
		}
	}
	return nil
}

// javaExports returns the packages that module-info exports to everyone.
func javaExports(r *release) (packages []string, isModule bool) {
	if m := r.moduleAt("module-info.class", "META-INF/versions/9/module-info.class"); m != nil && m.open().file.class != nil {
		for _, name := range m.file.class.Exports {
			packages = append(packages, strings.ReplaceAll(name, "/", "."))
		}
		return packages, true
	}
	m := r.moduleAt("module-info.java", "META-INF/versions/9/module-info.java", "src/main/java/module-info.java")
	if m == nil {
		return nil, false
	}
	for _, s := range m.file.Inside(m.file.All().Last()).Split(";") {
		if name, rest := s[1:].Path("."); s.Starts("exports") && len(rest) == 0 {
			packages = append(packages, strings.Join(name, "."))
		}
	}
	return packages, true
}

// javaModule finds a class: around its user, among the imports, in the same package, or by its full name.
func javaModule(r *release, from *decl, name string) *decl {
	words := strings.Split(name, ".")
	if m := r.moduleAt(strings.Join(words, "/") + ".class"); m != nil {
		return javaClass(m, words[len(words)-1])
	}
	found := r.resolve(r.around(from, words[0])...)
	rest := words[1:]
	folder := path.Dir(from.file.Path)
	root := strings.TrimSuffix(folder, javaFolder(folder))
	if m := r.moduleAt(path.Join(folder, words[0]+".java")); found == nil && m != nil {
		found = []*decl{javaClass(m, words[0])}
	}
	for i := 0; found == nil && i < len(words); i++ {
		if m := r.moduleAt(root + strings.Join(words[:i+1], "/") + ".java"); m != nil {
			found = []*decl{javaClass(m, words[i])}
			rest = words[i+1:]
		}
	}
	if found == nil {
		return nil
	}
	c := found[0]
	for ; c != nil && len(rest) > 0; rest = rest[1:] {
		c = javaClass(c, rest[0])
	}
	return c
}
