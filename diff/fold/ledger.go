package fold

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"diffpress/diff"
	"diffpress/diff/lines"
)

// Finish reopens the pinned lines, which a reader must see whatever explains them,
// and draws up the ledger.
func (d *Draft) Finish(pinned []Place) Result {
	for _, place := range pinned {
		d.files[place.File].reopen(place.Side, place.Line)
	}
	for _, f := range d.precedence {
		for i := range f.sides {
			for _, m := range f.sides[i].marks {
				d.folds[m].Lines++
			}
		}
	}
	result := Result{Files: make([]File, len(d.files)), Records: d.records}
	index := d.listFolds(&result)
	for _, f := range d.precedence {
		folded := &result.Files[f.index]
		for _, which := range diff.Sides {
			folded.Runs[which], folded.ToRead[which] = d.runsOf(&f.sides[which], index)
		}
		for _, miss := range f.nearMisses {
			if fold, listed := index[mark(miss.Fold)]; listed && f.new().marks[miss.Line] == open {
				folded.NearMisses = append(folded.NearMisses, NearMiss{miss.Line, fold})
			}
		}
		folded.Copy = f.copy
	}
	listEchoes(&result)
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
func (d *Draft) listFolds(result *Result) map[mark]int {
	var used []mark
	for m := byVersion; int(m) < len(d.folds); m++ {
		// A rule that always shares its lines with a rarer one has none, but is still needed.
		if d.folds[m].Lines > 0 || d.folds[m].Kind == Edit {
			used = append(used, m)
		}
	}
	slices.SortStableFunc(used, func(a, b mark) int { return len(d.folds[b].Sites) - len(d.folds[a].Sites) })

	index, numbered := map[mark]int{}, map[Kind]int{}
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

func (d *Draft) runsOf(s *side, index map[mark]int) (runs []Run, toRead []lines.Range) {
	for start, end := 0, 0; start < len(s.marks); start = end {
		m := s.marks[start]
		kind := d.folds[m].Kind
		twinned := kind == Moved || kind == Repeat
		for end++; end < len(s.marks) && s.marks[end] == m; end++ {
			if twinned && s.twins[end] != (spot{s.twins[end-1].file, s.twins[end-1].line + 1}) {
				break
			}
		}
		if m == open {
			toRead = append(toRead, lines.Range{Start: start, End: end})
		} else if m != unchanged {
			run := Run{Range: lines.Range{Start: start, End: end}, Fold: index[m]}
			if twinned {
				run.Twin = &Place{int(s.twins[start].file), s.which, int(s.twins[start].line)}
				if kind == Moved {
					run.Twin.Side = 1 - s.which
				}
			}
			runs = append(runs, run)
		}
	}
	return runs, toRead
}

// listEchoes tells each place where a repeated run is shown of the places where it is folded.
func listEchoes(result *Result) {
	repeats := map[Place][]Place{}
	for i, file := range result.Files {
		for _, which := range diff.Sides {
			for _, run := range file.Runs[which] {
				if result.Folds[run.Fold].Kind == Repeat {
					repeats[*run.Twin] = append(repeats[*run.Twin], Place{i, which, run.Start})
				}
			}
		}
	}
	for _, shown := range slices.SortedFunc(maps.Keys(repeats), comparePlaces) {
		file := &result.Files[shown.File]
		file.Echoes = append(file.Echoes, Echo{shown.Side, shown.Line, repeats[shown]})
	}
}

func comparePlaces(a, b Place) int {
	return cmp.Or(a.File-b.File, cmp.Compare(a.Side, b.Side), a.Line-b.Line)
}
