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
// It is the first view of the theme's layout.js.
func (p *Plain) Layout(s *Sheet, reasons []Reason) {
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
	p.Printf("</div>")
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
