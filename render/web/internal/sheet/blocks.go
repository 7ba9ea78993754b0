package sheet

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"slices"
	"sort"
	"sync"

	"github.com/klauspost/compress/gzip"

	"diffpress/content/parallel"
	"diffpress/diff"
	"diffpress/diff/align"
	"diffpress/diff/lines"
)

const (
	// blockSize is the text that one block holds: enough to compress well, little enough to inflate within a frame.
	blockSize = 256 << 10
	// compression is the fastest gzip level. The next makes a page 4% smaller, in 8% more time.
	compression = 1
)

// A Store numbers the rows of all sheets in one sequence, step by step and old before new,
// and cuts that into blocks. An unchanged row is stored once.
type Store struct {
	blocks []block
	rows   int
}

type block struct {
	first, size int
	slices      []slice
}

// A slice is stored rows: those of the steps in a range, or else some of one side.
type slice struct {
	sheet *Sheet
	steps lines.Range
	side  diff.Side
	rows  lines.Range
}

// Add appends a sheet's rows.
func (st *Store) Add(s *Sheet) {
	s.first = st.rows
	for i, step := range s.Steps {
		size := 0
		count := 0
		s.eachStored(step, func(side diff.Side, rows lines.Range) {
			size += len(s.Rows[side].Slice(rows.Start, rows.End))
			count += rows.Len()
		})
		if size > blockSize && !step.Paired {
			s.eachStored(step, func(side diff.Side, rows lines.Range) { st.addRows(s, side, rows) })
			continue
		}
		b := st.open()
		b.size += size
		st.rows += count
		if n := len(b.slices); n > 0 && b.slices[n-1].sheet == s && b.slices[n-1].steps.Len() > 0 {
			b.slices[n-1].steps.End++
		} else {
			b.slices = append(b.slices, slice{sheet: s, steps: lines.Range{Start: i, End: i + 1}})
		}
	}
}

// eachStored visits the rows of a step that the store holds.
func (s *Sheet) eachStored(step align.Step, visit func(diff.Side, lines.Range)) {
	if step.State != align.Unchanged && step.Old.Len() > 0 {
		visit(diff.Old, step.Old)
	}
	if step.State == align.Unchanged && s.Sparse && step.New.Len() > 2*lines.Context {
		visit(diff.New, lines.Range{Start: step.New.Start, End: step.New.Start + lines.Context})
		visit(diff.New, lines.Range{Start: step.New.End - lines.Context, End: step.New.End})
	} else if step.New.Len() > 0 {
		visit(diff.New, step.New)
	}
}

// addRows spreads rows over as many blocks as they need.
func (st *Store) addRows(s *Sheet, side diff.Side, rest lines.Range) {
	for rest.Len() > 0 {
		b := st.open()
		rows := s.Rows[side]
		count := 1 + sort.Search(rest.Len()-1, func(i int) bool {
			return b.size+len(rows.Slice(rest.Start, rest.Start+i+1)) >= blockSize
		})
		taken := lines.Range{Start: rest.Start, End: rest.Start + count}
		b.slices = append(b.slices, slice{sheet: s, side: side, rows: taken})
		b.size += len(rows.Slice(taken.Start, taken.End))
		st.rows += count
		rest.Start += count
	}
}

func (st *Store) open() *block {
	if n := len(st.blocks); n == 0 || st.blocks[n-1].size >= blockSize {
		st.blocks = append(st.blocks, block{first: st.rows})
	}
	return &st.blocks[len(st.blocks)-1]
}

// Catalog returns the element that says what the rows are. It holds what write writes, which cannot fail.
func Catalog(write func(io.Writer)) []byte {
	return element("id=catalog", write)
}

// Write writes the top of a page, then its Catalog, and then the blocks. The last two are
// script elements that never run. The blocks are made while head makes the first two, so head may add
// notes to the sheets but change no rows. If it fails, nothing is written.
func (st *Store) Write(w io.Writer, head func() (top, catalog []byte, err error)) error {
	type part struct {
		text []byte
		err  error
	}
	return parallel.InOrder(1+len(st.blocks), func(p *packer, i int) part {
		if i > 0 {
			return part{text: p.pack(st.blocks[i-1])}
		}
		top, catalog, err := head()
		return part{append(top, catalog...), err}
	}, func(made part) error {
		if made.err == nil {
			_, made.err = w.Write(made.text)
		}
		return made.err
	})
}

// A packer keeps its buffers from one block to the next.
type packer struct {
	painter
	text []byte
}

// pack makes a block: the text of its rows, then their styles.
func (p *packer) pack(b block) []byte {
	p.text = slices.Grow(p.text[:0], b.size)
	p.styles = p.styles[:0]
	for _, part := range b.slices {
		add := func(side diff.Side, rows lines.Range) {
			p.text = append(p.text, part.sheet.Rows[side].Slice(rows.Start, rows.End)...)
			p.paint(part.sheet, side, rows)
		}
		for _, step := range part.sheet.Steps[part.steps.Start:part.steps.End] {
			p.words.Mark(part.sheet.Alignment, step)
			part.sheet.eachStored(step, add)
		}
		if part.rows.Len() > 0 {
			p.words.Mark(part.sheet.Alignment, align.Step{})
			add(part.side, part.rows)
		}
	}
	attributes := fmt.Sprintf("data-first=%d data-text=%d", b.first, len(p.text))
	return element(attributes, writing(p.text), writing(p.styles))
}

func writing(data []byte) func(io.Writer) {
	return func(w io.Writer) { _, _ = w.Write(data) } // a buffer takes every write
}

// A compressor is used for page after page, since its tables are larger than most of them.
type compressor struct {
	zip        *gzip.Writer
	compressed bytes.Buffer
}

var compressors = sync.Pool{New: func() any {
	zip, _ := gzip.NewWriterLevel(nil, compression) // the level is valid
	return &compressor{zip: zip}
}}

// element returns a script element that holds what the parts write.
func element(attributes string, parts ...func(io.Writer)) []byte {
	c := compressors.Get().(*compressor)
	defer compressors.Put(c)
	c.compressed.Reset()
	c.zip.Reset(&c.compressed)
	for _, write := range parts {
		write(c.zip)
		_ = c.zip.Flush() // which gives each part a code of its own
	}
	_ = c.zip.Close()
	text := make([]byte, 0, base64.StdEncoding.EncodedLen(c.compressed.Len())+len(attributes)+64)
	text = append(text, "<script type=application/gzip "+attributes+">"...)
	return append(base64.StdEncoding.AppendEncode(text, c.compressed.Bytes()), "</script>"...)
}
