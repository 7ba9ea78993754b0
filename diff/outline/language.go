package outline

import (
	"diffpress/content/ecosystem"
	"diffpress/diff/token"
)

// A language is how one language declares names, and what its users may rely on.
type language struct {
	name      string
	ecosystem ecosystem.ID
	lexers    []*token.Language

	// read fills a file's module with its declarations.
	read func(module *decl)
	// form reads the parameters and types from a declaration's head.
	form func(d *decl, head run) form
	// entries returns what a user imports. It is nil where only declarations are listed.
	entries func(r, other *release) []entry
	// module finds what a declaration means by a module's name, or nil if that is outside the package.
	module func(r *release, from *decl, name string) *decl
	// imports is a pattern for the statements that import a package, whose name stands for %[1]s.
	imports string

	separator   string // between the parts of a name
	deprecation string // marks a declaration, in the comments or attributes before it
	named       bool   // arguments can be passed by name
	typed       bool   // another type is a break
	attachesFar bool   // members can be declared in another module than their owner, so entries attaches them
	overloads   bool   // a method does not hide an inherited one of the same name
}

// languages is set in init, since a reader opens other files and so refers to it.
var languages []*language

func init() { languages = []*language{javaScript(), golang(), rust(), java(), python(), ruby()} }
