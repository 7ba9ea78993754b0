package java

import (
	"cmp"
	"path"
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/view/classfile"
)

// Signature writes a compiled declaration as its source would, with the types that are left after erasure.
func (m *member) Signature() string {
	if m.Descriptor == "" {
		bases := append([]string{m.class.Super}, m.class.Interfaces...)
		if m.class.Super == "java/lang/Object" {
			bases = bases[1:]
		}
		return strings.TrimSuffix(m.short(m.Name)+" extends "+m.short(bases...), " extends ")
	}
	types, result := classfile.Types(m.Descriptor)
	text := m.short(result) + " " + m.Name
	if m.Name == "<init>" {
		text = m.short(m.class.Name)
	}
	if strings.HasPrefix(m.Descriptor, "(") {
		text += "(" + m.short(types...) + ")"
	}
	if m.Throws != nil {
		text += " throws " + m.short(m.Throws...)
	}
	return text
}

// short lists classes, without the package where the source needs no import.
func (m *member) short(names ...string) string {
	var written []string
	for _, name := range names {
		name = dotted(name)
		qualifier := strings.TrimSuffix(name, lastWord(name))
		if qualifier == "java.lang." || qualifier == dotted(path.Dir(m.class.Name))+"." {
			name = lastWord(name)
		}
		written = append(written, strings.ReplaceAll(name, "$", "."))
	}
	return strings.Join(written, ", ")
}

var modifiers = []struct {
	flag classfile.Flags
	word string
}{
	{classfile.Protected, "protected"}, {classfile.Static, "static"}, {classfile.Final, "final"}, {classfile.Abstract, "abstract"},
}

func compiledHeader(in *header.Context, m *member) *header.Header {
	h := &header.Header{Role: header.Value}
	for _, modifier := range modifiers {
		if m.flags&modifier.flag != 0 {
			h.Mark(modifier.word)
		}
	}
	for _, name := range m.Annotations {
		markAnnotation(h, path.Base(name))
	}
	r := &signatureReader{Context: in, rest: m.class.Declaration.Signature}
	classGenerics := r.readGenerics()
	if in.Decl.Kind == decl.Class {
		h.Generics = classGenerics
		r.readClass(h, m)
		return h
	}
	r.rest = cmp.Or(m.Declaration.Signature, m.Descriptor)
	r.readMember(h, m)
	return h
}

// A signatureReader reads the generic signatures of the JVM, and so also its descriptors.
type signatureReader struct {
	*header.Context
	rest string
}

func (r *signatureReader) take(prefix string) (isThere bool) {
	r.rest, isThere = strings.CutPrefix(r.rest, prefix)
	return isThere
}

// until takes the text before the first of some bytes.
func (r *signatureReader) until(ends string) string {
	size := strings.IndexAny(r.rest, ends)
	if size < 0 {
		size = len(r.rest)
	}
	text := r.rest[:size]
	r.rest = r.rest[size:]
	return text
}

func (r *signatureReader) readClass(h *header.Header, m *member) {
	h.Role = header.TypeName
	sort := "class"
	switch {
	case m.flags&classfile.Annotation != 0:
		sort = "@interface"
	case m.flags&classfile.Interface != 0:
		sort = "interface"
	case m.flags&classfile.Enum != 0:
		sort = "enum"
	}
	h.Marks = append(h.Marks, header.Mark{Name: "sort", Text: sort})
	if m.class.IsSealed {
		h.Mark("sealed")
	}
	for _, name := range append([]string{m.class.Super}, m.class.Interfaces...) {
		base := r.own(name)
		if r.rest != "" {
			base.Parts = r.read().Parts
		}
		if !base.Is("Object", "") {
			h.Bases = append(h.Bases, base)
		}
	}
}

// own returns a class by a reference that can be followed, for those few of which more than the name matters.
func (r *signatureReader) own(name string) *header.Type {
	return r.Named(lastWord(dotted(name)), decl.Ref{Module: dotted(name)})
}

// readMember labels each type with its erasure, by which a compiled user is linked.
func (r *signatureReader) readMember(h *header.Header, m *member) {
	erased, result := classfile.Types(m.Descriptor)
	h.Generics = r.readGenerics()
	if r.take("(") {
		h.Role = header.Called
		var types []*header.Type
		for r.rest != "" && !r.take(")") {
			types = append(types, r.read())
		}
		for i, name := range erased {
			t := header.Builtin(name)
			if len(types) == len(erased) { // a signature leaves out what the compiler adds
				t = types[i]
			}
			shown := lastWord(strings.ReplaceAll(name, "$", "."))
			h.Params = append(h.Params, header.Param{Name: shown, Type: t.Labelled(name, false), Unnamed: true})
		}
		if m.flags&classfile.Varargs != 0 {
			h.Mark(variadic)
		}
	}
	if r.Decl.Kind != decl.Constructor {
		h.Result = r.read().Labelled(result, false)
	}
	for _, name := range m.Throws {
		h.Throws = append(h.Throws, r.own(name))
	}
	if m.Declaration.Signature != "" {
		h.Shown = showGeneric(h, m)
	}
}

func (r *signatureReader) readGenerics() (generics []header.Generic) {
	if !r.take("<") {
		return nil
	}
	for r.rest != "" && !r.take(">") {
		g := header.Generic{Name: r.until(":")}
		r.Generics = append(r.Generics, g.Name)
		for r.take(":") {
			if strings.HasPrefix(r.rest, ":") { // it has no class among its bounds
				continue
			}
			if bound := r.read(); !bound.Is("java.lang.Object") {
				g.Bounds = append(g.Bounds, bound)
			}
		}
		generics = append(generics, g)
	}
	return generics
}

// read takes at least one byte, if there is any.
func (r *signatureReader) read() *header.Type {
	if r.rest == "" {
		return header.Unread("…")
	}
	letter := r.rest[:1]
	r.rest = r.rest[1:]
	return header.Nested(r.Context, r.readAfter, letter)
}

// readAfter reads the rest of a type whose first letter has been taken.
func (r *signatureReader) readAfter(letter string) *header.Type {
	switch letter {
	case "[":
		return header.Compose("[]", r.read())
	case "*":
		return header.Unread("?")
	case "+":
		return wildcard("extends", r.read())
	case "-":
		return wildcard("super", r.read())
	case "T":
		name := r.until(";")
		r.take(";")
		return r.Named(name, decl.Ref{Path: []string{name}})
	case "L":
		return r.readClassType()
	}
	_, primitive := classfile.Types(letter)
	return header.Builtin(primitive)
}

func (r *signatureReader) readClassType() *header.Type {
	t := header.Builtin(dotted(r.until("<;.")))
	for r.rest != "" && !r.take(";") {
		if !r.take("<") {
			r.rest = r.rest[1:]
			t.Name += "$" + r.until("<;.")
			continue
		}
		for r.rest != "" && !r.take(">") {
			t.Parts = append(t.Parts, r.read())
		}
	}
	return t
}

// showGeneric writes a member with its type arguments, since they may be all that differs.
func showGeneric(h *header.Header, m *member) string {
	var generics, params []string
	for _, g := range h.Generics {
		generics = append(generics, strings.TrimSuffix(g.Name+" extends "+showAll(g.Bounds, " & "), " extends "))
	}
	for _, p := range h.Params {
		params = append(params, show(p.Type))
	}
	text := show(h.Result) + " " + m.Name
	if h.Result == nil {
		text = lastWord(dotted(m.class.Name))
	}
	if generics != nil {
		text = "<" + strings.Join(generics, ", ") + "> " + text
	}
	if h.Role == header.Called {
		text += "(" + strings.Join(params, ", ") + ")"
	}
	if h.Throws != nil {
		text += " throws " + showAll(h.Throws, ", ")
	}
	return text
}

func show(t *header.Type) string {
	switch {
	case t == nil:
		return ""
	case t.Is("[]"):
		return show(t.Part(0)) + "[]"
	case strings.HasPrefix(t.Name, "? "):
		return t.Name + " " + show(t.Part(0))
	}
	name := strings.ReplaceAll(lastWord(t.Name), "$", ".")
	if len(t.Parts) == 0 {
		return name
	}
	return name + "<" + showAll(t.Parts, ", ") + ">"
}

func showAll(types []*header.Type, separator string) string {
	var texts []string
	for _, t := range types {
		texts = append(texts, show(t))
	}
	return strings.Join(texts, separator)
}
