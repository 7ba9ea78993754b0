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
	"strings"

	"diffpress/diff"
	"diffpress/diff/align"
	"diffpress/diff/lines"
)

// A Link leads to another place on the page.
type Link struct {
	Name         string
	Address      string // up to the line's number; "" for a link that leads nowhere
	Line, Column int    // from 1; 0 for none
}

// Text is what the link shows.
func (l Link) Text() string { return l.Name + numbered(":", l.Line) + numbered(":", l.Column) }

// Href is the link's whole address.
func (l Link) Href() string { return l.Address + numbered("", l.Line) + numbered("C", l.Column) }

func numbered(prefix string, n int) string {
	if n == 0 {
		return ""
	}
	return prefix + strconv.Itoa(n)
}

// A Note is a remark that stands under a row.
type Note struct {
	Side  diff.Side
	Row   int
	Class string // "twin" notes are also shown by the marker that hides their row
	Text  string
	Links []Link

	number int // in the order before sorting
}

// A Sheet is one file's rows, with their notes.
type Sheet struct {
	*align.Alignment
	Anchor string // the file's, without the #
	Notes  []Note // by side and row, after SortNotes
	Sparse bool   // only the ends of each unchanged step are stored, so the context cannot grow
	CRLF   bool   // most lines of both sides end so, and it is the others that are marked

	first     int       // its first row in the store
	addresses [2]string // by side: of a line, up to its number
}

// New returns the sheet of an alignment.
func New(a *align.Alignment, anchor string, sparse bool) *Sheet {
	s := &Sheet{Alignment: a, Anchor: anchor, Sparse: sparse, CRLF: mostlyCRLF(a.Rows)}
	s.addresses = [...]string{diff.Old: "#" + anchor + "-L", diff.New: "#" + anchor + "-R"}
	return s
}

func mostlyCRLF(sides [2]diff.Rows) (mostly bool) {
	for _, rows := range sides {
		if rows.Source == nil || !strings.Contains(rows.Text, "\n") {
			continue
		}
		mostly = 2*strings.Count(rows.Text, "\r\n") > strings.Count(rows.Text, "\n")
		if !mostly {
			break
		}
	}
	return mostly
}

// Link leads to a line, counted from 1. It keeps the column only if the line takes several rows.
func (s *Sheet) Link(name string, side diff.Side, line, column int) Link {
	if s.Rows[side].RangeOf(lines.Range{Start: line - 1, End: line}).Len() == 1 {
		column = 0
	}
	return Link{Name: name, Address: s.address(side), Line: line, Column: column}
}

func (s *Sheet) address(side diff.Side) string { return s.addresses[side] }

// AddNote puts a note under the row that holds a column of a line, as RowOf counts them.
func (s *Sheet) AddNote(side diff.Side, line, column int, note Note) {
	if s.Rows[side].Source != nil {
		note.Side = side
		note.Row = s.RowOf(side, line, column)
		s.Notes = append(s.Notes, note)
	}
}

// SortNotes must follow the last AddNote. The notes of one row keep their order.
func (s *Sheet) SortNotes() {
	for i := range s.Notes {
		s.Notes[i].number = i
	}
	slices.SortFunc(s.Notes, func(a, b Note) int { return cmp.Or(cmp.Compare(a.Side, b.Side), a.Row-b.Row, a.number-b.number) })
}

func (s *Sheet) notesIn(side diff.Side, rows lines.Range) []Note {
	from := func(row int) int {
		return sort.Search(len(s.Notes), func(i int) bool {
			return cmp.Or(cmp.Compare(s.Notes[i].Side, side), s.Notes[i].Row-row) >= 0
		})
	}
	return s.Notes[from(rows.Start):from(rows.End)]
}
