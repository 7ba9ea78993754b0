package outline

import (
	"slices"
	"sort"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/role"
	"diffpress/diff/token"
	"diffpress/diff/view/classfile"
)

// deepest bounds declarations within declarations, and references that lead to references.
// Each level of brackets is scanned anew, so it also bounds how often a byte is.
const deepest = 40

// A file is read only when its module is opened. It belongs to one goroutine at a time.
type file struct {
	*tree.File
	source   *diff.Source // if the file is changed, whose tokens are then at hand
	reported string       // the path under which the report has it, if it is changed
	class    *classfile.Class
	lexer    *token.Language
	language *language // nil for any other
	module   *decl

	imports map[string]string // by the name that they bind, where that is for this file alone
	macros  []gap             // the calls that could not be read as items
	spans   []token.Span
	pieces  *token.Cursor
	span    int // where spanFrom last was
	depth   int
	broken  bool // its brackets do not match, or it nests too deep
}

func newFile(stored *tree.File) *file {
	f := &file{File: stored, lexer: role.Language(stored.Path, "")}
	if text, isMarked := strings.CutPrefix(stored.Text, "\ufeff"); isMarked { // which would be part of the first word
		blanked := *stored
		f.File = &blanked
		blanked.Text = "\r\r\r" + text
	}
	f.module = &decl{kind: module, access: public, file: f}
	for _, l := range languages {
		if slices.ContainsFunc(l.lexers, func(lexer *token.Language) bool { return lexer.Name == f.lexer.Name }) {
			f.language = l
		}
	}
	if strings.HasSuffix(f.Path, ".class") && f.Whole() {
		f.module.load = func() { readClassFile(f.module) }
	} else if f.language == nil || !f.IsText() || f.Mode == tree.Symlink {
		f.module.gaps = []gap{{f.Path + ", which is compiled, linked or too large", string(f.SHA256[:]), damaged}}
	} else {
		f.module.load = func() { f.language.read(f.module) }
	}
	return f
}

func (f *file) isTypeScript() bool { return f.lexer.Name == token.TypeScript.Name }

func (f *file) damage() gap { return gap{f.Path + ", whose syntax could not be followed", "", damaged} }

func (f *file) cursor() *token.Cursor {
	if f.pieces == nil {
		if f.source != nil && f.source.File == f.File && f.source.Language == f.lexer {
			f.spans = f.source.Spans()
		} else {
			f.spans = f.lexer.Lex(f.Text)
		}
		f.pieces = token.NewCursor(f.Text, func() []token.Span { return f.spans })
	}
	return f.pieces
}

// line returns the number of the line that holds offset, from 1. The file must be a changed one.
func (f *file) line(offset int) int { return f.source.Lines.LineAt(offset) + 1 }

// next returns the first piece from offset up to end, if any. Brackets and all that they hold are one piece, a group.
func (f *file) next(offset, end int) token.Piece {
	p := f.cursor().Next(token.Piece{End: offset})
	if p.Start >= end {
		return token.Piece{Start: end, End: end}
	} else if p.Start < offset && !p.IsQuoted() { // the rest of a mark such as "==="
		p.Start = offset
		p.Text = f.Text[offset:p.End]
	} else if p.Is("r") && f.lexer == token.Rust && strings.HasPrefix(f.Text[p.End:], "#") { // r#gen is gen
		size := token.WordSize(f.Text[p.End+1:])
		p.Text = f.Text[p.End+1:][:size]
		p.End = p.End + 1 + size
	}
	switch p.Nesting() {
	case 1:
		p.End = f.scan(p.Start, nil)
		p.Text = f.Text[p.Start:p.End]
	case -1:
		f.broken = true
	}
	return p
}

// scan passes over code from start, far quicker than by pieces. Without stops, it returns the end of the
// group that opens at start. With it, it returns the first line's start outside brackets that stops accepts.
func (f *file) scan(start int, stops func(line int) bool) int {
	text := f.Text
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
			f.broken = f.broken || depth != 0
			return len(text)
		}
		at = int(spans[0].End)
		spans = spans[1:]
	}
}

// spanFrom returns the index of the first span that ends after offset. That is mostly near the last one.
func (f *file) spanFrom(offset int) int {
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

// run returns the pieces from start up to end.
func (f *file) run(start, end int) run {
	var buffer [64]token.Piece
	pieces := buffer[:0]
	for p := f.next(start, end); p.Exists(); p = f.next(p.End, end) {
		if len(pieces) == cap(pieces) {
			pieces = slices.Grow(pieces, len(pieces)) // append would grow a file's thousands by quarters
		}
		pieces = append(pieces, p)
	}
	return slices.Clone(pieces)
}

func (f *file) all() run { return f.run(0, len(f.Text)) }

// inside returns the pieces of a group, and none for any other piece.
func (f *file) inside(group token.Piece) (pieces run) {
	if group.Nesting() <= 0 && !isAngled(group) {
		return nil
	}
	return f.run(group.Start+1, group.End-1)
}

// nested runs a reader that calls itself, unless it is too deep already.
func (f *file) nested(read func()) {
	f.depth++
	if f.depth > deepest {
		f.broken = true
	} else {
		read()
	}
	f.depth--
}

func (f *file) text(r run) string {
	if len(r) == 0 {
		return ""
	}
	return f.Text[r.start():r.end()]
}

// breaks reports whether a line ends between two pieces.
func (f *file) breaks(first, second token.Piece) bool { return !f.cursor().SameLine(first, second) }

// commentsBefore returns where the comments start that lead up to offset, without one that ends a line of code.
func (f *file) commentsBefore(offset int) int {
	code := f.cursor().Previous(token.Piece{Start: offset})
	code.End = min(code.End, offset)
	if lineEnd := strings.IndexByte(f.Text[code.End:offset], '\n'); code.Exists() && lineEnd >= 0 {
		return code.End + lineEnd
	}
	return code.End
}

// angled makes a group of each list of type parameters or arguments. A comparison or a shift is told by its blanks.
func (f *file) angled(pieces run) run {
	var open []int
	joined := pieces[:0]
	for _, p := range pieces {
		switch {
		case p.Is("<") && !f.isOperator(p):
			open = append(open, len(joined))
		case p.Is(">") && len(open) > 0 && f.Text[p.Start-1] != '-':
			at := open[len(open)-1]
			p.Start = joined[at].Start
			open = open[:len(open)-1]
			joined = joined[:at]
			p.Text = f.Text[p.Start:p.End]
		case p.Is(";"):
			open = open[:0]
		}
		joined = append(joined, p)
	}
	return joined
}

func (f *file) isOperator(less token.Piece) bool {
	before, after := f.Text[:less.Start], f.Text[less.End:]
	return strings.HasSuffix(before, " ") && strings.HasPrefix(after, " ") || strings.HasPrefix(after, "=") ||
		strings.HasSuffix(before, "<") && !strings.HasSuffix(before, ":<") && !startsName(after) ||
		strings.HasPrefix(after, "<") && !startsName(after[1:])
}

func startsName(text string) bool { return text != "" && token.IsWordByte(text[0]) && text[0] > '9' }

// list returns the items of a group that commas part.
func (f *file) list(group token.Piece) []run {
	pieces := f.inside(group)
	if f.isTypeScript() || f.lexer == token.Rust || f.lexer == token.Java {
		pieces = f.angled(pieces)
	}
	return pieces.split(",")
}
