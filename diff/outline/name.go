package outline

import (
	"slices"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
)

// A Name is a public name of the old release, or a value that a user's code got from one. The
// zero Name is what nothing is known of, and all its methods give nothing.
type Name struct{ *node }

type node struct {
	names *names
	path  string     // by which it can be imported, if it can
	entry *decl.Decl // and what that gives
	sites []site
	decls []*decl.Decl

	isInstance bool // it is a value of the type in decls
	members    map[string]Name
	result     *Name
	typeName   *Name
}

// Exists reports whether the old release has the name.
func (n Name) Exists() bool { return n.node != nil }

// declarations reads an entry only when a user's code turns out to need it.
func (n Name) declarations() []*decl.Decl {
	if n.node == nil {
		return nil
	}
	if n.decls == nil && n.entry != nil {
		n.decls = n.names.release.Resolve(n.entry)
	}
	return n.decls
}

// IsType reports whether the name is that of a class or another type.
func (n Name) IsType() bool {
	return n.Exists() && !n.isInstance && slices.ContainsFunc(n.declarations(), func(d *decl.Decl) bool { return d.Kind.IsType() })
}

// IsModule reports whether the name is that of a module.
func (n Name) IsModule() bool {
	return slices.ContainsFunc(n.declarations(), func(d *decl.Decl) bool { return d.Kind == decl.Module })
}

// Member returns what a word after the name stands for. For a value whose type is written, that may
// be a member of the type. The default of a script that has none is the script itself.
func (n Name) Member(word string) Name {
	if !n.Exists() {
		return Name{}
	}
	member, isKnown := n.members[word]
	if !isKnown {
		member = n.findMember(word)
		if n.members == nil {
			n.members = map[string]Name{}
		}
		n.members[word] = member
	}
	return member
}

func (n Name) findMember(word string) Name {
	r := n.names.release
	if b := r.Within(n.declarations()).Get(word); b.Access > decl.Private {
		member := &node{names: n.names, decls: r.Resolve(b.Visible()...)}
		for _, owner := range n.decls {
			member.sites = append(member.sites, site{owner: owner, word: word})
		}
		return Name{member}
	}
	switch {
	case word == "default" && n.entry != nil:
		return n.asDefault()
	case n.entry != nil && n.names.Imported != nil:
		path := n.path + n.names.Separator + word
		return n.names.imported(path, n.names.Imported(r, path))
	case n.isInstance:
		return Name{}
	}
	return n.valueType().Member(word)
}

// asDefault returns a script as an import gets it that asks for its default. The new release may have one of its own.
func (n Name) asDefault() Name {
	whole := &node{names: n.names, path: n.path, entry: n.entry, decls: n.decls}
	for _, owner := range n.decls {
		whole.sites = append(whole.sites, site{owner: owner, word: "default"})
	}
	return Name{whole}
}

// valueType returns an instance of the type that a value is written to have.
func (n Name) valueType() Name {
	if !n.Exists() || n.isInstance {
		return Name{}
	}
	if n.typeName == nil {
		n.typeName = &Name{}
		for _, h := range n.headers(header.Value) {
			if !n.typeName.Exists() {
				*n.typeName = n.names.instanceOf(h.Result, h.Decl, 0)
			}
		}
	}
	return *n.typeName
}

func (n Name) headers(role header.Role) (found []*header.Header) {
	for _, d := range n.declarations() {
		if h := n.names.Read(n.names.release, d); h.Role == role {
			found = append(found, h)
		}
	}
	return found
}

// callables returns the headers that a call of the name may reach.
func (n Name) callables() []*header.Header {
	if found := n.headers(header.Called); found != nil || !n.Exists() {
		return found
	}
	if found := n.Member("").headers(header.Called); found != nil {
		return found
	}
	var found []*header.Header
	for _, h := range n.headers(header.Value) {
		if function := n.names.FunctionIn(h.Result); function != nil {
			function.Decl = h.Decl
			found = append(found, function)
		}
	}
	return found
}

// Result returns what a call of the name gives, or its use with "new": an instance of the class, or of the
// first type that is written as the result. Pointers, promises, options and the like are taken off.
func (n Name) Result() Name {
	if !n.Exists() {
		return Name{}
	}
	if n.result == nil {
		n.result = &Name{}
		if n.IsType() && n.headers(header.Value) == nil {
			*n.result = Name{&node{names: n.names, decls: n.decls, isInstance: true}}
		}
		for _, h := range n.callables() {
			if !n.result.Exists() {
				*n.result = n.names.instanceOf(h.Result, h.Decl, 0)
			}
		}
	}
	return *n.result
}

// Parameter returns an instance of the type of the parameter that an argument reaches, by its keyword or else its position.
func (n Name) Parameter(position int, keyword string) Name {
	for _, h := range n.callables() {
		if at := header.Find(h.Params, position, keyword); at >= 0 {
			if found := n.names.instanceOf(h.Params[at].Type, h.Decl, 0); found.Exists() {
				return found
			}
		}
	}
	return Name{}
}

// Changes returns the entries for what has changed at this very name, or in the calls of it. An
// entry may give the name by another route.
func (n Name) Changes() []*Entry {
	if !n.Exists() {
		return nil
	}
	sites := slices.Clone(n.sites)
	if n.entry != nil {
		sites = append(sites, site{owner: n.entry, isEntry: true})
	}
	if !n.isInstance {
		for _, d := range slices.Concat(n.declarations(), n.valueType().callableTypes()) {
			sites = append(sites, site{owner: d})
		}
	}
	return n.names.entriesAt(sites)
}

// callableTypes returns the types of an instance, if it is they that say how it is called.
func (n Name) callableTypes() []*decl.Decl {
	if calls := n.Member("").headers(header.Called); len(calls) > 0 && calls[0].Result != nil {
		return n.decls
	}
	return nil
}

// Required returns the entries for the members that are newly required of those who implement, build or match a type.
func (n Name) Required() []*Entry {
	if !n.Exists() {
		return nil
	}
	var sites []site
	for _, d := range n.declarations() {
		sites = append(sites, site{owner: d, word: requiredMembers})
	}
	return n.names.entriesAt(sites)
}
