package syntax

import (
	"slices"

	"diffpress/diff/token"
)

// A Run is pieces at one depth of brackets. Its methods take any index, so that a reader
// can look for a pattern without minding where the text ends.
type Run []token.Piece

// At returns the piece at an index, or the empty piece.
func (r Run) At(i int) token.Piece {
	if i < 0 || i >= len(r) {
		return token.Piece{}
	}
	return r[i]
}

// Last returns the last piece, or the empty piece.
func (r Run) Last() token.Piece { return r.At(len(r) - 1) }

// Start returns the offset of the first piece.
func (r Run) Start() int { return r.At(0).Start }

// End returns the offset after the last piece.
func (r Run) End() int { return r.Last().End }

// From returns the pieces from an index on.
func (r Run) From(i int) Run { return r[min(i, len(r)):] }

// Starts reports whether the run opens with exactly these pieces.
func (r Run) Starts(texts ...string) bool {
	for i, text := range texts {
		if !r.At(i).Is(text) {
			return false
		}
	}
	return true
}

// Index returns where the first of the choices stands, or the run's length.
func (r Run) Index(choices ...string) int {
	return r.Find(func(p token.Piece) bool { return p.Is(choices...) })
}

// Group returns where the first group with this opener stands, or the run's length.
func (r Run) Group(opener byte) int {
	return r.Find(func(p token.Piece) bool { return Opens(p, opener) })
}

// Find returns where the first piece that passes the test stands, or the run's length.
func (r Run) Find(test func(token.Piece) bool) int {
	if at := slices.IndexFunc(r, test); at >= 0 {
		return at
	}
	return len(r)
}

// Has reports whether one of the choices is among the pieces.
func (r Run) Has(choices ...string) bool { return r.Index(choices...) < len(r) }

// Cut returns what stands before and after the first of the choices.
func (r Run) Cut(choices ...string) (before, after Run) {
	at := r.Index(choices...)
	return r[:at], r.From(at + 1)
}

// Skip drops the leading pieces that are among the choices.
func (r Run) Skip(choices ...string) Run {
	return r[r.Find(func(p token.Piece) bool { return !p.Is(choices...) }):]
}

// Split returns the runs between the separators, without empty ones.
func (r Run) Split(separators ...string) (parts []Run) {
	for len(r) > 0 {
		var part Run
		part, r = r.Cut(separators...)
		if len(part) > 0 {
			parts = append(parts, part)
		}
	}
	return parts
}

// Statements cuts the run at each ";", and between any two pieces where ends says so.
// It is given the statement so far and the piece that follows.
func (r Run) Statements(ends func(statement Run, next token.Piece) bool) (found []Run) {
	for _, part := range r.Split(";") {
		start := 0
		for i := range part {
			if i+1 == len(part) || ends(part[start:i+1], part[i+1]) {
				found = append(found, part[start:i+1])
				start = i + 1
			}
		}
	}
	return found
}

// Path reads a name such as a.b.c from the start, and returns its words and what follows it.
func (r Run) Path(separator string) (words []string, rest Run) {
	for r.At(0).IsWord() && r.At(0).Kind != token.Number {
		words = append(words, r[0].Text)
		r = r[1:]
		if !r.At(0).Is(separator) || !r.At(1).IsWord() {
			break
		}
		r = r[1:]
	}
	return words, r
}

// Undecorated drops the leading decorators or annotations, such as @a.b(c).
func (r Run) Undecorated() Run {
	for r.At(0).Is("@") && !r.At(1).Is("interface") {
		_, r = r.From(1).Path(".")
		if Opens(r.At(0), '(') {
			r = r[1:]
		}
	}
	return r
}

// Opens reports whether a piece is a group that starts with this bracket.
func Opens(p token.Piece, opener byte) bool {
	return !p.IsQuoted() && len(p.Text) > 1 && p.Text[0] == opener
}

// IsAngled reports whether a piece is a group that Angled has made.
func IsAngled(p token.Piece) bool { return Opens(p, '<') }
