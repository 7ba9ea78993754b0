package token

import "strings"

// In JavaScript and Ruby one mark is an operator after a value, and opens a literal where a value is
// due. Only a parser always knows which; the lexer goes by what stands before it, and owns up to a guess.

// A due says whether a value is due.
type due struct{ value, sure bool }

var (
	operatorDue      = due{value: false, sure: true}
	valueDue         = due{value: true, sure: true}
	operatorLikelier = due{value: false}
	valueLikely      = due{value: true}
)

// scriptOpeners are what can leave something open at the end of a line of JavaScript.
var scriptOpeners = []string{"`", "/*", "\r", "\u2028", "\u2029"}

// scanScriptSlash tells a regular expression from a division.
func scanScriptSlash(x *lexer) bool {
	if x.at < x.noRegexpUntil {
		return false
	}
	next := x.scriptDue()
	if next == operatorDue {
		return false
	}
	end := x.regexpEnd()
	if end < 0 {
		if next.sure {
			x.doubt(x.at)
		}
		return false
	}
	if !next.sure {
		x.guess(scriptOpeners...)
	}
	if next.value {
		x.finish(x.at, end+WordSize(x.text[end:]), Regexp)
	}
	return next.value
}

// regexpEnd returns the offset past the slash that would close a regular expression from here, or -1.
func (x *lexer) regexpEnd() int {
	text := x.text
	inClass := false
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
				return at + 1
			}
		}
	}
	// A slash that was passed over may open one of its own, but to try each would take the square of the time.
	x.noRegexpUntil = at
	if strings.Contains(x.text[x.at+1:min(at, len(text))], "/") {
		x.guess(scriptOpeners...)
	}
	return -1
}

func (x *lexer) scriptDue() due {
	end, last := x.previousCode(x.at)
	if end == 0 || last.Kind == Name { // the #! line
		return valueDue
	}
	// A statement may have ended with the line above, as in "let a" or `import "a"`.
	afterValue := operatorDue
	if strings.ContainsAny(x.text[end:x.at], "\r\n\u2028\u2029") {
		afterValue = operatorLikelier
	}
	switch b := x.text[end-1]; {
	case last.Kind == Keyword:
		return x.dueAfterKeyword(last, afterValue)
	case last.Kind == String && strings.HasSuffix(x.text[:end], "${") && x.depth > 0:
		return valueDue
	case last.Kind != Plain, b == ']':
		return afterValue
	case b == ')':
		return x.dueAfterParentheses(end, afterValue)
	case x.hidesKeyword(end):
		return operatorLikelier
	case IsWordByte(b):
		return afterValue
	case b == '.' && !strings.HasSuffix(x.text[:end], "..."), strings.HasSuffix(x.text[:end], "++"),
		strings.HasSuffix(x.text[:end], "--"):
		return operatorLikelier
	case b == '!' && end > 1 && !strings.ContainsRune("(,=:[&|?{;", rune(x.codeByteBefore(end-1))): // a! in TypeScript
		return due{value: end == x.at}
	case b == '}', b == '>' && !strings.HasSuffix(x.text[:end], "=>"):
		return valueLikely
	}
	return valueDue
}

func (x *lexer) dueAfterKeyword(keyword Span, afterValue due) due {
	start := int(keyword.Start)
	if before := x.codeByteBefore(start); before == '#' || before == '.' && !strings.HasSuffix(x.text[:start], "...") {
		return operatorLikelier // a member, of any name
	}
	switch x.text[start:keyword.End] {
	case "this", "super", "true", "false", "null", "undefined":
		return afterValue
	case "return", "typeof", "case", "delete", "do", "else", "in", "instanceof", "new", "throw", "default", "extends":
		return valueDue
	case "await", "yield", "of", "void", "break", "continue", "debugger":
		return valueLikely
	}
	return operatorLikelier // the others are names too, or end a type
}

// dueAfterParentheses looks for an "if" or a loop before the parentheses that end here.
func (x *lexer) dueAfterParentheses(end int, afterValue due) due {
	const reach = 500
	spans := x.Spans
	for at, depth := end-1, 0; at >= max(end-reach, x.guessedUntil); at-- {
		for len(spans) > 0 && int(spans[len(spans)-1].Start) > at {
			spans = spans[:len(spans)-1]
		}
		if len(spans) > 0 && int(spans[len(spans)-1].End) > at {
			at = int(spans[len(spans)-1].Start)
		} else if x.text[at] == ')' {
			depth++
		} else if x.text[at] == '(' {
			depth--
			if depth > 0 {
				continue
			}
			wordEnd, word := x.previousCode(at)
			switch x.text[word.Start:word.End] {
			case "if", "while", "for", "with", "await":
				if before := x.codeByteBefore(int(word.Start)); before == '.' || before == '#' || x.text[word.Start] == 'a' {
					return operatorLikelier
				}
				return valueDue
			}
			if x.hidesKeyword(wordEnd) {
				return operatorLikelier
			}
			return afterValue
		}
	}
	return operatorLikelier
}

// hidesKeyword reports whether the word that ends here may be a keyword and a blank that the lexer does not know.
func (x *lexer) hidesKeyword(end int) bool {
	return end > 0 && x.text[end-1] < ' ' || strings.ContainsFunc(x.wordBefore(end), func(r rune) bool { return r > '~' })
}

// codeByteBefore returns the last byte of code before the offset, or a semicolon at the start of the text.
func (x *lexer) codeByteBefore(at int) byte {
	if end, _ := x.previousCode(at); end > 0 {
		return x.text[end-1]
	}
	return ';'
}

// scanHTMLComment doubts "<!--" and a leading "-->", which are comments in a script and operators in a module.
func scanHTMLComment(x *lexer) bool {
	end, _ := x.previousCode(x.at)
	if x.text[x.at] == '<' || end == 0 || strings.ContainsAny(x.text[end:x.at], "\r\n\u2028\u2029") {
		x.doubt(x.at)
	}
	return false
}
