// Package render writes a report as JSON and as a patch, and makes a stranger's text visible for every presenter.
package render

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Visible returns text with escapes for whatever a terminal would obey or a reader would
// miss: control, direction and other format characters, and bytes that are not UTF-8.
func Visible(text string) string {
	return escape(text, func(r rune) bool {
		return isUnusual(r) && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
	})
}

// validUTF8 keeps names that differ in a stray byte apart, which JSON would make alike.
func validUTF8(text string) string { return escape(text, func(rune) bool { return false }) }

func isUnusual(r rune) bool { return r < ' ' || r > '~' }

func escape(text string, hidden func(rune) bool) string {
	if !strings.ContainsFunc(text, isUnusual) {
		return text
	}
	var shown strings.Builder
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case size == 1 && (r == utf8.RuneError || hidden(r)):
			fmt.Fprintf(&shown, `\x%02x`, text[at])
		case hidden(r):
			fmt.Fprintf(&shown, `\u{%04x}`, r)
		default:
			shown.WriteString(text[at : at+size])
		}
		at += size
	}
	return shown.String()
}
