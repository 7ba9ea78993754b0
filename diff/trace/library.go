package trace

import (
	"iter"
	"math"
	"math/bits"
	"slices"
)

const (
	// sampleSize is how many phrases stand for a script.
	sampleSize = 48
	// ownerLimit is how many scripts may share a phrase that still says something about them.
	ownerLimit  = 24
	filterWords = 1 << 13
)

// sample returns the lowest phrases, each once. Like texts have like samples.
func sample(phrases []phrase) []phrase {
	lowest := make([]phrase, 0, sampleSize+1)
	for _, p := range phrases {
		if len(lowest) == sampleSize && p >= lowest[sampleSize-1] {
			continue
		}
		if at, known := slices.BinarySearch(lowest, p); !known {
			lowest = slices.Insert(lowest, at, p)
			lowest = lowest[:min(len(lowest), sampleSize)]
		}
	}
	return lowest
}

// A library knows the samples of all scripts, under one wording.
type library struct {
	entries []uint64 // a phrase and a script whose sample has it, in order within each bucket
	starts  []int32  // in entries, by a phrase's bucket
	filter  []uint64 // a bit for each sampled phrase, which spares most look-ups
	sampled []int    // by script: how many of its phrases count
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

func newLibrary(samples [][]phrase) *library {
	l := &library{filter: make([]uint64, filterWords), sampled: make([]int, len(samples))}
	l.starts = make([]int32, 16<<bits.Len(uint(len(samples)))+1)
	for _, sample := range samples {
		for _, p := range sample {
			l.starts[l.bucket(p)]++
		}
	}
	for i := 1; i < len(l.starts); i++ {
		l.starts[i] += l.starts[i-1]
	}
	l.entries = make([]uint64, l.starts[len(l.starts)-1])
	for i, sample := range slices.Backward(samples) {
		for _, p := range sample {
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

func (l *library) bucket(p phrase) int { return int(p) & (len(l.starts) - 2) }

// owners returns the entries of a phrase, or none if it is too common to say anything.
func (l *library) owners(p phrase) []uint64 {
	entries := l.entries[l.starts[l.bucket(p)]:l.starts[l.bucket(p)+1]]
	first, _ := slices.BinarySearch(entries, uint64(p)<<32)
	count, _ := slices.BinarySearch(entries[first:], uint64(p)<<32|math.MaxUint32)
	if count > ownerLimit {
		return nil
	}
	return entries[first : first+count]
}

// within yields each script in order, with the phrases of its sample that are among the given ones.
func (l *library) within(phrases []phrase) iter.Seq2[int, []phrase] {
	var sampled []phrase
	for _, p := range phrases {
		if l.filter[p>>6%filterWords]&(1<<(p&63)) != 0 {
			sampled = append(sampled, p)
		}
	}
	slices.Sort(sampled)
	var found []uint64 // a script and a phrase
	for _, p := range slices.Compact(sampled) {
		for _, entry := range l.owners(p) {
			found = append(found, bits.RotateLeft64(entry, 32))
		}
	}
	slices.Sort(found)
	return func(yield func(int, []phrase) bool) {
		shared := make([]phrase, 0, len(found))
		for owner, pairs := range groups(found) {
			for _, pair := range pairs {
				shared = append(shared, phrase(pair))
			}
			if !yield(int(owner), shared[len(shared)-len(pairs):]) {
				return
			}
		}
	}
}
