package token

import (
	"iter"
	"sort"
	"strings"
)

// A Piece is a word, a number, a mark or a whole literal. A mark is one byte, or one of
// "::", "?.", "==", "=>" and ":=". The empty piece stands for the edge of the text.
type Piece struct {
	Text       string // of a literal, what stands between the quotes
	Start, End int
	Kind       Kind
}

// Exists reports whether the piece is in the text, and not its edge.
func (p Piece) Exists() bool { return p.End > p.Start }

// IsQuoted reports whether the piece is a string or a regular expression.
func (p Piece) IsQuoted() bool { return p.Kind.IsQuoted() }

// Is reports whether the piece is code, and one of the choices.
func (p Piece) Is(choices ...string) bool {
	for _, choice := range choices {
		// Most pieces are one byte long, so the first tells them apart without a call to compare.
		if len(choice) == len(p.Text) && (choice == "" || choice[0] == p.Text[0]) && choice == p.Text {
			return !p.IsQuoted()
		}
	}
	return false
}

// IsWord reports whether the piece is a name, a keyword or a number.
func (p Piece) IsWord() bool { return !p.IsQuoted() && p.Text != "" && IsWordByte(p.Text[0]) }

// Nesting returns 1 for an opening bracket, -1 for a closing one, and else 0.
func (p Piece) Nesting() int {
	if p.IsQuoted() || p.Text == "" {
		return 0
	}
	return BracketStep(p.Text[0])
}

// A Cursor steps through the pieces of a text, in either direction and from any place, so
// that its user reads only the surroundings of what it looks for. A step to a neighbour
// takes constant time, and a jump a binary search. It belongs to one goroutine.
type Cursor struct {
	text  string
	lex   func() []Span // nil once it has been called
	spans []Span
	last  int // the first span that ends after the offset last asked for
}

// NewCursor returns a cursor that calls lex for the spans of text when it first needs them.
func NewCursor(text string, lex func() []Span) *Cursor { return &Cursor{text: text, lex: lex} }

// SpanAt returns the span that holds offset; between spans, an empty one of kind Plain.
func (c *Cursor) SpanAt(offset int) Span {
	if c.lex != nil {
		c.spans = c.lex()
		c.lex = nil
	}
	endsAfter := func(i int) bool { return i == len(c.spans) || i >= 0 && int(c.spans[i].End) > offset }
	if !endsAfter(c.last) {
		c.last++
	}
	if !endsAfter(c.last) || endsAfter(c.last-1) {
		c.last = sort.Search(len(c.spans), endsAfter)
	}
	if c.last == len(c.spans) || int(c.spans[c.last].Start) > offset {
		return Span{}
	}
	return c.spans[c.last]
}

// PieceAt returns the piece that holds offset. A comment or docstring is one piece, without Text.
func (c *Cursor) PieceAt(offset int) Piece {
	const wordReach = 200 // each way, so that many look-ups in one endless word stay linear
	text := c.text
	span := c.SpanAt(offset)
	start, end := int(span.Start), int(span.End)
	switch {
	case span.Kind.IsProse():
		return Piece{"", start, end, span.Kind}
	case span.Kind.IsQuoted():
		return Piece{unquote(text[start:end]), start, end, span.Kind}
	case span.Kind == Number:
	case IsWordByte(text[offset]):
		start = offset - wordSizeAtEnd(text[max(0, offset-wordReach):offset])
		end = offset + WordSize(text[offset:min(len(text), offset+wordReach)])
	default:
		start, end = markAt(text, offset)
	}
	return Piece{text[start:end], start, end, span.Kind}
}

func markAt(text string, offset int) (start, end int) {
	switch text[offset] {
	case ':', '?', '.', '=', '>':
		for _, pair := range [...]string{"::", "?.", "==", "=>", ":="} {
			if strings.HasPrefix(text[offset:], pair) {
				return offset, offset + 2
			} else if strings.HasSuffix(text[:offset+1], pair) {
				return offset - 1, offset + 1
			}
		}
	}
	return offset, offset + 1
}

func unquote(literal string) string {
	const quotes = "\"'`"
	if at := strings.IndexAny(literal[:min(len(literal), 3)], quotes); at >= 0 && literal[0] != '}' {
		literal = literal[at+1:]
	}
	if literal != "" && strings.IndexByte(quotes, literal[len(literal)-1]) >= 0 {
		literal = literal[:len(literal)-1]
	}
	return literal
}

// IsSpace reports whether b is a blank or part of a line end.
func IsSpace(b byte) bool { return b == ' ' || b == '\t' || b == '\n' || b == '\r' }

// Next returns the piece after from, passing over blanks and prose. After the zero Piece comes the first.
func (c *Cursor) Next(from Piece) Piece {
	for at := from.End; at < len(c.text); at++ {
		if !IsSpace(c.text[at]) {
			found := c.PieceAt(at)
			if !found.Kind.IsProse() {
				return found
			}
			at = found.End - 1
		}
	}
	return Piece{Start: len(c.text), End: len(c.text)}
}

// Previous is Next in the other direction.
func (c *Cursor) Previous(from Piece) Piece {
	for at := from.Start - 1; at >= 0; at-- {
		if !IsSpace(c.text[at]) {
			found := c.PieceAt(at)
			if !found.Kind.IsProse() {
				return found
			}
			at = found.Start
		}
	}
	return Piece{}
}

// Pieces yields the pieces that overlap the bytes from start up to end, without prose.
// No byte of a word or a mark is yielded twice: "===" is "==" and "=".
func (c *Cursor) Pieces(start, end int) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for at := c.Next(Piece{End: start}); at.Exists() && at.Start < end && yield(at); {
			done := at.End
			at = c.Next(at)
			if at.Start < done && !at.IsQuoted() {
				at.Text = c.text[done:at.End]
				at.Start = done
			}
		}
	}
}

// Partner returns the bracket that matches the given one, which may open or close. It gives up
// at the edge of the text or after limit steps, and returns the piece that it has reached.
func (c *Cursor) Partner(bracket Piece, limit int) Piece {
	at := bracket
	depth := bracket.Nesting()
	for ; limit > 0 && depth != 0 && at.Exists(); limit-- {
		if depth > 0 {
			at = c.Next(at)
		} else {
			at = c.Previous(at)
		}
		depth += at.Nesting()
	}
	return at
}

// SameLine reports whether no line ends between first and second, which follows it.
func (c *Cursor) SameLine(first, second Piece) bool {
	return second.Start <= first.End || !strings.Contains(c.text[first.End:second.Start], "\n")
}

// Before returns up to size bytes that end at offset, back to the start of its line.
func (c *Cursor) Before(offset, size int) string {
	text := c.text[max(0, offset-size):offset]
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// After returns up to size bytes from offset, as far as the end of its line.
func (c *Cursor) After(offset, size int) string {
	text, _, _ := strings.Cut(c.text[offset:min(len(c.text), offset+size)], "\n")
	return text
}
