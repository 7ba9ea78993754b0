package fold

import (
	"strings"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// A rewrapper folds lines whose tokens are the same but are broken into lines differently.
// It keeps its buffers between files.
type rewrapper struct {
	differ   lines.Differ
	old, new stream
	edits    []lines.Edit
}

// A stream is the tokens of some lines.
type stream struct {
	texts []string
	// contexts says where each token stands: in code, or behind which comment marker.
	// A word that goes from one to the other is not the same word.
	contexts []string
	lines    []int32 // of each token
}

// A line that cannot be rewrapped is one token with a context that equals no other.
var barriers = [...]string{diff.Old: "old", diff.New: "new"}

// fold diffs each edit again by token, and folds the equal tokens that fill whole lines on both sides.
func (w *rewrapper) fold(f *file) {
	if f.New.Language.Rough {
		return
	}
	for _, edit := range f.Edits {
		replaces := edit.Old.Len() > 0 && edit.New.Len() > 0
		if !replaces || !w.old.read(f.old(), edit.Old) || !w.new.read(f.new(), edit.New) {
			continue
		}
		w.edits = w.differ.AppendItems(w.edits[:0], w.old.texts, w.new.texts)
		end := lines.Edit{Old: lines.Range{Start: len(w.old.texts)}, New: lines.Range{Start: len(w.new.texts)}}
		old, new := 0, 0
		for _, change := range append(w.edits, end) {
			w.foldEqual(f, old, new, change.Old.Start-old)
			old, new = change.Old.End, change.New.End
		}
	}
}

// foldEqual folds, within so many equal tokens, each stretch that is whole lines on both sides.
func (w *rewrapper) foldEqual(f *file, old, new, count int) {
	start := -1
	for i := 0; i <= count; i++ {
		if w.old.breaksAt(old+i) && w.new.breaksAt(new+i) {
			if start >= 0 {
				f.old().foldOpenIn(int(w.old.lines[old+start]), int(w.old.lines[old+i-1])+1, byRewrapping)
				f.new().foldOpenIn(int(w.new.lines[new+start]), int(w.new.lines[new+i-1])+1, byRewrapping)
			}
			start = i
		}
		if i < count && w.old.contexts[old+i] != w.new.contexts[new+i] {
			start = -1
		}
	}
}

func (s *stream) breaksAt(i int) bool {
	return i == 0 || i == len(s.lines) || s.lines[i] != s.lines[i-1]
}

func (s *stream) add(text, context string, line int) {
	s.texts = append(s.texts, text)
	s.contexts = append(s.contexts, context)
	s.lines = append(s.lines, int32(line))
}

// read takes the tokens of the lines, and reports whether any line could be rewrapped.
func (s *stream) read(from *side, r lines.Range) (found bool) {
	s.texts = s.texts[:0]
	s.contexts = s.contexts[:0]
	s.lines = s.lines[:0]
	for line := r.Start; line < r.End; line++ {
		if from.canRewrap(line) {
			s.readLine(from, line)
			found = true
		} else if (len(s.texts) == 0 || s.contexts[len(s.texts)-1] != barriers[from.which]) && from.isFilled(line) {
			s.add(barriers[from.which], barriers[from.which], line)
		}
	}
	return found
}

func (s *side) canRewrap(line int) bool {
	if s.marks[line] != open || s.IsVerbatim(line) || s.CarriedInto(line).IsQuoted() ||
		s.CarriedInto(line+1).IsQuoted() {
		return false
	}
	text := s.Lines.Line(line)
	bare := token.Bare(text)
	if bare == "" || len(text) > diff.LongLine {
		return false
	}
	// Elsewhere a line break can end a statement, so only comments are free to move.
	isFree := s.Language.FreeLineBreaks || s.startsLikeComment(line, bare) && s.IsProse(line)
	return isFree && !strings.HasSuffix(bare, `\`) && !s.isContinuation(line)
}

// startsLikeComment leaves out Ruby's =begin, whose end depends on where a line starts.
func (s *side) startsLikeComment(line int, bare string) bool {
	if s.CarriedInto(line) == token.Comment {
		return s.Language != token.Ruby
	}
	return bare[0] == '#' || bare[0] == '/' || bare[0] == '<'
}

func (s *stream) readLine(from *side, line int) {
	at, end := from.Lines.Offset(line), from.Lines.Offset(line+1)
	for _, span := range token.Within(from.Spans(), at, end) {
		start := max(at, int(span.Start))
		text := from.Text[start:min(end, int(span.End))]
		switch {
		case span.Kind == token.Comment:
			s.readCode(from, from.Text[at:start], line)
			s.readComment(text, int(span.Start) < at, line)
		case span.Kind.IsQuoted() || from.Language != token.CSS:
			s.readCode(from, from.Text[at:start], line)
			s.add(text, "", line)
		default:
			continue
		}
		at = start + len(text)
	}
	s.readCode(from, from.Text[at:end], line)
}

// readCode keeps together whatever a join could glue: "- -" is not "--". In CSS a blank is
// itself an operator, so there a token runs on to a brace, a semicolon or a comma, or past a colon.
func (s *stream) readCode(from *side, code string, line int) {
	css := from.Language == token.CSS
	alone := "()[]{},;?"
	switch from.Language {
	case token.CSS:
		alone = "{},;"
	case token.JSON:
		alone += ":"
	}
	followsToken := len(s.texts) > 0 && int(s.lines[len(s.lines)-1]) == line
	if css && followsToken && code != "" && !strings.ContainsAny(code[:1], alone+" \t\r\n") {
		s.add("", "glued", line)
	}
	joins := func(a, b byte) bool {
		if strings.IndexByte(alone, a) >= 0 || strings.IndexByte(alone, b) >= 0 {
			return false
		}
		return css && a != ':' || !css && token.IsWordByte(a) == token.IsWordByte(b)
	}
	for chunk := range strings.FieldsFuncSeq(code, isBlank) {
		for start, end := 0, 1; start < len(chunk); end++ {
			if end == len(chunk) || !joins(chunk[end-1], chunk[end]) {
				s.add(chunk[start:end], "", line)
				start = end
			}
		}
	}
}

func isBlank(r rune) bool { return r == ' ' || r == '\t' || r == '\r' || r == '\n' }

// readComment takes a comment's words, without the marker that each of its lines repeats.
// A line that may be an order to some tool is one token, so that it stays a line of its own.
func (s *stream) readComment(comment string, continued bool, line int) {
	comment = token.Bare(comment)
	marker, words, _ := strings.Cut(comment, " ")
	context := "block"
	switch {
	case continued && marker == "*":
	case continued || strings.HasPrefix(comment, "/*") || strings.HasPrefix(comment, "<"):
		words = comment
	case (marker == "#" || marker == "//" || marker == "///" || marker == "//!") && !looksLikeOrder(words):
		context = marker
	default:
		s.add(comment, "order", line)
		return
	}
	if words == "" {
		s.add("", context, line) // a break between paragraphs
	}
	for word := range strings.FieldsFuncSeq(words, isBlank) {
		s.add(word, context, line)
	}
}

// looksLikeOrder knows the shapes of "@ts-ignore", "+build", "type: ignore" and of code
// that is kept in a comment, with comments of its own.
func looksLikeOrder(words string) bool {
	first, _, _ := strings.Cut(token.Bare(words), " ")
	return first != "" &&
		(strings.ContainsAny(first[:1], "@+<#/") || strings.ContainsAny(first, ":=") || strings.HasPrefix(first, "eslint"))
}
