package token

import (
	"iter"
	"slices"
	"strings"
)

// commonBytes are the commonest in source code, the most frequent first.
const commonBytes = " etranios\nlcpdu._m()h\"fg,/=':yb;v"

// Occurrences yields each offset at which phrase stands in text, and not inside a longer word.
// It searches for the phrase's rarest byte. strings.Index goes by the first, which
// for a word like "exec" stops every ten bytes and takes several times as long.
func Occurrences(text, phrase string) iter.Seq[int] {
	anchor := 0
	for i := range len(phrase) {
		if uint(strings.IndexByte(commonBytes, phrase[i])) > uint(strings.IndexByte(commonBytes, phrase[anchor])) {
			anchor = i
		}
	}
	return func(yield func(int) bool) {
		for at := 0; phrase != "" && at+len(phrase) <= len(text); at++ {
			skipped := strings.IndexByte(text[at+anchor:], phrase[anchor])
			if skipped < 0 {
				return
			}
			at += skipped
			if strings.HasPrefix(text[at:], phrase) && StandsAlone(text, at, at+len(phrase)) && !yield(at) {
				return
			}
		}
	}
}

// StandsAlone reports whether the bytes from start up to end are not part of a longer word.
func StandsAlone(text string, start, end int) bool {
	joined := func(at int) bool {
		return at > 0 && at < len(text) && IsWordByte(text[at-1]) && IsWordByte(text[at])
	}
	return !joined(start) && !joined(end)
}

// ContainsAny reports whether text has any of the phrases.
func ContainsAny(text string, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

// HasAnySuffix reports whether text ends in any of the suffixes.
func HasAnySuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}
