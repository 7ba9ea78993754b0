// Package sheet writes the aligned rows of a changed file in two forms: as plain HTML, and as
// compressed blocks of text and styles from which the page's script draws the same HTML.
//
// Which steps of an alignment show is decided by Layout here and by layout.js in the theme.
package sheet

import (
	"cmp"
	"slices"
	"sort"
	"strconv"

	"diffpress/diff"
	"diffpress/diff/align"
	"diffpress/diff/lines"
)

// A Link leads to another place on the page.
type Link struct {
	Name    string
	Address string // up to the line's number; "" for a link that leads nowhere
	Line    int    // from 1; 0 for none
}

// Text is what the link shows.
func (l Link) Text() string { return l.withLine(l.Name, ":") }

// Href is the link's whole address.
func (l Link) Href() string { return l.withLine(l.Address, "") }

func (l Link) withLine(text, separator string) string {
	if l.Line == 0 {
		return text
	}
	return text + separator + strconv.Itoa(l.Line)
}

// A Note is a remark that stands under a row.
type Note struct {
	Side  diff.Side
	Row   int
	Class string // "twin" notes are also shown by the marker that hides their row
	Text  string
	Links []Link
}

// A Sheet is one file's rows, with their notes.
type Sheet struct {
	*align.Alignment
	Notes  []Note // by side and row, after SortNotes
	Sparse bool   // only the ends of each unchanged step are stored, so the context cannot grow
}

// AddNote puts a note under a line.
func (s *Sheet) AddNote(side diff.Side, line int, note Note) {
	if s.Rows[side].Source != nil {
		note.Side, note.Row = side, s.RowOf(side, line)
		s.Notes = append(s.Notes, note)
	}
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
