package token

import "strings"

// Some languages end a line comment at more than an LF. What follows such an end is code,
// although editors show it as part of the comment.

func scanScriptComment(x *lexer) bool {
	before, after := x.text[:x.at], x.text[x.at+2:]
	if after != "" && IsWordByte(after[0]) && (strings.HasSuffix(before, "http:") || strings.HasSuffix(before, "https:")) {
		x.at += 2 // an address in the text of a JSX element
		return true
	}
	return x.lineComment("\r", "\u2028", "\u2029")
}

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

// scanScriptBlockComment distrusts an opener that may be part of a glob or a regular
// expression: taking that for a comment would pass off the code after it as prose.
func scanScriptBlockComment(x *lexer) bool {
	const reach = 200 // of a comment that is stuck to a word
	end := x.at + 2
	if x.at > 0 && (IsWordByte(x.text[x.at-1]) || strings.ContainsRune(`\*`, rune(x.text[x.at-1]))) {
		line, _, _ := strings.Cut(x.text[end:min(len(x.text), end+reach)], "\n")
		if x.text[x.at-1] == '\\' || !strings.Contains(line, "*/") {
			x.at = end
			return true
		}
	}
	x.finish(x.at, x.after(end, "*/"), Comment)
	return true
}
