package fold

import "diffpress/diff"

// leastEmptied is the fewest lines that a file must lose to count as emptied.
const leastEmptied = 1000

// A repeater folds added lines that the report already shows as added, or removed ones
// that it shows as removed. Files are taken by ordered, so a source stays to read and its
// bundles fold. Only lines that are shown can vouch: a twin that did not change is no evidence.
type repeater struct {
	files      []*file // by index
	index      lineIndex
	best, next []alignment
	stretches  []stretch
	anyRemoved bool // see admitFolded
}

// A stretch is consecutive lines that were folded as a repeat of others, between the same neighbours.
type stretch struct{ first, last alignment }

// foldRepeats works on one side of all files, and returns the stretches that it folded whole. It makes
// one pass: a line is looked up among those that stayed open before it, and joins them if it stays too.
func (d *Draft) foldRepeats(which diff.Side) []stretch {
	r := repeater{files: d.files}
	count := 0
	for _, f := range d.ordered {
		count += f.sides[which].countOpen()
	}
	r.index.reset(count)
	var emptied []*side
	for _, f := range d.ordered {
		if s := &f.sides[which]; s.isEmptied() {
			emptied = append(emptied, s)
		} else {
			r.foldSide(s)
		}
	}
	if emptied != nil {
		r.admitFolded(d.ordered)
	}
	for _, s := range emptied {
		r.foldSide(s)
	}
	return r.stretches
}

func (r *repeater) foldSide(s *side) {
	settled := 0
	for line := range s.marks {
		if !s.mayStartRun(line) {
			continue
		}
		runKey := s.runKey(line)
		neighbourKey := s.neighbourKey(line)
		if line >= settled {
			settled = r.foldRunAt(s, line, runKey, neighbourKey)
		}
		if s.marks[line] == open {
			r.index.add(runKey, s.ref(line))
			r.index.add(neighbourKey, s.ref(line))
		}
	}
}

// isEmptied reports whether this is the old side of a large file that lost nearly all its lines.
func (s *side) isEmptied() bool {
	return s.which == diff.Old && s.file.Deleted >= leastEmptied && 10*s.countOpen() >= 9*s.Lines.Len()
}

// admitFolded lets removed lines that were only reindented or moved vouch too. That is for emptied
// files alone: their loss is plain to see, and what is left to learn is which code it was.
// Elsewhere it would hide a removal behind a twin that survives.
func (r *repeater) admitFolded(files []*file) {
	r.anyRemoved = true
	first := len(r.index.entries)
	for _, f := range files {
		s := f.old()
		for line, m := range s.marks {
			if (m == byWhitespace || m == byMove) && s.isFilled(line) {
				r.index.stage(s.runKey(line), s.ref(line))
			}
		}
	}
	r.index.link(first)
}

// foldRunAt folds the best match that starts at the line, and returns the line from which to search on.
func (r *repeater) foldRunAt(s *side, line int, keys ...uint64) (next int) {
	isShown := func(a alignment) bool {
		if a.own.marks[a.line] != open || a.twin == a.own && a.twinLine >= line {
			return false
		}
		m := a.twin.marks[a.twinLine]
		return m == open || m == byRepeat || r.anyRemoved && m != unchanged && !a.twin.file.setAside
	}
	r.best = r.best[:0]
	bestGain := 0
	bestAt := lineRef{file: -1}
	for _, key := range keys {
		r.index.visit(key, func(at lineRef) bool {
			if at == bestAt { // both keys lead to a long match
				return true
			}
			if a, same := align(s, line, &r.files[at.file].sides[s.which], int(at.line)); same {
				r.next = follow(r.next[:0], a, isShown)
				if gain := gainOf(r.next); gain > bestGain {
					r.best, r.next = r.next, r.best
					bestGain = gain
					bestAt = at
				}
			}
			return true
		})
	}
	next = line + 1
	for rest := r.best; len(rest) > 0; {
		run := firstStretch(rest)
		kept := keptOf(run)
		if r.anyRemoved && len(rest) == len(r.best) {
			kept = max(kept, 1)
		}
		if kept < len(run) {
			r.foldStretch(run, kept, isShown)
			next = run[len(run)-1].line + 1
		}
		rest = rest[len(run):]
	}
	return next
}

// firstStretch returns the leading lines of a match that have only blank lines between them.
func firstStretch(match []alignment) []alignment {
	count := 1
	for count < len(match) && (match[count].line == match[count-1].line+1 ||
		match[count].line == match[count].own.nextFilled(match[count-1].line, 1)) {
		count++
	}
	return match[:count]
}

// keptOf returns how many leading lines of a stretch stay to read: none between the same
// neighbours, the first of a run among others (and its first line of code), and all of one too short to be a run.
func keptOf(run []alignment) int {
	switch {
	case run[0].sameNeighbour(-1) && run[len(run)-1].sameNeighbour(1):
		return 0
	case countWorded(run) >= leastRun:
		return 1
	}
	return len(run)
}

func gainOf(match []alignment) (gain int) {
	for len(match) > 0 {
		run := firstStretch(match)
		gain += len(run) - keptOf(run)
		match = match[len(run):]
	}
	return gain
}

func (r *repeater) foldStretch(run []alignment, kept int, isShown func(alignment) bool) {
	code := firstCode(run)
	for i := kept; i < len(run); i++ {
		if kept > 0 && i == code {
			continue
		}
		withBlanksSince(run[max(i-1, 0)], run[i], isShown, func(a alignment) {
			shown := a.twin.ref(a.twinLine)
			if a.twin.marks[a.twinLine] == byRepeat {
				shown = a.twin.twins[a.twinLine]
			}
			a.own.markTwin(a.line, byRepeat, shown)
		})
	}
	if kept == 0 && !r.anyRemoved && run[0].own.hasWord(run[0].line) {
		r.stretches = append(r.stretches, stretch{run[0], run[len(run)-1]})
	}
}

// reopenHalfRepeats unfolds the small replacements of which only a half is shown elsewhere, or
// each half in another place. That a line was added elsewhere too does not say what it replaced here.
func (f *file) reopenHalfRepeats(all []*file) {
	old, new := f.old(), f.new()
	for _, pair := range f.Pairs() {
		oldMark, newMark := old.marks[pair.Old], new.marks[pair.New]
		if oldMark != byRepeat && newMark != byRepeat {
			continue
		}
		if oldMark == open || newMark == open {
			f.markPair(pair, open)
		} else if oldMark == newMark && !old.isInRun(int(pair.Old)) && !new.isInRun(int(pair.New)) {
			oldTwin, newTwin := old.twins[pair.Old], new.twins[pair.New]
			if shown := all[oldTwin.file]; oldTwin.file != newTwin.file ||
				shown.old().editAt(int(oldTwin.line)) != shown.new().editAt(int(newTwin.line)) {
				f.markPair(pair, open)
			}
		}
	}
}

// isInRun reports whether the line is one of several in a row that are folded as repeats.
func (s *side) isInRun(line int) bool {
	count := 0
	for at := max(0, line-leastRun+1); at < min(line+leastRun, len(s.marks)) && count < leastRun; at++ {
		count++
		if s.marks[at] != byRepeat {
			count = 0
		}
	}
	return count == leastRun
}
