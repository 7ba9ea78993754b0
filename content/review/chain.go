package review

import (
	"slices"

	"diffpress/content/ecosystem"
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
// Its cost is linear in the package's records and those that chain with them.
func (f *File) Judge(pkg tree.Package, from, to Side) (s Standing) {
	s.Rejections = f.Rejections(pkg, to)
	if s.Rejections != nil {
		return s
	}
	// The pair's own steps go first: a chain from none may hold the package's whole history.
	steps := f.walk(to, f.stepsFrom(from))
	s.Chain = leadingTo(steps, to)
	if s.Chain != nil {
		return s
	}
	fromNone := f.walk(to, f.wholeBefore(slices.Concat(f.arriving[to.archive()], f.of[pkg])))
	s.Chain = leadingTo(fromNone, to)
	if s.Chain != nil {
		return s
	}
	if from.SHA256 == nil {
		steps = fromNone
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
		isOurs := r.Package == pkg || from.SHA256 != nil // a chain from none may start under another name
		if isOurs && compareVersions(pkg, stop, r.To)*compareVersions(pkg, r.To, to) > 0 && f.Rejections(r.Package, r.To) == nil {
			stop = r.To
			s.Reached = r.To
		}
	}
	s.Chain = leadingTo(steps, s.Reached)
	return s
}

// JudgeChange finds the records of an unchecked change, by its digest. Only Rejections or Chain is set.
func (f *File) JudgeChange(digest string) (s Standing) {
	for _, r := range f.changes[digest] {
		if r.Rejected {
			s.Rejections = append(s.Rejections, r)
		}
	}
	if s.Rejections == nil {
		s.Chain = f.changes[digest]
	}
	return s
}

// Lifted returns the rejections of an earlier state of the file whose release or change this one does not reject.
func (f *File) Lifted(earlier *File) (lifted []*Record) {
	for _, r := range earlier.Records {
		if r.Rejected && !slices.ContainsFunc(f.like(r), func(now *Record) bool { return now.Rejected }) {
			lifted = append(lifted, r)
		}
	}
	return lifted
}

// Rejections returns the records that reject a side of a package. They go by its archive. They go by its version
// too if the archive is not known, or the ecosystem has a file for each platform: a release is rejected as a whole.
func (f *File) Rejections(pkg tree.Package, side Side) (rejections []*Record) {
	for _, r := range f.arriving[side.archive()] {
		if r.Rejected {
			rejections = append(rejections, r)
		}
	}
	hasSeveralFiles := pkg.Ecosystem == ecosystem.PyPI || pkg.Ecosystem == ecosystem.Gem
	if side.Version == "" || side.SHA256 != nil && !hasSeveralFiles {
		return rejections
	}
	for _, r := range f.rejected[pkg] {
		if r.To.archive() != side.archive() && compareVersions(pkg, r.To, side) == 0 {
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
			case r.Rejected || side.Version == "" || f.Rejections(pkg, side) != nil:
			case oldest == nil || compareVersions(pkg, side, oldest[0]) < 0:
				oldest = []Side{side}
			case compareVersions(pkg, side, oldest[0]) == 0:
				oldest = append(oldest, side)
			}
		}
	}
	first := f.wholeBefore(f.of[pkg])
	for _, side := range oldest {
		first = append(first, f.stepsFrom(side)...)
	}
	for _, r := range f.walk(Side{}, first) {
		tooNew := upTo != "" && compareVersions(pkg, r.To, Side{Version: upTo}) > 0
		if r.Package == pkg && !tooNew && compareVersions(pkg, r.To, newest) > 0 && f.Rejections(r.Package, r.To) == nil {
			newest = r.To
		}
	}
	return newest
}

// stepsFrom returns the approvals whose old side is the given one. It has none for the zero Side.
func (f *File) stepsFrom(side Side) (steps []*Record) {
	for _, r := range f.leaving[side.archive()] {
		if !r.Rejected && r.From.key() == side.key() {
			steps = append(steps, r)
		}
	}
	return steps
}

// wholeBefore returns the approvals from none that stand among the records, or at the start of a chain to one.
// It searches backwards, since every package of the file may have chains that start from none.
func (f *File) wholeBefore(records []*Record) (whole []*Record) {
	seen := map[*Record]bool{}
	searched := map[string]bool{}
	for queue := slices.Clone(records); len(queue) > 0; queue = queue[1:] {
		r := queue[0]
		if seen[r] || r.Rejected {
			continue
		}
		seen[r] = true
		archive := r.From.archive()
		if archive == "" {
			whole = append(whole, r)
		} else if !searched[archive] {
			searched[archive] = true
			queue = append(queue, f.arriving[archive]...)
		}
	}
	return whole
}

// walk returns the first steps and the approvals that follow on from them, nearest first.
// It goes no further than the goal, or than a rejected release: what was wrong with that may still be in the next.
func (f *File) walk(goal Side, first []*Record) []*Record {
	steps := slices.Clone(first)
	seen := map[string]bool{goal.key(): true}
	for _, r := range first {
		seen[r.From.key()] = true
	}
	for i := 0; i < len(steps); i++ {
		at := steps[i].To
		if !seen[at.key()] && f.Rejections(steps[i].Package, at) == nil {
			steps = append(steps, f.stepsFrom(at)...)
		}
		seen[at.key()] = true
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
