package header

import (
	"slices"

	"diffpress/diff"
	"diffpress/diff/syntax"
)

// This file compares the types that go by what they are made of, and not by a name.

// Intersection is the mark of a type that is all of its parts at once.
const Intersection = "&"

// functionFits lets a function take fewer parameters than it is given, and return what nobody looks at.
func (c *Comparer) functionFits(from, to *Type) Answer {
	taken, given := from.Parts[:len(from.Parts)-1], to.Parts[:len(to.Parts)-1]
	answer := Yes
	for i, p := range taken {
		switch {
		case i >= len(given):
			answer = min(answer, yesOr(p.Optional, Unknown))
		case p.Rest != given[i].Rest:
			answer = min(answer, yesOr(p.Rest && p.Part(0).Is(c.Subtypes.Any...), Unknown))
		default:
			answer = min(answer, c.fits(given[i], p), yesOr(p.Optional || !given[i].Optional, Unknown))
		}
	}
	if len(given) > len(taken) && to.isOld() && from.isNew() && !slices.ContainsFunc(taken, isRest) {
		answer = min(answer, Unknown) // those who call it may pass what it no longer takes
	}
	if result := to.Parts[len(given)]; !result.Is("void") {
		answer = min(answer, c.fits(from.Parts[len(taken)], result))
	}
	return max(answer, Unknown) // a method's parameters are checked more loosely than this
}

func isRest(t *Type) bool { return t.Rest }

func (t *Type) isOld() bool { return t.In != nil && t.In.Release.Side == diff.Old }
func (t *Type) isNew() bool { return t.In != nil && t.In.Release.Side == diff.New }

// isOfOld reports whether an object or an intersection is written in the old release.
func (c *Comparer) isOfOld(t *Type) bool {
	return t.isOld() || t.In == nil && slices.ContainsFunc(t.Parts, c.isOfOld)
}

// A slot is what a member of one object has in common with its twin in another.
type slot struct {
	label    string
	overload int
}

func (t *Type) slot() slot { return slot{t.Label, t.Overload} }

// soleCall returns the function that an object is, if a call signature is all that it has, and else nil.
func (c *Comparer) soleCall(t *Type) *Type {
	if t.Shape != Object && !t.Is(Intersection) {
		return nil
	}
	members, rest := c.flatten(t, 0)
	if len(members) != 1 || rest != nil || members[0].Label != CallSignature {
		return nil
	}
	return members[0]
}

// objectFits compares members by name. One that only the old type has is lost to users whichever way
// the value goes: they can neither read it, nor write it in a literal.
func (c *Comparer) objectFits(from, to *Type) Answer {
	given, givenRest := c.flatten(from, 0)
	wanted, wantedRest := c.flatten(to, 0)
	answer := Yes
	for _, part := range wantedRest {
		answer = min(answer, yesOr(len(givenRest) > 0 && c.fitsAChoiceOf(givenRest, part), Unknown))
	}
	byLabel := make(map[slot]*Type, len(given))
	for _, member := range given {
		byLabel[member.slot()] = member
	}
	for _, member := range wanted {
		twin := byLabel[member.slot()]
		delete(byLabel, member.slot())
		if twin == nil {
			answer = min(answer, yesOr(member.Optional && !c.isOfOld(to), Unknown))
		} else {
			answer = min(answer, c.fits(twin, member), yesOr(member.Optional || !twin.Optional, Unknown))
		}
	}
	if len(byLabel) > 0 && c.isOfOld(from) {
		return min(answer, Unknown)
	}
	return answer
}

func (c *Comparer) fitsAChoiceOf(parts []*Type, to *Type) bool {
	return slices.ContainsFunc(parts, func(part *Type) bool { return c.fits(part, to) == Yes })
}

// MembersOf returns the members of an object type, if all of them are known.
func (c *Comparer) MembersOf(t *Type) (members []*Type, areKnown bool) {
	if c.depth <= 1 { // no comparison is under way
		c.steps = mostSteps
	}
	members, rest := c.flatten(t, 0)
	return members, rest == nil
}

// flatten returns the members of an object or an intersection, each overload once, and the parts that have none to show.
func (c *Comparer) flatten(t *Type, depth int) (members, rest []*Type) {
	c.steps -= 1 + len(t.Parts)/8
	switch {
	case c.steps < 0 || depth > syntax.Deepest:
		return nil, []*Type{t}
	case t.Shape == Object:
		return t.Parts, nil
	case t.Shape == Union && depth > 0 && len(t.Parts) == 2 && t.Parts[1].Is("undefined"): // which no intersection admits
		return c.flatten(t.Parts[0], depth+1)
	case !t.Is(Intersection):
		if expansion := c.Expanded(t); expansion != nil {
			members, rest = c.flatten(expansion, depth+1)
			if members != nil || rest == nil {
				return members, rest
			}
		}
		return nil, []*Type{t}
	}
	seen := map[slot]bool{}
	for _, part := range t.Parts {
		own, others := c.flatten(part, depth+1)
		rest = append(rest, others...)
		for _, member := range own {
			if !seen[member.slot()] {
				seen[member.slot()] = true
				members = append(members, member)
			}
		}
	}
	return members, rest
}

// FunctionIn returns how a value is called if its type is that of a function, and else nil.
func (c *Comparer) FunctionIn(t *Type) *Header {
	for range syntax.Deepest {
		if t == nil || t.Shape == Function {
			break
		}
		t = c.Expanded(t)
	}
	if t == nil || t.Shape != Function {
		return nil
	}
	last := len(t.Parts) - 1
	h := &Header{Role: Called, Result: t.Parts[last], in: t.In}
	for _, part := range t.Parts[:last] {
		p := Param{Name: part.Label, Type: part, Optional: part.Optional}
		if part.Rest {
			p.Passed = RestByPosition
		}
		h.Params = append(h.Params, p)
	}
	return h
}
