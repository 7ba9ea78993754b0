package lines

import "slices"

const (
	// leastReindented is the fewest lines of a file whose indentation is looked into. In a
	// smaller one git still finds a shortest diff, and ours should be no longer.
	leastReindented = 5000
	// A file was reindented if fewer than one line in so many is an anchor as it stands.
	exactAnchorSpacing = 16
)

// reindentedAnchors returns the places where two large texts meet once indentation is ignored,
// or nil if they meet well enough as they are. When a whole file moves in or out by a level,
// its only equal lines are chance ones, such as braces from other depths. Following those is
// slow, and tears apart the lines that belong together.
func (s *search) reindentedAnchors(exact []point) []point {
	size := min(s.old.text.Len(), s.new.text.Len())
	if size < leastReindented || len(exact)*exactAnchorSpacing > size {
		return nil
	}
	old, new := side{sequence: s.old.sequence}, side{sequence: s.new.sequence}
	old.unindented, new.unindented = true, true
	distinct := s.table.intern(&old, &new, s.old.span(), s.new.span())
	anchors := s.anchors.find(old.ids, new.ids, distinct)
	if len(anchors) < 2*len(exact) || len(anchors)*exactAnchorSpacing < min(len(old.ids), len(new.ids)) {
		return nil
	}
	for i, anchor := range anchors {
		x, _ := slices.BinarySearch(s.old.origin, s.old.origin[0]+int32(anchor.x))
		y, _ := slices.BinarySearch(s.new.origin, s.new.origin[0]+int32(anchor.y))
		anchors[i] = point{x, y}
	}
	return anchors
}

// span returns the positions from the first to the last item in the search.
func (s *side) span() Range { return Range{int(s.origin[0]), int(s.origin[len(s.origin)-1]) + 1} }
