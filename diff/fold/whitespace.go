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
// A link's target has none, and beside cgo a comment is code.
func (f *file) hasLayout() bool {
	if f.Old == nil || f.New == nil || f.New.Mode == tree.Symlink || f.usesCgo {
		return false
	}
	old, new := f.Old.Language, f.New.Language
	if new == token.Python && declaresEncoding(f.Old) != declaresEncoding(f.New) {
		return false
	}
	isScript := func(l *token.Language) bool { return l == token.JavaScript || l == token.TypeScript }
	return old == new || isScript(old) && isScript(new)
}

// declaresEncoding looks at the two lines in which alone Python heeds a "coding" comment.
func declaresEncoding(source *diff.Source) bool {
	return strings.Contains(source.Lines.Slice(0, min(2, source.Lines.Len())), "coding")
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
	case strings.HasPrefix(bare, "#!"):
		return false
	}
	oldIndent, newIndent := token.IndentSize(before), token.IndentSize(after)
	if before[:oldIndent] != after[:newIndent] && (!old.indentIsIdle(oldLine) || !new.indentIsIdle(newLine)) {
		return false
	}
	oldEnd, newEnd := before[oldIndent+len(bare):], after[newIndent+len(bare):]
	if oldEnd == newEnd {
		return true
	}
	if strings.HasSuffix(bare, `\`) || old.CarriedInto(oldLine+1).IsQuoted() || new.CarriedInto(newLine+1).IsQuoted() {
		return false
	}
	// Of an unknown language we cannot tell the strings, so only its line ends may differ.
	return !new.Language.Rough || withoutLineEnd(oldEnd) == withoutLineEnd(newEnd)
}

func withoutLineEnd(line string) string {
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
}

func (s *side) indentIsIdle(line int) bool {
	if s.CarriedInto(line).IsQuoted() || s.isContinuation(line) || s.Language.Rough {
		return false
	}
	if s.Language == token.Go && strings.HasPrefix(token.Bare(s.Lines.Line(line)), "//go:") {
		return false // an order counts only at the start of its line
	}
	return s.Language.FreeIndentation || s.IsProse(line)
}

// isContinuation reports whether the line above ends in a backslash.
func (s *side) isContinuation(line int) bool {
	return line > 0 && strings.HasSuffix(token.Bare(s.Lines.Line(line-1)), `\`)
}

// isIdleBlank reports whether the line is blank, and would mean nothing by being there or not.
func (s *side) isIdleBlank(line int) bool {
	if token.Bare(s.Lines.Line(line)) != "" || s.Language.Rough || s.file.usesCgo {
		return false
	}
	if s.Language == token.YAML && s.has(line+1) && !startsYAMLEntry(token.Bare(s.Lines.Line(line+1))) {
		return false // it may lie within a plain value, where it is a line break
	}
	pushesShebang := line == 0 && strings.HasPrefix(strings.TrimLeft(s.Text[:min(len(s.Text), diff.LongLine)], " \t\r\n"), "#!")
	return !pushesShebang && !s.CarriedInto(line).IsQuoted() && !s.isContinuation(line)
}

func startsYAMLEntry(bare string) bool {
	return strings.HasPrefix(bare, "#") || strings.HasPrefix(bare, "- ") || strings.HasSuffix(bare, ":") || strings.Contains(bare, ": ")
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
