package markdown

import (
	"fmt"
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/phrase"
	"diffpress/diff/report"
	"diffpress/diff/token"
)

const (
	contextLines = 2
	longestAside = 4 // changed lines of another kind that are easier to read than to have counted
)

// newPatch writes each edit that has lines of the kind, with both its halves and some lines around it.
// It gives up past so many lines or bytes.
func newPatch(files []*report.File, kind report.Kind, mostLines, mostBytes int) (p Patch) {
	for _, f := range files {
		p.Lines += map[report.Kind]int{
			report.Logic: f.CodeByKind.Logic, report.Data: f.CodeByKind.Data, report.Types: f.CodeByKind.Types,
		}[kind]
	}
	if p.Lines > mostLines+mostEncoded {
		return p
	}
	w := patchWriter{kind: kind, room: mostBytes}
	for _, f := range files {
		w.writeFile(f)
	}
	if w.text.Len() <= mostBytes && w.shown <= mostLines {
		p.Diff = w.text.String()
		p.Shown = w.shown
	}
	return p
}

// mostEncoded is how many lines of base64 a patch may pass over.
const mostEncoded = 1000

type patchWriter struct {
	kind  report.Kind
	room  int // bytes, past which it stops
	file  *report.File
	text  strings.Builder
	shown int // lines of the kind
}

func (w *patchWriter) isFull() bool { return w.text.Len() > w.room }

func (w *patchWriter) writeFile(f *report.File) {
	w.file = f
	new := f.Lines(diff.New)
	next := -1 // the first new line that is not written yet
	for i, edit := range f.Edits {
		if w.isFull() {
			return
		}
		if !w.hasKind(diff.Old, edit.Old) && !w.hasKind(diff.New, edit.New) {
			continue
		}
		// Context ends at the neighbouring edits, whose lines are not unchanged.
		start := max(edit.New.Start-contextLines, 0)
		if i > 0 {
			start = max(start, f.Edits[i-1].New.End)
		}
		end := min(edit.New.End+contextLines, new.Len())
		if i+1 < len(f.Edits) {
			end = min(end, f.Edits[i+1].New.Start)
		}
		if next < start {
			fmt.Fprintf(&w.text, "@@ %s:%d\n", clip(f.Path()), start+1)
			next = start
		}
		w.writeContext(lines.Range{Start: next, End: edit.New.Start})
		w.writeSide(diff.Old, edit)
		w.writeSide(diff.New, edit)
		w.writeContext(lines.Range{Start: edit.New.End, End: end})
		next = end
	}
}

func (w *patchWriter) writeContext(r lines.Range) {
	for line := r.Start; line < r.End; line++ {
		w.text.WriteString(strings.TrimRight(" "+clip(w.file.Lines(diff.New).Line(line)), " ") + "\n")
	}
}

// writeSide writes one half of an edit. A long run of other lines is counted, and so is the middle of a certificate.
func (w *patchWriter) writeSide(side diff.Side, edit lines.Edit) {
	text := w.file.Lines(side)
	all := side.Of(edit)
	sign := "-+"[side : side+1]
	isAside := func(line int) bool {
		isInner := line > all.Start && line+1 < all.End
		return !w.isOfKind(side, line) ||
			isInner && isBase64(text.Line(line-1)) && isBase64(text.Line(line)) && isBase64(text.Line(line+1))
	}
	for line := all.Start; line < all.End && !w.isFull(); {
		end := line
		for end < all.End && isAside(end) {
			end++
		}
		if end-line > longestAside {
			what := " of comments, or of what is shown elsewhere"
			if isBase64(text.Line(line)) {
				what = " of base64"
			}
			w.text.WriteString(sign + "… " + phrase.Count(end-line, "line") + what + "\n")
			line = end
			continue
		}
		if w.isOfKind(side, line) {
			w.shown++
		}
		whole := trimShared(text.Line(line), w.counterpart(side, edit, line))
		w.text.WriteString(sign + shown(clipTo(whole, w.room+1)) + "\n") // a line that is cut overfills the patch
		line++
	}
}

// counterpart is the line at the same place in the edit's other half, or "".
func (w *patchWriter) counterpart(side diff.Side, edit lines.Edit, line int) string {
	other := diff.New - side
	at := other.Of(edit).Start + line - side.Of(edit).Start
	if at >= other.Of(edit).End {
		return ""
	}
	return w.file.Lines(other).Line(at)
}

func (w *patchWriter) hasKind(side diff.Side, r lines.Range) bool {
	for line := r.Start; line < r.End; line++ {
		if w.isOfKind(side, line) {
			return true
		}
	}
	return false
}

// isOfKind reports whether a changed line is one to read, and of the patch's kind.
func (w *patchWriter) isOfKind(side diff.Side, line int) bool {
	toRead := w.file.ToRead[side]
	at, _ := slices.BinarySearchFunc(toRead, line, func(r lines.Range, line int) int { return r.End - 1 - line })
	return at < len(toRead) && toRead[at].Start <= line && w.file.IsCodeOf(w.kind, side, line)
}

// isBase64 reports whether a line is like those of a certificate.
func isBase64(line string) bool {
	line = strings.TrimSpace(line)
	return len(line) >= 60 && len(line) <= lineWidth && !strings.ContainsFunc(line, func(r rune) bool {
		return r > 'z' || !token.IsWordByte(byte(r)) && r != '+' && r != '/'
	})
}
