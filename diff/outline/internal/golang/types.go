package golang

import (
	"go/ast"
	"go/types"
	"iter"
	"slices"
	"strings"

	"diffpress/diff/outline/internal/header"
)

// untypedNumber stands for the type of a constant that suits any type of number.
const untypedNumber = "untyped_number"

// builtins has one name for each built-in type.
var builtins = func() map[string]string {
	names := map[string]string{"byte": "uint8", "rune": "int32"}
	for _, name := range strings.Fields(`any bool comparable complex64 complex128 error float32 float64 int int8 int16
		int32 int64 string uint uint8 uint16 uint32 uint64 uintptr ` + untypedNumber) {
		names[name] = name
	}
	return names
}()

var channels = map[ast.ChanDir]string{ast.SEND: "chan<-", ast.RECV: "<-chan", ast.SEND | ast.RECV: "chan"}

// A typeReader turns parsed types into those that all languages share.
type typeReader struct {
	*header.Context
}

func (r *typeReader) read(t ast.Expr) *header.Type {
	if t == nil {
		return nil
	}
	return header.Nested(r.Context, r.readShape, t)
}

func (r *typeReader) readShape(t ast.Expr) *header.Type {
	switch t := t.(type) {
	case *ast.ParenExpr:
		return r.read(t.X)
	case *ast.StarExpr:
		return header.Compose("*", r.read(t.X))
	case *ast.UnaryExpr:
		return header.Compose(t.Op.String(), r.read(t.X))
	case *ast.BinaryExpr:
		union := header.UnionOf(r.read(t.X), r.read(t.Y))
		slices.SortFunc(union.Parts, func(a, b *header.Type) int { return strings.Compare(a.Key(), b.Key()) })
		return union
	case *ast.ArrayType:
		return r.readArray(t)
	case *ast.MapType:
		return header.Compose("map", r.read(t.Key), r.read(t.Value))
	case *ast.ChanType:
		return header.Compose(channels[t.Dir], r.read(t.Value))
	case *ast.FuncType:
		var signature header.Header
		r.readSignature(&signature, t)
		return r.Function(signature.Params, signature.Result)
	case *ast.StructType:
		return r.readObject("struct", t.Fields)
	case *ast.InterfaceType:
		if t.Methods.NumFields() == 0 {
			return header.Builtin("any")
		}
		object := r.readObject("interface", t.Methods)
		slices.SortStableFunc(object.Parts, func(a, b *header.Type) int { return strings.Compare(a.Label, b.Label) })
		return object
	}
	return r.readName(t)
}

func (r *typeReader) readArray(t *ast.ArrayType) *header.Type {
	switch size := t.Len.(type) {
	case nil:
		return header.Compose("[]", r.read(t.Elt))
	case *ast.BasicLit:
		return header.Compose("["+size.Value+"]", r.read(t.Elt))
	}
	return header.Unread("["+types.ExprString(t.Len)+"]", r.read(t.Elt))
}

func (r *typeReader) readObject(keyword string, members *ast.FieldList) *header.Type {
	object := &header.Type{Shape: header.Object, Name: keyword}
	for name, field := range eachField(members) {
		object.Parts = append(object.Parts, r.read(field.Type).Labelled(name, false))
	}
	return object
}

func (r *typeReader) readName(t ast.Expr) *header.Type {
	to, isName := refTo(r.Decl.File, t)
	switch {
	case to.Path == nil:
		return header.Unread(types.ExprString(t))
	case !isName:
		return header.Builtin(builtins[to.Path[0]])
	}
	named := r.Named(to.Path[0], to)
	for _, argument := range argumentsOf(t) {
		named.Parts = append(named.Parts, r.read(argument))
	}
	return named
}

func argumentsOf(t ast.Expr) []ast.Expr {
	switch t := t.(type) {
	case *ast.IndexExpr:
		return []ast.Expr{t.Index}
	case *ast.IndexListExpr:
		return t.Indices
	}
	return nil
}

// eachField yields a field once for each of its names, and with the empty name if it has none.
func eachField(list *ast.FieldList) iter.Seq2[string, *ast.Field] {
	return func(yield func(string, *ast.Field) bool) {
		if list == nil {
			return
		}
		for _, field := range list.List {
			if field.Names == nil && !yield("", field) {
				return
			}
			for _, name := range field.Names {
				if !yield(name.Name, field) {
					return
				}
			}
		}
	}
}
