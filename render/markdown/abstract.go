package markdown

import (
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/finding"
	"diffpress/diff/lines"
	"diffpress/diff/report"
	"diffpress/diff/signal"
)

// An Abstract is what the summary says of a pair beyond its findings. It takes some kilobytes, keeps none of
// the packages' text alive, and survives a round trip through JSON. Its text is Markdown or has been made visible.
type Abstract struct {
	Evidence   map[string]string // what stands at the first place of each finding
	InBinary   []string          `json:",omitempty"` // those of the places whose line is only one of our listing of a binary
	Breaks     Excerpt
	Notes      Notes
	Metadata   Excerpt
	BuildOnly  Excerpt
	Code       Code
	OtherFiles []string

	// Likeness is equal for pairs with like changes, and empty for large ones.
	Likeness string
}

// An Excerpt is the first items of a list, as Markdown.
type Excerpt struct {
	Items []string
	Total int
}

// keptItems is how many items of one list an abstract keeps.
const keptItems = 20

// add counts an item, and words it only if it is kept.
func (e *Excerpt) add(item func() string) {
	e.Total++
	if len(e.Items) < keptItems {
		e.Items = append(e.Items, item())
	}
}

// addExcerpt gives the first few items room in an early tier, and the others with the rest.
func (a account) addExcerpt(title string, of noun, e Excerpt, early tier, few int) {
	list := a.list(title, of, e.Total)
	for i, item := range e.Items {
		t := forRest
		if i < few {
			t = early
		}
		list.add(a.tier(t), 1, "- "+item+"\n")
	}
}

// NewAbstract takes from a report what the summary needs.
func NewAbstract(whole *report.Report) *Abstract {
	r, _ := whole.Flat()
	a := &Abstract{
		Evidence: map[string]string{}, Breaks: newBreaks(r), Notes: newNotes(whole.Changelog),
		Metadata: newMetadata(r), Code: newCode(r), OtherFiles: otherFiles(r), Likeness: likeness(r),
	}
	if a.Code.Builds.Diff == "" {
		a.BuildOnly = newBuildOnly(r)
	}
	pair := finding.NewPair(whole)
	for _, found := range pair.Findings() {
		if len(found.Places) == 0 {
			continue
		}
		first := found.Places[0]
		a.Evidence[where(first)] = evidenceAt(r, first)
		if f := fileAt(whole, first.Path); f != nil && f.Binary {
			a.InBinary = append(a.InBinary, where(first))
		}
	}
	return a
}

func fileAt(r *report.Report, path string) *report.File {
	at, found := slices.BinarySearchFunc(r.Files, path, func(f *report.File, path string) int {
		return strings.Compare(f.Path(), path)
	})
	if !found {
		return nil
	}
	return r.Files[at]
}

func evidenceAt(r *report.Report, place diff.Place) string {
	f := fileAt(r, place.Path)
	if f == nil || place.Line == 0 || place.Line > f.Lines(place.On()).Len() {
		return ""
	}
	line := f.Lines(place.On()).Line(place.Line - 1)
	if lead := lineWidth / 4; place.Column > lead {
		runes := []rune(line)
		line = "…" + string(runes[min(len(runes), place.Column-lead):])
	}
	return clip(withArguments(strings.TrimSpace(line), f.Lines(place.On()), place.Line))
}

// withArguments continues a line that leaves a call open, such as "exec(", with the lines from next on.
func withArguments(line string, text lines.Text, next int) string {
	const mostLines = 8
	for end := min(next+mostLines, text.Len()); next < end && len(line) < lineWidth; next++ {
		if strings.Count(line, "(") <= strings.Count(line, ")") {
			break
		}
		line += " " + strings.TrimSpace(text.Line(next))
	}
	return line
}

// newBuildOnly quotes the changes that only built files have, each to its end.
func newBuildOnly(r *report.Report) Excerpt {
	const most = 8
	e := Excerpt{Total: r.Builds.Places}
	for _, p := range r.BuildOnly(most) {
		verb := " has "
		if p.On() == diff.Old {
			verb = " lost "
		}
		text := fileAt(r, p.Path).Lines(p.On()).String()
		run := clipTo(text[p.Start:p.End], 4*lineWidth)
		if !strings.Contains(run, "\n") { // then the rest of the line is what tells what it does
			run = p.Text
		}
		e.Items = append(e.Items, where(p.Place)+verb+codeSpan(strings.Join(strings.Fields(run), " ")))
	}
	return e
}

// buildOnly quotes such changes as the evidence of a signal. Without one they are mostly a compiler's leftovers,
// which a summary of many pairs only counts.
func (a account) buildOnly() {
	of := noun{"change to built files", "changes to built files"}
	e := a.abstract.BuildOnly
	if slices.ContainsFunc(a.findings, func(f finding.Finding) bool { return f.ID == signal.BuildOnly }) {
		a.addExcerpt("Only in built files, and in no source", of, e, forEvidence, 2)
		return
	}
	if len(a.summary.Pairs) > 1 {
		e.Items = nil
	}
	a.addExcerpt("Changes to built files", of, e, forRest, 0)
}
