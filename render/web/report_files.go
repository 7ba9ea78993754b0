package web

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"diffpress/diff"
	"diffpress/diff/parallel"
	"diffpress/diff/report"
	"diffpress/render"
	"diffpress/render/web/internal/sheet"
)

// reportFiles is the part of a page that shows the files. The theme's manifest.js describes its JSON.
type reportFiles struct {
	Cards   []*fileCard    `json:"files"` // in reading order
	Reasons []sheet.Reason `json:"reasons"`
	Rules   []reportRule   `json:"rules"`

	report *report.Report
	byFile []*fileCard          // as the report's Files
	byPath map[string]*fileCard // a renamed file by its old path too, unless another has that now
	store  sheet.Store

	views   []any // as sections
	answers []answer
}

func newReportFiles(rep *report.Report, options PageOptions) *reportFiles {
	f := &reportFiles{
		Cards: make([]*fileCard, len(rep.Files)), Reasons: foldReasons(rep.Folds),
		report: rep, byFile: make([]*fileCard, len(rep.Files)), byPath: map[string]*fileCard{},
	}
	alignments := rep.Align()
	parallel.Each(len(rep.Files), func(position int) {
		index := rep.ReadingOrder[position]
		var rows *sheet.Sheet
		if alignments[index] != nil {
			rows = &sheet.Sheet{Alignment: alignments[index], Sparse: options.OmitContext}
		}
		card := newFileCard(rep.Files[index], rows, f.Reasons)
		card.position, f.Cards[position], f.byFile[index] = position, card, card
	})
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
	for _, card := range f.Cards {
		if card.rows == nil {
			continue
		}
		card.rows.SortNotes()
		card.Sheet = f.store.Add(card.rows)
		if card.rows.WithoutNames != nil {
			card.WithoutNames = f.store.Add(&sheet.Sheet{Alignment: card.rows.WithoutNames, Sparse: true})
		}
	}
	return f
}

// manifest returns what the script needs to know besides the rows' text.
func (f *reportFiles) manifest() []byte {
	data, _ := json.Marshal(f) // strings and numbers always encode
	return data
}

// fileAnchor is part of a page's stable addresses.
func fileAnchor(path string) string {
	sum := sha256.Sum256([]byte(path))
	return fmt.Sprintf("f-%x", sum[:6])
}

// linkTo leads to a line, counted from 1, or to the file for line 0.
func (c *fileCard) linkTo(side diff.Side, line int) sheet.Link {
	if line == 0 {
		return sheet.Link{Name: c.Path, Address: "#" + c.ID}
	}
	return sheet.Link{Name: c.Path, Address: "#" + c.ID + [...]string{diff.Old: "-L", diff.New: "-R"}[side], Line: line}
}

// locate finds the card for a place, or nil, and the side of it that the place is on.
func (f *reportFiles) locate(place diff.Place) (*fileCard, diff.Side) {
	card, side := f.byPath[place.Path], place.On()
	if card != nil && card.file.Source(side) == nil {
		side = diff.New - side
	}
	return card, side
}

// link leads to a place, or nowhere if that is in no changed file.
func (f *reportFiles) link(place diff.Place) sheet.Link {
	if card, side := f.locate(place); card != nil {
		return card.linkTo(side, place.Line)
	}
	return sheet.Link{Name: render.Visible(place.Path)}
}
