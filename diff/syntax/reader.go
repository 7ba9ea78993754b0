// Package syntax reads code by its brackets, which is as far as the outline, the imports and the uses need to parse.
//
// A pair of brackets and all that it holds is one piece, a group, so that a statement is a short run of
// pieces however long its body is. A reader looks inside a group only if it cares what is there.
package syntax

import (
	"slices"
	"sort"
	"strings"
	"sync"

	"diffpress/diff/token"
)

// Deepest bounds what nests. Each level of brackets is scanned anew, so it also bounds how often a byte is.
const Deepest = 40

// A Reader cuts one text into runs. It belongs to one goroutine at a time.
type Reader struct {
	Language *token.Language
	Broken   bool // the text's brackets do not match, or it nests too deep

	text   string
	lex    func() []token.Span
	spans  []token.Span
	cursor *token.Cursor
	span   int // where spanFrom last was
	depth  int
}

// NewReader returns a reader that calls lex for the spans of text when it first needs them.
func NewReader(text string, language *token.Language, lex func() []token.Span) *Reader {
	return &Reader{Language: language, text: text, lex: lex}
}

// Cursor returns a cursor over the single pieces, in which a bracket stands for itself.
func (f *Reader) Cursor() *token.Cursor {
	if f.cursor == nil {
		f.spans = f.lex()
		f.cursor = token.NewCursor(f.text, func() []token.Span { return f.spans })
	}
	return f.cursor
}

// Source returns the whole text.
func (f *Reader) Source() string { return f.text }

// Depth returns how many calls of Nested are under way.
func (f *Reader) Depth() int { return f.depth }

// IsTypeScript reports whether the text is TypeScript, with elements or without.
func (f *Reader) IsTypeScript() bool { return f.Language.Name == token.TypeScript.Name }

// Next returns the first piece from offset up to end, if any. Brackets and all that they hold are one piece, a group.
func (f *Reader) Next(offset, end int) token.Piece {
	p := f.Cursor().Next(token.Piece{End: offset})
	if p.Start >= end {
		return token.Piece{Start: end, End: end}
	} else if p.Start < offset && !p.IsQuoted() { // the rest of a mark such as "==="
		p.Start = offset
		p.Text = f.text[offset:p.End]
	} else if f.Language == token.Rust && p.Is("r") && strings.HasPrefix(f.text[p.End:], "#") { // r#gen is gen
		size := token.WordSize(f.text[p.End+1:])
		p.Text = f.text[p.End+1:][:size]
		p.End = p.End + 1 + size
	}
	switch p.Nesting() {
	case 1:
		p.End = f.Scan(p.Start, nil)
		p.Text = f.text[p.Start:p.End]
	case -1:
		f.Broken = true
	}
	return p
}

// Scan passes over code from start, far quicker than by pieces. Without stops, it returns the end of the
// group that opens at start. With it, it returns the first line's start outside brackets that stops accepts.
func (f *Reader) Scan(start int, stops func(line int) bool) int {
	text := f.text
	depth := 0
	at := start
	spans := f.spans[f.spanFrom(start):]
	for {
		plainEnd := len(text)
		if len(spans) > 0 {
			plainEnd = int(spans[0].Start)
		}
		for ; at < plainEnd; at++ {
			depth += token.BracketStep(text[at])
			if stops == nil && depth == 0 || text[at] == '\n' && depth == 0 && stops(at+1) {
				return at + 1
			}
		}
		if len(spans) == 0 {
			f.Broken = f.Broken || depth != 0
			return len(text)
		}
		at = int(spans[0].End)
		spans = spans[1:]
	}
}

// spanFrom returns the index of the first span that ends after offset. That is mostly near the last one.
func (f *Reader) spanFrom(offset int) int {
	const near = 64
	from, to := 0, len(f.spans)
	if f.span > 0 && int(f.spans[f.span-1].End) <= offset {
		from = f.span
		if from+near < to && int(f.spans[from+near].End) > offset {
			to = from + near
		}
	}
	f.span = from + sort.Search(to-from, func(i int) bool { return int(f.spans[from+i].End) > offset })
	return f.span
}

// Run returns the pieces from start up to end.
func (f *Reader) Run(start, end int) Run {
	buffer := pieceBuffers.Get().(*Run)
	defer pieceBuffers.Put(buffer)
	pieces := (*buffer)[:0]
	for p := f.Next(start, end); p.Exists(); p = f.Next(p.End, end) {
		pieces = append(pieces, p)
	}
	*buffer = pieces
	return slices.Clone(pieces)
}

// pieceBuffers are where runs are gathered, since a file's thousands of pieces would be copied as they grow.
var pieceBuffers = sync.Pool{New: func() any { return &Run{} }}

// All returns the pieces of the whole text.
func (f *Reader) All() Run { return f.Run(0, len(f.text)) }

// Inside returns the pieces of a group, and none for any other piece.
func (f *Reader) Inside(group token.Piece) (pieces Run) {
	if group.Nesting() <= 0 && !IsAngled(group) {
		return nil
	}
	return f.Run(group.Start+1, group.End-1)
}

// Nested runs a reader that calls itself, unless it is too deep already.
func (f *Reader) Nested(read func()) {
	f.depth++
	if f.depth > Deepest {
		f.Broken = true
	} else {
		read()
	}
	f.depth--
}

// TextOf returns the text from the first piece of a run to its last.
func (f *Reader) TextOf(r Run) string {
	if len(r) == 0 {
		return ""
	}
	return f.text[r.Start():r.End()]
}

// Breaks reports whether a line ends between two pieces.
func (f *Reader) Breaks(first, second token.Piece) bool { return !f.Cursor().SameLine(first, second) }

// CommentsBefore returns where the comments start that lead up to offset, without one that ends a line of code.
func (f *Reader) CommentsBefore(offset int) int {
	code := f.Cursor().Previous(token.Piece{Start: offset})
	code.End = min(code.End, offset)
	if lineEnd := strings.IndexByte(f.text[code.End:offset], '\n'); code.Exists() && lineEnd >= 0 {
		return code.End + lineEnd
	}
	return code.End
}

// List returns the items of a group that commas part.
func (f *Reader) List(group token.Piece) []Run {
	pieces := f.Inside(group)
	if f.IsTypeScript() || f.Language == token.Rust || f.Language == token.Java {
		pieces = f.Angled(pieces)
	}
	return pieces.Split(",")
}

// OnlyString returns the string that is all of a group, if there is one.
func (f *Reader) OnlyString(group token.Piece) token.Piece {
	if first := f.Cursor().Next(token.Piece{End: group.Start + 1}); group.Nesting() > 0 && first.IsQuoted() &&
		f.Cursor().Next(first).End == group.End {
		return first
	}
	return token.Piece{}
}
