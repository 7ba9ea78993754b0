package fold

import (
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/token"
)

// detourLimit is how many lines may be read ahead before they must prove to differ only in blanks.
const detourLimit = 32

// foldWhitespace folds the lines that differ only in blanks that mean nothing.
func (f *file) foldWhitespace() {
	var reached diff.Pair
	walkFrom := func(old, new int) {
		if old >= int(reached.Old) && new >= int(reached.New) {
			reached = f.foldBlanksFrom(old, new)
		}
	}
	pairs := f.Pairs()
	for _, edit := range f.Edits {
		walkFrom(edit.Old.Start, edit.New.Start)
		for ; len(pairs) > 0 && int(pairs[0].Old) < edit.Old.End; pairs = pairs[1:] {
			walkFrom(int(pairs[0].Old), int(pairs[0].New))
			walkFrom(int(pairs[0].Old)+1, int(pairs[0].New)+1)
		}
	}
}

// foldBlanksFrom walks down both sides while they differ only in blanks, and returns how far
// it folded. In a reindented block the differ matches braces from different depths, so the
// walk may pass unchanged lines; it folds only up to where it has passed the same on both sides.
func (f *file) foldBlanksFrom(oldLine, newLine int) (reached diff.Pair) {
	old, new := f.old(), f.new()
	reached = diff.Pair{Old: int32(oldLine), New: int32(newLine)}
	for lead := 0; old.has(oldLine) && new.has(newLine) && oldLine-int(reached.Old) < detourLimit; {
		oldMark, newMark := old.marks[oldLine], new.marks[newLine]
		if oldMark > open || newMark > open || lead == 0 && oldMark == unchanged && newMark == unchanged ||
			!blanksAreIdle(old, oldLine, new, newLine) {
			break
		}
		lead += int(oldMark - newMark)
		oldLine, newLine = oldLine+1, newLine+1
		if lead == 0 {
			old.foldOpenIn(int(reached.Old), oldLine, byWhitespace)
			new.foldOpenIn(int(reached.New), newLine, byWhitespace)
			reached = diff.Pair{Old: int32(oldLine), New: int32(newLine)}
		}
	}
	return reached
}

// hasLayout reports whether the file is on both sides, in one language whose layout we can judge.
// A link's target has none, nor has a file whose bytes code reads.
func (f *file) hasLayout() bool {
	return f.Old != nil && f.New != nil && f.New.Mode != tree.Symlink && !f.New.IsRead &&
		layoutOf(f.Old.Language) == layoutOf(f.New.Language)
}

// blanksAreIdle reports whether two lines differ only in blanks that mean nothing.
func blanksAreIdle(old *side, oldLine int, new *side, newLine int) bool {
	before, after := old.Lines.Line(oldLine), new.Lines.Line(newLine)
	bare := token.Bare(before)
	switch {
	case bare != token.Bare(after):
		return false
	case bare == "":
		return old.isIdleBlank(oldLine) && new.isIdleBlank(newLine)
	case old.CarriedInto(oldLine) != new.CarriedInto(newLine), old.CarriedInto(oldLine+1) != new.CarriedInto(newLine+1):
		return false
	case old.IsVerbatim(oldLine) || new.IsVerbatim(newLine):
		return before == after
	}
	oldIndent, newIndent := token.IndentSize(before), token.IndentSize(after)
	if before[:oldIndent] != after[:newIndent] && (!old.indentIsIdle(oldLine) || !new.indentIsIdle(newLine)) {
		return false
	}
	oldEnd, newEnd := before[oldIndent+len(bare):], after[newIndent+len(bare):]
	if oldEnd == newEnd {
		return true
	}
	if strings.HasSuffix(bare, `\`) || old.endsQuoted(oldLine) || new.endsQuoted(newLine) {
		return false
	}
	if new.Language.KeepsCR && strings.Contains(oldEnd+newEnd, "\r") {
		return false
	}
	// Of an unknown language we cannot tell the strings, so only its line ends may differ.
	return !new.Language.Rough || withoutLineEnd(oldEnd) == withoutLineEnd(newEnd)
}

// endsQuoted reports whether the blanks at a line's end, or its line break, are part of a string.
func (s *side) endsQuoted(line int) bool {
	text := s.Lines.Line(line)
	end := s.Lines.Offset(line) + token.IndentSize(text) + len(token.Bare(text))
	return s.CarriedInto(line+1).IsQuoted() || token.KindAt(s.Spans(), end).IsQuoted()
}

func withoutLineEnd(line string) string {
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
}

func (s *side) indentIsIdle(line int) bool {
	if s.CarriedInto(line).IsQuoted() || s.isContinuation(line) || s.Language.Rough {
		return false
	}
	// A docstring is a statement, so its depth is meaning.
	start := s.Lines.Offset(line) + token.IndentSize(s.Lines.Line(line))
	return s.Language.FreeIndentation || s.IsProse(line) && token.KindAt(s.Spans(), start) == token.Comment
}

// isContinuation reports whether the line above ends in a backslash.
func (s *side) isContinuation(line int) bool {
	return line > 0 && strings.HasSuffix(token.Bare(s.Lines.Line(line-1)), `\`)
}

// isIdleBlank reports whether the line is blank, and would mean nothing by being there or not.
func (s *side) isIdleBlank(line int) bool {
	text := s.Lines.Line(line)
	if token.Bare(text) != "" || s.Language.Rough || s.Language.KeepsCR && strings.Contains(text, "\r") {
		return false
	}
	return !s.IsVerbatim(line) && !s.CarriedInto(line).IsQuoted() && !s.isContinuation(line)
}

// foldBlankLines folds blank lines that were added or removed, unless they stand between
// lines to read: there a marker would be more to read than the blank line.
func (s *side) foldBlankLines() {
	for start, end := 0, 0; start < len(s.marks); start = end + 1 {
		for end = start; end < len(s.marks) && s.marks[end] == open && s.isIdleBlank(end); {
			end++
		}
		if amid := start > 0 && s.marks[start-1] == open && end < len(s.marks) && s.marks[end] == open; !amid {
			s.foldOpenIn(start, end, byWhitespace)
		}
	}
}
