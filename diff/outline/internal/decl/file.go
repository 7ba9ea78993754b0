package decl

import (
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/role"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// A File is read only when its module is opened. It belongs to one goroutine at a time.
type File struct {
	*tree.File
	*syntax.Reader
	Module   *Decl
	Outlined *Language    // nil if its declarations cannot be read
	Changed  *diff.Source // if the file is changed, whose tokens are then at hand
	Reported string       // the path under which the report has it, if it is changed

	Imports map[string]string // by the name that they bind, where they are not members of the module
	Macros  []Gap             // the calls that could not be read as declarations
}

// NewFile returns a file that the language will read, if it is given and the file is one of its own.
func NewFile(stored *tree.File, l *Language) *File {
	f := &File{File: stored}
	if text, isMarked := strings.CutPrefix(stored.Text, "\ufeff"); isMarked { // which would be part of the first word
		blanked := *stored
		blanked.Text = "\r\r\r" + text
		f.File = &blanked
	}
	f.Reader = syntax.NewReader(f.Text, role.Language(stored.Path, ""), f.spans)
	f.Module = &Decl{Kind: Module, Access: Public, File: f}
	if l != nil && l.Reads(f.Path, f.Language) && f.Mode != tree.Symlink && (f.IsText() || l.IsCompiled(f.Path) && f.Whole()) {
		f.Outlined = l
		f.Module.Load = func() { f.Outlined.Read(f.Module) }
	} else {
		f.Module.Gaps = []Gap{{f.Path + ", which is compiled, linked or too large", string(f.SHA256[:]), Damaged}}
	}
	return f
}

// Damage returns the gap of a file whose syntax is broken.
func (f *File) Damage() Gap { return Gap{f.Path + ", whose syntax could not be followed", "", Damaged} }

// Line returns the number of the line that holds offset, from 1. The file must be a changed one.
func (f *File) Line(offset int) int { return f.Changed.Lines.LineAt(offset) + 1 }

// spans lexes the file, unless the comparison has done so.
func (f *File) spans() []token.Span {
	if f.Changed != nil && f.Changed.File == f.File && f.Changed.Language == f.Language {
		return f.Changed.Spans()
	}
	return f.Language.Lex(f.Text)
}
