package java

import (
	"slices"
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
	"diffpress/diff/view/classfile"
)

// A sourceReader reads a header from source.
type sourceReader struct {
	*header.Context
	f *decl.File
}

func sourceHeader(in *header.Context) *header.Header {
	d := in.Decl
	r := &sourceReader{Context: in, f: d.File}
	h := &header.Header{Role: header.Called}
	if d.End == 0 {
		return h
	}
	r.bringGenerics(d.Parent)
	whole := r.f.Angled(r.f.Run(d.Start, d.HeadEnd))
	modifiers, head := modified(whole)
	r.readMarks(h, whole[:len(whole)-len(head)], modifiers)
	switch {
	case d.Kind == decl.Class:
		r.readClass(h, head)
	case d.Kind.IsCalled() && head.Group('(') < len(head):
		r.readMethod(h, head)
	case d.Kind.IsCalled(): // of a record's component
		h.Result = r.readVariable(head)
	default:
		h.Role = header.Value
		first, _ := head.Cut(",", "=")
		h.Result = r.readVariable(first)
	}
	return h
}

func (r *sourceReader) bringGenerics(owner *decl.Decl) {
	if owner.Kind == decl.Class {
		r.bringGenerics(owner.Parent)
		r.readGenerics(r.f.Angled(r.f.Run(owner.At, owner.HeadEnd)).At(1))
	}
}

func (r *sourceReader) readMarks(h *header.Header, before, modifiers syntax.Run) {
	owner := r.Decl.Parent
	inInterface := owner.Kind == decl.Class && strings.HasPrefix(r.f.Text[owner.Head:], "interface")
	for _, p := range modifiers {
		isImplied := inInterface && (p.Is("abstract") || !r.Decl.Kind.IsCalled() && p.Is("static", "final"))
		if !isImplied && !p.Is("public", "non", "-") && !(p.Is("sealed") && modifiers.Has("non")) {
			h.Mark(p.Text)
		}
	}
	for i, p := range before {
		if path, _ := before[i+1:].Path("."); p.Is("@") && path != nil {
			markAnnotation(h, path[len(path)-1])
		}
	}
}

func (r *sourceReader) readClass(h *header.Header, head syntax.Run) {
	h.Role = header.TypeName
	sort := head.Skip("@").At(0).Text
	if head.Starts("@") {
		sort = "@" + sort
	}
	h.Marks = append(h.Marks, header.Mark{Name: "sort", Text: sort, InText: true})
	h.Generics = r.readGenerics(head.Skip("@").At(2))
	for _, base := range basesIn(head) {
		h.Bases = append(h.Bases, r.read(base))
	}
}

func (r *sourceReader) readMethod(h *header.Header, head syntax.Run) {
	if syntax.IsAngled(head[0]) {
		h.Generics = r.readGenerics(head[0])
		head = head[1:]
	}
	list := head.Group('(')
	if list > 1 {
		h.Result = r.read(head[:list-1])
	}
	for _, item := range r.f.List(head.At(list)) {
		_, declared := modified(item)
		name := declared.Last()
		for i := len(declared) - 1; i > 0 && !name.IsWord(); i-- {
			name = declared[i-1]
		}
		if strings.Contains(r.f.TextOf(declared), "...") {
			h.Marks = append(h.Marks, header.Mark{Name: variadic, Text: variadic, InText: true})
		}
		h.Params = append(h.Params, header.Param{Name: name.Text, Type: r.readVariable(declared)})
	}
	_, thrown := head.Cut("throws")
	for _, t := range thrown.Split(",") {
		h.Throws = append(h.Throws, r.read(t))
	}
}

func (r *sourceReader) readGenerics(list token.Piece) (generics []header.Generic) {
	if !syntax.IsAngled(list) {
		return nil
	}
	items := r.f.List(list)
	for _, item := range items {
		r.Generics = append(r.Generics, item.Undecorated().At(0).Text)
	}
	for _, item := range items {
		g := header.Generic{Name: item.Undecorated().At(0).Text}
		_, bounds := item.Cut("extends")
		for _, bound := range bounds.Split("&") {
			if t := r.read(bound); !t.Is("Object") {
				g.Bounds = append(g.Bounds, t)
			}
		}
		generics = append(generics, g)
	}
	return generics
}

// readVariable reads the type in "T name" or "T name[]".
func (r *sourceReader) readVariable(declared syntax.Run) *header.Type {
	at := len(declared) - 1
	for at > 0 && !declared[at].IsWord() {
		at--
	}
	if at <= 0 {
		return nil
	}
	return r.read(slices.Concat(declared[:at], declared[at+1:]))
}

func (r *sourceReader) read(t syntax.Run) *header.Type {
	return header.Nested(r.Context, r.readShape, t)
}

func (r *sourceReader) readShape(t syntax.Run) *header.Type {
	t = t.Undecorated()
	if t.Starts("?") && len(t) > 2 {
		return wildcard(t[1].Text, r.read(t[2:]))
	} else if t.Starts("?") {
		return header.Unread("?")
	}
	path, rest := t.Path(".")
	if path == nil {
		return header.Unread(r.f.TextOf(t))
	}
	named := r.Named(path[len(path)-1], decl.Ref{Module: strings.Join(path, ".")})
	const mostDimensions = 255 // the JVM's limit, which also bounds how deep the type gets
	for rest = rest[:min(len(rest), mostDimensions)]; len(rest) > 0; rest = rest[1:] {
		switch {
		case syntax.IsAngled(rest[0]):
			for _, argument := range r.f.List(rest[0]) {
				named.Parts = append(named.Parts, r.read(argument))
			}
		case syntax.Opens(rest[0], '[') || rest.Starts(".", ".", "."):
			named = header.Compose("[]", named)
		}
	}
	return named
}

// erasureOf returns what is left of a method's parameters once it is compiled, as far as its own text tells.
func erasureOf(d *decl.Decl) string {
	if m, isCompiled := d.Syntax.(*member); isCompiled && m.flags&classfile.Static != 0 {
		return m.Descriptor // a base may keep an older result for the callers that were compiled with it
	} else if isCompiled {
		return m.Descriptor[:strings.IndexByte(m.Descriptor, ')')+1]
	}
	var erased []string
	for _, p := range sourceHeader(&header.Context{Decl: d}).Params {
		erased = append(erased, erase(p.Type))
	}
	return strings.Join(erased, ",")
}
