// Package decl holds what all languages have in common: declarations, the files that they stand in, and
// the references between them.
//
// Imports, re-exports and inheritance are all references from one declaration to another, which a
// Release follows. Whatever cannot be followed is a Gap.
package decl

import (
	"strings"

	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// A Kind is what a declaration declares.
type Kind uint8

// The kinds.
const (
	Nothing Kind = iota // it only stands around or for other declarations
	Module
	Class // or any other type that has members
	Alias // a name for a type that is spelt out
	Function
	Constructor // has no name of its own, since a user writes that of its class
	Constant
	Variable
	Field
	Imported // stands for its target
	Impl     // says that its owner has a trait
	Feature
)

var kindWords = [...]string{
	Module: "module", Class: "class", Alias: "type", Function: "function", Constructor: "constructor", Constant: "constant",
	Variable: "variable", Field: "field", Imported: "name", Impl: "impl", Feature: "feature",
}

// String returns the report's word for the kind.
func (k Kind) String() string { return kindWords[k] }

// IsCalled reports whether a declaration of this kind has parameters.
func (k Kind) IsCalled() bool { return k == Function || k == Constructor }

// IsType reports whether a declaration of this kind names a type.
func (k Kind) IsType() bool { return k == Class || k == Alias }

// An Access is how far a name is meant for users.
type Access uint8

// The degrees of access.
const (
	Private Access = iota // they cannot write it
	Hidden                // they can, so a name that becomes hidden is not gone; but its changes are not listed
	Public
)

// PublicIf chooses between Public and another access.
func PublicIf(condition bool, otherwise Access) Access {
	if condition {
		return Public
	}
	return otherwise
}

// A Decl is a declaration. That of an unchanged file serves both releases, so it knows
// other files only by name.
type Decl struct {
	Name   string
	Owner  []string // the path of what it belongs to, if it is declared outside that
	Parent *Decl
	File   *File // nil for a module that is a folder

	// Offsets of its first token, its name, its signature and its end. Its header runs from Start to HeadEnd.
	// In a class file, At counts the members before it, and the others are 0.
	Start, At, Head, HeadEnd, End int

	Kind       Kind
	Access     Access
	Required   bool // whoever implements, builds or matches its parent has to supply it
	Sealed     bool // users cannot implement, build or match it in full
	Deprecated bool // by other means than the language's mark
	Outward    bool // an export, which binds no name within its own file
	Implied    bool // its header follows from other declarations, so its own text says nothing
	Forwards   bool // it may pass arguments on to another declaration, so its own text does not say all that it takes
	Unreal     bool // type checkers or a list of exports have it, but no code that runs makes it
	IsData     bool // its members are keys of plain data, and no names
	depth      uint8

	Target  *Ref
	Bases   []Ref // whose members are its own too: base classes, embedded types and star imports
	Gaps    []Gap
	Members []*Decl
	Listed  map[string]bool // the public members, where a module lists them
	Load    func()          // fills the four above, when they are first wanted

	Detail string // what belongs to its header without standing in it, in any form that differs when that does
	Block  *Decl  // what stands around it and is part of its header, without being its parent
	Syntax any    // whatever else its reader keeps, to read the header from
}

// A Ref names a declaration: by a path from a module or, without one, from the scopes around its user.
type Ref struct {
	Module string
	Path   []string

	// The rest is of a base.
	Access   Access                 // the most that its members get
	OnlyAdds bool                   // it has no member that its heir could rely on
	Optional bool                   // none of its members is required in the heir
	Passes   func(name string) bool // which members the heir gets, if not all
}

func (r Ref) String() string { return strings.Trim(r.Module+"."+strings.Join(r.Path, "."), ".") }

// A Gap is something that may declare names which we cannot see.
type Gap struct {
	What string // for a note: "a star import from numpy"
	Text string // a gap with the same text in both releases is taken to hide the same names
	Kind GapKind
}

// A GapKind says which names a gap may hide, and whether a report tells of it.
type GapKind uint8

// The kinds of gap.
const (
	Computed  GapKind = iota // is always noted
	Opaque                   // a value of unknown make: told of only where it leaves a name in doubt
	Inherited                // likewise; but an unchanged base can still have a method that its class gave up
	Outside                  // likewise; but what is declared beside it is only a fallback, so it may have any name
	Typed                    // a value or an alias whose type is compared as a whole, so that its members need not be
	Mixin                    // a statement that may add members to the names in its text
	Damaged                  // always noted, and hides any name
)

// Open returns the declaration with its members read.
func (d *Decl) Open() *Decl {
	load := d.Load
	if load == nil {
		return d
	}
	d.Load = nil
	if d.depth > syntax.Deepest {
		d.Gaps = []Gap{d.File.Damage()}
	} else {
		load()
	}
	return d
}

// Add makes a declaration a member, and returns it.
func (d *Decl) Add(member *Decl) *Decl {
	member.Parent = d
	member.File = d.File
	member.depth = min(d.depth, syntax.Deepest) + 1
	d.Members = append(d.Members, member)
	return member
}

// Declare adds a member that fills a statement and is named by one of its pieces.
// Its signature runs from the name to the end, until the caller says otherwise.
func (d *Decl) Declare(k Kind, a Access, statement syntax.Run, name token.Piece) *Decl {
	return d.Add(&Decl{
		Name: name.Text, Kind: k, Access: a,
		Start: statement.Start(), At: name.Start, Head: name.Start, HeadEnd: statement.End(), End: statement.End(),
	})
}

// Refer adds a member that stands for another declaration.
func (d *Decl) Refer(a Access, statement syntax.Run, name token.Piece, target Ref) *Decl {
	member := d.Declare(Imported, a, statement, name)
	member.Target = &target
	return member
}

// AddGap records that some text of the declaration's file may give it names that we cannot see.
func (d *Decl) AddGap(k GapKind, what, text string) {
	d.Gaps = append(d.Gaps, Gap{What: what + " in " + d.File.Path, Text: text, Kind: k})
}

// EnclosingModule returns the innermost module that is, or holds, the declaration.
func (d *Decl) EnclosingModule() *Decl {
	for d.Kind != Module && d.Parent != nil {
		d = d.Parent
	}
	return d
}
