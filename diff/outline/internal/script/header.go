package script

import (
	"slices"
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// optional is the mark of a member that may be missing.
const optional = "optional"

func readHeader(in *header.Context) *header.Header {
	d := in.Decl
	if d.Implied {
		return impliedHeader(in)
	}
	if d.Syntax == placeholder && !d.File.IsTypeScript() {
		return &header.Header{}
	}
	r := newTypeReader(in)
	h := &header.Header{Decl: d, Role: header.Value}
	whole := r.pieces(d.Start, d.HeadEnd)
	at := whole.Find(func(p token.Piece) bool { return p.End > d.At })
	head := whole.From(at + 1)
	if d.Kind == decl.Constructor && !whole.At(at).IsWord() {
		head = whole.From(at)
	}
	readMarks(h, d, whole[:at], head)
	switch before := whole[:at]; {
	case d.Kind == decl.Class:
		r.readClass(h, head)
	case d.Kind == decl.Alias:
		h.Role = header.TypeName
		h.Generics = r.readGenerics(head.At(0))
		h.Result = r.writtenType("=")
	case d.Kind.IsCalled():
		r.readCall(h, head)
	case before.Has("get", "set"):
		r.readAccessor(h, head, before.Has("get"))
	case d.Kind == decl.Field:
		_, t := head.Cut(":")
		h.Result = defined(r.read(t), h.Has(optional))
	default:
		h.Result = r.writtenType(":")
	}
	if strings.HasSuffix(h.Signature(), ":") || strings.HasSuffix(h.Signature(), "=") { // its members are listed one by one
		h.Shown += " {…}"
	}
	return h
}

// newTypeReader starts with the type parameters of the owner.
func newTypeReader(in *header.Context) *typeReader {
	d := in.Decl
	r := &typeReader{Context: in, f: d.File}
	if owner := d.Parent; owner != nil && owner.Kind.IsType() && d.File.IsTypeScript() {
		r.readGenerics(r.pieces(owner.At, owner.HeadEnd).At(1))
	}
	return r
}

func (r *typeReader) pieces(start, end int) syntax.Run {
	if r.f.IsTypeScript() {
		return r.f.Angled(r.f.Run(start, end))
	}
	return r.f.Run(start, end)
}

// writtenType reads the type after a mark in an alias or a variable.
func (r *typeReader) writtenType(mark string) *header.Type {
	if !r.f.IsTypeScript() {
		return nil
	}
	whole := r.pieces(r.Decl.At, r.Decl.End)
	if mark != "=" {
		whole, _ = whole.Cut("=")
	}
	_, t := whole.Cut(mark)
	return r.read(t)
}

// significant are the words around a name that mean something to users.
var significant = []string{"static", "protected", "abstract", "readonly", "async", "*", "class", "interface", "enum"}

func readMarks(h *header.Header, d *decl.Decl, before, after syntax.Run) {
	for i, p := range before {
		switch {
		case p.Is("@"):
			h.Mark("@" + before.At(i+1).Text)
		case p.Is("const") && before.At(i+1).Is("enum"):
			h.Mark("const")
		case p.Is(significant...) && !before.At(i+1).Is(".") && !before.At(i-1).Is("."):
			h.Mark(p.Text)
		}
	}
	if after.Starts("?") {
		h.Marks = append(h.Marks, header.Mark{Name: optional, Text: optional, InText: true})
	}
	if d.Kind == decl.Constructor && strings.HasPrefix(d.File.Text[d.At:], "new") {
		h.Marks = append(h.Marks, header.Mark{Name: "new", Text: "new", InText: true})
	}
	for _, p := range after[:after.Group('(')] { // as in "= async function"
		if p.Is("async", "*", "class") && d.Kind != decl.Alias && !h.Has(p.Text) {
			h.Mark(p.Text)
		}
	}
}

func (r *typeReader) readClass(h *header.Header, head syntax.Run) {
	h.Role = header.TypeName
	h.Generics = r.readGenerics(head.At(0))
	for _, base := range basesIn(head) {
		h.Bases = append(h.Bases, r.some(base).WrittenAs(r.f.ShowRun(base)))
	}
	_, implemented := head.Cut("implements")
	for _, t := range implemented.Split(",") {
		h.Marks = append(h.Marks, header.Mark{Name: "implements", Text: "implements " + t[0].Text, InText: true})
	}
}

func (r *typeReader) readCall(h *header.Header, head syntax.Run) {
	h.Role = header.Called
	h.IsLax = !r.f.IsTypeScript()
	list := head.Group('(')
	if list == len(head) { // x => ...
		h.Params = r.readParams([]syntax.Run{{head.At(len(head) - 2)}})
		return
	}
	h.Generics = r.readGenerics(head.At(list - 1))
	h.Params = r.readParams(r.f.List(head[list]))
	result := head.From(list + 1)
	if result.Last().Is("=>") {
		result = result[:len(result)-1]
	}
	if result.Starts(":") {
		h.Result = r.read(result[1:])
	}
}

// readAccessor makes one value of a getter and its setter.
func (r *typeReader) readAccessor(h *header.Header, head syntax.Run, isGetter bool) {
	d := r.Decl
	hasOther := slices.ContainsFunc(r.Release.ScopeOf(d.Parent).Names[d.Name].Decls, func(other *decl.Decl) bool { return other != d })
	switch {
	case isGetter:
		_, t := head.Cut(":")
		h.Result = r.read(t)
		if !hasOther {
			h.Mark("readonly")
		}
	case hasOther:
		h.Role = header.NoRole
	default:
		_, t := r.f.Angled(r.f.Inside(head.At(0))).Cut(":")
		h.Result = r.read(t)
	}
}

// implicit returns the constructor of a class that has none of its own. An interface has none at all.
func implicit(class *decl.Decl) *decl.Decl {
	if class.End == 0 || !decl.HasWord(class.HeaderText(), "class") {
		return nil
	}
	return &decl.Decl{Kind: decl.Constructor, Access: decl.Public, Implied: true, Parent: class, File: class.File}
}

// inherited is the mark of a constructor that may come from outside the package.
const inherited = "inherited"

func impliedHeader(in *header.Context) *header.Header {
	class := in.Decl.Parent
	h := &header.Header{Role: header.Called, IsLax: !class.File.IsTypeScript(), Shown: "constructor()"}
	if decl.HasWord(class.HeaderText(), "extends") && (class.Bases == nil || in.Release.ScopeOf(class).Gaps != nil) {
		h.IsVague = true
		h.Mark(inherited)
		h.Params = []header.Param{{Name: "args", Optional: true, Passed: header.RestByPosition}}
		h.Shown = "constructor(...args)"
	}
	return h
}

// expand returns what an alias stands for, or an interface as an object.
func expand(in *header.Context) *header.Type {
	d := in.Decl
	if !d.Kind.IsType() || !d.File.IsTypeScript() {
		return nil
	}
	r := &typeReader{Context: in, f: d.File}
	whole := r.pieces(d.At, d.End)
	r.readGenerics(whole.At(1))
	if d.Kind == decl.Alias {
		_, value := whole.Cut("=")
		return r.read(value)
	}
	if !isInterface(d) {
		return nil
	}
	parts := append([]*header.Type{r.readObject(whole.Last())}, r.readAll(basesIn(whole[:len(whole)-1]))...)
	return header.Compose(header.Intersection, parts...)
}

func isInterface(d *decl.Decl) bool {
	return d.Kind == decl.Class && strings.HasSuffix(strings.TrimSpace(d.File.Text[d.Start:d.At]), "interface")
}
