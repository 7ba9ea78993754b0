package token

import "strings"

// scanShellComment knows that "#" opens a comment only where a word starts.
func scanShellComment(x *lexer) bool {
	before := x.text[:x.at]
	for strings.HasSuffix(before, "\\\n") && x.escaped == len(before) && KindAt(x.Spans, len(before)-2) == Plain {
		before = before[:len(before)-2]
		if strings.HasSuffix(before, "\\\n") || isEscaped(before, max(0, len(before)-1)) {
			x.doubt(x.at)
			return false
		}
	}
	last := byte('\n')
	if before != "" {
		last = before[len(before)-1]
	}
	switch {
	case x.escaped == len(before) && before != "", x.lexed() == x.at && last != '\n':
	case strings.IndexByte(" \t\n;&|", last) >= 0:
		return x.lineComment(Comment)
	case strings.IndexByte("()<>", last) >= 0: // "(a)#b" has a comment, and "$(a)#b" has none
		x.guess(`"`, "'", "`", "<<", "$")
	}
	return false
}

// scanEscape passes over a backslash outside strings, and the byte that it protects.
func scanEscape(x *lexer) bool {
	x.at = min(x.at+2, len(x.text))
	x.escaped = x.at
	return true
}

// scanShellQuote doubts $'\”, which bash and dash end in different places.
func scanShellQuote(x *lexer) bool {
	start := x.at
	escapes := strings.HasSuffix(x.text[:x.at], "$")
	x.enclosed(&form{open: "'", close: "'", kind: String, escapes: escapes, multiline: true}, start)
	if escapes && strings.Contains(x.text[start:x.at], `\'`) {
		x.doubt(start)
	}
	return true
}

// scanShellString takes the commands within a string, "$(a "b")", as part of it.
func scanShellString(x *lexer) bool {
	start := x.at
	spans := len(x.Spans)
	x.shellWord('"', true)
	x.Spans = x.Spans[:spans]
	x.emit(start, x.at, String)
	return true
}

// scanShellExpansion passes over ${...}, $[...] and ((...)), in which "#" and "<<" open nothing.
func scanShellExpansion(x *lexer) bool {
	start := x.at
	opener := strings.IndexByte("{[(", x.text[x.at])
	if opener < 2 && (!strings.HasSuffix(x.text[:start], "$") || x.escaped == start) {
		return false
	}
	x.shellWord("}])"[opener], false)
	if text := x.text[start:x.at]; strings.Contains(text, "\n") {
		x.verbatim(start, x.at)
		if opener == 2 && ContainsAny(text, "#", "<<") { // it may be two subshells
			x.doubt(start)
		}
	}
	return true
}

// shellWord passes over the text from the opener here to its closer.
func (x *lexer) shellWord(closer byte, quoted bool) {
	start := x.at
	opener := x.text[x.at]
	x.depth++
	defer func() { x.depth-- }()
	for x.at++; x.at < len(x.text) && x.depth < nestingLimit; {
		switch b, dollar := x.text[x.at], x.text[x.at-1] == '$' && x.escaped != x.at; {
		case b == closer:
			x.at++
			return
		case b == '\\', b == '`', b == '"', b == '\'' && !quoted:
			x.form()
		case b == '{' && dollar:
			x.shellWord('}', quoted)
		case b == opener && b != '{', b == '(' && dollar && strings.HasPrefix(x.text[x.at:], "(("):
			x.shellWord("])"[strings.IndexByte("[(", b)], false)
		case b == '(' && dollar:
			x.shellCommand()
		default:
			x.at++
		}
	}
	x.doubt(start)
	x.at = len(x.text)
}

// shellCommand passes over the parentheses of a $(command). A pattern of "case" closes one that it did not open.
func (x *lexer) shellCommand() {
	start := x.at
	spans := len(x.Spans)
	x.at++
	x.inner(')')
	for _, span := range x.Spans[spans:] {
		if span.Kind == Keyword && x.text[span.Start:span.End] == "case" {
			x.doubt(start)
		}
	}
	x.at = min(x.at+1, len(x.text))
}

// scanShellHereDocument notes a <<WORD, whose text starts on the next line. Any word will do, however it is quoted.
func scanShellHereDocument(x *lexer) bool {
	last := hereEnd{start: x.at}
	x.at += len("<<")
	if strings.HasPrefix(x.text[x.at:], "<") {
		x.at++
		return true
	} else if strings.HasPrefix(x.text[x.at:], "-") {
		last.indent = "\t"
		x.at++
	}
	x.at += IndentSize(x.text[x.at:])
	var word []byte
	for quote := byte(0); x.at < len(x.text) && (quote != 0 || strings.IndexByte(" \t\n;&|()<>", x.text[x.at]) < 0); x.at++ {
		switch b := x.text[x.at]; {
		case b == quote:
			quote = 0
		case quote == 0 && (b == '"' || b == '\''):
			quote = b
		case quote == 0 && b == '\\' && x.at+1 < len(x.text) && IsWordByte(x.text[x.at+1]):
		default:
			word = append(word, b)
		}
	}
	last.word = string(word)
	if strings.ContainsAny(last.word, "\\$`\n") {
		x.doubt(last.start)
	}
	x.hereDocuments = append(x.hereDocuments, last)
	return true
}
