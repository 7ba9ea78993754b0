package script

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"diffpress/diff/imports"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/token"
)

// This file finds what a package's types add to the global scope and to modules, its own or others'. Each of
// those is an entry, whose members are gathered from all the blocks that add to it.

var reference = regexp.MustCompile(`///\s*<reference\s+path=["']([^"']+)`)

// withAmbient adds the entries that blocks make. A block may also be all there is to one of the package's own.
func withAmbient(r *decl.Release, found []decl.Entry) []decl.Entry {
	blocks := map[string][]*decl.Decl{} // by the module that they add to, or ""
	for _, m := range ambientFiles(r, found) {
		if m.Open().Syntax == global {
			blocks[""] = append(blocks[""], m)
		}
		gatherBlocks(r, m, blocks)
	}
	for _, name := range slices.Sorted(maps.Keys(blocks)) {
		joined := join(blocks[name])
		at := slices.IndexFunc(found, func(e decl.Entry) bool { return e.Imported == name })
		switch {
		case at >= 0 && found[at].Decl.Open().Syntax == global:
			found[at].Decl = joined
			r.Modules[name] = joined
		case at >= 0:
			r.Attached[found[at].Decl] = append(r.Attached[found[at].Decl], joined.Members...)
		case name == "":
			found = append(found, decl.Entry{Key: "global", Name: "globalThis", Decl: joined, Ambient: true})
		default:
			r.Modules[name] = joined
			found = append(found, decl.Entry{Key: "module " + name, Name: name, Imported: name, Decl: joined, Ambient: true})
		}
	}
	return found
}

// ambientFiles returns the entries' own types and the files that they refer to, and
// any other changed file of types that has a block.
func ambientFiles(r *decl.Release, found []decl.Entry) (modules []*decl.Decl) {
	seen := map[*decl.Decl]bool{}
	add := func(m *decl.Decl) {
		if m != nil && m.File != nil && isOfTypes(m.File) && !seen[m] {
			seen[m] = true
			modules = append(modules, m)
		}
	}
	for _, e := range found {
		if e.Key == "." {
			add(e.Decl)
		}
	}
	for i := 0; i < len(modules); i++ {
		f := modules[i].File
		if strings.Contains(f.Text, "<reference") {
			for _, match := range reference.FindAllStringSubmatch(f.Text, -1) {
				add(r.ModuleAt(path.Join(path.Dir(f.Path), match[1])))
			}
		}
	}
	for _, f := range r.Changed {
		isOwn := !decl.HasFolder(f.Path, "node_modules", "compiled", "vendor", "test", "tests", "templates")
		if len(modules) > 0 && isOfTypes(f) && isOwn && token.ContainsAny(f.Text, "declare global", "declare module") {
			if m := r.ModuleAt(f.Path); m != nil && m.Open().Syntax != global {
				add(m)
			}
		}
	}
	slices.SortFunc(modules, func(a, b *decl.Decl) int { return strings.Compare(a.File.Path, b.File.Path) })
	decl.OpenFiles(modules)
	return modules
}

func gatherBlocks(r *decl.Release, m *decl.Decl, blocks map[string][]*decl.Decl) {
	for _, d := range m.Members {
		if d.Syntax != augmenting || d.Kind != decl.Module {
			continue
		}
		name := d.Name
		if d.File.Text[d.At] == 'g' {
			name = ""
		}
		if imports.IsRelative(name) {
			if own := findModule(r, d, name); own != nil {
				r.Attached[own] = append(r.Attached[own], d.Open().Members...)
			}
		} else if !strings.Contains(name, "*") { // or else it is for files of some kind
			blocks[name] = append(blocks[name], d)
			gatherBlocks(r, d.Open(), blocks)
		}
	}
}

// join returns a module that has the names of several blocks.
func join(blocks []*decl.Decl) *decl.Decl {
	if len(blocks) == 1 && blocks[0].Parent != nil {
		return blocks[0].Open()
	}
	joined := &decl.Decl{Kind: decl.Module, Access: decl.Public, File: blocks[0].File, Syntax: augmenting}
	for _, block := range blocks {
		joined.Members = append(joined.Members, block.Open().Members...)
		joined.Gaps = append(joined.Gaps, block.Gaps...)
		joined.Bases = append(joined.Bases, block.Bases...)
	}
	return joined
}
