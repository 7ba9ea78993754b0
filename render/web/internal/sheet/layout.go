package sheet

import (
	"html"
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/align"
	"diffpress/diff/lines"
	"diffpress/diff/phrase"
	"diffpress/render"
)

// markerTwins is how many links to moved or repeated lines a marker shows. The rest show when it is opened.
const markerTwins = 2

// A Reason is what a marker says of a fold.
type Reason struct {
	Label  string `json:"label"`
	Detail string `json:"detail,omitempty"` // said where it is the marker's only fold
}

// hidden is what one marker stands for.
type hidden struct {
	unchanged, folded int
	folds             []int
	twins             []Note
}

// Layout writes the rows to read with their context, and one marker for all that lies between two of them.
// It is the first view of the theme's layout.js. Past the limit it writes only the rows that links lead to.
func (p *Plain) Layout(s *Sheet, reasons []Reason, links []Link) {
	shows := func(i int) bool {
		return i >= 0 && i < len(s.Steps) && (s.Steps[i].State == align.ToRead || s.Steps[i].State == align.LeftOut)
	}
	// An edit gets its context if any of it shows.
	editShows := func(i, direction int) bool {
		for i += direction; i >= 0 && i < len(s.Steps) && s.Steps[i].State >= align.Folded; {
			i += direction
		}
		return shows(i)
	}
	if s.CRLF {
		p.Printf(`<div class="rows crlf">`)
	} else {
		p.Printf("<div class=rows>")
	}
	var pending hidden
	flush := func(heading string) {
		p.marker(s, pending, reasons, heading)
		pending = hidden{}
	}
	for i := 0; i < len(s.Steps) && !p.Full(); i++ {
		switch step := s.Steps[i]; {
		case shows(i):
			first := i
			for shows(i+1) && s.Steps[i+1].State == step.State {
				i++
			}
			flush(s.HeadingAt(step.Old.Start))
			p.changes(s, s.Steps[first:i+1])
		case step.State == align.Unchanged:
			rows := step.New.Len()
			head := 0
			tail := 0
			if editShows(i, -1) {
				head = min(rows, lines.Context)
			}
			if editShows(i, 1) {
				tail = min(rows-head, lines.Context)
			}
			if head > 0 {
				flush(s.HeadingAt(step.Old.Start))
				p.unchanged(s, step, 0, head)
			}
			pending.unchanged += rows - head - tail
			if tail > 0 {
				flush(s.HeadingAt(step.Old.End - tail))
				p.unchanged(s, step, rows-tail, rows)
			}
		default:
			pending.add(s, step)
		}
	}
	flush("")
	if p.Full() {
		p.linkedRows(s, links)
	}
	p.Printf("</div>")
}

// linkedRows says that a file is cut short, and adds the rows of the links that lead past the cut.
func (p *Plain) linkedRows(s *Sheet, links []Link) {
	var wanted [2][]int
	for _, side := range diff.Sides {
		for _, link := range links {
			if link.Address != s.address(side) {
				continue
			}
			if row := s.RowOf(side, link.Line-1, link.Column); row > p.anchors.lastRow(link.Address) {
				wanted[side] = append(wanted[side], row)
			}
		}
		slices.Sort(wanted[side])
		wanted[side] = slices.Compact(wanted[side])
	}
	label := "The rest of this file needs scripts"
	if len(wanted[diff.Old])+len(wanted[diff.New]) > 0 {
		label += ", but for these lines"
	}
	p.Printf("<div class=marker><span class=label>%s</span></div>", label)
	for _, step := range s.Steps {
		isMarked := false
		for _, side := range diff.Sides {
			for len(wanted[side]) > 0 && wanted[side][0] < side.Of(step.Edit).End {
				if !isMarked {
					p.painter.words.Mark(s.Alignment, step)
					isMarked = true
				}
				p.row(s, step.State, rowsAt(step, side, wanted[side][0]))
				wanted[side] = wanted[side][1:]
			}
		}
	}
}

// rowsAt gives a row its number on each side, or -1.
func rowsAt(step align.Step, side diff.Side, row int) [2]int {
	rows := [2]int{-1, -1}
	rows[side] = row
	if step.State == align.Unchanged {
		offset := row - side.Of(step.Edit).Start
		rows = [2]int{step.Old.Start + offset, step.New.Start + offset}
	}
	return rows
}

func (h *hidden) add(s *Sheet, step align.Step) {
	h.folded += step.Old.Len() + step.New.Len()
	h.folds = append(h.folds, int(step.State-align.Folded))
	for _, side := range diff.Sides {
		for _, note := range s.notesIn(side, side.Of(step.Edit)) {
			if note.Class == "twin" && len(h.twins) < markerTwins {
				h.twins = append(h.twins, note)
			}
		}
	}
}

func (p *Plain) marker(s *Sheet, h hidden, reasons []Reason, heading string) {
	if h.unchanged+h.folded == 0 || p.Full() {
		return
	}
	noun := "line"
	if s.Rows[diff.Old].Broken != nil || s.Rows[diff.New].Broken != nil {
		noun = "row"
	}
	class := "marker"
	label := phrase.Count(h.unchanged, "unchanged "+noun)
	if h.folded > 0 {
		class = "marker folded"
		label = phrase.Count(h.folded, "folded "+noun)
		if h.unchanged > 0 {
			label += " and " + phrase.Number(h.unchanged) + " unchanged"
		}
		label += ": " + Explain(h.folds, reasons)
	}
	p.Printf(`<div class="%s"><span class=label>%s</span>`, class, html.EscapeString(label))
	for _, note := range h.twins {
		p.note(note)
	}
	if heading != "" {
		p.Printf("<code>%s</code>", html.EscapeString(render.Visible(heading)))
	}
	p.Printf("</div>")
}

// Explain says in a few words why the lines of some folds are folded.
func Explain(folds []int, reasons []Reason) string {
	if only := reasons[folds[0]]; only.Detail != "" && slices.Min(folds) == slices.Max(folds) {
		return only.Label + " " + only.Detail
	}
	var labels []string
	for _, fold := range folds {
		if !slices.Contains(labels, reasons[fold].Label) {
			labels = append(labels, reasons[fold].Label)
		}
	}
	return strings.Join(labels, ", ")
}
