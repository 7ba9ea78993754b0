package render

import (
	"slices"
	"strings"
)

// A part is a piece of a Markdown summary: a line, a block, or a heading with parts under it.
// A heading is written only if something under it is.
type part struct {
	text, closing string
	parent        *part
	children      []*part

	rank    int    // parts of a lower rank get room first
	noun    string // what to call it if it is left out
	amount  int
	written bool
}

func (p *part) section(heading, closing string) *part {
	child := &part{text: heading, closing: closing, parent: p}
	p.children = append(p.children, child)
	return child
}

// add appends content that stands for amount of noun.
func (p *part) add(rank int, amount int, noun, text string) {
	leaf := p.section(text, "")
	leaf.rank, leaf.amount, leaf.noun = rank, amount, noun
}

// fit writes as much as room allows, the most important first, and says what it left out.
// Once a part finds no room, no other of its kind does, so what is shown of a list is its start.
func (p *part) fit(room int) (text string, leftOut []string) {
	leaves := p.leaves(nil)
	slices.SortStableFunc(leaves, func(a, b *part) int { return a.rank - b.rank })
	var nouns []string
	missing := map[string]int{}
	for _, leaf := range leaves {
		cost := 0
		for at := leaf; at != nil && !at.written; at = at.parent {
			cost += len(at.text) + len(at.closing)
		}
		if _, full := missing[leaf.noun]; full || cost > room {
			if !full {
				nouns = append(nouns, leaf.noun)
			}
			missing[leaf.noun] += leaf.amount
			continue
		}
		room -= cost
		for at := leaf; at != nil; at = at.parent {
			at.written = true
		}
	}
	for _, noun := range nouns {
		if missing[noun] > 0 {
			leftOut = append(leftOut, Count(missing[noun], noun))
		}
	}
	var out strings.Builder
	p.write(&out)
	return out.String(), leftOut
}

func (p *part) leaves(found []*part) []*part {
	if p.noun != "" {
		return append(found, p)
	}
	for _, child := range p.children {
		found = child.leaves(found)
	}
	return found
}

func (p *part) write(out *strings.Builder) {
	if p.written {
		out.WriteString(p.text)
		for _, child := range p.children {
			child.write(out)
		}
		out.WriteString(p.closing)
	}
}
