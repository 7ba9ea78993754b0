package trace

import "diffpress/diff"

// A match is held against so many aligned atoms on each side of it, of which one may be astray.
const strayReach = 4

// dropStrays undoes the matches that the unchanged code around them contradicts. The pool lacks the
// sources that did not change, so their code in a bundle finds partners by chance, a few atoms at a time.
func (j *judge) dropStrays(side diff.Side) {
	atoms := j.build[side]
	var strays []int
	for i := range atoms {
		if atoms[i].matched() && j.isAstray(atoms, i, -1) && j.isAstray(atoms, i, 1) {
			strays = append(strays, i)
		}
	}
	for _, i := range strays {
		j.source[side][atoms[i].match].match = none
		atoms[i].match = none
	}
}

// isAstray reports whether the sources lack several of the unchanged atoms next to one, in a direction.
func (j *judge) isAstray(atoms []atom, i, direction int) bool {
	lacking := 0
	for at, seen := i+direction, 0; seen < strayReach && at >= 0 && at < len(atoms); at += direction {
		a := &atoms[at]
		if a.window != atoms[i].window || max(at-i, i-at) > farthest {
			break
		}
		if a.proof == inOrder {
			// Compilers make up marks and numbers, as for an enum.
			seen++
			if !a.changed() && !a.matched() && a.kind != mark && a.kind != number {
				lacking++
			}
		}
	}
	return lacking > 1
}
