package fold

import (
	"slices"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/parallel"
	"diffpress/diff/token"
)

// foldCopies shows each new file that is close to another as a diff against that one.
func (d *Draft) foldCopies() {
	var added []*file
	for _, f := range d.ordered {
		if f.Status == diff.Added && !f.setAside && !f.Minified && f.Added >= leastCopy {
			added = append(added, f)
		}
	}
	if len(added) == 0 {
		return
	}
	originals := d.findOriginals(added)
	parallel.EachWith(len(added), func(differ *lines.Differ, i int) {
		if original := originals[i]; original != nil {
			added[i].foldCopy(differ, &side{Source: original.source(), file: added[i]}, original.side)
		}
	})
}

// foldCopy folds the lines that the original has too, if those are at least half of each
// file. What is left out is shown, and the line after it stays to read, as does the first.
func (f *file) foldCopy(differ *lines.Differ, original *side, which diff.Side) {
	own := f.new()
	edits := differ.Items(bareLines(original.Lines), bareLines(own.Lines))
	size := original.Lines.Len()
	end := lines.Edit{Old: lines.Range{Start: size, End: size}, New: lines.Range{Start: f.Added, End: f.Added}}

	copied := &CopyOf{Source: original.Source, Side: which}
	var folded []int
	var common *shift
	keep := true
	leaveOut := func(before int, left lines.Range) {
		if last := len(copied.Gaps) - 1; last >= 0 && copied.Gaps[last].Before == before {
			copied.Gaps[last].Left.End = left.End
		} else if original.nextFilled(left.Start-1, 1) < left.End {
			copied.Gaps, keep = append(copied.Gaps, Gap{before, left}), true
		}
	}
	at, twin := 0, 0
	for _, edit := range append(edits, end) {
		for ; at < edit.New.Start; at, twin = at+1, twin+1 {
			shifted, same := shiftBetween(own, at, original, twin)
			filled := own.isFilled(at)
			if same && filled && common == nil {
				common = &shifted
			}
			switch {
			case !same || filled && shifted != *common && !own.Language.FreeIndentation:
				leaveOut(at, lines.Range{Start: twin, End: twin + 1})
				keep = keep && !filled
			case keep:
				keep = !filled
			default:
				folded = append(folded, at)
			}
		}
		leaveOut(at, edit.Old)
		keep = keep && own.nextFilled(at-1, 1) >= edit.New.End
		at, twin = edit.New.End, edit.Old.End
	}
	if keep { // the last gap is at the end, so the line before it stays
		last := own.nextFilled(f.Added, -1)
		folded = slices.DeleteFunc(folded, func(line int) bool { return line >= last })
	}
	if 2*len(folded) < max(f.Added, size) {
		return
	}
	for _, line := range folded {
		own.foldOpenIn(line, line+1, byCopy)
	}
	f.copy = copied
}

func bareLines(text lines.Text) []string {
	bare := make([]string, text.Len())
	for i := range bare {
		bare[i] = token.Bare(text.Line(i))
	}
	return bare
}
