package web

import (
	"fmt"
	"html"
	"html/template"
	"slices"
	"strings"

	"diffpress/diff/phrase"
	"diffpress/diff/report"
	"diffpress/render/web/internal/sheet"
)

// What a page holds as plain HTML is bounded in bytes, since the blocks hold it all again.
const (
	plainRowsLimit = 200 << 10
	plainListLimit = 120 << 10
	plainDataLimit = 24 << 10 // of one file that is not logic, which could else take all the room
	plainLinks     = 150      // lines that the overview links to, which are written past the limit
	plainAnchors   = 1000     // files
)

// plainRows writes the first cards for readers without scripts. The theme's file.js draws the same with controls.
func (f *reportFiles) plainRows() *sheet.Plain {
	out := &sheet.Plain{Limit: plainRowsLimit}
	links := f.linksByFile()
	for _, card := range f.Cards {
		out.Limit = plainRowsLimit
		if out.Full() && links[card.ID] == nil {
			continue
		}
		if card.file.Kind != report.Logic {
			out.Limit = min(out.Limit, len(out.HTML)+plainDataLimit)
		}
		card.isPlain = true
		out.StartFile(card.ID)
		out.Printf(`<section class="file %s" id=%s><header><h3>%s</h3><span class=about>`,
			card.Status, card.ID, html.EscapeString(card.Title))
		for _, badge := range card.Badges {
			out.Printf(`<span class="badge %s">%s</span>`, badge.Class, html.EscapeString(badge.Text))
		}
		if card.Folded != "" && links[card.ID] == nil {
			out.Printf("<span class=why>%s</span></span>%s</header></section>",
				html.EscapeString(card.Folded), card.counts())
			continue
		}
		out.Printf("</span>%s</header>", card.counts())
		for _, fact := range card.Facts {
			out.Printf("<div class=fact>%s</div>", html.EscapeString(fact))
		}
		out.Printf("%s", card.plainPlaces())
		if card.rows != nil {
			out.Layout(f.notedRows(card), f.Reasons, links[card.ID])
		}
		out.Printf("</section>")
	}
	// Links from elsewhere name files too.
	for _, card := range f.Cards[:min(len(f.Cards), plainAnchors)] {
		f.linked = append(f.linked, sheet.Link{Address: "#" + card.ID})
	}
	out.AddAnchors(f.linked)
	return out
}

// linksByFile returns the first of the overview's links to lines, by their files' anchors.
// Those of the findings and the metadata go before those of the other sections, which can be many.
func (f *reportFiles) linksByFile() map[string][]sheet.Link {
	byFile := map[string][]sheet.Link{}
	room := plainLinks
	for _, link := range slices.Concat(f.linked[f.linkedBySections:], f.linked[:f.linkedBySections]) {
		if link.Line > 0 && room > 0 {
			anchor := strings.TrimRight(strings.TrimPrefix(link.Address, "#"), "-LR")
			byFile[anchor] = append(byFile[anchor], link)
			room--
		}
	}
	return byFile
}

// plainList lists the files by path, with links to those that plainRows wrote. It also says how many did not fit.
func (f *reportFiles) plainList() (template.HTML, int) {
	var list strings.Builder
	for i, card := range f.byFile {
		if list.Len() >= plainListLimit {
			return template.HTML(list.String()), len(f.byFile) - i
		}
		href := ""
		if card.isPlain {
			href = " href=#" + card.ID
		}
		fmt.Fprintf(&list, "<a%s class=%s><span class=name>%s</span> %s</a>",
			href, card.Status, html.EscapeString(card.Title), card.counts())
	}
	return template.HTML(list.String()), 0
}

func (c *fileCard) counts() string {
	return "<span class=counts><span class=plus>+" + phrase.Number(c.Added) +
		"</span> <span class=minus>-" + phrase.Number(c.Deleted) + "</span></span>"
}
