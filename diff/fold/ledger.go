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
	result := Result{Files: make([]File, len(d.files))}
	parallel.Each(len(d.files), func(i int) {
		f, folded := d.files[i], &result.Files[i]
		for _, which := range diff.Sides {
			folded.Runs[which], folded.ToRead[which] = d.runsOf(&f.sides[which])
		}
		isFolded := func(miss NearMiss) bool { return f.new().marks[miss.Line] != open }
		folded.NearMisses = slices.DeleteFunc(f.nearMisses, isFolded)
		slices.SortFunc(folded.NearMisses, func(a, b NearMiss) int { return a.Line - b.Line })
		folded.Copy = f.copy
	})
	result.eachRun(func(_ int, _ diff.Side, run *Run) { d.folds[run.Fold].Lines += run.Len() })

	// So far runs and near misses name their folds by mark.
	index := d.listFolds(&result)
	result.eachRun(func(_ int, _ diff.Side, run *Run) { run.Fold = index[run.Fold] })
	for _, folded := range result.Files {
		for i, miss := range folded.NearMisses {
			folded.NearMisses[i].Fold = index[miss.Fold]
		}
	}
	d.listEchoes(&result)
	return result
}

func (r *Result) eachRun(visit func(file int, side diff.Side, run *Run)) {
	for i, folded := range r.Files {
		for _, which := range diff.Sides {
			for j := range folded.Runs[which] {
				visit(i, which, &folded.Runs[which][j])
			}
		}
	}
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
func (d *Draft) listFolds(result *Result) []int {
	var used []mark
	for m := byVersion; int(m) < len(d.folds); m++ {
		// A rule that always shares its lines with a rarer one has none, but is still needed.
		if d.folds[m].Lines > 0 || d.folds[m].Kind == Edit {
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
		result.Folds = append(result.Folds, fold)
	}
	return index
}

func (d *Draft) runsOf(s *side) (runs []Run, toRead []lines.Range) {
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
			run := Run{Range: lines.Range{Start: start, End: end}, Fold: int(m)}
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
	result.eachRun(func(file int, side diff.Side, run *Run) {
		if result.Folds[run.Fold].Kind == Repeat {
			echo := echoes[run.Twin.Place]
			echo.Passage = Passage{run.Twin.Place, max(echo.Lines, run.Len())}
			echo.Repeats = append(echo.Repeats, d.files[file].Place(side, run.Start))
			echoes[echo.Place] = echo
		}
	})
	for _, shown := range slices.SortedFunc(maps.Keys(echoes), comparePlaces) {
		i, _ := d.comparison.Index(shown.Path)
		result.Files[i].Echoes = append(result.Files[i].Echoes, echoes[shown])
	}
}

func comparePlaces(a, b diff.Place) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.On(), b.On()), a.Line-b.Line)
}
