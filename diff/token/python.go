package token

import (
	"slices"
	"strings"
)

func scanPythonString(x *lexer) bool {
	f := form{open: x.text[x.at : x.at+1], kind: String, escapes: true}
	if rest := x.text[x.at:]; strings.HasPrefix(rest, `"""`) || strings.HasPrefix(rest, "'''") {
		f.open = rest[:3]
		f.multiline = true
	}
	f.close = f.open
	prefix := x.wordBefore(x.at)
	if len(prefix) > 2 || strings.Trim(prefix, "rRbBuUfFtT") != "" {
		prefix = ""
	}
	start := x.at - len(prefix)
	if strings.ContainsAny(prefix, "fFtT") {
		f.code = "{"
	}
	isDoc := f.code == "" && f.multiline && x.startsStatement(start)
	x.enclosed(&f, start)
	if rest := x.text[x.at:]; isDoc && (x.endsLine(x.at) || strings.HasPrefix(rest[IndentSize(rest):], "#")) {
		x.Spans[len(x.Spans)-1].Kind = Doc
	}
	return true
}

// startsStatement reports whether the Python string at start begins a line of its own, as a docstring
// does. One within brackets, or on a continued line, is a value.
func (x *lexer) startsStatement(start int) bool {
	if _, startsLine := x.lineAbove(start); !startsLine {
		return false
	}
	end, _ := x.previousCode(start)
	return x.brackets <= 0 && x.depth == 0 && (end == 0 || x.text[end-1] != '\\')
}

// field lexes the code of an f-string's {field} and then its format, in which "#" and quotes are
// text, and which may hold further fields. It stops at the brace that closes the field.
func (x *lexer) field() {
	start := x.at
	for x.inner(':'); x.at < len(x.text) && x.text[x.at] != '}'; {
		size := strings.IndexAny(x.text[x.at:], "{}")
		if size < 0 || x.depth >= nestingLimit {
			x.doubt(start)
			return
		}
		x.finish(x.at, x.at+size, String)
		if x.text[x.at] == '{' {
			x.at++
			x.depth++
			x.field()
			x.depth--
			x.at = min(x.at+1, len(x.text))
		}
	}
	if x.depth == 0 && strings.Contains(x.text[start:x.at], "\n") {
		x.verbatim(start, x.at) // f"{a = }" prints its own layout
	}
}

func checkPython(x *lexer) {
	checkCoding(x)
	readsDocs := x.readsDocstrings()
	inScriptBlock := false // inline metadata, which names what is installed to run the file
	for _, span := range x.Spans {
		if !span.Kind.IsProse() {
			continue
		}
		text := x.text[span.Start:span.End]
		fence := strings.HasPrefix(text, "# ///")
		if fence || inScriptBlock && span.Kind == Comment || readsDocs && span.Kind == Doc {
			x.verbatim(int(span.Start), int(span.End))
		}
		if fence {
			inScriptBlock = Bare(text) != "# ///"
		}
	}
}

// readsDocstrings reports whether the file uses its docstrings as values, as a usage text or a grammar for PLY.
func (x *lexer) readsDocstrings() bool {
	for at := range Occurrences(x.text, "__doc__") {
		after := strings.TrimLeft(x.text[at+len("__doc__"):], " ")
		if isSet := strings.HasPrefix(after, "= "); !isSet && KindAt(x.Spans, at) == Plain {
			return true
		}
	}
	return slices.ContainsFunc(x.Spans, func(s Span) bool {
		return s.Kind == Keyword && int(s.End-s.Start) == len("def") &&
			hasAnyPrefix(x.text[s.Start:], "def p_error(", "def t_error(")
	})
}
