package token

import "strings"

// A Language is the table that drives the lexer, and what folding may assume of its layout.
type Language struct {
	Name string

	// FreeIndentation says that indentation outside strings means nothing.
	FreeIndentation bool
	// FreeLineBreaks says that a line break between tokens is like any other blank.
	FreeLineBreaks bool
	// Rough says that the table stands for many languages, and does not know all their strings.
	Rough bool
	// KeepsCR says that a CR before a line break is part of the line, as it is to a shell.
	KeepsCR bool

	forms          []form // longer openers first
	keywords       wordSet
	quoteInNumbers bool         // as in 1'000
	strayQuotes    bool         // a quote that its line does not close is no error, as in #error
	orders         []string     // what a comment has, or with "^" starts with, if a tool obeys it
	check          func(*lexer) // finds further orders and doubts, once the spans are known
	markup         func(*lexer) // replaces the table, for text with code in it rather than the reverse

	special [256]bool // bytes at which a form can open
}

// A form is one way to write a comment or a string.
type form struct {
	open, close string // an empty close is the end of the line
	kind        Kind
	ends        []string // what else ends a comment that runs to the end of the line
	escapes     bool     // a backslash protects the next byte
	multiline   bool     // else an unclosed one ends with its line
	nests       bool     // an opener inside needs its own closer
	code        string   // opens code inside the string, up to the matching brace
	takesQuotes bool     // further quotes at its end are part of it
	afterBlank  bool     // opens only at the start of a word
	// scan replaces the fields above. It reports whether the form is really there.
	scan func(*lexer) bool
}

func define(l Language, keywords string, forms ...form) *Language {
	l.forms = forms
	l.keywords = newWordSet(keywords)
	for _, f := range forms {
		l.special[f.open[0]] = true
	}
	return &l
}

// IsKeyword reports whether the language reserves word.
func (l *Language) IsKeyword(word string) bool { return word != "" && l.keywords.has(word) }

// A wordSet is a small hash set. Every identifier is looked up, and most miss
// on an empty slot, several times sooner than in a map.
type wordSet struct{ slots *[512]string }

func newWordSet(words string) wordSet {
	set := wordSet{new([512]string)}
	for word := range strings.FieldsSeq(words) {
		at := slotOf(word)
		for set.slots[at] != "" {
			at = (at + 1) % 512
		}
		set.slots[at] = word
	}
	return set
}

func slotOf(word string) uint {
	return (uint(word[0])*31 + uint(word[len(word)-1])*7 + uint(len(word))*101) % 512
}

func (s wordSet) has(word string) bool {
	for at := slotOf(word); s.slots[at] != ""; at = (at + 1) % 512 {
		if s.slots[at] == word {
			return true
		}
	}
	return false
}
