package outline

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff/role"
)

// pythonEntries names every module, attaches each to its package, and returns those at the top.
func pythonEntries(r, other *release) (entries []entry) {
	if changedFolders(r, other, ".py", ".pyi", ".so", ".pyd") == nil {
		return nil
	}
	root, isWheel := pythonRoot(r.Files)
	var names []string
	for _, f := range r.Files {
		name, inRoot := pythonName(f.Path, root)
		top, _, _ := strings.Cut(name, ".")
		isPackaged := isWheel || root != "" || r.File(top+"/__init__.py") != nil ||
			r.Package.Ecosystem.Normalize(top) == r.Package.Name || r.File("PKG-INFO") == nil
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

// pythonRoot returns the folder that holds the top-level modules.
func pythonRoot(files []*tree.File) (root string, isWheel bool) {
	for _, f := range files {
		if strings.HasSuffix(f.Path, ".dist-info/WHEEL") || strings.HasSuffix(f.Path, ".dist-info/METADATA") {
			return "", true
		} else if top, _, _ := strings.Cut(f.Path, "/"); isOneOf(top, "src", "lib") && path.Ext(f.Path) == ".py" {
			root = top + "/"
		}
	}
	return root, false
}

func pythonName(file, root string) (name string, isModule bool) {
	within, inRoot := strings.CutPrefix(file, root)
	folder, base := path.Split(within)
	stem, _, _ := strings.Cut(base, ".")
	name = strings.TrimSuffix(strings.ReplaceAll(folder, "-stubs/", "/")+stem, "/__init__")
	isModule = inRoot && stem != "" && isOneOf(path.Ext(base), ".py", ".pyi", ".so", ".pyd") &&
		!strings.ContainsAny(name, ".- ") && !strings.Contains("/"+name, "//")
	return strings.ReplaceAll(name, "/", "."), isModule
}

func pythonModule(r *release, from *decl, name string) *decl {
	relative := strings.TrimLeft(name, ".")
	if dots := len(name) - len(relative); dots > 0 {
		folder := path.Join(from.file.Path, strings.Repeat("../", dots), strings.ReplaceAll(relative, ".", "/"))
		name = strings.ReplaceAll(strings.ReplaceAll(folder+"/", "-stubs/", "/"), "/", ".")
		name = strings.TrimSuffix(name, ".")
		_, belowRoot, _ := strings.Cut(name, ".")
		if top, _, _ := strings.Cut(name, "."); isOneOf(top, "src", "lib") {
			return cmp.Or(r.modules[name], r.modules[belowRoot])
		}
	}
	return r.modules[name]
}
