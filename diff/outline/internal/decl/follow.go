package decl

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/diff/syntax"
)

// Follow returns the declarations that a reference in from leads to, or none if it leaves the package.
func (r *Release) Follow(from *Decl, to Ref) []*Decl {
	bound, rest := r.reach(from, to)
	if len(rest) > 0 {
		return nil
	}
	return r.Resolve(bound...)
}

// Step returns what an import or an alias names, which may be another such.
func (r *Release) Step(d *Decl) []*Decl {
	if d.Target == nil {
		return nil
	}
	bound, rest := r.reach(d, *d.Target)
	if len(rest) > 0 {
		return nil
	}
	return bound
}

// reach goes along a reference as far as it can. It returns the declarations of the last name
// that it found, unresolved, and the words after that.
func (r *Release) reach(from *Decl, to Ref) (bound []*Decl, rest []string) {
	rest = to.Path
	if to.Module != "" {
		if m := r.Language.Module(r, from, to.Module); m != nil {
			bound = []*Decl{m}
		}
	} else if len(rest) > 0 {
		bound = r.Around(from, rest[0])
		rest = rest[1:]
	}
	for ; len(rest) > 0; rest = rest[1:] {
		var members []*Decl
		for _, d := range r.Resolve(bound...) {
			b := r.ScopeOf(d).Get(rest[0])
			if len(rest) > 1 { // a private module may share a public function's name
				members = append(members, b.Decls...)
			} else {
				members = append(members, b.Visible()...)
			}
		}
		if members == nil {
			break
		}
		bound = members
	}
	return bound, rest
}

// Locate returns what a reference leads to: declarations of the package, or else a name outside it, with dots.
func (r *Release) Locate(from *Decl, to Ref) (own []*Decl, outside string) {
	bound, rest := r.reach(from, to)
	found := r.Resolve(bound...)
	if len(found) == 0 {
		return nil, to.String()
	}
	isImport := func(d *Decl) bool { return d.Kind == Imported }
	own = slices.DeleteFunc(slices.Clone(found), isImport)
	if len(own) > 0 && len(rest) == 0 {
		return own, ""
	}
	start := cmp.Or(r.outsideSource(found[0], 0), found[0].Name)
	return nil, strings.Join(append([]string{start}, rest...), ".")
}

// outsideSource returns the name outside the package that an import stands for or, for a module, the one
// from which a star brings the names that it lacks. It is empty if there is no such name.
func (r *Release) outsideSource(d *Decl, depth int) string {
	var to Ref
	switch {
	case d.Kind == Imported && d.Target != nil:
		to = *d.Target
	case d.Kind == Module && r.Language.StarsMerge:
		return r.outsideStar(d)
	default:
		return ""
	}
	bound, rest := r.reach(d, to)
	found := r.Resolve(bound...)
	if len(found) == 0 || len(rest) == 0 || depth > syntax.Deepest {
		return to.String()
	}
	// The import itself leads only part of the way, to a module or to another import.
	start := r.outsideSource(found[0], depth+1)
	if start == "" {
		return to.String()
	}
	return strings.Join(append([]string{start}, rest...), ".")
}

// outsideStar returns what a module imports by a star from outside the package, unless it has several such.
func (r *Release) outsideStar(m *Decl) (source string) {
	for _, base := range m.Bases {
		if !r.Spend(1) || len(r.Follow(m, base)) > 0 {
			continue
		}
		if source != "" {
			return ""
		}
		source = base.String()
	}
	return source
}

// Around looks a name up in the scopes around a declaration, from the inside out.
func (r *Release) Around(from *Decl, name string) []*Decl {
	if from.Parent == nil { // a file's module
		return r.Local(from, name, nil)
	}
	for d := from.Parent; d != nil; d = d.Parent {
		found := r.Local(d, name, from)
		if d.Kind != Module && from.Target == nil { // a type is meant, and a field or a method of that name is none
			found = slices.DeleteFunc(found, func(d *Decl) bool { return d.Kind == Function || d.Kind == Field && d.Target == nil })
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// Local returns what a name stands for within one declaration, leaving out the import that asks for it.
func (r *Release) Local(d *Decl, name string, asker *Decl) []*Decl {
	isOther := func(d *Decl) bool { return d.Name != name || d.Outward || d == asker && !d.Kind.IsType() }
	if r.scopes[d] == nil && r.Language.BindsInOrder && r.Spend(len(d.Open().Members)/16) { // spares its star imports
		at := slices.IndexFunc(d.Members, func(d *Decl) bool { return !isOther(d) })
		if at >= 0 {
			return []*Decl{d.Members[at]}
		}
	}
	return slices.DeleteFunc(slices.Clone(r.ScopeOf(d).Get(name).Decls), isOther)
}

// Resolve replaces imports with what they stand for, and puts that before an alias. One that leads nowhere stays.
func (r *Release) Resolve(decls ...*Decl) (found []*Decl) {
	if len(decls) == 1 && decls[0].Kind != Module && decls[0].Target == nil {
		return decls[:1:1]
	}
	for _, d := range decls {
		if d.Kind == Module {
			d.Open()
		}
		if r.visiting[d] || !r.Spend(1+len(found)/8) {
			continue
		}
		var targets []*Decl
		if d.Target != nil {
			r.visiting[d] = true
			targets = r.Follow(d, *d.Target)
			delete(r.visiting, d)
		}
		if len(targets) == 0 || d.Kind != Imported || r.Attached[d] != nil {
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
