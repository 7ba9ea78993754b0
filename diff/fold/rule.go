package fold

import (
	"strings"

	"diffpress/diff/token"
)

// The two wildcards, as they stand in a rule's text. No line that holds these bytes is folded.
const (
	anyWord   = '\x01'
	anyPiece  = '\x02' // text with balanced brackets
	wildcards = string(anyWord) + string(anyPiece)
)

// A rule is one edit: between left and right, removed becomes added. Both have the same
// wildcards in the same order, so a wildcard carries text over and never drops or admits any.
type rule struct {
	left, removed, added, right string
}

// A capture is the text of a match's wildcards.
type capture struct {
	texts [groupLimit]string
	count int
}

// matchAt reports whether the rule's removed text starts at the offset, and where it ends.
// Anchors are looked at but not used up, so neighbouring edits can share them.
func (r *rule) matchAt(line string, at int, captured *capture) (end int, ok bool) {
	if !strings.HasSuffix(line[:at], r.left) || splitsWord(line, at) || splitsWord(line, at-len(r.left)) {
		return 0, false
	}
	captured.count = 0
	for pattern := r.removed; ; {
		literal, wildcard, rest := cutWildcard(pattern)
		if !strings.HasPrefix(line[at:], literal) {
			return 0, false
		}
		at += len(literal)
		if wildcard == 0 {
			return at, strings.HasPrefix(line[at:], r.right) && !splitsWord(line, at) && !splitsWord(line, at+len(r.right))
		}
		next, _, _ := cutWildcard(rest)
		length := wildcardLength(line[at:], wildcard, next, r.right)
		if length == 0 {
			return 0, false
		}
		captured.texts[captured.count] = line[at : at+length]
		captured.count++
		at, pattern = at+length, rest
	}
}

func cutWildcard(pattern string) (literal string, wildcard byte, rest string) {
	for at := range len(pattern) {
		if pattern[at] == anyWord || pattern[at] == anyPiece {
			return pattern[:at], pattern[at], pattern[at+1:]
		}
	}
	return pattern, 0, ""
}

// wildcardLength returns how much of text the wildcard takes: one word, or the shortest
// balanced piece that the rule's next text follows.
func wildcardLength(text string, wildcard byte, next, right string) int {
	if wildcard == anyWord {
		return wordLength(text)
	}
	if next == "" {
		next = right
	}
	for at, depth := 0, 0; at < len(text) && depth >= 0; at++ {
		if depth == 0 && at > 0 && strings.HasPrefix(text[at:], next) && !splitsWord(text, at) {
			return at
		}
		depth += token.BracketStep(text[at])
	}
	return 0
}

func wordLength(text string) (length int) {
	for length < len(text) && token.IsWordByte(text[length]) {
		length++
	}
	return length
}

func splitsWord(line string, at int) bool {
	return at > 0 && at < len(line) && token.IsWordByte(line[at-1]) && token.IsWordByte(line[at])
}

// replay applies the rules wherever they match, in one pass, and appends the result to out.
// If visit is not nil, it is told of each match.
func replay(out []byte, rules []*rule, line string, visit func(r *rule, start, end int)) []byte {
	var captured capture
	for at := 0; at <= len(line); {
		end := at
		for _, r := range rules {
			if matchEnd, ok := r.matchAt(line, at, &captured); ok {
				out, end = r.appendAdded(out, &captured), matchEnd
				if visit != nil {
					visit(r, at, end)
				}
				break
			}
		}
		if end == at {
			end = at + max(wordLength(line[at:]), 1)
			out = append(out, line[at:min(end, len(line))]...)
		}
		at = end
	}
	return out
}

func (r *rule) appendAdded(out []byte, captured *capture) []byte {
	pattern := r.added
	for _, text := range captured.texts[:captured.count] {
		literal, _, rest := cutWildcard(pattern)
		out, pattern = append(append(out, literal...), text...), rest
	}
	return append(out, pattern...)
}

// sides returns the rule as a person reads it.
func (r *rule) sides() (before, after string) {
	return numberWildcards(r.left + r.removed + r.right), numberWildcards(r.left + r.added + r.right)
}

func numberWildcards(pattern string) (text string) {
	for number := '1'; ; number++ {
		literal, wildcard, rest := cutWildcard(pattern)
		switch text, pattern = text+literal, rest; wildcard {
		case anyWord:
			text += "$" + string(number)
		case anyPiece:
			text += "$" + string(number) + "…"
		default:
			return withoutLineEnd(text)
		}
	}
}
