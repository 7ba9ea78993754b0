package fold

import (
	"slices"

	"diffpress/content/parallel"
	"diffpress/diff"
	"diffpress/diff/lines"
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
// file. What is left out is shown. The first line and the first line of code stay to read,
// from the top and after each gap.
func (f *file) foldCopy(differ *lines.Differ, original *side, which diff.Side) {
	own := f.new()
	edits := differ.Items(bareLines(original.Lines), bareLines(own.Lines))
	size := original.Lines.Len()
	end := lines.Edit{Old: lines.Range{Start: size, End: size}, New: lines.Range{Start: f.Added, End: f.Added}}

	copied := &CopyOf{Source: original.Source, Side: which}
	var folded []int
	var common *shift
	keep := true
	keepCode := true
	leaveOut := func(before int, left lines.Range) {
		if last := len(copied.Gaps) - 1; last >= 0 && copied.Gaps[last].Before == before {
			copied.Gaps[last].Left.End = left.End
		} else if original.nextFilled(left.Start-1, 1) < left.End {
			copied.Gaps = append(copied.Gaps, Gap{before, left})
			keep = true
			keepCode = keepCode || original.hasCode(left)
		}
	}
	at := 0
	twin := 0
	for _, edit := range append(edits, end) {
		for ; at < edit.New.Start; at, twin = at+1, twin+1 {
			shifted, same := shiftBetween(own, at, original, twin)
			filled := own.isFilled(at)
			isCode := filled && !own.IsProse(at)
			if same && filled && common == nil {
				common = &shifted
			}
			switch {
			case !same || filled && shifted != *common && !own.Language.FreeIndentation:
				leaveOut(at, lines.Range{Start: twin, End: twin + 1})
			case !keep && !(keepCode && isCode):
				folded = append(folded, at)
			}
			keep = keep && !filled
			keepCode = keepCode && !isCode
		}
		leaveOut(at, edit.Old)
		keep = keep && own.nextFilled(at-1, 1) >= edit.New.End
		keepCode = keepCode && !own.hasCode(edit.New)
		at = edit.New.End
		twin = edit.Old.End
	}
	if keep { // the last gap is at the end, so the line before it stays
		last := own.nextFilled(f.Added, -1)
		folded = slices.DeleteFunc(folded, func(line int) bool { return line >= last })
	}
	if keepCode {
		last := f.Added - 1
		for last >= 0 && !own.hasCode(lines.Range{Start: last, End: last + 1}) {
			last--
		}
		folded = slices.DeleteFunc(folded, func(line int) bool { return line == last })
	}
	if 2*len(folded) < max(f.Added, size) {
		return
	}
	for _, line := range folded {
		own.foldOpenIn(line, line+1, byCopy)
	}
	f.copy = copied
}

func (s *side) hasCode(r lines.Range) bool {
	for line := r.Start; line < r.End; line++ {
		if s.isFilled(line) && !s.IsProse(line) {
			return true
		}
	}
	return false
}

func bareLines(text lines.Text) []string {
	bare := make([]string, text.Len())
	for i := range bare {
		bare[i] = token.Bare(text.Line(i))
	}
	return bare
}
