package outline

import (
	"cmp"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff/imports"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

func python() *language {
	return &language{
		name: "Python", ecosystem: ecosystem.PyPI, lexers: []*token.Language{token.Python},
		read: readPython, form: pythonForm, entries: pythonEntries, module: pythonModule,
		imports:   `(?m)^[ \t\r]*(?:from[ \t]+%[1]s\b[\w.]*[ \t]+import[ \t]*(?:\([^)]*\)|(?:.*\\\r?\n)*.*)|import[ \t]+(?:.*,[ \t]*)?%[1]s\b.*)`,
		separator: ".", deprecation: "deprecated(", named: true,
	}
}

func readPython(m *decl) {
	readPythonBlock(m, 0, len(m.file.Text), public)
	if _, isComputed := m.listed[""]; isComputed {
		m.listed = nil
	}
}

// readPythonBlock reads the statements of a module or a class, and those of the conditions within it.
func readPythonBlock(parent *decl, at, end int, most access) {
	f := parent.file
	var decorators run
	for line := f.LogicalLine(nil, at, end); len(line) > 0; line = f.LogicalLine(line, at, end) {
		at = line.End()
		switch header := line.Skip("async"); {
		case line.Starts("@"):
			decorators = append(decorators, line[0])
			continue
		case header.At(0).Is("def", "class"):
			at = f.BlockEnd(line)
			declarePython(parent, run{append(decorators, line[0])[0]}, header, at, most)
		case header.At(0).Is("if", "elif", "else", "try", "except", "finally", "with"):
			at = f.BlockEnd(line)
			condition, _ := header.Cut(":")
			within := most
			if condition.Has("TYPE_CHECKING") && !condition.Has("not") || condition.Has("__name__") {
				within = hidden
			}
			body := max(condition.End(), header.At(len(condition)).End)
			f.Nested(func() { readPythonBlock(parent, body, at, within) })
		case line.Last().Is(":"):
			at = f.BlockEnd(line)
			if body := f.Text[line.Start():at]; makesNames(body) {
				parent.gaps = append(parent.gaps, gap{"names that a loop makes in " + f.Path, body, computed})
			}
		default:
			for _, statement := range line.Split(";") {
				readPythonStatement(parent, statement, most)
			}
		}
		decorators = decorators[:0]
	}
}

// makesNames reports whether a loop sets names that it computes, and not just where others seem to come from.
func makesNames(loop string) bool {
	return (strings.Contains(loop, "globals()") || strings.Contains(loop, "setattr(")) && !strings.Contains(loop, "__module__")
}

// protocols are the special names whose loss a user notices, since object does not have them.
const protocols = "call iter next aiter anext await enter exit aenter aexit len contains getitem setitem delitem version"

func pythonAccess(name string) access {
	special, isSpecial := strings.CutPrefix(name, "__")
	return publicIf(name[0] != '_' || isSpecial && hasWord(protocols, strings.TrimSuffix(special, "__")), hidden)
}

func declarePython(parent *decl, statement, header run, end int, most access) {
	f := parent.file
	colon := header.Index(":")
	if !header.At(1).IsWord() || colon == len(header) {
		f.Broken = true
		return
	}
	d := parent.declare(function, min(most, pythonAccess(header[1].Text)), statement, header[1])
	d.headEnd = header[colon-1].End
	d.end = end
	decorators := f.Text[d.start:header.Start()]
	body := header[colon].End
	d.required = strings.Contains(decorators, "abstractmethod")
	switch {
	case header[0].Is("class"):
		d.kind = class
		d.load = func() { readPythonClass(d, body) }
		for _, base := range f.List(header.At(header.Group('('))) {
			if path, rest := base.Path("."); !rest.Starts("=") && !isPlainBase(path) {
				d.bases = append(d.bases, ref{path: path, access: public})
			}
		}
		return
	case d.name == "__init__" && parent.kind == class:
		d.kind = constructor
		d.name = ""
		d.access = most
	case d.name == "__getattr__":
		readPythonGetattr(parent, d, body)
	case strings.Contains(decorators, ".setter") || strings.Contains(decorators, ".deleter"):
		d.form = &form{} // so that only the getter's is compared
		d.headEnd = d.head
	}
	d.deprecated = strings.Contains(d.text(), "DeprecationWarning") && warnsAtOnce(f, body, end)
}

// isPlainBase knows the usual bases that bring no public names.
func isPlainBase(path []string) bool {
	const plain = "object Generic Protocol ABC NamedTuple TypedDict Enum Exception Warning"
	name := ""
	if len(path) > 0 {
		name = path[len(path)-1]
	}
	return hasWord(plain, name)
}

// warnsAtOnce reports whether the first statement of a body, imports aside, warns of deprecation.
func warnsAtOnce(f *file, at, end int) bool {
	line := f.LogicalLine(nil, at, end)
	if line.At(0).Is("import", "from") {
		line = f.LogicalLine(line, line.End(), end)
	}
	return line.Has("warn") && !line.Starts("if") && strings.Contains(line.Last().Text, "DeprecationWarning")
}

// readPythonGetattr takes the names that a __getattr__ compares its argument with. Any other use of that is a gap.
func readPythonGetattr(parent, d *decl, body int) {
	f := d.file
	params := d.readForm().params
	for p := range f.Cursor().Pieces(body, d.end) {
		if len(params) == 0 || !p.Is(params[len(params)-1].name) || f.Cursor().Previous(p).IsQuoted() {
			continue
		}
		operator := f.Cursor().Next(p)
		names := run{f.Cursor().Next(operator)}
		if operator.Is("in") {
			names = f.Inside(f.Next(operator.End, d.end))
		}
		if operator.Is("==", "in") && names.At(0).IsQuoted() {
			for _, name := range names {
				if name.IsQuoted() && name.Text != "" {
					parent.declare(imported, hidden, run{name}, name).deprecated = strings.Contains(d.text(), "Deprecat")
				}
			}
		} else if !strings.Contains(f.Cursor().Before(p.Start, 40), "AttributeError") {
			k := map[kind]gapKind{module: computed, class: opaque}[parent.kind]
			parent.gaps = append(parent.gaps, gap{"what __getattr__ returns in " + f.Path, d.text(), k})
			return
		}
	}
}

// readPythonClass also takes the attributes that methods set. Those of the constructor are public.
func readPythonClass(c *decl, body int) {
	f := c.file
	readPythonBlock(c, body, c.end, public)
	declared := map[string]bool{}
	for _, member := range c.members {
		declared[member.name] = true
	}
	for _, method := range c.members {
		for at := method.headEnd; method.kind.isCalled(); {
			skipped := strings.Index(f.Text[at:method.end], "self.")
			if skipped < 0 {
				break
			}
			at += skipped + len("self.")
			name := f.Cursor().Next(token.Piece{End: at})
			if name.Start != at || !name.IsWord() || declared[name.Text] {
				continue
			}
			after := f.Cursor().Next(name)
			rest := f.Cursor().After(at, 200)
			if after.Is("=") || after.Is(":") && strings.TrimSpace(f.Cursor().Before(at, 200)) == "self." ||
				after.Is(",") && strings.Contains(rest, " = ") {
				declared[name.Text] = method.kind == constructor
				c.declare(field, min(pythonAccess(name.Text), publicIf(declared[name.Text], hidden)), run{name}, name)
			}
		}
	}
}

func readPythonStatement(parent *decl, s run, most access) {
	f := parent.file
	switch {
	case s.At(0).Is("import", "from"):
		readPythonImport(parent, s, most)
	case s.Starts("__all__"):
		readPythonAll(parent, s)
	case s.Starts("del"):
		for _, member := range parent.members[max(0, len(parent.members)-500):] {
			if s.Has(member.name) {
				member.access = hidden
			}
		}
	case s.At(0).Is("globals", "setattr", "exec") || s.Starts("sys", ".", "modules") && s.Has("="):
		parent.addGap(computed, "names that are set at run time", s)
	case s.Starts("type") && s.At(1).IsWord():
		parent.declare(alias, min(most, pythonAccess(s[1].Text)), s, s[1])
	case s.Has("=") || s.At(1).Is(":"):
		parts := s.Split("=")
		for i, targets := range parts {
			if i > 0 && i == len(parts)-1 || targets.Has("lambda") {
				break
			}
			names, _ := targets.Cut(":")
			if len(names) == 1 && names[0].Nesting() > 0 {
				names = f.Inside(names[0])
			}
			for _, name := range names.Split(",") {
				if len(name) == 1 && name[0].IsWord() && name[0].Kind != token.Keyword {
					d := parent.declare(variable, min(most, pythonAccess(name[0].Text)), s, name[0])
					d.headEnd = targets.End()
					assignPython(d, parts[len(parts)-1], len(parts) > 1)
				}
			}
		}
	}
}

func assignPython(d *decl, value run, hasValue bool) {
	if path, rest := value.Path("."); hasValue && path != nil && len(rest) == 0 && value[0].Kind != token.Keyword {
		d.target = &ref{path: path}
	} else if hasValue {
		d.gaps = []gap{{"the value of " + d.name + " in " + d.file.Path, d.text(), opaque}}
	}
	if d.parent.kind == class {
		d.kind = field
	} else if isUpper(d.name) {
		d.kind = constant
	}
}

// readPythonImport binds imported names. They are public where a package gathers its own
// modules' names, and where "as" repeats the name.
func readPythonImport(parent *decl, s run, most access) {
	f := parent.file
	for _, one := range imports.Python(f.Reader, s) {
		isGathered := s.Starts("from") && gathers(f, one.Module)
		if one.Star {
			parent.bases = append(parent.bases, ref{module: one.Module, access: min(most, publicIf(isGathered, hidden))})
			continue
		}
		target := ref{module: one.Module, path: one.Path}
		if one.Outer {
			target.module = one.Name.Text
		}
		isExport := isGathered || one.Renamed && one.Name.Text == one.Item[0].Text
		parent.refer(min(most, pythonAccess(one.Name.Text), publicIf(isExport, hidden)), one.Item, one.Name, target)
	}
}

func gathers(f *file, from string) bool {
	top, _, _ := strings.Cut(from, ".")
	return strings.Contains(f.Path, "/__init__.") && from != "" && (top == "" || hasWord(f.Path, top))
}

// readPythonAll adds to the list of public names. The empty name marks a list that is computed.
func readPythonAll(m *decl, s run) {
	if m.listed == nil {
		m.listed = map[string]bool{}
	}
	value := s.From(s.Find(func(p token.Piece) bool { return p.Is("=") || syntax.Opens(p, '(') }))
	for p := range m.file.Cursor().Pieces(value.Start(), value.End()) {
		if p.IsQuoted() {
			m.listed[cmp.Or(p.Text, "_")] = !s.Has("remove")
		} else if p.IsWord() && !p.Is("sorted", "list", "tuple") {
			m.listed[""] = false
			m.addGap(computed, "a computed __all__", s)
			return
		}
	}
}

func pythonForm(d *decl, head run) (read form) {
	f := d.file
	if !d.kind.isCalled() {
		_, annotation := head.Cut(":", "=")
		return form{result: f.spell(annotation, ".")}
	}
	list := head.Group('(')
	passed := eitherWay
	for i, item := range f.List(head.At(list)) {
		declared, value := item.Cut("=")
		name, annotation := declared.Cut(":")
		p := param{f.TextOf(name), f.spell(annotation, "."), f.spell(value, ""), len(value) > 0, passed}
		switch {
		case i == 0 && d.parent.kind == class && !name.Starts("*") && !strings.Contains(d.before(), "staticmethod"):
			continue
		case item.Starts("/"):
			for i := range read.params {
				read.params[i].passed = byPosition
			}
			continue
		case item.Starts("*", "*"):
			p.passed = restByName
			p.optional = true
		case item.Starts("*"):
			p.passed, p.optional, passed = restByPosition, true, byName
			if len(name) == 1 {
				continue
			}
		case strings.HasPrefix(p.name, "_") && p.optional: // for the package's own use
			continue
		case passed == eitherWay && (strings.HasPrefix(p.name, "_") || isOperatorMethod(d.name)):
			p.passed = byPosition
		}
		read.params = append(read.params, p)
	}
	read.result = f.spell(head.From(list+1), ".")
	return read
}

func isOperatorMethod(name string) bool { return strings.HasPrefix(name, "__") && name != "__call__" }
