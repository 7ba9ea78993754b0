package golang

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/diff/imports"
	"diffpress/diff/outline/internal/decl"
)

// entries returns the public packages that have a changed file, and all of them if an internal one has.
func entries(r, other *decl.Release) (found []decl.Entry) {
	folders := decl.ChangedFolders(r, other, ".go")
	if slices.ContainsFunc(folders, func(folder string) bool { return decl.HasFolder(folder, "internal") }) {
		for _, f := range r.Files {
			// A public package shows an internal one's types only through an alias, by embedding, or in a header.
			if isSource(f.Path) && strings.Contains(f.Text, "/internal") && other.File(f.Path) != nil {
				folders = append(folders, path.Dir(f.Path))
			}
		}
		slices.Sort(folders)
	}
	folders = slices.DeleteFunc(slices.Compact(folders), func(folder string) bool { return !isPublic(folder) })
	var modules []*decl.Decl
	for _, folder := range folders {
		modules = append(modules, filesOf(r, folder)...)
	}
	decl.OpenFiles(modules)
	for _, folder := range folders {
		if p := packageIn(r, folder); p != nil {
			found = append(found, decl.Entry{Key: folder, Name: p.Name, Imported: path.Join(modulePath(r), folder), Decl: p})
		}
	}
	return found
}

func isSource(name string) bool {
	return path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go")
}

func isPublic(folder string) bool {
	return !decl.HasFolder(folder, "internal", "testdata", "vendor") && !strings.Contains("/"+folder, "/_")
}

func modulePath(r *decl.Release) string { return cmp.Or(r.Info.GoModule(), r.Package.Name) }

func filesOf(r *decl.Release, folder string) (modules []*decl.Decl) {
	for _, f := range r.Folder(folder) {
		if isSource(f.Path) {
			modules = append(modules, r.ModuleAt(f.Path))
		}
	}
	return modules
}

// packageIn joins the files of a folder. It returns nil for a program.
func packageIn(r *decl.Release, folder string) *decl.Decl {
	if p, isKnown := r.Modules[folder]; isKnown {
		return p
	}
	p := &decl.Decl{Kind: decl.Module, Access: decl.Public}
	for _, m := range filesOf(r, folder) {
		if m.Open().Name == "main" || strings.Contains(m.File.Text[:m.At], "go:build ignore") {
			continue
		}
		p.Name = cmp.Or(p.Name, m.Name)
		p.File = cmp.Or(p.File, m.File)
		p.Members = append(p.Members, m.Members...)
		p.Gaps = append(p.Gaps, m.Gaps...)
		if m.File.Broken {
			p.Gaps = append(p.Gaps, m.File.Damage())
		}
	}
	if p.Name == "" && p.Gaps == nil {
		p = nil
	}
	r.Modules[folder] = p
	return p
}

func findModule(r *decl.Release, from *decl.Decl, name string) *decl.Decl {
	if name == "." {
		return packageIn(r, path.Dir(from.File.Path))
	}
	return findImported(r, name)
}

func findImported(r *decl.Release, name string) *decl.Decl {
	if folder, isOwn := imports.GoFolder(modulePath(r), name); isOwn {
		return packageIn(r, folder)
	}
	return nil
}
