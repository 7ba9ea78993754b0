package trace

import (
	"iter"
	"math/bits"
	"slices"
)

// A sequence is the atoms of one side that take part in an alignment.
type sequence struct {
	atoms []atom
	items []item

	// Memory for free.
	positions []int
	keys      []string
}

// An item is as much of an atom as the search needs, which keeps that in the processor's cache.
type item struct {
	at      int32 // in atoms
	hash    uint32
	window  int32
	partner int32 // the other sequence's item, or none
}

func (s *sequence) atom(i int) *atom { return &s.atoms[s.items[i].at] }

// isFree reports whether there is an unmatched item at i, in the same window as the one at beside.
func (s *sequence) isFree(i, beside int) bool {
	return i >= 0 && i < len(s.items) && s.items[i].partner == none && s.items[i].window == s.items[beside].window
}

// A bloomFilter is a set of hashes that may also hold a few others. It sets one bit for each.
type bloomFilter [1 << 10]uint64

func (s *bloomFilter) add(hash uint32)      { s[hash>>22] |= 1 << (hash >> 16 & 63) }
func (s *bloomFilter) has(hash uint32) bool { return s[hash>>22]&(1<<(hash>>16&63)) != 0 }

// load takes the atoms that take part, and returns their keys.
func (s *sequence) load(atoms []atom, takesPart func(*atom) bool) (keys *bloomFilter) {
	s.atoms = atoms
	s.items = slices.Grow(s.items[:0], len(atoms))
	keys = new(bloomFilter)
	for i := range atoms {
		if a := &atoms[i]; takesPart(a) {
			hash := hashOf(a.key)
			s.items = append(s.items, item{int32(i), hash, a.window, none})
			keys.add(hash)
		}
	}
	return keys
}

func hashOf(key string) (hash uint32) {
	for i := range len(key) {
		hash = hash*31 + uint32(key[i])
	}
	return hash * 0x9e3779b1
}

// nGrams yields the start and the hash of every run of size free items.
// The hash rolls by a cyclic polynomial, so a step costs the same for any size.
func (s *sequence) nGrams(size int) iter.Seq2[int, uint32] {
	return func(yield func(int, uint32) bool) {
		hash := uint32(0)
		length := 0
		for i, b := range s.items {
			if length > 0 && b.window != s.items[i-1].window || b.partner != none {
				hash = 0
				length = 0
			}
			if b.partner != none {
				continue
			}
			hash = bits.RotateLeft32(hash, 1) ^ b.hash
			length++
			if length > size {
				hash ^= bits.RotateLeft32(s.items[i-size].hash, size)
			}
			if length >= size && !yield(i+1-size, hash) {
				return
			}
		}
	}
}
