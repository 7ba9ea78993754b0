package diff

import (
	"sync"

	"diffpress/content/tree"
	"diffpress/diff/lines"
	"diffpress/diff/role"
	"diffpress/diff/token"
	"diffpress/diff/view"
)

// A Source is a file with what the analyses need of its text.
type Source struct {
	*tree.File
	Lines    lines.Text
	Language *token.Language
	Role     role.Role

	lexOnce sync.Once
	spans   []token.Span
	carried []token.Kind // by line, and one for the end of the file
}

// NewSource indexes a file's lines. One that is not text has none.
func NewSource(file *tree.File) *Source {
	name := view.Name(file)
	language := role.Language(name, file.Text)
	if view.IsListing(file) {
		language = token.Listing
	} else if file.Mode == tree.Symlink {
		language = token.PlainText
	}
	return &Source{File: file, Lines: lines.Split(file.Text), Language: language, Role: role.Of(name)}
}

// Spans lexes the file, once for all who ask.
func (s *Source) Spans() []token.Span {
	s.lexOnce.Do(s.lex)
	return s.spans
}

func (s *Source) lex() {
	s.spans = s.Language.Lex(s.Text)
	s.carried = make([]token.Kind, s.Lines.Len()+1)
	line := 1
	for _, span := range s.spans {
		for ; line <= s.Lines.Len() && s.Lines.Offset(line) <= int(span.End); line++ {
			if end := s.Lines.Offset(line) - 1; end >= int(span.Start) && s.Text[end] == '\n' {
				s.carried[line] = span.Kind
			}
		}
	}
}

// CarriedInto returns the kind of the comment or string that is open where a line
// starts, or Plain. It takes Lines.Len() too, for the end of the file.
func (s *Source) CarriedInto(line int) token.Kind {
	s.lexOnce.Do(s.lex)
	return s.carried[line]
}

// IsProse reports whether a line is all comment. One with any code on it is not.
func (s *Source) IsProse(line int) bool {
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
