package outline

import (
	"slices"

	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
)

// A type that users cannot name still reaches them through a public header, as when a function returns it.
//
// Few do, so the search starts from the other end: from the names of such types in the changed files. Only
// a public declaration whose text has one of those has its header read. The type is then walked as if it
// were a name of the entry, but what changes in it only may break, since we cannot tell what users do with it.

// unnamedCandidates returns the names of the types that the changed files declare or add to, other than
// those which users are known to be able to name.
func (w *walk) unnamedCandidates() map[string]bool {
	if w.HasUnnamed == nil {
		return nil
	}
	r := w.Releases[diff.Old]
	var modules []*decl.Decl
	for _, f := range r.Changed {
		if f.Outlined == w.Language && w.HasUnnamed(f) {
			modules = append(modules, f.Module)
		}
	}
	decl.OpenFiles(modules)
	names := map[string]bool{}
	for ; len(modules) > 0; modules = modules[1:] {
		for _, d := range modules[0].Members {
			switch {
			case d.Kind == decl.Module && d.Load == nil:
				modules = append(modules, d)
			case d.Kind.IsType() && d.Owner == nil && (w.IsNamed == nil || d.Access != decl.Public || !w.IsNamed(r, d)):
				names[d.Name] = true
			}
		}
	}
	return names
}

// queueUnnamed queues the types that the names which were visited since its last call show.
func (w *walk) queueUnnamed() {
	stops := w.showing
	w.showing = nil
	for _, s := range stops {
		if d := s.old()[0]; d.Kind.IsType() && w.visited[d] && !s.isUnnamed {
			delete(w.unnamed, d.Name)
		}
	}
	for _, s := range stops {
		if len(w.unnamed) == 0 || !w.hasSteps() {
			return
		}
		old := w.typesShown(diff.Old, s.old())
		if len(old) == 0 {
			continue
		}
		for _, after := range w.typesShown(diff.New, s.new()) {
			at := slices.IndexFunc(old, func(d *decl.Decl) bool { return d.Name == after.Name })
			if at >= 0 && !w.visited[old[at]] {
				w.visited[old[at]] = true
				w.queue = append(w.queue, w.unnamedStop(s, old[at], after))
			}
		}
	}
}

func (w *walk) unnamedStop(shown *stop, old, new *decl.Decl) *stop {
	root := shown
	for root.parent != nil {
		root = root.parent
	}
	s := w.memberStop(root, old.Name, [2]decl.Binding{})
	s.isUnnamed = true
	for side, d := range [...]*decl.Decl{old, new} {
		s.sides[side].Bound = []*decl.Decl{d}
		s.sides[side].Decls = []*decl.Decl{d}
	}
	return s
}

// typesShown returns the candidates that stand in the headers of some declarations, or of their public members.
func (w *walk) typesShown(side diff.Side, decls []*decl.Decl) (found []*decl.Decl) {
	r := w.Releases[side]
	var gather func(t *header.Type)
	gather = func(t *header.Type) {
		if t == nil {
			return
		}
		if w.unnamed[t.Name] {
			if d := w.Declaration(t); d != nil && d.Kind.IsType() && !slices.Contains(found, d) {
				found = append(found, d)
			}
		}
		for _, part := range t.Parts {
			gather(part)
		}
	}
	for _, d := range decls {
		shown := append([]*decl.Decl{d}, r.Attached[d]...)
		if d.Kind.IsType() && w.mentionsUnnamed(d.Text()) {
			shown = append(shown, d.Open().Members...)
		}
		for i, member := range shown {
			if (i == 0 || member.Access == decl.Public) && member.Kind != decl.Impl && w.mentionsUnnamed(member.HeaderText()) {
				gather(w.Read(r, member).AsType())
			}
		}
	}
	return found
}

func (w *walk) mentionsUnnamed(text string) bool {
	if len(w.unnamed) == 0 {
		return false
	}
	for word := range decl.Words(text) {
		if w.unnamed[word] {
			return true
		}
	}
	return false
}
