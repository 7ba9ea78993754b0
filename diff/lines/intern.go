package lines

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// The seed differs between runs, so that no input can be made to collide.
// Ids are given in order of appearance and do not depend on it.
var seed = maphash.MakeSeed()

// An internTable numbers distinct items, so that the search compares integers.
// It holds no pointers, which spares the collector a walk over every line.
type internTable struct {
	slots []slot
	first []int32 // by id: the item's position in old, or its complement in new

	hashes  []uint64 // of the items at the positions in hashed
	hashed  Range
	fetched int32 // keeps the compiler from dropping the reads of hashAhead
}

// A table of cachedSlots fits the processor's cache. For a larger one, items are hashed in batches.
const cachedSlots, hashBatch = 1 << 16, 32

type slot struct {
	hash uint32
	id   int32 // plus one, so that zero is an empty slot
}

// intern sets both sides' ids for the given ranges, and returns how many are distinct.
func (t *internTable) intern(old, new *side, oldRange, newRange Range) int {
	total := oldRange.Len() + newRange.Len()
	t.slots = zeroed(t.slots, 1<<bits.Len(uint(total+total/4)))
	t.first = slices.Grow(t.first[:0], total)

	old.ids = slices.Grow(old.ids[:0], oldRange.Len())
	t.hashed = Range{}
	for i := oldRange.Start; i < oldRange.End; i++ {
		old.ids = append(old.ids, t.id(old, new, old.at(i), t.hash(old, i, oldRange.End), int32(i)))
	}
	t.hashed = Range{}
	new.ids = slices.Grow(new.ids[:0], newRange.Len())
	guess := oldRange.Start // most items follow their predecessor, and then need no hashing
	for i := newRange.Start; i < newRange.End; i++ {
		item := new.at(i)
		if guess < oldRange.End && old.at(guess) == item {
			new.ids = append(new.ids, old.ids[guess-oldRange.Start])
			guess++
			continue
		}
		id := t.id(old, new, item, t.hash(new, i, newRange.End), ^int32(i))
		new.ids = append(new.ids, id)
		if first := t.first[id]; first >= 0 {
			guess = int(first) + 1
		}
	}
	return len(t.first)
}

// hash returns the hash of an item. Positions must be asked for in rising order.
func (t *internTable) hash(s *side, position, end int) uint64 {
	if len(t.slots) <= cachedSlots {
		return maphash.String(seed, s.at(position))
	}
	if position >= t.hashed.End {
		t.hashAhead(s, Range{position, min(position+hashBatch, end)})
	}
	return t.hashes[position-t.hashed.Start]
}

// hashAhead reads the slots of a batch in one go, so that the waits for memory overlap.
func (t *internTable) hashAhead(s *side, batch Range) {
	t.hashes, t.hashed = t.hashes[:0], batch
	for i := batch.Start; i < batch.End; i++ {
		t.hashes = append(t.hashes, maphash.String(seed, s.at(i)))
	}
	for _, hash := range t.hashes {
		t.fetched += t.slots[hash&uint64(len(t.slots)-1)].id
	}
}

func (t *internTable) id(old, new *side, item string, hash uint64, position int32) int32 {
	mask := uint64(len(t.slots) - 1)
	for at := hash & mask; ; at = (at + 1) & mask {
		s := &t.slots[at]
		if s.id == 0 {
			t.first = append(t.first, position)
			*s = slot{uint32(hash >> 32), int32(len(t.first))}
			return s.id - 1
		}
		if s.hash != uint32(hash>>32) {
			continue
		}
		if first := t.first[s.id-1]; first >= 0 && old.at(int(first)) == item || first < 0 && new.at(int(^first)) == item {
			return s.id - 1
		}
	}
}
