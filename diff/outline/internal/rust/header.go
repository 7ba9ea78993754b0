package rust

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// A headerReader fills one header.
type headerReader struct {
	typeReader
	h *header.Header
	f *decl.File
}

// remarks are the attributes that speak only to tools, as comments do, and those that are read as members.
const remarks = "doc allow warn deny forbid expect rustfmt clippy diagnostic derive automatically_derived"

func readHeader(in *header.Context) *header.Header {
	d := in.Decl
	r := &headerReader{typeReader{Context: in}, &header.Header{Role: header.Value}, d.File}
	switch _, isDerived := d.Syntax.(derived); {
	case d.Kind == decl.Feature:
		return featureHeader(in)
	case isDerived:
		r.readDerived()
	case d.Kind == decl.Impl:
		r.readImpl()
	default:
		r.readItem(itemOf(d))
	}
	return r.h
}

func (r *headerReader) readItem(it item) {
	d := r.Decl
	r.readAttributes(it)
	r.readOwner()
	at := it.rest.Find(func(p token.Piece) bool { return p.Start >= d.At })
	r.readQualifiers(it.rest[:at])
	switch rest := it.rest.From(at + 1); {
	case strings.HasSuffix(d.Name, "!"):
		r.h.Role = header.Called
		for pattern := range strings.Lines(d.Detail) {
			r.h.Mark(strings.TrimSpace(pattern))
		}
	case d.Kind == decl.Function:
		r.readFunction(rest)
	case d.Kind.IsType():
		r.readType(rest)
	case d.Kind == decl.Field && !syntax.StartsName(d.Name): // of a tuple
		r.h.Result = r.read(it.rest)
	case rest.Starts(":"):
		r.h.Result = r.read(rest[1:])
	default:
		r.readVariant(rest.At(0))
	}
}

func (r *headerReader) mark(name, text string, inText bool) {
	r.h.Marks = append(r.h.Marks, header.Mark{Name: name, Text: text, InText: inText})
}

func (r *headerReader) readAttributes(it item) {
	mayBeHelper := r.Decl.Kind == decl.Field // on which no attribute is a macro of its own
	for _, a := range it.allAttributes(r.f) {
		path, rest := a.Path("::")
		if a.Starts("derive") {
			mayBeHelper = mayBeHelper || slices.ContainsFunc(r.f.List(rest.At(0)), mayHaveHelpers)
		}
		if path == nil || decl.HasWord(remarks, path[0]) {
			continue
		}
		name := path[len(path)-1]
		r.h.Marks = append(r.h.Marks, header.Mark{
			Name: name, Text: "#[" + name + r.f.Spell(rest.Start(), rest.End()) + "]",
			IsHelper: mayBeHelper && len(path) == 1 && name != "repr" && name != "non_exhaustive",
		})
	}
}

// mayHaveHelpers holds for any derive macro but the compiler's own.
func mayHaveHelpers(path syntax.Run) bool {
	return !path.Last().Is("Clone", "Copy", "Debug", "Default", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd")
}

// readQualifiers takes the words before the name that not every item of its kind has.
func (r *headerReader) readQualifiers(words syntax.Run) {
	for i, p := range words {
		switch {
		case p.Is("extern"):
			r.mark("extern", r.f.TextOf(words[i:len(words)-1]), false)
		case p.Is("struct", "enum", "union", "trait"):
			r.mark("sort", p.Text, false)
		case p.Is("async", "unsafe", "const", "mut", "static"):
			r.h.Mark(p.Text)
		}
	}
}

func (r *headerReader) readFunction(rest syntax.Run) {
	r.h.Role = header.Called
	rest = r.afterGenerics(rest)
	for i, parameter := range r.f.List(rest.At(0)) {
		name, t := newItem(r.f, parameter).rest.Cut(":")
		if i == 0 && name.Has("self") {
			r.h.HasReceiver = true
			r.h.Marks = append(r.h.Marks, r.receiver(name, t))
			continue
		}
		p := header.Param{Name: name.Last().Text, Type: r.read(t)}
		if name.Starts(".") {
			p.Passed = header.RestByPosition
			p.Optional = true
		}
		r.h.Params = append(r.h.Params, p)
	}
	r.h.Result = r.some(rest.From(1).Skip("-", ">"))
}

func (r *headerReader) receiver(name, t syntax.Run) header.Mark {
	m := header.Mark{Name: "self", Text: "self", InText: true}
	switch {
	case len(t) > 0:
		m.Text = "self: " + r.f.ShowRun(t)
		m.Key = r.read(t).Key()
	case name.Starts("&") && name.Has("mut"):
		m.Text = "&mut self"
	case name.Starts("&"):
		m.Text = "&self"
	}
	return m
}

func (r *headerReader) readType(rest syntax.Run) {
	d := r.Decl
	r.h.Role = header.TypeName
	var lifetimes []string
	for _, parameter := range r.f.List(rest.At(0)) {
		if parameter.Starts("'") {
			lifetimes = append(lifetimes, "'_")
		}
	}
	if lifetimes != nil {
		r.mark("lifetimes", d.Name+"<"+strings.Join(lifetimes, ", ")+">", true)
	}
	declared, value := r.afterGenerics(rest).Cut("=")
	r.h.Result = r.read(value)
	if declared.Starts(":") {
		r.h.Bases = r.readBounds(declared[1:])
	}
	if d.Kind == decl.Class && !isTrait(d) {
		r.markShape(cmp.Or(declared.At(declared.Group('(')), r.f.Next(d.HeadEnd, d.End)))
	}
}

// markShape says how a struct or a variant is built.
func (r *headerReader) markShape(body token.Piece) {
	switch {
	case syntax.Opens(body, '('):
		r.mark("shape", r.Decl.Name+"(…)", true)
	case syntax.Opens(body, '{'):
		r.mark("shape", r.Decl.Name+" {…}", true)
	default:
		r.mark("shape", r.Decl.Name, true)
	}
}

// readVariant takes the fields of a tuple for parameters. Those in braces are members.
func (r *headerReader) readVariant(body token.Piece) {
	r.markShape(body)
	if !syntax.Opens(body, '(') {
		return
	}
	for _, field := range r.f.List(body) {
		t := newItem(r.f, field).rest
		r.h.Params = append(r.h.Params, header.Param{Name: r.f.ShowRun(t), Type: r.some(t), Unnamed: true})
	}
}

// readImpl takes the associated types of an impl for its type.
func (r *headerReader) readImpl() {
	d := r.Decl
	if d.Detail == "" && !strings.Contains(d.HeaderText(), "<") { // its name says it all
		return
	}
	r.readBlock(cutImpl(itemOf(d).rest))
	if d.Detail == "" {
		return
	}
	r.h.Result = header.Compose("impl")
	var shown []string
	for _, part := range r.f.Angled(r.f.Inside(r.f.Next(d.HeadEnd, d.End))).Split(";") {
		statement := part.From(part.Index("type"))
		if _, value := statement.Cut("="); len(value) > 0 {
			r.h.Result.Parts = append(r.h.Result.Parts, header.Compose(statement.At(1).Text+"=", r.some(value)))
			shown = append(shown, r.f.ShowRun(statement))
		}
	}
	r.h.Shown = d.Signature() + " { " + strings.Join(shown, "; ") + " }"
	slices.SortFunc(r.h.Result.Parts, func(a, b *header.Type) int { return strings.Compare(a.Name, b.Name) })
}

// implemented returns the trait of an impl that is written out, and the type that has it.
func implemented(in *header.Context) *header.Type {
	if _, isDerived := in.Decl.Syntax.(derived); isDerived {
		return nil
	}
	head := cutImpl(itemOf(in.Decl).rest)
	in.Generics = parameterNames(in.Decl.File, head.generics)
	r := typeReader{Context: in}
	r.self = r.some(head.self)
	return header.Compose("impl", r.some(head.trait), r.self)
}

// readDerived gives each type parameter the trait as a further bound, as the compiler does.
func (r *headerReader) readDerived() {
	trait := traitWord(r.Decl.Name)
	r.h.Shown = "#[derive(" + trait + ")]"
	if r.Decl.Detail == "" {
		return
	}
	r.afterGenerics(itemOf(r.Decl.Parent).rest.From(2))
	for i := range r.h.Generics {
		g := &r.h.Generics[i]
		g.Default = nil
		isConstant := slices.ContainsFunc(g.Bounds, func(t *header.Type) bool { return isPrimitive(t.Name) })
		if !isConstant {
			g.Bounds = append(g.Bounds, header.Builtin(trait))
		}
	}
}

func expand(in *header.Context) *header.Type {
	if in.Decl.Kind != decl.Alias {
		return nil
	}
	return readHeader(in).Result
}
