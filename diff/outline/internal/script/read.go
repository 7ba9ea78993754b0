package script

import (
	"slices"
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// A trait is what the reader notes of a declaration for later, as its syntax.
type trait uint8

const (
	placeholder trait = iota + 1 // a variable that holds nothing yet
	plainValue                   // one whose value is written out, and cannot be called
	augmenting                   // a block that adds to the global scope or to a module; or a file that has one
	global                       // a file of types that is no module, so that all its names are global
)

func isOfTypes(f *decl.File) bool { return strings.Contains(f.Path, ".d.") && f.IsTypeScript() }

func read(m *decl.Decl) {
	f := m.File
	statements := f.ScriptStatements(f.All())
	access := decl.Private
	if isOfTypes(f) && !slices.ContainsFunc(statements, func(s syntax.Run) bool { return s.At(0).Is("import", "export") }) {
		access = decl.Public
		m.Syntax = global
	}
	readStatements(m, statements, access)
}

// readBlock reads a module or a namespace, whose names have the given access unless they are exported.
func readBlock(m *decl.Decl, pieces syntax.Run, a decl.Access) {
	m.File.Nested(func() { readStatements(m, m.File.ScriptStatements(pieces), a) })
}

func readStatements(m *decl.Decl, statements []syntax.Run, a decl.Access) {
	for _, s := range statements {
		if s.Starts("export") && (syntax.Opens(s.At(1), '{') || s.At(1).Is("=")) {
			a = decl.Private // a namespace that lists its exports has no others
		}
	}
	for _, s := range statements {
		readStatement(m, s, a)
	}
}

func readStatement(m *decl.Decl, whole syntax.Run, a decl.Access) {
	s := whole.Undecorated()
	switch {
	case readImportOrExport(m, s):
		return
	case s.Starts("export", "default"):
		exportDefault(m, whole, s[2:])
		return
	case s.Starts("export"):
		s = s[1:]
		a = decl.Public
	}
	isAmbient := s.Starts("declare") || isOfTypes(m.File)
	s = s.Skip("declare", "abstract", "async")
	switch {
	case s.At(0).Is("function", "class", "interface") && s.Skip(s[0].Text, "*").At(0).IsWord():
		readValue(m.Declare(decl.Variable, a, whole, s.From(1).Skip("*")[0]), s)
	case s.Skip("const").Starts("enum") && len(s) > 2:
		d := m.Declare(decl.Class, a, whole, s[len(s)-2])
		d.Load = func() { readObject(d, s.Last()) }
		d.HeadEnd = s[len(s)-2].End
	case s.Starts("type") && s.At(1).IsWord():
		_, value := s.Cut("=")
		readTypeAlias(m.Declare(decl.Alias, a, whole, s[1]), value)
	case s.At(0).Is("namespace", "module", "global") && syntax.Opens(s.Last(), '{') && !s.Has("="):
		readNamespace(m, whole, s, a, isAmbient)
	case s.At(0).Is("const", "let", "var"):
		for _, item := range s[1:].Split(",") {
			readVariable(m, whole, item, a)
		}
	case s.At(0).Is("if", "else", "try") || syntax.Opens(s.At(0), '{'):
		readBranches(m, s, a)
	default:
		for _, expression := range s.Split(",") {
			readExpression(m, expression)
		}
	}
}

func readNamespace(m *decl.Decl, whole, s syntax.Run, a decl.Access, isAmbient bool) {
	name := s[0]
	if len(s) > 2 {
		name = s[1]
	}
	d := m.Declare(decl.Module, a, whole, name)
	d.HeadEnd = name.End
	if name.IsQuoted() || len(s) == 2 {
		d.Access = decl.Private
		d.Syntax = augmenting
		if m.Syntax == nil {
			m.Syntax = augmenting
		}
	}
	d.Load = func() { readBlock(d, d.File.Inside(s.Last()), decl.PublicIf(isAmbient, decl.Private)) }
}

func readBranches(m *decl.Decl, s syntax.Run, a decl.Access) {
	for _, branch := range s.Split("else", "try", "catch", "finally") {
		branch = branch.Skip("if")
		if syntax.Opens(branch.At(0), '(') {
			branch = branch[1:]
		}
		if syntax.Opens(branch.At(0), '{') {
			branch = m.File.Inside(branch[0])
		}
		readBlock(m, branch, a)
	}
}

func readVariable(m *decl.Decl, whole, item syntax.Run, a decl.Access) {
	declared, value := item.Cut("=")
	if syntax.Opens(item[0], '{') {
		readDestructuring(m, item[0], value, a)
		return
	} else if !item[0].IsWord() {
		return
	}
	d := m.Declare(decl.Variable, a, item, item[0])
	if item.End() == whole.End() && !whole.Has(",") {
		d.Start = whole.Start()
	}
	if whole.Has("const") || decl.IsUpper(d.Name) {
		d.Kind = decl.Constant
	}
	d.HeadEnd = declared.End()
	if len(declared) > 2 {
		readMembersOfType(d, declared[2:], false)
		return
	}
	readValue(d, assignExports(m, value, d))
}

// readValue makes d the function, class, object or other name that a run spells.
func readValue(d *decl.Decl, value syntax.Run) {
	f := d.File
	value = value.Skip("async", "abstract")
	if value.At(len(value) - 2).Is("as") {
		value = value[:len(value)-2]
	}
	arrow := value.Index("=>")
	switch target, isName := refIn(f, value); {
	case len(value) == 0 || value.At(0).Is("void", "undefined", "null"):
		d.Kind = decl.Variable
		d.Syntax = placeholder
	case value.Starts("function"):
		d.Kind = decl.Function
		d.HeadEnd = withoutBody(value).End()
	case arrow < len(value) && (arrow == 1 || syntax.Opens(value[0], '(') || syntax.IsAngled(value[0])):
		d.Kind = decl.Function
		d.HeadEnd = value[arrow].End
	case value.At(0).Is("class", "interface") && syntax.Opens(value.Last(), '{'):
		readClass(d, value)
	case len(value) == 1 && syntax.Opens(value[0], '{'):
		d.Syntax = plainValue
		d.Load = func() { readObject(d, value[0]) }
	case isName:
		d.Target = &target
		if target.Module != "" || d.Owner == nil && d.Outward {
			d.Kind = decl.Imported
		}
	case isScalar(value) || len(value) == 1 && syntax.Opens(value[0], '['):
		d.Syntax = plainValue
	case d.Name == wholeExport:
		d.AddGap(decl.Computed, "the value of "+d.Name, f.TextOf(value))
	default:
		d.AddGap(decl.Opaque, "the value of "+d.Name, f.TextOf(value))
	}
}

func isScalar(value syntax.Run) bool {
	first := value.Skip("-", "!").At(0)
	return first.IsQuoted() || first.Kind == token.Number || first.Is("true", "false", "null")
}

// withoutBody drops the braces at the end of a function or a class, unless they are its type.
func withoutBody(s syntax.Run) syntax.Run {
	if len(s) > 1 && syntax.Opens(s.Last(), '{') && !s[len(s)-2].Is(":", "|", "&", "=>", "?", "is") {
		return s[:len(s)-1]
	}
	return s
}
