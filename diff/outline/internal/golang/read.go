package golang

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"strconv"
	"strings"

	"golang.org/x/mod/module"

	"diffpress/diff/outline/internal/decl"
)

// A reader turns a parsed file into declarations. These keep no part of the tree, which is many times the size
// of its text. The few whose headers are compared are parsed again.
type reader struct{ *decl.File }

// A written type is the source of a field's or a value's type, or of an interface's method from its parameters on.
type written string

// incomparable is the detail of a struct that has a field which == does not take.
const incomparable = "not comparable"

func parse[Text string | []byte](text Text) (*ast.File, error) {
	return parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
}

func read(m *decl.Decl) {
	r := reader{m.File}
	parsed, err := parse(withoutBodies(r.Reader))
	r.Broken = err != nil
	r.Imports = map[string]string{}
	if parsed == nil || !parsed.Package.IsValid() {
		return
	}
	m.Name = parsed.Name.Name
	m.At = r.offset(parsed.Package)
	for _, spec := range parsed.Imports {
		r.readImport(spec)
	}
	for _, declared := range parsed.Decls {
		switch declared := declared.(type) {
		case *ast.FuncDecl:
			r.readFunction(declared)
		case *ast.GenDecl:
			r.readGroup(declared)
		}
	}
}

// offset also takes the positions that the parser makes up for a damaged file.
func (r reader) offset(p token.Pos) int { return min(max(int(p)-1, 0), len(r.Text)) }

func (r reader) source(n ast.Node) string {
	start := r.offset(n.Pos())
	return r.Text[start:max(start, r.offset(n.End()))]
}

func (r reader) declare(parent *decl.Decl, k decl.Kind, whole ast.Node, name *ast.Ident) *decl.Decl {
	at := r.offset(name.Pos())
	end := max(at, r.offset(whole.End()))
	return parent.Add(&decl.Decl{
		Name: name.Name, Kind: k, Access: decl.PublicIf(name.IsExported(), decl.Private),
		Start: min(at, r.offset(whole.Pos())), At: at, Head: at, HeadEnd: end, End: end,
	})
}

func (r reader) readImport(spec *ast.ImportSpec) {
	imported, _ := strconv.Unquote(spec.Path.Value)
	name, _, _ := module.SplitPathVersion(imported)
	if spec.Name != nil {
		name = spec.Name.Name
	}
	r.Imports[path.Base(name)] = imported
}

func (r reader) readFunction(f *ast.FuncDecl) {
	d := r.declare(r.Module, decl.Function, f, f.Name)
	d.HeadEnd = max(d.At, r.offset(f.Type.End()))
	if f.Recv.NumFields() > 0 {
		d.Owner = []string{"_"}
		if name := nameIn(f.Recv.List[0].Type); name != nil {
			d.Owner[0] = name.Name
		}
	}
}

// nameIn returns the last name of a type such as *pkg.T[K], or nil if it is written out.
func nameIn(t ast.Expr) *ast.Ident {
	switch t := bare(t).(type) {
	case *ast.Ident:
		return t
	case *ast.SelectorExpr:
		return t.Sel
	}
	return nil
}

// bare takes the pointer, the brackets and the arguments off a type.
func bare(t ast.Expr) ast.Expr {
	switch t := t.(type) {
	case *ast.StarExpr:
		return bare(t.X)
	case *ast.ParenExpr:
		return bare(t.X)
	case *ast.IndexExpr:
		return bare(t.X)
	case *ast.IndexListExpr:
		return bare(t.X)
	}
	return t
}

// refTo returns the declaration that a type names, unless it is written out or built in.
func refTo(f *decl.File, t ast.Expr) (to decl.Ref, isName bool) {
	switch t := bare(t).(type) {
	case *ast.Ident:
		return decl.Ref{Module: ".", Path: []string{t.Name}, Access: decl.Public}, builtins[t.Name] == ""
	case *ast.SelectorExpr:
		if qualifier, isWord := t.X.(*ast.Ident); isWord {
			from := cmp.Or(f.Imports[qualifier.Name], qualifier.Name)
			return decl.Ref{Module: from, Path: []string{t.Sel.Name}, Access: decl.Public}, true
		}
	}
	return decl.Ref{}, false
}

func (r reader) readGroup(group *ast.GenDecl) {
	var last *ast.ValueSpec // whose type and values a constant without any repeats
	for _, spec := range group.Specs {
		var whole ast.Node = spec
		if !group.Lparen.IsValid() {
			whole = group
		}
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			r.readType(r.declare(r.Module, decl.Alias, whole, spec.Name), spec)
		case *ast.ValueSpec:
			if last == nil || spec.Type != nil || spec.Values != nil {
				last = spec
			}
			r.readValues(group.Tok, whole, spec, last)
		}
	}
}

func (r reader) readValues(keyword token.Token, whole ast.Node, spec, typed *ast.ValueSpec) {
	for i, name := range spec.Names {
		d := r.declare(r.Module, decl.Variable, whole, name)
		if keyword == token.CONST {
			d.Kind = decl.Constant
		}
		d.HeadEnd = r.offset(name.End())
		if spec.Type != nil {
			d.HeadEnd = r.offset(spec.Type.End())
		}
		if typed.Type != nil {
			d.Detail = r.source(typed.Type)
		} else if len(typed.Values) == len(spec.Names) {
			d.Detail = r.typeOf(typed.Values[i], keyword == token.CONST)
		}
		d.Syntax = written(d.Detail)
	}
}

var literalTypes = map[token.Token]string{token.INT: "int", token.FLOAT: "float64", token.CHAR: "rune", token.STRING: "string"}

// typeOf returns the source of a value's type, where the value shows it, and else "".
func (r reader) typeOf(value ast.Expr, isConstant bool) string {
	switch value := value.(type) {
	case *ast.BasicLit:
		if isConstant && value.Kind != token.STRING {
			return untypedNumber
		}
		return literalTypes[value.Kind]
	case *ast.Ident:
		return map[string]string{"true": "bool", "false": "bool", "iota": untypedNumber}[value.Name]
	case *ast.CompositeLit:
		if value.Type != nil {
			return r.source(value.Type)
		}
	case *ast.FuncLit:
		return r.source(value.Type)
	case *ast.UnaryExpr:
		operand := r.typeOf(value.X, isConstant)
		if value.Op == token.AND && operand != "" {
			return "*" + operand
		}
		return operand
	case *ast.CallExpr:
		callee := r.source(value.Fun)
		if callee == "errors.New" || callee == "fmt.Errorf" {
			return "error"
		}
		if builtins[callee] != "" || isConstant && callee != "len" { // a conversion
			return callee
		}
	}
	return ""
}

func (r reader) readType(d *decl.Decl, spec *ast.TypeSpec) {
	to, isName := refTo(r.File, spec.Type)
	switch t := spec.Type.(type) {
	case *ast.StructType:
		d.Sealed = true // nothing is required of those who build one
		r.readMembers(d, t.Fields, r.offset(t.Pos())+len("struct"))
	case *ast.InterfaceType:
		r.readMembers(d, t.Methods, r.offset(t.Pos())+len("interface"))
	case *ast.Ident, *ast.SelectorExpr:
		if isName && spec.Assign.IsValid() && spec.TypeParams == nil {
			d.Target = &to
		} else if isName && spec.Assign.IsValid() {
			d.Bases = []decl.Ref{to}
		} else if isName {
			d.AddGap(decl.Opaque, "the type "+to.String(), to.String())
		}
	default:
		if isName && spec.Assign.IsValid() {
			d.Bases = []decl.Ref{to}
		}
	}
}

func (r reader) readMembers(d *decl.Decl, members *ast.FieldList, headEnd int) {
	isStruct := d.Sealed
	d.Kind = decl.Class
	d.HeadEnd = min(headEnd, d.End)
	var embedded []string
	for _, member := range members.List {
		names := member.Names
		if names == nil {
			embedded = append(embedded, r.source(member.Type))
			names = r.embed(d, member.Type, isStruct)
		}
		for _, name := range names {
			m := r.declare(d, decl.Field, member, name)
			m.Syntax = written(r.source(member.Type))
			if !isStruct {
				m.Kind = decl.Function
				m.Required = true
				d.Sealed = d.Sealed || !name.IsExported()
			}
		}
		if isStruct && isIncomparable(member.Type) {
			d.Detail = incomparable
		}
	}
	if !isStruct {
		d.Detail = strings.Join(embedded, "\n")
	}
}

// embed makes a type a base, and returns the name of the field that a struct gets by it.
func (r reader) embed(d *decl.Decl, t ast.Expr, isStruct bool) []*ast.Ident {
	to, isName := refTo(r.File, t)
	if isName || to.String() == "error" {
		d.Bases = append(d.Bases, to)
	}
	if name := nameIn(t); name != nil && isStruct {
		return []*ast.Ident{name}
	}
	return nil
}

func isIncomparable(t ast.Expr) bool {
	switch t := t.(type) {
	case *ast.ArrayType:
		return t.Len == nil || isIncomparable(t.Elt)
	case *ast.MapType, *ast.FuncType:
		return true
	}
	return false
}
