package align

import (
	"slices"

	"diffpress/diff"
	"diffpress/diff/lines"
)

// knownPairs bounds the results that a Words remembers.
const knownPairs = 8192

// Words finds the changed words of paired rows. That is done step by step and on demand, because all marks of a
// large report would take more memory than its text. The zero value is ready, and serves one goroutine.
type Words struct {
	Changed [2][]lines.Range // of the step last marked, as ascending offsets in each side's text

	differ diff.WordDiffer
	known  map[[2]string][]lines.Edit
}

// Mark sets Changed for a step. One that is not paired has no changed words.
func (w *Words) Mark(a *Alignment, step Step) {
	w.Changed[diff.Old], w.Changed[diff.New] = w.Changed[diff.Old][:0], w.Changed[diff.New][:0]
	if !step.Paired {
		return
	}
	for i := range step.Old.Len() {
		row := [2]int{step.Old.Start + i, step.New.Start + i}
		old := a.Rows[diff.Old].Slice(row[diff.Old], row[diff.Old]+1)
		new := a.Rows[diff.New].Slice(row[diff.New], row[diff.New]+1)
		for _, e := range w.diff(old, new) {
			// The byte before the edit tells a property from a variable.
			if a.ignoresNames &&
				diff.OnlyRenames(old[max(e.Old.Start-1, 0):e.Old.End], new[max(e.New.Start-1, 0):e.New.End]) {
				continue
			}
			for _, side := range diff.Sides {
				at := a.Rows[side].Offset(row[side])
				words := side.Of(e)
				w.Changed[side] = append(w.Changed[side], lines.Range{Start: at + words.Start, End: at + words.End})
			}
		}
	}
}

// diff remembers recent results, since generated code changes the same lines over and over.
func (w *Words) diff(old, new string) []lines.Edit {
	if edits, onlyBlanks := w.differ.DiffBlanks(old, new); onlyBlanks {
		return edits // quicker than looking it up
	}
	edits, known := w.known[[2]string{old, new}]
	if !known {
		if w.known == nil || len(w.known) == knownPairs {
			w.known = map[[2]string][]lines.Edit{}
		}
		edits = slices.Clone(w.differ.Diff(old, new))
		w.known[[2]string{old, new}] = edits
	}
	return edits
}
