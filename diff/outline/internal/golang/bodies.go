package golang

import (
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// withoutBodies returns a file's text with blanks between the braces of its functions. They declare nothing,
// and are most of what there is to parse. A file whose brackets do not match is left whole, for the parser to judge.
func withoutBodies(f *syntax.Reader) []byte {
	source := f.Source()
	text := []byte(source)
	inFunction := false
	var previous token.Piece
	for _, p := range f.All() {
		if !previous.Exists() || previous.Is(";") || f.Breaks(previous, p) {
			inFunction = p.Is("func")
		}
		if inFunction && syntax.Opens(p, '{') && !previous.Is("struct", "interface") {
			inFunction = false
			for at := p.Start + 1; at < p.End-1; at++ {
				text[at] = ' '
			}
		}
		previous = p
	}
	if f.Broken {
		return []byte(source)
	}
	return text
}
