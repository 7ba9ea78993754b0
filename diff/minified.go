package diff

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"diffpress/diff/lines"
	"diffpress/diff/token"
)

const (
	// denseLine is the length past which a line of a minified file is broken. Some minifiers wrap at 500 bytes.
	denseLine = 200

	// A piece with no statement's end in it may end after a separator from shortPiece bytes on,
	// anywhere from longPiece on, and must end at longestPiece.
	shortPiece   = 60
	longPiece    = 120
	longestPiece = 400
)

// Rows is the token view of a source: its lines, with each very long one broken into pieces.
// Breaks are only ever inserted, so the rows concatenate to the source's text.
type Rows struct {
	*Source
	Broken []BrokenLine // ascending
	starts []uint32     // of each row, then the end of the text; nil if no line is broken
}

// A BrokenLine is a line that takes several rows.
type BrokenLine struct{ Line, Row, Count int }

// Rows returns the token view of both sides, by Side. An absent side has no rows.
func (c *Change) Rows() [2]Rows {
	c.rowsOnce.Do(func() {
		limit := LongLine
		if c.Minified {
			limit = denseLine
		}
		c.rows = [2]Rows{Old: NewRows(c.Old, limit), New: NewRows(c.New, limit)}
	})
	return c.rows
}

// NewRows breaks the lines of source that are longer than limit, in linear time.
func NewRows(source *Source, limit int) Rows {
	rows := Rows{Source: source}
	if source == nil {
		return rows
	}
	text := source.Lines
	indexed := 0
	index := func(end int) {
		for ; indexed < end; indexed++ {
			rows.starts = append(rows.starts, uint32(text.Offset(indexed)))
		}
	}
	for line := range text.Len() {
		if len(text.Line(line)) > limit {
			if rows.starts == nil {
				rows.starts = make([]uint32, 0, text.Len()+len(source.Text)/shortPiece)
			}
			index(line + 1)
			first := len(rows.starts) - 1
			rows.starts = appendBreaks(rows.starts, strings.TrimRight(text.Line(line), "\r\n"), text.Offset(line))
			rows.Broken = append(rows.Broken, BrokenLine{line, first, len(rows.starts) - first})
		}
	}
	if rows.Broken != nil {
		index(text.Len() + 1)
		rows.starts = slices.Clone(rows.starts) // without the spare room
	}
	return rows
}

// appendBreaks chooses by the nearby bytes alone, and not by position, so that after
// an edit both versions of a line soon break at the same places again.
func appendBreaks(starts []uint32, line string, offset int) []uint32 {
	var recent uint32 // a hash whose top bits depend on the last eight bytes
	var marks uint32  // likewise of the last eight marks, which a renaming leaves alone
	start := 0
	for at := 1; at < len(line); at++ {
		before := line[at-1]
		length := at - start
		recent = recent<<4 + uint32(before)*0x9e3779b1
		withMark := marks<<4 + uint32(before)*0x9e3779b1
		if !token.IsWordByte(before) { // with no more in it, this compiles to no jump
			marks = withMark
		}
		if !mayEndPiece[before] && (length < longPiece || recent>>26 != 0 && length < longestPiece) {
			continue
		}
		cut := endsStatement(before) && !closes(line[at]) ||
			length >= shortPiece && (before == ',' || before == ' ') && marks>>31 == 0 ||
			length >= longPiece && recent>>26 == 0 ||
			length >= longestPiece
		if cut && (startsCharacter(line, at) || length >= LongLine && utf8.RuneStart(line[at])) {
			starts = append(starts, uint32(offset+at))
			start = at
		}
	}
	return starts
}

var mayEndPiece = [256]bool{';': true, '{': true, '}': true, ',': true, ' ': true}

func endsStatement(b byte) bool { return b == ';' || b == '{' || b == '}' }

func closes(b byte) bool { return b == ';' || b == '}' || b == ')' || b == ']' || b == ',' }

// startsCharacter is cautious: it keeps marks, joiners and symbols such as emoji with what precedes them.
func startsCharacter(line string, at int) bool {
	r, size := utf8.DecodeRuneInString(line[at:])
	return r < utf8.RuneSelf || unicode.IsLetter(r) || size == 1 && utf8.RuneStart(line[at])
}

// Len returns the number of rows.
func (r Rows) Len() int {
	if r.Source == nil {
		return 0
	}
	return r.RowOf(r.Lines.Len())
}

// Offset returns the byte at which a row starts. Offset(Len()) is the end of the text.
func (r Rows) Offset(row int) int {
	if r.starts == nil {
		return r.Lines.Offset(row)
	}
	return int(r.starts[row])
}

// Slice returns the rows from first up to end as one string.
func (r Rows) Slice(first, end int) string { return r.Text[r.Offset(first):r.Offset(end)] }

// RowOf returns the first row of a line, or Len() for the line after the last.
func (r Rows) RowOf(line int) int {
	after := sort.Search(len(r.Broken), func(i int) bool { return r.Broken[i].Line >= line })
	if after == 0 {
		return line
	}
	last := r.Broken[after-1]
	return last.Row + last.Count + line - last.Line - 1
}

// LineOf returns the line that a row is part of, and whether the row starts it.
func (r Rows) LineOf(row int) (line int, starts bool) {
	if r.starts == nil {
		return row, true
	}
	line = r.Lines.LineAt(r.Offset(row))
	return line, r.Lines.Offset(line) == r.Offset(row)
}

// RangeOf returns the rows of a range of lines.
func (r Rows) RangeOf(span lines.Range) lines.Range {
	return lines.Range{Start: r.RowOf(span.Start), End: r.RowOf(span.End)}
}

// CompareRows narrows an edit of rows down to the rows that differ.
func CompareRows(differ *lines.Differ, rows [2]Rows, edit lines.Edit) []lines.Edit {
	texts := func(rows Rows, span lines.Range) []string {
		texts := make([]string, span.Len())
		for i := range texts {
			texts[i] = rows.Slice(span.Start+i, span.Start+i+1)
		}
		return texts
	}
	edits := slices.Clone(differ.Items(texts(rows[Old], edit.Old), texts(rows[New], edit.New)))
	for i, e := range edits {
		edits[i].Old = lines.Range{Start: edit.Old.Start + e.Old.Start, End: edit.Old.Start + e.Old.End}
		edits[i].New = lines.Range{Start: edit.New.Start + e.New.Start, End: edit.New.Start + e.New.End}
	}
	return edits
}
