package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"diffpress/diff"
)

// anchors remembers where files and rows stand in plain HTML, and which of them something links to.
// An id on every row would make the page a fifth larger.
type anchors struct {
	files  map[string]int // the offset of each, by its address
	sides  map[string]*writtenSide
	wanted []Link
}

type writtenSide struct {
	sheet         *Sheet
	side          diff.Side
	rows, offsets []int // ascending
}

func (a *anchors) rowAt(offset int, s *Sheet, side diff.Side, row int) {
	if a.sides == nil {
		a.sides = map[string]*writtenSide{}
	}
	written := a.sides[s.address(side)]
	if written == nil {
		written = &writtenSide{sheet: s, side: side}
		a.sides[s.address(side)] = written
	}
	written.rows = append(written.rows, row)
	written.offsets = append(written.offsets, offset)
}

// lastRow returns the last row that is written of one side of a file, or -1.
func (a *anchors) lastRow(address string) int {
	if written := a.sides[address]; written != nil {
		return written.rows[len(written.rows)-1]
	}
	return -1
}

// StartFile says that the element with a file's anchor comes next.
func (p *Plain) StartFile(anchor string) {
	if p.anchors.files == nil {
		p.anchors.files = map[string]int{}
	}
	p.anchors.files["#"+anchor] = len(p.HTML)
}

// AddAnchors gives a target to the given links and to those of the notes, so that they work without a script:
// the row, or else the next one that is written, or else the file, or else the end of all rows.
func (p *Plain) AddAnchors(links []Link) {
	type anchor struct {
		offset int
		href   string
	}
	var found []anchor
	for _, link := range append(p.anchors.wanted, links...) {
		if !strings.HasPrefix(link.Address, "#f-") {
			continue
		}
		offset, isWritten := p.anchors.files[strings.TrimRight(link.Address, "-LR")]
		if isWritten && link.Line == 0 {
			continue
		} else if !isWritten {
			offset = len(p.HTML)
		} else if w := p.anchors.sides[link.Address]; w != nil {
			at, _ := slices.BinarySearch(w.rows, w.sheet.RowOf(w.side, link.Line-1, link.Column))
			offset = w.offsets[min(at, len(w.rows)-1)]
		}
		found = append(found, anchor{offset, link.Href()})
	}
	slices.SortFunc(found, func(a, b anchor) int { return cmp.Or(a.offset-b.offset, strings.Compare(a.href, b.href)) })
	html := make([]byte, 0, len(p.HTML))
	done := 0
	for _, a := range slices.Compact(found) {
		html = fmt.Appendf(append(html, p.HTML[done:a.offset]...), "<a id=%s></a>", a.href[1:])
		done = a.offset
	}
	p.HTML = append(html, p.HTML[done:]...)
}
