package fold

import (
	"cmp"
	"slices"
	"strconv"

	"diffpress/content/parallel"
	"diffpress/diff"
	"diffpress/diff/lines"
)

// Finish reopens the pinned lines, which a reader must see whatever explains them,
// and draws up the ledger.
func (d *Draft) Finish(pinned []diff.Place) Result {
	for _, place := range pinned {
		if i, changed := d.comparison.Index(place.Path); changed && place.Line > 0 {
			d.files[i].reopen(place.On(), place.Line-1)
		}
	}
	folds, index := d.listFolds()
	result := Result{folds, make([]File, len(d.files))}
	parallel.EachWith(len(d.files), func(buffer *[]Run, i int) {
		f := d.files[i]
		folded := &result.Files[i]
		for _, which := range diff.Sides {
			*buffer, folded.ToRead[which] = d.runsOf(&f.sides[which], index, *buffer)
			folded.Runs[which] = append([]Run(nil), *buffer...)
		}
		for _, miss := range f.nearMisses {
			if f.new().marks[miss.Line] == open && d.folds[miss.Fold].Lines > 0 {
				folded.NearMisses = append(folded.NearMisses, NearMiss{miss.Line, index[miss.Fold]})
			}
		}
		slices.SortFunc(folded.NearMisses, func(a, b NearMiss) int { return a.Line - b.Line })
		folded.Copy = f.copy
	})
	d.listEchoes(&result)
	return result
}

// reopen unfolds a line, and the one that it replaced.
func (f *file) reopen(which diff.Side, line int) {
	marks := f.sides[which].marks
	if line >= len(marks) || marks[line] == unchanged {
		return
	}
	marks[line] = open
	at, paired := slices.BinarySearchFunc(f.Pairs(), int32(line), func(pair diff.Pair, line int32) int {
		return cmp.Compare([...]int32{pair.Old, pair.New}[which], line)
	})
	if paired {
		f.markPair(f.Pairs()[at], open)
	}
}

// listFolds lists the folds that have lines, the recurring ones first and by size,
// and returns where each mark's fold stands in the list.
func (d *Draft) listFolds() (folds []Fold, index []int) {
	for _, f := range d.ordered {
		for _, s := range f.sides {
			for _, m := range s.marks {
				d.folds[m].Lines++
			}
		}
	}
	d.shareLines()
	var used []mark
	for m := byVersion; int(m) < len(d.folds); m++ {
		if d.folds[m].Lines > 0 {
			used = append(used, m)
		}
	}
	slices.SortStableFunc(used, func(a, b mark) int { return len(d.folds[b].Sites) - len(d.folds[a].Sites) })

	index = make([]int, len(d.folds))
	numbered := map[Kind]int{}
	for i, m := range used {
		fold := d.folds[m]
		fold.ID = string(fold.Kind)
		if fold.Recurring {
			numbered[fold.Kind]++
			fold.ID = fold.ID[:1] + strconv.Itoa(numbered[fold.Kind])
		}
		index[m] = i
		folds = append(folds, fold)
	}
	return folds, index
}

func (d *Draft) runsOf(s *side, index []int, buffer []Run) (runs []Run, toRead []lines.Range) {
	runs = buffer[:0]
	for start, end := 0, 0; start < len(s.marks); start = end {
		m := s.marks[start]
		kind := d.folds[m].Kind
		twinned := kind == Moved || kind == Repeat
		for end++; end < len(s.marks) && s.marks[end] == m; end++ {
			if twinned && s.twins[end] != (lineRef{s.twins[end-1].file, s.twins[end-1].line + 1}) {
				break
			}
		}
		if m == open {
			toRead = append(toRead, lines.Range{Start: start, End: end})
		} else if m != unchanged {
			run := Run{Range: lines.Range{Start: start, End: end}, Fold: index[m]}
			if twinned {
				twin := s.twins[start]
				which := s.which
				if kind == Moved {
					which = 1 - which
				}
				run.Twin = &Passage{d.files[twin.file].Place(which, int(twin.line)), end - start}
			}
			runs = append(runs, run)
		}
	}
	return runs, toRead
}

// listEchoes tells each place where a repeated run is shown of the places where it is folded.
func (d *Draft) listEchoes(result *Result) {
	type repeat struct {
		side       diff.Side
		shown, own lineRef
		lines      int32
	}
	byFile := make([][]repeat, len(d.files)) // where they are shown
	for i, folded := range result.Files {
		for side, runs := range folded.Runs {
			s := &d.files[i].sides[side]
			for _, run := range runs {
				if result.Folds[run.Fold].Kind == Repeat {
					shown := s.twins[run.Start]
					byFile[shown.file] = append(byFile[shown.file], repeat{s.which, shown, s.ref(run.Start), int32(run.Len())})
				}
			}
		}
	}
	parallel.Each(len(byFile), func(i int) {
		slices.SortFunc(byFile[i], func(a, b repeat) int {
			return cmp.Or(int(a.side)-int(b.side), int(a.shown.line-b.shown.line), int(a.own.file-b.own.file), int(a.own.line-b.own.line))
		})
		var echoes []Echo
		places := make([]diff.Place, len(byFile[i])) // of all the file's echoes, one after the other
		first := 0                                   // of the last echo
		for at, r := range byFile[i] {
			shown := d.files[i].Place(r.side, int(r.shown.line))
			if len(echoes) == 0 || echoes[len(echoes)-1].Place != shown {
				echoes = append(echoes, Echo{Passage: Passage{Place: shown}})
				first = at
			}
			places[at] = d.files[r.own.file].Place(r.side, int(r.own.line))
			echo := &echoes[len(echoes)-1]
			echo.Lines = max(echo.Lines, int(r.lines))
			echo.Repeats = slices.Clip(places[first : at+1])
		}
		result.Files[i].Echoes = echoes
	})
}

func comparePlaces(a, b diff.Place) int {
	if a.Path != b.Path {
		return cmp.Compare(a.Path, b.Path)
	}
	return cmp.Or(cmp.Compare(a.On(), b.On()), a.Line-b.Line)
}
