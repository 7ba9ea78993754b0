package outline

import (
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// JavaScript and TypeScript are read alike. This file has the declarations, and script_exports.go
// what a module imports and exports.
func javaScript() *language {
	return &language{
		name: "JavaScript", ecosystem: ecosystem.NPM,
		lexers: []*token.Language{token.JavaScript, token.TypeScript, token.TSX},
		read:   readScript, form: scriptForm, entries: scriptEntries, module: scriptModule,
		imports: `\b(?:import|export)\b[^;'"()]*['"]%[1]s['"]|` +
			`(?:(?:\{[^{}]*\}|[\w$]+)\s*=\s*)?(?:await\s+)?(?:require|import)\(\s*['"]%[1]s['"]\s*\)`,
		separator: ".", deprecation: "@deprecated",
	}
}

func readScript(m *decl) { readScriptBlock(m, m.file.All(), private) }

// readScriptBlock reads a module or a namespace, whose names have the given access unless they are exported.
func readScriptBlock(m *decl, pieces run, a access) {
	m.file.Nested(func() {
		statements := m.file.ScriptStatements(pieces)
		for _, s := range statements {
			if s.Starts("export") && syntax.Opens(s.At(1), '{') {
				a = private // a namespace that lists its exports has no others
			}
		}
		for _, s := range statements {
			readScriptStatement(m, s, a)
		}
	})
}

func readScriptStatement(m *decl, whole run, a access) {
	f := m.file
	s := whole.Undecorated()
	if readImportOrExport(m, s) {
		return
	} else if s.Starts("export", "default") {
		exportDefault(m, whole, s[2:])
		return
	} else if s.Starts("export") {
		s = s[1:]
		a = public
	}
	isAmbient := s.Starts("declare") || strings.Contains(f.Path, ".d.")
	s = s.Skip("declare", "abstract", "async")
	switch {
	case s.At(0).Is("function", "class", "interface") && s.Skip(s[0].Text, "*").At(0).IsWord():
		readScriptValue(m.declare(variable, a, whole, s.From(1).Skip("*")[0]), s)
	case s.Skip("const").Starts("enum") && len(s) > 2:
		d := m.declare(class, a, whole, s[len(s)-2])
		d.load = func() { readObject(d, s.Last()) }
		d.headEnd = s[len(s)-2].End
	case s.Starts("type") && s.At(1).IsWord():
		_, value := s.Cut("=")
		readTypeAlias(m.declare(alias, a, whole, s[1]), value)
	case s.At(0).Is("namespace", "module") && syntax.Opens(s.Last(), '{') && (s[1].IsWord() || s[1].IsQuoted()):
		d := m.declare(module, a, whole, s[1])
		d.load = func() { readScriptBlock(d, f.Inside(s.Last()), publicIf(isAmbient, private)) }
		d.headEnd = s[1].End
	case s.At(0).Is("const", "let", "var"):
		for _, item := range s[1:].Split(",") {
			readScriptVariable(m, whole, item, a)
		}
	case s.At(0).Is("if", "else", "try") || syntax.Opens(s.At(0), '{'):
		for _, branch := range s.Split("else", "try", "catch", "finally") {
			branch = branch.Skip("if")
			if syntax.Opens(branch.At(0), '(') {
				branch = branch[1:]
			}
			if syntax.Opens(branch.At(0), '{') {
				branch = f.Inside(branch[0])
			}
			readScriptBlock(m, branch, a)
		}
	default:
		for _, expression := range s.Split(",") {
			readScriptExpression(m, expression)
		}
	}
}

func readScriptVariable(m *decl, whole, item run, a access) {
	declared, value := item.Cut("=")
	if syntax.Opens(item[0], '{') {
		readDestructuring(m, item[0], value, a)
		return
	} else if !item[0].IsWord() {
		return
	}
	d := m.declare(variable, a, item, item[0])
	if item.End() == whole.End() && !whole.Has(",") {
		d.start = whole.Start()
	}
	if whole.Has("const") || isUpper(d.name) {
		d.kind = constant
	}
	d.headEnd = declared.End()
	if len(declared) > 2 {
		readMembersOfType(d, declared[2:])
		return
	}
	readScriptValue(d, assignExports(m, value, d))
}

// readScriptValue makes d the function, class, object or other name that a run spells.
func readScriptValue(d *decl, value run) {
	f := d.file
	value = value.Skip("async", "abstract")
	if value.At(len(value) - 2).Is("as") {
		value = value[:len(value)-2]
	}
	arrow := value.Index("=>")
	switch target, isName := scriptRef(f, value); {
	case len(value) == 0 || value.At(0).Is("void", "undefined", "null"):
		d.kind = variable
	case value.Starts("function"):
		d.kind = function
		d.headEnd = withoutBody(value).End()
	case arrow < len(value) && (arrow == 1 || syntax.Opens(value[0], '(') || syntax.IsAngled(value[0])):
		d.kind = function
		d.headEnd = value[arrow].End
	case value.At(0).Is("class", "interface") && syntax.Opens(value.Last(), '{'):
		d.kind = class
		d.headEnd = withoutBody(value).End()
		d.load = func() { readScriptMembers(d, value.Last(), value.Starts("interface")) }
		_, heritage := withoutBody(value).Cut("extends")
		heritage, _ = heritage.Cut("implements")
		for _, base := range heritage.Split(",") {
			if path, rest := base.Path("."); len(rest) > 0 && !syntax.IsAngled(rest[0]) {
				d.bases = append(d.bases, ref{module: f.TextOf(base), access: public})
			} else if !base.Starts("Error") {
				d.bases = append(d.bases, ref{path: path, access: public})
			}
		}
	case len(value) == 1 && syntax.Opens(value[0], '{'):
		d.load = func() { readObject(d, value[0]) }
	case isName:
		d.target = &target
		if target.module != "" || d.owner == nil && d.outward {
			d.kind = imported
		}
	case !value[0].IsQuoted() && value[0].Kind != token.Number:
		d.gaps = []gap{{"the value of " + d.name + " in " + f.Path, f.TextOf(value), opaque}}
		if d.name == wholeExport {
			d.gaps[0].kind = computed
		}
	}
}

// withoutBody drops the braces at the end of a function or a class, unless they are its type.
func withoutBody(s run) run {
	if len(s) > 1 && syntax.Opens(s.Last(), '{') && !s[len(s)-2].Is(":", "|", "&", "=>", "?", "is") {
		return s[:len(s)-1]
	}
	return s
}

// readTypeAlias takes the members of A & B & {c: C}. Any other type has none that we can see.
func readTypeAlias(d *decl, value run) {
	if value.Has("|", "=>", "extends") {
		d.gaps = []gap{{"the type " + d.name + " in " + d.file.Path, d.text(), opaque}}
		return
	}
	for _, part := range value.Split("&") {
		if path, rest := part.Path("."); path != nil && (len(rest) == 0 || len(rest) == 1 && syntax.IsAngled(rest[0])) {
			d.bases = append(d.bases, ref{path: path, access: public})
		}
	}
	readMembersOfType(d, value)
}

func readMembersOfType(d *decl, typ run) {
	if len(typ) == 1 && syntax.Opens(typ[0], '{') {
		d.headEnd = typ[0].Start // its members are compared one by one
	}
	d.load = func() {
		for _, part := range typ.Split("&") {
			if len(part) == 1 && syntax.Opens(part[0], '{') && !typ.Has("|", "=>", "extends") {
				readScriptMembers(d, part[0], true)
			} else if d.bases == nil {
				d.gaps = []gap{{"the type of " + d.name + " in " + d.file.Path, d.file.TextOf(typ), opaque}}
			}
		}
	}
}

// memberName drops the modifiers before a member's name, which may itself be spelt like one.
func memberName(s run) (rest run, modifiers run) {
	at := 0
	for s.At(at).Is("*", "#") || s.At(at).Is("public", "private", "protected", "static", "readonly", "abstract",
		"override", "declare", "accessor", "async", "get", "set") &&
		(s.At(at+1).IsWord() || s.At(at+1).IsQuoted() || s.At(at+1).Is("*", "#") || syntax.Opens(s.At(at+1), '[')) {
		at++
	}
	return s[at:], s[:at]
}

func readScriptMembers(c *decl, body token.Piece, isInterface bool) {
	f := c.file
	for _, statement := range f.ScriptStatements(f.Inside(body)) {
		parts := []run{statement}
		if isInterface {
			parts = statement.Split(",")
		}
		for _, whole := range parts {
			s, modifiers := memberName(whole.Undecorated())
			if len(s) == 0 || syntax.Opens(s[0], '{') {
				continue
			} else if syntax.Opens(s[0], '[') && !strings.HasPrefix(s[0].Text, "[Symbol.") {
				c.gaps = append(c.gaps, gap{"a computed member of " + c.name + " in " + f.Path, f.TextOf(s), opaque})
				continue
			}
			d := declareMember(c, whole, s, modifiers)
			isOptional := s.At(1).Is("?")
			d.required = (isInterface && d.kind == function || modifiers.Has("abstract")) && !isOptional
			if d.kind == constructor && f.IsTypeScript() {
				readParameterProperties(c, s.At(1))
			}
		}
	}
}

func declareMember(c *decl, whole, s, modifiers run) *decl {
	d := c.declare(field, public, whole, s[0])
	if modifiers.Has("private", "#") {
		d.access = private
	} else if strings.HasPrefix(d.name, "_") {
		d.access = hidden
	}
	after := s.From(1).Skip("?", "!")
	switch declared, value := s.Cut("="); {
	case s[0].Is("constructor") || s[0].Is("new") && c.kind != variable || syntax.Opens(s[0], '(') || syntax.IsAngled(s[0]):
		d.kind = constructor
		d.name = ""
		d.headEnd = withoutBody(s).End()
	case modifiers.Has("get", "set"):
		d.headEnd = withoutBody(s).End()
		d.form = &form{}
	case syntax.Opens(after.At(0), '(') || syntax.IsAngled(after.At(0)):
		d.kind = function
		d.headEnd = withoutBody(s).End()
	case len(value) > 0:
		d.headEnd = declared.End()
		readScriptValue(d, value)
	}
	return d
}

func readParameterProperties(c *decl, list token.Piece) {
	for _, item := range c.file.List(list) {
		if s, modifiers := memberName(item.Undecorated()); len(modifiers) > 0 && len(s) > 0 {
			declareMember(c, item, s, modifiers)
		}
	}
}

// readObject reads an object literal, or the body of an enum.
func readObject(object *decl, body token.Piece) {
	f := object.file
	for _, whole := range f.List(body) {
		s, modifiers := memberName(whole)
		if spread, isName := scriptRef(f, s.Skip(".")); s.Starts(".") && isName {
			spread.access = public
			object.bases = append(object.bases, spread)
		} else if !s.At(0).IsWord() && !s.At(0).IsQuoted() {
			object.addGap(opaque, "a computed member of "+object.name, whole)
		} else if d := declareMember(object, whole, s, modifiers); len(s) == 1 && object.kind != class {
			d.kind = imported
			d.target = &ref{path: []string{d.name}}
			d.outward = true
		} else if d.outward = true; s.At(1).Is(":") {
			d.headEnd = s[0].End
			readScriptValue(d, s[2:])
		}
	}
}

// scriptForm reads a signature. Plain JavaScript takes any number of arguments, so none of its parameters is required.
func scriptForm(d *decl, head run) (read form) {
	f := d.file
	isTyped := d.file.IsTypeScript()
	if isTyped {
		head = f.Angled(head)
	}
	if !d.kind.isCalled() {
		return form{result: f.spell(head.From(1), "")}
	}
	list := head.Group('(')
	items := f.List(head.At(list))
	if list == len(head) { // x => ...
		items = []run{head[max(0, len(head)-2):]}
	}
	for _, item := range items {
		declared, value := item.Undecorated().Cut("=")
		name, typ := declared.Cut(":")
		name, _ = memberName(name)
		p := param{name: f.TextOf(name.Skip(".")[:min(1, len(name.Skip(".")))]), typ: f.spell(typ, "")}
		p.optional = !isTyped || len(value) > 0 || name.Has("?", ".")
		if name.Starts(".") {
			p.passed = restByPosition
		}
		if p.name != "this" {
			read.params = append(read.params, p)
		}
	}
	read.isLax = !isTyped
	read.result = strings.TrimSuffix(f.spell(head.From(list+1), ""), "=>")
	return read
}
