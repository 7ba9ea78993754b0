package rust

import (
	"strings"
	"unicode/utf8"

	"diffpress/diff/token"
)

// IsPattern reports whether a mark is the pattern of one of a macro's rules.
func IsPattern(mark string) bool { return strings.HasPrefix(mark, "(") }

// MayMatch reports whether a macro's input may suit one of its patterns. Both are in parentheses, and have no blanks.
// It takes each fragment and each repetition for any text at all, so only its "no" is sure.
func MayMatch(pattern, input string) bool {
	literals := literalsOf(pattern)
	last := len(literals) - 1
	if last == 0 {
		return input == pattern
	}
	rest, isThere := strings.CutPrefix(input, literals[0])
	for i := 1; i < last && isThere; i++ {
		_, rest, isThere = strings.Cut(rest, literals[i])
	}
	return isThere && strings.HasSuffix(rest, literals[last])
}

// literalsOf returns the texts before, between and after a pattern's fragments and repetitions.
func literalsOf(pattern string) (literals []string) {
	for {
		literal, rest, hasMore := strings.Cut(pattern, "$")
		literals = append(literals, literal)
		if !hasMore {
			return literals
		}
		if strings.HasPrefix(rest, "(") {
			pattern = afterRepetition(rest)
		} else {
			pattern = strings.TrimLeftFunc(strings.TrimPrefix(rest, "_:"), isOfWord)
		}
	}
}

func isOfWord(c rune) bool { return c != '$' && c < utf8.RuneSelf && token.IsWordByte(byte(c)) }

// afterRepetition drops a group, with the separator and the operator that follow it.
func afterRepetition(text string) string {
	const operators = "*+?"
	depth := 0
	for at := range len(text) {
		depth += token.BracketStep(text[at])
		if depth == 0 && strings.IndexByte(operators, text[at]) >= 0 {
			return strings.TrimLeft(text[at:], operators) // the separator may look like an operator
		}
	}
	return ""
}
