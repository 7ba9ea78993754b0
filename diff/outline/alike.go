package outline

import (
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/syntax"
)

// likenesses spare the walk what a release cannot have changed, which in most is nearly everything.
// Two texts mean the same if they are equal, and have no word that their modules import from different places.
type likenesses struct {
	*header.Comparer
	known   map[[2]*decl.Decl]bool
	rebound map[[2]*decl.Decl]map[string]bool // by two modules
	depth   int
}

func newLikenesses(c *header.Comparer) likenesses {
	return likenesses{Comparer: c, known: map[[2]*decl.Decl]bool{}, rebound: map[[2]*decl.Decl]map[string]bool{}}
}

// sameHeaders reports that none of a name's declarations can differ. A further variant for another platform is no change.
func (l *likenesses) sameHeaders(old, new []*decl.Decl) bool {
	if slices.EqualFunc(old, new, l.sameHeader) {
		return true
	}
	if l.Overloads || len(old) > len(new) || len(old) < 2 {
		return false
	}
	rest := new
	for _, a := range old {
		at := slices.IndexFunc(rest, func(b *decl.Decl) bool { return a.File != nil && b.File != nil && a.File.Path == b.File.Path })
		if at < 0 || !l.sameHeader(a, rest[at]) {
			return false
		}
		rest = rest[at+1:]
	}
	return true
}

// sameHeader reports that two declarations cannot differ, other than in their bodies and members.
func (l *likenesses) sameHeader(a, b *decl.Decl) bool {
	switch {
	case a.Implied || b.Implied || a.Forwards && b.Forwards || a.Kind != b.Kind || a.Required != b.Required || a.Detail != b.Detail:
		return false
	case a == b || a.Kind == decl.Module || a.End == 0 && a.Detail != "" && a.Sealed == b.Sealed:
		return true
	case a.HeadEnd <= a.Start || !l.sameText(a, b, (*decl.Decl).HeaderText) || a.Kind == decl.Imported && !sameTarget(a, b):
		return false
	}
	return a.Kind != decl.Class || a.Text() == b.Text() || a.Open().Sealed == b.Open().Sealed
}

func sameTarget(a, b *decl.Decl) bool {
	return a.Target == b.Target || a.Target != nil && b.Target != nil && a.Target.String() == b.Target.String()
}

func (l *likenesses) sameText(a, b *decl.Decl, textOf func(*decl.Decl) string) bool {
	if a == b {
		return true
	}
	old, new := textOf(a), textOf(b)
	if a.End == 0 || old != new && (l.SameText == nil || !l.SameText(old, new)) {
		return false
	}
	if a.Block != b.Block && (a.Block == nil || b.Block == nil || !l.sameText(a.Block, b.Block, (*decl.Decl).HeaderText)) {
		return false
	}
	if rebound := l.reboundBetween(a.EnclosingModule(), b.EnclosingModule()); len(rebound) > 0 {
		for word := range decl.Words(old) {
			if rebound[word] {
				return false
			}
		}
	}
	return true
}

// reboundBetween returns the names that two modules do not import alike, unless one has no use for the name at all.
func (l *likenesses) reboundBetween(a, b *decl.Decl) map[string]bool {
	key := [2]*decl.Decl{a, b}
	rebound, isKnown := l.rebound[key]
	if isKnown {
		return rebound
	}
	rebound = map[string]bool{}
	imports := [2]map[string]string{importsOf(a), importsOf(b)}
	for side, m := range key {
		others := imports[1-side]
		for name, target := range imports[side] {
			if other, isImported := others[name]; isImported && other != target {
				rebound[name] = true
			}
		}
		for i := 0; i < len(m.Members) && len(others) > 0; i++ {
			if d := m.Members[i]; d.Kind.IsType() && others[d.Name] != "" {
				rebound[d.Name] = true
			}
		}
	}
	l.Releases[diff.Old].Spend((len(a.Members) + len(b.Members)) / 16)
	l.rebound[key] = rebound
	return rebound
}

func importsOf(m *decl.Decl) map[string]string {
	if m.File != nil && m.File.Imports != nil {
		return m.File.Imports
	}
	imports := map[string]string{}
	for _, d := range m.Members {
		if d.Kind == decl.Imported && d.Target != nil && !d.Outward {
			imports[d.Name] = d.Target.Module + " " + strings.Join(d.Target.Path, " ")
		}
	}
	return imports
}

// areAlike reports that nothing within the declarations can differ. It reads no member of a class.
// Each pair is judged once, and one that leads back to itself is not alike.
func (l *likenesses) areAlike(old, new []*decl.Decl) bool {
	return slices.EqualFunc(old, new, func(a, b *decl.Decl) bool {
		if l.isLeaf(diff.Old, a) && l.isLeaf(diff.New, b) {
			return true
		}
		key := [2]*decl.Decl{a, b}
		isAlike, isKnown := l.known[key]
		if !isKnown && l.depth < syntax.Deepest && l.Releases[diff.Old].Spend(1) {
			l.known[key] = false
			l.depth++
			isAlike = l.isAlike(a, b)
			l.depth--
			l.known[key] = isAlike
		}
		return isAlike
	})
}

// isLeaf reports whether a declaration has no members at all.
func (l *likenesses) isLeaf(side diff.Side, d *decl.Decl) bool {
	return d.Kind != decl.Module && d.Load == nil && len(d.Members)+len(d.Bases) == 0 && l.Releases[side].Attached[d] == nil
}

func (l *likenesses) isAlike(a, b *decl.Decl) bool {
	before, after := l.Releases[diff.Old], l.Releases[diff.New]
	sameText := func(a, b *decl.Decl) bool { return l.sameText(a, b, (*decl.Decl).Text) }
	switch {
	case a.Kind == decl.Module:
		return a == b && l.isModuleAlike(a)
	case a.Kind == decl.Variable || a.Kind == decl.Constant: // an object's members may refer to others
		return false
	}
	return sameText(a, b) && slices.EqualFunc(before.Attached[a], after.Attached[b], sameText) && l.basesAreAlike(a, b)
}

func (l *likenesses) basesAreAlike(a, b *decl.Decl) bool {
	return slices.EqualFunc(a.Bases, b.Bases, func(x, y decl.Ref) bool {
		if a.Kind == decl.Module && x.Access == decl.Private {
			return true
		}
		old := l.Releases[diff.Old].Follow(a, x)
		return (old != nil || a.Kind != decl.Module) && l.areAlike(old, l.Releases[diff.New].Follow(b, y))
	})
}

// isModuleAlike looks at what an unchanged module passes on from others.
func (l *likenesses) isModuleAlike(m *decl.Decl) bool {
	before, after := l.Releases[diff.Old], l.Releases[diff.New]
	if m.Open().Gaps != nil || m.Target != nil || before.Attached[m] != nil || after.Attached[m] != nil {
		return false
	}
	ownListed := 0
	for _, d := range m.Members {
		if m.Listed[d.Name] {
			ownListed++
		} else if d.Access != decl.Public || m.Listed != nil {
			continue
		}
		old, new := before.Resolve(d), after.Resolve(d)
		if d.Owner != nil || !slices.Equal(old, new) || !l.areAlike(old, new) {
			return false
		}
	}
	return !m.File.Broken && (m.Listed != nil && ownListed == len(m.Listed) || l.basesAreAlike(m, m))
}
