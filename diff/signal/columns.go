package signal

import (
	"unicode/utf8"

	"diffpress/diff"
	"diffpress/diff/lines"
)

// A locator gives the places of offsets in a changed file's new text. For offsets in
// rising order it counts each character of a line once.
type locator struct {
	change         *diff.Change
	offset, column int
}

// place points at the first added line that the bytes from start up to end touch, or else at the file.
func (l *locator) place(start, end int) diff.Place {
	text := l.change.New.Lines
	line := firstAdded(l.change, text.LineAt(start), text.LineAt(end-1))
	if line < 0 {
		return diff.Place{Path: l.change.Path()}
	}
	place := l.change.Place(diff.New, line)
	if first := text.Offset(line); len(text.Line(line)) > diff.WideLine && start >= first {
		if l.offset < first || l.offset > start {
			l.offset = first
			l.column = 0
		}
		l.column += utf8.RuneCountInString(text.String()[l.offset:start])
		l.offset = start
		place.Column = l.column + 1
	}
	return place
}

// withColumn gives a place in a long line the column that its finder did not know: that of the line's first difference.
func (r *release) withColumn(f finding) diff.Place {
	at, isChanged := r.Index(f.Path)
	if !isChanged || f.Line == 0 || f.Column > 0 || r.Changes[at].Binary { // whose lines are its view's
		return f.Place
	}
	change := r.Changes[at]
	side := f.On()
	line := change.Source(side).Lines.Line(f.Line - 1)
	if len(line) <= diff.WideLine {
		return f.Place
	}
	offset := sharedStart(change, side, f.Line-1)
	f.Column = utf8.RuneCountInString(line[:offset]) + 1
	return f.Place
}

// sharedStart returns how many bytes a changed line shares with the one that it replaces, or is replaced by.
func sharedStart(change *diff.Change, side diff.Side, line int) (size int) {
	other := diff.New - side
	for _, edit := range change.Edits {
		if mine, theirs := side.Of(edit), other.Of(edit); mine.Start <= line && line-mine.Start < min(mine.Len(), theirs.Len()) {
			a := change.Source(side).Lines.Line(line)
			b := change.Source(other).Lines.Line(theirs.Start + line - mine.Start)
			size = lines.SharedPrefix(a[:len(a)-1], b[:len(b)-1]) // each keeps a byte to point at
			for size > 0 && !utf8.RuneStart(a[size]) {
				size--
			}
		}
	}
	return size
}
