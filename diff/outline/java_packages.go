package outline

import (
	"path"
	"slices"
	"strings"

	"diffpress/diff/role"
)

// javaEntries returns the public classes of the exported packages that have a changed file.
func javaEntries(r, other *release) (entries []entry) {
	exports, isModule := javaExports(r)
	for _, folder := range changedFolders(r, other, ".java") {
		name := strings.ReplaceAll(javaFolder(folder), "/", ".")
		if isModule && !slices.Contains(exports, name) || !isModule && hasFolder(folder, "internal") ||
			role.Of(folder+"/") == role.Test && strings.Contains(folder, "src/") {
			continue
		}
		for _, f := range r.folder(folder) {
			simple, isSource := strings.CutSuffix(path.Base(f.Path), ".java")
			if !isSource {
				continue
			}
			m := r.moduleAt(f.Path).open()
			c := javaClass(m, simple)
			if m.file.broken || m.file.language == nil {
				c = &decl{name: simple, kind: class, access: public, gaps: []gap{m.file.damage()}}
			}
			if full := strings.TrimPrefix(name+"."+simple, ".."); c != nil && c.access == public {
				entries = append(entries, entry{full, full, name, c})
			}
		}
	}
	return entries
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
	m := r.moduleAt("module-info.java", "META-INF/versions/9/module-info.java", "src/main/java/module-info.java")
	if m == nil {
		return nil, false
	}
	for _, s := range m.file.inside(m.file.all().last()).split(";") {
		if name, rest := s[1:].path("."); s.starts("exports") && len(rest) == 0 {
			packages = append(packages, strings.Join(name, "."))
		}
	}
	return packages, true
}

// javaModule finds a class: around its user, among the imports, in the same package, or by its full name.
func javaModule(r *release, from *decl, name string) *decl {
	words := strings.Split(name, ".")
	found, rest := r.resolve(r.around(from, words[0])...), words[1:]
	folder := path.Dir(from.file.Path)
	root := strings.TrimSuffix(folder, javaFolder(folder))
	if m := r.moduleAt(path.Join(folder, words[0]+".java")); found == nil && m != nil {
		found = []*decl{javaClass(m, words[0])}
	}
	for i := 0; found == nil && i < len(words); i++ {
		if m := r.moduleAt(root + strings.Join(words[:i+1], "/") + ".java"); m != nil {
			found, rest = []*decl{javaClass(m, words[i])}, words[i+1:]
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
