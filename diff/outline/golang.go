package outline

import (
	"cmp"
	gotoken "go/token"
	"path"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff/imports"
	"diffpress/diff/syntax"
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
		if m.file.Broken {
			p.gaps = append(p.gaps, m.file.damage())
		}
	}
	for _, d := range p.members {
		r.vague[d.name] = r.vague[d.name] || d.kind == alias && d.file.Next(d.at+len(d.name), d.end).Is("=")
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
	} else if folder, isOwn := imports.GoFolder(goModulePath(r), name); isOwn {
		return goPackage(r, folder)
	}
	return nil
}

func readGo(m *decl) {
	f := m.file
	for _, s := range f.GoStatements(f.All()) {
		for s.At(0).Kind == token.Name { // an order to the tools
			s = s[s.Find(func(p token.Piece) bool { return p.Kind != token.Name }):]
		}
		if s.Starts("import") {
			readGoImports(f, s)
			continue
		}
		specs := []run{s.From(1)}
		if len(s) == 2 && syntax.Opens(s[1], '(') {
			specs = f.GoStatements(f.Inside(s[1]))
		}
		for _, spec := range specs {
			whole := spec
			if len(s) > 2 {
				whole = s
			}
			switch {
			case s.Starts("package"):
				m.name = spec.At(0).Text
				m.at = s.Start()
			case s.Starts("func"):
				readGoFunction(m, s)
			case s.Starts("type") && spec.At(0).IsWord():
				readGoType(m.declare(alias, goAccess(spec[0]), whole, spec[0]), spec[1:])
			case s.At(0).Is("const", "var"):
				declared, _ := spec.Cut("=")
				names, _ := goNames(declared)
				for _, name := range names {
					k := map[string]kind{"const": constant, "var": variable}[s[0].Text]
					m.declare(k, goAccess(name), whole, name).headEnd = declared.End()
				}
			}
		}
	}
}

func goAccess(name token.Piece) access { return publicIf(gotoken.IsExported(name.Text), private) }

// goNames reads "a, b T".
func goNames(r run) (names, typ run) {
	for r.At(0).IsWord() {
		names, r = append(names, r[0]), r[1:]
		if !r.Starts(",") {
			break
		}
		r = r[1:]
	}
	return names, r
}

func readGoImports(f *file, s run) {
	if f.imports == nil {
		f.imports = map[string]string{}
	}
	for _, one := range imports.Golang(f.Reader, s) {
		f.imports[one.Name.Text] = one.Module
	}
}

func readGoFunction(m *decl, s run) {
	var owner []string
	head := s.From(1)
	if syntax.Opens(head.At(0), '(') {
		receiver := m.file.Inside(head[0])
		owner = []string{receiver[:receiver.Group('[')].Last().Text}
		head = head[1:]
	}
	if head.At(0).IsWord() {
		d := m.declare(function, goAccess(head[0]), s, head[0])
		d.owner = owner
		if syntax.Opens(s.Last(), '{') && !s.At(len(s)-2).Is("struct", "interface") {
			d.headEnd = s[len(s)-2].End
		}
	}
}

// goRef returns the type that a run names, such as *pkg.T[K].
func goRef(f *file, r run) (named ref, isName bool) {
	words, rest := r.Skip("*").Path(".")
	if len(words) == 2 {
		named = ref{module: cmp.Or(f.imports[words[0]], words[0]), path: words[1:], access: public}
	} else {
		named = ref{module: ".", path: words, access: public}
	}
	hasArguments := len(rest) == 1 && syntax.Opens(rest[0], '[') && rest[0].Start == r.At(len(r)-2).End
	return named, words != nil && (len(rest) == 0 || hasArguments)
}

func readGoType(d *decl, rest run) {
	f := d.file
	body := rest.Last()
	isInterface := rest.At(len(rest) - 2).Is("interface")
	if named, isName := goRef(f, rest.From(1)); rest.Starts("=") && isName {
		d.target = &named
		return
	} else if len(rest) > 3 || !isInterface && !rest.At(len(rest)-2).Is("struct") || len(rest) == 3 && rest[0].Text == "[]" {
		if named, isName := goRef(f, rest); isName && gotoken.IsExported(named.path[0]) {
			d.gaps = []gap{{"the type " + named.String() + " in " + f.Path, named.String(), opaque}}
		}
		return
	}
	d.kind = class
	d.headEnd = rest[len(rest)-2].End
	for _, s := range f.GoStatements(f.Inside(body)) {
		if s.Last().IsQuoted() { // a tag
			s = s[:len(s)-1]
		}
		names, _ := goNames(s)
		if named, isName := goRef(f, s); isName && !isInterface {
			d.bases = append(d.bases, named)
			name := s[:s.Group('[')].Last()
			d.declare(field, goAccess(name), s, name).form = &form{}
		} else if isName {
			d.bases = append(d.bases, named)
		} else if isInterface && syntax.Opens(s.At(1), '(') {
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
		receiver := f.Inside(f.Next(d.start+len("func"), d.at))
		read.generics = f.typeParameters(receiver.Last())
	} else if d.parent.kind == class {
		read.generics = f.typeParameters(f.Next(d.parent.at+len(d.parent.name), d.parent.end))
	}
	if syntax.Opens(head.At(1), '[') && (d.kind == function || d.kind == alias && len(f.Inside(head[1])) > 1) {
		read.generics = f.typeParameters(head[1])
		head = head[1:]
	}
	if d.kind != function {
		_, typ := goNames(append(run{{Text: "_"}}, head.From(1)...))
		read.result = goType(f, typ.Skip("="))
		return read
	}
	read.params = goParameters(f, head.At(1))
	read.result = "(" + goResults(f, head.From(2)) + " )"
	return read
}

// goParameters reads a list in which either all types have names or none has, and names may share a type.
func goParameters(f *file, list token.Piece) []param {
	items := f.List(list)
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
		p.typ = goType(f, item.Skip("."))
		if len(item) == 0 && i+1 < len(items) {
			p.typ = params[i+1].typ
		} else if item.Starts(".") {
			p.passed = restByPosition
			p.optional = true
		}
		if !isNamed {
			p.name = f.TextOf(item)
		}
	}
	return params
}

func goResults(f *file, results run) (spelt string) {
	if len(results) != 1 || !syntax.Opens(results[0], '(') {
		return strings.TrimRight(" "+goType(f, results), " ")
	}
	for _, p := range goParameters(f, results[0]) {
		spelt += " " + p.typ
	}
	return spelt
}

// goType spells a type without the names of the parameters within it, and with one word for each built-in alias.
func goType(f *file, r run) (spelt string) {
	if at := r.Index("func"); syntax.Opens(r.At(at+1), '(') {
		spelt = goType(f, r[:at]) + " func ("
		f.Nested(func() {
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

func goModulePath(r *release) string { return cmp.Or(r.info.GoModule(), r.Package.Name) }
