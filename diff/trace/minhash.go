package trace

// Which scripts share their text is found by MinHash (Broder, "On the resemblance and containment of
// documents", 1997). A script's signature is its lowest few shingles, which are a fair sample of them all.
// So the share of a signature that a second script holds estimates how much of the first it contains.
// An inverted index from shingles to signatures gives all such shares for one script in a single
// pass over its shingles, and no two scripts are ever compared directly.

import (
	"iter"
	"math"
	"math/bits"
	"slices"
)

const (
	// signatureSize is how many shingles stand for a script.
	signatureSize = 48
	// ownerLimit is how many scripts may share a shingle that still says something about them.
	ownerLimit  = 24
	filterWords = 1 << 13
)

// minHash returns a signature: the lowest shingles, each once. Like texts have like signatures.
func minHash(shingles []shingle) []shingle {
	lowest := make([]shingle, 0, signatureSize+1)
	for _, p := range shingles {
		if len(lowest) == signatureSize && p >= lowest[signatureSize-1] {
			continue
		}
		if at, known := slices.BinarySearch(lowest, p); !known {
			lowest = slices.Insert(lowest, at, p)
			lowest = lowest[:min(len(lowest), signatureSize)]
		}
	}
	return lowest
}

// A minHashIndex knows the signatures of all scripts, under one wording.
type minHashIndex struct {
	entries []uint64 // a shingle and a script whose signature has it, in order within each bucket
	starts  []int32  // in entries, by a shingle's bucket
	filter  []uint64 // a Bloom filter of the sampled shingles, which spares most look-ups
	sampled []int    // by script: how many of its shingles count
}

// groups yields the runs of sorted pairs that have the same upper half.
func groups(pairs []uint64) iter.Seq2[uint32, []uint64] {
	return func(yield func(uint32, []uint64) bool) {
		for start, end := 0, 0; start < len(pairs); start = end {
			for end < len(pairs) && pairs[end]>>32 == pairs[start]>>32 {
				end++
			}
			if !yield(uint32(pairs[start]>>32), pairs[start:end]) {
				return
			}
		}
	}
}

func newMinHashIndex(signatures [][]shingle) *minHashIndex {
	l := &minHashIndex{filter: make([]uint64, filterWords), sampled: make([]int, len(signatures))}
	l.starts = make([]int32, 16<<bits.Len(uint(len(signatures)))+1)
	for _, signature := range signatures {
		for _, p := range signature {
			l.starts[l.bucket(p)]++
		}
	}
	for i := 1; i < len(l.starts); i++ {
		l.starts[i] += l.starts[i-1]
	}
	l.entries = make([]uint64, l.starts[len(l.starts)-1])
	for i, signature := range slices.Backward(signatures) {
		for _, p := range signature {
			l.starts[l.bucket(p)]--
			l.entries[l.starts[l.bucket(p)]] = uint64(p)<<32 | uint64(i)
		}
	}
	for i, end := range l.starts[1:] {
		slices.Sort(l.entries[l.starts[i]:end])
	}
	for p, owners := range groups(l.entries) {
		if len(owners) <= ownerLimit {
			l.filter[p>>6%filterWords] |= 1 << (p & 63)
			for _, entry := range owners {
				l.sampled[uint32(entry)]++
			}
		}
	}
	return l
}

func (l *minHashIndex) bucket(p shingle) int { return int(p) & (len(l.starts) - 2) }

// owners returns the entries of a shingle, or none if it is too common to say anything.
func (l *minHashIndex) owners(p shingle) []uint64 {
	entries := l.entries[l.starts[l.bucket(p)]:l.starts[l.bucket(p)+1]]
	first, _ := slices.BinarySearch(entries, uint64(p)<<32)
	count, _ := slices.BinarySearch(entries[first:], uint64(p)<<32|math.MaxUint32)
	if count > ownerLimit {
		return nil
	}
	return entries[first : first+count]
}

// within yields each script in order, with the shingles of its signature that are among the given ones.
func (l *minHashIndex) within(shingles []shingle) iter.Seq2[int, []shingle] {
	var sampled []shingle
	for _, p := range shingles {
		if l.filter[p>>6%filterWords]&(1<<(p&63)) != 0 {
			sampled = append(sampled, p)
		}
	}
	slices.Sort(sampled)
	var found []uint64 // a script and a shingle
	for _, p := range slices.Compact(sampled) {
		for _, entry := range l.owners(p) {
			found = append(found, bits.RotateLeft64(entry, 32))
		}
	}
	slices.Sort(found)
	return func(yield func(int, []shingle) bool) {
		shared := make([]shingle, 0, len(found))
		for owner, pairs := range groups(found) {
			for _, pair := range pairs {
				shared = append(shared, shingle(pair))
			}
			if !yield(int(owner), shared[len(shared)-len(pairs):]) {
				return
			}
		}
	}
}
