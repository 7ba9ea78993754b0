package token

import "strings"

// Some languages end a line comment at more than an LF. What follows such an end is code,
// although editors show it as part of the comment.

func scanScriptComment(x *lexer) bool { return x.lineComment("\r", "\u2028", "\u2029") }

func scanPythonComment(x *lexer) bool { return x.lineComment("\r") }

// Java reads its Unicode escapes before anything else, and so also those of LF and CR.
func scanJavaComment(x *lexer) bool {
	return x.lineComment("\r", "u000a", "u000A", "u000d", "u000D")
}

func (x *lexer) lineComment(ends ...string) bool {
	text, at := x.text, x.at+1
	for ; at < len(text) && text[at] != '\n'; at++ {
		if b := text[at]; b != '\r' && b != '\xe2' && b != 'u' || strings.HasPrefix(text[at:], "\r\n") {
			continue
		}
		for _, end := range ends {
			if strings.HasPrefix(text[at:], end) {
				x.finish(x.at, at, Comment)
				x.at += len(end)
				return true
			}
		}
	}
	x.finish(x.at, at, Comment)
	return true
}

func scanRubyBlockComment(x *lexer) bool {
	if x.at > 0 && x.text[x.at-1] != '\n' {
		return false
	}
	x.finish(x.at, x.after(x.at, "\n=end"), Comment)
	return true
}
