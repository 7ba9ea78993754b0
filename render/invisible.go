package render

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// NextInvisible returns the offset of the first character from at on that a page shows in a box, or end.
// Unlike Visible it lets line ends, tabs and emoji pass, as code and prose need.
func NextInvisible(text string, at, end int) int {
	for at < end {
		at += plainPrefix(text[at:end])
		if at == end {
			break
		}
		if b := text[at]; b-' ' < 0x7f-' ' || b == '\n' || b == '\t' {
			at++
		} else if r, size := utf8.DecodeRuneInString(text[at:end]); size == 1 || isInvisible(r, text[:at]) {
			return at
		} else {
			at += size
		}
	}
	return end
}

// plainPrefix returns how many bytes of text, but for the last few, are printable ASCII, tabs or line feeds.
// It judges eight at once. Carries spoil only the bytes after the first that is none of these.
func plainPrefix(text string) (size int) {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for ; size+8 <= len(text); size += 8 {
		word := binary.LittleEndian.Uint64([]byte(text[size : size+8]))
		from := func(least uint64) uint64 { return word + (0x80-least)*ones } // sets the top bit of such bytes
		if others := tops &^ ((from(' ')&^from(0x7f) | from('\t')&^from('\n'+1)) &^ word); others != 0 {
			return size + bits.TrailingZeros64(others)/8
		}
	}
	return size
}

// isInvisible spares one joiner or variation selector after a visible character beyond ASCII, as in an emoji.
func isInvisible(r rune, before string) bool {
	if r == '\u200c' || r == '\u200d' || unicode.Is(unicode.Variation_Selector, r) {
		if r == '\u200d' {
			before = strings.TrimSuffix(before, "\ufe0f")
		}
		last, size := utf8.DecodeLastRuneInString(before)
		return size <= 1 || !unicode.IsGraphic(last) || unicode.Is(unicode.Variation_Selector, last)
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Z, unicode.Other_Default_Ignorable_Code_Point)
}

// InvisibleLabel is what the box of such a character says.
func InvisibleLabel(character string) string {
	switch r, _ := utf8.DecodeRuneInString(character); {
	case r == '\r':
		return "CR"
	case r == '\ufeff':
		return "BOM"
	case !utf8.ValidString(character):
		return fmt.Sprintf(`\x%02X`, character[0])
	default:
		return fmt.Sprintf("U+%04X", r)
	}
}
