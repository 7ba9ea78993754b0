package fold

import (
	"slices"

	"diffpress/diff"
	"diffpress/diff/fold/rule"
	"diffpress/diff/lines"
)

type fileEdit struct {
	file *file
	edit lines.Edit
}

// listRecurring gives a fold of its own to each change that is repeated, whole, in enough
// places outside bundles, so that it is shown with the repeated edits.
func (d *Draft) listRecurring(stretches []stretch) {
	var edits []fileEdit
	repeats := map[fileEdit][]stretch{}
	for _, s := range stretches {
		if s.first.own.marks[s.first.line] != byRepeat {
			continue
		}
		shown := s.first.own.twins[s.first.line]
		side := &d.files[shown.file].sides[s.first.own.which]
		o := fileEdit{side.file, side.editAt(int(shown.line))}
		if s.first.own.file.Old == nil || !side.spans(o.edit, int(shown.line), s.last.line-s.first.line) {
			continue
		}
		if repeats[o] == nil {
			edits = append(edits, o)
		}
		repeats[o] = append(repeats[o], s)
	}
	for _, o := range edits {
		if fold, recurs := recurringFold(o.file, o.edit, repeats[o]); recurs {
			m := d.addFold(fold)
			for _, s := range repeats[o] {
				for line := s.first.line; line <= s.last.line; line++ {
					if s.first.own.marks[line] == byRepeat {
						s.first.own.marks[line] = m
					}
				}
			}
		}
	}
}

// spans reports whether the lines from first to first+reach are all that the edit has to read on this side.
func (s *side) spans(edit lines.Edit, first, reach int) bool {
	r := s.which.Of(edit)
	return r.Len() <= reach+strayLimit && s.shownOf(r) == lines.Range{Start: first, End: first + reach + 1}
}

// shownOf returns the part of a range from its first to its last filled line to read.
func (s *side) shownOf(r lines.Range) lines.Range {
	for r.Len() > 0 && (s.marks[r.Start] != open || !s.isFilled(r.Start)) {
		r.Start++
	}
	for r.Len() > 0 && (s.marks[r.End-1] != open || !s.isFilled(r.End-1)) {
		r.End--
	}
	return r
}

// recurringFold describes an edit by the sides of it that recur. A repeat of both counts once.
func recurringFold(f *file, edit lines.Edit, repeats []stretch) (_ Fold, recurs bool) {
	fold := Fold{Kind: Repeat, Recurring: true}
	var shown [2]lines.Range
	seen := map[fileEdit]bool{}
	outsideBundles := 1
	for _, s := range slices.Backward(repeats) {
		own := s.first.own
		shown[own.which] = f.sides[own.which].shownOf(own.which.Of(edit))
		if key := (fileEdit{own.file, own.editAt(s.first.line)}); !seen[key] {
			seen[key] = true
			fold.Sites = append(fold.Sites, own.file.Place(own.which, s.first.line))
			if own.file.build == "" && !own.file.isBuilt && !own.file.Minified {
				outsideBundles++
			}
		}
	}
	if outsideBundles < rule.LeastPlaces {
		return Fold{}, false
	}
	fold.Example = [...]Passage{f.old().passage(shown[diff.Old]), f.new().passage(shown[diff.New])}
	fold.Before, fold.After = f.excerpts(shown)
	fold.Summary = summarise(fold.Before, fold.After)
	first := fold.Example[diff.New]
	if first.Lines == 0 {
		first = fold.Example[diff.Old]
	}
	fold.Sites = append(fold.Sites, first.Place)
	slices.SortFunc(fold.Sites, comparePlaces)
	return fold, true
}
