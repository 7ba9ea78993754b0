package outline

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/diff/imports"
	"diffpress/diff/role"
)

// pythonEntries names every module, attaches each to its package, and returns those at the top.
func pythonEntries(r, other *release) (entries []entry) {
	if changedFolders(r, other, ".py", ".pyi", ".so", ".pyd") == nil {
		return nil
	}
	root, isWheel := imports.PythonRoot(r.Files)
	var names []string
	for _, f := range r.Files {
		name, inRoot := imports.PythonName(f.Path, root)
		top, _, _ := strings.Cut(name, ".")
		isPackaged := isWheel || root != "" || r.File(top+"/__init__.py") != nil ||
			r.Package.Ecosystem.Normalize(top) == r.Package.Name || r.File(pkginfo.PkgInfo) == nil
		if !inRoot || !isPackaged || isOneOf(top, "setup", "noxfile", "docs", "examples", "benchmarks", "scripts") {
			continue
		}
		// Source goes before a stub, and that before a compiled module.
		if earlier := r.modules[name]; earlier == nil || earlier.file.language == nil {
			r.modules[name] = r.moduleAt(f.Path)
			names = append(names, name)
		}
	}
	slices.Sort(names)
	for names = slices.Compact(names); len(names) > 0; names = names[1:] {
		name := names[0]
		m := r.modules[names[0]]
		dot := strings.LastIndexByte(name, '.')
		word := name[dot+1:]
		isTest := role.Of(strings.ReplaceAll(name, ".", "/")+".py") == role.Test && (m.file == nil || !r.loaded.Has(m.file.Path))
		isPublic := word[0] != '_' && !isTest
		if dot < 0 {
			if isPublic {
				entries = append(entries, entry{name, name, name, m})
			}
			continue
		}
		if r.modules[name[:dot]] == nil { // a namespace package
			r.modules[name[:dot]] = &decl{kind: module, access: public}
			names = append(names, name[:dot])
		}
		link := &decl{name: word, kind: imported, access: publicIf(isPublic, hidden), target: &ref{module: name}}
		r.attached[r.modules[name[:dot]]] = append(r.attached[r.modules[name[:dot]]], link)
	}
	if entries == nil {
		r.notes = append(r.notes, "No public Python module was found.")
	}
	return entries
}

func pythonModule(r *release, from *decl, name string) *decl {
	if !imports.IsRelative(name) {
		return r.modules[name]
	}
	start, rest := imports.PythonRelative(path.Dir(from.file.Path), name)
	folder := strings.ReplaceAll(path.Join(start, rest)+"/", "-stubs/", "/")
	name = strings.TrimSuffix(strings.ReplaceAll(folder, "/", "."), ".")
	top, belowRoot, _ := strings.Cut(name, ".")
	if slices.Contains(imports.PythonRoots, top) {
		return cmp.Or(r.modules[name], r.modules[belowRoot])
	}
	return r.modules[name]
}
