package fold

import (
	"slices"

	"diffpress/diff"
	"diffpress/diff/lines"
)

// A mover folds runs that were removed in one place and added in another. Where code
// stands is part of what it does, so the first line of a run stays to read at both ends.
type mover struct {
	index      lineIndex
	best, next []alignment
}

// fold finds the moves among the files. all is every file, by index.
func (m *mover) fold(files, all []*file) {
	removed, added := 0, 0
	for _, f := range files {
		removed, added = removed+f.old().countOpen(), added+f.new().countOpen()
	}
	if min(removed, added) < leastRun {
		return
	}
	m.index.reset(removed)
	for _, f := range slices.Backward(files) {
		for old, line := f.old(), len(f.old().marks)-1; line >= 0; line-- {
			if old.marks[line] == open && old.isFilled(line) {
				m.index.add(old.runKey(line), old.spot(line))
			}
		}
	}
	for _, f := range files {
		for new, line := f.new(), 0; line < len(f.new().marks); line++ {
			if new.marks[line] == open && new.isFilled(line) {
				line = m.foldRunAt(new, line, all)
			}
		}
	}
}

// foldRunAt folds the longest move that starts at the line, and returns its last line.
func (m *mover) foldRunAt(new *side, line int, all []*file) (last int) {
	m.best = m.best[:0]
	m.index.visit(new.runKey(line), func(at spot) bool {
		old := all[at.file].old()
		if old.marks[at.line] != open {
			return false
		}
		if a, same := align(new, line, old, int(at.line)); same && mayMove(a) {
			if m.next = follow(m.next[:0], a, isMovable); len(m.next) > len(m.best) {
				m.best, m.next = m.next, m.best
			}
		}
		return true
	})
	if countWorded(m.best) < leastRun {
		return line
	}
	for i, a := range m.best[1:] {
		withBlanksSince(m.best[i], a, isMovable, func(a alignment) {
			a.own.markTwin(a.line, byMove, a.twin.spot(a.twinLine))
			a.twin.markTwin(a.twinLine, byMove, a.own.spot(a.line))
		})
	}
	return m.best[len(m.best)-1].line
}

func isMovable(a alignment) bool {
	return a.own.marks[a.line] == open && a.twin.marks[a.twinLine] == open
}

// mayMove rules out text that becomes code by leaving a test or a doc, and a block that
// stays where it is but changes its depth, in a language where depth is meaning.
func mayMove(a alignment) bool {
	if a.twin.file.role > a.own.file.role {
		return false
	}
	if a.own.file != a.twin.file || a.shift == (shift{}) || a.own.Language.FreeIndentation {
		return true
	}
	return a.own.editAt(a.line) != a.twin.editAt(a.twinLine)
}

// editAt returns the edit that a changed line belongs to.
func (s *side) editAt(line int) lines.Edit {
	at, _ := slices.BinarySearchFunc(s.file.Edits, line, func(edit lines.Edit, line int) int {
		if s.which.Of(edit).End <= line {
			return -1
		}
		return 1
	})
	return s.file.Edits[at]
}

// follow lists the foldable lines of a match, which may run on through lines that are not.
func follow(found []alignment, a alignment, foldable func(alignment) bool) []alignment {
	for stray := 0; stray < strayLimit; stray++ {
		if foldable(a) {
			found, stray = append(found, a), 0
		}
		if !a.step(1) {
			break
		}
	}
	return found
}

func countWorded(run []alignment) (count int) {
	for _, a := range run {
		if a.own.hasWord(a.line) {
			if count++; count == leastRun {
				break
			}
		}
	}
	return count
}

// withBlanksSince calls fold for a, and for the blank lines that both sides have just above it.
func withBlanksSince(previous, a alignment, foldable func(alignment) bool, fold func(alignment)) {
	fold(a)
	for a.line, a.twinLine = a.line-1, a.twinLine-1; a.line > previous.line && a.twinLine > previous.twinLine; a.line, a.twinLine = a.line-1, a.twinLine-1 {
		if a.own.isFilled(a.line) || a.twin.isFilled(a.twinLine) || !foldable(a) {
			return
		}
		fold(a)
	}
}

// setAsideDeleted takes what is left of deleted files once their moved lines are known.
func (d *Draft) setAsideDeleted() {
	for _, f := range d.precedence {
		if f.Status == diff.Deleted {
			f.old().foldOpen(asDeletedFile)
		}
	}
}
