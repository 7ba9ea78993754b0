package fold

import (
	"strings"

	"github.com/cespare/xxhash/v2"

	"diffpress/diff/token"
)

const (
	// leastRun is how many lines with a word on them make a run.
	leastRun = 3
	// strayLimit is how far a match is followed over lines that it cannot fold.
	strayLimit = 8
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
	for i > 0 && j > 0 && a[i-1] == b[j-1] {
		i, j = i-1, j-1
	}
	return shift{a[:i], b[:j]}, carried != token.String || i+j == 0
}

// An alignment walks two sides in step, over their filled lines, while those are the same.
type alignment struct {
	own, twin      *side
	line, twinLine int
	shift          shift
}

func align(own *side, line int, twin *side, twinLine int) (a alignment, same bool) {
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

func (s *side) has(line int) bool { return line >= 0 && line < s.Lines.Len() }

func (s *side) hasWord(line int) bool {
	return strings.ContainsFunc(s.Lines.Line(line), func(r rune) bool { return r > 0xff || token.IsWordByte(byte(r)) })
}

// isFilled reports whether a line says anything. Blank lines do, inside a string.
func (s *side) isFilled(line int) bool {
	text := s.Lines.Line(line)
	return len(text) > 1 && text[len(text)-2] > ' ' || token.Bare(text) != "" || !s.isIdleBlank(line)
}

// nextFilled returns the nearest filled line in a direction, or a place past the file's end.
func (s *side) nextFilled(line, direction int) int {
	for line += direction; s.has(line) && !s.isFilled(line); {
		line += direction
	}
	return line
}

// key returns the hash of a line's bare text, or zero past the file's end.
func (s *side) key(line int) uint32 {
	if !s.has(line) {
		return 0
	}
	if s.keys == nil {
		s.keys = make([]uint32, s.Lines.Len())
	}
	if s.keys[line] == 0 {
		s.keys[line] = uint32(xxhash.Sum64String(token.Bare(s.Lines.Line(line)))) | 1
	}
	return s.keys[line]
}

// runKey is a hash of the line and the two filled lines below it.
func (s *side) runKey(line int) uint64 {
	second := s.nextFilled(line, 1)
	return mix(s.key(line), s.key(second), s.key(s.nextFilled(second, 1)))
}

// settingKey is a hash of the line between its two filled neighbours.
func (s *side) settingKey(line int) uint64 {
	return ^mix(s.key(s.nextFilled(line, -1)), s.key(line), s.key(s.nextFilled(line, 1)))
}

func mix(a, b, c uint32) uint64 {
	const spread = 0x9e3779b97f4a7c15 // the golden ratio, which scatters near values
	return ((uint64(a)*spread+uint64(b))*spread + uint64(c)) * spread
}

func (s *side) spot(line int) spot { return spot{int32(s.file.index), int32(line)} }

func (s *side) markTwin(line int, m mark, twin spot) {
	if s.twins == nil {
		s.twins = make([]spot, len(s.marks))
	}
	s.marks[line], s.twins[line] = m, twin
}

func (s *side) countOpen() (count int) {
	for _, m := range s.marks {
		if m == open {
			count++
		}
	}
	return count
}
