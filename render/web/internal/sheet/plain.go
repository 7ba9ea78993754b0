package sheet

import (
	"encoding/binary"
	"fmt"
	"html"
	"strconv"

	"diffpress/diff"
	"diffpress/diff/align"
	"diffpress/diff/lines"
	"diffpress/render"
)

// styleClasses are the CSS classes of the styles below marked.
var styleClasses = [...]string{comment: "c", literal: "s", numeral: "n", keyword: "k", name: "t", escape: "x"}

// endingClasses end the start tag of a row's code.
var endingClasses = [...]string{endsLine: ">", continues: " class=continues>", endsFile: " class=unended>"}

// A Plain writes rows as HTML that needs no script and no minifying, until it has reached its limit.
// The theme's row.js draws the same elements.
type Plain struct {
	HTML    []byte
	Limit   int // bytes; what would start past it is left out
	Changed int // how many changed lines were written
	painter painter
	anchors anchors
}

// Full reports whether the limit is reached.
func (p *Plain) Full() bool { return len(p.HTML) >= p.Limit }

// Printf appends markup. The caller escapes its arguments.
func (p *Plain) Printf(format string, args ...any) { p.HTML = fmt.Appendf(p.HTML, format, args...) }

// Example writes the changed rows of some old and new lines.
func (p *Plain) Example(s *Sheet, old, new lines.Range) {
	bare := &Sheet{Alignment: s.Alignment, CRLF: s.CRLF}
	rows := lines.Edit{Old: s.Rows[diff.Old].RangeOf(old), New: s.Rows[diff.New].RangeOf(new)}
	p.changes(bare, []align.Step{{State: align.ToRead, Edit: rows, Paired: rows.Old.Len() == rows.New.Len()}})
}

// changes writes adjacent steps as git would: all that was removed, then all that was added.
func (p *Plain) changes(s *Sheet, steps []align.Step) {
	for _, side := range diff.Sides {
		for _, step := range steps {
			if p.Full() {
				return
			}
			p.painter.words.Mark(s.Alignment, step)
			for row := side.Of(step.Edit).Start; row < side.Of(step.Edit).End && !p.Full(); row++ {
				rows := [2]int{-1, -1}
				rows[side] = row
				p.row(s, step.State, rows)
			}
		}
	}
}

func (p *Plain) unchanged(s *Sheet, step align.Step, from, to int) {
	p.painter.words.Mark(s.Alignment, step)
	for i := from; i < to && !p.Full(); i++ {
		p.row(s, align.Unchanged, [2]int{step.Old.Start + i, step.New.Start + i})
	}
}

// row writes one row, given by its number on each side or -1.
func (p *Plain) row(s *Sheet, state align.State, rows [2]int) {
	side := diff.New
	class := "row"
	tag := "code"
	switch {
	case state == align.LeftOut:
		side = diff.Old
		class = "row left"
		tag = "del"
	case rows[diff.New] < 0:
		side = diff.Old
		class = "row del"
		tag = "del"
	case rows[diff.Old] < 0:
		class = "row ins"
		tag = "ins"
	}
	start := len(p.HTML)
	p.HTML = append(append(append(p.HTML, `<span class="`...), class...), '"')
	for side, attribute := range [...]string{diff.Old: " data-old=", diff.New: " data-new="} {
		if rows[side] < 0 {
			continue
		}
		p.anchors.rowAt(start, s, diff.Side(side), rows[side])
		line, starts := s.Rows[side].LineOf(rows[side])
		p.HTML = append(p.HTML, attribute...)
		if !starts {
			p.HTML = append(p.HTML, "↳"...)
			continue
		}
		p.HTML = strconv.AppendInt(p.HTML, int64(line+1), 10)
		if state == align.ToRead {
			p.Changed++
		}
	}
	p.HTML = append(p.HTML, '>')
	span := lines.Range{Start: rows[side], End: rows[side] + 1}
	p.painter.styles = p.painter.styles[:0]
	p.painter.paint(s, side, span)
	p.code(tag, s.Rows[side].Slice(span.Start, span.End), p.painter.styles)
	for _, note := range s.notesIn(side, span) {
		p.note(note)
	}
	p.HTML = append(p.HTML, "</span>"...)
}

func (p *Plain) code(tag, text string, styles []byte) {
	ending := styles[len(styles)-1]
	p.HTML = append(append(p.HTML, '<'), tag...)
	p.HTML = append(p.HTML, endingClasses[ending]...)
	for len(styles) > 1 {
		value, size := binary.Uvarint(styles)
		styles = styles[size:]
		length := int(value >> styleBits)
		style := int(value % styleLimit)
		p.stretch(text[:length], style&^marked, style&marked != 0)
		text = text[length:]
	}
	p.HTML = append(append(append(p.HTML, "</"...), tag...), '>')
}

func (p *Plain) stretch(text string, style int, isMarked bool) {
	tag := "span"
	if isMarked {
		tag = "mark"
	}
	switch {
	case style == usualCR:
		p.Printf("<span class=cr></span>")
	case style == escape:
		p.Printf("<%s class=x>%s</%[1]s>", tag, render.InvisibleLabel(text))
	case style != plain:
		p.Printf("<%s class=%s>%s</%[1]s>", tag, styleClasses[style], html.EscapeString(text))
	case isMarked:
		p.Printf("<mark>%s</mark>", html.EscapeString(text))
	default:
		p.HTML = append(p.HTML, html.EscapeString(text)...)
	}
}

func (p *Plain) note(note Note) {
	p.Printf(`<span class="note %s">%s`, note.Class, html.EscapeString(note.Text))
	p.anchors.wanted = append(p.anchors.wanted, note.Links...)
	for _, link := range note.Links {
		p.Printf(` <a href="%s">%s</a>`, html.EscapeString(link.Href()), html.EscapeString(link.Text()))
	}
	p.HTML = append(p.HTML, "</span>"...)
}
