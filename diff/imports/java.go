package imports

import (
	"strings"

	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// Java reads an import statement of Java or Kotlin. The text does not say where the package's
// name ends and the class's begins, so the whole name is the module.
func Java(s syntax.Run) []Import {
	words, rest := s.From(1).Skip("static").Path(".")
	if words == nil {
		return nil
	}
	one := Import{Module: strings.Join(words, "."), Item: s, Star: rest.Starts(".", "*"), Renamed: rest.Starts("as")}
	if len(rest) == 0 || one.Renamed {
		one.Name = s.Last()
	}
	return within(s, []Import{one})
}

func javaImports(_ *syntax.Reader, s syntax.Run) []Import { return Java(s) }

func javaStatement(f *syntax.Reader, keyword token.Piece) syntax.Run {
	return statementFrom(f, keyword, func(s syntax.Run, next token.Piece) bool {
		if next.IsWord() && !next.Is("as") {
			return !s.Last().Is("import", "static", ".", "as")
		}
		return !next.Is(".", "*", "as")
	})
}
