package outline

import (
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff/token"
)

// Any Ruby code can open a class again, so only its declarations are listed.
func ruby() *language {
	return &language{
		name: "Ruby", ecosystem: ecosystem.Gem, lexers: []*token.Language{token.Ruby}, separator: ".",
		read: func(m *decl) { readRuby(m, 0, len(m.file.Text)) },
	}
}

func readRuby(parent *decl, at, end int) {
	f := parent.file
	for line := f.LogicalLine(nil, at, end); len(line) > 0; line = f.LogicalLine(nil, at, end) {
		at = line.End()
		header := line.Skip("private", "protected", "public", "private_class_method", "module_function")
		switch path, _ := header.From(1).Path("::"); {
		case header.Starts("def") && len(header) > 1:
			at = rubyBlockEnd(f, line)
			name := header.From(1)
			if name.At(1).Is(".") && len(name) > 2 {
				name = name[2:]
			}
			d := parent.declare(function, public, line, name[0])
			d.end = at
			d.name = f.Text[d.at : d.at+strings.IndexAny(f.Text[d.at:line.End()]+" ", "(; \t")]
		case header.At(0).Is("class", "module") && path != nil:
			at = rubyBlockEnd(f, line)
			d := parent.declare(class, public, line, header[1])
			d.name = strings.Join(path, "::")
			d.end = at
			d.load = func() { readRuby(d, line.End(), d.end) }
		case line.At(1).Is("=") && line[0].IsWord() && isUpper(line[0].Text[:1]):
			parent.declare(constant, public, line, line[0])
		}
	}
}

// rubyBlockEnd goes by the layout: a block ends with the first "end" that is indented no further
// than its header. One that has no such line before the next statement is all on its first line.
func rubyBlockEnd(f *file, header run) int {
	indent := f.IndentAt(header.Start())
	next := f.Scan(header.End(), func(line int) bool {
		size := token.IndentSize(f.Text[line:])
		first := f.Cursor().Next(token.Piece{End: line + size})
		return size <= indent && first.Start == line+size &&
			!first.Is("rescue", "ensure", "else", "private", "protected", "public")
	})
	if closer := f.Cursor().Next(token.Piece{End: next}); closer.Is("end") && !header.Last().Is("end") &&
		f.IndentAt(closer.Start) == indent {
		return closer.End
	}
	return header.End()
}
