package rule

import (
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"diffpress/diff/lines"
	"diffpress/diff/token"
)

const (
	groupLimit = 4   // changes of one line that one rule can span
	sideLimit  = 120 // bytes on each side of a rule: short enough to read
)

// anchorGrowth is how many further words and marks a rule takes in on both sides,
// for lines where a shorter one would also match what did not change.
var anchorGrowth = [...]int{0, 1, 3}

// A candidate is a pattern that would explain some adjacent changes of one rewrite.
type candidate struct {
	key         uint64 // of the pattern's text
	first, last uint8  // changes
	left, right uint8  // bytes of the anchors
	wild        bool
	loose       bool // anchored by no name, so it must recur far more often
}

// A proposer lists candidates. It keeps its buffers between rewrites.
type proposer struct {
	removed, added, text []byte
	candidates           []candidate
}

// propose lists the whole edits that the rewrite may be made of: each run of up to groupLimit changes,
// literal and with wildcards, under each anchor. They are hashed and not written out, since few recur.
func (p *proposer) propose(r *rewrite) []candidate {
	p.candidates = p.candidates[:0]
	for first := range r.changes {
		depth := 0
		for last := first; last < min(first+groupLimit, len(r.changes)); last++ {
			change := r.changes[last]
			if max(change.Old.Len(), change.New.Len()) > sideLimit {
				break // no group with it can be a rule
			}
			depth += bracketDepth(slice(r.new, change.New)) - bracketDepth(slice(r.old, change.Old))
			// Half of an edit that adds or drops brackets is a fragment.
			if depth == 0 || last-first+1 == len(r.changes) {
				p.proposeGroup(r, candidate{first: uint8(first), last: uint8(last)})
				if last > first {
					p.proposeGroup(r, candidate{first: uint8(first), last: uint8(last), wild: true})
				}
			}
		}
	}
	return slices.Clone(p.candidates)
}

// proposeGroup offers one run of changes, with as much unchanged text as it needs to say what is edited.
func (p *proposer) proposeGroup(r *rewrite, group candidate) {
	anchored, carries := p.spell(r, group)
	if group.wild && !carries || len(p.removed) > sideLimit || len(p.added) > sideLimit {
		return
	}
	// Anchors are unchanged text, so they reach no further than the next change.
	start, end := r.changes[group.first].Old.Start, r.changes[group.last].Old.End
	before, after := r.old[:start], r.old[end:]
	if group.first > 0 {
		before = before[r.changes[group.first-1].Old.End:]
	}
	if next := int(group.last) + 1; next < len(r.changes) {
		after = after[:r.changes[next].Old.Start-end]
	}

	offer := func(left, right int) {
		if max(len(p.removed), len(p.added))+left+right > sideLimit {
			return
		}
		leftText, rightText := before[len(before)-left:], after[:right]
		p.text = append(append(append(p.text[:0], leftText...), p.removed...), rightText...)
		p.text = append(append(append(append(p.text, 0), leftText...), p.added...), rightText...)
		group.key = xxhash.Sum64(p.text)
		group.left = uint8(left)
		group.right = uint8(right)
		p.candidates = append(p.candidates, group)
	}
	add := func(left, right int) {
		for _, growth := range anchorGrowth {
			offer(widenLeft(before, left, growth), widenRight(after, right, growth))
		}
	}
	if anchored {
		add(0, 0)
		return
	}
	left, right := r.nameToTheLeft(before), r.nameToTheRight(after)
	// An edit that is written as a prefix of a name is about that name, and no other.
	isPrefix := right > 0 && token.WordSize(after) > 0 && (endsInMark(p.removed) || endsInMark(p.added))
	if left > 0 && !isPrefix {
		add(left, 0)
	}
	if right > 0 {
		add(0, right)
	}
	group.loose = true
	if isSpelling(string(p.removed)) && isSpelling(string(p.added)) && !isPrefix {
		left = len(before) - len(strings.TrimRightFunc(before, isMark))
		right = len(after) - len(strings.TrimLeftFunc(after, isMark))
		for _, marks := range anchorGrowth[1:] {
			offer(min(left, marks), min(right, marks))
		}
	}
}

func isMark(r rune) bool { return !token.IsWordRune(r) }

func endsInMark(text []byte) bool {
	return len(text) > 0 && text[len(text)-1] != ' ' && !token.IsWordByte(text[len(text)-1])
}

// spell writes a group's removed and added text. It reports whether that says by itself what
// is edited, as "a → b" does and "drop !" or "true → false" does not, and whether it has a wildcard.
func (p *proposer) spell(r *rewrite, group candidate) (anchored, carries bool) {
	p.removed, p.added = p.removed[:0], p.added[:0]
	changes := r.changes[group.first : group.last+1]
	var removesWord, addsWord, hasName bool
	for i, change := range changes {
		removed, added := slice(r.old, change.Old), slice(r.new, change.New)
		p.removed, p.added = append(p.removed, removed...), append(p.added, added...)
		removesWord = removesWord || hasWord(removed, isTerm)
		addsWord = addsWord || hasWord(added, isTerm)
		hasName = hasName || hasWord(removed, r.isName)
		if i+1 == len(changes) {
			break
		}
		gap := r.old[change.Old.End:changes[i+1].Old.Start]
		if group.wild {
			if head, wildcard, tail := r.generalise(gap, changes); wildcard != 0 {
				gap = head + string(wildcard) + tail
				carries = true
			}
		}
		hasName = hasName || hasWord(gap, r.isName)
		p.removed, p.added = append(p.removed, gap...), append(p.added, gap...)
	}
	return hasName || removesWord && (addsWord || carries), carries
}

// generalise puts a wildcard in place of the part of an unchanged gap that varies from
// site to site: from its first to its last word that is no keyword and no part of the edit.
func (r *rewrite) generalise(gap string, changes []lines.Edit) (head string, wildcard byte, tail string) {
	start, end := -1, 0
	for at, length := 0, 0; at < len(gap); at += max(length, 1) {
		length = token.WordSize(gap[at:])
		if word := gap[at : at+length]; length > 0 && !r.language.IsKeyword(word) && !r.edits(changes, word) {
			end = at + length
			if start < 0 {
				start = at
			}
		}
	}
	if start < 0 {
		return "", 0, ""
	}
	if token.WordSize(gap[start:]) == end-start {
		return gap[:start], anyWord, gap[end:]
	}
	for end < len(gap) && bracketDepth(gap[start:end]) > 0 {
		end++
	}
	if bracketDepth(gap[start:end]) != 0 {
		return "", 0, ""
	}
	return gap[:start], anyPiece, gap[end:]
}

// edits reports whether one of the changes removes or adds the word.
func (r *rewrite) edits(changes []lines.Edit, word string) bool {
	is := func(other string) bool { return other == word }
	return slices.ContainsFunc(changes, func(change lines.Edit) bool {
		return hasWord(slice(r.old, change.Old), is) || hasWord(slice(r.new, change.New), is)
	})
}

// pattern writes a candidate out.
func (p *proposer) pattern(r *rewrite, chosen candidate) *pattern {
	p.spell(r, chosen)
	start, end := r.changes[chosen.first].Old.Start, r.changes[chosen.last].Old.End
	left := r.old[start-int(chosen.left) : start]
	right := r.old[end : end+int(chosen.right)]
	return &pattern{left, string(p.removed), string(p.added), right}
}

func slice(text string, r lines.Range) string { return text[r.Start:r.End] }

func bracketDepth(text string) (depth int) {
	for i := range len(text) {
		depth += token.BracketStep(text[i])
	}
	return depth
}
