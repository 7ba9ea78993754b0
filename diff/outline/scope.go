package outline

import (
	"slices"
	"strings"

	"diffpress/diff/token"
)

// A scope is the names within a declaration: its own, those it inherits or imports by a star,
// and those attached to it from outside.
type scope struct {
	names map[string]binding
	gaps  []gap
	later func() // adds what star imports bring only for the module's own use, which is seldom wanted
}

func (s *scope) complete() {
	if later := s.later; later != nil {
		s.later = nil
		later()
	}
}

func (s *scope) get(name string) binding {
	if _, found := s.names[name]; !found {
		s.complete()
	}
	return s.names[name]
}

// A binding is all that one name declares: overloads, variants for platforms, or a class and its namespace.
type binding struct {
	decls  []*decl
	access access
}

func (s *scope) bind(name string, a access, decls ...*decl) {
	bound := s.names[name]
	if bound.decls != nil {
		decls = append(slices.Clip(bound.decls), decls...)
	}
	s.names[name] = binding{decls, max(bound.access, a)}
}

// visible returns the declarations that a user gets by the name.
func (b binding) visible() []*decl {
	isPrivate := func(d *decl) bool { return d.access == private }
	if b.access == private || !slices.ContainsFunc(b.decls, isPrivate) {
		return b.decls
	}
	return slices.DeleteFunc(slices.Clone(b.decls), isPrivate)
}

// scopeOf gathers a declaration's names, once. In a cycle of imports, it is seen as far as it has got.
func (r *release) scopeOf(d *decl) *scope {
	if s := r.scopes[d]; s != nil {
		return s
	}
	s := &scope{names: make(map[string]binding, len(d.open().members)), gaps: slices.Clip(d.gaps)}
	r.scopes[d] = s
	if !r.spend(1 + len(d.members)) {
		return s
	}
	for i, member := range d.members {
		if member.owner == nil {
			s.bind(member.name, member.access, d.members[i:i+1]...)
		}
	}
	if !r.language.attachesFar {
		r.attachNear(d, s)
	}
	for _, member := range r.attached[d] {
		if member.name == "prototype" {
			s.addGaps(r.scopeOf(member).gaps)
			for _, method := range member.members {
				s.bind(method.name, method.access, method)
			}
		} else if member.kind == "" {
			s.addGaps(member.gaps)
		} else {
			s.bind(member.name, member.access, member)
		}
	}
	r.openAhead(d)
	var later []ref
	for _, base := range d.bases {
		isOwnUse := d.kind == module && (base.access < public || d.listed != nil) && r.attached[d] == nil
		if isOwnUse && r.language.module(r, d, base.module) != nil {
			later = append(later, ref{module: base.module, path: base.path, access: min(base.access, hidden)})
		} else {
			r.inherit(s, d, base)
		}
	}
	s.later = func() {
		for _, base := range later {
			r.inherit(s, d, base)
		}
	}
	if d.listed != nil {
		s.restrict(d)
	}
	if d.file != nil && d.file.Broken {
		s.gaps = append(s.gaps, d.file.damage())
	}
	return s
}

// openAhead reads the modules whose names a module passes on, side by side.
func (r *release) openAhead(d *decl) {
	if d.kind != module || d.listed != nil {
		return
	}
	var modules []*decl
	for _, base := range d.bases {
		if base.access == public && base.module != "" {
			modules = append(modules, r.language.module(r, d, base.module))
		}
	}
	openFiles(modules)
}

// attachNear gives methods to the types of their module, and likewise the calls that may add some.
func (r *release) attachNear(m *decl, s *scope) {
	attach := func(member *decl, name string) {
		for _, owner := range s.names[name].decls {
			if r.spend(1) {
				r.attached[owner] = append(r.attached[owner], member)
			}
		}
	}
	for _, member := range m.members {
		if len(member.owner) == 1 {
			attach(member, member.owner[0])
		}
	}
	s.gaps = slices.DeleteFunc(slices.Clone(s.gaps), func(g gap) bool {
		if g.kind == mixin && r.spend(len(g.text)/8) {
			// The same call is taken to add the same names, whatever the functions that it is given do.
			opening := g.text[:strings.IndexByte(g.text+"{", '{')]
			if before, _, isGiven := strings.Cut(opening, "function"); isGiven || strings.Contains(opening, "=>") {
				opening, _, _ = strings.Cut(before, "=>")
			} else {
				opening = g.text
			}
			call := &decl{gaps: []gap{{g.what, opening, opaque}}}
			var words []string
			for word := range strings.FieldsFuncSeq(g.text, func(r rune) bool { return !token.IsWordRune(r) }) {
				if s.names[word].decls != nil {
					words = append(words, word)
				}
			}
			slices.Sort(words)
			for _, word := range slices.Compact(words) {
				attach(call, word)
			}
		}
		return g.kind == mixin
	})
}

func (r *release) inherit(s *scope, d *decl, base ref) {
	r.depth++
	defer func() { r.depth-- }()
	parents := r.follow(d, base)
	if !slices.ContainsFunc(parents, func(parent *decl) bool { return parent.kind != imported }) {
		name := base.String()
		if d.kind != module && !base.onlyAdds {
			s.gaps = append(s.gaps, gap{"the base " + name + ", which is outside the package", name, inherited})
		} else if d.kind == module && base.access > private {
			s.gaps = append(s.gaps, gap{"a star import of " + name + " in " + d.file.Path, name, computed})
		}
	}
	for _, parent := range parents {
		from := r.scopeOf(parent)
		if parent.listed == nil {
			from.complete()
		}
		if from == s || !r.spend(len(from.names)) {
			continue
		}
		if base.access > private {
			s.addGaps(from.gaps)
		}
		for name, b := range from.names {
			own, taken := s.names[name]
			switch {
			case !r.language.passesOn(parent, name, b):
			case !taken, own.access == private && b.access > private, isSubmodule(own):
				s.bind(name, min(b.access, base.access), b.visible()...)
			case r.language.overloads && r.spend(len(own.decls)*len(b.decls)/16):
				s.bind(name, b.access, slices.DeleteFunc(slices.Clone(b.visible()), own.overrides)...)
			}
		}
	}
}

// overrides reports whether one of the methods takes the place of an inherited one.
func (b binding) overrides(inherited *decl) bool {
	sameType := func(p, q param) bool { return p.typ == q.typ }
	return inherited.kind != function || slices.ContainsFunc(b.decls, func(d *decl) bool {
		return d == inherited || d.kind == function && d.access == public &&
			slices.EqualFunc(d.readForm().params, inherited.readForm().params, sameType)
	})
}

// isSubmodule reports whether a name is only that of a file in a package's folder.
func isSubmodule(b binding) bool { return len(b.decls) == 1 && b.decls[0].file == nil }

// passesOn reports whether an heir or a star import gets one of a declaration's names.
func (l *language) passesOn(parent *decl, name string, b binding) bool {
	switch {
	case parent.listed != nil:
		return parent.listed[name]
	case parent.kind == module:
		return name != "default" && !isSubmodule(b) && (b.access > private || l.typed)
	}
	return b.access > private && (name != "" || !l.typed)
}

func (s *scope) addGaps(gaps []gap) {
	const most = 100 // one is enough to hide a name, and the notes are cut long before
	for _, g := range gaps {
		if (len(s.gaps) < most || g.kind == damaged && len(s.gaps) < 2*most) && !slices.Contains(s.gaps, g) {
			s.gaps = append(s.gaps, g)
		}
	}
}

// restrict makes public just the names that a module lists, even those that it makes on demand.
func (s *scope) restrict(d *decl) {
	for name, b := range s.names {
		if !d.listed[name] && !slices.ContainsFunc(b.decls, func(d *decl) bool { return d.file == nil }) {
			s.names[name] = binding{b.decls, min(b.access, hidden)}
		}
	}
	for name := range d.listed {
		found := s.get(name)
		s.bind(name, public)
		if found.decls == nil {
			s.bind(name, public, &decl{name: name, kind: imported, access: public, file: d.file})
		}
	}
}

// follow returns the declarations that a reference in from leads to, or none if it leaves the package.
func (r *release) follow(from *decl, to ref) (found []*decl) {
	path := to.path
	if to.module != "" {
		if m := r.language.module(r, from, to.module); m != nil {
			found = r.resolve(m)
		}
	} else if len(path) > 0 {
		found = r.resolve(r.around(from, path[0])...)
		path = path[1:]
	}
	for i, name := range path {
		var members []*decl
		for _, d := range found {
			if b := r.scopeOf(d).get(name); i+1 < len(path) { // a private module may share a public function's name
				members = append(members, b.decls...)
			} else {
				members = append(members, b.visible()...)
			}
		}
		found = r.resolve(members...)
	}
	return found
}

// around looks a name up in the scopes around a declaration, from the inside out.
func (r *release) around(from *decl, name string) []*decl {
	if from.parent == nil { // a file's module
		return r.local(from, name, nil)
	}
	for d := from.parent; d != nil; d = d.parent {
		if found := r.local(d, name, from); len(found) > 0 {
			return found
		}
	}
	return nil
}

func (r *release) local(d *decl, name string, but *decl) []*decl {
	isOther := func(d *decl) bool { return d.name != name || d.outward || d == but }
	if r.scopes[d] == nil && r.language.named && r.spend(len(d.open().members)/16) { // spares its star imports
		if at := slices.IndexFunc(d.members, func(d *decl) bool { return !isOther(d) }); at >= 0 {
			return d.members[at : at+1 : at+1]
		}
	}
	return slices.DeleteFunc(slices.Clone(r.scopeOf(d).get(name).decls), isOther)
}

// resolve replaces imports and aliases with what they stand for. One that leads nowhere stays.
func (r *release) resolve(decls ...*decl) (found []*decl) {
	for _, d := range decls {
		if d.kind == module {
			d.open()
		}
		var targets []*decl
		if r.visiting[d] || !r.spend(1+len(found)/8) {
			continue
		} else if d.target != nil {
			r.visiting[d] = true
			targets = r.follow(d, *d.target)
			delete(r.visiting, d)
		}
		if len(targets) == 0 || d.kind != imported || r.attached[d] != nil {
			targets = append(targets, d)
		}
		for _, target := range targets {
			if !slices.Contains(found, target) {
				found = append(found, target)
			}
		}
	}
	return found
}

// within returns the names that a user can write after one that stands for these declarations.
func (r *release) within(decls []*decl) *scope {
	if len(decls) == 1 && decls[0].kind != imported && decls[0].target == nil {
		return r.scopeOf(decls[0])
	}
	all := &scope{names: map[string]binding{}}
	gather := func() {
		clear(all.names)
		for _, d := range decls {
			s := r.scopeOf(d)
			r.spend(len(s.names))
			all.addGaps(s.gaps)
			for name, b := range s.names {
				if b.access > private {
					all.bind(name, b.access, b.visible()...)
				}
			}
		}
	}
	gather()
	all.later = func() {
		for _, d := range decls {
			r.scopeOf(d).complete()
		}
		gather()
	}
	for _, d := range decls {
		if d.target != nil && len(r.follow(d, *d.target)) == 0 || d.kind == imported && d.target == nil {
			name := d.name
			if d.target != nil {
				name = d.target.String()
			}
			g := gap{name + ", which is made at run time or comes from another package", name, outside}
			if d.kind == module {
				g.kind = computed
			}
			all.addGaps([]gap{g})
		}
	}
	return all
}
