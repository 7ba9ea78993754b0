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

	Item       syntax.Run // the part of the statement that is about this import
	Start, End int        // the offsets of the whole statement

	Star     bool // it takes every name in what Path leads to
	Renamed  bool // Name is the file's own choice, as after "as"
	Exported bool // a script passes it on, and has no name for it itself
	TypeOnly bool // nothing is loaded for it when the code runs
	Called   bool // it is a call such as require("a"), whose value may be put to any use
	Outer    bool // Name stands for the outermost package, as "a" does after Python's "import a.b"
}

// A finder knows where a family's imports may start, and reads what stands there.
type finder struct {
	keywords []string
	read     func(f *syntax.Reader, keyword token.Piece) []Import
}

var finders = map[token.Family]finder{
	token.ScriptFamily: {[]string{"import", "export", "require"}, scriptAt},
	token.PythonFamily: {[]string{"import", "import_module", "__import__"}, pythonAt},
	token.GoFamily:     {[]string{"import"}, goAt},
	token.RustFamily:   {[]string{"use", "crate"}, rustAt},
	token.JavaFamily:   {[]string{"import"}, javaAt},
}

// A List is the imports of a file, in the order of their statements.
type List []Import

// Read returns the imports of a whole file, those within functions and conditions too.
// The time is linear in the file's size.
func Read(f *syntax.Reader) List {
	language := finders[f.Language.Family()]
	var all List
	for _, word := range language.keywords {
		readUpTo := 0
		for keyword := range keywords(f, word) {
			if keyword.Start < readUpTo {
				continue
			}
			for _, found := range language.read(f, keyword) {
				all = append(all, found)
				readUpTo = found.End
			}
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
func call(f *syntax.Reader, loader token.Piece) []Import {
	c := f.Cursor()
	open := c.Next(loader)
	name := c.Next(open)
	if !open.Is("(") || !name.IsQuoted() || name.Text == "" || !c.Next(name).Is(")", ",") {
		return nil
	}
	item := syntax.Run{loader, open, name}
	return within(item, []Import{{Module: name.Text, Item: item, Called: true}})
}
