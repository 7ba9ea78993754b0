package fold

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/parallel"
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
	parallel.Each(len(d.files), func(i int) {
		f, folded := d.files[i], &result.Files[i]
		for _, which := range diff.Sides {
			folded.Runs[which], folded.ToRead[which] = d.runsOf(&f.sides[which], index)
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

	index, numbered := make([]int, len(d.folds)), map[Kind]int{}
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

func (d *Draft) runsOf(s *side, index []int) (runs []Run, toRead []lines.Range) {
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
				twin, which := s.twins[start], s.which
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
	echoes := map[diff.Place]Echo{}
	for i, folded := range result.Files {
		for side, runs := range folded.Runs {
			for _, run := range runs {
				if result.Folds[run.Fold].Kind == Repeat {
					echo := echoes[run.Twin.Place]
					echo.Passage = Passage{run.Twin.Place, max(echo.Lines, run.Len())}
					echo.Repeats = append(echo.Repeats, d.files[i].Place(diff.Side(side), run.Start))
					echoes[echo.Place] = echo
				}
			}
		}
	}
	for _, shown := range slices.SortedFunc(maps.Keys(echoes), comparePlaces) {
		i, _ := d.comparison.Index(shown.Path)
		result.Files[i].Echoes = append(result.Files[i].Echoes, echoes[shown])
	}
}

func comparePlaces(a, b diff.Place) int {
	if a.Path != b.Path {
		return cmp.Compare(a.Path, b.Path)
	}
	return cmp.Or(cmp.Compare(a.On(), b.On()), a.Line-b.Line)
}
