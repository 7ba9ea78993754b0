package decl

import (
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff/token"
)

// A Language is how one language declares names, and how one name leads to another.
type Language struct {
	Ecosystem ecosystem.ID
	Lexers    []*token.Language
	Compiled  string // the extension of its compiled files, if Read takes those too
	Separator string // between the parts of a name

	// Read fills a file's module with its declarations.
	Read func(module *Decl)
	// IsTouched reports whether a file has changed that the interface can depend on. If nil, Entries sees to that.
	IsTouched func(old, new *Release) bool
	// Entries returns what a user imports. It is nil where only declarations are listed.
	Entries func(r, other *Release) []Entry
	// Module finds what a declaration means by a module's name, or nil if that is outside the package.
	Module func(r *Release, from *Decl, name string) *Decl
	// Imported finds what a user's import names, where Entries returns only what may have changed.
	Imported func(r *Release, name string) *Decl

	// Choose may replace the releases by others that say better what users get.
	Choose func(releases [2]*Release) [2]*Release
	// Locate returns the source of a compiled declaration or, failing that, itself and its line in the listing.
	Locate func(r *Release, compiled *Decl) (source *Decl, line int)
	// Overrides is set if a method does not hide all inherited ones of its name, and says which it does.
	Overrides func(own, inherited *Decl) bool
	// Makes returns what may give an owner in r a member that is seen only in other, beside its own gaps.
	Makes func(r, other *Release, owner, otherOwner *Decl, name string, seen *Decl) (Gap, bool)

	AttachesFar     bool // members can be declared in another module than their owner, so Entries attaches them
	StarsMerge      bool // star imports pass on private names too, and two may each bring a variant of one name
	OwnConstructors bool // a constructor is not inherited, and a class may have none
	BindsInOrder    bool // a name's first declaration tells what it is, whatever star imports bring
}

// An Entry is a module or class that users import by name.
type Entry struct {
	Key      string // the same in both releases
	Name     string // as a user writes it before a member
	Imported string // as an import statement names it
	Decl     *Decl
	Ways     []Way
	Ambient  bool // it only adds to what others declare, so one release may lack it without a loss of its own
}

// A Way is one of several ways to load an entry, which may each lead to another file.
type Way struct {
	Name   string // such as "require"
	Decl   *Decl  // nil if the entry cannot be loaded so
	Hazard string // what may keep it from loading, in words that follow "is now"
}

// Reads reports whether a file of this name, for which this lexer was chosen, is in the language.
func (l *Language) Reads(path string, lexer *token.Language) bool {
	return l.IsCompiled(path) || slices.ContainsFunc(l.Lexers, func(own *token.Language) bool { return own.Name == lexer.Name })
}

// IsCompiled reports whether a file of this name is one of the language's compiled ones.
func (l *Language) IsCompiled(path string) bool {
	return l.Compiled != "" && strings.HasSuffix(path, l.Compiled)
}
