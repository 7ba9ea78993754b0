package uses

import (
	"path"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff/imports"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

type run = syntax.Run

// A language is how one language binds names. All that languages have in common is in walk.go.
type language struct {
	ecosystem  ecosystem.ID
	extensions []string
	unread     []string // of files that can import the same packages, and are not searched

	// block walks the statements between two offsets.
	block func(w *walker, start, end int)
	// construct walks what starts the run, if that is particular to the language, and returns what is left.
	construct func(w *walker, r run) (rest run, isKnown bool)
	// braces walks a pair of braces that stands by itself, where a value of the expected type may be due.
	braces func(w *walker, group token.Piece, expected *term)
	// locate says what an import leads to.
	locate func(f *file, one imports.Import) target
	// importNames returns the names that an import binds, where that is not just its Name. It may be nil.
	importNames func(one imports.Import) []string
	// qualifiers returns the modules that a file names without importing them. It may be nil.
	qualifiers func(f *file) []string

	typeWrappers words // the generic types that are used as the type within them is
	unwrappers   words // the methods that give what such a type holds
	wrapperWords words // its other methods, which say nothing of what it holds
	commonWords  words // the members of built-in types, too common to suggest any use by their name alone

	isDynamic    bool // a variable is whatever is assigned to it, and setting a member makes one
	hasLiterals  bool // braces after a type's name build a value of it
	sharesFolder bool // the files of a folder see each other's top-level names
	hasTraits    bool // a package can give methods to the types of others
}

// A target is a module of a package or a file of the project, and the members that lead on from it.
type target struct {
	module string
	file   *file
	path   []string
}

// languages is set in init, since each refers to the walk, and that to them.
var languages []*language

func init() { languages = []*language{script(), python(), golang(), rust(), java()} }

func languageOf(name string) *language {
	extension := path.Ext(name)
	for _, l := range languages {
		if slices.Contains(l.extensions, extension) || slices.Contains(l.unread, extension) {
			return l
		}
	}
	return nil
}

// words is a set of names.
type words map[string]bool

func wordsOf(list string) words {
	set := words{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

func isCapitalised(word string) bool { return word != "" && 'A' <= word[0] && word[0] <= 'Z' }

// isName reports whether a piece is a word that code can give a meaning to.
func isName(p token.Piece) bool {
	return p.IsWord() && p.Kind != token.Keyword && p.Kind != token.Number
}
