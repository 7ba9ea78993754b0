package fold

import (
	"slices"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"diffpress/content/parallel"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/token"
)

const (
	// leastCopy is the fewest lines of a file that is worth showing as a copy.
	leastCopy = 6
	// sampleSize is how many lines stand for a file in the search for its original.
	sampleSize = 64
	// sharerLimit is how many new files one sampled line votes for.
	sharerLimit = 16
)

// An original is a file that a new file may be a copy of. Its text is known to the reader:
// from the old version, or from this report.
type original struct {
	file   *tree.File
	side   diff.Side
	rank   int // among the added files, which can be copies only of earlier ones; else -1
	built  bool
	source func() *diff.Source
}

// findOriginals returns the likeliest original of each added file, or nil. Files are compared by
// samples of their lines (MinHash), so the time grows with the package and not with its square.
// A poor guess costs only a fold: the differ then holds the copy against its original.
func (d *Draft) findOriginals(added []*file) []*original {
	samples := make([][]uint64, len(added))
	parallel.Each(len(added), func(i int) { samples[i] = sampleLines(added[i].New.Text) })
	sharers := map[uint64][]int32{}
	for i, sample := range slices.Backward(samples) {
		for _, line := range sample {
			if len(sharers[line]) < sharerLimit {
				sharers[line] = append(sharers[line], int32(i))
			}
		}
	}

	candidates := d.possibleOriginals(added)
	votes := make([]map[int32]int, len(candidates))
	parallel.Each(len(candidates), func(i int) {
		votes[i] = map[int32]int{}
		for _, line := range sampleLines(candidates[i].file.Text) {
			for _, sharer := range sharers[line] {
				votes[i][sharer]++
			}
		}
	})
	originals := make([]*original, len(added))
	most := make([]int, len(added))
	for i, candidate := range candidates {
		for sharer, count := range votes[i] {
			isBest := count > most[sharer] && 3*count >= len(samples[sharer])
			if isBest && candidate.rank < int(sharer) && candidate.suits(added[sharer]) {
				originals[sharer] = candidate
				most[sharer] = count
			}
		}
	}
	return originals
}

// suits rules out a file of quite another size, and one that cannot vouch for the copy.
func (o *original) suits(f *file) bool {
	return o.file.Size <= 3*f.New.Size && f.New.Size <= 3*o.file.Size &&
		standingOf(o.source(), o.built).vouchesFor(f.new().standing)
}

// possibleOriginals lists the text files that are near some added file in size.
// One whose change is set aside is unknown to the reader, and is no original.
func (d *Draft) possibleOriginals(added []*file) (originals []*original) {
	var sizes []int64
	ranks := map[*file]int{}
	for i, f := range added {
		sizes = append(sizes, f.New.Size)
		ranks[f] = i
	}
	slices.Sort(sizes)
	consider := func(o *original) {
		at, _ := slices.BinarySearch(sizes, o.file.Size/3)
		if o.file.IsText() && o.file.Mode != tree.Symlink && at < len(sizes) && sizes[at] <= 3*o.file.Size {
			originals = append(originals, o)
		}
	}
	changed := map[*tree.File]bool{}
	for _, f := range d.files {
		rank, isAdded := ranks[f]
		switch {
		case f.New == nil:
			consider(&original{f.Old.File, diff.Old, -1, f.isBuilt, func() *diff.Source { return f.Old }})
			continue
		case isAdded:
			consider(&original{f.New.File, diff.New, rank, f.isBuilt, func() *diff.Source { return f.New }})
		case f.Old != nil && !f.setAside && !f.Binary && f.NotCompared == "":
			consider(&original{f.New.File, diff.New, -1, f.isBuilt, func() *diff.Source { return f.New }})
		}
		changed[f.New.File] = true
	}
	for _, file := range d.comparison.New.Files {
		if !changed[file] {
			consider(&original{file, diff.New, -1, false, sync.OnceValue(func() *diff.Source { return diff.NewSource(file) })})
		}
	}
	return originals
}

// sampleLines returns the lowest hashes of a text's bare lines. Like files have like samples.
func sampleLines(text string) []uint64 {
	sample := make([]uint64, 0, sampleSize+1)
	for line := range strings.Lines(text) {
		hash := xxhash.Sum64String(token.Bare(line))
		if len(sample) == sampleSize && hash >= sample[sampleSize-1] {
			continue
		}
		if at, known := slices.BinarySearch(sample, hash); !known {
			sample = slices.Insert(sample, at, hash)
			sample = sample[:min(len(sample), sampleSize)]
		}
	}
	return sample
}
