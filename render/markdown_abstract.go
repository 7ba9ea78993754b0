package render

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/meta"
	"diffpress/diff/report"
)

// How much of a report an abstract keeps.
const (
	abstractChanges = 60
	abstractEdits   = 5
	excerptLines    = 80 // in all
	excerptPerFile  = 30
	excerptPerSide  = 12  // of one edit
	excerptWidth    = 200 // bytes of a line, or of a value in the metadata
)

// An Abstract is what Markdown says about a pair beyond its summary. It takes a few kilobytes,
// keeps none of the packages' text alive, and survives a round trip through JSON.
type Abstract struct {
	Changes          []meta.Change
	MoreChanges      int
	MetadataNotes    []string
	OldSize, NewSize meta.Size
	Edits            []RepeatedEdit
	MoreEdits        int
	BuildOnly        []BuildPlace
	Excerpts         []Excerpt
}

// A RepeatedEdit is a rule that explains many lines.
type RepeatedEdit struct {
	Summary string // whole, since a fold has already cut it around the difference
	Legend  string
	Lines   int
}

// An Excerpt is the first lines to read of one file, as a diff.
type Excerpt struct {
	Path  string
	Diff  string
	Lines int // how many lines to read it shows
}

// NewAbstract takes from a report what Markdown needs.
func NewAbstract(r *report.Report) *Abstract {
	a := &Abstract{OldSize: r.Metadata.OldSize, NewSize: r.Metadata.NewSize, MetadataNotes: storable(r.Metadata.Notes)}

	// What a user of the package never installs or runs comes last, and is the first to go.
	changes := slices.Clone(r.Metadata.Changes)
	minor := func(c meta.Change) int {
		if c.Scope == meta.ForDev || c.Kind == meta.Script && !strings.HasSuffix(c.Name, "install") {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(changes, func(a, b meta.Change) int { return minor(a) - minor(b) })
	for _, c := range changes[:min(len(changes), abstractChanges)] {
		from := differenceStart(c.Old, c.New)
		a.Changes = append(a.Changes, meta.Change{Kind: c.Kind, Scope: c.Scope, Name: clip(c.Name, 0), Old: clip(c.Old, from), New: clip(c.New, from)})
	}
	a.MoreChanges = len(changes) - len(a.Changes)

	for _, f := range r.Folds {
		if f.Recurring && len(a.Edits) < abstractEdits {
			a.Edits = append(a.Edits, RepeatedEdit{strings.Clone(Visible(f.Summary)), f.Legend(), f.Lines})
		} else if f.Recurring {
			a.MoreEdits++
		}
	}
	a.BuildOnly = buildPlaces(r)
	room := excerptLines
	for _, i := range r.ReadingOrder {
		if room < excerptPerSide {
			break
		}
		if build := r.Files[i].Build; build != nil && build.NotTraced == "" { // its source is shown, and what that leaves
			continue
		}
		if e := excerpt(r.Files[i], min(room, excerptPerFile)); e.Lines > 0 {
			a.Excerpts, room = append(a.Excerpts, e), room-max(e.Lines, excerptPerSide/2)
		}
	}
	return a
}

// excerpt writes a file's first edits, each with the line above it. Folded lines are left out of all but short edits.
func excerpt(f *report.File, room int) Excerpt {
	e := Excerpt{Path: Visible(f.Path())}
	var text strings.Builder
	for _, edit := range f.Edits {
		old, new := linesToRead(f.ToRead[diff.Old], edit.Old), linesToRead(f.ToRead[diff.New], edit.New)
		if len(old)+len(new) == 0 {
			continue
		}
		if e.Lines > 0 && e.Lines+len(old)+len(new) > room {
			break
		}
		e.Lines += len(old) + len(new)
		fmt.Fprintf(&text, "@@ -%d +%d @@\n", edit.Old.Start+min(edit.Old.Len(), 1), edit.New.Start+min(edit.New.Len(), 1))
		if edit.New.Start > 0 {
			text.WriteString(" " + clip(f.New.Lines.Line(edit.New.Start-1), 0) + "\n")
		}
		if max(edit.Old.Len(), edit.New.Len()) <= excerptPerSide/2 { // easier to read whole than with holes
			old, new = linesToRead([]lines.Range{edit.Old}, edit.Old), linesToRead([]lines.Range{edit.New}, edit.New)
		}
		from := 0
		if len(old) > 0 && len(new) > 0 {
			from = differenceStart(f.Old.Lines.Line(old[0]), f.New.Lines.Line(new[0]))
		}
		for side, shown := range [][]int{diff.Old: old, diff.New: new} {
			writeExcerptSide(&text, f.Source(diff.Side(side)), "-+"[side], diff.Side(side).Of(edit), shown, from)
		}
	}
	e.Diff = text.String()
	return e
}

func writeExcerptSide(text *strings.Builder, source *diff.Source, sign byte, all lines.Range, shown []int, from int) {
	next := all.Start
	skipTo := func(line int) {
		if line > next {
			fmt.Fprintf(text, "%c… %s not shown\n", sign, Count(line-next, "line"))
		}
	}
	for i, line := range shown {
		if skipTo(line); i > 0 {
			from = 0
		}
		fmt.Fprintf(text, "%c%s\n", sign, clip(source.Lines.Line(line), from))
		next = line + 1
	}
	skipTo(all.End)
}

// linesToRead returns the first few lines of an edit that are not folded.
func linesToRead(toRead []lines.Range, edit lines.Range) []int {
	var found []int
	first, _ := slices.BinarySearchFunc(toRead, edit.Start, func(r lines.Range, line int) int { return r.End - 1 - line })
	for _, r := range toRead[first:] {
		if r.Start >= edit.End || len(found) == excerptPerSide {
			break
		}
		for line := max(r.Start, edit.Start); line < min(r.End, edit.End) && len(found) < excerptPerSide; line++ {
			found = append(found, line)
		}
	}
	return found
}

// differenceStart returns from where to show two long texts, so that their first difference is in view.
func differenceStart(old, new string) int {
	common := 0
	for common < min(len(old), len(new)) && old[common] == new[common] {
		common++
	}
	if max(len(old), len(new)) <= excerptWidth || common < excerptWidth/2 {
		return 0
	}
	return common - excerptWidth/4
}

// clip returns a visible piece of a line from about the given byte on, and marks what it cuts.
func clip(line string, from int) string {
	line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
	boundary := func(at int) int {
		at = min(at, len(line))
		for back := 1; back < utf8.UTFMax && at > 0 && at < len(line) && !utf8.RuneStart(line[at]); back++ {
			at--
		}
		return at
	}
	start, end := boundary(from), boundary(from+excerptWidth)
	shown := Visible(strings.ReplaceAll(line[start:end], "\t", "    "))
	if start > 0 {
		shown = "…" + shown
	}
	if end < len(line) {
		shown += "…"
	}
	return strings.Clone(shown)
}
