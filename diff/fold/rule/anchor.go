package rule

import (
	"slices"
	"strings"

	"diffpress/diff/token"
)

const (
	operators  = "!=<>&|+-*%^~"
	reachLimit = 8 // words and marks between a change and the name that anchors it
)

// isSpelling reports whether text could be a matter of style, like quotes or a modifier, and
// holds none of the operators and values by which a program decides something.
func isSpelling(text string) bool {
	deciding := []string{"true", "false", "not", "and", "or", "await", "unsafe", "return"}
	return !strings.ContainsAny(strings.ReplaceAll(text, "->", ""), operators) && !hasWord(text, func(word string) bool {
		return isNumber(word) || slices.Contains(deciding, strings.ToLower(word))
	})
}

func hasWord(text string, wanted func(string) bool) bool {
	for word := range strings.FieldsFuncSeq(text, isMark) {
		if wanted(word) {
			return true
		}
	}
	return false
}

// isTerm reports whether a word is more than a value. The same change of a value in
// three places is three decisions, unless the same name stands beside it.
func isTerm(word string) bool {
	values := []string{"true", "false", "null", "nil", "none", "undefined"}
	return !isNumber(word) && !slices.Contains(values, strings.ToLower(word))
}

func isNumber(word string) bool { return word[0] >= '0' && word[0] <= '9' }

func (r *rewrite) isName(word string) bool { return isTerm(word) && !r.language.IsKeyword(word) }

// nameToTheLeft returns how many bytes of text's end reach its last name, or 0.
// A name is taken with its dots: "user.admin" is not "user".
func (r *rewrite) nameToTheLeft(text string) (length int) {
	for range reachLimit {
		length = widenLeft(text, length, 1)
		rest := text[len(text)-length:]
		if word := rest[:token.WordSize(rest)]; word != "" && r.isName(word) {
			for joinsNames(text, len(text)-length-1) {
				length = widenLeft(text, length, 2)
			}
			return length
		}
	}
	return 0
}

// nameToTheRight returns how many bytes of text's start reach its first name, or 0.
func (r *rewrite) nameToTheRight(text string) (length int) {
	for range reachLimit {
		word := text[length : length+token.WordSize(text[length:])]
		length = widenRight(text, length, 1)
		if word != "" && r.isName(word) {
			for joinsNames(text, length) {
				length = widenRight(text, length, 2)
			}
			return length
		}
	}
	return 0
}

func joinsNames(text string, at int) bool {
	return at > 0 && at+1 < len(text) && text[at] == '.' &&
		token.IsWordByte(text[at-1]) && token.IsWordByte(text[at+1])
}

// widenLeft returns the length of text's end once that takes in some more words and marks.
func widenLeft(text string, length, steps int) int {
	for ; steps > 0 && length < len(text); steps-- {
		for length++; splitsWord(text, len(text)-length); {
			length++
		}
	}
	return length
}

func widenRight(text string, length, steps int) int {
	for ; steps > 0 && length < len(text); steps-- {
		length += max(token.WordSize(text[length:]), 1)
	}
	return length
}
