package java

import (
	"path"
	"slices"
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/syntax"
)

// extensionOf returns that of the files which a release is read from. One of class files has its sources as its state.
func extensionOf(r *decl.Release) string {
	if r.State != nil {
		return ".class"
	}
	return ".java"
}

// entries returns the public classes of the exported packages that have a changed file.
func entries(r, other *decl.Release) (found []decl.Entry) {
	extension := extensionOf(r)
	if extension == ".java" && decl.ChangedFolders(r, other, ".kt", ".scala", ".groovy", ".clj") != nil {
		r.Notes = append(r.Notes, "Not read: the sources in other languages than Java, for want of their class files.")
	}
	exports, isModule := exportsOf(r)
	otherExports, otherIsModule := exportsOf(other)
	for _, folder := range decl.ChangedFolders(r, other, extension) {
		name := dotted(packageFolder(folder))
		isPublic := !decl.HasFolder(folder, "internal", "META-INF") && !strings.Contains(folder, "src/test/")
		if isModule && otherIsModule {
			isPublic = slices.Contains(exports, name)
		} else if isModule || otherIsModule { // the class path ignores what a first module-info hides
			isPublic = slices.Contains(exports, name) || slices.Contains(otherExports, name)
		}
		if isPublic {
			found = append(found, classesIn(r, other, folder, name)...)
		}
	}
	return found
}

func classesIn(r, other *decl.Release, folder, name string) (found []decl.Entry) {
	extension := extensionOf(r)
	var stems []string
	var modules []*decl.Decl
	for _, f := range r.Folder(folder) {
		stem, isClass := strings.CutSuffix(f.Path, extension)
		if isClass && syntax.StartsName(stem[strings.LastIndexAny(stem, "$/")+1:]) {
			stems = append(stems, stem)
			modules = append(modules, r.ModuleAt(f.Path))
		}
	}
	decl.OpenFiles(modules)
	for _, stem := range stems {
		if c := publicClass(r, other, stem, extension); c != nil {
			full := strings.TrimPrefix(name+"."+strings.ReplaceAll(c.Name, "$", "."), "..")
			found = append(found, decl.Entry{Key: full, Name: full, Imported: name, Decl: c})
		}
	}
	return found
}

// publicClass returns the class of a file, if users can name it. A nested class
// that comes or goes with the one around it is left to that one.
func publicClass(r, other *decl.Release, stem, extension string) *decl.Decl {
	if at := strings.LastIndexByte(stem, '$'); at > len(path.Dir(stem))+1 {
		if publicClass(r, other, stem[:at], extension) == nil || other.File(stem[:at]+extension) == nil {
			return nil
		}
	}
	m := r.ModuleAt(stem + extension)
	if m == nil {
		return nil
	}
	if m.Open().Gaps != nil || m.File.Broken {
		return &decl.Decl{Name: path.Base(stem), Kind: decl.Class, Access: decl.Public, Gaps: []decl.Gap{m.File.Damage()}}
	}
	if c := classIn(m, path.Base(stem)); c != nil && c.Access == decl.Public {
		return c
	}
	return nil
}

const sourceRoot = "src/main/java/"

// packageFolder drops the folders above a source tree's packages.
func packageFolder(folder string) string {
	_, below, found := strings.Cut(folder, sourceRoot)
	if !found {
		return folder
	}
	return below
}

func classIn(m *decl.Decl, name string) *decl.Decl {
	for _, d := range m.Open().Members {
		if d.Name == name && d.Kind == decl.Class {
			return d
		}
	}
	return nil
}

// exportsOf returns the packages that module-info exports to everyone.
func exportsOf(r *decl.Release) (packages []string, isModule bool) {
	if m := r.ModuleAt("module-info.class", "META-INF/versions/9/module-info.class"); m != nil && classOf(m.File) != nil {
		for _, name := range classOf(m.File).Exports {
			packages = append(packages, dotted(name))
		}
		return packages, true
	}
	m := r.ModuleAt("module-info.java", "META-INF/versions/9/module-info.java", sourceRoot+"module-info.java")
	if m == nil {
		return nil, false
	}
	for _, s := range m.File.Inside(m.File.All().Last()).Split(";") {
		if name, rest := s[1:].Path("."); s.Starts("exports") && len(rest) == 0 {
			packages = append(packages, strings.Join(name, "."))
		}
	}
	return packages, true
}

// findClass finds a class: around its user, among the imports, in the same package, or by its full name.
func findClass(r *decl.Release, from *decl.Decl, name string) *decl.Decl {
	words := strings.Split(name, ".")
	if m := r.ModuleAt(strings.Join(words, "/") + ".class"); m != nil {
		return classIn(m, words[len(words)-1])
	}
	if r.State != nil {
		return nil
	}
	found := r.Resolve(r.Around(from, words[0])...)
	rest := words[1:]
	folder := path.Dir(from.File.Path)
	root := strings.TrimSuffix(folder, packageFolder(folder))
	if m := r.ModuleAt(path.Join(folder, words[0]+".java")); len(found) == 0 && m != nil {
		found = []*decl.Decl{classIn(m, words[0])}
	}
	for i := 0; len(found) == 0 && i < len(words); i++ {
		if m := r.ModuleAt(root + strings.Join(words[:i+1], "/") + ".java"); m != nil {
			found = []*decl.Decl{classIn(m, words[i])}
			rest = words[i+1:]
		}
	}
	if len(found) == 0 {
		return nil
	}
	c := found[0]
	for ; c != nil && len(rest) > 0; rest = rest[1:] {
		c = classIn(c, rest[0])
	}
	return c
}

// findImported returns a class by its full name, or for a package a module whose members must be asked for so.
func findImported(r *decl.Release, name string) *decl.Decl {
	words := strings.Split(name, ".")
	for _, root := range []string{"", sourceRoot} {
		for i := len(words) - 1; i >= 0; i-- {
			class := strings.Join(words[i:], "$")
			if m := r.ModuleAt(root + path.Join(path.Join(words[:i]...), class) + extensionOf(r)); m != nil {
				return classIn(m, class)
			}
		}
		if len(r.Below(root+path.Join(words...)+"/")) > 0 {
			return &decl.Decl{Kind: decl.Module, Access: decl.Public}
		}
	}
	return nil
}
