package outline

import (
	"strings"

	"diffpress/content/ecosystem"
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

func readScript(m *decl) { readScriptBlock(m, m.file.all(), private) }

// scriptStatements also ends a statement where a semicolon may be left out.
func scriptStatements(f *file, pieces run) []run {
	if f.isTypeScript() {
		pieces = f.angled(pieces)
	}
	return pieces.statements(func(s run, next token.Piece) bool {
		last := s.last()
		isWhole := last.IsQuoted() && !strings.HasSuffix(last.Text, "${") || last.Nesting() > 0 || isAngled(last) ||
			last.IsWord() && !last.Is("export", "default", "extends", "implements", "new", "keyof", "typeof", "else",
				"const", "let", "var")
		opensNext := next.IsWord() && !next.Is("extends", "implements", "else", "catch", "finally", "instanceof") ||
			next.Is("@", "#") || opens(next, '[') && opens(last, '{')
		if opens(last, '{') && opensNext && !next.Is("from", "as", "satisfies", "in") {
			return true
		}
		opensNext = opensNext || next.IsQuoted() || opens(next, '(') || opens(next, '[') || isAngled(next) ||
			next.Is("*") && opens(last, '{')
		return isWhole && opensNext && f.breaks(last, next) && !(len(s) == 2 && s.starts("if"))
	})
}

// readScriptBlock reads a module or a namespace, whose names have the given access unless they are exported.
func readScriptBlock(m *decl, pieces run, a access) {
	m.file.nested(func() {
		statements := scriptStatements(m.file, pieces)
		for _, s := range statements {
			if s.starts("export") && opens(s.at(1), '{') {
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
	s := whole.undecorated()
	if readImportOrExport(m, s) {
		return
	} else if s.starts("export", "default") {
		exportDefault(m, whole, s[2:])
		return
	} else if s.starts("export") {
		s = s[1:]
		a = public
	}
	isAmbient := s.starts("declare") || strings.Contains(f.Path, ".d.")
	s = s.skip("declare", "abstract", "async")
	switch {
	case s.at(0).Is("function", "class", "interface") && s.skip(s[0].Text, "*").at(0).IsWord():
		readScriptValue(m.declare(variable, a, whole, s.from(1).skip("*")[0]), s)
	case s.skip("const").starts("enum") && len(s) > 2:
		d := m.declare(class, a, whole, s[len(s)-2])
		d.load = func() { readObject(d, s.last()) }
		d.headEnd = s[len(s)-2].End
	case s.starts("type") && s.at(1).IsWord():
		_, value := s.cut("=")
		readTypeAlias(m.declare(alias, a, whole, s[1]), value)
	case s.at(0).Is("namespace", "module") && opens(s.last(), '{') && (s[1].IsWord() || s[1].IsQuoted()):
		d := m.declare(module, a, whole, s[1])
		d.load = func() { readScriptBlock(d, f.inside(s.last()), publicIf(isAmbient, private)) }
		d.headEnd = s[1].End
	case s.at(0).Is("const", "let", "var"):
		for _, item := range s[1:].split(",") {
			readScriptVariable(m, whole, item, a)
		}
	case s.at(0).Is("if", "else", "try") || opens(s.at(0), '{'):
		for _, branch := range s.split("else", "try", "catch", "finally") {
			branch = branch.skip("if")
			if opens(branch.at(0), '(') {
				branch = branch[1:]
			}
			if opens(branch.at(0), '{') {
				branch = f.inside(branch[0])
			}
			readScriptBlock(m, branch, a)
		}
	default:
		for _, expression := range s.split(",") {
			readScriptExpression(m, expression)
		}
	}
}

func readScriptVariable(m *decl, whole, item run, a access) {
	declared, value := item.cut("=")
	if opens(item[0], '{') {
		readDestructuring(m, item[0], value, a)
		return
	} else if !item[0].IsWord() {
		return
	}
	d := m.declare(variable, a, item, item[0])
	if item.end() == whole.end() && !whole.has(",") {
		d.start = whole.start()
	}
	if whole.has("const") || isUpper(d.name) {
		d.kind = constant
	}
	d.headEnd = declared.end()
	if len(declared) > 2 {
		readMembersOfType(d, declared[2:])
		return
	}
	readScriptValue(d, assignExports(m, value, d))
}

// readScriptValue makes d the function, class, object or other name that a run spells.
func readScriptValue(d *decl, value run) {
	f := d.file
	value = value.skip("async", "abstract")
	if value.at(len(value) - 2).Is("as") {
		value = value[:len(value)-2]
	}
	arrow := value.index("=>")
	switch target, isName := scriptRef(f, value); {
	case len(value) == 0 || value.at(0).Is("void", "undefined", "null"):
		d.kind = variable
	case value.starts("function"):
		d.kind = function
		d.headEnd = withoutBody(value).end()
	case arrow < len(value) && (arrow == 1 || opens(value[0], '(') || isAngled(value[0])):
		d.kind = function
		d.headEnd = value[arrow].End
	case value.at(0).Is("class", "interface") && opens(value.last(), '{'):
		d.kind = class
		d.headEnd = withoutBody(value).end()
		d.load = func() { readScriptMembers(d, value.last(), value.starts("interface")) }
		_, heritage := withoutBody(value).cut("extends")
		heritage, _ = heritage.cut("implements")
		for _, base := range heritage.split(",") {
			if path, rest := base.path("."); len(rest) > 0 && !isAngled(rest[0]) {
				d.bases = append(d.bases, ref{module: f.text(base), access: public})
			} else if !base.starts("Error") {
				d.bases = append(d.bases, ref{path: path, access: public})
			}
		}
	case len(value) == 1 && opens(value[0], '{'):
		d.load = func() { readObject(d, value[0]) }
	case isName:
		d.target = &target
		if target.module != "" || d.owner == nil && d.outward {
			d.kind = imported
		}
	case !value[0].IsQuoted() && value[0].Kind != token.Number:
		d.gaps = []gap{{"the value of " + d.name + " in " + f.Path, f.text(value), opaque}}
		if d.name == wholeExport {
			d.gaps[0].kind = computed
		}
	}
}

// withoutBody drops the braces at the end of a function or a class, unless they are its type.
func withoutBody(s run) run {
	if len(s) > 1 && opens(s.last(), '{') && !s[len(s)-2].Is(":", "|", "&", "=>", "?", "is") {
		return s[:len(s)-1]
	}
	return s
}

// readTypeAlias takes the members of A & B & {c: C}. Any other type has none that we can see.
func readTypeAlias(d *decl, value run) {
	if value.has("|", "=>", "extends") {
		d.gaps = []gap{{"the type " + d.name + " in " + d.file.Path, d.text(), opaque}}
		return
	}
	for _, part := range value.split("&") {
		if path, rest := part.path("."); path != nil && (len(rest) == 0 || len(rest) == 1 && isAngled(rest[0])) {
			d.bases = append(d.bases, ref{path: path, access: public})
		}
	}
	readMembersOfType(d, value)
}

func readMembersOfType(d *decl, typ run) {
	if len(typ) == 1 && opens(typ[0], '{') {
		d.headEnd = typ[0].Start // its members are compared one by one
	}
	d.load = func() {
		for _, part := range typ.split("&") {
			if len(part) == 1 && opens(part[0], '{') && !typ.has("|", "=>", "extends") {
				readScriptMembers(d, part[0], true)
			} else if d.bases == nil {
				d.gaps = []gap{{"the type of " + d.name + " in " + d.file.Path, d.file.text(typ), opaque}}
			}
		}
	}
}

// memberName drops the modifiers before a member's name, which may itself be spelt like one.
func memberName(s run) (rest run, modifiers run) {
	at := 0
	for s.at(at).Is("*", "#") || s.at(at).Is("public", "private", "protected", "static", "readonly", "abstract",
		"override", "declare", "accessor", "async", "get", "set") &&
		(s.at(at+1).IsWord() || s.at(at+1).IsQuoted() || s.at(at+1).Is("*", "#") || opens(s.at(at+1), '[')) {
		at++
	}
	return s[at:], s[:at]
}

func readScriptMembers(c *decl, body token.Piece, isInterface bool) {
	f := c.file
	for _, statement := range scriptStatements(f, f.inside(body)) {
		parts := []run{statement}
		if isInterface {
			parts = statement.split(",")
		}
		for _, whole := range parts {
			s, modifiers := memberName(whole.undecorated())
			if len(s) == 0 || opens(s[0], '{') {
				continue
			} else if opens(s[0], '[') && !strings.HasPrefix(s[0].Text, "[Symbol.") {
				c.gaps = append(c.gaps, gap{"a computed member of " + c.name + " in " + f.Path, f.text(s), opaque})
				continue
			}
			d := declareMember(c, whole, s, modifiers)
			isOptional := s.at(1).Is("?")
			d.required = (isInterface && d.kind == function || modifiers.has("abstract")) && !isOptional
			if d.kind == constructor && f.isTypeScript() {
				readParameterProperties(c, s.at(1))
			}
		}
	}
}

func declareMember(c *decl, whole, s, modifiers run) *decl {
	d := c.declare(field, public, whole, s[0])
	if modifiers.has("private", "#") {
		d.access = private
	} else if strings.HasPrefix(d.name, "_") {
		d.access = hidden
	}
	after := s.from(1).skip("?", "!")
	switch declared, value := s.cut("="); {
	case s[0].Is("constructor") || s[0].Is("new") && c.kind != variable || opens(s[0], '(') || isAngled(s[0]):
		d.kind = constructor
		d.name = ""
		d.headEnd = withoutBody(s).end()
	case modifiers.has("get", "set"):
		d.headEnd = withoutBody(s).end()
		d.form = &form{}
	case opens(after.at(0), '(') || isAngled(after.at(0)):
		d.kind = function
		d.headEnd = withoutBody(s).end()
	case len(value) > 0:
		d.headEnd = declared.end()
		readScriptValue(d, value)
	}
	return d
}

func readParameterProperties(c *decl, list token.Piece) {
	for _, item := range c.file.list(list) {
		if s, modifiers := memberName(item.undecorated()); len(modifiers) > 0 && len(s) > 0 {
			declareMember(c, item, s, modifiers)
		}
	}
}

// readObject reads an object literal, or the body of an enum.
func readObject(object *decl, body token.Piece) {
	f := object.file
	for _, whole := range f.list(body) {
		s, modifiers := memberName(whole)
		if spread, isName := scriptRef(f, s.skip(".")); s.starts(".") && isName {
			spread.access = public
			object.bases = append(object.bases, spread)
		} else if !s.at(0).IsWord() && !s.at(0).IsQuoted() {
			object.addGap(opaque, "a computed member of "+object.name, whole)
		} else if d := declareMember(object, whole, s, modifiers); len(s) == 1 && object.kind != class {
			d.kind = imported
			d.target = &ref{path: []string{d.name}}
			d.outward = true
		} else if d.outward = true; s.at(1).Is(":") {
			d.headEnd = s[0].End
			readScriptValue(d, s[2:])
		}
	}
}

// scriptForm reads a signature. Plain JavaScript takes any number of arguments, so none of its parameters is required.
func scriptForm(d *decl, head run) (read form) {
	f := d.file
	isTyped := d.file.isTypeScript()
	if isTyped {
		head = f.angled(head)
	}
	if !d.kind.isCalled() {
		return form{result: f.spell(head.from(1), "")}
	}
	list := head.group('(')
	items := f.list(head.at(list))
	if list == len(head) { // x => ...
		items = []run{head[max(0, len(head)-2):]}
	}
	for _, item := range items {
		declared, value := item.undecorated().cut("=")
		name, typ := declared.cut(":")
		name, _ = memberName(name)
		p := param{name: f.text(name.skip(".")[:min(1, len(name.skip(".")))]), typ: f.spell(typ, "")}
		p.optional = !isTyped || len(value) > 0 || name.has("?", ".")
		if name.starts(".") {
			p.passed = restByPosition
		}
		if p.name != "this" {
			read.params = append(read.params, p)
		}
	}
	read.isLax = !isTyped
	read.result = strings.TrimSuffix(f.spell(head.from(list+1), ""), "=>")
	return read
}
