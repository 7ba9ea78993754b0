package decl

import (
	"slices"
	"strings"
)

// inheritAll takes the names of the bases, and puts off those star imports that serve only the module itself.
func (s *Scope) inheritAll() {
	r, d := s.release, s.owner
	s.openAhead()
	var copied []Ref
	for _, base := range d.Bases {
		// A package's star import can take the place of a submodule's name, so that one cannot wait.
		isOwnUse := d.Kind == Module && (base.Access < Public || d.Listed != nil) && r.Attached[d] == nil
		if d.Kind == Module && base.Access == Private || isOwnUse && r.Language.Module(r, d, base.Module) != nil {
			s.unfollowed = append(s.unfollowed, base)
		} else {
			copied = append(copied, base)
		}
	}
	for _, base := range copied {
		s.inherit(base)
		s.borrowed = nil // what was missing may be there now
	}
}

// openAhead reads the modules whose names a module passes on, side by side.
func (s *Scope) openAhead() {
	r, d := s.release, s.owner
	if d.Kind != Module || d.Listed != nil {
		return
	}
	var modules []*Decl
	for _, base := range d.Bases {
		if base.Access == Public && base.Module != "" {
			modules = append(modules, r.Language.Module(r, d, base.Module))
		}
	}
	OpenFiles(modules)
}

func (s *Scope) inherit(base Ref) {
	r, d := s.release, s.owner
	r.depth++
	defer func() { r.depth-- }()
	parents := r.Follow(d, base)
	if !slices.ContainsFunc(parents, func(parent *Decl) bool { return parent.Kind != Imported }) {
		name := base.String()
		if d.Kind == Module {
			s.Gaps = append(s.Gaps, Gap{"a star import of " + name + " in " + d.File.Path, name, Computed})
		} else if !base.OnlyAdds {
			s.Gaps = append(s.Gaps, Gap{"the base " + name + ", which is outside the package", name, Inherited})
		}
	}
	for _, parent := range parents {
		from := r.ScopeOf(parent)
		if from == s || !r.Spend(len(from.Names)) {
			continue
		}
		s.addGaps(from.Gaps)
		if parent.Listed == nil && from.lends() {
			s.fallbacks = append(s.fallbacks, fallback{parent, min(base.Access, Hidden)})
		}
		for name, b := range from.Names {
			if r.Language.passesOn(parent, name, b) && (base.Passes == nil || base.Passes(name)) {
				s.take(name, b, base)
			}
		}
	}
}

// lends reports whether others can get names through the scope that it has not copied.
func (s *Scope) lends() bool {
	return slices.ContainsFunc(s.unfollowed, func(base Ref) bool { return base.Access > Private }) ||
		slices.ContainsFunc(s.fallbacks, func(from fallback) bool { return from.access > Private })
}

// take binds an inherited name, unless one of the scope's own hides it.
func (s *Scope) take(name string, b Binding, base Ref) {
	r := s.release
	own, isTaken := s.Names[name]
	access := min(b.Access, base.Access)
	switch {
	case !isTaken:
		s.Names[name] = Binding{Decls: b.Visible(), Access: access, Optional: b.Optional || base.Optional, inherited: true}
	case own.Access == Private && b.Access > Private, isSubmodule(own):
		s.bind(name, access, b.Visible()...)
	case r.Language.StarsMerge && own.inherited && b.Access > Private && r.Spend(len(own.Decls)*len(b.Decls)/16):
		isBound := func(d *Decl) bool { return slices.Contains(own.Decls, d) }
		s.bind(name, access, slices.DeleteFunc(slices.Clone(b.Visible()), isBound)...)
	case r.Language.Overrides != nil && r.Spend(len(own.Decls)*len(b.Decls)/16):
		isOverridden := func(inherited *Decl) bool {
			return slices.ContainsFunc(own.Decls, func(d *Decl) bool { return r.Language.Overrides(d, inherited) })
		}
		s.bind(name, b.Access, slices.DeleteFunc(slices.Clone(b.Visible()), isOverridden)...)
	}
}

// isSubmodule reports whether a name is only that of a file in a package's folder.
func isSubmodule(b Binding) bool { return len(b.Decls) == 1 && isFolderLink(b.Decls[0]) }

// passesOn reports whether an heir or a star import gets one of a declaration's names.
func (l *Language) passesOn(parent *Decl, name string, b Binding) bool {
	switch {
	case parent.Listed != nil:
		return parent.Listed[name]
	case parent.Kind == Module:
		return l.StarsMerge || name != "default" && !isSubmodule(b) && b.Access > Private
	}
	return b.Access > Private && (name != "" || !l.OwnConstructors)
}

// bindAttached adds the members that are declared outside their owner.
func (s *Scope) bindAttached() {
	attached := s.release.Attached[s.owner]
	for i, member := range attached {
		switch {
		case member.Name == "prototype":
			s.addGaps(s.release.ScopeOf(member).Gaps)
			for _, method := range member.Members {
				s.bind(method.Name, method.Access, method)
			}
		case member.Kind == Nothing:
			s.addGaps(member.Gaps)
		default:
			s.bind(member.Name, member.Access, attached[i:i+1]...)
		}
	}
}

// attachNear gives methods to the types of their module, and likewise the calls that may add some.
func (s *Scope) attachNear() {
	for _, member := range s.owner.Members {
		if len(member.Owner) == 1 {
			s.attach(member, member.Owner[0])
		}
	}
	gaps := s.Gaps
	s.Gaps = nil
	for _, g := range gaps {
		if g.Kind != Mixin {
			s.Gaps = append(s.Gaps, g)
		} else if s.release.Spend(len(g.Text) / 8) {
			s.attachMixin(g)
		}
	}
}

func (s *Scope) attach(member *Decl, name string) {
	r := s.release
	for _, owner := range s.Names[name].Decls {
		if r.Spend(1) {
			r.Attached[owner] = append(r.Attached[owner], member)
		}
	}
}

// attachMixin gives a gap to each name that a call mentions. The same call is taken to add the
// same names, whatever the functions that it is given do.
func (s *Scope) attachMixin(g Gap) {
	text := g.Text
	opening, _, _ := strings.Cut(text, "{")
	if strings.Contains(opening, "function") || strings.Contains(opening, "=>") {
		text, _, _ = strings.Cut(opening, "function")
		text, _, _ = strings.Cut(text, "=>")
	}
	call := &Decl{Gaps: []Gap{{g.What, text, Opaque}}}
	seen := map[string]bool{}
	for word := range Words(g.Text) {
		if s.Names[word].Decls != nil && !seen[word] {
			seen[word] = true
			s.attach(call, word)
		}
	}
}
