package imports

import (
	"slices"
	"strings"

	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// Rust reads a statement that starts with "use" or "extern crate".
func Rust(f *syntax.Reader, s syntax.Run) []Import {
	if s.Starts("extern", "crate") {
		return within(s, []Import{{Module: s.At(2).Text, Name: s.Last(), Item: s, Renamed: s.Has("as")}})
	}
	return within(s, rustTree(f, nil, s.From(1)))
}

// rustTree reads what follows a prefix: a path that may end in a star, in another name, or in a list of such trees.
func rustTree(f *syntax.Reader, prefix []string, tree syntax.Run) (found []Import) {
	words, rest := tree.Skip("::").Path("::")
	words = append(slices.Clip(prefix), words...)
	rest = rest.Skip("::")
	if syntax.Opens(rest.At(0), '{') {
		for _, branch := range f.List(rest[0]) {
			f.Nested(func() { found = append(found, rustTree(f, words, branch)...) })
		}
		return found
	}
	if len(words) == 0 || len(tree) == 0 {
		return nil
	}
	one := Import{Item: tree, Star: rest.Starts("*"), Renamed: rest.Starts("as")}
	if len(words) > 1 && words[len(words)-1] == "self" {
		words = words[:len(words)-1]
	}
	if !one.Star && !tree.Last().Is("_") {
		one.Name = tree.Last()
		if len(rest) == 0 {
			one.Name.Text = words[len(words)-1]
		}
	}
	one.Module, one.Path = RustPath(words)
	return []Import{one}
}

// RustPath cuts a path after its first word, which may be a crate's name, or after all its words "super".
func RustPath(words []string) (module string, rest []string) {
	up := 1
	for up < len(words) && words[up] == "super" {
		up++
	}
	return strings.Join(words[:up], "::"), words[up:]
}

func rustStatement(f *syntax.Reader, keyword token.Piece) syntax.Run {
	if keyword.Is("extern") && !f.Cursor().Next(keyword).Is("crate") {
		return nil
	}
	return statementFrom(f, keyword, func(s syntax.Run, next token.Piece) bool {
		return s.Last().Nesting() > 0 || !next.IsWord() && !next.Is("::", "*", "{")
	})
}

// RustFiles returns the files that may hold a module which "mod name;" declares, given its folder and name as one path.
func RustFiles(module string) []string { return []string{module + ".rs", module + "/mod.rs"} }
