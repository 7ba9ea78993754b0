package trace

import (
	"slices"
	"strings"

	"diffpress/diff"
)

const (
	// How many atoms of a source, beyond the neighbours' partners, are still the same place.
	// A minifier turns statements round, and a compiler does not.
	readableSlack = 2
	minifiedSlack = 12
	touchSlack    = 4 // the change itself must be closer than the atom that it brought
	// farthest is how many atoms away a neighbour can say where an atom comes from.
	farthest = 96
	// strayLimit is how many unchanged atoms without a partner may lie on the way to that neighbour.
	strayLimit = 2
	// statement is about the most atoms in one import or export.
	statement = 32
)

// A judge decides which changed atoms of a build its sources explain, once the two are aligned.
type judge struct {
	build, source excerpt
	minified      bool
	isConstant    func(side diff.Side, c constant) bool
	listable      [2]map[string]bool // by key
}

// takesPart reports whether an atom is one to align. Of minified code, only values stay in order.
func (j *judge) takesPart(a *atom) bool {
	if j.minified {
		return a.kind >= name && a.proof != nearby && !a.isShortName()
	}
	return a.proof <= qualifier
}

// unexplained returns the indexes of a side's atoms that only the build has, in order.
func (j *judge) unexplained(side diff.Side) (found []int) {
	j.findListable(side)
	atoms := j.build[side]
	for i := range atoms {
		switch a := &atoms[i]; {
		case a.changed() && !j.explains(side, i),
			side == diff.New && !j.minified && (j.isStale(i) || j.breaksOrder(i) || j.endsEarly(i)):
			found = append(found, i)
		}
	}
	return slices.DeleteFunc(found, func(i int) bool { return onlySeparates(atoms, i) })
}

// onlySeparates reports whether an atom is a comma or a semicolon that came or went with the item beside it.
// That item is judged for itself.
func onlySeparates(atoms []atom, i int) bool {
	if !atoms[i].is(",", ";") || !atoms[i].changed() || i == 0 || i+1 == len(atoms) {
		return false
	}
	before, after := &atoms[i-1], &atoms[i+1]
	otherVersionHasMore := after.twin-before.twin > 2
	return before.changed() || after.changed() || otherVersionHasMore
}

// findListable notes which of the build's listed atoms are on the sources' changed lines.
func (j *judge) findListable(side diff.Side) {
	listable := map[string]bool{}
	for i := range j.build[side] {
		if a := &j.build[side][i]; a.proof == listed {
			listable[a.key] = false
		}
	}
	j.listable[side] = listable
	if len(listable) == 0 {
		return
	}
	note := func(key string) {
		if _, wanted := listable[key]; wanted {
			listable[key] = true
		}
	}
	for i := range j.source[side] {
		if a := &j.source[side][i]; a.inEdit && a.kind >= name {
			note(a.key)
		}
	}
	for i := range j.build[1-side] {
		if a := &j.build[1-side][i]; a.proof == listed && a.changed() { // an import may change places
			note(a.key)
		}
	}
}

func (j *judge) explains(side diff.Side, i int) bool {
	atoms := j.build[side]
	switch a := &atoms[i]; {
	case a.proof == exempt, a.proof == listed && j.listable[side][a.key]:
		return true
	case a.kind >= number && !a.matched() && j.isInlined(side, i):
		return true
	case j.minified:
		return j.hasChangeAt(side, i, minifiedSlack, a.witness()) || a.witness() == nil && j.isInListing(side, i)
	case a.proof == listed:
		return false
	case j.defaultNamed(side, i) != none:
		return atoms[j.defaultNamed(side, i)].changed() || j.hasChangeAt(side, i, readableSlack, nil)
	case a.matched():
		return j.changedAlike(side, a) && (a.kind != mark || j.followsNeighbour(side, i))
	case a.proof == qualifier:
		if i+2 >= len(atoms) || atoms[i+2].matched() && j.source[side][atoms[i+2].match].member {
			return false
		}
	case a.proof == inOrder:
		return j.isLowered(side, i)
	}
	return j.isBesideChange(side, i) || j.hasChangeAt(side, i, readableSlack, nil) || j.isInListing(side, i)
}

// isBesideChange reports whether a mark is next to a changed atom that has a partner. It then shares that one's fate.
func (j *judge) isBesideChange(side diff.Side, i int) bool {
	atoms := j.build[side]
	return atoms[i].kind <= keyword && slices.ContainsFunc(atoms[max(0, i-1):min(len(atoms), i+2)],
		func(a atom) bool { return a.changed() && a.matched() })
}

// changedAlike reports whether a changed atom's partner changed too. It is enough that the
// partner is in both versions of the build: then the two diffs only cut one change differently.
func (j *judge) changedAlike(side diff.Side, a *atom) bool {
	source := j.source[side]
	partner := &source[a.match]
	if partner.changed() || side == diff.New && partner.inEdit || j.source[1-side][partner.twin].matched() {
		return true
	}
	// Types repeat marks and names, so the alignment may have taken the wrong one of two.
	for at := max(0, int(a.match)-statement); at < min(len(source), int(a.match)+statement); at++ {
		if spare := &source[at]; spare.typed && spare.changed() && !spare.matched() && a.stands(spare) {
			return true
		}
	}
	return false
}

// followsNeighbour reports whether an operator's partner follows its left neighbour's, or is just before its right one's.
// There are few operators, so one that merely stands nearby is no evidence.
func (j *judge) followsNeighbour(side diff.Side, i int) bool {
	partner := int(j.build[side][i].match)
	left, _ := j.neighbour(side, i, -1)
	right, distance := j.neighbour(side, i, 1)
	if right > partner && right-partner <= distance+readableSlack {
		return true
	}
	return left != none && left < partner && partner-left <= farthest &&
		(j.build[side][i-1].matched() || j.build[side][i-1].proof != inOrder)
}

// isInlined reports whether a source has, at a value's place, the name of a constant with that value.
func (j *judge) isInlined(side diff.Side, i int) bool {
	value := j.build[side][i].key
	return j.hasChangeAt(side, i, readableSlack, func(source *atom) bool {
		return source.kind == name && j.isConstant(side, constant{source.key, value})
	})
}

// isLowered reports whether an atom is how an older JavaScript writes the arrow or the template at its place.
func (j *judge) isLowered(side diff.Side, i int) bool {
	const slack = 8 // an arrow follows the parameters
	atoms := j.build[side]
	if i < 2 || i+1 == len(atoms) {
		return false
	}
	switch a, before := &atoms[i], &atoms[i-1]; {
	case a.is("function") && atoms[i+1].is("("), a.is("return") && before.is("{") && atoms[i-2].is(")"):
		return j.hasChangeAt(side, i, slack, func(source *atom) bool { return source.is("=>") && !source.matched() })
	case a.is("return") && before.proof == exempt: // an arrow needs a block to declare its temporaries
		open := i - 1
		for open > 1 && atoms[open].proof == exempt {
			open--
		}
		arrow := &atoms[open-1]
		source := j.source[side]
		return atoms[open].is("{") && arrow.is("=>") && arrow.matched() &&
			int(arrow.match)+1 < len(source) && !source[arrow.match+1].is("{")
	case a.key == "concat" && a.member, a.is("(") && before.key == "concat", a.is("+"):
		return j.hasChangeAt(side, i, readableSlack, func(source *atom) bool {
			return source.kind == quoted && strings.HasSuffix(source.text, "${") &&
				(!source.matched() || !strings.HasSuffix(atoms[source.match].text, "${"))
		})
	}
	return false
}

// defaultNamed looks for the "const name =" that a bundler writes for "export default", with the atom in it.
// It returns the first matched atom of the value, or none.
func (j *judge) defaultNamed(side diff.Side, i int) int {
	atoms := j.build[side]
	for start := max(0, i-2); start <= min(i, len(atoms)-3); start++ {
		if !atoms[start].is("var", "const") || atoms[start+1].kind != name || !atoms[start+2].is("=") {
			continue
		}
		value, distance := j.neighbour(side, start+2, 1)
		if distance <= 3 && slices.ContainsFunc(j.source[side][max(0, value-distance-1):max(0, value)],
			func(a atom) bool { return a.is("default") }) {
			return start + 2 + distance
		}
	}
	return none
}

// isInListing reports whether an atom is beside an import or export that changed as the sources did.
func (j *judge) isInListing(side diff.Side, i int) bool {
	atoms := j.build[side]
	for _, direction := range [...]int{-1, 1} {
		for at := i; at >= 0 && at < len(atoms) && max(at-i, i-at) < statement; at += direction {
			a := &atoms[at]
			if a.proof == listed && a.changed() && j.listable[side][a.key] {
				return true
			} else if a.proof == inOrder && !a.changed() || a.window != atoms[i].window {
				break
			}
		}
	}
	return false
}

// hasChangeAt reports whether a source changed at the place that an atom's neighbours point to,
// and has an atom there that witness accepts. The atom's own partner does not count as a neighbour.
func (j *judge) hasChangeAt(side diff.Side, i, slack int, witness func(*atom) bool) bool {
	source := j.source[side]
	holds := func(from, to int, window int32) bool {
		has := func(slack int, test func(*atom) bool) bool {
			for at := max(0, from-slack); at <= min(to+slack, len(source)-1); at++ {
				if source[at].window == window && test(&source[at]) {
					return true
				}
			}
			return false
		}
		isTouched := func(a *atom) bool { return a.touched || a.inEdit && !j.minified }
		return has(min(slack, touchSlack), isTouched) && (witness == nil || has(slack, witness))
	}
	left, before := j.neighbour(side, i, -1)
	right, after := j.neighbour(side, i, 1)
	if left != none && left < right && right-left < 2*farthest && source[left].window == source[right].window {
		return holds(left, right, source[left].window)
	}
	return left != none && holds(left, left+2*before, source[left].window) ||
		right != none && holds(right-2*after, right, source[right].window)
}

// neighbour returns the partner of the nearest matched atom in a direction, and how far that atom is.
func (j *judge) neighbour(side diff.Side, i, direction int) (partner, distance int) {
	atoms := j.build[side]
	strays := 0
	for distance = 1; distance <= farthest && strays <= strayLimit; distance++ {
		at := i + direction*distance
		if at < 0 || at == len(atoms) || atoms[at].window != atoms[i].window {
			break
		}
		if a := &atoms[at]; a.matched() {
			return int(a.match), distance
		} else if !a.changed() && j.takesPart(a) {
			strays++
		}
	}
	return none, 0
}

// witness returns the test for the source's atom behind one of a minified build,
// or nil if a minifier can write this one unprompted.
func (a *atom) witness() func(*atom) bool {
	switch family := a.family(); {
	case family != "":
		return func(source *atom) bool { return source.family() == family }
	case a.kind <= keyword || a.isShortName() || a.proof == nearby:
		return nil
	}
	return func(source *atom) bool { return a.stands(source) || a.key == source.key && source.kind == quoted }
}

// family names the operators and keywords that a minifier swaps only among themselves.
func (a *atom) family() string {
	if a.proof != inOrder || a.kind > keyword {
		return ""
	}
	switch a.key {
	case "==", "===", "!=", "!==":
		return "=="
	case "<", ">":
		return "<"
	case "<=", ">=":
		return "<="
	case "+", "+=", "++", "-", "-=", "--", "*", "*=", "/", "/=", "%", "%=":
		return a.key[:1]
	case "|", "|=", "&", "&=", "^", "^=", "<<", "<<=", ">>", ">>=", ">>>", ">>>=":
		return strings.TrimSuffix(a.key, "=")
	case "??", "true", "false", "typeof", "instanceof", "delete", "throw", "await", "yield", "import":
		return a.key
	}
	return ""
}
