package token

import (
	"strings"
	"unicode/utf8"
)

// This file holds the strings that a row of the table cannot describe.

func scanPythonString(x *lexer) bool {
	f := form{open: x.text[x.at : x.at+1], kind: String, escapes: true}
	if rest := x.text[x.at:]; strings.HasPrefix(rest, `"""`) || strings.HasPrefix(rest, "'''") {
		f.open, f.multiline = rest[:3], true
	}
	f.close = f.open
	prefix := x.wordBefore(x.at)
	if len(prefix) > 2 || strings.Trim(prefix, "rRbBuUfFtT") != "" {
		prefix = ""
	}
	start := x.at - len(prefix)
	if strings.ContainsAny(prefix, "fFtT") {
		f.code = "{"
	} else if f.multiline && x.startsStatement(start) {
		f.kind = Doc
	}
	x.enclosed(&f, start)
	return true
}

// startsStatement reports whether the Python string at start stands alone, as a docstring
// does. One within brackets, or on a continued line, is a value.
func (x *lexer) startsStatement(start int) bool {
	if before := strings.TrimRight(x.text[:start], " \t"); before != "" && !strings.HasSuffix(before, "\n") {
		return false
	}
	end, _ := x.previousCode(start)
	return x.brackets <= 0 && (end == 0 || x.text[end-1] != '\\')
}

// previousCode returns where the last code before at ends, and the span that ends there, if any.
func (x *lexer) previousCode(at int) (end int, last Span) {
	for i := len(x.spans) - 1; ; i-- {
		at = len(strings.TrimRight(x.text[:at], " \t\r\n"))
		if i < 0 || int(x.spans[i].End) < at {
			return at, Span{}
		}
		if x.spans[i].Kind != Comment {
			return at, x.spans[i]
		}
		at = int(x.spans[i].Start)
	}
}

// scanRegexp tells a regular expression from a division by what stands before the slash.
func scanRegexp(x *lexer) bool {
	if x.at < x.noRegexpUntil || !x.expectsValue() {
		return false
	}
	text, inClass := x.text, false
	at := x.at + 1
	for ; at < len(text) && text[at] != '\n'; at++ {
		switch text[at] {
		case '\\':
			at++
		case '[':
			inClass = true
		case ']':
			inClass = false
		case '/':
			if !inClass {
				for at++; at < len(text) && classes[text[at]] == letter; {
					at++
				}
				x.finish(x.at, at, Regexp)
				return true
			}
		}
	}
	x.noRegexpUntil = at
	return false
}

func (x *lexer) expectsValue() bool {
	end, last := x.previousCode(x.at)
	if end == 0 {
		return true
	}
	switch last.Kind {
	case Keyword:
		switch x.text[last.Start:last.End] {
		case "this", "super", "self", "true", "false", "null", "nil", "undefined", "end":
			return false
		}
		return true
	case Plain:
		before := x.text[:end]
		return strings.ContainsRune("(,=:[!&|?{};+-*%>~^", rune(before[end-1])) &&
			!strings.HasSuffix(before, "++") && !strings.HasSuffix(before, "--")
	}
	return x.text[end-1] == '{' // the start of code within a string
}

func scanRustString(x *lexer) bool {
	hashes := x.at - max(len(strings.TrimRight(x.text[:x.at], "#")), x.lexed())
	prefix := x.wordBefore(x.at - hashes)
	if prefix == "r" || prefix == "br" || prefix == "cr" {
		closer := `"` + x.text[x.at-hashes:x.at]
		x.finish(x.at-hashes-len(prefix), x.after(x.at+1, closer), String)
		return true
	}
	if hashes > 0 || prefix != "b" && prefix != "c" {
		prefix = ""
	}
	x.enclosed(&form{open: `"`, close: `"`, kind: String, escapes: true, multiline: true}, x.at-len(prefix))
	return true
}

// scanRustCharacter passes over lifetimes, which open like characters and never close.
func scanRustCharacter(x *lexer) bool {
	rest := x.text[x.at+1:]
	_, size := utf8.DecodeRuneInString(rest)
	if !strings.HasPrefix(rest, `\`) && !strings.HasPrefix(rest[size:], "'") {
		return false
	}
	x.enclosed(&singleQuoted, x.at)
	return true
}

// scanRawCString lexes C++'s R"tag(...)tag".
func scanRawCString(x *lexer) bool {
	const longestTag = 16
	if x.at == 0 || x.text[x.at-1] != 'R' {
		return false
	}
	tag, _, found := strings.Cut(x.text[x.at+1:min(len(x.text), x.at+2+longestTag)], "(")
	if found {
		x.finish(x.at, x.after(x.at, ")"+tag+`"`), String)
	}
	return found
}

// scanPercentLiteral lexes Ruby's %w[...], %q(...) and their kin.
func scanPercentLiteral(x *lexer) bool {
	rest := x.text[x.at+1:]
	letters := 0
	if rest != "" && strings.ContainsRune("qQwWiIrx", rune(rest[0])) {
		letters = 1
	} else if !x.expectsValue() {
		return false
	}
	if len(rest) <= letters {
		return false
	}
	bracket := strings.IndexByte("([{<|!/", rest[letters])
	if bracket < 0 {
		return false
	}
	start := x.at
	x.at += 1 + letters
	closer := ")]}>|!/"[bracket : bracket+1]
	x.enclosed(&form{open: rest[letters : letters+1], close: closer, kind: String, escapes: true, multiline: true, nests: true}, start)
	return true
}

// scanRubyQuote passes over the variable $'.
func scanRubyQuote(x *lexer) bool {
	if strings.HasSuffix(x.text[:x.at], "$") {
		return false
	}
	x.enclosed(&form{open: "'", close: "'", kind: String, escapes: true, multiline: true}, x.at)
	return true
}

func scanRubyData(x *lexer) bool {
	x.finish(x.at, len(x.text), String)
	return true
}

// scanShellQuote knows that only $'...' has escapes.
func scanShellQuote(x *lexer) bool {
	x.enclosed(&form{open: "'", close: "'", kind: String, escapes: strings.HasSuffix(x.text[:x.at], "$"), multiline: true}, x.at)
	return true
}

// scanShellString lets a command within the string, "$(a "b")", have quotes of its own.
func scanShellString(x *lexer) bool {
	at := x.at + 1
	for open := 0; at < len(x.text) && (x.text[at] != '"' || open > 0); at++ {
		switch b := x.text[at]; {
		case b == '\\':
			at++
		case b == '(' && (open > 0 || x.text[at-1] == '$'):
			open++
		case b == ')' && open > 0:
			open--
		}
	}
	x.finish(x.at, min(at+1, len(x.text)), String)
	return true
}

// scanBareURL lexes CSS's url(...) without quotes.
func scanBareURL(x *lexer) bool {
	if rest := x.text[x.at+1:]; !strings.HasSuffix(x.text[:x.at], "url") || rest == "" || rest[0] == '"' || rest[0] == '\'' {
		return false
	}
	x.enclosed(&form{open: "(", close: ")", kind: String, escapes: true}, x.at)
	return true
}

func skipEscaped(x *lexer) bool {
	x.at = min(x.at+2, len(x.text))
	return true
}
