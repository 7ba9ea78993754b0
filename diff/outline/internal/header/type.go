package header

import (
	"cmp"
	"slices"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/syntax"
)

// A Type is a type as it is written, in one shape for all languages.
type Type struct {
	Shape Shape
	Name  string // the last word of a name, a literal's text, or the mark that makes a compound
	Parts []*Type

	Ref *decl.Ref // of a name that is not built in
	In  *Context  // where a name, a function or an object is written

	meaning *meaning // of a name, once it has been looked up
	written string   // of a bound or a base

	// The rest is of a parameter, or of an object's member.
	Label    string
	Optional bool
	Rest     bool
	Overload int // how many members of that label stand before it
}

// CallSignature is the label of the member that says how an object is called.
const CallSignature = "()"

// A Shape is a sort of type.
type Shape uint8

// The shapes, with what their parts are.
const (
	Named    Shape = iota // its arguments
	Literal               // the type of its value
	Union                 // its choices
	Function              // its parameters, and last its result
	Object                // its members
	Compound              // whatever its mark applies to
	Opaque                // likewise; but it may turn out to be any other type
)

// A Context is where types are written.
type Context struct {
	Release  *decl.Release
	Decl     *decl.Decl
	Generics []string         // the type parameters in force: those of the owner, and then the declaration's own
	Limits   map[string]*Type // the default or else the bound of each, in a language with subtypes

	depth int // of the types that are being read
}

// Nested reads a type that may stand within others, from its source in any form. One that is nested deeper than
// code ever is stays unread, so that a stranger's text cannot overflow the stack.
func Nested[Source any](in *Context, read func(Source) *Type, source Source) *Type {
	if in.depth > syntax.Deepest {
		return Unread("…")
	}
	in.depth++
	defer func() { in.depth-- }()
	return read(source)
}

// Named returns the type that a reference names.
func (in *Context) Named(name string, to decl.Ref, arguments ...*Type) *Type {
	return &Type{Shape: Named, Name: name, Parts: arguments, Ref: &to, In: in}
}

// Builtin returns a type whose name means the same everywhere.
func Builtin(name string, arguments ...*Type) *Type {
	return &Type{Shape: Named, Name: name, Parts: arguments}
}

// Compose returns the type that a mark such as "*" makes of others.
func Compose(mark string, parts ...*Type) *Type {
	return &Type{Shape: Compound, Name: mark, Parts: parts}
}

// Unread returns a type that is known only by its text.
func Unread(text string, parts ...*Type) *Type { return &Type{Shape: Opaque, Name: text, Parts: parts} }

// LiteralOf returns the type that has one value.
func LiteralOf(text, typeName string) *Type {
	return &Type{Shape: Literal, Name: text, Parts: []*Type{Builtin(typeName)}}
}

// UnionOf returns the choice between types.
func UnionOf(choices ...*Type) *Type {
	union := &Type{Shape: Union}
	for _, choice := range choices {
		if choice != nil {
			union.Parts = append(union.Parts, choice.Choices()...)
		}
	}
	if len(union.Parts) == 1 {
		return union.Parts[0]
	}
	return union
}

// Function returns the type of a function.
func (in *Context) Function(params []Param, result *Type) *Type {
	function := &Type{Shape: Function, In: in}
	for _, p := range params {
		part := p.Type.Labelled(p.Name, p.Optional)
		part.Rest = p.Passed >= RestByPosition
		function.Parts = append(function.Parts, part)
	}
	function.Parts = append(function.Parts, result.Labelled("", false))
	return function
}

// Labelled returns a copy of the type that is a parameter or a member. A type that is not written becomes "any".
func (t *Type) Labelled(label string, optional bool) *Type {
	part := *Builtin("any")
	if t != nil {
		part = *t
	}
	part.Label = label
	part.Optional = optional
	return &part
}

// Choices returns the parts of a union, and any other type by itself.
func (t *Type) Choices() []*Type {
	if t.Shape == Union {
		return t.Parts
	}
	return []*Type{t}
}

// Is reports whether the type is written, and has one of these names or marks.
func (t *Type) Is(names ...string) bool { return t != nil && slices.Contains(names, t.Name) }

// Part returns a part, or nil.
func (t *Type) Part(i int) *Type {
	if t == nil || i >= len(t.Parts) {
		return nil
	}
	return t.Parts[i]
}

// Parameter returns which of the type parameters in force the type is, or -1.
func (t *Type) Parameter() int {
	if t == nil || t.Ref == nil || t.In == nil || t.Shape != Named {
		return -1
	}
	at := slices.Index(t.In.Generics, t.Name)
	if at < 0 || t.Ref.String() != t.Name {
		return -1
	}
	return at
}

// WrittenAs gives a type the text by which messages call it, and returns it. Only its language knows how to write it.
func (t *Type) WrittenAs(text string) *Type {
	if t != nil {
		t.written = text
	}
	return t
}

// String returns the type as it is written, if that was kept, and else its name alone.
func (t *Type) String() string { return cmp.Or(t.written, t.Name) }

// Key returns a text that is the same for two types that differ only in layout and qualifiers. It is not meant to be read.
func (t *Type) Key() string { return string(t.appendKey(nil, true)) }

// Pattern is Key without the names of type parameters.
func (t *Type) Pattern() string { return string(t.appendKey(nil, false)) }

func (t *Type) appendKey(key []byte, namesParameters bool) []byte {
	const longest = 2000 // since aliases that repeat their arguments can multiply a type without end
	if t == nil || len(key) > longest {
		return key
	}
	if namesParameters || t.Parameter() < 0 {
		key = append(key, t.Name...)
	}
	key = append(key, '<')
	for _, part := range t.Parts {
		key = part.appendKey(key, namesParameters)
	}
	return append(key, '>')
}

// sameWords reports whether two types are written alike, but for qualifiers and the names of parameters.
func sameWords(a, b *Type) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Shape == b.Shape && a.Name == b.Name && slices.EqualFunc(a.Parts, b.Parts, func(x, y *Type) bool {
		return sameWords(x, y) && x.Optional == y.Optional && x.Rest == y.Rest && (a.Shape != Object || x.Label == y.Label)
	})
}

// With returns the type with arguments in place of its type parameters.
func (t *Type) With(arguments []*Type) *Type {
	if t == nil || len(arguments) == 0 {
		return t
	}
	if at := t.Parameter(); at >= 0 && at < len(arguments) {
		given := arguments[at].Labelled(t.Label, t.Optional)
		given.Rest = t.Rest
		return given
	}
	filled := *t
	filled.Parts = make([]*Type, len(t.Parts))
	for i, part := range t.Parts {
		filled.Parts[i] = part.With(arguments)
	}
	return &filled
}
