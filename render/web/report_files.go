package web

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"

	"diffpress/content/parallel"
	"diffpress/diff"
	"diffpress/diff/report"
	"diffpress/render"
	"diffpress/render/web/internal/sheet"
)

// reportFiles is the part of a page that shows the files.
type reportFiles struct {
	Cards   []*fileCard // in reading order
	Reasons []sheet.Reason
	Rules   []reportRule

	whole    *report.Report
	report   *report.Report       // flat, with what was opened among the files
	repacked []*report.File       // which have no card
	byFile   []*fileCard          // as the report's Files
	byPath   map[string]*fileCard // a renamed file by its old path too, unless another has that now
	store    sheet.Store

	views  []any        // as sections
	linked []sheet.Link // from the overview

	linkedBySections int // how many of those, which are the first
}

// newReportFiles lays out the files' rows, which is all that the blocks need. The rest is for annotate.
func newReportFiles(whole *report.Report, options PageOptions) *reportFiles {
	rep, repacked := whole.Flat()
	rep = rep.WithCommitFiles()
	f := &reportFiles{
		whole: whole, repacked: repacked,
		Cards: make([]*fileCard, len(rep.Files)), Reasons: foldReasons(rep.Folds),
		report: rep, byFile: make([]*fileCard, len(rep.Files)), byPath: map[string]*fileCard{},
	}
	alignments := rep.Align()
	parallel.Each(len(rep.Files), func(position int) {
		index := rep.ReadingOrder[position]
		var rows *sheet.Sheet
		if alignments[index] != nil {
			rows = sheet.New(alignments[index], fileAnchor(rep.Files[index].Path()), options.OmitContext)
		}
		card := newFileCard(rep.Files[index], rows, f.Reasons)
		card.position = position
		f.Cards[position] = card
		f.byFile[index] = card
	})
	for _, card := range f.Cards {
		if card.rows == nil {
			continue
		}
		f.store.Add(card.rows)
		if card.rows.WithoutNames != nil {
			card.nameless = sheet.New(card.rows.WithoutNames, card.ID, true)
			f.store.Add(card.nameless)
		}
	}
	return f
}

// annotate adds what the report says about the rows: images, notes, rules and the overview's sections.
func (f *reportFiles) annotate() {
	images := imagesPerPage
	for _, card := range f.Cards {
		images -= card.addImages(images)
		if old := card.file.Old; old != nil && f.byPath[old.Path] == nil {
			f.byPath[old.Path] = card
		}
		f.byPath[card.file.Path()] = card
	}
	f.addNotes()
	f.addRules()
	for _, section := range sections {
		f.views = append(f.views, section.build(f))
	}
	f.linkedBySections = len(f.linked)
}

// writeCatalog writes what the script needs to know besides the rows' text, as the theme's catalog.js describes it.
// It goes card by card, since the numbers of all sheets together can take a hundred megabytes.
func (f *reportFiles) writeCatalog(w io.Writer) {
	write := func(before string, value any) {
		data, _ := json.Marshal(value) // strings and numbers always encode
		io.WriteString(w, before)
		w.Write(data)
	}
	io.WriteString(w, `{"files":[`)
	separator := ""
	for _, card := range f.Cards {
		if card.rows != nil {
			card.Sheet = f.notedRows(card).Data()
		}
		if card.nameless != nil {
			card.WithoutNames = card.nameless.Data()
		}
		write(separator, card)
		card.Sheet = nil
		card.WithoutNames = nil
		separator = ","
	}
	write(`],"reasons":`, f.Reasons)
	write(`,"rules":`, f.Rules)
	io.WriteString(w, "}")
}

// fileAnchor is part of a page's stable addresses.
func fileAnchor(path string) string {
	sum := sha256.Sum256([]byte(path))
	return fmt.Sprintf("f-%x", sum[:6])
}

// locate finds the card for a place, or nil, and the side of it that the place is on.
func (f *reportFiles) locate(place diff.Place) (*fileCard, diff.Side) {
	card := f.byPath[place.Path]
	side := place.On()
	if card != nil && card.file.Source(side) == nil {
		side = diff.New - side
	}
	return card, side
}

// link leads from the overview to a place, or nowhere if that is in no changed file.
func (f *reportFiles) link(place diff.Place) sheet.Link {
	f.linked = append(f.linked, f.noteLink(place))
	return f.linked[len(f.linked)-1]
}

// noteLink is link for a note, which is seldom among the plain rows and then brings its own target.
func (f *reportFiles) noteLink(place diff.Place) sheet.Link {
	switch card, side := f.locate(place); {
	case card == nil:
		return sheet.Link{Name: render.Visible(place.Path)}
	case card.rows == nil || place.Line == 0:
		return sheet.Link{Name: card.Path, Address: "#" + card.ID}
	default:
		return card.rows.Link(card.Path, side, place.Line, place.Column)
	}
}

// note puts a note under the row of a place, if the page has one.
func (f *reportFiles) note(place diff.Place, note sheet.Note) {
	if card, side := f.locate(place); card != nil && card.rows != nil && place.Line > 0 {
		card.rows.AddNote(side, place.Line-1, place.Column, note)
	}
}
