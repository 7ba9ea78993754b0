package decl

import (
	"slices"
)

// A Scope is the names within a declaration: its own, those it inherits or imports by a star,
// and those attached to it from outside.
//
// What a star import brings only for the module's own use is not copied, but looked up when it is asked for.
// Generated bindings have thousands of modules that each import all the others so.
type Scope struct {
	Names map[string]Binding
	Gaps  []Gap

	release    *Release
	owner      *Decl
	unfollowed []Ref // the star imports for its own use
	fallbacks  []fallback
	borrowed   map[string]Binding // what the fallbacks have been asked for, and gave
	isComplete bool
}

// A fallback is where a scope looks for a name that it lacks.
type fallback struct {
	parent *Decl
	access Access // the most that such a name gets
}

// A Binding is all that one name declares: overloads, variants for platforms, or a class and its namespace.
type Binding struct {
	Decls     []*Decl
	Access    Access
	Optional  bool // it is not required here, whatever its declarations say
	inherited bool
}

// Visible returns the declarations that a user gets by the name.
func (b Binding) Visible() []*Decl {
	isPrivate := func(d *Decl) bool { return d.Access == Private }
	if b.Access == Private || !slices.ContainsFunc(b.Decls, isPrivate) {
		return b.Decls
	}
	return slices.DeleteFunc(slices.Clone(b.Decls), isPrivate)
}

// mostVariants bounds the declarations of one name, which are compared each with each.
const mostVariants = 512

func (s *Scope) bind(name string, a Access, decls ...*Decl) {
	bound := s.Names[name]
	if bound.Decls == nil {
		bound.Decls = decls
	} else if len(bound.Decls) < mostVariants {
		bound.Decls = append(slices.Clip(bound.Decls), decls...)
	}
	bound.Access = max(bound.Access, a)
	s.Names[name] = bound
}

// Get returns what a name stands for, if anything.
func (s *Scope) Get(name string) Binding {
	if b, isOwn := s.Names[name]; isOwn || s.unfollowed == nil && s.fallbacks == nil {
		return b
	}
	if b, isKnown := s.borrowed[name]; isKnown {
		return b
	}
	if s.borrowed == nil {
		s.borrowed = map[string]Binding{}
	}
	s.borrowed[name] = Binding{} // which ends a ring of imports
	r := s.release
	r.depth++
	defer func() { r.depth-- }()
	for _, from := range s.follow() {
		if !r.Spend(1) {
			break
		}
		b := r.ScopeOf(from.parent).Get(name)
		if b.Decls != nil && r.Language.passesOn(from.parent, name, b) {
			s.borrowed[name] = Binding{Decls: b.Visible(), Access: min(b.Access, from.access)}
			break
		}
	}
	return s.borrowed[name]
}

// follow returns the fallbacks, with those of the star imports that were put off.
func (s *Scope) follow() []fallback {
	unfollowed := s.unfollowed
	s.unfollowed = nil
	for _, base := range unfollowed {
		for _, parent := range s.release.Follow(s.owner, base) {
			s.fallbacks = append(s.fallbacks, fallback{parent, min(base.Access, Hidden)})
		}
	}
	return s.fallbacks
}

// AllGaps also returns the gaps of the modules that the scope imports for its own use.
func (s *Scope) AllGaps() []Gap {
	if s.isComplete {
		return s.Gaps
	}
	s.isComplete = true
	for _, from := range s.follow() {
		if from.access > Private && s.release.Spend(1) {
			s.release.depth++
			s.addGaps(s.release.ScopeOf(from.parent).AllGaps())
			s.release.depth--
		}
	}
	return s.Gaps
}

func (s *Scope) addGaps(gaps []Gap) {
	const most = 100 // one is enough to hide a name, and the notes are cut long before
	for _, g := range gaps {
		hasRoom := len(s.Gaps) < most || g.Kind == Damaged && len(s.Gaps) < 2*most
		if hasRoom && !slices.Contains(s.Gaps, g) {
			s.Gaps = append(s.Gaps, g)
		}
	}
}

// ScopeOf gathers a declaration's names, once. In a cycle of imports, it is seen as far as it has got.
func (r *Release) ScopeOf(d *Decl) *Scope {
	if s := r.scopes[d]; s != nil {
		return s
	}
	d.Open()
	s := &Scope{Names: make(map[string]Binding, len(d.Members)), Gaps: slices.Clip(d.Gaps), release: r, owner: d}
	r.scopes[d] = s
	if !r.Spend(1 + len(d.Members)) {
		return s
	}
	for i, member := range d.Members {
		if member.Owner == nil {
			s.bind(member.Name, member.Access, d.Members[i:i+1]...)
		}
	}
	if !r.Language.AttachesFar {
		s.attachNear()
	}
	s.bindAttached()
	s.inheritAll()
	if d.Listed != nil {
		s.restrict()
	}
	if d.File != nil && d.File.Broken {
		s.Gaps = append(s.Gaps, d.File.Damage())
	}
	return s
}

// restrict makes public just the names that a module lists, even those that it makes on demand.
func (s *Scope) restrict() {
	listed := s.owner.Listed
	for name, b := range s.Names {
		if !listed[name] && !slices.ContainsFunc(b.Decls, isFolderLink) {
			b.Access = min(b.Access, Hidden)
			s.Names[name] = b
		}
	}
	for name := range listed {
		b := s.Get(name)
		if b.Decls == nil {
			b.Decls = []*Decl{{Name: name, Kind: Imported, Access: Public, File: s.owner.File, Unreal: true}}
		}
		b.Access = Public
		s.Names[name] = b
	}
}

// isFolderLink reports whether a name is that of a file in a package's folder.
func isFolderLink(d *Decl) bool { return d.File == nil }

// Within returns the names that a user can write after one that stands for these declarations.
func (r *Release) Within(decls []*Decl) *Scope {
	if len(decls) == 1 && decls[0].Kind != Imported && decls[0].Target == nil {
		return r.ScopeOf(decls[0])
	}
	all := &Scope{Names: map[string]Binding{}, release: r}
	for _, d := range decls {
		s := r.ScopeOf(d)
		r.Spend(len(s.Names))
		all.addGaps(s.Gaps)
		for name, b := range s.Names {
			if b.Access > Private {
				all.bind(name, b.Access, b.Visible()...)
			}
		}
		if s.unfollowed != nil || s.fallbacks != nil {
			all.fallbacks = append(all.fallbacks, fallback{d, Hidden})
		}
		if g, leadsOut := r.outsideGap(d); leadsOut {
			all.addGaps([]Gap{g})
		}
	}
	return all
}

// outsideGap returns the gap of a name that stands for something which is not in the package's text.
func (r *Release) outsideGap(d *Decl) (g Gap, leadsOut bool) {
	name := d.Name
	switch {
	case d.Target != nil && len(r.Follow(d, *d.Target)) == 0:
		name = d.Target.String()
	case d.Target != nil || d.Kind != Imported:
		return Gap{}, false
	}
	g = Gap{name + ", which is made at run time or comes from another package", name, Outside}
	if d.Kind == Module {
		g.Kind = Computed
	}
	return g, true
}
