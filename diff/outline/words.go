package outline

import (
	"slices"
	"strings"

	"diffpress/diff/token"
)

func isUpper(name string) bool { return name == strings.ToUpper(name) && name != strings.ToLower(name) }

func isOneOf(word string, choices ...string) bool { return slices.Contains(choices, word) }

// hasWord reports whether text has word, other than as part of a longer one.
func hasWord(text, word string) bool {
	for at := 0; word != ""; at++ {
		skipped := strings.Index(text[at:], word)
		if skipped < 0 {
			break
		}
		at += skipped
		end := at + len(word)
		if (at == 0 || !token.IsWordByte(text[at-1])) && (end == len(text) || !token.IsWordByte(text[end])) {
			return true
		}
	}
	return false
}
