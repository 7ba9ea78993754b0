package outline

import (
	"slices"

	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
)

// compareMember lists a name that only one release has, and queues one that both have.
func (w *walk) compareMember(owner *stop, scopes [2]*decl.Scope, name string) {
	bindings := [2]decl.Binding{scopes[diff.Old].Get(name), scopes[diff.New].Get(name)}
	if name == "" {
		w.supplyConstructors(owner, &bindings)
	}
	s := w.memberStop(owner, name, bindings)
	old, new := bindings[diff.Old], bindings[diff.New]
	switch {
	case !w.hasSteps() || w.isOutOfReach(owner, s.old()):
	case w.holdsBack(s, scopes):
	case name == "" && !w.OwnConstructors && (old.Decls == nil && !owner.old()[0].Kind.IsType() || new.Decls == nil && !owner.new()[0].Kind.IsType()):
		// A function has become a class or the reverse, which the owner's own entry says.
	case new.Access == decl.Private || isUnreal(new.Decls) && !isUnreal(old.Decls) && old.Access == decl.Public:
		w.compareLost(s, scopes)
	case old.Access == decl.Private:
		w.compareGained(s, scopes)
	case old.Access == decl.Public && !w.isSettled(s):
		w.queue = append(w.queue, s)
	}
}

func (w *walk) memberStop(owner *stop, name string, bindings [2]decl.Binding) *stop {
	s := &stop{parent: owner, entry: owner.entry, word: name, inModule: owner.inModule, isUnnamed: owner.isUnnamed}
	if name != "" {
		isOfValue := owner.parent != nil || slices.ContainsFunc(bindings[:], belongsToValue)
		s.inModule = slices.ContainsFunc(owner.old(), func(d *decl.Decl) bool {
			return d.Kind == decl.Module && (d.Target == nil || !isOfValue)
		})
	}
	for side, b := range bindings {
		s.optional[side] = b.Optional
		standing := &s.sides[side]
		standing.Release = w.Releases[side]
		standing.Parent = &owner.sides[side]
		if b.Access > decl.Private {
			standing.Bound = b.Visible()
			standing.Decls = standing.Release.Resolve(standing.Bound...)
		}
	}
	return s
}

// compareDefault holds what a script exported as a whole against what is now its default export, which an import still gets.
func (w *walk) compareDefault(entry *stop, scopes [2]*decl.Scope) {
	if entry.parent != nil || entry.new()[0].Kind != decl.Module {
		return
	}
	isValue := func(d *decl.Decl) bool { return d.Kind != decl.Module && d.Kind != decl.Imported }
	at := slices.IndexFunc(entry.old(), isValue)
	fallback := scopes[diff.New].Get("default")
	if at < 0 || fallback.Access != decl.Public || slices.ContainsFunc(entry.new(), isValue) {
		return
	}
	whole := entry.old()[at : at+1]
	s := w.memberStop(entry, "default", [2]decl.Binding{diff.New: fallback})
	s.sides[diff.Old].Bound = whole
	s.sides[diff.Old].Decls = whole
	w.queue = append(w.queue, s)
	entry.hasDefault = true
}

// belongsToValue tells a member of the class or function that a script exports as a whole from an export of its own.
// Users get to the first through any variable.
func belongsToValue(b decl.Binding) bool {
	return slices.ContainsFunc(b.Decls, func(d *decl.Decl) bool {
		return d.Owner != nil || d.Parent != nil && d.Parent.Kind == decl.Class
	})
}

// supplyConstructors gives a class that declares no constructor the one that it has anyway.
func (w *walk) supplyConstructors(owner *stop, bindings *[2]decl.Binding) {
	for side, b := range bindings {
		class := owner.sides[side].Decls[0]
		if b.Decls != nil || w.Implicit == nil || class.Kind != decl.Class {
			continue
		}
		if implicit := w.Implicit(class); implicit != nil {
			bindings[side] = decl.Binding{Decls: []*decl.Decl{implicit}, Access: decl.Public}
		}
	}
}

func isUnreal(decls []*decl.Decl) bool {
	return len(decls) > 0 && !slices.ContainsFunc(decls, func(d *decl.Decl) bool { return !d.Unreal })
}

// compareGained lists a name that the old release is not seen to have, unless it may have had it all along.
func (w *walk) compareGained(s *stop, scopes [2]*decl.Scope) {
	g, isHidden := w.hiding(diff.Old, scopes, s)
	if isHidden && g.Kind != decl.Inherited {
		return
	}
	verdict := w.requirement(s, s.new())
	if verdict != header.Harmless && (isHidden || w.isSealed(s.parent)) {
		verdict = header.Harmless
	}
	if w.StarsMerge && len(s.parent.old()) > 1 { // it may be in a variant for a new platform
		verdict = verdict.AtMostDoubt()
	}
	w.list.added(s, verdict)
}

// compareLost lists a name that the new release is not seen to have when it runs.
func (w *walk) compareLost(s *stop, scopes [2]*decl.Scope) {
	g, isHidden := w.hiding(diff.New, scopes, s)
	gaps := scopes[diff.New].AllGaps()
	isPromised := s.new() != nil && len(gaps) > 0
	switch {
	case isHidden && g.Kind == decl.Typed && s.parent.new()[0].Kind != decl.Class, w.isInternal(s.old()):
	case s.parent.parent == nil && s.parent.new()[0].Kind == decl.Module && belongsToValue(scopes[diff.Old].Get(s.word)):
		// A script no longer exports a class as a whole, which its own entry says.
	case isPromised && !isUnknown(s.new()): // type checkers are told what is loaded on demand
		w.queue = append(w.queue, s)
	case isPromised:
		w.list.removed(s, &gaps[0])
	case isHidden:
		w.list.removed(s, &g)
	case isUnknown(s.old()):
		w.list.removed(s, &decl.Gap{What: "what the old release made on demand"})
	default:
		w.list.removed(s, nil)
	}
}

// hiding returns a gap on one side that may hold a name which only the other side is seen to have.
func (w *walk) hiding(side diff.Side, scopes [2]*decl.Scope, s *stop) (decl.Gap, bool) {
	seen := s.sides[1-side].Decls
	isMethod := slices.ContainsFunc(seen, func(d *decl.Decl) bool { return d.Kind == decl.Function })
	others := scopes[1-side].AllGaps()
	for _, g := range scopes[side].AllGaps() {
		isNew := !slices.ContainsFunc(others, func(other decl.Gap) bool { return other.Text == g.Text })
		mayHide := isNew && (s.word != "" || g.Kind == decl.Typed) // a type that is written out may be that of a function
		if g.Kind == decl.Inherited {
			mayHide = isMethod || mayHide && w.Overrides == nil
		}
		if g.Kind == decl.Damaged || g.Kind == decl.Outside || mayHide {
			return g, true
		}
	}
	if w.Makes == nil || len(seen) == 0 {
		return decl.Gap{}, false
	}
	return w.Makes(w.Releases[side], w.Releases[1-side], s.parent.sides[side].Decls[0], s.parent.sides[1-side].Decls[0], s.word, seen[0])
}

func differingGaps(old, new []decl.Gap) (gone, come []decl.Gap) {
	return decl.Differences(old, new, func(g decl.Gap) string { return g.Text })
}

// isSettled reports that a name has neither members nor a change, as most have not. Those need not wait in the queue.
func (w *walk) isSettled(s *stop) bool {
	old, new := s.old(), s.new()
	if len(old) != 1 || len(new) != 1 || old[0].Kind.IsType() || s.inModule && w.mentionsUnnamed(old[0].HeaderText()) {
		return false
	}
	return w.likeness.isLeaf(diff.Old, old[0]) && w.likeness.isLeaf(diff.New, new[0]) && !w.mayDiffer(s)
}

// isOutOfReach reports whether a member was only for the heirs of a class that could have none.
func (w *walk) isOutOfReach(owner *stop, decls []*decl.Decl) bool {
	isForAll := func(d *decl.Decl) bool { return d.Access == decl.Public && !w.IsForHeirs(d) }
	return w.IsForHeirs != nil && len(decls) > 0 && !slices.ContainsFunc(decls, isForAll) && w.isSealed(owner)
}

// isSealed reports whether users could not implement, build or match what a stop stood for.
func (w *walk) isSealed(s *stop) bool {
	return s != nil && slices.ContainsFunc(s.old(), func(d *decl.Decl) bool { return w.Sealed(w.Releases[diff.Old], d) })
}
