package outline

import (
	"slices"

	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
)

// An impl has no name in the source, so it goes by its text, as in "<impl Sub<Span>>". That text changes when a
// type in it is renamed, or imported under another name. So an impl that only one release has waits until it
// is known what has become of every type. It is then paired with one that means the same, if there is any.

// strayImpls are the impls of one type that only one release has.
type strayImpls struct {
	scopes       [2]*decl.Scope
	lost, gained []*stop
}

// holdsBack reports whether a member is an impl that only one release has, and if so keeps it for later.
func (w *walk) holdsBack(s *stop, scopes [2]*decl.Scope) bool {
	isLost := isImpl(s.old()) && s.new() == nil
	isGained := isImpl(s.new()) && s.old() == nil
	if !isLost && !isGained {
		return false
	}
	strays := w.straysOf[s.parent]
	if strays == nil {
		strays = &strayImpls{scopes: scopes}
		w.straysOf[s.parent] = strays
		w.strays = append(w.strays, strays)
	}
	if isLost {
		strays.lost = append(strays.lost, s)
	} else {
		strays.gained = append(strays.gained, s)
	}
	return true
}

func isImpl(decls []*decl.Decl) bool { return len(decls) > 0 && decls[0].Kind == decl.Impl }

// pairImpls compares the impls that are only spelt otherwise, and lists the rest as removed or added.
func (w *walk) pairImpls(strays *strayImpls) {
	gained := map[*stop]*header.Type{}
	if strays.lost != nil {
		for _, s := range strays.gained {
			gained[s] = w.implemented(diff.New, s)
		}
	}
	for _, s := range strays.lost {
		if !w.Releases[diff.Old].Spend(len(strays.gained)) {
			return
		}
		lost := w.implemented(diff.Old, s)
		at := slices.IndexFunc(strays.gained, func(other *stop) bool { return lost != nil && w.Same(lost, gained[other]) })
		if at < 0 {
			w.compareLost(s, strays.scopes)
			continue
		}
		s.sides[diff.New] = strays.gained[at].sides[diff.New]
		strays.gained = slices.Delete(strays.gained, at, at+1)
		w.differing = append(w.differing, s)
	}
	for _, s := range strays.gained {
		w.compareGained(s, strays.scopes)
	}
}

func (w *walk) implemented(side diff.Side, s *stop) *header.Type {
	return w.Implemented(&header.Context{Release: w.Releases[side], Decl: s.sides[side].Decls[0]})
}
