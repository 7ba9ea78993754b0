package markdown

import (
	"slices"
	"strings"

	"diffpress/diff/phrase"
)

// The order in which content gets room.
const (
	forHeadline = iota
	forConflicts
	forAlarms // failures, high signals and rejections
	forTable
	forShares // and on: see share
)

// A part is a piece of a Markdown summary: a leaf of text, or a section with parts in it.
// A section is written only if something in it is.
type part struct {
	text, closing string
	parent        *part
	children      []*part
	written       bool

	isLeaf bool
	rank   int // leaves of a lower rank get room first
	amount int // of its list's noun

	noun    string // what a list has
	size    int    // of a list's leaves so far
	missing int    // how much of a list is not shown
	full    bool   // a leaf of it found no room
}

// remarkSize is what a list keeps free to say how much of it is missing.
const remarkSize = 48

func (p *part) section(heading, closing string) *part {
	child := &part{text: heading, closing: closing, parent: p}
	p.children = append(p.children, child)
	return child
}

// details starts a collapsed section under a title in HTML.
func (p *part) details(title string) *part {
	return p.section("\n<details><summary>"+title+"</summary>\n", "\n</details>\n")
}

// list starts a section of which only the start is shown, if there is no room for all.
func (p *part) list(heading, closing, noun string) *part {
	list := p.section(heading, closing)
	list.noun = noun
	return list
}

// fenced makes a list a block of code that none of the given texts can end.
func (p *part) fenced(language string, texts []string) *part {
	fence := strings.Repeat("`", max(3, longestRun(strings.Join(texts, "\n"), '`')+1))
	p.text = p.text + fence + language + "\n"
	p.closing = fence + "\n"
	return p
}

func (p *part) add(rank int, text string) *part {
	leaf := p.section(text, "")
	leaf.isLeaf = true
	leaf.rank = rank
	leaf.amount = 1
	return leaf
}

// share adds a leaf to a list, ranked by how long the list is with it. So all lists of all packages fill up
// together, as water does: a short one is whole before a long one gets more, wherever it stands. A list
// of twice the weight gets twice the room.
func (p *part) share(weight, amount int, text string) {
	p.size += len(text)
	p.add(forShares+p.size/weight, text).amount = amount
}

// fit writes as much as room allows, and returns how much of each noun found none.
func (p *part) fit(room int) (text string, leftOut []string) {
	leaves := p.leaves(nil)
	slices.SortStableFunc(leaves, func(a, b *part) int { return a.rank - b.rank })
	var nouns []string
	missing := map[string]int{}
	for _, leaf := range leaves {
		cost := 0
		list := leaf.parent
		for at := leaf; at != nil && !at.written; at = at.parent {
			cost += len(at.text) + len(at.closing) + remarkSize*min(len(at.noun), 1)
		}
		if list.full || cost > room {
			if missing[list.noun] == 0 && leaf.amount > 0 {
				nouns = append(nouns, list.noun)
			}
			list.full, list.missing, missing[list.noun] = true, list.missing+leaf.amount, missing[list.noun]+leaf.amount
			continue
		}
		room -= cost
		if list.noun != "" && list.missing == 0 && leaf == list.children[len(list.children)-1] {
			room += remarkSize
		}
		for at := leaf; at != nil; at = at.parent {
			at.written = true
		}
	}
	for _, noun := range nouns {
		leftOut = append(leftOut, phrase.Count(missing[noun], noun))
	}
	var out strings.Builder
	p.write(&out)
	return out.String(), leftOut
}

func (p *part) leaves(found []*part) []*part {
	if p.isLeaf {
		return append(found, p)
	}
	for _, child := range p.children {
		found = child.leaves(found)
	}
	return found
}

func (p *part) write(out *strings.Builder) {
	if !p.written {
		return
	}
	out.WriteString(p.text)
	for _, child := range p.children {
		child.write(out)
	}
	out.WriteString(p.closing)
	if p.missing > 0 {
		out.WriteString("\n_Left out: " + phrase.Count(p.missing, "more "+p.noun) + "._\n")
	}
}
