package outline

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/diff/imports"
)

// An npmEntry is the files that one import of a package leads to.
type npmEntry struct{ types, code *decl }

// scriptEntries takes each entry's types if both releases have them, and else its code.
func scriptEntries(r, other *release) (entries []entry) {
	if changedFolders(r, other, ".js", ".cjs", ".mjs", ".jsx", ".ts", ".cts", ".mts", ".tsx", ".json") == nil {
		return nil
	}
	name, own := npmEntries(r)
	_, others := npmEntries(other)
	for subpath, e := range own {
		twin, isInBoth := others[subpath]
		m := cmp.Or(e.types, e.code)
		if isInBoth && twin.types == nil {
			m = e.code
		}
		imported := path.Join(name, subpath)
		if m == nil || isInBoth && e.types == nil && twin.code == nil {
			m = &decl{kind: module, gaps: []gap{{imported + ", whose entry is no script of the package", "", damaged}}}
		}
		r.modules[imported] = m
		if isInBoth || hasExports(r) == hasExports(other) {
			entries = append(entries, entry{subpath, imported, imported, m})
		}
	}
	if hasExports(r) && !hasExports(other) {
		r.notes = append(r.notes, "Only one release limits imports with \"exports\", so only the main entry is compared.")
	}
	return entries
}

func hasExports(r *release) bool { return r.info.PackageJSON().Get("exports").Exists() }

func npmEntries(r *release) (name string, entries map[string]npmEntry) {
	about := r.info.PackageJSON()
	if unread := "package.json could not be read."; about.Err != nil && !slices.Contains(r.notes, unread) {
		r.notes = append(r.notes, unread)
	}
	main := cmp.Or(about.Get("main").Text, "index")
	types := cmp.Or(about.Get("types").Text, about.Get("typings").Text, main)
	legacy := npmEntry{r.scriptAt(types, true), r.scriptAt(main, false)}
	entries = map[string]npmEntry{".": legacy}
	add := func(subpath string, target *document.Node) {
		var e npmEntry
		for _, file := range exportTargets(target, 0) {
			e.types = cmp.Or(e.types, r.scriptAt(file, true))
			e.code = cmp.Or(e.code, r.scriptAt(file, false))
		}
		if subpath == "." {
			entries[subpath] = npmEntry{cmp.Or(e.types, legacy.types), cmp.Or(e.code, legacy.code)}
		} else if strings.Contains(subpath, "*") && target.Exists() {
			r.notes = append(r.notes, "Not read: the entries that match "+subpath+" in package.json.")
		} else if e != (npmEntry{}) {
			entries[subpath] = e
		}
	}
	add(".", about.Get("exports"))
	for subpath, target := range about.Get("exports").Fields() {
		if strings.HasPrefix(subpath, ".") {
			add(subpath, target)
		}
	}
	return cmp.Or(about.Get("name").Text, r.Package.Name, "package"), entries
}

// exportTargets returns the files of an export, under the conditions that Node and tsc set, in a fixed order.
func exportTargets(target *document.Node, depth int) (files []string) {
	if target.Kind == document.Text {
		return []string{target.Text}
	} else if depth > deepest {
		return nil
	}
	choices := target.Children
	if target.Kind == document.Table {
		choices = nil
		for _, condition := range []string{"types", "import", "node", "default", "require"} {
			choices = append(choices, target.Get(condition))
		}
	}
	for _, choice := range choices {
		files = append(files, exportTargets(choice, depth+1)...)
	}
	return files
}

// scriptAt finds a module's types or its code, by a path that may lack its extension.
func (r *release) scriptAt(name string, wantsTypes bool) *decl {
	if wantsTypes {
		return r.moduleAt(imports.TypeScriptFiles(name)...)
	}
	return r.moduleAt(imports.ScriptFiles(name)...)
}

func scriptModule(r *release, from *decl, name string) *decl {
	if !imports.IsRelative(name) {
		return r.modules[name] // a package may import its own entries by name
	}
	name = path.Join(path.Dir(from.file.Path), name)
	isTyped := strings.HasSuffix(from.file.Path, "ts") || strings.HasSuffix(from.file.Path, "tsx")
	return cmp.Or(r.scriptAt(name, isTyped), r.scriptAt(name, !isTyped))
}
