package fold

import (
	"strings"

	"diffpress/diff/token"
)

// foldWhitespace folds the pairs of lines that differ only in blanks that mean nothing.
func (f *file) foldWhitespace() {
	for _, pair := range f.Pairs() {
		old, new := f.texts(pair)
		if token.Bare(old) == token.Bare(new) && f.isOpen(pair) && f.sameLanguage() &&
			blanksAreIdle(f.old(), int(pair.Old), f.new(), int(pair.New)) {
			f.markPair(pair, byWhitespace)
		}
	}
}

func (f *file) sameLanguage() bool {
	old, new := f.Old.Language, f.New.Language
	isScript := func(l *token.Language) bool { return l == token.JavaScript || l == token.TypeScript }
	return old == new || isScript(old) && isScript(new)
}

// blanksAreIdle reports whether two lines with the same bare text mean the same.
func blanksAreIdle(old *side, oldLine int, new *side, newLine int) bool {
	before, after := old.Lines.Line(oldLine), new.Lines.Line(newLine)
	bare := token.Bare(before)
	switch {
	case bare == "":
		return old.isIdleBlank(oldLine) && new.isIdleBlank(newLine)
	case before == after:
		return false // the line changed places, which is not for this pass to judge
	case old.CarriedInto(oldLine) != new.CarriedInto(newLine), strings.HasPrefix(bare, "#!"):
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
	return new.Language != token.PlainText || withoutLineEnd(oldEnd) == withoutLineEnd(newEnd)
}

func withoutLineEnd(line string) string {
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
}

func (s *side) indentIsIdle(line int) bool {
	if s.CarriedInto(line).IsQuoted() || s.isContinuation(line) {
		return false
	}
	return s.Language.FreeIndentation || s.IsProse(line)
}

// isContinuation reports whether the line above ends in a backslash.
func (s *side) isContinuation(line int) bool {
	return line > 0 && strings.HasSuffix(token.Bare(s.Lines.Line(line-1)), `\`)
}

// isIdleBlank reports whether the line is blank, and would mean nothing by being there or not.
func (s *side) isIdleBlank(line int) bool {
	if token.Bare(s.Lines.Line(line)) != "" || s.Language == token.PlainText {
		return false
	}
	pushesShebang := line == 0 && strings.HasPrefix(strings.TrimLeft(s.Text, " \t\r\n"), "#!")
	return !pushesShebang && !s.CarriedInto(line).IsQuoted() && !s.isContinuation(line)
}

// foldBlankLines folds blank lines that were added or removed, unless they stand between
// lines to read: there a marker would be more to read than the blank line.
func (s *side) foldBlankLines() {
	for start, end := 0, 0; start < len(s.marks); start = end + 1 {
		for end = start; end < len(s.marks) && s.marks[end] == open && s.isIdleBlank(end); {
			end++
		}
		if amid := start > 0 && s.marks[start-1] == open && end < len(s.marks) && s.marks[end] == open; !amid {
			s.fill(start, end, byWhitespace)
		}
	}
}
