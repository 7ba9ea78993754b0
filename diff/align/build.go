package align

import (
	"slices"

	"diffpress/diff"
	"diffpress/diff/fold"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// longestPairing bounds a paired step, so that a presenter can store or draw one whole.
const longestPairing = 64

// A Builder makes alignments. Its zero value is ready, and serves one goroutine.
type Builder struct {
	differ lines.Differ

	result *Alignment
	steps  []Step // the result gets a copy, with no room to spare
	folds  []fold.Fold
	runs   [2][]fold.Run // those not yet passed
	pairs  []diff.Pair   // likewise
	toRead []lines.Edit
	next   [2]int // the first row of each side that is in no step yet
}

// Build aligns a file that has changed lines. It takes time linear in the rows, besides the
// comparing of long lines piece by piece, which the differ bounds.
func (b *Builder) Build(change *diff.Change, folded *fold.File, folds []fold.Fold) *Alignment {
	exact := &Alignment{Rows: change.Rows()}
	b.start(exact)
	b.folds = folds
	b.runs = worthMarking(change, folded, folds)
	b.pairs = change.Pairs()
	b.toRead = b.toRead[:0]
	for _, edit := range change.Edits {
		b.addEdit(edit)
	}
	b.finish()
	exact.findHeadings(change, b.toRead)
	if folded.Copy != nil && change.Old == nil {
		exact.insertGaps(folded.Copy)
	}
	if change.Minified && change.Old != nil && change.New != nil && change.New.Language == token.JavaScript {
		exact.WithoutNames = b.ignoringNames(change, exact)
	}
	return exact
}

func (b *Builder) start(result *Alignment) {
	b.result = result
	b.steps = b.steps[:0]
	b.next = [2]int{}
}

func (b *Builder) finish() {
	b.addUnchanged(b.result.Rows[diff.Old].Len(), b.result.Rows[diff.New].Len())
	b.result.Steps = slices.Clone(b.steps)
}

// ignoringNames returns nil where ignoring short names would spare the reader little.
func (b *Builder) ignoringNames(change *diff.Change, exact *Alignment) *Alignment {
	if exact.ChangedRows(ToRead) < 2*lines.Context {
		return nil
	}
	b.start(&Alignment{Rows: exact.Rows, ignoresNames: true})
	for _, edit := range change.EditsIgnoringNames(&b.differ) {
		b.addPieces(ToRead, edit)
	}
	b.finish()
	if 10*b.result.ChangedRows(ToRead) > 9*exact.ChangedRows(ToRead) {
		return nil
	}
	return b.result
}

// worthMarking drops the runs that are one blank line beside a line to read. A marker
// for that would take more room than the line, and would cut the change in two.
func worthMarking(change *diff.Change, file *fold.File, folds []fold.Fold) (runs [2][]fold.Run) {
	for _, side := range diff.Sides {
		toRead := file.ToRead[side]
		runs[side] = slices.DeleteFunc(slices.Clone(file.Runs[side]), func(run fold.Run) bool {
			for len(toRead) > 0 && toRead[0].End < run.Start {
				toRead = toRead[1:]
			}
			return len(toRead) > 0 && toRead[0].Start <= run.End && run.Len() == 1 &&
				folds[run.Fold].Kind == fold.Whitespace && token.Bare(change.Source(side).Lines.Line(run.Start)) == ""
		})
	}
	return runs
}

// addEdit cuts an edit where the state of its lines changes, keeping together the two
// sides of what is to read, and of what one fold explains.
func (b *Builder) addEdit(rest lines.Edit) {
	for rest.Old.Len() > 0 || rest.New.Len() > 0 {
		oldState, old := b.leadingRun(diff.Old, rest.Old)
		newState, new := b.leadingRun(diff.New, rest.New)
		state := oldState
		switch {
		case oldState == newState:
		case old.Len() == 0, new.Len() > 0 && b.newGoesFirst(oldState, newState, new.End < rest.New.End):
			state = newState
			old.End = old.Start
		default:
			new.End = new.Start
		}
		b.addLines(state, lines.Edit{Old: old, New: new})
		rest.Old.Start, rest.New.Start = old.End, new.End
	}
}

// newGoesFirst holds back an old run whose counterpart is still to come.
func (b *Builder) newGoesFirst(oldState, newState State, moreNew bool) bool {
	return moreNew && !b.standsAlone(oldState) && (newState == ToRead || b.standsAlone(newState))
}

// standsAlone reports whether lines of a state are folded without a counterpart on the other side.
func (b *Builder) standsAlone(state State) bool {
	return state >= Folded && b.folds[state-Folded].Kind.Traits().OneSided
}

// leadingRun returns the first lines of span that share a state.
func (b *Builder) leadingRun(side diff.Side, span lines.Range) (State, lines.Range) {
	runs := b.runs[side]
	for len(runs) > 0 && runs[0].End <= span.Start {
		runs = runs[1:]
	}
	b.runs[side] = runs
	switch {
	case span.Len() == 0:
		return Unchanged, span
	case len(runs) == 0:
		return ToRead, span
	case runs[0].Start > span.Start:
		return ToRead, lines.Range{Start: span.Start, End: min(span.End, runs[0].Start)}
	}
	return Folded + State(runs[0].Fold), lines.Range{Start: span.Start, End: min(span.End, runs[0].End)}
}

// addLines adds changed lines of one state: by token if one is broken, and else cut where their pairing shifts.
func (b *Builder) addLines(state State, edit lines.Edit) {
	if state == ToRead {
		b.toRead = append(b.toRead, edit)
	}
	sides := b.result.Rows
	rows := lines.Edit{Old: sides[diff.Old].RangeOf(edit.Old), New: sides[diff.New].RangeOf(edit.New)}
	b.addUnchanged(rows.Old.Start, rows.New.Start)
	switch {
	case rows.Old.Len() == 0 || rows.New.Len() == 0:
	case rows.Old.Len() == edit.Old.Len() && rows.New.Len() == edit.New.Len():
		for ; len(b.pairs) > 0 && int(b.pairs[0].Old) < edit.Old.End; b.pairs = b.pairs[1:] {
			old := int(b.pairs[0].Old) - edit.Old.Start
			new := int(b.pairs[0].New) - edit.New.Start
			if old >= 0 && new >= 0 && new < edit.New.Len() {
				b.add(state, rows.Old.Start+old, rows.New.Start+new, false)
				b.add(state, rows.Old.Start+old+1, rows.New.Start+new+1, true)
			}
		}
	case state < Folded || !b.folds[state-Folded].Kind.SetAside():
		for _, piece := range diff.CompareRows(&b.differ, sides, rows) {
			b.addPieces(state, piece)
		}
		b.addUnchanged(rows.Old.End, rows.New.End)
	}
	b.add(state, rows.Old.End, rows.New.End, false)
}

// addPieces adds changed pieces of long lines, paired in order.
func (b *Builder) addPieces(state State, edit lines.Edit) {
	b.addUnchanged(edit.Old.Start, edit.New.Start)
	for i := range min(edit.Old.Len(), edit.New.Len()) {
		b.add(state, edit.Old.Start+i+1, edit.New.Start+i+1, true)
	}
	b.add(state, edit.Old.End, edit.New.End, false)
}

func (b *Builder) addUnchanged(oldEnd, newEnd int) { b.add(Unchanged, oldEnd, newEnd, false) }

// add takes the walk on to the given rows.
func (b *Builder) add(state State, oldEnd, newEnd int, paired bool) {
	old := lines.Range{Start: b.next[diff.Old], End: oldEnd}
	new := lines.Range{Start: b.next[diff.New], End: newEnd}
	if old.Len() == 0 && new.Len() == 0 {
		return
	}
	b.next = [2]int{diff.Old: oldEnd, diff.New: newEnd}
	if len(b.steps) > 0 {
		last := &b.steps[len(b.steps)-1]
		if last.State == state && (state == Unchanged || paired && last.Paired && last.Old.Len() < longestPairing) {
			last.Old.End, last.New.End = oldEnd, newEnd
			return
		}
	}
	b.steps = append(b.steps, Step{state, paired, lines.Edit{Old: old, New: new}})
}

// insertGaps makes a copy's source the old side of a new file, and shows what the copy leaves out of it.
func (a *Alignment) insertGaps(copyOf *fold.CopyOf) {
	a.Rows[diff.Old] = diff.NewRows(copyOf.Source, diff.LongLine)
	var steps []Step
	rest := a.Steps
	for _, gap := range copyOf.Gaps {
		row := a.Rows[diff.New].RowOf(gap.Before)
		for len(rest) > 0 && rest[0].New.Start < row {
			head := rest[0]
			head.New.End = min(head.New.End, row)
			steps = append(steps, head)
			rest[0].New.Start = head.New.End
			if rest[0].New.Len() == 0 {
				rest = rest[1:]
			}
		}
		left := lines.Edit{Old: a.Rows[diff.Old].RangeOf(gap.Left), New: lines.Range{Start: row, End: row}}
		steps = append(steps, Step{State: LeftOut, Edit: left})
	}
	a.Steps = append(steps, rest...)
}
