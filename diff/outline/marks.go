package outline

import (
	"strings"

	"diffpress/diff"
	"diffpress/diff/lines"
)

// A Part is a stretch of a signature.
type Part struct {
	Text    string
	Differs bool
}

// Marked cuts both signatures into what they share and what they do not. It shortens long shared
// stretches to their ends, so that one parameter among twenty stands out. A side without one has no parts.
func (e *Entry) Marked() (parts [2][]Part) {
	texts := [...]string{e.Old, e.New}
	var edits []lines.Edit
	if e.Old != "" && e.New != "" && e.Old != e.New {
		edits = new(diff.WordDiffer).Diff(e.Old, e.New)
	}
	for _, side := range diff.Sides {
		text, at := texts[side], 0
		for _, edit := range edits {
			r := side.Of(edit)
			parts[side] = append(parts[side], Part{Text: shortened(text[at:r.Start])}, Part{text[r.Start:r.End], true})
			at = r.End
		}
		if at < len(text) {
			parts[side] = append(parts[side], Part{Text: shortened(text[at:])})
		}
	}
	return parts
}

func shortened(shared string) string {
	const kept = 40 // bytes at each end, and on to a comma
	if len(shared) < 3*kept || strings.Contains(shared, "\n") {
		return shared
	}
	head, tail := strings.Index(shared[kept/2:], ", "), strings.LastIndex(shared[:len(shared)-kept/2], ", ")
	if head < 0 || tail < head+kept {
		return shared
	}
	return shared[:kept/2+head] + ", …" + shared[tail:]
}
