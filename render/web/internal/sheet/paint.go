package sheet

import (
	"encoding/binary"
	"sort"
	"strings"
	"unicode/utf8"

	"diffpress/diff"
	"diffpress/diff/align"
	"diffpress/diff/lines"
	"diffpress/diff/token"
	"diffpress/render"
)

// A row's styles are varints: length<<styleBits | style for each stretch of its bytes, then its ending.
// The theme's blocks.js and row.js read them.
const (
	plain = iota
	comment
	literal
	numeral
	keyword
	name
	escape     // one character that cannot be seen, or one byte that is not UTF-8
	usualCR    // ends a line of a CRLF file, and is not shown
	marked     = 8
	styleBits  = 4
	styleLimit = 1 << styleBits
)

// The endings, which are below styleLimit because no stretch is empty.
const (
	endsLine = iota // an LF follows
	continues
	endsFile // without an LF
)

var kindStyles = [...]byte{
	token.Comment: comment, token.Doc: comment, token.String: literal, token.Regexp: literal,
	token.Number: numeral, token.Keyword: keyword, token.Name: name,
}

// A painter works out the styles of rows. It serves one goroutine.
type painter struct {
	words  align.Words
	styles []byte
}

// paint appends the styles of some rows, in one pass over their bytes, spans and the words last marked.
func (p *painter) paint(s *Sheet, side diff.Side, span lines.Range) {
	rows := s.Rows[side]
	marks := p.words.Changed[side]
	text := rows.Text
	spans := rows.Spans()
	at := rows.Offset(span.Start)
	spans = spans[sort.Search(len(spans), func(i int) bool { return int(spans[i].End) > at }):]
	odd := -1 // the next byte that may need an escape
	for row := span.Start; row < span.End; row++ {
		next := rows.Offset(row + 1)
		end := next
		ending := continues
		if text[end-1] == '\n' {
			end--
			ending = endsLine
		} else if end == len(text) {
			ending = endsFile
		}
		for at < end {
			for len(spans) > 0 && int(spans[0].End) <= at {
				spans = spans[1:]
			}
			for len(marks) > 0 && (marks[0].End <= at || marks[0].Len() == 0) {
				marks = marks[1:]
			}
			stop := end
			style := plain
			if len(spans) > 0 {
				if start := int(spans[0].Start); start > at {
					stop = min(stop, start)
				} else {
					stop = min(stop, int(spans[0].End))
					style = int(kindStyles[spans[0].Kind])
				}
			}
			if len(marks) > 0 {
				if marks[0].Start > at {
					stop = min(stop, marks[0].Start)
				} else {
					stop = min(stop, marks[0].End)
					style = style | marked
				}
			}
			if odd < at {
				odd = render.NextInvisible(text, at, rows.Offset(span.End))
			}
			if odd == at {
				_, size := utf8.DecodeRuneInString(text[at:end])
				stop = at + size
				style = style&marked | escape
				if s.CRLF && strings.HasPrefix(text[at:], "\r\n") {
					style = usualCR
				}
			} else {
				stop = min(stop, odd)
			}
			p.styles = binary.AppendUvarint(p.styles, uint64((stop-at)<<styleBits|style))
			at = stop
		}
		p.styles = append(p.styles, byte(ending))
		at = next
	}
}
