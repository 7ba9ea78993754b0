// Package align sets the two sides of a changed file next to each other, so that a presenter only has to draw.
//
// A row is a line, or a piece of a very long one. An Alignment walks through the rows of both sides in steps,
// each of one state: unchanged, to read, or folded for one reason.
package align

import (
	"slices"
	"sort"
	"unicode/utf8"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/view"
)

// A State says what a step's rows are. From Folded up it is Folded plus the index of their fold.
type State int32

// The states, with the same numbers in the theme's sheet.js.
const (
	Unchanged State = iota
	ToRead
	LeftOut // lines of a copy's source that the copy lacks
	Folded
)

// A Step is rows of one state. A split view sets its two sides next to each other.
type Step struct {
	State  State
	Paired bool // each old row became the new row beside it
	lines.Edit
}

// A Heading is the start of the definition that the rows from an old row on stand in.
type Heading struct {
	Row  int    `json:"row"`
	Text string `json:"text"`
}

// An Alignment is one file's rows. Its steps take each row of both sides once, in order, except that
// the old side of a copy is the file that it was copied from, of which only the LeftOut rows are taken.
type Alignment struct {
	Rows     [2]diff.Rows // by side
	Steps    []Step
	Headings []Heading // ascending

	// WithoutNames, if not nil, aligns a minified script without the changes that only rename
	// short identifiers. The two sides of its unchanged steps need not be equally long.
	WithoutNames *Alignment
	ignoresNames bool

	counted [2][]int // by row, for RowOf, which is therefore not safe for concurrent use
}

// ChangedRows counts the rows of a state, on both sides.
func (a *Alignment) ChangedRows(state State) (rows int) {
	for _, step := range a.Steps {
		if step.State == state {
			rows += step.Old.Len() + step.New.Len()
		}
	}
	return rows
}

// ByToken reports whether a changed line is shown in pieces.
func (a *Alignment) ByToken() bool {
	return slices.ContainsFunc(a.Steps, func(step Step) bool {
		return step.State != Unchanged && (a.isBroken(diff.Old, step.Old) || a.isBroken(diff.New, step.New))
	})
}

func (a *Alignment) isBroken(side diff.Side, rows lines.Range) bool {
	broken := a.Rows[side].Broken
	at := sort.Search(len(broken), func(i int) bool { return broken[i].Row+broken[i].Count > rows.Start })
	return rows.Len() > 0 && at < len(broken) && broken[at].Row < rows.End
}

// RowOf returns the row that holds a column of a line; lines count from 0, and columns in characters
// from 1. For column 0 it is the line's first changed row, or else its first.
func (a *Alignment) RowOf(side diff.Side, line, column int) int {
	rows := a.Rows[side].RangeOf(lines.Range{Start: line, End: line + 1})
	if column > 0 {
		return rows.Start + sort.Search(rows.Len()-1, func(i int) bool {
			return a.charactersBefore(side, rows.Start+i+1)-a.charactersBefore(side, rows.Start) >= column
		})
	} else if rows.Len() > 1 {
		first := sort.Search(len(a.Steps), func(i int) bool { return side.Of(a.Steps[i].Edit).End > rows.Start })
		for _, step := range a.Steps[first:] {
			if changed := side.Of(step.Edit); changed.Start >= rows.End {
				break
			} else if step.State != Unchanged && changed.Len() > 0 {
				return max(changed.Start, rows.Start)
			}
		}
	}
	return rows.Start
}

// charactersBefore keeps what it has counted, since one line may have hundreds of notes.
func (a *Alignment) charactersBefore(side diff.Side, row int) int {
	counted := a.counted[side]
	if counted == nil {
		counted = []int{0}
	}
	for last := len(counted) - 1; last < row; last++ {
		counted = append(counted, counted[last]+a.Width(side, last))
	}
	a.counted[side] = counted
	return counted[row]
}

// Width counts the characters of a row.
func (a *Alignment) Width(side diff.Side, row int) int {
	return utf8.RuneCountInString(a.Rows[side].Slice(row, row+1))
}

// findHeadings gives git's heading to each hunk of the whole diff and of what is left to read.
func (a *Alignment) findHeadings(change *diff.Change, toRead []lines.Edit) {
	// Of the listings, only a class's has lines that stand under others.
	if change.Old == nil || change.Minified || view.IsListing(change.Old.File) && change.Old.View != view.Class {
		return
	}
	hunks := change.Hunks()
	if len(toRead) > 0 && !slices.Equal(toRead, change.Edits) {
		hunks = slices.Concat(hunks, lines.Hunks(change.Old.Lines, toRead))
		slices.SortStableFunc(hunks, func(a, b lines.Hunk) int { return a.Old.Start - b.Old.Start })
	}
	last := ""
	for _, hunk := range hunks {
		if hunk.Heading != last {
			last = hunk.Heading
			a.Headings = append(a.Headings, Heading{a.Rows[diff.Old].RowOf(hunk.Old.Start), last})
		}
	}
}

// HeadingAt returns the heading that an old row stands under, or "".
func (a *Alignment) HeadingAt(oldRow int) string {
	if after := sort.Search(len(a.Headings), func(i int) bool { return a.Headings[i].Row > oldRow }); after > 0 {
		return a.Headings[after-1].Text
	}
	return ""
}
