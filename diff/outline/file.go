package outline

import (
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/role"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
	"diffpress/diff/view/classfile"
)

// deepest bounds declarations within declarations, and references that lead to references.
const deepest = syntax.Deepest

type run = syntax.Run

// A file is read only when its module is opened. It belongs to one goroutine at a time.
type file struct {
	*tree.File
	*syntax.Reader
	source   *diff.Source // if the file is changed, whose tokens are then at hand
	reported string       // the path under which the report has it, if it is changed
	class    *classfile.Class
	lexer    *token.Language
	language *language // nil for any other
	module   *decl

	imports map[string]string // by the name that they bind, where that is for this file alone
	macros  []gap             // the calls that could not be read as items
}

func newFile(stored *tree.File) *file {
	f := &file{File: stored, lexer: role.Language(stored.Path, "")}
	if text, isMarked := strings.CutPrefix(stored.Text, "\ufeff"); isMarked { // which would be part of the first word
		blanked := *stored
		f.File = &blanked
		blanked.Text = "\r\r\r" + text
	}
	f.Reader = syntax.NewReader(f.Text, f.lexer, f.spans)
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

func (f *file) damage() gap { return gap{f.Path + ", whose syntax could not be followed", "", damaged} }

// line returns the number of the line that holds offset, from 1. The file must be a changed one.
func (f *file) line(offset int) int { return f.source.Lines.LineAt(offset) + 1 }

// spans lexes the file, unless the comparison has done so.
func (f *file) spans() []token.Span {
	if f.source != nil && f.source.File == f.File && f.source.Language == f.lexer {
		return f.source.Spans()
	}
	return f.lexer.Lex(f.Text)
}
