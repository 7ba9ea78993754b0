package trace

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// numberSize returns the length of the number that starts rest.
func numberSize(rest string) int {
	size := wordSize(rest)
	if size > 1 && rest[1]|0x20 == 'x' {
		return size
	}
	if size < len(rest) && rest[size] == '.' {
		size += 1 + wordSize(rest[size+1:])
	}
	if size+1 < len(rest) && rest[size-1]|0x20 == 'e' && (rest[size] == '-' || rest[size] == '+') {
		size += 1 + wordSize(rest[size+1:])
	}
	return size
}

// numberValue spells 1000, 1e3, 1_000 and 0x3e8 alike.
func numberValue(text string) string {
	if len(text) == 1 {
		return text
	}
	if whole, err := strconv.ParseUint(text, 0, 64); err == nil {
		return strconv.FormatUint(whole, 10)
	}
	if value, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64); err == nil {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return text
}

// stringValue returns what a string, or a template's piece, says. A regular expression is left as it is.
func stringValue(literal string) string {
	if len(literal) < 2 || !strings.ContainsRune("\"'`}", rune(literal[0])) {
		return literal
	}
	body := literal[1 : len(literal)-1]
	if strings.HasSuffix(literal, "${") {
		body = strings.TrimSuffix(body, "$")
	}
	if !strings.ContainsAny(body, "\\\r") {
		return body
	}
	var value []byte
	for body = strings.ReplaceAll(body, "\r\n", "\n"); body != ""; {
		plain, rest, escaped := strings.Cut(body, `\`)
		value = append(value, plain...)
		if !escaped || rest == "" {
			break
		}
		value, body = appendEscape(value, rest)
	}
	return string(value)
}

// appendEscape appends what the text after a backslash stands for, and returns the rest.
func appendEscape(value []byte, text string) ([]byte, string) {
	if r, rest, ok := codePoint(text); ok {
		if low, after, ok := codePoint(strings.TrimPrefix(rest, `\`)); ok && utf16.IsSurrogate(r) && rest[0] == '\\' {
			if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
				r = pair
				rest = after
			}
		}
		if !utf8.ValidRune(r) { // half a pair, which UTF-8 cannot tell from another
			return strconv.AppendInt(append(value, 0xff), int64(r), 16), rest
		}
		return utf8.AppendRune(value, r), rest
	}
	switch at := strings.IndexByte("0btnvfr", text[0]); {
	case at >= 0:
		value = append(value, "\x00\b\t\n\v\f\r"[at])
	case isDigit(text[0]): // an octal escape is not the digit
		value = append(value, 0xff, text[0])
	case text[0] != '\n':
		value = append(value, text[0])
	}
	return value, text[1:]
}

// codePoint reads x41, u0041 or u{41}.
func codePoint(text string) (r rune, rest string, ok bool) {
	var digits string
	switch {
	case strings.HasPrefix(text, "u{"):
		digits, _, _ = strings.Cut(text[2:min(len(text), 10)], "}")
		rest = text[min(len(text), len(digits)+3):]
	case strings.HasPrefix(text, "u") && len(text) > 4:
		digits = text[1:5]
		rest = text[5:]
	case strings.HasPrefix(text, "x") && len(text) > 2:
		digits = text[1:3]
		rest = text[3:]
	default:
		return 0, "", false
	}
	value, err := strconv.ParseUint(digits, 16, 21)
	return rune(value), rest, err == nil
}
