package diff

import (
	"math/bits"
	"slices"
	"strings"
	"sync"

	"diffpress/diff/lines"
	"diffpress/diff/token"
)

const (
	// Likeness is in percent. A line that alone replaces another needs less of it.
	leastLikeness     = 40
	leastLoneLikeness = 20
	// cellsPerLine bounds the table in which one edit's lines are aligned.
	cellsPerLine = 24
	// pairLimit is the longest line that is paired. Generated comments pass LongLine now and then.
	pairLimit = 8 * LongLine
)

// A Pair is a removed line and the added line that took its place.
type Pair struct{ Old, New int32 }

// Pairs matches the removed lines of each edit with the added lines most like them,
// keeping their order. A minified file has none.
// Position alone would not do: an edit often removes two lines
// and adds one. The cost is linear in the changed text.
func (c *Change) Pairs() []Pair {
	c.pairOnce.Do(func() {
		if c.Minified {
			return
		}
		p := pairers.Get().(*pairer)
		defer pairers.Put(p)
		p.old = c.Lines(Old)
		p.new = c.Lines(New)
		p.pairs = make([]Pair, 0, min(c.Added, c.Deleted))
		for _, edit := range c.Edits {
			p.pairEdit(edit)
		}
		c.pairs = p.pairs
	})
	return c.pairs
}

// pairers are reused, since their tables are larger than most files.
var pairers = sync.Pool{New: func() any { return new(pairer) }}

type pairer struct {
	old, new lines.Text
	pairs    []Pair

	differ             lines.Differ
	oldBare, newBare   []string
	oldPrint, newPrint []fingerprint
	best               []int32
}

// pairEdit first pairs the lines that differ only in their blanks, as in a block that was
// indented, and then aligns what lies between them.
func (p *pairer) pairEdit(edit lines.Edit) {
	if edit.Old.Len() == 0 || edit.New.Len() == 0 {
		return
	}
	if edit.Old.Len() == 1 && edit.New.Len() == 1 &&
		sharesHalf(p.old.Line(edit.Old.Start), p.new.Line(edit.New.Start)) {
		p.pairs = append(p.pairs, Pair{int32(edit.Old.Start), int32(edit.New.Start)})
		return
	}
	p.oldBare = bareLines(p.oldBare, p.old, edit.Old)
	p.newBare = bareLines(p.newBare, p.new, edit.New)
	old, new := edit.Old.Start, edit.New.Start
	pairEqual := func(oldEnd int) {
		for ; old < oldEnd; old, new = old+1, new+1 {
			if len(p.old.Line(old)) <= pairLimit && len(p.new.Line(new)) <= pairLimit {
				p.pairs = append(p.pairs, Pair{int32(old), int32(new)})
			}
		}
	}
	var buffer [8]lines.Edit
	for _, between := range p.differ.AppendItems(buffer[:0], p.oldBare, p.newBare) {
		pairEqual(edit.Old.Start + between.Old.Start)
		oldEnd, newEnd := old+between.Old.Len(), new+between.New.Len()
		p.align(lines.Range{Start: old, End: oldEnd}, lines.Range{Start: new, End: newEnd})
		old, new = oldEnd, newEnd
	}
	pairEqual(edit.Old.End)
}

// sharesHalf settles the commonest case without a look at the words: the lines end alike.
func sharesHalf(old, new string) bool {
	half := len(token.Bare(old))/2 + 1
	return max(len(old), len(new)) <= pairLimit && half < len(old) && strings.HasSuffix(new, old[len(old)-half-1:])
}

func bareLines(buffer []string, text lines.Text, r lines.Range) []string {
	buffer = slices.Grow(buffer[:0], r.Len())
	for i := r.Start; i < r.End; i++ {
		buffer = append(buffer, token.Bare(text.Line(i)))
	}
	return buffer
}

// align chooses the pairs with the greatest total worth.
func (p *pairer) align(old, new lines.Range) {
	m := old.Len()
	n := new.Len()
	if m == 0 || n == 0 {
		return
	}
	if m*n > cellsPerLine*(m+n) {
		oldMiddle, newMiddle := old.Start+m/2, new.Start+n/2
		p.align(lines.Range{Start: old.Start, End: oldMiddle}, lines.Range{Start: new.Start, End: newMiddle})
		p.align(lines.Range{Start: oldMiddle, End: old.End}, lines.Range{Start: newMiddle, End: new.End})
		return
	}
	p.oldPrint = fingerprints(p.oldPrint, p.old, old)
	p.newPrint = fingerprints(p.newPrint, p.new, new)
	least := int32(leastLikeness)
	if m == 1 && n == 1 {
		least = leastLoneLikeness
	}

	// best[i*width+j] is the greatest total for the old lines from i and the new from j.
	width := n + 1
	p.best = slices.Grow(p.best[:0], (m+1)*width)[:(m+1)*width]
	best := p.best
	clear(best)
	for i := m - 1; i >= 0; i-- {
		row := best[i*width:]
		below := best[(i+1)*width:]
		for j := n - 1; j >= 0; j-- {
			row[j] = max(row[j+1], below[j])
			if likeness := p.oldPrint[i].likeness(&p.newPrint[j]); likeness >= least {
				row[j] = max(row[j], below[j+1]+worth(likeness))
			}
		}
	}
	for i, j := 0, 0; i < m && j < n; {
		likeness := p.oldPrint[i].likeness(&p.newPrint[j])
		switch here := best[i*width+j]; {
		case likeness >= least && here == best[(i+1)*width+j+1]+worth(likeness):
			p.pairs = append(p.pairs, Pair{int32(old.Start + i), int32(new.Start + j)})
			i, j = i+1, j+1
		case here == best[(i+1)*width+j]:
			i++
		default:
			j++
		}
	}
}

// worth makes one close pair count for more than a few that merely look alike, such as two imports.
func worth(likeness int32) int32 { return likeness * likeness * likeness * likeness >> 14 }

// A fingerprint is the set of a line's words and marks, as bits. A word sets two, a mark one.
type fingerprint struct {
	set   [4]uint64
	count int32
}

func fingerprints(buffer []fingerprint, text lines.Text, r lines.Range) []fingerprint {
	buffer = slices.Grow(buffer[:0], r.Len())[:r.Len()]
	for i := range buffer {
		buffer[i] = fingerprint{}
		if line := text.Line(r.Start + i); len(line) <= pairLimit {
			buffer[i].take(token.Bare(line))
		}
	}
	return buffer
}

func (f *fingerprint) take(line string) {
	const spread = 0x9e3779b1 // the golden ratio, which scatters near values
	for at := 0; at < len(line); {
		b := line[at]
		hash := uint32(b)
		at++
		if token.IsWordByte(b) {
			for ; at < len(line) && token.IsWordByte(line[at]); at++ {
				hash = hash*31 + uint32(line[at])
			}
			f.add(uint8(hash * spread >> 16))
		} else if b == ' ' {
			continue
		}
		f.add(uint8(hash * spread >> 24))
	}
	for _, word := range f.set {
		f.count += int32(bits.OnesCount64(word))
	}
}

func (f *fingerprint) add(bit uint8) { f.set[bit/64] |= 1 << (bit % 64) }

// likeness is the Dice coefficient of the two sets.
func (f *fingerprint) likeness(g *fingerprint) int32 {
	shared := bits.OnesCount64(f.set[0]&g.set[0]) + bits.OnesCount64(f.set[1]&g.set[1]) +
		bits.OnesCount64(f.set[2]&g.set[2]) + bits.OnesCount64(f.set[3]&g.set[3])
	return 200 * int32(shared) / max(f.count+g.count, 1)
}
