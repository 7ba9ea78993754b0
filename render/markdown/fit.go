package markdown

import (
	"maps"
	"slices"
	"strings"

	"diffpress/diff/phrase"
)

// A comment has room for only a part of what there is to say. So the summary is first built whole, as a tree
// whose leaves are pieces of text, each in a tier. Leaves then get room tier by tier. Within a tier all lists
// fill up together, as water does: a short one is whole before a long one gets more, wherever it stands.
// A section is written only if a leaf in it is. Each list knows how much there is of its kind, so what
// is left out is that, less what was written.

// A tier says how soon a leaf gets room.
type tier int

const (
	forFrame    tier = iota
	forSight         // the findings and the table
	forAlarms        // the evidence of high findings
	forOverflow      // what would be in sight if there were less of it
	forEvidence
	forNotes // of direct dependencies, as are the next two
	forOutline
	forLogic
	forRest
	forQuiet // all about packages that have no row
	forQuietRest
)

// A noun is what a list holds.
type noun struct{ one, several string }

// A part is a leaf, a list of leaves, or a section with other parts in it.
type part struct {
	text, closing string
	parent        *part
	children      []*part
	written       bool

	// Of a leaf:
	tier   tier
	depth  int   // the bytes of its list's tier up to and with it, which orders it within the tier
	amount int   // of its list's noun
	unless *part // it only stands in for that leaf

	// Of a list:
	noun           noun
	total, shown   int
	separator, gap string // between two leaves, and in place of leaves that found no room
	isEnded        bool   // a leaf of it found no room
	filled         map[tier]int

	admitsGaps bool // it ends with a line on what its lists leave out
}

// admissionSize is what a section keeps free for that line, in bytes.
const admissionSize = 260

func (p *part) section(opening, closing string) *part {
	child := &part{text: opening, closing: closing, parent: p}
	p.children = append(p.children, child)
	return child
}

// details starts a collapsed section under a title in HTML.
func (p *part) details(title string) *part {
	return p.section("\n<details><summary>"+title+"</summary>\n", "\n</details>\n")
}

// list starts a section of leaves. There are total of the noun, among them any that get no leaf.
func (p *part) list(opening string, of noun, total int) *part {
	list := p.section(opening, "")
	list.noun = of
	list.total = total
	return list
}

// fenced makes a list a block of code that none of its leaves can end.
func (p *part) fenced(language string) {
	longest := 2
	for _, leaf := range p.children {
		longest = max(longest, longestRun(leaf.text, '`'))
	}
	fence := strings.Repeat("`", longest+1)
	p.text += fence + language + "\n"
	p.closing = fence + "\n"
}

func (p *part) add(t tier, amount int, text string) *part {
	if p.filled == nil {
		p.filled = map[tier]int{}
	}
	p.filled[t] += len(text)
	leaf := p.section(text, "")
	leaf.tier = t
	leaf.depth = p.filled[t]
	leaf.amount = amount
	return leaf
}

// fit writes as much as room allows. Sections seldom need all that they keep free, so
// the text is measured after each tier, and the next has exactly what is left.
func (p *part) fit(room int) string {
	byTier := map[tier][]*part{}
	for _, leaf := range p.leaves(nil) {
		byTier[leaf.tier] = append(byTier[leaf.tier], leaf)
	}
	var out strings.Builder
	for _, t := range slices.Sorted(maps.Keys(byTier)) {
		slices.SortStableFunc(byTier[t], func(a, b *part) int { return a.depth - b.depth })
		choose(byTier[t], room-out.Len())
		out.Reset()
		p.write(&out)
	}
	return out.String()
}

// choose marks the leaves that find room. A list ends where one of its leaves finds none.
func choose(leaves []*part, room int) {
	for _, leaf := range leaves {
		list := leaf.parent
		if list.isEnded || leaf.unless != nil && leaf.unless.written {
			continue
		}
		cost := leaf.cost()
		if cost > room {
			list.isEnded = true
			continue
		}
		room -= cost
		list.shown += leaf.amount
		for at := leaf; at != nil; at = at.parent {
			at.written = true
		}
	}
}

func (p *part) leaves(found []*part) []*part {
	for _, child := range p.children {
		if p.filled != nil {
			found = append(found, child)
		} else {
			found = child.leaves(found)
		}
	}
	return found
}

// cost is the bytes of a leaf, and of the sections that it is the first to need.
func (p *part) cost() int {
	cost := len(p.parent.separator) + len(p.parent.gap)
	for at := p; at != nil && !at.written; at = at.parent {
		cost += len(at.text) + len(at.closing)
		if at.admitsGaps {
			cost += admissionSize
		}
	}
	return cost
}

func (p *part) write(out *strings.Builder) {
	out.WriteString(p.text)
	separator := ""
	gap := ""
	for _, child := range p.children {
		if !child.written {
			gap = p.gap
			continue
		}
		out.WriteString(separator + gap)
		child.write(out)
		separator = p.separator
		gap = ""
	}
	if p.admitsGaps {
		if missing := p.leftOut(); missing != "" {
			out.WriteString("\n_Left out: " + clipTo(missing, admissionSize-20) + "._\n")
		}
	}
	out.WriteString(p.closing)
}

// leftOut sums up what the lists in a section do not show, or is empty.
func (p *part) leftOut() string {
	var nouns []noun
	missing := map[noun]int{}
	var visit func(*part)
	visit = func(at *part) {
		if at.total > at.shown {
			if missing[at.noun] == 0 {
				nouns = append(nouns, at.noun)
			}
			missing[at.noun] += at.total - at.shown
		}
		for _, child := range at.children {
			visit(child)
		}
	}
	visit(p)
	var counts []string
	for _, n := range nouns {
		counts = append(counts, phrase.CountOf(missing[n], n.one, n.several))
	}
	return commas(counts...)
}
