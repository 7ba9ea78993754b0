package token

import (
	"strings"
	"sync"
)

// nestingLimit bounds strings within code within strings, and with it the stack.
const nestingLimit = 64

// spanBuffers are where spans are gathered. Their number cannot be told beforehand, and they are
// kept as long as the text is, so each file gets a copy with no room to spare.
var spanBuffers = sync.Pool{New: func() any { return new([]Span) }}

type lexer struct {
	*Language
	Reading
	text     string
	at       int
	depth    int // of code within strings
	brackets int // that are open
	spent    int // bytes that were read in vain

	hereDocuments []hereEnd // of those that start on the next line
	noRegexpUntil int       // a search for a closing slash has failed up to here
	guessedUntil  int       // the end of the last line that had a guess
	escaped       int       // the end of the last byte that a backslash protected, in a shell
	mentioned     map[string]bool
}

// Lex returns the sorted spans of text.
func (l *Language) Lex(text string) []Span { return l.Read(text).Spans }

// Read lexes text in linear time, and says what it is unsure of. Any bytes are accepted.
func (l *Language) Read(text string) Reading {
	buffer := spanBuffers.Get().(*[]Span)
	defer spanBuffers.Put(buffer)
	x := lexer{Language: l, text: text, Reading: Reading{Spans: (*buffer)[:0], Doubt: len(text) + 1}}
	if l.markup != nil {
		l.markup(&x)
	} else {
		x.mentioned = map[string]bool{}
		if strings.HasPrefix(text, "#!") && !strings.HasPrefix(text, "#![") {
			x.lineComment(Name, "\u2028", "\u2029")
		}
		x.code(0)
	}
	if strings.HasPrefix(text, "#!") {
		x.verbatim(0, x.lineEnd(0)) // it chooses the program that runs the file
	}
	x.review()
	*buffer = x.Spans
	x.Spans = append([]Span(nil), x.Spans...)
	return x.Reading
}

func (x *lexer) emit(start, end int, kind Kind) {
	if start < end && kind != Plain {
		x.Spans = append(x.Spans, Span{uint32(start), uint32(end), kind})
	}
}

// inner lexes code within a string, and reports whether it ends before the text does.
func (x *lexer) inner(closer byte) bool {
	x.depth++
	if x.depth > nestingLimit {
		x.doubt(x.at)
	} else {
		x.code(closer)
	}
	x.depth--
	return x.at < len(x.text) && x.depth < nestingLimit
}

// code lexes to the end of the text or, given a closer, to the first one that nothing in the code has
// opened. The closer ':' stands for the colon or brace that ends the code in a field of an f-string.
func (x *lexer) code(closer byte) {
	text := x.text
	at := x.at
	open := 0
	for at < len(text) {
		b := text[at]
		switch classes[b] {
		case blank:
			at += IndentSize(text[at:])
		case letter:
			start := at
			at += WordSize(text[at:])
			if x.keywords.has(text[start:at]) && !isMember(text, start) {
				x.emit(start, at, Keyword)
			}
		case digit:
			start := at
			at = x.numberEnd(at)
			x.emit(start, at, Number)
		default:
			if x.special[b] {
				x.at = at
				if x.form() {
					at = x.at
					continue
				}
			}
			if b == '\n' && x.hereDocuments != nil {
				x.at = at
				x.hereDocumentBodies()
				at = x.at
				continue
			}
			if closer != 0 {
				if open == 0 && (b == closer || b == '}' && closer == ':') {
					x.at = at
					return
				}
				if closer == ':' || b == closer || b == '{' && closer == '}' || b == '(' && closer == ')' {
					open = max(0, open+BracketStep(b))
				}
			}
			x.brackets += BracketStep(b)
			at++
		}
	}
	x.at = len(text)
}

// isMember reports whether the word at start follows a single dot, where nothing is reserved.
func isMember(text string, start int) bool {
	return start > 1 && text[start-1] == '.' && text[start-2] != '.'
}

func (x *lexer) numberEnd(at int) int {
	text := x.text
	for at++; at < len(text); at++ {
		joins := at+1 < len(text) && (text[at] == '.' && classes[text[at+1]] == digit ||
			text[at] == '\'' && x.quoteInNumbers && IsWordByte(text[at+1]))
		if !IsWordByte(text[at]) && !joins {
			break
		}
	}
	return at
}

// form lexes the comment or string that opens here, if one does.
func (x *lexer) form() bool {
	rest := x.text[x.at:]
	for i := range x.forms {
		f := &x.forms[i]
		switch {
		case f.open[0] != rest[0] || !strings.HasPrefix(rest, f.open):
		case f.afterBlank && x.at > 0 && !strings.ContainsRune(" \t\n", rune(x.text[x.at-1])):
		case f.scan != nil:
			if f.scan(x) {
				return true
			}
		default:
			x.enclosed(f, x.at)
			return true
		}
	}
	return false
}

// enclosed lexes the form whose opener is here. Its span begins at start, to take in a prefix.
func (x *lexer) enclosed(f *form, start int) {
	text := x.text
	opener := start
	at := x.at + len(f.open)
	if f.close == "" {
		x.lineComment(f.kind, f.ends...)
		return
	}
	if f.multiline && !f.nests && f.code == "" && !f.takesQuotes { // only its closer matters, and these are the long ones
		for size := strings.Index(text[at:], f.close); size >= 0; size = strings.Index(text[at:], f.close) {
			at += size
			if !f.escapes || !isEscaped(text[start:], at-start) {
				x.finish(start, at+len(f.close), f.kind)
				return
			}
			at++
		}
		at = len(text)
	}
	for open := 1; at < len(text); {
		b := text[at]
		switch {
		case classes[b] != mark:
			at++
		case b == f.close[0] && strings.HasPrefix(text[at:], f.close):
			at += len(f.close)
			open--
			if open == 0 {
				for f.takesQuotes && at < len(text) && text[at] == f.close[0] {
					at++
				}
				x.finish(start, at, f.kind)
				return
			}
		case b == '\\' && f.escapes:
			at += escapeSize(text[at:], f)
		case (b == '\n' || b == '\r') && !f.multiline:
			if !x.strayQuotes || !x.endsLine(at) {
				x.doubt(start)
			}
			x.finish(start, at, f.kind)
			return
		case f.code == "{" && strings.HasPrefix(text[at:], "{{"):
			at += 2
		case b == '{' && f.code != "" && strings.HasSuffix(text[start:at+1], f.code) &&
			(f.code == "{" || !f.escapes || !isEscaped(text, at+1-len(f.code))):
			x.finish(start, at+1, f.kind)
			if f.code == "{" {
				x.field()
			} else {
				x.inner('}')
			}
			start = x.at
			at = x.at + 1
		case f.nests && strings.HasPrefix(text[at:], f.open):
			at += len(f.open)
			open++
		default:
			at++
		}
	}
	if f.multiline {
		x.doubt(opener)
	}
	x.finish(start, len(text), f.kind)
}

// lineComment lexes to the end of the line. Editors show all of that as the comment, but some
// languages end it at a lone CR or at one of the given ends, and what follows is then in doubt.
func (x *lexer) lineComment(kind Kind, ends ...string) bool {
	start, end := x.at, x.lineEnd(x.at)
	if x.Doubt > start {
		comment := strings.TrimRight(x.text[start:end], " \t\r")
		size := strings.IndexByte(comment, '\r')
		for _, other := range ends {
			if at := strings.Index(comment, other); at >= 0 && (size < 0 || at < size) {
				size = at
			}
		}
		if size >= 0 {
			end = start + size
			x.doubt(end)
		}
	}
	x.finish(start, end, kind)
	return true
}

// escapeSize returns how many bytes the backslash at the start of rest takes along.
func escapeSize(rest string, f *form) int {
	switch {
	case strings.HasPrefix(rest, "\\\r\n"):
		return 3
	case f.code == "{" && strings.HasPrefix(rest, `\{`): // Python escapes a brace by doubling it
		return 1
	}
	return 2
}

// isEscaped reports whether an odd number of backslashes stands before the offset.
func isEscaped(text string, at int) bool { return (at-len(strings.TrimRight(text[:at], `\`)))%2 == 1 }

func (x *lexer) finish(start, end int, kind Kind) {
	x.emit(start, end, kind)
	x.at = end
}

// lineEnd returns the offset of the first LF from at on, or the end of the text.
func (x *lexer) lineEnd(at int) int {
	if length := strings.IndexByte(x.text[at:], '\n'); length >= 0 {
		return at + length
	}
	return len(x.text)
}

// after returns the offset just past the first closer from at on, or the end of the text.
func (x *lexer) after(at int, closer string) int {
	if length := strings.Index(x.text[at:], closer); length >= 0 {
		return at + length + len(closer)
	}
	return len(x.text)
}

// lexed returns where the last span ends. No later span may start before it.
func (x *lexer) lexed() int {
	if len(x.Spans) == 0 {
		return 0
	}
	return int(x.Spans[len(x.Spans)-1].End)
}

// wordBefore returns the word that ends at end, unless it is part of a span.
func (x *lexer) wordBefore(end int) string {
	return x.text[end-wordSizeAtEnd(x.text[min(x.lexed(), end):end]) : end]
}

// previousCode returns where the last code before at ends, and the span that ends there, if any.
func (x *lexer) previousCode(at int) (end int, last Span) {
	i := len(x.Spans) - 1
	if i >= 0 && int(x.Spans[i].Start) >= at {
		i = len(Within(x.Spans, 0, at)) - 1
	}
	for ; ; i-- {
		for at > 0 && IsSpace(x.text[at-1]) {
			at--
		}
		if i < 0 || int(x.Spans[i].End) < at {
			return at, Span{}
		}
		if x.Spans[i].Kind != Comment {
			return at, x.Spans[i]
		}
		at = int(x.Spans[i].Start)
	}
}
