package script

import (
	"slices"
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

var primitives = []string{"string", "number", "bigint", "boolean", "symbol", "null", "undefined", "void"}

var subtypes = header.Subtypes{
	Any: []string{"any"}, Top: []string{"unknown"}, Bottom: []string{"never"}, Primitive: primitives,
	Invariant: []string{"Omit", "Pick", "Exclude", "Extract"},
	Supertypes: map[string][]string{
		"undefined":      {"void"},
		"Array":          {"ReadonlyArray", "Iterable", "ArrayLike", "object"},
		"ReadonlyArray":  {"Iterable", "ArrayLike", "object"},
		"Set":            {"ReadonlySet", "Iterable"},
		"Map":            {"ReadonlyMap"},
		"Promise":        {"PromiseLike"},
		"Buffer":         {"Uint8Array", "ArrayBufferView"},
		"Uint8Array":     {"ArrayBufferView"},
		"Generator":      {"IterableIterator", "Iterable", "Iterator"},
		"AsyncGenerator": {"AsyncIterableIterator", "AsyncIterable"},
		"Record":         {"object"},
		"(function)":     {"Function", "object"},
		"(object)":       {"object"},
	},
}

var sameModules = strings.NewReplacer("node:", "", ".default.", ".", "/jsx-runtime.", ".")

// canonical gives a module one name, however it is imported.
func canonical(outside string) string { return sameModules.Replace(outside) }

// A typeReader reads the types of TypeScript.
type typeReader struct {
	*header.Context
	f *decl.File
}

func (r *typeReader) read(t syntax.Run) *header.Type {
	t = t.Skip("|", "&")
	if len(t) == 0 {
		return nil
	}
	return header.Nested(r.Context, r.readShape, t)
}

func (r *typeReader) readShape(t syntax.Run) *header.Type {
	arrow := t.Index("=>")
	switch {
	case arrow < len(t) && arrow <= 2 && syntax.Opens(t.At(arrow-1), '(') && (arrow == 1 || syntax.IsAngled(t[0])):
		return r.readFunction(t[:arrow], t[arrow+1:])
	case arrow < len(t) || t.Has("extends", "is", "asserts"):
		return r.readOpaque(t)
	case t.Has("|"):
		return header.UnionOf(r.readAll(t.Split("|"))...)
	case t.Has("&"):
		return header.Compose(header.Intersection, r.readAll(t.Split("&"))...)
	case t.Starts("readonly") && t.Last().Text == "[]":
		return header.Builtin("ReadonlyArray", r.some(t[1:len(t)-1]))
	case len(t) > 1 && t.Last().Is("[]") && !t.At(0).Is("keyof"):
		return header.Builtin("Array", r.some(t[:len(t)-1]))
	case len(t) > 1 && syntax.Opens(t.Last(), '[') && r.f.OnlyString(t.Last()).Exists() && !t.At(0).Is("keyof"):
		return header.Unread(indexed, r.some(t[:len(t)-1]), header.LiteralOf(r.f.OnlyString(t.Last()).Text, "string"))
	case t.Starts("typeof"):
		return header.Unread(typeOf, r.some(t[1:]))
	case t.Starts("readonly") && len(t) == 2:
		return header.Compose("readonly", r.some(t[1:]))
	case len(t) == 1 && t[0].Nesting() > 0:
		return r.readGroup(t[0])
	}
	return r.readWord(t)
}

// some reads a type, and takes none for "any".
func (r *typeReader) some(t syntax.Run) *header.Type {
	if found := r.read(t); found != nil {
		return found
	}
	return header.Builtin("any")
}

func (r *typeReader) readAll(items []syntax.Run) (types []*header.Type) {
	for _, item := range items {
		types = append(types, r.some(item))
	}
	return types
}

func (r *typeReader) readWord(t syntax.Run) *header.Type {
	to, rest := nameIn(r.f, t)
	switch last := t.Last(); {
	case len(t) == 1 && last.IsQuoted():
		return header.LiteralOf(`"`+last.Text+`"`, "string")
	case len(t.Skip("-")) == 1 && last.Kind == token.Number:
		return header.LiteralOf(r.f.TextOf(t), "number")
	case len(t) == 1 && last.Is("true", "false"):
		return header.LiteralOf(last.Text, "boolean")
	case len(t) == 1 && last.Is("boolean"):
		return header.UnionOf(header.LiteralOf("true", "boolean"), header.LiteralOf("false", "boolean"))
	case len(t) == 1 && (last.Is(primitives...) || last.Is("any", "unknown", "never", "object", "this")):
		return header.Builtin(last.Text)
	case to.Path == nil || len(rest) > 1 || len(rest) == 1 && !syntax.IsAngled(rest[0]):
		return r.readOpaque(t)
	}
	return r.Named(to.Path[len(to.Path)-1], to, r.readAll(r.f.List(rest.At(0)))...)
}

func (r *typeReader) readGroup(group token.Piece) *header.Type {
	switch {
	case syntax.Opens(group, '('):
		return r.some(r.f.Angled(r.f.Inside(group)))
	case syntax.Opens(group, '{') && !isMapped(r.f, group):
		return r.readObject(group)
	case syntax.Opens(group, '{'):
		return r.readOpaque(syntax.Run{group})
	}
	tuple := header.Compose("[]")
	for _, item := range r.f.List(group) {
		if item.At(1).Is(":") { // a label
			item = item[2:]
		}
		tuple.Parts = append(tuple.Parts, r.some(item))
	}
	return tuple
}

// readFunction takes "<T>(a: A)" and its result.
func (r *typeReader) readFunction(head, result syntax.Run) *header.Type {
	if syntax.IsAngled(head.At(0)) {
		inner := *r.Context
		inner.Generics = slices.Clone(inner.Generics)
		r = &typeReader{Context: &inner, f: r.f}
		r.readGenerics(head[0])
	}
	return r.Function(r.readParams(r.f.List(head.Last())), r.read(result))
}

func (r *typeReader) readObject(body token.Piece) *header.Type {
	object := &header.Type{Shape: header.Object, In: r.Context}
	overloads := map[string]int{}
	for _, whole := range membersIn(r.f, body, true) {
		s, _ := memberName(whole)
		if len(s) == 0 {
			continue
		}
		label := s[0].Text
		rest := s[1:]
		if syntax.Opens(s[0], '(') || syntax.IsAngled(s[0]) {
			label = header.CallSignature
			rest = s
		} else if syntax.Opens(s[0], '[') {
			label = "[" + r.f.Inside(s[0]).Last().Text + "]"
		}
		isOptional := rest.Starts("?")
		head, t := rest.Skip("?").Cut(":")
		member := r.read(t)
		if len(head) > 0 {
			member = r.readFunction(head, t)
		}
		member = defined(member, isOptional).Labelled(label, isOptional)
		member.Overload = overloads[label]
		overloads[label]++
		object.Parts = append(object.Parts, member)
	}
	return object
}

// defined drops "undefined" from the type of what is optional, which has it anyway.
func defined(t *header.Type, isOptional bool) *header.Type {
	if !isOptional || t == nil || t.Shape != header.Union {
		return t
	}
	return header.UnionOf(slices.DeleteFunc(slices.Clone(t.Parts), func(t *header.Type) bool { return t.Is("undefined") })...)
}

// readOpaque keeps a type that only a compiler can work out by its marks, with the names and groups in it as its
// parts. It drops parentheses, which formatters and compilers move about.
func (r *typeReader) readOpaque(t syntax.Run) *header.Type {
	return header.Nested(r.Context, r.readOpaqueParts, t)
}

func (r *typeReader) readOpaqueParts(t syntax.Run) *header.Type {
	opaque := header.Unread("")
	var words []string
	for len(t) > 0 {
		first := t[0]
		to, rest := nameIn(r.f, t)
		var part *header.Type
		switch {
		case to.Path != nil && (first.Kind != token.Keyword || first.Is("import")):
			size := len(t) - len(rest)
			if syntax.IsAngled(rest.At(0)) {
				size++
			}
			part = r.readWord(t[:size])
			t = t[size-1:]
		case syntax.Opens(first, '{') && !isMapped(r.f, first):
			part = r.readObject(first)
		case first.Nesting() > 0 || syntax.IsAngled(first):
			inner := r.readOpaque(r.f.Angled(r.f.Inside(first)))
			opaque.Parts = append(opaque.Parts, inner.Parts...)
			words = append(words, strings.Trim(first.Text[:1], "(")+inner.Name)
		case first.IsQuoted():
			words = append(words, strings.Trim(first.Text, "'`\""))
		case !first.Is(";", ",", "|"):
			words = append(words, first.Text)
		}
		if part != nil {
			opaque.Parts = append(opaque.Parts, part)
			words = append(words, "_")
		}
		t = t[1:]
	}
	opaque.Name = strings.Join(words, " ")
	return opaque
}

func (r *typeReader) readGenerics(list token.Piece) (generics []header.Generic) {
	if !syntax.IsAngled(list) {
		return nil
	}
	items := r.f.List(list)
	for i := range items {
		items[i] = items[i].Skip("const", "in", "out")
		r.Generics = append(r.Generics, items[i].At(0).Text)
	}
	if r.Limits == nil {
		r.Limits = map[string]*header.Type{}
	}
	for _, item := range items {
		declared, fallback := item.Cut("=")
		g := header.Generic{Name: item.At(0).Text, Default: r.read(fallback)}
		r.Limits[g.Name] = g.Default
		if bound := r.read(declared.From(2)); bound != nil && !bound.Is("any", "unknown") {
			g.Bounds = []*header.Type{bound.WrittenAs(r.f.ShowRun(declared.From(2)))}
			if g.Default == nil {
				r.Limits[g.Name] = bound
			}
		}
		generics = append(generics, g)
	}
	return generics
}

// readParams takes none for required in plain JavaScript, where any number of arguments will do.
func (r *typeReader) readParams(items []syntax.Run) (params []header.Param) {
	for _, item := range items {
		declared, value := item.Undecorated().Cut("=")
		name, t := declared.Cut(":")
		name, _ = memberName(name)
		p := header.Param{Name: name.Skip(".").At(0).Text, Default: r.f.Spell(value.Start(), value.End())}
		p.Optional = !r.f.IsTypeScript() || len(value) > 0 || name.Has("?", ".")
		p.Type = defined(r.read(t), p.Optional)
		if !syntax.StartsName(p.Name) {
			p.Name = "{…}"
		}
		if name.Starts(".") {
			p.Passed = header.RestByPosition
		}
		if p.Name != "this" {
			params = append(params, p)
		}
	}
	return params
}
