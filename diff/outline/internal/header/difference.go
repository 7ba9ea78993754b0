package header

import (
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
)

// A Case is two headers of one name that are being compared.
type Case struct {
	*Comparer
	Old, New *Header
	IsSealed bool // users could not implement the owner, if there is one

	outcome Outcome
	refuses bool // a parameter's new type does not take what the old one did
}

// A Difference is one part in which two headers differ. Its Reason says which, and is what a report gives.
type Difference struct {
	Reason
	Mark     Mark  // that was added or removed
	Replaced bool  // the other side has a mark of that name, or a bound or a base, in its place
	Old, New *Type // the types in question
	Params   [2]Param
	IsInput  bool // the types are those of a parameter
}

// Fit tells whether users' values still suit a parameter's type, or another type still suits its users.
func (c *Case) Fit(d Difference) Answer {
	if d.IsInput {
		return c.Fits(d.Old, d.New)
	}
	return c.Fits(d.New, d.Old)
}

// A MarkRule says what it means to gain a mark, and to lose it.
type MarkRule struct{ Added, Removed Verdict }

// Inert is the rule for a mark that no user depends on.
var Inert = MarkRule{Added: Harmless, Removed: Harmless}

// Of applies the rule to a difference of marks.
func (r MarkRule) Of(d Difference) Verdict {
	if d.Kind == ModifierAdded {
		return r.Added
	}
	return r.Removed
}

func (c *Case) add(d Difference) {
	verdict := c.Explain(c, d)
	c.refuses = c.refuses || d.IsInput && verdict == Breaks
	if d.Mark.IsHelper {
		d.Reason = Reason{Kind: OtherHelper}
	}
	c.outcome.Add(verdict, d.Reason)
}

// compare goes through all parts of two headers of the same role.
func (c *Case) compare() {
	if c.Old.Decl.Kind.IsType() && c.Old.Decl.Kind != c.New.Decl.Kind {
		c.compareKinds()
		return
	}
	if c.Old.Role == TypeName && c.Subtypes == nil && c.Old.Decl.Name != c.New.Decl.Name && Survives(c.Old.Decl, c.Releases[diff.New]) {
		c.outcome.Add(MayBreak, Reason{Kind: OtherKind, Detail: "another type than it stood for"})
	}
	c.compareMarks()
	c.compareGenerics()
	c.compareParams()
	c.compareTypes(Difference{Old: c.Old.Result, New: c.New.Result})
	c.compareLists(c.Old.Throws, c.New.Throws, ExceptionRemoved, ExceptionAdded)
	c.compareBases()
	if c.Old.Role == TypeName && c.Sealed(c.Releases[diff.New], c.New.Decl) && !c.Sealed(c.Releases[diff.Old], c.Old.Decl) {
		c.add(Difference{Reason: Reason{Kind: NewlyClosed}})
	}
}

// Sealed reports whether users cannot implement, build or match a type in full.
func (c *Comparer) Sealed(r *decl.Release, d *decl.Decl) bool {
	return d.Open().Sealed || d.Kind == decl.Class && c.IsSealed != nil && c.IsSealed(c, r, d)
}

// Requirement tells what it means to lack a member, to those who implement, build or match its owner.
func (c *Comparer) Requirement(r *decl.Release, d *decl.Decl) Verdict {
	if d.Required && c.Requires != nil {
		return c.Requires(c, r, d)
	}
	return BreaksIf(d.Required, Harmless)
}

// Details of what a name is now declared as.
const (
	Module  = "a module"
	foreign = "a name from another package"
)

func (c *Case) compareKinds() {
	words := map[Role]string{
		Called: "a function", Value: "a value", TypeName: "a type", Namespace: Module, Foreign: foreign,
	}
	if c.Old.Role == TypeName {
		words[TypeName] = "another sort of type"
	}
	if c.Old.Role == TypeName && c.New.Role == TypeName {
		c.compareGenerics()
	} else if c.Old.Role < TypeName && c.New.Role < TypeName && c.Merges { // a method and a field that holds a function
		c.compareMarks()
	}
	d := Difference{Reason: Reason{Kind: OtherKind, Detail: words[c.New.Role]}, Old: c.Old.AsType(), New: c.New.AsType()}
	verdict := c.Explain(c, d)
	isDefined := c.New.Role == Called || c.New.Decl.Kind == decl.Class
	if verdict == MayBreak && isDefined && c.Old.isOfUnknownMake() { // it may have been just what it is now
		d.Reason = Reason{Kind: NotCompared}
	}
	c.outcome.Add(verdict, d.Reason)
}

// isOfUnknownMake reports whether a value has no written type, and comes from a call or from a name that leads nowhere.
func (h *Header) isOfUnknownMake() bool {
	isOpaque := func(g decl.Gap) bool { return g.Kind == decl.Opaque || g.Kind == decl.Computed }
	return h.Role == Value && h.Result == nil && (h.Decl.Target != nil || slices.ContainsFunc(h.Decl.Gaps, isOpaque))
}

func (c *Case) compareMarks() {
	if slices.Equal(c.Old.Marks, c.New.Marks) {
		return
	}
	gone, come := decl.Differences(c.Old.Marks, c.New.Marks, Mark.identity)
	hasNamesake := func(marks []Mark, m Mark) bool {
		return slices.ContainsFunc(marks, func(other Mark) bool { return other.Name == m.Name })
	}
	if !c.Releases[diff.New].Spend(len(gone) * len(come) / 16) {
		return
	}
	for _, m := range gone {
		if !hasNamesake(come, m) { // or else the new one speaks for both
			c.add(Difference{Reason: Reason{Kind: ModifierRemoved, Detail: m.Text}, Mark: m})
		}
	}
	for _, m := range come {
		replaces := hasNamesake(gone, m)
		reason := Reason{Kind: ModifierAdded, Detail: m.Text, Reworded: replaces && strings.HasPrefix(m.Text, "@")}
		c.add(Difference{Reason: reason, Mark: m, Replaced: replaces})
	}
}

// compareTypes adds a difference unless the types are written alike, and their names stand for the same.
func (c *Case) compareTypes(d Difference) {
	if !sameWords(d.Old, d.New) || c.Fit(d) != Yes {
		d.Kind = OtherType
		c.add(d)
	}
}

// compareGenerics pairs type parameters by name or, where they are renamed, by position.
func (c *Case) compareGenerics() {
	old, new := c.Old.Generics, c.New.Generics
	if len(old) != len(new) {
		c.add(Difference{Reason: Reason{Kind: OtherGenerics}})
	}
	for i, before := range old {
		at := slices.IndexFunc(new, func(g Generic) bool { return g.Name == before.Name })
		if at < 0 && len(new) < len(old) {
			continue
		} else if at < 0 {
			at = i
		} else if at != i && len(old) == len(new) {
			c.outcome.Add(MayBreak, Reason{Kind: OtherGenerics})
		}
		after := new[at]
		c.compareLists(before.Bounds, after.Bounds, BoundRemoved, BoundAdded)
		if before.Default != nil && c.Fits(after.Default, before.Default) != Yes {
			c.outcome.Add(MayBreak, Reason{Kind: OtherGenerics})
		}
	}
}

// compareLists adds a difference for each type that only one list has. With one that is
// added goes one that is gone, if there is any, as what it replaces; and the reverse.
func (c *Case) compareLists(old, new []*Type, removed, added ReasonKind) {
	without := func(types, others []*Type) []*Type {
		return slices.DeleteFunc(slices.Clone(types), func(t *Type) bool {
			return slices.ContainsFunc(others, func(other *Type) bool { return c.Same(t, other) })
		})
	}
	if len(old)+len(new) == 0 || !c.Releases[diff.New].Spend(len(old)*len(new)) {
		return
	}
	gone, come := without(old, new), without(new, old)
	for _, t := range gone {
		d := Difference{Reason: Reason{Kind: removed, Detail: t.String()}, Old: t, Replaced: len(come) > 0}
		if d.Replaced {
			d.New = come[0]
		}
		c.add(d)
	}
	for _, t := range come {
		d := Difference{Reason: Reason{Kind: added, Detail: t.String()}, New: t, Replaced: len(gone) > 0}
		if d.Replaced {
			d.Old = gone[0]
		}
		c.add(d)
	}
}

// Same reports whether two types are known to be the same.
func (c *Comparer) Same(a, b *Type) bool {
	return c.Fits(a, b) == Yes && (c.Subtypes == nil || c.Fits(b, a) == Yes)
}

// compareBases looks at all ancestors, so that a base may move further up. One that users cannot
// name matters only by its members, which are compared anyway.
func (c *Case) compareBases() {
	if slices.EqualFunc(c.Old.Bases, c.New.Bases, c.Same) {
		return
	}
	c.outcome.Differs = true
	var ancestors [2][]*Type
	for side, h := range [...]*Header{c.Old, c.New} {
		r := c.Releases[side]
		ancestors[side] = slices.DeleteFunc(slices.Clone(c.Ancestors(r, h.Decl)), func(t *Type) bool {
			d := c.Declaration(t)
			return d != nil && !c.isNamed(r, d)
		})
	}
	if !c.Releases[diff.New].Spend(len(ancestors[diff.Old]) * len(ancestors[diff.New])) {
		return
	}
	for _, t := range ancestors[diff.Old] {
		twin := c.namesake(t, c.Ancestors(c.Releases[diff.New], c.New.Decl))
		if twin == nil {
			c.add(Difference{Reason: Reason{Kind: BaseRemoved, Detail: t.Name}, Old: t})
		} else if slices.Contains(c.Old.Bases, t) && slices.Contains(c.New.Bases, twin) && !c.Same(t, twin) {
			c.add(Difference{Reason: Reason{Kind: BaseRemoved, Detail: t.String()}, Old: t, New: twin, Replaced: true})
		}
	}
	for _, t := range ancestors[diff.New] {
		if c.namesake(t, c.Ancestors(c.Releases[diff.Old], c.Old.Decl)) == nil {
			c.add(Difference{Reason: Reason{Kind: BaseAdded, Detail: t.Name}, New: t})
		}
	}
}

// namesake returns the type in a list that is t, or may be, whatever its arguments.
func (c *Comparer) namesake(t *Type, list []*Type) *Type {
	for _, other := range list {
		if t.Name == other.Name || t.Shape == Named && other.Shape == Named && c.sameName(t, other) == Yes {
			return other
		}
	}
	return nil
}

func (c *Comparer) isNamed(r *decl.Release, d *decl.Decl) bool {
	return c.twins[d] != nil || d.Access == decl.Public && (c.IsNamed == nil || c.IsNamed(r, d))
}

// GainsOutsideBase reports whether the new header has an ancestor from another package that the old one lacked.
// That may well derive from one that seems to be lost.
func (c *Case) GainsOutsideBase() bool {
	old := c.Ancestors(c.Releases[diff.Old], c.Old.Decl)
	return slices.ContainsFunc(c.Ancestors(c.Releases[diff.New], c.New.Decl), func(t *Type) bool {
		return c.Declaration(t) == nil && c.namesake(t, old) == nil
	})
}
