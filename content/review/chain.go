package review

import (
	"slices"

	"diffpress/content/tree"
)

// A Standing is what a file says of one pair. At most one of Rejections and Chain is set.
type Standing struct {
	Rejections []*Record // of the new archive
	Chain      []*Record // the approvals that lead to the new side, or else to Reached, from old to new
	Reached    Side      // where the chain stops short; the zero Side if it does not
	Mismatched []*Record // of the same versions, but of other files
}

// Judge finds the records that bear on a pair. For a new dependency, from is the zero Side.
// Its cost is linear in the records that can be reached from the old side or from none.
func (f *File) Judge(pkg tree.Package, from, to Side) (s Standing) {
	s.Rejections = f.Rejections(to)
	if s.Rejections != nil {
		return s
	}
	// The pair's own steps go first: a chain from none may hold the package's whole history.
	steps := f.walk(to, from)
	s.Chain = leadingTo(steps, to)
	if s.Chain == nil {
		s.Chain = leadingTo(f.walk(to, Side{}), to)
	}
	if s.Chain != nil {
		return s
	}
	for _, r := range f.of[pkg] {
		sameVersions := compareVersions(pkg, r.From, from) == 0 && compareVersions(pkg, r.To, to) == 0
		if sameVersions && (r.From.key() != from.key() || r.To.key() != to.key()) {
			s.Mismatched = append(s.Mismatched, r)
		}
	}
	// Each better stop lies between the last one and the new side, whichever way the versions run.
	stop := from
	for _, r := range steps {
		isOurs := r.Package == pkg || from.SHA256 != nil // every package's chains start from none
		if isOurs && compareVersions(pkg, stop, r.To)*compareVersions(pkg, r.To, to) > 0 && f.Rejections(r.To) == nil {
			stop = r.To
			s.Reached = r.To
		}
	}
	s.Chain = leadingTo(steps, s.Reached)
	return s
}

// Rejections returns the records that reject a side's archive.
func (f *File) Rejections(side Side) (rejections []*Record) {
	for _, r := range f.arriving[side.archive()] {
		if r.Rejected {
			rejections = append(rejections, r)
		}
	}
	return rejections
}

// Newest returns the newest release, up to a version, that a chain reaches and no record rejects; or the zero Side.
// A chain starts from none or from the package's oldest version on record, so that a gap is left to read.
func (f *File) Newest(pkg tree.Package, upTo string) (newest Side) {
	var oldest []Side
	for _, r := range f.of[pkg] {
		for _, side := range []Side{r.From, r.To} {
			switch {
			case r.Rejected || side.Version == "":
			case oldest == nil || compareVersions(pkg, side, oldest[0]) < 0:
				oldest = []Side{side}
			case compareVersions(pkg, side, oldest[0]) == 0:
				oldest = append(oldest, side)
			}
		}
	}
	for _, r := range f.walk(Side{}, append(oldest, Side{})...) {
		tooNew := upTo != "" && compareVersions(pkg, r.To, Side{Version: upTo}) > 0
		if r.Package == pkg && !tooNew && compareVersions(pkg, r.To, newest) > 0 && f.Rejections(r.To) == nil {
			newest = r.To
		}
	}
	return newest
}

// walk returns the approvals that can be reached from the starts without passing the goal, nearest first.
func (f *File) walk(goal Side, starts ...Side) (steps []*Record) {
	seen := map[string]bool{}
	for queue := slices.Clone(starts); len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if seen[at.key()] || at.key() == goal.key() && goal.SHA256 != nil {
			continue
		}
		seen[at.key()] = true
		for _, r := range f.leaving[at.archive()] {
			if !r.Rejected && r.From.key() == at.key() {
				steps = append(steps, r)
				queue = append(queue, r.To)
			}
		}
	}
	return steps
}

// leadingTo keeps the steps from which the goal can be reached. Those of every such chain
// count, since a step is reviewed again in order to accept a signal that arose later.
func leadingTo(steps []*Record, goal Side) (chain []*Record) {
	arriving := map[string][]*Record{}
	for _, r := range steps {
		arriving[r.To.key()] = append(arriving[r.To.key()], r)
	}
	needed := map[*Record]bool{}
	for queue := []string{goal.key()}; len(queue) > 0; queue = queue[1:] {
		for _, r := range arriving[queue[0]] {
			needed[r] = true
			queue = append(queue, r.From.key())
		}
		delete(arriving, queue[0])
	}
	for _, r := range steps {
		if needed[r] {
			chain = append(chain, r)
		}
	}
	return chain
}
