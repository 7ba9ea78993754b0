package outline

import (
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
)

// mayDiffer reports whether there is anything to judge of a name, without reading a header.
func (w *walk) mayDiffer(s *stop) bool {
	if !w.likeness.sameHeaders(s.old(), s.new()) || s.optional[diff.Old] != s.optional[diff.New] || w.isNewlyDeprecated(s) {
		return true
	}
	if w.Available == nil || s.isUnnamed {
		return false
	}
	var o header.Outcome
	w.Available(&s.sides[diff.Old], &s.sides[diff.New], &o)
	return o.Differs
}

// judge lists a name whose header differs, or that is newly deprecated.
func (w *walk) judge(s *stop) {
	if w.isInternal(s.old()) || w.list.repeats(s) {
		return
	}
	if s.hasDefault && s.wayAtRisk != "" { // an import gets the default, and for require the entry is listed already
		return
	}
	isSealed := w.isSealed(s.parent)
	o := w.Compare(s.old(), s.new(), isSealed)
	if verdict := w.newRequirement(s, o); !isSealed && verdict != header.Harmless {
		o.Add(verdict, Reason{Kind: NewlyRequired})
	}
	if s.optional[diff.New] && !s.optional[diff.Old] && s.old()[0].Required {
		o.Add(header.MayBreak, Reason{Kind: header.ModifierAdded, Detail: "optional"})
	}
	if isUnknown(s.old()) && !isUnreal(s.old()) && !isUnknown(s.new()) {
		o.Add(header.MayBreak, Reason{Kind: header.OtherKind, Detail: "a name that is no longer made on demand"})
	}
	if w.Available != nil && !s.isUnnamed {
		w.Available(&s.sides[diff.Old], &s.sides[diff.New], o)
	}
	isDeprecated := w.isNewlyDeprecated(s)
	if o.Differs || isDeprecated {
		w.list.changed(s, o, isDeprecated)
	}
}

// newRequirement tells whether implementers must now supply a name that they had, or another overload of it.
func (w *walk) newRequirement(s *stop, o *header.Outcome) header.Verdict {
	wasRequired := func(d *decl.Decl) bool {
		return !s.optional[diff.Old] && w.Requirement(w.Releases[diff.Old], d) != header.Harmless
	}
	switch {
	case w.Overrides != nil && len(o.Old) == 0 && len(o.New) > 0:
		return w.requirement(s, header.Decls(o.New))
	case s.old()[0].Kind != s.new()[0].Kind || slices.ContainsFunc(s.old(), wasRequired):
		return header.Harmless
	}
	return w.requirement(s, s.new())
}

// requirement tells what it means to those who implement, build or match a name's owner if they lack the declarations.
func (w *walk) requirement(s *stop, decls []*decl.Decl) header.Verdict {
	verdict := header.Harmless
	for _, d := range decls {
		verdict = w.Requirement(w.Releases[diff.New], d)
		if verdict == header.Harmless || s.optional[diff.New] {
			return header.Harmless
		}
	}
	return verdict
}

func (w *walk) isNewlyDeprecated(s *stop) bool {
	isDeprecated := func(standing *header.Standing) bool {
		return !slices.ContainsFunc(standing.Decls, w.isCurrent) || !slices.ContainsFunc(standing.Bound, w.isCurrent)
	}
	if slices.Equal(s.old(), s.new()) && slices.Equal(s.sides[diff.Old].Bound, s.sides[diff.New].Bound) {
		return false
	}
	return isDeprecated(&s.sides[diff.New]) && !isDeprecated(&s.sides[diff.Old])
}

// isInternal reports whether the comments of a name tell users to keep off.
func (w *walk) isInternal(decls []*decl.Decl) bool {
	return !slices.ContainsFunc(decls, func(d *decl.Decl) bool { return !w.isMarked(d, w.Internal) })
}

func (w *walk) isCurrent(d *decl.Decl) bool { return !d.Deprecated && !w.isMarked(d, w.Deprecation) }

// A marking is a mark that a file may have somewhere.
type marking struct {
	file *decl.File
	mark string
}

// isMarked looks for a mark in the comments and attributes before a name. Most files have none at all.
func (w *walk) isMarked(d *decl.Decl, mark string) bool {
	if mark == "" || d.End == 0 {
		return false
	}
	key := marking{d.File, mark}
	isInFile, isKnown := w.markings[key]
	if !isKnown {
		isInFile = strings.Contains(d.File.Text, mark)
		w.markings[key] = isInFile
	}
	return isInFile && strings.Contains(d.Before(), mark)
}
