package token

import "strings"

const (
	// bytesPerSpan sizes the first allocation for typical code.
	bytesPerSpan = 32
	// nestingLimit bounds strings within code within strings, and with it the stack.
	nestingLimit = 64
)

type lexer struct {
	*Language
	text     string
	at       int
	spans    []Span
	depth    int // of code within strings
	brackets int // that are open

	hereDocuments []hereEnd // of those that start on the next line
	noRegexpUntil int       // a search for a closing slash has failed up to here
}

// Lex returns the sorted spans of text, in one pass. Any bytes are accepted.
func (l *Language) Lex(text string) []Span {
	x := lexer{Language: l, text: text}
	if l.markup != nil {
		l.markup(&x)
	} else {
		x.spans = make([]Span, 0, len(text)/bytesPerSpan+4)
		if strings.HasPrefix(text, "#!") && !strings.HasPrefix(text, "#![") {
			x.finish(0, x.lineEnd(0), Name) // it chooses the program that runs the file
		}
		x.code(false)
	}
	return x.spans
}

func (x *lexer) emit(start, end int, kind Kind) {
	if start < end {
		x.spans = append(x.spans, Span{uint32(start), uint32(end), kind})
	}
}

// code lexes to the end of the text or, inside a string, to the brace that ends the code.
func (x *lexer) code(inString bool) {
	text, at, braces := x.text, x.at, 0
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
				if x.at = at; x.form() {
					at = x.at
					continue
				}
			}
			if b == '\n' && x.hereDocuments != nil {
				x.at = at + 1
				x.hereDocumentBodies()
				at = x.at
				continue
			} else if inString && b == '{' {
				braces++
			} else if inString && b == '}' {
				if braces--; braces < 0 {
					x.at = at
					return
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
		joins := text[at] == '.' || text[at] == '\'' && x.quoteInNumbers
		if !IsWordByte(text[at]) && (!joins || at+1 == len(text) || classes[text[at+1]] != digit) {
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
		case f.afterBlank && x.at > 0 && !strings.ContainsRune(" \t\n[,;", rune(x.text[x.at-1])):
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
	at := x.at + len(f.open)
	if f.close == "" {
		x.finish(start, x.lineEnd(at), f.kind)
		return
	}
	if f.multiline && !f.nests && f.code == "" { // only its closer matters, and these are the long ones
		end := x.after(at, f.close)
		for end < len(text) && isEscaped(text, end-len(f.close), f) {
			end = x.after(end-len(f.close)+1, f.close)
		}
		x.finish(start, end, f.kind)
		return
	}
	for open := 1; at < len(text); {
		b := text[at]
		switch {
		case classes[b] != mark:
			at++
		case b == f.close[0] && strings.HasPrefix(text[at:], f.close):
			at += len(f.close)
			if open--; open == 0 {
				for f.takesQuotes && at < len(text) && text[at] == f.close[0] {
					at++
				}
				x.finish(start, at, f.kind)
				return
			}
		case b == '\\' && f.escapes:
			at += escapeSize(text[at:], f)
		case b == '\n' && !f.multiline:
			x.finish(start, at, f.kind)
			return
		case f.nests && strings.HasPrefix(text[at:], f.open):
			at += len(f.open)
			open++
		case f.code == "{" && strings.HasPrefix(text[at:], "{{"):
			at += 2
		case b == '{' && f.code != "" && strings.HasSuffix(text[start:at+1], f.code) &&
			!isEscaped(text, at+1-len(f.code), f) && x.depth < nestingLimit:
			x.finish(start, at+1, f.kind)
			x.depth++
			x.code(true)
			x.depth--
			start, at = x.at, x.at
		default:
			at++
		}
	}
	x.finish(start, len(text), f.kind)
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

func isEscaped(text string, at int, f *form) bool {
	backslashes := at - len(strings.TrimRight(text[:at], `\`))
	return f.escapes && f.code != "{" && backslashes%2 == 1
}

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
	if len(x.spans) == 0 {
		return 0
	}
	return int(x.spans[len(x.spans)-1].End)
}

// wordBefore returns the word that ends at end, unless it is part of a span.
func (x *lexer) wordBefore(end int) string {
	return x.text[end-wordSizeAtEnd(x.text[min(x.lexed(), end):end]) : end]
}
