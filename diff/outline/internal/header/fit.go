package header

import (
	"slices"

	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/syntax"
)

// An Answer is what can be told without a compiler.
type Answer uint8

// The answers, in an order that makes min an "and" and max an "or".
const (
	No Answer = iota
	Unknown
	Yes
)

func yesOr(condition bool, otherwise Answer) Answer {
	if condition {
		return Yes
	}
	return otherwise
}

// Subtypes are what a language knows of types that can stand for others, by their canonical names.
type Subtypes struct {
	Any        []string            // are not checked at all
	Top        []string            // hold any value
	Bottom     []string            // hold none
	Primitive  []string            // have no value in common, unless Supertypes says so
	Invariant  []string            // do not hold more values when their arguments do
	Supertypes map[string][]string // all of them, and not only the nearest
}

// mostSteps bounds the work on one pair of types, whose aliases may multiply without end.
const mostSteps = 8000

// Fits tells whether a value of one type can stand where another is expected.
//
// It tries the types as they are written, since most pairs are then alike. Failing that, it replaces a name on one
// side by what that stands for, and tries again. It says No only if both types are known in full.
func (c *Comparer) Fits(from, to *Type) Answer {
	c.steps = mostSteps
	answer := c.fits(from, to)
	c.Releases[diff.New].Spend((mostSteps - c.steps) / 8)
	return answer
}

func (c *Comparer) fits(from, to *Type) Answer {
	if from == nil || to == nil {
		return yesOr(from == to, Unknown)
	}
	c.steps--
	if c.steps < 0 || c.depth > syntax.Deepest {
		return Unknown
	}
	c.depth++
	defer func() { c.depth-- }()
	answer := c.fitsAsWritten(from, to)
	if answer == Yes {
		return Yes
	}
	pair := [2]sided{c.sidedOf(from), c.sidedOf(to)}
	if pair[0].decl != nil && pair[1].decl != nil {
		if pair[0].decl.Kind == decl.Class && c.sameName(from, to) == Yes { // its arguments have spoken
			return answer
		}
		if c.assumed[pair] { // two types that lead back to themselves are alike if all else in them is
			return Yes
		}
		c.assumed[pair] = true
		defer delete(c.assumed, pair)
	}
	least := No
	if answer == Unknown && from.Name == to.Name { // the one that we cannot see into may stand for the same
		least = Unknown
	}
	if expansion := c.Expanded(from); expansion != nil {
		return max(least, c.fits(expansion, to))
	}
	if expansion := c.Expanded(to); expansion != nil {
		return max(least, c.fits(from, expansion))
	}
	return answer
}

func (c *Comparer) sidedOf(t *Type) sided {
	if d := c.Declaration(t); d != nil {
		return sided{t.In.Release, d}
	}
	return sided{}
}

func (c *Comparer) fitsAsWritten(from, to *Type) Answer {
	if c.Subtypes != nil {
		return c.isSubtype(from, to)
	}
	switch {
	case from.Shape == Named && to.Shape == Named:
		answer := c.sameName(from, to)
		if answer == Yes && len(from.Parts) != len(to.Parts) { // an argument may have a default
			return Unknown
		} else if answer != Yes {
			return answer
		}
	case from.Shape == Opaque || to.Shape == Opaque:
		return yesOr(from.Name == to.Name && c.sameParts(from, to) == Yes, Unknown)
	case from.Parameter() >= 0 || to.Parameter() >= 0:
		return Unknown
	case from.Shape != to.Shape || from.Name != to.Name:
		return No
	}
	return c.sameParts(from, to)
}

func (c *Comparer) sameParts(a, b *Type) Answer {
	answer := yesOr(len(a.Parts) == len(b.Parts), No)
	for i := 0; i < len(a.Parts) && answer != No; i++ {
		x, y := a.Parts[i], b.Parts[i]
		isLabelledAlike := x.Rest == y.Rest && x.Optional == y.Optional && (a.Shape != Object || x.Label == y.Label)
		answer = min(answer, yesOr(isLabelledAlike, No), c.fits(x, y))
		if c.Subtypes != nil && !sameWords(x, y) {
			answer = min(answer, c.fits(y, x))
		}
	}
	return answer
}

func (c *Comparer) isSubtype(from, to *Type) Answer {
	known := c.Subtypes
	switch {
	case from.Is(known.Any...) || to.Is(known.Any...) || to.Is(known.Top...) || from.Is(known.Bottom...):
		return Yes
	case from.Shape == Union:
		answer := Yes
		for _, choice := range from.Parts {
			answer = min(answer, c.fits(choice, to))
		}
		return answer
	case to.Shape == Union:
		return c.fitsAChoice(from, to)
	case from.Shape == Literal && to.Shape == Literal:
		return yesOr(from.Name == to.Name, No)
	case from.Shape == Literal:
		return c.fits(from.Parts[0], to)
	case to.Shape == Literal:
		return c.apart(from, to.Parts[0])
	case from.Shape == Named && to.Shape == Named:
		return c.isNamedSubtype(from, to)
	case from.Shape == Function && to.Shape == Function:
		return c.functionFits(from, to)
	case from.Shape == Function && c.soleCall(to) != nil:
		return c.fits(from, c.soleCall(to))
	case to.Shape == Function && c.soleCall(from) != nil:
		return c.fits(c.soleCall(from), to)
	case to.Is("readonly") && !from.Is("readonly"):
		return c.fits(from, to.Part(0))
	case from.Shape == to.Shape && from.Shape != Object && from.Name == to.Name && c.sameParts(from, to) == Yes:
		return Yes
	case from.Is(Intersection) || to.Is(Intersection) || from.Shape == Object && to.Shape == Object:
		return c.objectFits(from, to)
	case to.Shape == Named && slices.Contains(known.Supertypes[from.shapeName()], c.Outside(to)):
		return Yes
	}
	return c.apart(from, to)
}

// shapeName is the name under which Supertypes has a type that is written out.
func (t *Type) shapeName() string {
	return map[Shape]string{Function: "(function)", Object: "(object)"}[t.Shape]
}

// fitsAChoice looks for a choice of the same name before it compares any by its members, since unions of
// hundreds of literals or interfaces are common.
func (c *Comparer) fitsAChoice(from, union *Type) Answer {
	fitsNamesake := func(choice *Type) bool { return choice.Name == from.Name && c.fits(from, choice) == Yes }
	isName := from.Shape == Named || from.Shape == Literal
	if isName && slices.ContainsFunc(union.Parts, fitsNamesake) {
		return Yes
	}
	if expansion := c.Expanded(from); expansion != nil && expansion.Shape == Union {
		return c.fits(expansion, union)
	}
	choices := c.choicesOf(union, 0)
	if isName && len(choices) != len(union.Parts) && slices.ContainsFunc(choices, fitsNamesake) {
		return Yes
	}
	answer := No
	for i := 0; i < len(choices) && answer != Yes; i++ {
		answer = max(answer, c.fits(from, choices[i]))
	}
	return answer
}

// choicesOf returns the choices of a union, with those of the unions that it names in their places.
func (c *Comparer) choicesOf(union *Type, depth int) (choices []*Type) {
	c.steps -= len(union.Parts) / 16
	for _, choice := range union.Parts {
		inner := choice
		if d := c.Declaration(choice); d != nil && d.Kind != decl.Class {
			inner = c.Expanded(choice)
		}
		if inner != nil && inner.Shape == Union && depth < syntax.Deepest && c.steps > 0 {
			c.steps--
			choices = append(choices, c.choicesOf(inner, depth+1)...)
		} else {
			choices = append(choices, choice)
		}
	}
	return choices
}

// apart answers for two types of which neither is known to be a subtype of the other.
func (c *Comparer) apart(from, to *Type) Answer {
	isPrimitive := func(t *Type) bool { return t.Ref == nil && t.Shape == Named && t.Is(c.Subtypes.Primitive...) }
	isKnown := func(t *Type) bool { return isPrimitive(t) || t.Shape == Function || t.Is("Array", "Promise") }
	isAbsence := from.Is("undefined", "null") && to.Shape != Opaque && to.Parameter() < 0 && c.Outside(to) == ""
	if isAbsence || isKnown(from) && isKnown(to) || isPrimitive(to) && from.Shape == Object {
		return No
	}
	return Unknown
}

func (c *Comparer) isNamedSubtype(from, to *Type) Answer {
	if c.sameName(from, to) == Yes {
		return c.argumentsFit(from, to)
	}
	candidates := []*Type{from}
	if d := c.Declaration(from); d != nil {
		candidates = append(candidates, c.Ancestors(from.In.Release, d)...)
	}
	for _, candidate := range candidates {
		isSame := candidate != from && candidate.Shape == Named && c.sameName(candidate, to) == Yes
		if isSame || slices.Contains(c.Subtypes.Supertypes[c.Outside(candidate)], to.Name) {
			if candidate != from { // whose arguments are in the terms of its heir
				return Yes
			}
			return c.argumentsFit(from, to)
		}
	}
	return c.apart(from, to)
}

// argumentsFit passes over the arguments that only one side gives, since they then have defaults.
func (c *Comparer) argumentsFit(from, to *Type) Answer {
	answer := Yes
	for i := range min(len(from.Parts), len(to.Parts)) {
		answer = min(answer, c.fits(from.Parts[i], to.Parts[i]))
		if !sameWords(from.Parts[i], to.Parts[i]) && from.Is(c.Subtypes.Invariant...) {
			answer = min(answer, c.fits(to.Parts[i], from.Parts[i]))
		}
	}
	if answer == No && !from.Is("Array", "Promise") { // the type may make no use of the argument
		return Unknown
	}
	return answer
}
