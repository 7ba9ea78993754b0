package rust

import (
	"slices"
	"strings"

	"diffpress/diff/lines"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

var primitives = strings.Fields("bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize")

func isPrimitive(word string) bool { return slices.Contains(primitives, word) }

// canonical gives a type of std, core or alloc one name, whichever of its paths leads to it.
func canonical(outside string) string {
	words := strings.Split(outside, ".")
	last := words[len(words)-1]
	switch {
	case strings.HasPrefix(last, "c_") || isPrimitive(last):
		return last
	case len(words) < 3 || !slices.Contains([]string{"std", "core", "alloc"}, words[0]):
		return outside
	}
	return "std." + words[1] + "." + last
}

// A typeReader reads types and bounds. It drops lifetimes other than 'static, which mostly can be elided.
type typeReader struct {
	*header.Context
	self *header.Type // what Self stands for, in an impl block or a type's own declaration
}

func (r *typeReader) read(t syntax.Run) *header.Type {
	if len(t) == 0 {
		return nil
	}
	return header.Nested(r.Context, r.readShape, t)
}

func (r *typeReader) readShape(t syntax.Run) *header.Type {
	switch first := t[0]; {
	case first.Is("&"):
		return r.readReference(t[1:])
	case first.Is("*"):
		return header.Compose("*"+t.At(1).Text, r.some(t.From(2)))
	case first.Is("'", "?"):
		return header.Builtin(first.Text + t.Last().Text)
	case first.Is("for") && syntax.IsAngled(t.At(1)):
		return r.some(t[2:])
	case first.Is("dyn"):
		return header.Compose("dyn", slices.DeleteFunc(r.readBounds(t[1:]), isStatic)...)
	case first.Is("impl"):
		return header.Unread("impl", r.readBounds(t[1:])...)
	case first.Is("fn", "unsafe", "extern") && t.Has("fn"):
		at := t.Index("fn")
		return header.Compose(r.Decl.File.Spell(t.Start(), t[at].End), r.readCall(t.From(at+1))...)
	case len(t) == 1 && first.Nesting() > 0:
		return r.readGroup(first)
	case len(t) == 1 && (first.Kind == token.Number || first.Is("!")):
		return header.Compose(first.Text)
	case t.At(1).Is("="): // an associated type
		return header.Compose(first.Text+"=", r.some(t[2:]))
	}
	return r.readPath(t)
}

func isStatic(t *header.Type) bool { return t.Is("'static") }

// some reads a type, and takes none for the unit type.
func (r *typeReader) some(t syntax.Run) *header.Type {
	if len(t) == 0 {
		return header.Compose("()")
	}
	return r.read(t)
}

const staticReference = "&'static"

func (r *typeReader) readReference(t syntax.Run) *header.Type {
	isStatic := t.Starts("'", "static")
	if t.Starts("'") {
		t = t.From(2)
	}
	switch {
	case t.Starts("mut"):
		return header.Compose("&mut", r.some(t[1:]))
	case isStatic && r.Decl.Kind != decl.Constant:
		return header.Unread(staticReference, r.some(t))
	}
	return header.Compose("&", r.some(t))
}

func (r *typeReader) readGroup(group token.Piece) *header.Type {
	f := r.Decl.File
	inside := f.Angled(f.Inside(group))
	element, size := inside.Cut(";")
	switch {
	case syntax.Opens(group, '(') && len(inside) > 0 && !inside.Has(","):
		return r.read(inside)
	case syntax.Opens(group, '('):
		return header.Compose("()", r.readAll(inside.Split(","))...)
	case !syntax.Opens(group, '['):
		return header.Unread(f.Spell(group.Start, group.End))
	case len(size) == 0:
		return header.Compose("[]", r.some(element))
	case len(size) == 1 && size[0].Kind == token.Number:
		return header.Compose("[;]", r.some(element), header.Compose(strings.TrimSuffix(size[0].Text, "usize")))
	}
	return header.Compose("[;]", r.some(element), r.readProjection(size))
}

func (r *typeReader) readAll(items []syntax.Run) (types []*header.Type) {
	for _, t := range items {
		if !isFreeLifetime(t) {
			types = append(types, r.read(t))
		}
	}
	return types
}

func isFreeLifetime(t syntax.Run) bool { return t.Starts("'") && !t.Starts("'", "static") }

// readBounds reads A + B, in the order of their names.
func (r *typeReader) readBounds(t syntax.Run) []*header.Type {
	var bounds []*header.Type
	for _, written := range t.Split("+") {
		if !isFreeLifetime(written) && !written.Starts("use") {
			bounds = append(bounds, r.read(written).WrittenAs(r.Decl.File.ShowRun(written)))
		}
	}
	slices.SortStableFunc(bounds, func(a, b *header.Type) int { return strings.Compare(a.Name, b.Name) })
	return bounds
}

// readCall reads "(A, b: B) -> C" as its parameters and its result.
func (r *typeReader) readCall(t syntax.Run) (parts []*header.Type) {
	for _, parameter := range r.Decl.File.List(t.At(0)) {
		if parameter.At(1).Is(":") {
			parameter = parameter[2:]
		}
		parts = append(parts, r.some(parameter))
	}
	return append(parts, r.some(t.From(1).Skip("-", ">")))
}

func (r *typeReader) readPath(t syntax.Run) *header.Type {
	path, rest := t.Skip("::").Path("::")
	rest = rest.Skip("::")
	var arguments []*header.Type
	switch {
	case path == nil || len(path) > 1 && (path[0] == "Self" || slices.Contains(r.Generics, path[0])):
		return r.readProjection(t)
	case syntax.Opens(rest.At(0), '('):
		arguments = r.readCall(rest)
	case len(rest) == 1 && syntax.IsAngled(rest[0]):
		arguments = slices.DeleteFunc(r.readAll(r.Decl.File.List(rest[0])), isStatic)
	case len(rest) > 0:
		return r.readProjection(t)
	}
	name := path[len(path)-1]
	switch {
	case name == "Self" && r.self != nil:
		return r.self
	case name == "Self" || len(path) == 1 && isPrimitive(name):
		return header.Builtin(name)
	}
	if t.Starts("::") && crateOf(r.Release).isOf2015 {
		path = append([]string{"crate"}, path...)
	}
	return r.Named(name, refTo(path), arguments...)
}

// readProjection keeps a type such as T::Item or a macro's call by its words, without the modules in it.
func (r *typeReader) readProjection(t syntax.Run) *header.Type {
	var words []string
	var parts []*header.Type
	cursor := r.Decl.File.Cursor()
	for p := range cursor.Pieces(t.Start(), t.End()) {
		isModule := p.IsWord() && p.Text == strings.ToLower(p.Text) && cursor.Next(p).Is("::")
		if slices.Contains(r.Generics, p.Text) {
			parts = append(parts, r.Named(p.Text, decl.Ref{Module: p.Text}))
			words = append(words, "_")
		} else if !isModule && !p.Is("::") {
			words = append(words, p.Text)
		}
	}
	return header.Unread(strings.Join(words, " "), parts...)
}

// sameButForRoots reports whether two texts differ at most in the "::" with which a path may start.
func sameButForRoots(a, b string) bool {
	for a != b {
		common := lines.SharedPrefix(a, b)
		if common == 0 || token.IsWordByte(a[common-1]) || !strings.HasPrefix(a[common:], "::") && !strings.HasPrefix(b[common:], "::") {
			return false
		}
		a = strings.TrimPrefix(a[common:], "::")
		b = strings.TrimPrefix(b[common:], "::")
	}
	return true
}
