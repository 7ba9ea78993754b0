package diff

import (
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// A reading is what the lexer says of a source, by line.
type reading struct {
	spans     []token.Span
	carried   []token.Kind // by line, and one for the end of the file
	endsProse []bool       // by line: a comment or docstring ends on it
	verbatim  []bool       // by line; nil if none is
	doubt     int          // the first line in doubt, or past the last
}

// Spans lexes the file, once for all who ask.
func (s *Source) Spans() []token.Span { return s.read().spans }

func (s *Source) read() *reading {
	s.lexOnce.Do(s.lex)
	return &s.reading
}

func (s *Source) lex() {
	read := s.Language.Read(s.Text)
	count := s.Lines.Len()
	s.reading = reading{spans: read.Spans, carried: make([]token.Kind, count+1), doubt: count + 1}
	s.reading.endsProse = make([]bool, count)
	line := 1
	for _, span := range read.Spans {
		for ; line <= count && s.Lines.Offset(line) <= int(span.End); line++ {
			if end := s.Lines.Offset(line) - 1; end >= int(span.Start) && s.Text[end] == '\n' {
				s.reading.carried[line] = span.Kind
			}
		}
		if span.Kind.IsProse() {
			s.reading.endsProse[min(line, count)-1] = true
		}
	}
	if read.Doubt < len(s.Text) {
		s.reading.doubt = s.Lines.LineAt(read.Doubt)
	}
	for _, span := range read.Verbatim {
		for line := s.Lines.LineAt(int(span.Start)); line < count && s.Lines.Offset(line) < int(span.End); line++ {
			s.reading.keep(line)
		}
	}
}

func (r *reading) keep(line int) {
	if r.verbatim == nil {
		r.verbatim = make([]bool, len(r.carried))
	}
	r.verbatim[line] = true
}

// CarriedInto returns the kind of the comment or string that is open where a line
// starts, or Plain. It takes Lines.Len() too, for the end of the file.
func (s *Source) CarriedInto(line int) token.Kind { return s.read().carried[line] }

// InDoubt reports whether the lexer may have lost its way by this line.
func (s *Source) InDoubt(line int) bool { return line >= s.read().doubt }

// IsVerbatim reports whether every byte of a line may matter, whatever it looks like: it is in doubt,
// or an order to some tool, or it changes how other lines are read, or code reads the file.
// Such a line is code, and has no layout.
func (s *Source) IsVerbatim(line int) bool {
	r := s.read()
	return s.IsRead || line >= r.doubt || r.verbatim != nil && r.verbatim[line]
}

// IsProse reports whether a line is all comment, and there for people only. One with any code on it is not.
func (s *Source) IsProse(line int) bool {
	touchesProse := s.read().endsProse[line] || s.CarriedInto(line).IsProse() || s.CarriedInto(line+1).IsProse()
	if !touchesProse || s.IsVerbatim(line) {
		return false
	}
	text := s.Lines.Line(line)
	at := s.Lines.Offset(line) + token.IndentSize(text)
	end := at + len(token.Bare(text))
	if at == end {
		return s.CarriedInto(line).IsProse()
	}
	for _, span := range token.Within(s.Spans(), at, end) {
		if !span.Kind.IsProse() || int(span.Start) > at+token.IndentSize(s.Text[at:]) {
			return false
		}
		at = int(span.End)
	}
	return at >= end
}

// keepFarReaching makes verbatim the changed lines that alter how unchanged ones are read. Two added
// lines, "/*" and "*/", are all comment and yet switch off the code between them; one added above a "#!"
// line makes that a comment. Unchanged lines are looked at only while the two sides' lexers disagree.
func (c *Change) keepFarReaching() {
	if c.Old == nil || c.New == nil {
		return
	}
	const orderLines = 2 // at the top of a file, where an order counts by its line number
	first := 0           // the first edit since the lexers last agreed
	for i, edit := range c.Edits {
		end := c.Old.Lines.Len()
		if i+1 < len(c.Edits) {
			end = c.Edits[i+1].Old.Start
		}
		old, new := edit.Old.End, edit.New.End
		disagree := func() bool { return c.Old.CarriedInto(old) != c.New.CarriedInto(new) }
		for ; old < end && (disagree() || min(old, new) < orderLines); old, new = old+1, new+1 {
			if c.readsOtherwise(old, new) {
				for ; first <= i; first++ {
					c.Old.keepTurningLine(c.Edits[first].Old)
					c.New.keepTurningLine(c.Edits[first].New)
				}
				break
			}
		}
		if !disagree() {
			first = i + 1
		}
	}
}

// readsOtherwise reports whether an unchanged line is code, a string or an order on one side only.
func (c *Change) readsOtherwise(old, new int) bool {
	before, after := c.Old.CarriedInto(old), c.New.CarriedInto(new)
	if token.Bare(c.Old.Lines.Line(old)) == "" {
		return before != after && (before == token.String || after == token.String)
	}
	wasProse, isProse := c.Old.IsProse(old), c.New.IsProse(new)
	return wasProse != isProse || !isProse && (before != after || c.Old.IsVerbatim(old) != c.New.IsVerbatim(new))
}

// keepTurningLine keeps the last of the lines that opens or ends a comment or a string, or else the last of all.
func (s *Source) keepTurningLine(r lines.Range) {
	for line := r.End - 1; line >= r.Start; line-- {
		if s.CarriedInto(line) != s.CarriedInto(line+1) {
			s.reading.keep(line)
			return
		}
	}
	if r.Len() > 0 {
		s.reading.keep(r.End - 1)
	}
}
