package lines

import (
	"slices"
	"sort"
)

// anchorSpacing is the most items that a region may have for each anchor. Fewer anchors
// than that are likely chance matches, and following them would misalign the rest.
const anchorSpacing = 64

// An anchorFinder divides a region that is too costly to search. Items that occur
// once on each side, in the same order, are very likely the same items.
type anchorFinder struct {
	inOld, inNew []int32 // by id: the position plus one, or -1 for an item seen again
}

// find returns the anchors of two sequences of ids, in order.
func (f *anchorFinder) find(a, b []int32, distinct int) []point {
	if len(f.inOld) < distinct {
		f.inOld, f.inNew = make([]int32, distinct), make([]int32, distinct)
	}
	locate(f.inOld, a)
	locate(f.inNew, b)
	unique := make([]point, 0, min(len(a), len(b)))
	for x, id := range a {
		if f.inOld[id] > 0 && f.inNew[id] > 0 {
			unique = append(unique, point{x, int(f.inNew[id]) - 1})
		}
	}
	for _, id := range a {
		f.inOld[id] = 0
	}
	for _, id := range b {
		f.inNew[id] = 0
	}
	return longestRising(unique)
}

// divide returns points at which to cut a costly region, or nil if there are too few to trust.
func (s *search) divide(region box, isWhole bool) []point {
	a, b := s.a[region.from.x:region.to.x], s.b[region.from.y:region.to.y]
	s.steps += len(a) + len(b)
	anchors := s.anchors.find(a, b, len(s.old.uses))
	if isWhole {
		if loose := s.reindentedAnchors(anchors); loose != nil {
			return slices.DeleteFunc(loose, func(p point) bool { return !region.holds(p) })
		}
	}
	if len(anchors)*anchorSpacing < min(len(a), len(b)) {
		return nil
	}
	for i := range anchors {
		anchors[i].x += region.from.x
		anchors[i].y += region.from.y
	}
	return anchors
}

func locate(positions, ids []int32) {
	for i, id := range ids {
		if positions[id] == 0 {
			positions[id] = int32(i) + 1
		} else {
			positions[id] = -1
		}
	}
}

// longestRising returns the longest subsequence of points whose y rises.
func longestRising(points []point) []point {
	if len(points) == 0 {
		return nil
	}
	var tails []int32 // by length: the point that ends the lowest such subsequence
	before := make([]int32, len(points))
	for i, p := range points {
		length := len(tails)
		if length > 0 && points[tails[length-1]].y > p.y {
			length = sort.Search(length, func(n int) bool { return points[tails[n]].y > p.y })
		}
		before[i] = -1
		if length > 0 {
			before[i] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, 0)
		}
		tails[length] = int32(i)
	}
	rising := make([]point, 0, len(tails)+1)
	for i := tails[len(tails)-1]; i >= 0; i = before[i] {
		rising = append(rising, points[i])
	}
	slices.Reverse(rising)
	return rising
}
