package diff

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"diffpress/content/parallel"
	"diffpress/content/tree"
)

const (
	leastSimilarity = 50 // percent
	pieceLimit      = 64 // bytes
	// A piece that more files than this share says little of where a file came from,
	// and following it to all of them would make the search quadratic.
	holderLimit = 16
	// candidateLimit is how many likely sources of one file are scored in full.
	candidateLimit = 4
	// probeLimit is how many pieces of one file are used to find its likely sources.
	probeLimit = 512
)

// A sketch is a file as an unordered heap of pieces, which is how git measures likeness.
// Each piece is a hash with its length in the low bits; they are sorted.
type sketch struct {
	file   *tree.File
	pieces []uint64
	size   int
}

const lengthMask = 0x7f

func sketchOf(file *tree.File) sketch {
	s := sketch{file: file}
	rest := file.Text
	if file.Kind == tree.Binary && file.Whole() {
		rest = file.Data
	}
	for rest != "" {
		piece := rest[:min(len(rest), pieceLimit)]
		if end := strings.IndexByte(piece, '\n'); end >= 0 {
			piece = piece[:end+1]
		}
		rest = rest[len(piece):]
		content := strings.TrimSuffix(strings.TrimSuffix(piece, "\n"), "\r")
		length := min(len(content)+1, len(piece))
		s.pieces = append(s.pieces, xxhash.Sum64String(content)&^lengthMask|uint64(length))
		s.size += length
	}
	slices.Sort(s.pieces)
	return s
}

// similarity returns the share of the larger file's bytes that both have, in percent.
// Only equal files reach 100.
func similarity(a, b sketch) int {
	if a.file.SHA256 == b.file.SHA256 {
		return 100
	}
	shared := 0
	for x, y := a.pieces, b.pieces; len(x) > 0 && len(y) > 0; {
		switch {
		case x[0] < y[0]:
			x = x[1:]
		case x[0] > y[0]:
			y = y[1:]
		default:
			shared += int(x[0] & lengthMask)
			x, y = x[1:], y[1:]
		}
	}
	return min(99, 100*shared/max(a.size, b.size, 1))
}

// probes returns the distinct pieces with the lowest hashes: a sample that like files share.
func (s sketch) probes() (sample []uint64) {
	for i := 0; i < len(s.pieces) && len(sample) < probeLimit; i++ {
		if i == 0 || s.pieces[i] != s.pieces[i-1] {
			sample = append(sample, s.pieces[i])
		}
	}
	return sample
}

// pairAlike pairs files that are at least half alike, best first. Each added file is
// scored only against the few deleted ones that share its rare pieces or its name, so the
// cost is near linear in their bytes, where scoring all against all makes git give up.
func (r *renamer) pairAlike() {
	deleted, added := r.unpaired(r.deleted), r.unpaired(r.added)
	olds := sketchesOf(ofLikeSize(deleted, added))
	news := sketchesOf(ofLikeSize(added, deleted))
	holders := map[uint64][]int32{}
	named := map[string][]int32{}
	for i, old := range olds {
		for _, piece := range old.probes() {
			if len(holders[piece]) <= holderLimit {
				holders[piece] = append(holders[piece], int32(i))
			}
		}
		name := path.Base(old.file.Path)
		named[name] = append(named[name], int32(i))
	}

	scored := make([][]match, len(news))
	parallel.Each(len(news), func(i int) {
		new := news[i]
		for _, candidate := range likelySources(new, holders, named[path.Base(new.file.Path)]) {
			old := olds[candidate]
			if old.file.IsText() != new.file.IsText() || old.size > 2*new.size {
				continue
			}
			if score := similarity(old, new); score >= leastSimilarity {
				scored[i] = append(scored[i], match{old.file, new.file, score})
			}
		}
	})
	ranked := slices.Concat(scored...)
	slices.SortStableFunc(ranked, func(a, b match) int { return cmp.Compare(b.rank(), a.rank()) })
	for _, m := range ranked {
		if !r.paired[m.old] && !r.paired[m.new] {
			r.pair(m.old, m.new, m.similarity)
		}
	}
}

// rank orders by similarity, and lets an equal base name break a tie.
func (m match) rank() int {
	if path.Base(m.old.Path) == path.Base(m.new.Path) {
		return 2*m.similarity + 1
	}
	return 2 * m.similarity
}

func likelySources(new sketch, holders map[uint64][]int32, sameName []int32) []int32 {
	votes := map[int32]int{}
	for _, piece := range new.probes() {
		if olds := holders[piece]; len(olds) <= holderLimit {
			for _, old := range olds {
				votes[old] += int(piece & lengthMask)
			}
		}
	}
	likely := slices.SortedFunc(maps.Keys(votes), func(a, b int32) int { return cmp.Or(votes[b]-votes[a], int(a-b)) })
	likely = likely[:min(len(likely), candidateLimit)]
	if len(sameName) == 1 && !slices.Contains(likely, sameName[0]) {
		likely = append(likely, sameName[0])
	}
	return likely
}

// ofLikeSize returns the files that one of the others is close enough to in size to be half alike.
func ofLikeSize(files, others []*tree.File) (kept []*tree.File) {
	sizes := make([]int64, len(others))
	for i, other := range others {
		sizes[i] = other.Size
	}
	slices.Sort(sizes)
	for _, file := range files {
		at, _ := slices.BinarySearch(sizes, file.Size/2)
		if at < len(sizes) && sizes[at] <= 2*file.Size && !isLink(file) {
			kept = append(kept, file)
		}
	}
	return kept
}

func sketchesOf(files []*tree.File) []sketch {
	sketches := make([]sketch, len(files))
	parallel.Each(len(files), func(i int) { sketches[i] = sketchOf(files[i]) })
	return sketches
}
