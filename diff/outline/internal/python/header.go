package python

import (
	"slices"
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// readOnly is the mark of a property without a setter.
const readOnly = "read-only"

func readHeader(in *header.Context) *header.Header {
	h := ownHeader(in)
	if in.Decl.Forwards {
		addForwarded(in, h)
	}
	return h
}

func ownHeader(in *header.Context) *header.Header {
	d := in.Decl
	if d.Implied {
		return impliedHeader(in)
	}
	head := d.File.Run(d.Head, d.HeadEnd)
	switch {
	case d.Kind == decl.Class:
		return classHeader(in, head)
	case d.Kind.IsCalled():
		return functionHeader(in, head)
	}
	_, annotation := head.Cut(":", "=")
	return &header.Header{Role: header.Value, Result: newTypeReader(in).read(annotation)}
}

// decoratorsOf returns the marks before "def" or "class". A decorator goes by the last word of its name.
func decoratorsOf(d *decl.Decl) (marks []header.Mark) {
	f := d.File
	for line := f.LogicalLine(nil, d.Start, d.At); len(line) > 0; line = f.LogicalLine(line, line.End(), d.At) {
		if line.Starts("async") {
			marks = append(marks, header.Mark{Name: "async", Text: "async"})
		}
		if path, rest := line.From(1).Path("."); line.Starts("@") && path != nil {
			name := path[len(path)-1]
			marks = append(marks, header.Mark{Name: name, Text: "@" + name + f.Spell(rest.Start(), rest.End())})
		}
	}
	return marks
}

func classHeader(in *header.Context, head syntax.Run) *header.Header {
	f := in.Decl.File
	h := &header.Header{Role: header.TypeName, Marks: decoratorsOf(in.Decl)}
	for _, item := range f.List(head.At(head.Group('('))) {
		if item.At(1).Is("=") {
			text := item[0].Text + "=" + item.Last().Text
			h.Marks = append(h.Marks, header.Mark{Name: item[0].Text, Text: text, InText: true})
		} else {
			h.Bases = append(h.Bases, newTypeReader(in).read(item))
		}
	}
	return h
}

func functionHeader(in *header.Context, head syntax.Run) *header.Header {
	d := in.Decl
	h := &header.Header{Role: header.Called, Marks: decoratorsOf(d)}
	if h.Has("setter", "deleter") || h.Has("overload") && hasSibling(in, isImplementation) {
		return &header.Header{}
	}
	types := newTypeReader(in)
	list := head.Group('(')
	if d.Kind != decl.Constructor {
		h.Result = types.read(head.From(list+1).Skip("-", ">"))
	}
	if slices.ContainsFunc(h.Marks, isProperty) {
		h.Role = header.Value
		if h.Has("property") && !hasSibling(in, isSetter) {
			h.Mark(readOnly)
		}
		return h
	}
	items := d.File.List(head.At(list))
	isMethod := d.Parent.Kind == decl.Class
	if isMethod && !h.Has("staticmethod") && len(items) > 0 && !items[0].Starts("*") {
		items = items[1:]
	}
	h.HasReceiver = isMethod && d.Kind == decl.Function && !h.Has("staticmethod", "classmethod")
	h.Params = readParams(types, items)
	return h
}

func isProperty(m header.Mark) bool { return strings.HasSuffix(strings.ToLower(m.Name), "property") }

// hasSibling reports whether another declaration of the same name has decorators that pass a test.
func hasSibling(in *header.Context, test func(decorators string) bool) bool {
	d := in.Decl
	return slices.ContainsFunc(in.Release.ScopeOf(d.Parent).Names[d.Name].Decls, func(other *decl.Decl) bool {
		return other.Kind.IsCalled() && other.End > 0 && test(other.File.Text[other.Start:other.At])
	})
}

func isImplementation(decorators string) bool { return !decl.HasWord(decorators, "overload") }
func isSetter(decorators string) bool         { return strings.Contains(decorators, ".setter") }

func readParams(types *typeReader, items []syntax.Run) (params []header.Param) {
	f := types.Decl.File
	isOperator := strings.HasPrefix(types.Decl.Name, "__") && types.Decl.Name != "__call__"
	passed := header.EitherWay
	for _, item := range items {
		declared, value := item.Cut("=")
		name, annotation := declared.Cut(":")
		p := header.Param{
			Name: f.TextOf(name), Type: types.read(annotation), Passed: passed,
			Default: f.Spell(value.Start(), value.End()), Optional: len(value) > 0,
		}
		switch {
		case item.Starts("/"):
			for i := range params {
				params[i].Passed = header.ByPosition
			}
			continue
		case item.Starts("*", "*"):
			p.Passed = header.RestByName
			p.Optional = true
		case item.Starts("*"):
			passed = header.ByName
			if len(name) == 1 {
				continue
			}
			p.Passed = header.RestByPosition
			p.Optional = true
		case isForOwnUse(p):
			continue
		case passed == header.EitherWay && (strings.HasPrefix(p.Name, "_") || isOperator):
			p.Passed = header.ByPosition
		}
		params = append(params, p)
	}
	return params
}

func isForOwnUse(p header.Param) bool { return strings.HasPrefix(p.Name, "_") && p.Optional }

// valueOf returns what is assigned to a variable.
func valueOf(d *decl.Decl) syntax.Run {
	parts := d.File.Run(d.HeadEnd, d.End).Split("=")
	if len(parts) == 0 {
		return nil
	}
	return parts[len(parts)-1]
}

// sameUnqualified reports whether two texts differ at most in how they qualify built-in types. Most that differ
// at all in generated code do just that, and this tells far sooner than reading them does.
func sameUnqualified(a, b string) bool {
	const stride = 16 // bytes that are compared at once
	for a != b {
		common := 0
		for common+stride <= min(len(a), len(b)) && a[common:common+stride] == b[common:common+stride] {
			common += stride
		}
		for common < min(len(a), len(b)) && a[common] == b[common] {
			common++
		}
		for common > 0 && token.IsWordByte(a[common-1]) {
			common--
		}
		before, after := qualifierSize(a[common:]), qualifierSize(b[common:])
		if before+after == 0 {
			return false
		}
		a = a[common+before:]
		b = b[common+after:]
	}
	return true
}

// qualifierSize measures the module of built-in types with which a text starts, and its dot.
func qualifierSize(text string) int {
	size := token.WordSize(text)
	switch strings.TrimPrefix(text[:size], "_") {
	case "builtins", "typing", "t", "typing_extensions":
		if strings.HasPrefix(text[size:], ".") {
			return size + 1
		}
	}
	return 0
}
