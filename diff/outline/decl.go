package outline

import (
	"strings"

	"diffpress/diff/token"
)

// A kind is what a declaration declares, in the report's word for it.
type kind string

const (
	module      kind = "module"
	class       kind = "class" // or any other type that has members
	alias       kind = "type"  // a name for a type that is spelt out
	function    kind = "function"
	constructor kind = "constructor" // has no name of its own, since a user writes that of its class
	constant    kind = "constant"
	variable    kind = "variable"
	field       kind = "field"
	imported    kind = "name" // stands for its target
)

func (k kind) isCalled() bool { return k == function || k == constructor }

// An access is how far a name is meant for users.
type access uint8

const (
	private access = iota // they cannot write it
	hidden                // they can, so a name that becomes hidden is not gone; but its changes are not listed
	public
)

func publicIf(condition bool, otherwise access) access {
	if condition {
		return public
	}
	return otherwise
}

// A decl is a declaration. That of an unchanged file serves both releases, so it knows
// other files only by name.
type decl struct {
	name   string
	kind   kind
	access access
	owner  []string // the path of what it belongs to, if it is declared outside that
	parent *decl
	depth  int   // of parents
	file   *file // nil for a module that is a folder

	// Offsets: of its first token, its name, its signature and its end.
	// In a class file, at counts the members before it, and the others are 0.
	start, at, head, headEnd, end int

	required   bool // whoever implements, builds or matches its parent has to supply it
	sealed     bool // users cannot implement, build or match it in full
	deprecated bool // by other means than the language's mark
	outward    bool // an export, which binds no name within its own file

	target  *ref
	bases   []ref // whose members are its own too: base classes, embedded types and star imports
	gaps    []gap
	members []*decl
	listed  map[string]bool // the public members, where a module lists them
	load    func()          // fills the four above, when they are first wanted

	generics  []string // of its impl block
	form      *form    // where there is no head to read it from,
	signature string   // and likewise
}

// A ref names a declaration: by a path from a module or, without one, from the scopes around its user.
type ref struct {
	module string
	path   []string

	// Of a base: the most access that its members get, and whether it has none that its heir could rely on.
	access   access
	onlyAdds bool
}

func (r ref) String() string { return strings.Trim(r.module+"."+strings.Join(r.path, "."), ".") }

// A gap is something that may declare names which we cannot see.
type gap struct {
	what string // for a note: "a star import from numpy"
	text string // a gap with the same text in both releases is taken to hide the same names
	kind gapKind
}

type gapKind uint8

const (
	computed  gapKind = iota // is always noted
	opaque                   // a value of unknown make: noted only where it leaves a name in doubt
	inherited                // likewise; but an unchanged base can still have a method that its class gave up
	outside                  // likewise; but what is declared beside it is only a fallback, so it may have any name
	mixin                    // a statement that may add members to the names in its text
	damaged                  // always noted, and hides any name
)

// open returns the declaration with its members read.
func (d *decl) open() *decl {
	if load := d.load; load != nil {
		d.load = nil
		if d.depth > deepest {
			d.gaps = []gap{d.file.damage()}
		} else {
			load()
		}
	}
	return d
}

// declare adds a member that fills a statement and is named by one of its pieces.
// Its signature runs from the name to the end, until the caller says otherwise.
func (d *decl) declare(k kind, a access, statement run, name token.Piece) *decl {
	member := &decl{name: name.Text, kind: k, access: a, parent: d, file: d.file, at: name.Start, head: name.Start}
	member.start, member.end = statement.Start(), statement.End()
	member.headEnd = member.end
	member.depth = d.depth + 1
	d.members = append(d.members, member)
	return member
}

// refer adds a member that stands for another declaration.
func (d *decl) refer(a access, statement run, name token.Piece, target ref) *decl {
	member := d.declare(imported, a, statement, name)
	member.target = &target
	return member
}

func (d *decl) addGap(k gapKind, what string, statement run) {
	d.gaps = append(d.gaps, gap{what + " in " + d.file.Path, d.file.TextOf(statement), k})
}

// text returns the declaration's source, and is empty for one that has none.
func (d *decl) text() string {
	if d.end == 0 {
		return ""
	}
	return d.file.Text[d.start:d.end]
}

func (d *decl) headText() string {
	if d.headEnd <= d.head {
		return d.signature
	}
	return d.file.Text[d.head:d.headEnd]
}

// label returns the name under which a file's list shows the declaration.
func (d *decl) label(l *language) string {
	name := d.name
	if d.kind == constructor {
		name = d.file.Cursor().PieceAt(d.at).Text
	}
	return strings.Join(append(d.owner[:len(d.owner):len(d.owner)], name), l.separator)
}

// before returns the comments, attributes and modifiers that stand before the name.
func (d *decl) before() string {
	if d.end == 0 {
		return ""
	}
	return d.file.Text[min(d.file.CommentsBefore(d.start), d.at):d.at]
}

// longestSignature keeps a generated type of thousands of lines from filling the report.
const longestSignature = 2000

// show returns the signature on one line, without comments.
func (d *decl) show() string {
	if d.headEnd <= d.head {
		return d.signature
	}
	var line []byte
	var last token.Piece
	for p := range d.file.Cursor().Pieces(d.head, d.headEnd) {
		switch {
		case len(line) > longestSignature:
			return string(line) + "…"
		case p.Is(")", "]", ">") && last.Is(",") && last.End < p.Start:
			line = line[:len(line)-1]
		case last.Exists() && last.End < p.Start && !last.Is("(", "[", "<") && !p.Is(")", "]", ","):
			line = append(line, ' ')
		}
		line = append(line, strings.Join(strings.Fields(d.file.Text[p.Start:p.End]), " ")...)
		last = p
	}
	return string(line)
}
