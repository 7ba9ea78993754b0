package outline

import (
	"slices"
	"strings"

	"diffpress/diff/token"
)

// A run is pieces at one depth of brackets. Its methods take any index, so that a reader
// can look for a pattern without minding where the text ends.
type run []token.Piece

func (r run) at(i int) token.Piece {
	if i < 0 || i >= len(r) {
		return token.Piece{}
	}
	return r[i]
}

func (r run) last() token.Piece { return r.at(len(r) - 1) }
func (r run) start() int        { return r.at(0).Start }
func (r run) end() int          { return r.last().End }
func (r run) from(i int) run    { return r[min(i, len(r)):] }

// starts reports whether the run opens with exactly these pieces.
func (r run) starts(texts ...string) bool {
	for i, text := range texts {
		if !r.at(i).Is(text) {
			return false
		}
	}
	return true
}

// index returns where the first of the choices stands, or the run's length.
func (r run) index(choices ...string) int {
	return r.find(func(p token.Piece) bool { return p.Is(choices...) })
}

// group returns where the first group with this opener stands, or the run's length.
func (r run) group(opener byte) int {
	return r.find(func(p token.Piece) bool { return opens(p, opener) })
}

func (r run) find(test func(token.Piece) bool) int {
	if at := slices.IndexFunc(r, test); at >= 0 {
		return at
	}
	return len(r)
}

func (r run) has(choices ...string) bool { return r.index(choices...) < len(r) }

// cut returns what stands before and after the first of the choices.
func (r run) cut(choices ...string) (before, after run) {
	at := r.index(choices...)
	return r[:at], r.from(at + 1)
}

// skip drops the leading pieces that are among the choices.
func (r run) skip(choices ...string) run {
	return r[r.find(func(p token.Piece) bool { return !p.Is(choices...) }):]
}

// split returns the runs between the separators, without empty ones.
func (r run) split(separators ...string) (parts []run) {
	for len(r) > 0 {
		var part run
		part, r = r.cut(separators...)
		if len(part) > 0 {
			parts = append(parts, part)
		}
	}
	return parts
}

// statements cuts the run at each ";", and between any two pieces where ends says so.
// It is given the statement so far and the piece that follows.
func (r run) statements(ends func(statement run, next token.Piece) bool) (found []run) {
	for _, part := range r.split(";") {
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

// path reads a name such as a.b.c from the start, and returns its words and what follows it.
func (r run) path(separator string) (words []string, rest run) {
	for r.at(0).IsWord() && r.at(0).Kind != token.Number {
		words, r = append(words, r[0].Text), r[1:]
		if !r.at(0).Is(separator) || !r.at(1).IsWord() {
			break
		}
		r = r[1:]
	}
	return words, r
}

// undecorated drops the leading decorators or annotations, such as @a.b(c).
func (r run) undecorated() run {
	for r.at(0).Is("@") && !r.at(1).Is("interface") {
		_, r = r.from(1).path(".")
		if opens(r.at(0), '(') {
			r = r[1:]
		}
	}
	return r
}

func opens(p token.Piece, opener byte) bool {
	return !p.IsQuoted() && len(p.Text) > 1 && p.Text[0] == opener
}

func isAngled(p token.Piece) bool { return opens(p, '<') }

func isUpper(name string) bool { return name == strings.ToUpper(name) && name != strings.ToLower(name) }

func isOneOf(word string, choices ...string) bool { return slices.Contains(choices, word) }

// hasWord reports whether text has word, other than as part of a longer one.
func hasWord(text, word string) bool {
	for at := 0; word != ""; at++ {
		skipped := strings.Index(text[at:], word)
		if skipped < 0 {
			break
		}
		at += skipped
		end := at + len(word)
		if (at == 0 || !token.IsWordByte(text[at-1])) && (end == len(text) || !token.IsWordByte(text[end])) {
			return true
		}
	}
	return false
}
