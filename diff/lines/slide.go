package lines

// travelLimit is how far up from its lowest place a block looks for a natural edge.
const travelLimit = 100

// A block is a run of changed items, and the number of unchanged ones above it.
// That number is the same for a block of the other side that faces it.
type block struct {
	*side
	start, end, above int
}

// slide moves each block of s that could stand in several places to the one that
// reads best: facing a change of the other side, else at a natural edge, else lowest.
func (d *Differ) slide(s, other *side, byIndentation bool) {
	d.facing = zeroed(d.facing, other.count+1)
	above := 0
	for _, changed := range other.changed {
		if changed {
			d.facing[above] = true
		} else {
			above++
		}
	}

	for b := (block{side: s}); b.end < s.count; {
		if !s.changed[b.end] {
			b.end++
			b.above++
			continue
		}
		b.start = b.end
		b.absorb()
		highestEnd := b.sweep()
		travel := b.end - highestEnd
		rise := 0
		for rise <= travel && !d.facing[b.above-rise] {
			rise++
		}
		if rise > travel {
			rise = 0
			if byIndentation && travel > 0 {
				rise = b.riseToBestEdge(min(travel, travelLimit, b.end-b.start+1))
			}
		}
		for range rise {
			b.up()
		}
	}
}

// sweep slides the block up and then down as far as it goes, joining the blocks that
// it touches, and returns where it ended at its highest.
func (b *block) sweep() (highestEnd int) {
	for {
		size := b.end - b.start
		for b.start > 0 && b.at(b.start-1) == b.at(b.end-1) {
			b.up()
			b.absorb()
		}
		highestEnd = b.end
		for b.end < b.count && b.at(b.start) == b.at(b.end) {
			b.down()
			b.absorb()
		}
		if size == b.end-b.start {
			return highestEnd
		}
	}
}

func (b *block) up() {
	b.start, b.end, b.above = b.start-1, b.end-1, b.above-1
	b.changed[b.start], b.changed[b.end] = true, false
}

func (b *block) down() {
	b.changed[b.start], b.changed[b.end] = false, true
	b.start, b.end, b.above = b.start+1, b.end+1, b.above+1
}

func (b *block) absorb() {
	for b.start > 0 && b.changed[b.start-1] {
		b.start--
	}
	for b.end < b.count && b.changed[b.end] {
		b.end++
	}
}

func (b *block) riseToBestEdge(travel int) (best int) {
	var bestCost edgeCost
	for rise := travel; rise >= 0; rise-- {
		cost := costOfEdge(b.text, b.start-rise).plus(costOfEdge(b.text, b.end-rise))
		if rise == travel || !cost.worseThan(bestCost) {
			best, bestCost = rise, cost
		}
	}
	return best
}
