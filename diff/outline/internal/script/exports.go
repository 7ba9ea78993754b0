package script

import (
	"slices"
	"strings"

	"diffpress/diff/imports"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// wholeExport is the private name of what a module assigns to module.exports, if it has no other.
const wholeExport = "module.exports"

// refIn reads a.b, or require("m").a.b.
func refIn(f *decl.File, r syntax.Run) (named decl.Ref, isName bool) {
	if r.At(0).Is("__importDefault", "__importStar") && len(r) == 2 {
		r = f.Inside(r[1])
	}
	if r.Starts("require") && f.OnlyString(r.At(1)).Text != "" {
		named.Module = f.OnlyString(r[1]).Text
		r = r[2:].Skip(".")
	} else if r.At(0).Kind == token.Keyword {
		return named, false
	}
	named.Path, r = r.Path(".")
	return named, len(r) == 0 && (named.Module != "" || named.Path != nil)
}

// readImportOrExport reads the statements that declare nothing themselves, and reports whether s is one.
func readImportOrExport(m *decl.Decl, s syntax.Run) bool {
	f := m.File
	access := decl.PublicIf(s.Starts("export"), decl.Private)
	found, isImport := imports.Script(f.Reader, s)
	for _, one := range found {
		if one.Star {
			m.Bases = append(m.Bases, decl.Ref{Module: one.Module, Access: decl.Public})
		} else if one.Name.Exists() {
			d := m.Refer(access, one.Item, one.Name, decl.Ref{Module: one.Module, Path: one.Path})
			d.Outward = one.Exported
			d.Deprecated = strings.Contains(f.Text[f.CommentsBefore(s.Start()):s.Start()], "@deprecated")
		}
	}
	switch declared := s.Skip("export", "import"); {
	case isImport, s.Starts("export", "as", "namespace"):
	case s.Starts("export", "="):
		readValue(exportWhole(m, m.Declare(decl.Variable, decl.Private, s, s[0])), s[2:])
	case s.Skip("export").Starts("import"): // TypeScript's "import a = b"
		if declared.At(2).Is("=") { // after "type"
			declared = declared[1:]
		}
		if declared.At(1).Is("=") {
			target, _ := refIn(f, declared[2:])
			m.Refer(access, s, declared[0], target)
		}
	default:
		return false
	}
	return true
}

func exportDefault(m *decl.Decl, whole, value syntax.Run) {
	keyword := whole[whole.Index("default")]
	if declared := value.Skip("async", "abstract"); declared.At(0).Is("function", "class", "interface") {
		if name := declared[1:].Skip("*").At(0); name.IsWord() && !name.Is("extends", "implements") {
			readValue(m.Declare(decl.Variable, decl.Private, whole, name), value)
			value = syntax.Run{name}
		}
	}
	d := m.Declare(decl.Variable, decl.Public, whole, keyword)
	d.Outward = true
	d.HeadEnd = keyword.End
	readValue(d, value)
}

// readDestructuring binds the names of {a, b: c} = value.
func readDestructuring(m *decl.Decl, pattern token.Piece, value syntax.Run, a decl.Access) {
	from, isName := refIn(m.File, value)
	for _, item := range m.File.List(pattern) {
		item, _ = item.Cut("=")
		if !item.At(0).IsWord() || !item.Last().IsWord() {
			continue
		}
		d := m.Refer(a, item, item.Last(), decl.Ref{Module: from.Module, Path: append(slices.Clip(from.Path), item[0].Text)})
		if !isName {
			d.Target = nil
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
func assignExports(m *decl.Decl, s syntax.Run, holder *decl.Decl) (value syntax.Run) {
	var targets []syntax.Run
	for value = s; ; {
		path, rest := value.Path(".")
		if syntax.Opens(rest.At(0), '[') && m.File.OnlyString(rest[0]).Text != "" {
			rest = rest[1:]
		}
		if path == nil || !rest.Starts("=") {
			break
		}
		targets = append(targets, value[:len(value)-len(rest)])
		value = rest[1:]
	}
	for _, target := range slices.Backward(targets) {
		switch d := assign(m, s, target); {
		case d == nil:
		case holder != nil:
			d.Kind = decl.Imported
			d.Target = &decl.Ref{Path: append(slices.Clip(holder.Owner), holder.Name)}
		default:
			readValue(d, value)
			if d.Owner == nil && d.Access == decl.Private {
				holder = d
			}
		}
	}
	return value
}

// assign declares what the target of an assignment names, unless that is only a variable.
func assign(m *decl.Decl, statement, target syntax.Run) *decl.Decl {
	path, _ := target.Path(".")
	name := target.Last()
	if syntax.Opens(name, '[') {
		name = m.File.OnlyString(name)
		path = append(path, name.Text)
	}
	below, isExport := exported(path)
	if isExport {
		path = below
	}
	path = slices.DeleteFunc(path, func(word string) bool { return word == "prototype" })
	if len(path) == 0 && !isExport || len(path) == 1 && !isExport && !name.Is("prototype") ||
		name.Text == "__esModule" || len(path) == 0 && (m.Target != nil || len(target) == 1) {
		return nil
	}
	isRepair := name.Is("constructor") && len(path) > 1 // of a prototype, which a class has by itself
	d := m.Declare(decl.Variable, decl.PublicIf(!strings.HasPrefix(name.Text, "_") && !isRepair, decl.Hidden), statement, name)
	d.HeadEnd = name.End
	switch {
	case len(path) == 0:
		exportWhole(m, d)
	case name.Is("prototype"):
		d.Owner = path
	case len(path) > 1:
		d.Owner = path[:len(path)-1]
	default:
		d.Outward = true
	}
	return d
}

func exportWhole(m, d *decl.Decl) *decl.Decl {
	d.Name = wholeExport
	d.Access = decl.Private
	m.Target = &decl.Ref{Path: []string{wholeExport}}
	return d
}

// readExpression looks for what an expression exports, or adds to another name. It enters a
// function that wraps a module.
func readExpression(m *decl.Decl, s syntax.Run) {
	f := m.File
	callee, rest := s.Path(".")
	name := strings.Join(callee, ".")
	var arguments []syntax.Run
	if strings.HasSuffix(name, "__exportStar") || strings.Contains(name, "define") {
		arguments = f.List(rest.At(0))
	}
	switch {
	case rest.Has("=") && len(assignExports(m, s, nil)) < len(s):
	case strings.HasSuffix(name, "__exportStar") && len(arguments) == 2:
		if from, isName := refIn(f, arguments[0]); isName {
			m.Bases = append(m.Bases, decl.Ref{Module: from.Module, Access: decl.Public})
		}
	case len(arguments) == 3 && arguments[1][0].IsQuoted():
		readDefinition(m, s, arguments)
	case (callee == nil || name == "define") && readWrapper(m, s):
	case decl.HasWord(f.TextOf(s), "exports"):
		m.AddGap(decl.Computed, "a computed export", f.TextOf(s))
	case len(callee) > 0:
		m.AddGap(decl.Mixin, "what a call adds", f.TextOf(s))
	}
}

// readDefinition reads defineProperty(owner, "key", descriptor). Compilers pass on an import by a getter that returns it.
func readDefinition(m *decl.Decl, s syntax.Run, arguments []syntax.Run) {
	f := m.File
	owner := arguments[0]
	key := arguments[1][0]
	key.Kind = token.Plain
	if _, rest := owner.Path("."); len(rest) > 0 || !key.IsWord() {
		return
	}
	d := assign(m, s, append(slices.Clip(owner), token.Piece{Text: "."}, key))
	if d == nil {
		return
	}
	d.HeadEnd = d.Head
	getter := f.Inside(f.Inside(arguments[2].Last()).Last())
	if returned := getter.From(1).Split(";"); getter.Starts("return") && len(returned) == 1 && d.Outward {
		if to, isName := refIn(f, returned[0]); isName {
			d.Kind = decl.Imported
			d.Target = &to
			return
		}
	}
	d.AddGap(decl.Opaque, "the value of "+d.Name, f.TextOf(s))
}

// readWrapper reads the bodies of the functions in (function () {...})(function () {...}) and the like.
func readWrapper(m *decl.Decl, s syntax.Run) (found bool) {
	f := m.File
	for i, p := range s {
		if syntax.Opens(p, '{') && (s.At(i-1).Is("=>") || s.At(i-2).Is("function") || s.At(i-3).Is("function")) {
			readBlock(m, f.Inside(p), decl.Private)
			found = true
		} else if syntax.Opens(p, '(') {
			f.Nested(func() { found = readWrapper(m, f.Inside(p)) || found })
		}
	}
	return found
}
