package report

import (
	"diffpress/content/parallel"
	"diffpress/diff/align"
)

// Align sets the two sides of each of Files next to each other; one without changed lines has nil.
// Only a presenter that draws rows needs this, so it is worked out when asked for.
func (r *Report) Align() []*align.Alignment {
	alignments := make([]*align.Alignment, len(r.Files))
	parallel.EachWith(len(r.Files), func(builder *align.Builder, position int) {
		index := r.ReadingOrder[position]
		if file := r.Files[index]; len(file.Edits) > 0 {
			alignments[index] = builder.Build(file.Change, &file.File, r.Folds)
		}
	})
	return alignments
}
