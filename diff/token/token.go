// Package token is the one lexer behind colour, word marks, folds and signals.
//
// It finds comments, strings, numbers and keywords from a table per language, and parses
// nothing. That is enough to tell code from prose, far quicker than a grammar could.
// Whole files are lexed, so a hunk that starts inside a string is read as one.
//
// To call code a comment would hide it, so the lexer never guesses in silence. It knows the
// common forms of each language, and at any other it reports its doubt: see Reading.
package token

import "sort"

// A Kind is what a span of text is.
type Kind uint8

// The kinds. Plain is everything between spans.
const (
	Plain Kind = iota
	Comment
	String
	Doc // a Python docstring: prose to a reader, a string to the program
	Regexp
	Number
	Keyword
	Name // a tag, attribute, key or heading
)

// IsProse reports whether text of this kind is there for people only.
func (k Kind) IsProse() bool { return k == Comment || k == Doc }

// IsQuoted reports whether every byte of such text, blanks too, is part of a value.
func (k Kind) IsQuoted() bool { return k == String || k == Doc || k == Regexp }

// A Span is the bytes from Start up to End of the whole text. It may cross lines.
type Span struct {
	Start, End uint32
	Kind       Kind
}

// Within returns those of the sorted spans that overlap the bytes from start up to end.
func Within(spans []Span, start, end int) []Span {
	spans = spans[sort.Search(len(spans), func(i int) bool { return int(spans[i].End) > start }):]
	return spans[:sort.Search(len(spans), func(i int) bool { return int(spans[i].Start) >= end })]
}

// KindAt returns the kind of the byte at offset.
func KindAt(spans []Span, offset int) Kind {
	if found := Within(spans, offset, offset+1); len(found) > 0 {
		return found[0].Kind
	}
	return Plain
}
