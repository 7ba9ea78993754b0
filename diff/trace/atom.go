package trace

import (
	"strings"

	"diffpress/diff"
	"diffpress/diff/token"
)

// An atom is a token of a script, with a key under which compilers' spellings of it are equal.
type atom struct {
	text, key  string
	start      uint32
	window     int32 // atoms of one window are consecutive in their file
	twin       int32 // the same atom in the other version, or none if it changed
	match      int32 // the same atom in the source or the build, or none
	kind       kind
	proof      proof
	member     bool // it follows a dot, or is an object's key
	outermost  bool // its line has no indentation
	afterBreak bool // a line ends before it, and with that the statement
	touched    bool // it changed, or stands beside a change
	inEdit     bool // its line changed
	typed      bool // its file may hold types, which no build has
}

const none = -1

func (a *atom) changed() bool { return a.twin == none }
func (a *atom) matched() bool { return a.match != none }
func (a *atom) end() int      { return int(a.start) + len(a.text) }

// is reports whether the atom is one of the given marks or keywords.
func (a *atom) is(choices ...string) bool {
	if a.kind > keyword {
		return false
	}
	for _, choice := range choices {
		// Most are one byte long, and this spares the call that compares strings.
		if len(choice) == len(a.key) && choice[0] == a.key[0] && (len(choice) == 1 || choice == a.key) {
			return true
		}
	}
	return false
}

type kind uint8

const (
	mark kind = iota
	keyword
	name
	number
	quoted
)

// A proof is what a source must show to explain an atom of a readable build.
type proof uint8

const (
	inOrder   proof = iota // the same atom, in the same place
	qualifier              // the same, unless it only says where the next name comes from
	nearby                 // a change at that place: compilers add and drop brackets and the like
	listed                 // the same name or string on any changed line, as for an import or export
	exempt                 // nothing, since it does nothing
)

// restricted are the words after which JavaScript takes a line end for a semicolon.
var restricted = []string{"return", "throw", "yield", "break", "continue", "async"}

// appendAtoms cuts the bytes from start up to end into atoms, and leaves out comments.
func appendAtoms(atoms []atom, source *diff.Source, start, end int) []atom {
	text := source.Text[:end]
	spans := token.Within(source.Spans(), start, end)
	typed := source.Language != token.JavaScript
	first := len(atoms)
	opening := &atom{key: ";"}
	outermost := false
	for at := start; at < end; {
		if token.IsSpace(text[at]) {
			at++
			if text[at-1] == '\n' {
				outermost = at < end && !token.IsSpace(text[at])
			}
			continue
		}
		for len(spans) > 0 && int(spans[0].End) <= at {
			spans = spans[1:]
		}
		inSpan := len(spans) > 0 && int(spans[0].Start) <= at
		if inSpan && spans[0].Kind.IsProse() {
			at = int(spans[0].End)
			continue
		}
		last := len(atoms)
		atoms = append(atoms, atom{})
		a := &atoms[last]
		previous := opening
		if last > first {
			previous = &atoms[last-1]
		}
		a.start = uint32(at)
		a.twin = none
		a.match = none
		a.typed = typed
		a.outermost = outermost
		if inSpan && spans[0].Kind.IsQuoted() {
			a.text = text[at:min(int(spans[0].End), end)]
			a.kind = quoted
			a.key = stringValue(a.text)
		} else {
			a.read(text[at:], previous)
		}
		if previous.kind == keyword && previous.is(restricted...) || a.is("++", "--") && last > first {
			a.afterBreak = strings.Contains(text[previous.end():at], "\n")
		}
		at = a.end()
		if a.is(":") && last-first > 1 && atoms[last-2].is("{", ",") {
			previous.becomeKey()
		}
		// TypeScript's x! says nothing at run time. Across a line end, the mark starts a statement.
		if typed && a.is("!") && (previous.endsValue() || previous.is("null", "undefined", "this")) &&
			previous.end() == int(a.start) {
			atoms = atoms[:last]
		}
	}
	return atoms
}

// read takes the word, number or operator at the start of rest.
func (a *atom) read(rest string, previous *atom) {
	switch {
	case isDigit(rest[0]) || rest[0] == '.' && len(rest) > 1 && isDigit(rest[1]):
		a.text = rest[:numberSize(rest)]
		a.kind = number
		a.key = numberValue(a.text)
	case token.IsWordByte(rest[0]) || rest[0] == '#':
		a.text = rest[:1+wordSize(rest[1:])]
		a.member = previous.is(".", "?.")
		if a.member || !token.JavaScript.IsKeyword(a.text) {
			a.key = stem(a.text)
			a.kind = name
		} else {
			a.key = a.text
			a.kind = keyword
		}
		if a.isTemporary() || a.is("var", "let", "const", "export", "default") {
			a.proof = nearby
		}
	default:
		a.text = rest[:operatorSize(rest)]
		a.key = a.text
		switch a.key {
		case ")", "]", "{", "}", ";", ",", ".":
			a.proof = nearby
		case "(": // only a call's is one that no compiler adds or drops
			if !previous.endsValue() && !previous.is("?.") && !(a.typed && previous.is(">", ">>")) {
				a.proof = nearby
			}
		}
	}
}

func (a *atom) endsValue() bool { return a.kind == name || a.is(")", "]", "super", "import") }

func (a *atom) becomeKey() {
	a.member = a.kind != mark
	if a.kind == keyword {
		a.kind = name
		a.proof = inOrder
	}
}

// isTemporary knows the variables that compilers make up: _a, _b2, _ref3, _this$name.
func (a *atom) isTemporary() bool {
	return a.kind == name && !a.member && a.text[0] == '_' &&
		(len(a.key) == 1 && a.key != "_" || a.key == "ref" || strings.Contains(a.key, "$"))
}

// isShortName reports whether a minifier could have made the name up.
func (a *atom) isShortName() bool {
	if a.kind != name || len(a.text) > 3 || a.member && a.text[0] != '#' {
		return false
	}
	return a.text != "Map" && a.text != "Set" && a.text != "URL" && a.text != "NaN" && a.text != "top"
}

// stem strips what compilers add to keep names apart: _name, name2, name$1, name$a, name_1, name__default.
func stem(word string) string {
	for _, ending := range [...]string{"__default", "__namespace", "_fn"} {
		if len(word) > len(ending) {
			word = strings.TrimSuffix(word, ending)
		}
	}
	start, end := 0, len(word)
	if end > 2 && word[end-2] == '$' {
		end -= 2
	}
	for end > 1 && (isDigit(word[end-1]) || word[end-1] == '$' || word[end-1] == '_') {
		end--
	}
	for start < end-1 && (word[start] == '_' || word[start] == '#') {
		start++
	}
	return word[start:end]
}

// stands reports whether a build's atom can stand for a source's. Keys alone would take sha1 for sha256.
func (a *atom) stands(source *atom) bool {
	switch {
	case a.key != source.key, a.afterBreak && !source.afterBreak && a.kind != mark:
		return false
	case a.kind != name || source.kind != name:
		return a.kind == source.kind || a.member && source.member || a.key == "this"
	case a.member && source.member && source.text[0] != '#':
		return a.text == source.text
	}
	written, _, _ := strings.Cut(strings.TrimLeft(source.text, "_#"), "$")
	return strings.Contains(a.text, written)
}

func isDigit(b byte) bool { return b-'0' <= 9 }

func wordSize(text string) (size int) {
	for size < len(text) && token.IsWordByte(text[size]) {
		size++
	}
	return size
}

// operatorSize returns the length of the longest operator that starts rest.
func operatorSize(rest string) int {
	at := func(i int) byte {
		if i < len(rest) {
			return rest[i]
		}
		return 0
	}
	first := rest[0]
	size := 1
	switch first {
	case '.':
		if at(1) == '.' && at(2) == '.' {
			return 3
		}
		return 1
	case '=', '!':
		if first == '=' && at(1) == '>' {
			return 2
		}
		if at(1) == '=' {
			size++
		}
	case '+', '-':
		if at(1) == first {
			return 2
		}
	case '?':
		if at(1) == '.' && !isDigit(at(2)) {
			return 2
		} else if at(1) != '?' {
			return 1
		}
		size++
	case '*', '&', '|', '<', '>':
		for size < 3 && at(size) == first {
			size++
		}
	case '/', '%', '^':
	default:
		return 1
	}
	if at(size) == '=' {
		size++
	}
	return size
}
