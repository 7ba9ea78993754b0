package outline

import (
	"slices"

	"diffpress/content/ecosystem"
	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/syntax"
)

// names answers for the old release, as a user's code reaches it. It reads files as it is asked, so it
// belongs to one goroutine at a time.
type names struct {
	*header.Comparer
	release *decl.Release
	roots   func() []decl.Entry
	modules map[string]Name
	sites   map[site][]int
	entries []*Entry // by their ids
}

func newNames(c *header.Comparer, entries func() []decl.Entry, sites map[site][]int) *names {
	return &names{Comparer: c, release: c.Releases[diff.Old], roots: entries, sites: sites}
}

// module asks the language for what is not among the entries.
func (n *names) module(imported string) Name {
	if n.modules == nil {
		n.modules = map[string]Name{}
		for _, e := range n.roots() {
			if e.Decl.Kind == decl.Module {
				n.modules[e.Imported] = n.imported(e.Imported, e.Decl)
			}
		}
	}
	if _, isKnown := n.modules[imported]; !isKnown && n.Imported != nil {
		n.modules[imported] = n.imported(imported, n.Imported(n.release, imported))
	}
	return n.modules[imported]
}

func (n *names) imported(path string, d *decl.Decl) Name {
	if d == nil {
		return Name{}
	}
	return Name{&node{names: n, path: path, entry: d}}
}

// Language returns the ecosystem whose language the interface was read in, or "" if it was not read from code.
func (i *Interface) Language() ecosystem.ID {
	if i.names == nil {
		return ""
	}
	return i.names.Ecosystem
}

// Module returns what an import names in the old release: a script's entry, a Go or Java package, a
// crate, or a Python module at the top. What a script's types add to the global scope is in Module("").
func (i *Interface) Module(imported string) Name {
	if i.names == nil {
		return Name{}
	}
	return i.names.module(imported)
}

// Forget drops the declarations that Module and Effect need, which can take far more room than the entries.
func (i *Interface) Forget() {
	i.names = nil
	for at := range i.Entries { // whose types lead to them too
		i.Entries[at].calls = [2][][]header.Param{}
		i.Entries[at].lostCalls = nil
	}
}

// instanceOf returns a value of the first of the package's own types that a type is, or wraps.
func (n *names) instanceOf(t *header.Type, user *decl.Decl, depth int) Name {
	if t == nil || depth > syntax.Deepest || !n.release.Spend(1) {
		return Name{}
	}
	var candidates []*header.Type
	d := n.Declaration(t)
	switch {
	case t.Is("this", "Self") && user.Parent != nil && user.Parent.Kind.IsType():
		d = user.Parent
	case t.Shape == header.Union || t.Is(header.Intersection):
		candidates = t.Parts
	case t.Is(n.Wrappers...):
		candidates = []*header.Type{t.Part(0)}
	case d != nil && d.Kind != decl.Class && len(d.Open().Members)+len(d.Bases) == 0:
		candidates = []*header.Type{n.Expanded(t)}
	}
	for _, candidate := range candidates {
		if found := n.instanceOf(candidate, user, depth+1); found.Exists() {
			return found
		}
	}
	if d == nil || !d.Kind.IsType() || t.Is(n.Wrappers...) {
		return Name{}
	}
	return Name{&node{names: n, decls: n.withNamesakes(d), isInstance: true}}
}

// withNamesakes adds the other declarations of a type's name, with which it is merged.
func (n *names) withNamesakes(d *decl.Decl) []*decl.Decl {
	if n.Merges && d.Parent != nil {
		if all := n.release.Resolve(n.release.Local(d.Parent, d.Name, nil)...); slices.Contains(all, d) {
			return all
		}
	}
	return []*decl.Decl{d}
}

func (n *names) entriesAt(sites []site) (found []*Entry) {
	for _, key := range sites {
		for _, id := range n.sites[key] {
			if !slices.Contains(found, n.entries[id]) {
				found = append(found, n.entries[id])
			}
		}
	}
	return found
}
