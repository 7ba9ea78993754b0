package token

import "strings"

// scanKey colours the name that starts a line of TOML and ends at this "=".
func scanKey(x *lexer) bool {
	const longestKey = 80
	offset := max(x.lexed(), x.at-longestKey)
	before := strings.TrimRight(x.text[offset:x.at], " ")
	start := len(strings.TrimRightFunc(before, func(r rune) bool { return IsWordRune(r) || r == '-' || r == '.' }))
	if _, startsLine := x.lineAbove(offset + start); startsLine {
		x.emit(offset+start, offset+len(before), Name)
	}
	return false
}

// scanBareURL lexes CSS's url(...) without quotes. An escape can spell that name too.
func scanBareURL(x *lexer) bool {
	name := x.text[max(0, x.at-len("url")):x.at]
	if x.escaped > 0 && x.at-x.escaped < len("000072 rl") {
		x.guess("/*", `"`, "'")
	}
	if !strings.EqualFold(name, "url") || hasAnyPrefix(strings.TrimLeft(x.text[x.at+1:], " \t\r\n"), `"`, "'") {
		return false
	}
	x.enclosed(&form{open: "(", close: ")", kind: String, escapes: true, multiline: true}, x.at)
	return true
}
