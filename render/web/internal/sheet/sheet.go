// Package sheet lays a changed file out in rows, and writes them in two forms: as plain HTML,
// and as compressed blocks of text and styles from which the page's script draws the same HTML.
//
// A row is a line, or a piece of a very long one. A sheet is a walk through both sides of
// a file in steps; which steps show is decided by Layout here and by layout.js in the theme.
package sheet

import (
	"cmp"
	"slices"
	"sort"
	"strconv"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/render"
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
	State    State
	Old, New lines.Range
	Paired   bool // each old row became the new row beside it
}

// A Link leads to another place on the page.
type Link struct {
	Name    string
	Address string // up to the line's number; "" for a link that leads nowhere
	Line    int    // from 1; 0 for none
}

// Text is what the link shows.
func (l Link) Text() string {
	if l.Line == 0 {
		return l.Name
	}
	return l.Name + ":" + strconv.Itoa(l.Line)
}

// Href is the link's whole address.
func (l Link) Href() string {
	if l.Line == 0 {
		return l.Address
	}
	return l.Address + strconv.Itoa(l.Line)
}

// A Note is a remark that stands under a row.
type Note struct {
	Side  diff.Side
	Row   int
	Class string // "twin" notes are also shown by the marker that hides their row
	Text  string
	Links []Link
}

// A Heading is the start of the definition that the rows from an old row on stand in.
type Heading struct {
	Row  int    `json:"row"`
	Text string `json:"text"`
}

// A Sheet is one file's rows.
type Sheet struct {
	Rows     [2]diff.Rows // by side
	Steps    []Step
	Headings []Heading // ascending
	Notes    []Note    // by side and row, after SortNotes

	// Sparse sheets store only the ends of each unchanged step, so their context cannot grow.
	Sparse       bool
	ignoresNames bool
}

// ByToken reports whether a changed line is shown in pieces.
func (s *Sheet) ByToken() bool {
	return slices.ContainsFunc(s.Steps, func(step Step) bool {
		return step.State != Unchanged && (s.isBroken(diff.Old, step.Old) || s.isBroken(diff.New, step.New))
	})
}

func (s *Sheet) isBroken(side diff.Side, rows lines.Range) bool {
	broken := s.Rows[side].Broken
	at := sort.Search(len(broken), func(i int) bool { return broken[i].Row+broken[i].Count > rows.Start })
	return rows.Len() > 0 && at < len(broken) && broken[at].Row < rows.End
}

// AddNote puts a note under a line; under a broken one, at its first changed piece.
func (s *Sheet) AddNote(side diff.Side, line int, note Note) {
	if s.Rows[side].Source == nil {
		return
	}
	rows := s.Rows[side].RangeOf(lines.Range{Start: line, End: line + 1})
	note.Side, note.Row = side, rows.Start
	if rows.Len() > 1 {
		first := sort.Search(len(s.Steps), func(i int) bool { return s.Steps[i].side(side).End > rows.Start })
		for _, step := range s.Steps[first:] {
			if changed := step.side(side); changed.Start >= rows.End {
				break
			} else if step.State != Unchanged && changed.Len() > 0 {
				note.Row = max(changed.Start, rows.Start)
				break
			}
		}
	}
	s.Notes = append(s.Notes, note)
}

// SortNotes must follow the last AddNote.
func (s *Sheet) SortNotes() {
	slices.SortStableFunc(s.Notes, func(a, b Note) int { return cmp.Or(cmp.Compare(a.Side, b.Side), a.Row-b.Row) })
}

func (s *Sheet) notesIn(side diff.Side, rows lines.Range) []Note {
	from := func(row int) int {
		return sort.Search(len(s.Notes), func(i int) bool {
			return cmp.Or(cmp.Compare(s.Notes[i].Side, side), s.Notes[i].Row-row) >= 0
		})
	}
	return s.Notes[from(rows.Start):from(rows.End)]
}

func (step Step) side(side diff.Side) lines.Range {
	if side == diff.Old {
		return step.Old
	}
	return step.New
}

// findHeadings gives git's heading to each hunk of the whole diff and of what is left to read.
func (s *Sheet) findHeadings(change *diff.Change, toRead []lines.Edit) {
	if change.Old == nil || change.Minified {
		return
	}
	hunks := append(change.Hunks(), lines.Hunks(change.Old.Lines, toRead)...)
	slices.SortStableFunc(hunks, func(a, b lines.Hunk) int { return a.Old.Start - b.Old.Start })
	last := ""
	for _, hunk := range hunks {
		if hunk.Heading != last {
			last = hunk.Heading
			s.Headings = append(s.Headings, Heading{s.Rows[diff.Old].RowOf(hunk.Old.Start), render.Visible(last)})
		}
	}
}

func (s *Sheet) headingAt(oldRow int) string {
	if after := sort.Search(len(s.Headings), func(i int) bool { return s.Headings[i].Row > oldRow }); after > 0 {
		return s.Headings[after-1].Text
	}
	return ""
}
