package fold

import (
	"slices"

	"diffpress/diff/token"
)

// leastListedMove is leastRun for compiled code, where a few instructions in a row are alike by chance.
const leastListedMove = 8

// A mover folds runs that were removed in one place and added in another. Where code
// stands is part of what it does, so a run's first line and first line of code stay to read at both ends.
type mover struct {
	index      lineIndex
	best, next []alignment
}

// fold finds the moves among the files; all is every file, by index. Removed lines are indexed by
// a hash of three in a row, and each added line tries a few of them, so the time is linear.
func (m *mover) fold(files, all []*file) {
	removed, added := 0, 0
	for _, f := range files {
		removed += f.old().countOpen()
		added += f.new().countOpen()
	}
	if min(removed, added) < leastRun {
		return
	}
	m.index.reset(removed)
	for _, f := range slices.Backward(files) {
		for old, line := f.old(), len(f.old().marks)-1; line >= 0; line-- {
			if old.mayStartRun(line) {
				m.index.stage(old.runKey(line), old.ref(line))
			}
		}
	}
	m.index.link(0)
	for _, f := range files {
		for new, line := f.new(), 0; line < len(f.new().marks); line++ {
			if new.mayStartRun(line) {
				line = m.foldRunAt(new, line, all)
			}
		}
	}
}

// foldRunAt folds the longest move that starts at the line, and returns its last line.
func (m *mover) foldRunAt(new *side, line int, all []*file) (last int) {
	m.best = m.best[:0]
	m.index.visit(new.runKey(line), func(at lineRef) bool {
		old := all[at.file].old()
		if old.marks[at.line] != open {
			return false
		}
		if a, same := align(new, line, old, int(at.line)); same && mayMove(a) {
			m.next = follow(m.next[:0], a, isMovable)
			if len(m.next) > len(m.best) {
				m.best, m.next = m.next, m.best
			}
		}
		return true
	})
	if count := countWorded(m.best); count < leastRun || count < leastListedMove && new.Language == token.Listing {
		return line
	}
	code := firstCode(m.best)
	for i, a := range m.best[1:] {
		if i+1 == code {
			continue
		}
		withBlanksSince(m.best[i], a, isMovable, func(a alignment) {
			a.own.markTwin(a.line, byMove, a.twin.ref(a.twinLine))
			a.twin.markTwin(a.twinLine, byMove, a.own.ref(a.line))
		})
	}
	return m.best[len(m.best)-1].line
}

func isMovable(a alignment) bool {
	return a.own.marks[a.line] == open && a.twin.marks[a.twinLine] == open
}

// mayMove rules out a block that stays where it is but changes its depth, in a language where depth is meaning.
func mayMove(a alignment) bool {
	if a.own.file != a.twin.file || a.shift == (shift{}) || a.own.Language.FreeIndentation {
		return true
	}
	left := a.twin.editAt(a.twinLine).New
	arrived := a.own.editAt(a.line).New
	return max(arrived.Start-left.End, left.Start-arrived.End) > strayLimit
}
