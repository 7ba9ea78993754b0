// Package ruby reads the declarations of Ruby. Any code can open a class again, so it has no interface to compare.
package ruby

import (
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// Rules returns the language.
func Rules() *header.Rules {
	return &header.Rules{Language: &decl.Language{
		Ecosystem: ecosystem.Gem, Lexers: []*token.Language{token.Ruby}, Separator: ".",
		Read: func(m *decl.Decl) { read(m, 0, len(m.File.Text)) },
	}}
}

func read(parent *decl.Decl, at, end int) {
	f := parent.File
	for line := f.LogicalLine(nil, at, end); len(line) > 0; line = f.LogicalLine(nil, at, end) {
		at = line.End()
		head := line.Skip("private", "protected", "public", "private_class_method", "module_function")
		switch path, _ := head.From(1).Path("::"); {
		case head.Starts("def") && len(head) > 1:
			at = blockEnd(f, line)
			name := head.From(1)
			if name.At(1).Is(".") && len(name) > 2 {
				name = name[2:]
			}
			d := parent.Declare(decl.Function, decl.Public, line, name[0])
			d.End = at
			d.Name = f.Text[d.At : d.At+strings.IndexAny(f.Text[d.At:line.End()]+" ", "(; \t")]
		case head.At(0).Is("class", "module") && path != nil:
			at = blockEnd(f, line)
			d := parent.Declare(decl.Class, decl.Public, line, head[1])
			d.Name = strings.Join(path, "::")
			d.End = at
			d.Load = func() { read(d, line.End(), d.End) }
		case line.At(1).Is("=") && line[0].IsWord() && decl.IsUpper(line[0].Text[:1]):
			parent.Declare(decl.Constant, decl.Public, line, line[0])
		}
	}
}

// blockEnd goes by the layout: a block ends with the first "end" that is indented no further
// than its header. One that has no such line before the next statement is all on its first line.
func blockEnd(f *decl.File, head syntax.Run) int {
	indent := f.IndentAt(head.Start())
	next := f.Scan(head.End(), func(line int) bool {
		size := token.IndentSize(f.Text[line:])
		first := f.Cursor().Next(token.Piece{End: line + size})
		return size <= indent && first.Start == line+size &&
			!first.Is("rescue", "ensure", "else", "private", "protected", "public")
	})
	closer := f.Cursor().Next(token.Piece{End: next})
	if closer.Is("end") && !head.Last().Is("end") && f.IndentAt(closer.Start) == indent {
		return closer.End
	}
	return head.End()
}
