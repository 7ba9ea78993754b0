package outline

import (
	"slices"

	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
)

// compareWays looks at the other ways to load an entry than the one that the walk takes. It
// compares only which names they export, since those files are mostly built.
func (w *walk) compareWays(s *stop, old, new []decl.Way) {
	var o header.Outcome
	for _, before := range old {
		at := slices.IndexFunc(new, func(way decl.Way) bool { return way.Name == before.Name })
		if before.Decl == nil || at < 0 {
			continue
		}
		after := new[at]
		switch {
		case after.Decl == nil:
			o.Add(header.Breaks, Reason{Kind: header.LoadingRemoved, Detail: before.Name})
		case after.Hazard != before.Hazard && after.Hazard != "":
			o.Add(header.MayBreak, Reason{Kind: header.OtherKind, Detail: after.Hazard})
			s.wayAtRisk = before.Name
		case before.Decl != s.sides[diff.Old].Bound[0] || after.Decl != s.sides[diff.New].Bound[0]:
			w.compareExports(s, before.Decl, after.Decl)
		}
	}
	if o.Differs {
		w.list.changedWays(s, &o)
	}
}

// compareExports lists the names that a way has lost, though the one that the walk takes still has them.
func (w *walk) compareExports(s *stop, old, new *decl.Decl) {
	var scopes [2]*decl.Scope
	decl.OpenFiles([]*decl.Decl{old, new})
	for side, m := range [...]*decl.Decl{old, new} {
		scopes[side] = w.Releases[side].Within(w.Releases[side].Resolve(m))
	}
	if len(scopes[diff.New].AllGaps()) > 0 || len(publicNames(scopes[diff.New])) == 0 {
		return // it is built in a manner that we cannot follow, and the types speak for it
	}
	promised := w.Releases[diff.New].Within(s.new())
	for _, name := range publicNames(scopes[diff.Old]) {
		isLost := scopes[diff.New].Get(name).Access == decl.Private && name != "" && name != "default"
		if isLost && promised.Get(name).Access == decl.Public {
			lost := w.memberStop(s, name, [2]decl.Binding{scopes[diff.Old].Get(name)})
			w.list.removedFrom(lost, new.File.Path)
		}
	}
}
