package rule

import (
	"strconv"
	"strings"

	"diffpress/diff/token"
)

// The two wildcards, as they stand in a pattern's text. No line that holds these bytes is folded.
const (
	anyWord   = '\x01'
	anyPiece  = '\x02' // text with balanced brackets
	wildcards = string(anyWord) + string(anyPiece)
)

// A pattern is one edit: between left and right, removed becomes added. Both have the same
// wildcards in the same order, so a wildcard carries text over and never drops or admits any.
type pattern struct {
	left, removed, added, right string
}

// A capture is the text of a match's wildcards.
type capture struct {
	texts [groupLimit]string
	count int
}

// matchAt reports whether the pattern's removed text starts at the offset, and where it ends.
// Anchors are looked at but not used up, so neighbouring edits can share them.
func (r *pattern) matchAt(line string, at int, captured *capture) (end int, ok bool) {
	if !strings.HasSuffix(line[:at], r.left) || splitsWord(line, at) || splitsWord(line, at-len(r.left)) {
		return 0, false
	}
	captured.count = 0
	for spelled := r.removed; ; {
		literal, wildcard, rest := cutWildcard(spelled)
		if !strings.HasPrefix(line[at:], literal) {
			return 0, false
		}
		at += len(literal)
		if wildcard == 0 {
			endsWhole := !splitsWord(line, at) && !splitsWord(line, at+len(r.right))
			return at, endsWhole && strings.HasPrefix(line[at:], r.right)
		}
		next, _, _ := cutWildcard(rest)
		length := wildcardLength(line[at:], wildcard, next, r.right)
		if length == 0 {
			return 0, false
		}
		captured.texts[captured.count] = line[at : at+length]
		captured.count++
		at += length
		spelled = rest
	}
}

// mayStart turns most places away by their first byte.
func (r *pattern) mayStart(rest string) bool {
	return r.removed == "" || r.removed[0] == anyWord || r.removed[0] == anyPiece || rest != "" && rest[0] == r.removed[0]
}

func cutWildcard(spelled string) (literal string, wildcard byte, rest string) {
	for at := range len(spelled) { // IndexAny takes longer to set up than most of these take to search
		if b := spelled[at]; b == anyWord || b == anyPiece {
			return spelled[:at], b, spelled[at+1:]
		}
	}
	return spelled, 0, ""
}

// wildcardLength returns how much of text the wildcard takes: one word, or the shortest
// balanced piece that the rule's next text follows.
func wildcardLength(text string, wildcard byte, next, right string) int {
	if wildcard == anyWord {
		return token.WordSize(text)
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

func splitsWord(line string, at int) bool {
	return at > 0 && at < len(line) && token.IsWordByte(line[at-1]) && token.IsWordByte(line[at])
}

// replay applies the rules wherever they match, in one pass, and appends the result to out.
// If visit is not nil, it is told of each match.
func replay(out []byte, rules []*pattern, line string, visit func(r *pattern, start, end int)) []byte {
	var captured capture
	for at := 0; at <= len(line); {
		end := at
		for _, r := range rules {
			if !r.mayStart(line[at:]) {
				continue
			}
			if matchEnd, ok := r.matchAt(line, at, &captured); ok {
				out = r.appendAdded(out, &captured)
				end = matchEnd
				if visit != nil {
					visit(r, at, end)
				}
				break
			}
		}
		if end == at {
			end = at + max(token.WordSize(line[at:]), 1)
			out = append(out, line[at:min(end, len(line))]...)
		}
		at = end
	}
	return out
}

func (r *pattern) appendAdded(out []byte, captured *capture) []byte {
	spelled := r.added
	for _, text := range captured.texts[:captured.count] {
		literal, _, rest := cutWildcard(spelled)
		out = append(append(out, literal...), text...)
		spelled = rest
	}
	return append(out, spelled...)
}

// sides returns the pattern as a person reads it, and the names of its wildcards.
// Numbers are passed over where the text itself has such a name, as a replacement string does.
func (r *pattern) sides() (before, after string, names []string) {
	before, after = r.left+r.removed+r.right, r.left+r.added+r.right
	for number := 1; ; number++ {
		name := "$" + strconv.Itoa(number)
		_, wildcard, _ := cutWildcard(before)
		switch {
		case wildcard == 0:
			return strings.TrimRight(before, "\r\n"), strings.TrimRight(after, "\r\n"), names
		case strings.Contains(before, name) || strings.Contains(after, name):
			continue
		case wildcard == anyPiece:
			name += "…"
		}
		before = strings.Replace(before, string(wildcard), name, 1)
		after = strings.Replace(after, string(wildcard), name, 1)
		names = append(names, name)
	}
}
