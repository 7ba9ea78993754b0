package trace

import (
	"iter"
	"math/bits"
	"slices"
)

// A strand is the atoms of one side that take part in an alignment.
type strand struct {
	atoms []atom
	beads []bead

	// Memory for free.
	positions []int
	keys      []string
}

// A bead is as much of an atom as the search needs, which keeps that in the processor's cache.
type bead struct {
	at      int32 // in atoms
	hash    uint32
	window  int32
	partner int32 // the other strand's bead, or none
}

func (s *strand) atom(i int) *atom { return &s.atoms[s.beads[i].at] }

// isFree reports whether there is an unmatched bead at i, in the same window as the one at beside.
func (s *strand) isFree(i, beside int) bool {
	return i >= 0 && i < len(s.beads) && s.beads[i].partner == none && s.beads[i].window == s.beads[beside].window
}

// A sieve is a set of hashes that may also hold a few others.
type sieve [1 << 10]uint64

func (s *sieve) add(hash uint32)      { s[hash>>22] |= 1 << (hash >> 16 & 63) }
func (s *sieve) has(hash uint32) bool { return s[hash>>22]&(1<<(hash>>16&63)) != 0 }

// thread takes the atoms that take part, and returns their keys.
func (s *strand) thread(atoms []atom, takesPart func(*atom) bool) (keys *sieve) {
	s.atoms, s.beads, keys = atoms, slices.Grow(s.beads[:0], len(atoms)), new(sieve)
	for i := range atoms {
		if a := &atoms[i]; takesPart(a) {
			hash := hashOf(a.key)
			s.beads = append(s.beads, bead{int32(i), hash, a.window, none})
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

// grams yields the start and the hash of every run of size free beads.
func (s *strand) grams(size int) iter.Seq2[int, uint32] {
	return func(yield func(int, uint32) bool) {
		hash := uint32(0)
		length := 0
		for i, b := range s.beads {
			if length > 0 && b.window != s.beads[i-1].window || b.partner != none {
				hash = 0
				length = 0
			}
			if b.partner != none {
				continue
			}
			hash, length = bits.RotateLeft32(hash, 1)^b.hash, length+1
			if length > size {
				hash ^= bits.RotateLeft32(s.beads[i-size].hash, size)
			}
			if length >= size && !yield(i+1-size, hash) {
				return
			}
		}
	}
}
