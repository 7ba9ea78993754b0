package fold

import (
	"math/bits"
	"slices"
)

// candidateLimit is how many places with one key are tried. It keeps text
// with few distinct lines from costing the square of its length.
const candidateLimit = 6

// A lineIndex finds lines by key, the latest first. It holds no pointers.
type lineIndex struct {
	heads   []int32 // by the key's top bits: an entry's index plus one
	entries []indexEntry
	shift   int
}

type indexEntry struct {
	check   uint32 // more bits of the key
	next    int32
	lineRef lineRef
}

// reset empties the index, and makes room for about so many entries.
func (x *lineIndex) reset(count int) {
	width := bits.Len(uint(count))
	x.heads = append(x.heads[:0], make([]int32, 1<<width)...)
	x.entries = slices.Grow(x.entries[:0], count)
	x.shift = 64 - width
}

func (x *lineIndex) add(key uint64, at lineRef) {
	x.stage(key, at)
	x.link(len(x.entries) - 1)
}

// stage is add for many lines in a row, and link must follow the last. A table of megabytes
// is filled far sooner that way, since the waits for memory overlap.
func (x *lineIndex) stage(key uint64, at lineRef) {
	x.entries = append(x.entries, indexEntry{uint32(key >> 8), int32(key >> x.shift), at})
}

// link adds the entries that were staged, from the one with this index on.
func (x *lineIndex) link(first int) {
	for i := first; i < len(x.entries); i++ {
		head := &x.heads[x.entries[i].next]
		x.entries[i].next = *head
		*head = int32(i + 1)
	}
}

// visit calls try for some places with the key. Where try reports that a place is used up,
// it is dropped, so that those behind it get their turn.
func (x *lineIndex) visit(key uint64, try func(lineRef) (usable bool)) {
	link := &x.heads[key>>x.shift]
	for tried, passed := 0, 0; *link != 0 && tried < candidateLimit && passed < 4*candidateLimit; {
		entry := &x.entries[*link-1]
		switch {
		case entry.check != uint32(key>>8):
			link = &entry.next
			passed++
		case try(entry.lineRef):
			link = &entry.next
			tried++
		default:
			*link = entry.next
		}
	}
}
