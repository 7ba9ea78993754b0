// Package header compares the headers of two declarations: all of their text but bodies, comments, layout
// and the parameter names that no caller writes.
//
// A language reads a header into parts that all languages share, and keeps whatever has no part of its own
// as a Mark. The comparison finds each Difference between two headers, and asks the language's Rules what it
// means to users. A difference that no rule explains may break.
package header

import (
	"cmp"
	"slices"

	"diffpress/diff/outline/internal/decl"
)

// A Header is what a user of a declaration depends on.
type Header struct {
	Decl *decl.Decl
	Role Role

	Marks    []Mark
	Generics []Generic
	Params   []Param
	Result   *Type // or the type of a value, or what an alias stands for; nil if it is not written
	Bases    []*Type
	Throws   []*Type

	// Forwards says that the rest of its keywords go on to another function of the package, which takes those in Forwarded.
	Forwards  bool
	Forwarded []Param

	HasReceiver bool   // it can also be called through its type, with the value as the first argument
	IsLax       bool   // any number of arguments will do
	IsVague     bool   // its parameters are partly declared where we cannot see them
	Platforms   uint   // a bit for each common platform, if it is one of several variants
	Shown       string // the signature, where the declaration's own text is not that

	in *Context
}

// A Role is what a user can do with a name.
type Role uint8

// The roles.
const (
	NoRole Role = iota // the declaration adds nothing to the others of its name
	Called
	Value
	TypeName
	Namespace
	Foreign // it is declared in another package
)

// A Mark is a modifier, a decorator, an attribute, or any other text of a header that has no part of its own.
type Mark struct {
	Name   string // by which rules know it
	Text   string // all of it, in one spelling
	Key    string // by which it is compared, where several texts mean the same
	InText bool   // the signature shows it

	IsHelper bool // it is an attribute that only a derive macro reads
}

func (m Mark) identity() string { return cmp.Or(m.Key, m.Text) }

// A Generic is a type parameter.
type Generic struct {
	Name    string
	Bounds  []*Type
	Default *Type
}

// A Param is a parameter.
type Param struct {
	Name     string
	Type     *Type
	Default  string
	Optional bool
	Unnamed  bool // its type stands in for its name
	Passed   Passing
}

// IsKeyword reports whether a call can name the parameter.
func (p Param) IsKeyword() bool { return p.Passed == EitherWay || p.Passed == ByName }

// A Passing is how an argument reaches a parameter.
type Passing uint8

// The ways to pass an argument.
const (
	ByPosition Passing = iota
	EitherWay
	ByName
	RestByPosition
	RestByName
)

// Mark adds marks that are one word each, and are not part of the signature.
func (h *Header) Mark(words ...string) {
	for _, word := range words {
		h.Marks = append(h.Marks, Mark{Name: word, Text: word})
	}
}

// Has reports whether the header has a mark of one of these names.
func (h *Header) Has(names ...string) bool {
	return slices.ContainsFunc(h.Marks, func(m Mark) bool { return slices.Contains(names, m.Name) })
}

// Signature returns the header on one line, without its marks.
func (h *Header) Signature() string {
	if h.Shown == "" {
		h.Shown = h.Decl.Signature()
	}
	return h.Shown
}

// AsType returns the type of what the header declares, taken as a value.
func (h *Header) AsType() *Type {
	if h.Role == Called {
		return h.in.Function(h.Params, h.Result)
	}
	return h.Result
}

// Rules are what one language makes of headers.
type Rules struct {
	*decl.Language

	// Header reads the header of in.Decl.
	Header func(in *Context) *Header
	// Explain says what a difference means to users.
	Explain func(c *Case, d Difference) Verdict
	// Expand returns what the name in.Decl stands for as a type, or nil if it is a type of its own.
	Expand func(in *Context) *Type
	// Evaluate returns what a type that is worked out of others comes to, or nil.
	Evaluate func(c *Comparer, t *Type) *Type
	// Implemented returns the trait and the type that the impl in.Decl is about, as one type, or nil.
	Implemented func(in *Context) *Type
	// Implicit returns the constructor that a class has without declaring or inheriting one.
	Implicit func(class *decl.Decl) *decl.Decl
	// Available adds what now keeps a name from some of those who had it.
	Available func(old, new *Standing, o *Outcome)
	// Requires says what it means to lack a member that is Required, where that is not always a break.
	Requires func(c *Comparer, r *decl.Release, d *decl.Decl) Verdict
	// IsSealed reports that users cannot implement a type, for a reason that its own text does not tell.
	IsSealed func(c *Comparer, r *decl.Release, d *decl.Decl) bool
	// HasUnnamed reports whether the types of a file can reach users through headers alone.
	HasUnnamed func(f *decl.File) bool
	// IsForHeirs reports whether only those who extend its owner can use a member.
	IsForHeirs func(d *decl.Decl) bool
	// IsNamed reports whether users can write the name of a type that is declared public.
	IsNamed func(r *decl.Release, d *decl.Decl) bool
	// SameText may find two texts alike that are not equal, far sooner than reading them would.
	SameText func(old, new string) bool
	// Canonical gives one spelling to the names outside the package that mean the same.
	Canonical func(outside string) string
	// AreDistinct reports that two names outside the package, which end alike, are surely different types.
	AreDistinct func(a, b string) bool

	Deprecation string    // marks a declaration, in the comments or attributes before it
	Internal    string    // likewise
	Subtypes    *Subtypes // nil where only the same type will do
	Wrappers    []string  // types that a caller takes off a result before using it
	Named       bool      // arguments can be passed by name
	Merges      bool      // one name can be a type, a value and a module at once
	Overloads   bool      // several functions of one name are all there at once
	ByFolder    bool      // two types of one name are different types if their folders differ
}

// A Standing is a name with the way to it, in one release.
type Standing struct {
	Release *decl.Release
	Bound   []*decl.Decl // before imports are resolved
	Decls   []*decl.Decl
	Parent  *Standing
}
