package token

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// This file holds what the table cannot say of C, Go, Java and Rust.

// scanCComment lets a backslash at the end of a // comment draw the next line into it.
func scanCComment(x *lexer) bool {
	start := x.at
	for x.lineComment(Plain); x.at < len(x.text) && x.endsInBackslash(x.at); {
		x.at++
		x.lineComment(Plain)
	}
	if x.at > x.lineEnd(start) {
		x.verbatim(start, min(x.at+1, len(x.text)))
	}
	x.emit(start, x.at, Comment)
	return true
}

func (x *lexer) endsInBackslash(lineEnd int) bool {
	return strings.HasSuffix(strings.TrimRight(x.text[:lineEnd], " \t\r\f\v\x00"), `\`)
}

// scanRawCString lexes R"tag(...)tag".
func scanRawCString(x *lexer) bool {
	const longestTag = 16
	switch x.wordBefore(x.at) {
	case "R", "LR", "uR", "UR", "u8R":
		tag, _, found := strings.Cut(x.text[x.at+1:min(len(x.text), x.at+2+longestTag)], "(")
		if found {
			x.finish(x.at, x.after(x.at, ")"+tag+`"`), String)
		}
		return found
	}
	return false
}

// scanHeaderName doubts an #include <...> with something in it that would open a comment or a string elsewhere.
func scanHeaderName(x *lexer) bool {
	before := strings.TrimRight(x.text[max(0, x.at-40):x.at], " \t(")
	if word := before[len(before)-wordSizeAtEnd(before):]; ContainsAny(word, "include", "import", "embed") {
		if name, _, _ := strings.Cut(x.text[x.at:min(len(x.text), x.at+1<<12)], ">"); ContainsAny(name, "/*", `"`, "'") {
			x.doubt(x.at)
		}
	}
	return false
}

// checkC doubts what is rewritten before comments are found: a trigraph, and a backslash at a line's end that
// splits a comment's marker or a raw string's opener.
func checkC(x *lexer) {
	if at := strings.Index(x.text, "??/"); at >= 0 {
		x.doubt(at)
	}
	for at := x.after(0, `\`); at < len(x.text); at = x.after(at, `\`) {
		rest := x.text[at+IndentSize(x.text[at:]):]
		below := strings.TrimPrefix(strings.TrimPrefix(rest, "\r"), "\n")
		if len(below) == len(rest) || at < 2 || below == "" {
			continue
		}
		splits := strings.IndexByte("/*R\\", x.text[at-2]) >= 0 && strings.IndexByte("/*\"\\", below[0]) >= 0
		if inString := len(rest) < len(x.text)-at && KindAt(x.Spans, at-1) == String; splits || inString {
			x.doubt(at - 2)
		}
	}
}

// checkJava doubts an escape such as \u002a for a character that can open or end a comment or
// a string, since Java reads its Unicode escapes before anything else.
func checkJava(x *lexer) {
	for at := x.after(0, `\u`); at < len(x.text); at = x.after(at, `\u`) {
		digits := strings.TrimLeft(x.text[at:], "u")
		code, err := strconv.ParseUint(digits[:min(4, len(digits))], 16, 7)
		if err == nil && !isEscaped(x.text, at-2) && strings.IndexByte("\n\r\"'*/\\", byte(code)) >= 0 {
			x.doubt(at - 2)
			return
		}
	}
}

// checkGo finds the comments whose place is meaning. They stand above the first declaration.
func checkGo(x *lexer) {
	header := x.Spans
	if end := slices.IndexFunc(header, func(s Span) bool {
		return s.Kind == Keyword && x.text[s.Start:s.End] != "package" && x.text[s.Start:s.End] != "import"
	}); end >= 0 {
		header = header[:end]
	}
	x.checkBuildLines(header)
	x.checkCgo(header)
}

// checkBuildLines knows that a "+build" line counts only above a blank line, and below no block comment.
func (x *lexer) checkBuildLines(header []Span) {
	afterBlock := false
	end := 0
	for _, span := range header {
		text := x.text[span.Start:span.End]
		start := int(span.Start)
		afterBlock = afterBlock || strings.HasPrefix(text, "/*")
		if span.Kind != Comment || start < end || !strings.HasPrefix(Bare(text[2:]), "+build") {
			continue
		}
		for end = int(span.End); end < len(x.text) && strings.HasPrefix(Bare(x.text[end+1:x.lineEnd(end+1)]), "//"); {
			end = x.lineEnd(end + 1)
		}
		if afterBlock {
			start = 0
		}
		x.verbatim(start, min(end+2, len(x.text)))
	}
}

// checkCgo takes the comments above `import "C"` for the code that they are.
func (x *lexer) checkCgo(header []Span) {
	above := 0
	importing := 0
	start := len(x.text)
	end := 0
	for _, span := range header {
		if text := x.text[span.Start:span.End]; span.Kind == Keyword {
			importing = above + 1 + strings.IndexByte(x.text[above:span.Start], '\n')
		} else if span.Kind == String && (len(text) == 3 && text[1] == 'C' || strings.Contains(text, `\`)) {
			start = min(start, importing)
			end = int(span.End)
		}
		if span.Kind == Keyword || span.Kind == String {
			above = int(span.End)
		}
	}
	if start < end {
		x.verbatim(start, end)
		x.Spans = slices.DeleteFunc(x.Spans, func(s Span) bool {
			return s.Kind == Comment && int(s.End) > start && int(s.End) < end
		})
	}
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
