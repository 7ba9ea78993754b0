package python

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/diff/imports"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/role"
)

func isTouched(old, new *decl.Release) bool {
	return decl.ChangedFolders(old, new, ".py", ".pyi", ".so", ".pyd") != nil
}

// entries attaches each module to its package, and returns the public ones at the top.
func entries(r, _ *decl.Release) (found []decl.Entry) {
	for names := nameModules(r); len(names) > 0; names = names[1:] {
		name := names[0]
		m := r.Modules[name]
		dot := strings.LastIndexByte(name, '.')
		word := name[dot+1:]
		isTest := role.Of(strings.ReplaceAll(name, ".", "/")+".py") == role.Test && (m.File == nil || !r.Loaded.Has(m.File.Path))
		isPublic := word[0] != '_' && !isTest
		if dot < 0 {
			if isPublic {
				found = append(found, decl.Entry{Key: name, Name: name, Imported: name, Decl: m})
			}
			continue
		}
		outer := name[:dot]
		if r.Modules[outer] == nil { // a namespace package
			r.Modules[outer] = &decl.Decl{Kind: decl.Module, Access: decl.Public}
			names = append(names, outer)
		}
		link := &decl.Decl{Name: word, Kind: decl.Imported, Access: decl.PublicIf(isPublic, decl.Hidden), Target: &decl.Ref{Module: name}}
		r.Attached[r.Modules[outer]] = append(r.Attached[r.Modules[outer]], link)
	}
	if found == nil {
		r.Notes = append(r.Notes, "No public Python module was found.")
	}
	return found
}

// nameModules fills the release's modules, and returns their names in order.
func nameModules(r *decl.Release) (names []string) {
	unpackaged := []string{"setup", "noxfile", "docs", "examples", "benchmarks", "scripts"}
	root, isWheel := imports.PythonRoot(r.Files)
	for _, f := range r.Files {
		name, inRoot := imports.PythonName(f.Path, root)
		top, _, _ := strings.Cut(name, ".")
		isPackaged := isWheel || root != "" || r.File(top+"/__init__.py") != nil ||
			r.Package.Ecosystem.Normalize(top) == r.Package.Name || r.File(pkginfo.PkgInfo) == nil
		if !inRoot || !isPackaged || slices.Contains(unpackaged, top) {
			continue
		}
		// Source goes before a stub, and that before a compiled module.
		if earlier := r.Modules[name]; earlier == nil || earlier.File.Outlined == nil {
			r.Modules[name] = r.ModuleAt(f.Path)
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func findModule(r *decl.Release, from *decl.Decl, name string) *decl.Decl {
	if !imports.IsRelative(name) {
		return r.Modules[name]
	}
	start, rest := imports.PythonRelative(path.Dir(from.File.Path), name)
	folder := strings.ReplaceAll(path.Join(start, rest)+"/", "-stubs/", "/")
	name = strings.TrimSuffix(strings.ReplaceAll(folder, "/", "."), ".")
	top, belowRoot, _ := strings.Cut(name, ".")
	if slices.Contains(imports.PythonRoots, top) {
		return cmp.Or(r.Modules[name], r.Modules[belowRoot])
	}
	return r.Modules[name]
}
