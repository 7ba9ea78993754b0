package fold

import (
	"sort"

	"github.com/cespare/xxhash/v2"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// A side is one version of a changed file, with a mark for each line.
type side struct {
	*diff.Source
	file     *file
	which    diff.Side
	standing standing
	marks    []mark
	twins    []lineRef // by line, once any has one
	keys     []uint32  // by line, as they are needed
	gists    []gist    // by line, once learnLines has run
}

// A gist is how much a line says. The search for twins jumps about in megabytes of text
// and asks this at every step, so it is kept apart, where it stays in the processor's cache.
type gist uint8

const (
	unknown gist = iota
	idle
	wordless
	worded
)

// A lineRef is a line of one side of the file with this index. It holds no pointer.
type lineRef struct{ file, line int32 }

func (s *side) foldOpen(m mark) { s.foldOpenIn(0, len(s.marks), m) }

func (s *side) foldOpenIn(start, end int, m mark) {
	for line := start; line < end; line++ {
		if s.marks[line] == open {
			s.marks[line] = m
		}
	}
}

func (s *side) has(line int) bool { return line >= 0 && line < s.Lines.Len() }

func (s *side) hasWord(line int) bool { return s.gistOf(line) == worded }

// isFilled reports whether a line says anything. Blank lines do, inside a string.
func (s *side) isFilled(line int) bool { return s.gistOf(line) != idle }

func (s *side) gistOf(line int) gist {
	if line < len(s.gists) && s.gists[line] != unknown {
		return s.gists[line]
	}
	return s.readGist(line)
}

func (s *side) readGist(line int) gist {
	text := s.Lines.Line(line)
	for i := len(text) - 1; i >= 0; i-- {
		if token.IsWordByte(text[i]) {
			return worded
		}
	}
	if s.isIdleBlank(line) {
		return idle
	}
	return wordless
}

// learnLines notes the gist and the key of each line that may get a twin or be one, in one pass over the text.
func (s *side) learnLines() {
	s.gists = make([]gist, len(s.marks))
	for line, m := range s.marks {
		if m == open || m == byWhitespace {
			s.gists[line] = s.readGist(line)
			s.key(line)
		}
	}
}

// forgetLines frees what learnLines noted.
func (s *side) forgetLines() {
	s.gists = nil
	s.keys = nil
}

// mayStartRun reports whether a line is open, and says enough to be looked up by.
func (s *side) mayStartRun(line int) bool {
	if s.marks[line] != open || !s.isFilled(line) {
		return false
	}
	if s.hasWord(line) {
		return true
	}
	next := s.nextFilled(line, 1)
	return !s.has(next) || s.marks[next] != open || s.hasWord(next)
}

// nextFilled returns the nearest filled line in a direction, or a place past the file's end.
// A long gap ends the search, as if it were a line.
func (s *side) nextFilled(line, direction int) int {
	for range wordlessLimit {
		line += direction
		if !s.has(line) || s.isFilled(line) {
			break
		}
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

// neighbourKey is a hash of the line between its two filled neighbours.
func (s *side) neighbourKey(line int) uint64 {
	return ^mix(s.key(s.nextFilled(line, -1)), s.key(line), s.key(s.nextFilled(line, 1)))
}

func mix(a, b, c uint32) uint64 {
	const spread = 0x9e3779b97f4a7c15 // the golden ratio, which scatters near values
	return ((uint64(a)*spread+uint64(b))*spread + uint64(c)) * spread
}

func (s *side) ref(line int) lineRef { return lineRef{int32(s.file.index), int32(line)} }

func (s *side) passage(r lines.Range) Passage {
	return Passage{s.file.Place(s.which, r.Start), r.Len()}
}

func (s *side) markTwin(line int, m mark, twin lineRef) {
	if s.twins == nil {
		s.twins = make([]lineRef, len(s.marks))
	}
	s.marks[line] = m
	s.twins[line] = twin
}

func (s *side) countOpen() (count int) {
	for _, m := range s.marks {
		if m == open {
			count++
		}
	}
	return count
}

// editAt returns the edit that a changed line belongs to.
func (s *side) editAt(line int) lines.Edit {
	edits := s.file.Edits
	return edits[sort.Search(len(edits), func(i int) bool { return s.which.Of(edits[i]).End > line })]
}
