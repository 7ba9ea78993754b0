package trace

import "diffpress/diff"

// This file finds what a build lacks of its source's change, where no atom of the build need have changed.

// isFirm reports whether a matched atom and the next two in a direction follow one source closely.
func (j *judge) isFirm(side diff.Side, i, direction int) bool {
	for range 2 {
		partner, distance := j.neighbour(side, i, direction)
		step := (partner - int(j.build[side][i].match)) * direction
		if partner == none || step < 0 || step > 2*distance+4 {
			return false
		}
		i += distance * direction
	}
	return true
}

// isStale reports whether the build keeps an atom that its source has dropped.
func (j *judge) isStale(i int) bool {
	a := &j.build[diff.New][i]
	if a.changed() || a.matched() || a.proof != inOrder {
		return false
	}
	before := &j.build[diff.Old][a.twin]
	return before.matched() && j.defaultNamed(diff.New, i) == none && j.source[diff.Old][before.match].changed() &&
		j.isFirm(diff.Old, int(a.twin), -1) && j.isFirm(diff.Old, int(a.twin), 1)
}

// breaksOrder reports whether the source has something else before this atom than the build has:
// code that the build has put after it, or left out.
func (j *judge) breaksOrder(i int) bool {
	atoms := j.build[diff.New]
	source := j.source[diff.New]
	a := &atoms[i]
	if !a.matched() {
		return false
	}
	left, distance := j.neighbour(diff.New, i, -1)
	switch {
	case left == none || left+1 == int(a.match) || source[left].window != source[a.match].window:
		return false
	case atoms[i-1].key == "default": // of a module, which the source calls by any name
		return false
	case !a.changed() && source[a.match].changed() && !j.isFirm(diff.New, i, 1): // it has its partner by chance
		return false
	case left < int(a.match):
		return omits(source[left+1:], int(a.match)-left-1) &&
			(j.isFirm(diff.New, i-distance, -1) || j.isFirm(diff.New, i, 1))
	}
	// Compilers move declarations, and fields into the constructor.
	isField := i >= 2 && (atoms[i-2].proof == qualifier && !atoms[i-2].matched() ||
		i+1 < len(atoms) && atoms[i+1].is("=") && (atoms[i-1].is("}") || atoms[i-2].proof == listed))
	return !isField && !source[a.match].outermost && (a.changed() || atoms[i-distance].changed()) &&
		j.isFirm(diff.New, i-distance, -1) && j.isFirm(diff.New, i, 1)
}

// endsEarly reports whether an atom is the last of a build, and closes a body that goes on in the source.
func (j *judge) endsEarly(i int) bool {
	atoms := j.build[diff.New]
	if i+1 < len(atoms) || !atoms[i].outermost || atoms[i].matched() {
		return false
	}
	left, distance := j.neighbour(diff.New, i, -1)
	if left == none {
		return false
	}
	rest := j.source[diff.New][left+1:]
	count := 0
	for count < len(rest) && !rest[count].outermost && rest[count].window == j.source[diff.New][left].window {
		count++
	}
	return omits(rest, count) && j.isFirm(diff.New, i-distance, -1)
}

// omits reports whether the first count of a source's atoms have something new that runs, and that the
// build lacks, as a "!" or a call. A compiler drops declarations that are not used, so the search ends at
// the first one. Any other long stretch is taken for code that it found unused.
func omits(source []atom, count int) bool {
	omitted := false
	for at := 0; at < count; at++ {
		s := &source[at]
		if s.is("function", "class", "export", "import") {
			return omitted
		}
		if at == statement || s.key == "NODE_ENV" {
			return false
		}
		omitted = omitted || s.changed() && !s.matched() && s.proof == inOrder && s.key != "" && !s.is("=>") &&
			(!s.typed || runs(source[at:]))
	}
	return omitted
}

// runs reports whether the first of some atoms of TypeScript cannot be part of a type.
func runs(atoms []atom) bool {
	if (atoms[0].kind == name || atoms[0].is("super")) && len(atoms) > 1 && atoms[1].is("(") {
		depth := 0
		for at := 1; at < min(len(atoms)-1, statement); at++ {
			if atoms[at].is("(") {
				depth++
			} else if atoms[at].is(")") {
				depth--
				if depth == 0 {
					return !atoms[at+1].is(":", "=>", "{")
				}
			}
		}
	}
	return atoms[0].is("!", "&&", "||", "??", "?.", "===", "!==", "==", "!=", "<=", "+", "*", "/", "%", "++", "--",
		"if", "else", "return", "throw", "await", "break", "continue")
}
