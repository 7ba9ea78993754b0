package outline

import (
	"slices"
	"strings"

	"diffpress/diff/imports"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// wholeExport is the private name of what a module assigns to module.exports, if it has no other.
const wholeExport = "module.exports"

// scriptRef reads a.b, or require("m").a.b.
func scriptRef(f *file, r run) (named ref, isName bool) {
	if r.At(0).Is("__importDefault", "__importStar") && len(r) == 2 {
		r = f.Inside(r[1])
	}
	if r.Starts("require") && f.OnlyString(r.At(1)).Text != "" {
		named.module = f.OnlyString(r[1]).Text
		r = r[2:].Skip(".")
	} else if r.At(0).Kind == token.Keyword {
		return named, false
	}
	named.path, r = r.Path(".")
	return named, len(r) == 0 && (named.module != "" || named.path != nil)
}

// readImportOrExport reads the statements that declare nothing themselves, and reports whether s is one.
func readImportOrExport(m *decl, s run) bool {
	f := m.file
	isExport := s.Starts("export")
	found, isImport := imports.Script(f.Reader, s)
	for _, one := range found {
		if one.Star {
			m.bases = append(m.bases, ref{module: one.Module, access: public})
		} else if one.Name.Exists() {
			d := m.refer(publicIf(isExport, private), one.Item, one.Name, ref{module: one.Module, path: one.Path})
			d.outward = isExport
			d.deprecated = strings.Contains(f.Text[f.CommentsBefore(s.Start()):s.Start()], "@deprecated")
		}
	}
	switch declared := s.Skip("export", "import"); {
	case isImport:
	case s.Starts("export", "="):
		readScriptValue(exportWhole(m, m.declare(variable, private, s, s[0])), s[2:])
	case s.Skip("export").Starts("import"): // TypeScript's "import a = b"
		if declared.At(2).Is("=") { // after "type"
			declared = declared[1:]
		}
		if declared.At(1).Is("=") {
			target, _ := scriptRef(f, declared[2:])
			m.refer(publicIf(isExport, private), s, declared[0], target)
		}
	default:
		return false
	}
	return true
}

func exportDefault(m *decl, whole, value run) {
	keyword := whole[whole.Index("default")]
	if declared := value.Skip("async", "abstract"); declared.At(0).Is("function", "class", "interface") {
		if name := declared[1:].Skip("*").At(0); name.IsWord() && !name.Is("extends", "implements") {
			readScriptValue(m.declare(variable, private, whole, name), value)
			value = run{name}
		}
	}
	d := m.declare(variable, public, whole, keyword)
	d.outward = true
	d.headEnd = keyword.End
	readScriptValue(d, value)
}

// readDestructuring binds the names of {a, b: c} = value.
func readDestructuring(m *decl, pattern token.Piece, value run, a access) {
	from, isName := scriptRef(m.file, value)
	for _, item := range m.file.List(pattern) {
		item, _ = item.Cut("=")
		if item.At(0).IsWord() && item.Last().IsWord() {
			d := m.refer(a, item, item.Last(), ref{module: from.module, path: append(slices.Clip(from.path), item[0].Text)})
			if !isName {
				d.target = nil
			}
		}
	}
}

// exported returns the path below a module's exports that an assignment's target names, if it is one.
func exported(path []string) (rest []string, isExport bool) {
	if len(path) > 1 && path[0] == "module" {
		path = path[1:]
	}
	if len(path) == 0 || path[0] != "exports" {
		return nil, false
	}
	return path[1:], true
}

// assignExports reads the targets of a = b.c = value, and returns the value. If the
// value is that of a variable being declared, holder is that, and the targets stand for it.
func assignExports(m *decl, s run, holder *decl) (value run) {
	var targets []run
	for value = s; ; {
		path, rest := value.Path(".")
		if syntax.Opens(rest.At(0), '[') && m.file.OnlyString(rest[0]).Text != "" {
			rest = rest[1:]
		}
		if path == nil || !rest.Starts("=") {
			break
		}
		targets = append(targets, value[:len(value)-len(rest)])
		value = rest[1:]
	}
	for _, target := range slices.Backward(targets) {
		if d := assign(m, s, target); d == nil {
		} else if holder != nil {
			d.kind = imported
			d.target = &ref{path: append(slices.Clip(holder.owner), holder.name)}
		} else if readScriptValue(d, value); d.owner == nil && d.access == private {
			holder = d
		}
	}
	return value
}

// assign declares what the target of an assignment names, unless that is only a variable.
func assign(m *decl, statement, target run) *decl {
	path, _ := target.Path(".")
	name := target.Last()
	if syntax.Opens(name, '[') {
		name = m.file.OnlyString(name)
		path = append(path, name.Text)
	}
	below, isExport := exported(path)
	if isExport {
		path = below
	}
	path = slices.DeleteFunc(path, func(word string) bool { return word == "prototype" })
	if len(path) == 0 && !isExport || len(path) == 1 && !isExport && !name.Is("prototype") ||
		name.Is("__esModule") || len(path) == 0 && (m.target != nil || len(target) == 1) {
		return nil
	}
	d := m.declare(variable, publicIf(!strings.HasPrefix(name.Text, "_"), hidden), statement, name)
	d.headEnd = name.End
	switch {
	case len(path) == 0:
		exportWhole(m, d)
	case name.Is("prototype"):
		d.owner = path
	case len(path) > 1:
		d.owner = path[:len(path)-1]
	default:
		d.outward = true
	}
	return d
}

func exportWhole(m, d *decl) *decl {
	d.name = wholeExport
	d.access = private
	m.target = &ref{path: []string{wholeExport}}
	return d
}

// readScriptExpression looks for what an expression exports, or adds to another name. It enters a
// function that wraps a module.
func readScriptExpression(m *decl, s run) {
	f := m.file
	callee, rest := s.Path(".")
	arguments := func() []run { return f.List(rest.At(0)) }
	switch name := strings.Join(callee, "."); {
	case rest.Has("=") && len(assignExports(m, s, nil)) < len(s):
	case strings.HasSuffix(name, "__exportStar") && len(arguments()) == 2:
		if from, isName := scriptRef(f, arguments()[0]); isName {
			m.bases = append(m.bases, ref{module: from.module, access: public})
		}
	case strings.Contains(name, "define") && len(arguments()) == 3 && arguments()[1][0].IsQuoted():
		owner := arguments()[0]
		key := arguments()[1][0]
		key.Kind = token.Plain
		if _, rest := owner.Path("."); len(rest) == 0 && key.IsWord() {
			if d := assign(m, s, append(slices.Clip(owner), token.Piece{Text: "."}, key)); d != nil {
				d.headEnd = d.head
				d.gaps = []gap{{"the value of " + d.name + " in " + f.Path, f.TextOf(s), opaque}}
			}
		}
	case (callee == nil || name == "define") && readWrapper(m, s):
	case hasWord(f.TextOf(s), "exports"):
		m.addGap(computed, "a computed export", s)
	case len(callee) > 0:
		m.addGap(mixin, "what a call adds", s)
	}
}

// readWrapper reads the bodies of the functions in (function () {...})(function () {...}) and the like.
func readWrapper(m *decl, s run) (found bool) {
	f := m.file
	for i, p := range s {
		if syntax.Opens(p, '{') && (s.At(i-1).Is("=>") || s.At(i-2).Is("function") || s.At(i-3).Is("function")) {
			readScriptBlock(m, f.Inside(p), private)
			found = true
		} else if syntax.Opens(p, '(') {
			f.Nested(func() { found = readWrapper(m, f.Inside(p)) || found })
		}
	}
	return found
}
