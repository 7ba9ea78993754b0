package diff

import (
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// A WordDiffer finds the changed words of two lines. The zero value is ready,
// and keeps its buffers between calls, so each goroutine needs its own.
type WordDiffer struct {
	differ   lines.Differ
	old, new []string
	edits    []lines.Edit
}

// Diff returns the byte ranges that differ, valid until the next call. Edits with only
// a blank or a mark between them are joined, since a reader sees them as one.
func (w *WordDiffer) Diff(old, new string) []lines.Edit {
	if edits, onlyBlanks := w.DiffBlanks(old, new); onlyBlanks {
		return edits
	}
	w.old = token.AppendWords(w.old[:0], old)
	w.new = token.AppendWords(w.new[:0], new)
	if !w.findSubstitutions() {
		w.edits = w.differ.AppendItems(w.edits[:0], w.old, w.new)
	}
	joined := w.edits[:0]
	for _, edit := range w.edits {
		last := len(joined) - 1
		if last >= 0 && edit.Old.Start == joined[last].Old.End+1 && !token.IsWord(w.old[edit.Old.Start-1]) {
			joined[last].Old.End, joined[last].New.End = edit.Old.End, edit.New.End
		} else {
			joined = append(joined, edit)
		}
	}
	oldBytes, newBytes := byteCounter{words: w.old}, byteCounter{words: w.new}
	for i, edit := range joined {
		joined[i] = lines.Edit{Old: oldBytes.of(edit.Old), New: newBytes.of(edit.New)}
	}
	return joined
}

// findSubstitutions is the short way for lines in which only words took the place of words,
// as after a renaming. It reports whether the lines are such.
func (w *WordDiffer) findSubstitutions() bool {
	if len(w.old) != len(w.new) {
		return false
	}
	w.edits = w.edits[:0]
	for i, old := range w.old {
		if new := w.new[i]; old != new {
			if !token.IsWord(old) || !token.IsWord(new) {
				return false
			}
			place := lines.Range{Start: i, End: i + 1}
			w.edits = append(w.edits, lines.Edit{Old: place, New: place})
		}
	}
	return true
}

// DiffBlanks is the short way for lines that differ only in the blanks at their ends, and reports whether they do.
func (w *WordDiffer) DiffBlanks(old, new string) (_ []lines.Edit, onlyBlanks bool) {
	oldStart, newStart := token.IndentSize(old), token.IndentSize(new)
	bare := token.Bare(old[oldStart:])
	if bare == "" || bare != token.Bare(new[newStart:]) {
		return nil, false
	}
	length := len(bare)
	w.edits = w.edits[:0]
	for _, edit := range [...]lines.Edit{
		{Old: lines.Range{End: oldStart}, New: lines.Range{End: newStart}},
		{Old: lines.Range{Start: oldStart + length, End: len(old)},
			New: lines.Range{Start: newStart + length, End: len(new)}},
	} {
		for edit.Old.Len() > 0 && edit.New.Len() > 0 && old[edit.Old.End-1] == new[edit.New.End-1] {
			edit.Old.End--
			edit.New.End--
		}
		if edit.Old.Len()+edit.New.Len() > 0 {
			w.edits = append(w.edits, edit)
		}
	}
	return w.edits, true
}

// A byteCounter turns ascending ranges of words into ranges of bytes.
type byteCounter struct {
	words        []string
	word, offset int
}

func (c *byteCounter) of(r lines.Range) lines.Range {
	start := c.advance(r.Start)
	return lines.Range{Start: start, End: c.advance(r.End)}
}

func (c *byteCounter) advance(word int) int {
	for ; c.word < word; c.word++ {
		c.offset += len(c.words[c.word])
	}
	return c.offset
}
