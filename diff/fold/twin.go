package fold

import (
	"strings"

	"diffpress/diff/token"
)

const (
	// leastRun is how many lines with a word on them make a run.
	leastRun = 3
	// strayLimit is how far a match is followed over lines that it cannot fold.
	strayLimit = 8
	// wordlessLimit is how far a match is followed over blank lines, or lines of marks alone.
	// Those never make a run, so each would otherwise be walked again from the next.
	wordlessLimit = 24
)

// A shift is the indentation that one run has, and its twin has instead.
type shift struct{ own, twin string }

// shiftBetween reports whether two lines are the same but for their indentation, and how that differs.
func shiftBetween(own *side, line int, twin *side, twinLine int) (_ shift, same bool) {
	a, b := own.Lines.Line(line), twin.Lines.Line(twinLine)
	i, j := token.IndentSize(a), token.IndentSize(b)
	carried := own.CarriedInto(line)
	if withoutLineEnd(a[i:]) != withoutLineEnd(b[j:]) || carried != twin.CarriedInto(twinLine) {
		return shift{}, false
	}
	// What the lexer is unsure of may be a comment there and code here, and its blanks may count.
	verbatim := own.IsVerbatim(line)
	if verbatim != twin.IsVerbatim(twinLine) || twin.InDoubt(twinLine) {
		return shift{}, false
	}
	if strings.HasSuffix(a, "\r\n") != strings.HasSuffix(b, "\r\n") &&
		(verbatim || own.Language.KeepsCR || own.CarriedInto(line+1) == token.String) {
		return shift{}, false
	}
	for i > 0 && j > 0 && a[i-1] == b[j-1] {
		i, j = i-1, j-1
	}
	return shift{a[:i], b[:j]}, carried != token.String && !verbatim || i+j == 0
}

// An alignment walks two sides in step, over their filled lines, while those are the same.
type alignment struct {
	own, twin      *side
	line, twinLine int
	shift          shift
}

// align starts a walk, if the twin may vouch for the line and is the same.
func align(own *side, line int, twin *side, twinLine int) (a alignment, same bool) {
	if !twin.standing.vouchesFor(own.standing) {
		return a, false
	}
	shift, same := shiftBetween(own, line, twin, twinLine)
	return alignment{own, twin, line, twinLine, shift}, same
}

// step moves one filled line down, or up, and reports whether the sides still agree.
// Where indentation means something, all lines must be shifted alike.
func (a *alignment) step(direction int) bool {
	a.line, a.twinLine = a.own.nextFilled(a.line, direction), a.twin.nextFilled(a.twinLine, direction)
	if !a.own.has(a.line) || !a.twin.has(a.twinLine) {
		return false
	}
	shift, same := shiftBetween(a.own, a.line, a.twin, a.twinLine)
	return same && (shift == a.shift || a.own.Language.FreeIndentation)
}

// sameNeighbour reports whether the sides agree up to the next line that has a word,
// or to the end of both files. A brace alone does not say where code stands.
func (a alignment) sameNeighbour(direction int) bool {
	for range strayLimit {
		if !a.step(direction) {
			return !a.own.has(a.line) && !a.twin.has(a.twinLine)
		}
		if a.own.hasWord(a.line) {
			return true
		}
	}
	return false
}

// follow lists the foldable lines of a match, which may run on through lines that are not.
func follow(found []alignment, a alignment, foldable func(alignment) bool) []alignment {
	for stray, wordless := 0, 0; stray < strayLimit && wordless < wordlessLimit; stray, wordless = stray+1, wordless+1 {
		if foldable(a) {
			found = append(found, a)
			stray = 0
		}
		if a.own.hasWord(a.line) {
			wordless = 0
		}
		if !a.step(1) {
			break
		}
	}
	return found
}

func countWorded(run []alignment) (count int) {
	for _, a := range run {
		if a.own.hasWord(a.line) {
			count++
		}
	}
	return count
}

// withBlanksSince calls fold for a, and for the blank lines that both sides have just above it.
func withBlanksSince(previous, a alignment, foldable func(alignment) bool, fold func(alignment)) {
	fold(a)
	for a.line-1 > previous.line && a.twinLine-1 > previous.twinLine {
		a.line--
		a.twinLine--
		if a.own.isFilled(a.line) || a.twin.isFilled(a.twinLine) || !foldable(a) {
			return
		}
		fold(a)
	}
}
