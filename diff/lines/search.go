package lines

import "math"

const (
	// costLimit is how many edits each half of one search may try. A search costs its
	// square, and moves at least this far, so the work per item stays bounded.
	costLimit = 256
	// A small region can afford more, and there a detour would weigh more in the counts.
	smallRegion    = 10_000
	smallCostLimit = 768

	// anchorRounds is how often one region may be divided at its unique items.
	anchorRounds = 3
)

// A search finds a common subsequence by the linear-space method of Eugene Myers,
// "An O(ND) Difference Algorithm and Its Variations" (1986), section 4b.
type search struct {
	old, new          *side
	a, b              []int32
	forward, backward [2*smallCostLimit + 5]int // the furthest x on each diagonal
	table             internTable
	anchors           anchorFinder
	steps             int // counted so that a test can hold the bound
}

// A point is a position in both sequences; a box is the region between two points.
type point struct{ x, y int }
type box struct{ from, to point }

func (s *search) run(old, new *side) {
	s.old, s.new, s.a, s.b = old, new, old.ids, new.ids
	s.solve(box{to: point{len(s.a), len(s.b)}}, anchorRounds)
}

func (s *search) solve(region box, rounds int) {
	for {
		region = s.shrink(region)
		from, to := region.from, region.to
		if from.x == to.x || from.y == to.y {
			s.old.markChanged(from.x, to.x)
			s.new.markChanged(from.y, to.y)
			return
		}
		middle, shortest := s.split(region)
		if !shortest && rounds > 0 {
			if anchors := s.divide(region, rounds == anchorRounds); anchors != nil {
				for _, anchor := range append(anchors, to) {
					s.solve(box{from, anchor}, rounds-1)
					from = anchor
				}
				return
			}
			rounds = 0
		}
		rounds = min(rounds, anchorRounds-1)
		// Recursing into the smaller part keeps the stack shallow.
		small, large := box{from, middle}, box{middle, to}
		if small.size() > large.size() {
			small, large = large, small
		}
		s.solve(small, rounds)
		region = large
	}
}

func (b box) size() int { return b.to.x - b.from.x + b.to.y - b.from.y }

func (b box) holds(p point) bool {
	return b.from.x <= p.x && p.x <= b.to.x && b.from.y <= p.y && p.y <= b.to.y
}

func (s *side) markChanged(start, end int) {
	for _, position := range s.origin[start:end] {
		s.changed[position] = true
	}
}

func (s *search) shrink(region box) box {
	from, to := region.from, region.to
	for from.x < to.x && from.y < to.y && s.a[from.x] == s.b[from.y] {
		from = point{from.x + 1, from.y + 1}
	}
	for from.x < to.x && from.y < to.y && s.a[to.x-1] == s.b[to.y-1] {
		to = point{to.x - 1, to.y - 1}
	}
	return box{from, to}
}

// split searches from both corners until the paths meet, and returns the meeting point.
// Past the limit it settles for the point that got furthest from its corner.
func (s *search) split(region box) (middle point, shortest bool) {
	a, b := s.a[region.from.x:region.to.x], s.b[region.from.y:region.to.y]
	n, m := len(a), len(b)
	delta := n - m
	// Diagonal k holds the points with x-y == k. Each array is centred on its own corner.
	const centre = smallCostLimit + 2
	forward, backward := &s.forward, &s.backward
	forward[centre], backward[centre] = 0, n
	absolute := func(x, k int) point { return point{region.from.x + x, region.from.y + x - k} }

	ahead, behind := Range{0, 0}, Range{delta, delta} // the diagonals reached, ends included
	limit := costLimit
	if region.size() <= smallRegion {
		limit = smallCostLimit
	}
	for range limit {
		previous := ahead
		ahead = widen(ahead, -m, n)
		forward[centre+previous.Start-2], forward[centre+previous.End+2] = -1, -1
		for k := ahead.End; k >= ahead.Start; k -= 2 {
			x := max(forward[centre+k-1]+1, forward[centre+k+1])
			x = min(x, n, m+k)
			for x < n && x-k < m && a[x] == b[x-k] {
				x++
			}
			forward[centre+k] = x
			if delta&1 == 1 && behind.Start <= k && k <= behind.End && backward[centre+k-delta] <= x {
				return absolute(x, k), true
			}
		}

		previous = behind
		behind = widen(behind, -m, n)
		backward[centre+previous.Start-2-delta], backward[centre+previous.End+2-delta] = math.MaxInt, math.MaxInt
		for k := behind.End; k >= behind.Start; k -= 2 {
			x := min(backward[centre+k-1-delta], backward[centre+k+1-delta]-1)
			x = max(x, 0, k)
			for x > 0 && x-k > 0 && a[x-1] == b[x-k-1] {
				x--
			}
			backward[centre+k-delta] = x
			if delta&1 == 0 && ahead.Start <= k && k <= ahead.End && x <= forward[centre+k] {
				return absolute(x, k), true
			}
		}
		s.steps += (ahead.Len()+behind.Len())/2 + 2
	}

	furthest := -1
	for k := ahead.End; k >= ahead.Start; k -= 2 {
		if x := forward[centre+k]; 2*x-k > furthest {
			furthest, middle = 2*x-k, absolute(x, k)
		}
	}
	for k := behind.End; k >= behind.Start; k -= 2 {
		if x := backward[centre+k-delta]; n+m-(2*x-k) > furthest {
			furthest, middle = n+m-(2*x-k), absolute(x, k)
		}
	}
	return middle, false
}

// widen returns the diagonals that one more edit can reach. At the box's edge the
// bound steps inward, since each round visits every other diagonal.
func widen(reached Range, lowest, highest int) Range {
	wider := Range{reached.Start - 1, reached.End + 1}
	if wider.Start < lowest {
		wider.Start += 2
	}
	if wider.End > highest {
		wider.End -= 2
	}
	return wider
}
