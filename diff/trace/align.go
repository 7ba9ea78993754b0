package trace

import (
	"cmp"
	"slices"

	"diffpress/diff/lines"
)

const (
	// candidateLimit is how many places in the sources are tried for one seed.
	candidateLimit = 16
	// outreach is how many atoms are matched beyond the last anchor, with none on their far side.
	outreach = 32
)

// An aligner matches the atoms of a build with those of its sources, each at most once.
//
// Modules may be in any order, which rules out a plain diff. So it works by seed and extend, as
// aligners of genes do. A seed is a short run of atoms that both have, found by its hash. Each seed is
// extended as far as the two agree, and the longest runs are matched first, wherever they are. What
// lies between two matched runs is then diffed. Further rounds use shorter seeds on what is still
// free. Each round is linear in the atoms.
type aligner struct {
	build, source sequence
	index         []uint64 // a hash and where it is in the source
	differ        lines.Differ
}

// start leaves out the atoms whose key the other side lacks, such as the names of types.
func (l *aligner) start(build, source []atom, takesPart func(*atom) bool) {
	inBuild := l.build.load(build, takesPart)
	inSource := l.source.load(source, takesPart)
	l.build.items = slices.DeleteFunc(l.build.items, func(b item) bool { return !inSource.has(b.hash) })
	l.source.items = slices.DeleteFunc(l.source.items, func(b item) bool { return !inBuild.has(b.hash) })
}

// seeds are the lengths of the common runs that are taken for evidence, from sure to least.
type seeds struct{ long, short, least int }

// Of minified code only names and values are aligned, so fewer atoms say as much.
var readableSeeds, minifiedSeeds = seeds{10, 4, 3}, seeds{6, 3, 2}

// align goes from the surest evidence to the weakest. claimOf is what a map claims, or nil.
func (l *aligner) align(sizes seeds, claimOf func(*atom) int) {
	for _, size := range [...]int{sizes.long, sizes.short} {
		l.seed(size, true)
		l.fill(false)
	}
	if claimOf != nil {
		l.follow(claimOf)
	}
	l.seed(sizes.long, false)
	l.fill(true)
	l.seed(sizes.least, false)
	l.seedRare()
	l.fill(true)
}

func (l *aligner) join(i, j int) {
	if a, b := l.build.atom(i), l.source.atom(j); a.stands(b) {
		a.match = l.source.items[j].at
		b.match = l.build.items[i].at
		l.build.items[i].partner = int32(j)
		l.source.items[j].partner = int32(i)
	}
}

// A run is atoms that are the same in both sequences.
type run struct{ build, source, size int }

// seed matches the common runs of free atoms that are at least so long, longest first.
// If orderly, it passes over those that would cross their neighbours, as a repeated shingle can.
func (l *aligner) seed(least int, orderly bool) {
	var wanted bloomFilter
	for _, hash := range l.build.nGrams(least) {
		wanted.add(hash)
	}
	l.index = l.index[:0]
	for j, hash := range l.source.nGrams(least) {
		if wanted.has(hash) {
			l.index = append(l.index, uint64(hash)<<32|uint64(j))
		}
	}
	slices.Sort(l.index)
	var runs []run
	next := 0
	floor := 0
	for i, hash := range l.build.nGrams(least) {
		if i < next {
			continue
		}
		first, _ := slices.BinarySearch(l.index, uint64(hash)<<32)
		for _, entry := range l.index[first:min(len(l.index), first+candidateLimit)] {
			if uint32(entry>>32) == hash {
				r := l.extend(i, int(uint32(entry)), floor)
				runs = append(runs, r)
				next = max(next, r.build+r.size-least+1)
			}
		}
		floor = max(floor, i-outreach)
	}
	slices.SortStableFunc(runs, func(a, b run) int { return cmp.Compare(b.size, a.size) })
	for _, r := range runs {
		for start, at := 0, 0; at <= r.size; at++ {
			if at < r.size && l.build.items[r.build+at].partner == none && l.source.items[r.source+at].partner == none {
				continue
			}
			if at-start >= least && !(orderly && l.crosses(run{r.build + start, r.source + start, at - start})) {
				for i := start; i < at; i++ {
					l.join(r.build+i, r.source+i)
				}
			}
			start = at + 1
		}
	}
}

// seedRare matches the unchanged names and strings that are free just once on each side. They anchor
// code that a compiler spreads out, and being unchanged they explain nothing by themselves.
func (l *aligner) seedRare() {
	const several = -2
	rare := func(s *sequence, wanted func(hash uint32) bool) map[uint32]int {
		places := map[uint32]int{}
		for i, hash := range s.nGrams(1) {
			if !wanted(hash) {
				continue
			}
			if _, seen := places[hash]; seen {
				places[hash] = several
			} else if a := s.atom(i); a.kind >= name && len(a.key) >= shortestWord && !a.changed() {
				places[hash] = i
			}
		}
		return places
	}
	own := rare(&l.build, func(uint32) bool { return true })
	for hash, j := range rare(&l.source, func(hash uint32) bool { _, ok := own[hash]; return ok }) {
		if i := own[hash]; i != several && j != several {
			l.join(i, j)
		}
	}
}

// crosses reports whether a run would stand elsewhere in the source than its neighbours say.
func (l *aligner) crosses(r run) bool {
	nearest := func(from, direction int) (partner int, window int32) {
		free := l.build.freeBeyond(from, direction, 4*outreach)
		partner = l.partnerBeside(from+direction*(free+1), from)
		if partner == none {
			return none, none
		}
		return partner, l.source.items[partner].window
	}
	left, leftWindow := nearest(r.build, -1)
	right, rightWindow := nearest(r.build+r.size-1, 1)
	window := l.source.items[r.source].window
	return leftWindow == window && left > r.source || rightWindow == window && right < r.source ||
		leftWindow == rightWindow && leftWindow != window && left < right
}

// extend returns the longest run of free atoms through i and j that starts at floor or later.
func (l *aligner) extend(i, j, floor int) run {
	same := func(by int) bool {
		return l.build.isFree(i+by, i) && l.source.isFree(j+by, j) &&
			l.build.items[i+by].hash == l.source.items[j+by].hash
	}
	before, after := 0, 0
	for i-before > floor && same(-before-1) {
		before++
	}
	for same(after) {
		after++
	}
	return run{i - before, j - before, before + after}
}

// fill compares each stretch of free atoms with what lies between its neighbours' partners.
// With outward, a stretch that those do not enclose is compared with what lies beyond each.
func (l *aligner) fill(outward bool) {
	for start, end := 0, 0; start < len(l.build.items); start = max(end, start+1) {
		for end = start; l.build.isFree(end, start); {
			end++
		}
		if end == start {
			continue
		}
		left, right := l.partnerBeside(start-1, start), l.partnerBeside(end, start)
		if left != none && left < right && right-left <= 4*(end-start)+4*outreach &&
			l.source.items[left].window == l.source.items[right].window {
			l.compare(start, end, left+1, right)
			continue
		}
		size := min(end-start, outreach)
		if outward && left != none {
			l.compare(start, start+size, left+1, left+1+l.source.freeBeyond(left, 1, 2*size+4))
		}
		if outward && right != none {
			l.compare(end-size, end, right-l.source.freeBeyond(right, -1, 2*size+4), right)
		}
	}
}

func (l *aligner) partnerBeside(i, beside int) int {
	if i < 0 || i == len(l.build.items) || l.build.items[i].window != l.build.items[beside].window {
		return none
	}
	return int(l.build.items[i].partner)
}

// freeBeyond counts the free atoms next to one, in a direction.
func (s *sequence) freeBeyond(from, direction, most int) (count int) {
	for count < most && s.isFree(from+direction*(count+1), from) {
		count++
	}
	return count
}

// compare matches a common subsequence of the free atoms in two ranges.
func (l *aligner) compare(start, end, sourceStart, sourceEnd int) {
	own, ownKeys := l.build.free(start, end)
	other, otherKeys := l.source.free(sourceStart, sourceEnd)
	if len(own) == 0 || len(other) == 0 {
		return
	}
	i, j := 0, 0
	for _, e := range append(l.differ.Items(ownKeys, otherKeys), lines.Edit{Old: lines.Range{Start: len(own)}}) {
		for ; i < e.Old.Start; i, j = i+1, j+1 {
			l.join(own[i], other[j])
		}
		i, j = e.Old.End, e.New.End
	}
}

// free lists the free items of a range, until its next call.
func (s *sequence) free(start, end int) (positions []int, keys []string) {
	positions = s.positions[:0]
	keys = s.keys[:0]
	for i := start; i < end; i++ {
		if a := s.atom(i); !a.matched() {
			positions = append(positions, i)
			keys = append(keys, a.key)
		}
	}
	s.positions = positions
	s.keys = keys
	return positions, keys
}

// follow matches free atoms with the source's that a map names. A map is the publisher's word,
// so it only says where to look: the atom there must be the same, and still free.
func (l *aligner) follow(claimOf func(*atom) int) {
	for i := range l.build.items {
		if a := l.build.atom(i); !a.matched() {
			claimed := claimOf(a)
			j, _ := slices.BinarySearchFunc(l.source.items, claimed, func(b item, at int) int { return int(b.at) - at })
			for end := min(j+2, len(l.source.items)); claimed != none && j < end && !a.matched(); j++ {
				if !l.source.atom(j).matched() {
					l.join(i, j)
				}
			}
		}
	}
}
