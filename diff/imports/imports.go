// Package imports says what a file imports, under which names, and which files those are.
//
// There is a file for each language. It has a reader of one statement, for a caller that walks the
// statements itself, and the rules that lead from a module's name to its files. Read finds the statements
// of a whole file by their keywords, wherever they stand, and so reads little else.
package imports

import (
	"cmp"
	"iter"
	"slices"
	"sort"
	"strings"

	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// An Import is one thing that a statement takes from a module.
type Import struct {
	// Module is the module as it is written: "./a.js", "..util", "net/http", the first word of a Rust
	// path, or all of a Java one. It is empty for a script's "export {a}", which names the file's own.
	Module string
	// Path leads from the module to what is taken, and is empty for the module itself.
	Path []string
	// Name is what the file calls it. There is none for a star, or for a module that is only run.
	Name token.Piece

	Item       syntax.Run  // the part of the statement that is about this import
	Braces     token.Piece // the list in which a script names it, if any
	Start, End int         // the offsets of the whole statement

	Star     bool // it takes every name in what Path leads to
	Renamed  bool // Name is the file's own choice, as after "as"
	Exported bool // a script passes it on, and has no name for it itself
	TypeOnly bool // its statement is for the compiler alone, and loads nothing
	Called   bool // it is a call such as require("a"), and Name may get only a part of its value
	Outer    bool // Name stands for the outermost package, as "a" does after Python's "import a.b"
}

// A grammar is how the imports of one family of languages are found and read.
type grammar struct {
	keywords []string
	loaders  []string // the functions that take a module's name

	// statement returns the statement that a keyword is part of, or nothing.
	statement func(f *syntax.Reader, keyword token.Piece) syntax.Run
	read      func(f *syntax.Reader, statement syntax.Run) []Import
}

var grammars = map[token.Family]grammar{
	token.ScriptFamily: {[]string{"import", "export"}, []string{"import", "require", "__require"}, scriptStatement, scriptImports},
	token.PythonFamily: {[]string{"import"}, []string{"import_module", "__import__"}, pythonStatement, Python},
	token.GoFamily:     {[]string{"import"}, nil, goStatement, Golang},
	token.RustFamily:   {[]string{"use", "extern"}, nil, rustStatement, Rust},
	token.JavaFamily:   {[]string{"import"}, nil, javaStatement, javaImports},
}

// A List is the imports of a file, in the order of their statements.
type List []Import

// Read returns the imports of a whole file, those within functions and conditions too.
// The time is linear in the file's size.
func Read(f *syntax.Reader) List {
	g := grammars[f.Language.Family()]
	var all List
	for _, word := range g.keywords {
		readUpTo := 0
		for keyword := range keywords(f, word) {
			if keyword.Start < readUpTo {
				continue
			}
			statement := g.statement(f, keyword)
			all = append(all, g.read(f, statement)...)
			readUpTo = statement.End()
		}
	}
	for _, word := range g.loaders {
		for loader := range keywords(f, word) {
			all = append(all, call(f.Cursor(), loader)...)
		}
	}
	slices.SortStableFunc(all, func(a, b Import) int { return cmp.Compare(a.Start, b.Start) })
	return all
}

// keywords yields the places where word is a whole word of code.
func keywords(f *syntax.Reader, word string) iter.Seq[token.Piece] {
	return func(yield func(token.Piece) bool) {
		for at := range token.Occurrences(f.Source(), word) {
			if !token.StandsAlone(f.Source(), at, at+len(word)) {
				continue
			}
			if found := f.Cursor().PieceAt(at); found.Is(word) && !yield(found) {
				return
			}
		}
	}
}

// At returns the imports of the statement that holds offset, if any does.
func (l List) At(offset int) List {
	end := sort.Search(len(l), func(i int) bool { return l[i].Start > offset })
	if end == 0 || l[end-1].End <= offset {
		return nil
	}
	start := sort.Search(end, func(i int) bool { return l[i].Start >= l[end-1].Start })
	return l[start:end]
}

// IsRelative reports whether a script or a Python file names a module from where it stands itself.
func IsRelative(module string) bool { return strings.HasPrefix(module, ".") }

// longestStatement is how many pieces an import statement may have, each list in brackets being one.
const longestStatement = 200

// statementFrom returns the pieces from first up to the one before which ends is true, or up to a semicolon.
func statementFrom(f *syntax.Reader, first token.Piece, ends func(s syntax.Run, next token.Piece) bool) syntax.Run {
	s := syntax.Run{first}
	for len(s) < longestStatement {
		// A look at the single piece comes first, so that no bracket is scanned that is no part of the statement.
		next := f.Cursor().Next(s.Last())
		if !next.Exists() || next.Is(";") || next.Nesting() < 0 || ends(s, next) {
			break
		}
		s = append(s, f.Next(s.End(), len(f.Source())))
	}
	return s
}

// within gives the imports the place of their statement.
func within(statement syntax.Run, found []Import) []Import {
	for i := range found {
		found[i].Start = statement.Start()
		found[i].End = statement.End()
	}
	return found
}

// call reads the call of a loader whose first argument is a module's name, written out.
func call(c *token.Cursor, loader token.Piece) []Import {
	open := c.Next(loader)
	name := c.Next(open)
	if !open.Is("(") || !name.IsQuoted() || name.Text == "" || !c.Next(name).Is(")", ",") {
		return nil
	}
	item := syntax.Run{loader, open, name}
	return within(item, []Import{{Module: name.Text, Name: AssignedTo(c, loader), Item: item, Called: true}})
}

// AssignedTo returns the variable that is set to the expression which a piece is part of, or the empty piece.
// It looks back over "await", qualifiers and calls, such as those that a bundler wraps around a require.
func AssignedTo(c *token.Cursor, p token.Piece) token.Piece {
	const mostSteps = 8
	link := c.Previous(p)
	for steps := 0; steps < mostSteps && (link.IsWord() || link.Is("(", ".")); steps++ {
		link = c.Previous(link)
	}
	if target := c.Previous(link); link.Is("=", ":=") && target.IsWord() {
		return target
	}
	return token.Piece{}
}
