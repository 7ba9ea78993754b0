package syntax

import (
	"strings"

	"diffpress/diff/token"
)

// ScriptStatements also ends a statement where a semicolon may be left out.
func (f *Reader) ScriptStatements(pieces Run) []Run {
	if f.IsTypeScript() {
		pieces = f.Angled(pieces)
	}
	return pieces.Statements(func(s Run, next token.Piece) bool {
		last := s.Last()
		isWhole := last.IsQuoted() && !strings.HasSuffix(last.Text, "${") || last.Nesting() > 0 || IsAngled(last) ||
			last.IsWord() && !last.Is("export", "default", "extends", "implements", "new", "keyof", "typeof", "else",
				"const", "let", "var")
		opensNext := next.IsWord() && !next.Is("extends", "implements", "else", "catch", "finally", "instanceof") ||
			next.Is("@", "#") || Opens(next, '[') && Opens(last, '{') && !f.IsTypeScript() // where {}[] is a type
		if Opens(last, '{') && opensNext && !next.Is("from", "as", "satisfies", "in") {
			return true
		}
		opensNext = opensNext || next.IsQuoted() || Opens(next, '(') || Opens(next, '[') || IsAngled(next) ||
			next.Is("*") && Opens(last, '{')
		return isWhole && opensNext && f.Breaks(last, next) && !(len(s) == 2 && s.Starts("if"))
	})
}

// GoStatements ends a statement where Go inserts a semicolon.
func (f *Reader) GoStatements(pieces Run) []Run {
	return pieces.Statements(func(s Run, next token.Piece) bool {
		last := s.Last()
		return (last.IsWord() || last.IsQuoted() || last.Nesting() > 0) && f.Breaks(last, next)
	})
}

// LogicalLine returns the pieces from offset to the end of their line, and of the lines that continue it.
func (f *Reader) LogicalLine(buffer Run, offset, end int) Run {
	line := buffer[:0]
	for p := f.Next(offset, end); p.Exists(); p = f.Next(p.End, end) {
		if !p.Is(`\`) {
			line = append(line, p)
		}
		rest := f.text[min(p.End, end):end] // a string can Run past the block
		rest = rest[token.IndentSize(rest):]
		if !p.Is(`\`) && (rest == "" || strings.IndexByte("\r\n#", rest[0]) >= 0) {
			break
		}
	}
	return line
}

// IndentAt returns the indentation of the line that a statement starts at offset.
func (f *Reader) IndentAt(offset int) int {
	return offset - len(strings.TrimRight(f.text[:offset], " \t"))
}

// BlockEnd returns the end of the lines after a header that are indented further than it is.
func (f *Reader) BlockEnd(header Run) int {
	indent := f.IndentAt(header.Start())
	next := f.Scan(header.End(), func(line int) bool {
		size := token.IndentSize(f.text[line:])
		return size <= indent && line+size < len(f.text) && strings.IndexByte("\r\n#", f.text[line+size]) < 0
	})
	for next > header.End() { // comments before the next statement are not part of this one
		if token.IsSpace(f.text[next-1]) {
			next--
		} else if span := f.Cursor().SpanAt(next - 1); span.Kind == token.Comment {
			next = int(span.Start)
		} else {
			break
		}
	}
	return max(next, header.End())
}
