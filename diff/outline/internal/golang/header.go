package golang

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/types"
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
)

func readHeader(in *header.Context) *header.Header {
	r := &typeReader{Context: in}
	d := in.Decl
	h := &header.Header{Role: header.Value, Platforms: platformsOf(d.File)}
	if d.Parent.Kind == decl.Class {
		if owner := parseType(d.Parent); owner != nil {
			r.generics(owner.TypeParams)
		}
	}
	source, isWritten := d.Syntax.(written)
	switch {
	case d.Kind.IsType():
		r.readType(h, parseType(d))
	case !isWritten:
		r.readFunction(h)
	case d.Kind == decl.Function:
		if t, isFunction := parseExpression("func" + string(source)).(*ast.FuncType); isFunction {
			r.readSignature(h, t)
		}
	default:
		h.Result = r.read(parseExpression(string(source)))
		markValue(h, d, string(source))
	}
	return h
}

func markValue(h *header.Header, d *decl.Decl, source string) {
	if d.Kind == decl.Constant {
		h.Mark("const")
	}
	text := d.HeaderText()
	at := strings.LastIndex(text, source)
	if at < 0 {
		h.Shown = d.Name + " " + strings.ReplaceAll(strings.Join(strings.Fields(source), " "), untypedNumber, "(untyped)")
	}
	if quote := strings.IndexByte(text, '`'); quote >= 0 && d.Kind == decl.Field && !strings.Contains(source, "`") {
		h.Marks = append(h.Marks, header.Mark{Name: "tag", Text: text[quote:], InText: true})
	}
}

func parseExpression(source string) ast.Expr {
	parsed, err := parser.ParseExpr(source)
	if err != nil {
		return nil
	}
	return parsed
}

func parseDeclaration(source string) ast.Decl {
	parsed, err := parse("package p\n" + source)
	if err != nil || len(parsed.Decls) == 0 {
		return nil
	}
	return parsed.Decls[0]
}

// parseType parses a type's declaration, without the fields of a struct or the methods of an interface.
func parseType(d *decl.Decl) *ast.TypeSpec {
	source := d.File.Text[d.At:max(d.At, d.HeadEnd)]
	if d.Kind == decl.Class && strings.HasSuffix(source, "struct") {
		source += "{}"
	} else if d.Kind == decl.Class {
		source += "{" + d.Detail + "}"
	}
	group, isGroup := parseDeclaration("type " + source).(*ast.GenDecl)
	if !isGroup || len(group.Specs) == 0 {
		return nil
	}
	spec, _ := group.Specs[0].(*ast.TypeSpec)
	return spec
}

func (r *typeReader) readType(h *header.Header, spec *ast.TypeSpec) {
	h.Role = header.TypeName
	if spec == nil {
		return
	}
	h.Generics = r.generics(spec.TypeParams)
	if spec.Assign.IsValid() {
		h.Marks = append(h.Marks, header.Mark{Name: "=", Text: "an alias", InText: true})
	}
	if r.Decl.Kind != decl.Class {
		h.Result = r.read(spec.Type)
		return
	}
	body, isInterface := spec.Type.(*ast.InterfaceType)
	if !isInterface {
		h.Marks = append(h.Marks, header.Mark{Name: "struct", Text: "struct", InText: true})
		if r.Decl.Detail == incomparable {
			h.Mark(incomparable)
		}
		return
	}
	for _, embedded := range body.Methods.List {
		if to, isName := refTo(r.Decl.File, embedded.Type); isName || to.String() == "error" {
			h.Bases = append(h.Bases, r.read(embedded.Type).WrittenAs(types.ExprString(embedded.Type)))
		} else {
			h.Result = header.UnionOf(h.Result, r.read(embedded.Type)) // the types that it admits
		}
	}
	if r.Decl.Detail != "" {
		h.Shown = r.Decl.Signature() + " { " + strings.ReplaceAll(r.Decl.Detail, "\n", "; ") + "; … }"
	}
}

func (r *typeReader) readFunction(h *header.Header) {
	f, isFunction := parseDeclaration(r.Decl.HeaderText()).(*ast.FuncDecl)
	if !isFunction {
		return
	}
	if f.Recv.NumFields() > 0 && r.Decl.Owner != nil {
		h.HasReceiver = true
		receiver := f.Recv.List[0].Type
		if pointer, isPointer := receiver.(*ast.StarExpr); isPointer {
			h.Marks = append(h.Marks, header.Mark{Name: "pointer", Text: "(*" + r.Decl.Owner[0] + ")"})
			receiver = pointer.X
		}
		for _, argument := range argumentsOf(receiver) {
			r.Generics = append(r.Generics, types.ExprString(argument))
		}
	}
	h.Generics = r.generics(f.Type.TypeParams)
	r.readSignature(h, f.Type)
}

func (r *typeReader) generics(list *ast.FieldList) (found []header.Generic) {
	for name := range eachField(list) {
		r.Generics = append(r.Generics, name)
	}
	for name, field := range eachField(list) {
		g := header.Generic{Name: name}
		if bound := r.read(field.Type); !bound.Is("any") {
			g.Bounds = []*header.Type{bound.WrittenAs(types.ExprString(field.Type))}
		}
		found = append(found, g)
	}
	return found
}

// results is the mark of the list of a function's results.
const results = "()"

func (r *typeReader) readSignature(h *header.Header, t *ast.FuncType) {
	h.Role = header.Called
	for name, field := range eachField(t.Params) {
		p := header.Param{Name: cmp.Or(name, types.ExprString(field.Type)), Unnamed: name == ""}
		if rest, isRest := field.Type.(*ast.Ellipsis); isRest {
			p.Passed = header.RestByPosition
			p.Optional = true
			p.Type = r.read(rest.Elt)
		} else {
			p.Type = r.read(field.Type)
		}
		h.Params = append(h.Params, p)
	}
	h.Result = header.Compose(results)
	for _, field := range eachField(t.Results) {
		h.Result.Parts = append(h.Result.Parts, r.read(field.Type))
	}
}

// expand returns what an alias stands for. A defined type is a type of its own.
func expand(in *header.Context) *header.Type {
	if in.Decl.Kind != decl.Alias {
		return nil
	}
	if h := readHeader(in); h.Has("=") {
		return h.Result
	}
	return nil
}
