package signal

import (
	"slices"
	"strings"

	"diffpress/diff/lines"
	"diffpress/diff/token"
)

const (
	hexNamesNeeded   = 4   // different names like _0x3fa1
	bracketRunNeeded = 200 // bytes of nothing but []()!+
	escapesNeeded    = 12  // letters that are written as \x41
)

const hexDigits = "0123456789abcdefABCDEF"

// hexName reports names like _0x3fa1, once there are several: the mark of javascript-obfuscator.
func (s *scanner) hexName(at int, _ string) {
	name := s.PieceAt(at)
	prefix, digits, _ := strings.Cut(name.Text[:min(len(name.Text), 20)], "_0x")
	if !name.IsWord() || len(prefix) > 3 || len(digits) < 3 || len(digits) > 8 || strings.Trim(digits, hexDigits) != "" {
		return
	}
	if s.hexNames == nil {
		s.hexNames = map[string]bool{}
	}
	s.hexNames[name.Text] = true
	if len(s.hexNames) >= hexNamesNeeded || len(s.hexNames) > 1 && s.Next(name).Is("(", "[") {
		s.note(obfuscatorShape, name.Text, "names like _0x1a2b", name.Start, name.End)
	}
}

// bracketCode reports JSFuck, which writes any program with six marks.
func (s *scanner) bracketCode(at int, _ string) {
	if at < s.shapesFrom {
		return
	}
	s.shapesFrom = len(s.Text) - len(strings.TrimLeft(s.Text[at:], "[]()!+\r\n"))
	if s.shapesFrom-at >= bracketRunNeeded && s.SpanAt(at).Kind == token.Plain {
		s.note(obfuscatorShape, fingerprint(s.Text[at:s.shapesFrom]), "nothing but brackets", at, s.shapesFrom)
	}
}

func (s *scanner) packer(at int, mark string) {
	if s.SpanAt(at).Kind == token.Plain {
		s.note(obfuscatorShape, fingerprint(s.After(at, 2000)), "a packer's preamble", at, at+len(mark))
	}
}

// escapedText reports ordinary letters hidden behind escapes, in one string or in several short ones.
func (s *scanner) escapedText(within lines.Range) {
	letters := 0
	for at := within.Start; s.dialect&(js|python|ruby) != 0 && at < within.End; at++ {
		skipped := strings.IndexByte(s.Text[at:within.End], '\\')
		if skipped < 0 {
			return
		}
		at += skipped
		if at == 0 || !strings.ContainsAny(s.Text[at-1:at], "\"'`") || leadingEscapes(s.After(at, 20)) < 3 {
			continue
		}
		// Tables of bytes are written like this too, but they count upwards or hold more than text.
		literal := s.PieceAt(at)
		if literal.IsQuoted() && readsAsText(unescape(literal.Text)) {
			letters += leadingEscapes(literal.Text)
			if letters >= escapesNeeded {
				s.note(obfuscatorShape, fingerprint(literal.Text), "letters written as escapes", literal.Start, literal.End)
			}
		}
		at = literal.End - 1
	}
}

// leadingEscapes counts the escapes of printable ASCII with which text starts.
func leadingEscapes(text string) (count int) {
	for ; ; count++ {
		digits, found := strings.CutPrefix(text, `\x`)
		if !found {
			digits, found = strings.CutPrefix(text, `\u00`)
		}
		if !found || len(digits) < 2 || digits[0] < '2' || digits[0] > '7' {
			return count
		}
		text = digits[2:]
	}
}

func readsAsText(text string) bool {
	letters := 0
	for _, c := range []byte(text) {
		if c > '~' || c < ' ' && !token.IsSpace(c) || c == '\\' {
			return false
		} else if c >= 'a' && c <= 'z' {
			letters++
		}
	}
	return 2*letters > len(text) && !slices.IsSorted([]byte(text))
}
