package lines

import (
	"math/bits"
	"slices"
)

const (
	// A line is common in a file if it occurs about as often as the root of the file's length, or this often.
	alwaysCommon = 1024
	// Common lines are chance matches where they are under one in so many of a rewritten passage.
	chanceShare = 4
)

func (s *side) countUses(distinct int) {
	s.uses = zeroed(s.uses, distinct)
	for _, id := range s.ids {
		s.uses[id]++
	}
}

// keepMatchable takes out of the search the items that the other side lacks. In a rewritten
// file that is most of them. The blank lines and braces amid them go too: matching those
// would shorten the diff only by cutting one rewritten passage into many.
func (s *side) keepMatchable(start int, otherUses []int32) {
	common := int32(min(1<<((bits.Len(uint(s.count))+1)/2), alwaysCommon))
	if s.items != nil {
		common = 1 // among words, any match is worth having
	}
	changed := s.changed[start:]
	for end := 0; end < len(s.ids); end++ {
		// A passage is a run without a distinctive match. Its first and last lacking items bound it.
		begin, first, last, lacking := end, -1, -1, 0
		for ; end < len(s.ids) && (otherUses[s.ids[end]] == 0 || common > 1 && otherUses[s.ids[end]] >= common); end++ {
			if otherUses[s.ids[end]] == 0 {
				if changed[end], last = true, end; first < 0 {
					first = end
				}
				lacking++
			}
		}
		if matching := end - begin - lacking + 1; lacking > 0 && matching*chanceShare < matching+lacking {
			fill(changed[first:last])
		}
	}

	s.origin = slices.Grow(s.origin[:0], len(s.ids))
	kept := s.ids[:0]
	for i, id := range s.ids {
		if !changed[i] {
			kept, s.origin = append(kept, id), append(s.origin, int32(start+i))
		}
	}
	s.ids = kept
}
