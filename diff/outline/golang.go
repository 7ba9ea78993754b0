package outline

import (
	"cmp"
	gotoken "go/token"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	gomodule "golang.org/x/mod/module"

	"diffpress/content/ecosystem"
	"diffpress/diff/token"
)

func golang() *language {
	return &language{
		name: "Go", ecosystem: ecosystem.Golang, lexers: []*token.Language{token.Go},
		read: readGo, form: goForm, entries: goEntries, module: goModule,
		imports:   `(?:[\w.]+[ \t]+)?"%[1]s"`,
		separator: ".", deprecation: "Deprecated:", typed: true,
	}
}

// goEntries returns the public packages that have a changed file, and all of them if an internal one has.
func goEntries(r, other *release) (entries []entry) {
	folders := changedFolders(r, other, ".go")
	if slices.ContainsFunc(folders, func(folder string) bool { return hasFolder(folder, "internal") }) {
		for _, f := range r.Files {
			// A public package shows an internal one's types only through an alias or by embedding.
			if path.Ext(f.Path) == ".go" && strings.Contains(f.Text, "/internal") && other.File(f.Path) != nil {
				folders = append(folders, path.Dir(f.Path))
			}
		}
		slices.Sort(folders)
	}
	root := goModulePath(r)
	for _, folder := range slices.Compact(folders) {
		if p := goPackage(r, folder); p != nil && !hasFolder(folder, "internal", "testdata", "vendor") &&
			!strings.Contains("/"+folder, "/_") {
			entries = append(entries, entry{folder, p.name, path.Join(root, folder), p})
		}
	}
	return entries
}

func hasFolder(name string, choices ...string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return isOneOf(part, choices...) })
}

func goModulePath(r *release) string {
	if r.modules[""] == nil {
		r.modules[""] = &decl{name: cmp.Or(modfile.ModulePath([]byte(strings.TrimPrefix(r.textAt("go.mod"), "\ufeff"))), r.Package.Name)}
	}
	return r.modules[""].name
}

// goPackage joins the files of a folder. It returns nil for a program.
func goPackage(r *release, folder string) *decl {
	if p, known := r.modules[folder]; known {
		return p
	}
	p := &decl{kind: module, access: public}
	for _, f := range r.folder(folder) {
		if path.Ext(f.Path) != ".go" || strings.HasSuffix(f.Path, "_test.go") {
			continue
		}
		m := r.moduleAt(f.Path).open()
		if m.name == "main" || strings.Contains(f.Text[:m.at], "go:build ignore") {
			continue
		}
		p.name = cmp.Or(p.name, m.name)
		p.members = append(p.members, m.members...)
		p.gaps = append(p.gaps, m.gaps...)
		p.file = cmp.Or(p.file, m.file)
		if m.file.broken {
			p.gaps = append(p.gaps, m.file.damage())
		}
	}
	for _, d := range p.members {
		r.vague[d.name] = r.vague[d.name] || d.kind == alias && d.file.next(d.at+len(d.name), d.end).Is("=")
	}
	if p.name == "" && p.gaps == nil {
		p = nil
	}
	r.modules[folder] = p
	return p
}

func goModule(r *release, from *decl, name string) *decl {
	if name == "." {
		return goPackage(r, path.Dir(from.file.Path))
	} else if folder, isOwn := strings.CutPrefix(name+"/", goModulePath(r)+"/"); isOwn {
		return goPackage(r, path.Clean(folder))
	}
	return nil
}

// goStatements ends a statement where Go inserts a semicolon.
func goStatements(f *file, pieces run) []run {
	return pieces.statements(func(s run, next token.Piece) bool {
		last := s.last()
		return (last.IsWord() || last.IsQuoted() || last.Nesting() > 0) && f.breaks(last, next)
	})
}

func readGo(m *decl) {
	f := m.file
	for _, s := range goStatements(f, f.all()) {
		for s.at(0).Kind == token.Name { // an order to the tools
			s = s[s.find(func(p token.Piece) bool { return p.Kind != token.Name }):]
		}
		specs := []run{s.from(1)}
		if len(s) == 2 && opens(s[1], '(') {
			specs = goStatements(f, f.inside(s[1]))
		}
		for _, spec := range specs {
			whole := spec
			if len(s) > 2 {
				whole = s
			}
			switch {
			case s.starts("package"):
				m.name = spec.at(0).Text
				m.at = s.start()
			case s.starts("import") && len(spec) > 0:
				readGoImport(m, spec)
			case s.starts("func"):
				readGoFunction(m, s)
			case s.starts("type") && spec.at(0).IsWord():
				readGoType(m.declare(alias, goAccess(spec[0]), whole, spec[0]), spec[1:])
			case s.at(0).Is("const", "var"):
				declared, _ := spec.cut("=")
				names, _ := goNames(declared)
				for _, name := range names {
					k := map[string]kind{"const": constant, "var": variable}[s[0].Text]
					m.declare(k, goAccess(name), whole, name).headEnd = declared.end()
				}
			}
		}
	}
}

func goAccess(name token.Piece) access { return publicIf(gotoken.IsExported(name.Text), private) }

// goNames reads "a, b T".
func goNames(r run) (names, typ run) {
	for r.at(0).IsWord() {
		names, r = append(names, r[0]), r[1:]
		if !r.starts(",") {
			break
		}
		r = r[1:]
	}
	return names, r
}

func readGoImport(m *decl, spec run) {
	imported := spec.last().Text
	prefix, _, _ := gomodule.SplitPathVersion(imported)
	if m.file.imports == nil {
		m.file.imports = map[string]string{}
	}
	if len(spec) == 2 {
		prefix = spec[0].Text
	}
	m.file.imports[path.Base(prefix)] = imported
}

func readGoFunction(m *decl, s run) {
	var owner []string
	head := s.from(1)
	if opens(head.at(0), '(') {
		receiver := m.file.inside(head[0])
		owner = []string{receiver[:receiver.group('[')].last().Text}
		head = head[1:]
	}
	if head.at(0).IsWord() {
		d := m.declare(function, goAccess(head[0]), s, head[0])
		d.owner = owner
		if opens(s.last(), '{') && !s.at(len(s)-2).Is("struct", "interface") {
			d.headEnd = s[len(s)-2].End
		}
	}
}

// goRef returns the type that a run names, such as *pkg.T[K].
func goRef(f *file, r run) (named ref, isName bool) {
	words, rest := r.skip("*").path(".")
	if len(words) == 2 {
		named = ref{module: cmp.Or(f.imports[words[0]], words[0]), path: words[1:], access: public}
	} else {
		named = ref{module: ".", path: words, access: public}
	}
	hasArguments := len(rest) == 1 && opens(rest[0], '[') && rest[0].Start == r.at(len(r)-2).End
	return named, words != nil && (len(rest) == 0 || hasArguments)
}

func readGoType(d *decl, rest run) {
	f := d.file
	body := rest.last()
	isInterface := rest.at(len(rest) - 2).Is("interface")
	if named, isName := goRef(f, rest.from(1)); rest.starts("=") && isName {
		d.target = &named
		return
	} else if len(rest) > 3 || !isInterface && !rest.at(len(rest)-2).Is("struct") || len(rest) == 3 && rest[0].Text == "[]" {
		if named, isName := goRef(f, rest); isName && gotoken.IsExported(named.path[0]) {
			d.gaps = []gap{{"the type " + named.String() + " in " + f.Path, named.String(), opaque}}
		}
		return
	}
	d.kind = class
	d.headEnd = rest[len(rest)-2].End
	for _, s := range goStatements(f, f.inside(body)) {
		if s.last().IsQuoted() { // a tag
			s = s[:len(s)-1]
		}
		names, _ := goNames(s)
		if named, isName := goRef(f, s); isName && !isInterface {
			d.bases = append(d.bases, named)
			name := s[:s.group('[')].last()
			d.declare(field, goAccess(name), s, name).form = &form{}
		} else if isName {
			d.bases = append(d.bases, named)
		} else if isInterface && opens(s.at(1), '(') {
			d.declare(function, goAccess(s[0]), s, s[0]).required = true
			d.sealed = d.sealed || goAccess(s[0]) == private
		} else if !isInterface {
			for _, name := range names {
				d.declare(field, goAccess(name), s, name)
			}
		}
	}
}

func goForm(d *decl, head run) (read form) {
	f := d.file
	if d.owner != nil {
		receiver := f.inside(f.next(d.start+len("func"), d.at))
		read.generics = f.typeParameters(receiver.last())
	} else if d.parent.kind == class {
		read.generics = f.typeParameters(f.next(d.parent.at+len(d.parent.name), d.parent.end))
	}
	if opens(head.at(1), '[') && (d.kind == function || d.kind == alias && len(f.inside(head[1])) > 1) {
		read.generics = f.typeParameters(head[1])
		head = head[1:]
	}
	if d.kind != function {
		_, typ := goNames(append(run{{Text: "_"}}, head.from(1)...))
		read.result = goType(f, typ.skip("="))
		return read
	}
	read.params = goParameters(f, head.at(1))
	read.result = "(" + goResults(f, head.from(2)) + " )"
	return read
}

// goParameters reads a list in which either all types have names or none has, and names may share a type.
func goParameters(f *file, list token.Piece) []param {
	items := f.list(list)
	isNamed := slices.ContainsFunc(items, func(item run) bool {
		_, isName := goRef(f, item)
		return len(item) > 1 && item[0].IsWord() && item[0].Kind != token.Keyword && !isName
	})
	params := make([]param, len(items))
	for i, item := range slices.Backward(items) {
		p := &params[i]
		if isNamed {
			p.name = item[0].Text
			item = item[1:]
		}
		p.typ = goType(f, item.skip("."))
		if len(item) == 0 && i+1 < len(items) {
			p.typ = params[i+1].typ
		} else if item.starts(".") {
			p.passed = restByPosition
			p.optional = true
		}
		if !isNamed {
			p.name = f.text(item)
		}
	}
	return params
}

func goResults(f *file, results run) (spelt string) {
	if len(results) != 1 || !opens(results[0], '(') {
		return strings.TrimRight(" "+goType(f, results), " ")
	}
	for _, p := range goParameters(f, results[0]) {
		spelt += " " + p.typ
	}
	return spelt
}

// goType spells a type without the names of the parameters within it, and with one word for each built-in alias.
func goType(f *file, r run) (spelt string) {
	if at := r.index("func"); opens(r.at(at+1), '(') {
		spelt = goType(f, r[:at]) + " func ("
		f.nested(func() {
			for _, p := range goParameters(f, r[at+1]) {
				spelt += " " + p.typ + " ,"
			}
			spelt += " )" + goResults(f, r[at+2:])
		})
		return strings.TrimSpace(spelt)
	}
	words := strings.Fields(strings.ReplaceAll(f.spell(r, "."), "interface { }", "any"))
	for i, word := range words {
		words[i] = cmp.Or(map[string]string{"byte": "uint8", "rune": "int32"}[word], word)
	}
	return strings.Join(words, " ")
}
