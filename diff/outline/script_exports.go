package outline

import (
	"slices"
	"strings"

	"diffpress/diff/token"
)

// wholeExport is the private name of what a module assigns to module.exports, if it has no other.
const wholeExport = "module.exports"

// scriptRef reads a.b, or require("m").a.b.
func scriptRef(f *file, r run) (named ref, isName bool) {
	if r.at(0).Is("__importDefault", "__importStar") && len(r) == 2 {
		r = f.inside(r[1])
	}
	if r.starts("require") && onlyString(f, r.at(1)).Text != "" {
		named.module = onlyString(f, r[1]).Text
		r = r[2:].skip(".")
	} else if r.at(0).Kind == token.Keyword {
		return named, false
	}
	named.path, r = r.path(".")
	return named, len(r) == 0 && (named.module != "" || named.path != nil)
}

// onlyString returns the string that is all of a group, if there is one.
func onlyString(f *file, group token.Piece) token.Piece {
	if first := f.cursor().Next(token.Piece{End: group.Start + 1}); group.Nesting() > 0 && first.IsQuoted() &&
		f.cursor().Next(first).End == group.End {
		return first
	}
	return token.Piece{}
}

// readImportOrExport reads the statements that declare nothing themselves, and reports whether s is one.
func readImportOrExport(m *decl, s run) bool {
	f := m.file
	isExport := s.starts("export")
	if !isExport && !s.starts("import") {
		return false
	}
	clause := s[1:]
	if clause.starts("type") && !clause.at(1).Is("from", ",", "=") {
		clause = clause[1:]
	}
	from := ""
	if at := slices.IndexFunc(clause, token.Piece.IsQuoted); at > 0 && clause[at-1].Is("from") {
		from = clause[at].Text
		clause = clause[:at-1]
	}
	bind := func(item run, name token.Piece, path ...string) {
		d := m.refer(publicIf(isExport, private), item, name, ref{module: from, path: path})
		d.outward = isExport
		d.deprecated = strings.Contains(f.Text[f.commentsBefore(s.start()):s.start()], "@deprecated")
	}
	switch declared := clause.skip("import"); {
	case isExport && clause.starts("="):
		readScriptValue(exportWhole(m, m.declare(variable, private, s, s[0])), clause[1:])
	case declared.at(1).Is("=") && (!isExport || clause.starts("import")):
		target, _ := scriptRef(f, declared[2:])
		m.refer(publicIf(isExport, private), s, declared[0], target)
	case isExport && len(clause) == 1 && clause.starts("*"):
		m.bases = append(m.bases, ref{module: from, access: public})
	case isExport && !opens(clause.at(0), '{') && !clause.starts("*"):
		return false
	case from != "" || isExport:
		for _, part := range clause.split(",") {
			if part.starts("*") {
				bind(part, part.last())
			} else if part[0].IsWord() {
				bind(part, part[0], "default")
			}
			for _, item := range f.list(part[0]) {
				if len(item)%2 == 0 { // after "type"
					item = item[1:]
				}
				bind(item, item.last(), item[0].Text)
			}
		}
	}
	return true
}

func exportDefault(m *decl, whole, value run) {
	keyword := whole[whole.index("default")]
	if declared := value.skip("async", "abstract"); declared.at(0).Is("function", "class", "interface") {
		if name := declared[1:].skip("*").at(0); name.IsWord() && !name.Is("extends", "implements") {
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
	for _, item := range m.file.list(pattern) {
		item, _ = item.cut("=")
		if item.at(0).IsWord() && item.last().IsWord() {
			d := m.refer(a, item, item.last(), ref{module: from.module, path: append(slices.Clip(from.path), item[0].Text)})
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
		path, rest := value.path(".")
		if opens(rest.at(0), '[') && onlyString(m.file, rest[0]).Text != "" {
			rest = rest[1:]
		}
		if path == nil || !rest.starts("=") {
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
	path, _ := target.path(".")
	name := target.last()
	if opens(name, '[') {
		name = onlyString(m.file, name)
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
	callee, rest := s.path(".")
	arguments := func() []run { return f.list(rest.at(0)) }
	switch name := strings.Join(callee, "."); {
	case rest.has("=") && len(assignExports(m, s, nil)) < len(s):
	case strings.HasSuffix(name, "__exportStar") && len(arguments()) == 2:
		if from, isName := scriptRef(f, arguments()[0]); isName {
			m.bases = append(m.bases, ref{module: from.module, access: public})
		}
	case strings.Contains(name, "define") && len(arguments()) == 3 && arguments()[1][0].IsQuoted():
		owner := arguments()[0]
		key := arguments()[1][0]
		key.Kind = token.Plain
		if _, rest := owner.path("."); len(rest) == 0 && key.IsWord() {
			if d := assign(m, s, append(slices.Clip(owner), token.Piece{Text: "."}, key)); d != nil {
				d.headEnd = d.head
				d.gaps = []gap{{"the value of " + d.name + " in " + f.Path, f.text(s), opaque}}
			}
		}
	case (callee == nil || name == "define") && readWrapper(m, s):
	case hasWord(f.text(s), "exports"):
		m.addGap(computed, "a computed export", s)
	case len(callee) > 0:
		m.addGap(mixin, "what a call adds", s)
	}
}

// readWrapper reads the bodies of the functions in (function () {...})(function () {...}) and the like.
func readWrapper(m *decl, s run) (found bool) {
	f := m.file
	for i, p := range s {
		if opens(p, '{') && (s.at(i-1).Is("=>") || s.at(i-2).Is("function") || s.at(i-3).Is("function")) {
			readScriptBlock(m, f.inside(p), private)
			found = true
		} else if opens(p, '(') {
			f.nested(func() { found = readWrapper(m, f.inside(p)) || found })
		}
	}
	return found
}
