package outline

import (
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff/token"
)

func rust() *language {
	return &language{
		name: "Rust", ecosystem: ecosystem.Cargo, lexers: []*token.Language{token.Rust},
		read: func(m *decl) { readRust(m, m.file.all(), nil) },
		form: rustForm, entries: rustEntries, module: rustModule,
		imports:   `\b(?:use|extern\s+crate)\s+(?:::)?%[1]s\b[^;]*;|\b%[1]s::`,
		separator: "::", deprecation: "#[deprecated", typed: true, attachesFar: true,
	}
}

// A rustItem is a statement, cut after its attributes and its visibility.
type rustItem struct {
	whole, rest run
	attributes  string // without blanks
	access      access
}

func newRustItem(f *file, s run) rustItem {
	item := rustItem{whole: s}
	for ; s.starts("#") && opens(s.from(1).skip("!").at(0), '['); s = s.from(1).skip("!")[1:] {
		if !s[1].Is("!") && !strings.HasPrefix(s[1].Text, "[doc =") {
			item.attributes += strings.Join(strings.Fields(s[1].Text), "")
		}
	}
	if s.starts("pub") {
		s = s[1:]
		if opens(s.at(0), '(') && f.inside(s[0]).at(0).Is("crate", "super", "self", "in") {
			s = s[1:]
		} else {
			item.access = item.visible()
		}
	}
	item.rest = s
	return item
}

// visible returns the access of an item that is public by its place or by "pub".
func (i rustItem) visible() access {
	return publicIf(!strings.Contains(i.attributes, "doc(hidden)"), hidden)
}

// readRust reads the items of a module, a trait or an impl block. Those of the last have an owner.
func readRust(m *decl, pieces run, adopt func(*decl, rustItem)) {
	f := m.file
	statements := f.angled(pieces).statements(func(s run, next token.Piece) bool {
		return opens(s.last(), '{') && !next.Is("else") && (next.IsWord() || next.Is("#", "::"))
	})
	f.nested(func() {
		for _, s := range statements {
			item := newRustItem(f, s)
			if strings.Contains(item.attributes, "cfg(test)") || strings.Contains(item.attributes, "cfg(all(test") {
				continue
			}
			if d := readRustItem(m, item, adopt); d != nil && adopt != nil {
				adopt(d, item)
			}
		}
	})
}

func readRustItem(m *decl, item rustItem, adopt func(*decl, rustItem)) (d *decl) {
	f := m.file
	s := item.rest.skip("default", "async", "unsafe", "safe", "auto")
	if at := s.index("fn"); at < len(s) && s.at(0).Is("fn", "const", "extern") && !s[:at].has(":") {
		s = s[at:]
	}
	declare := func(k kind, name token.Piece) *decl {
		d := m.declare(k, item.access, item.whole, name)
		head, _ := s.cut("=")
		if opens(s.last(), '{') && len(head) == len(s) {
			head = s[:len(s)-1]
		}
		d.headEnd = head.end()
		return d
	}
	switch name, _ := s.path("::"); {
	case len(s) < 2:
	case s.starts("fn"):
		return declare(function, s[1])
	case s.at(0).Is("const", "static") && !s[1].Is("_"):
		return declare(constant, s.from(1).skip("mut").at(0))
	case s.starts("type"):
		d = declare(alias, s[1])
		_, value := s.cut("=")
		path, _ := value.path("::")
		d.headEnd = s.end()
		if path != nil && adopt == nil {
			d.bases = []ref{rustRef(path)}
			d.bases[0].access = public
		}
	case s.at(0).Is("struct", "union", "enum") && s[1].IsWord():
		d = declare(class, s[1])
		d.load = func() { readRustFields(d, s, item) }
	case s.starts("trait"):
		d = declare(class, s[1])
		readRustTrait(d, s)
	case s.starts("impl"):
		readRustImpl(m, s)
	case s.starts("mod"):
		d = declare(module, s[1])
		if opens(s.last(), '{') {
			readRust(d, f.inside(s.last()), nil)
		} else {
			_, file, _ := strings.Cut(item.attributes, `[path="`)
			file, _, _ = strings.Cut(file, `"`)
			d.kind = imported
			d.target = &ref{module: modulePrefix + file}
		}
	case s.starts("use"):
		readRustUse(m, item, nil, s[1:])
	case s.starts("extern", "crate"):
		m.refer(item.access, item.whole, s.last(), ref{module: s.at(2).Text})
	case s.starts("macro_rules", "!") && s.at(2).IsWord():
		d = m.declare(function, private, item.whole, s[2])
		d.name = d.name + "!"
		d.headEnd = s[2].End
		d.form = &form{}
		if strings.Contains(item.attributes, "macro_export") {
			d.access = item.visible()
		} else if f.depth > 1 { // a macro around it may export it
			d.access = hidden
		}
	case s.starts("extern"):
		readRust(m, f.inside(s.last()), adopt)
	case s.starts("if"): // within cfg_if!
		for _, branch := range s {
			if opens(branch, '{') {
				readRust(m, f.inside(branch), adopt)
			}
		}
	case s.at(len(s) - 2).Is("!"):
		before := len(m.members)
		if opens(s.last(), '{') {
			readRust(m, f.inside(s.last()), adopt)
		}
		if len(m.members) == before && name != nil && !strings.Contains(s.last().Text, "impl") {
			f.macros = append(f.macros, gap{name[len(name)-1] + "!", f.text(s), computed})
		}
	}
	return d
}

// readRustFields reads a struct's fields or an enum's variants. A new one breaks those who name them all.
func readRustFields(d *decl, s run, item rustItem) {
	f := d.file
	d.sealed = strings.Contains(item.attributes, "non_exhaustive") || !opens(s.last(), '{')
	if !opens(s.last(), '{') {
		return
	}
	for _, whole := range f.list(s.last()) {
		member := newRustItem(f, whole)
		if s.starts("enum") {
			member.access = member.visible()
		}
		if declared, _ := member.rest.cut("="); declared.at(0).IsWord() {
			named := d.declare(field, member.access, whole, declared[0])
			named.headEnd = declared.end()
			named.required = !strings.Contains(member.attributes, "[cfg(")
			d.sealed = d.sealed || member.access != public
		}
	}
}

func readRustTrait(d *decl, s run) {
	f := d.file
	bounds := strings.ToLower(f.text(s[2 : len(s)-min(1, len(s)-2)]))
	d.sealed = strings.Contains(bounds, "sealed") || strings.Contains(bounds, "priv")
	d.load = func() {
		readRust(d, f.inside(s.last()), func(member *decl, item rustItem) {
			member.access = item.visible()
			member.required = !opens(item.rest.last(), '{') && !item.rest.has("=")
		})
	}
}

// readRustImpl gives the module the block's items. Those for a trait are listed with the trait.
func readRustImpl(m *decl, s run) {
	f := m.file
	header := s[1:]
	var generics []string
	if isAngled(header[0]) {
		generics = f.typeParameters(header[0])
		header = header[1:]
	}
	header, _ = header.cut("where")
	_, self := header.cut("for")
	isForTrait := len(self) > 0
	if !isForTrait {
		self = header
	}
	self = self.skip("&", "mut", "dyn", "::")
	if self.starts("'") {
		self = self.from(2).skip("mut")
	}
	owner, _ := self.path("::")
	if owner == nil {
		owner = []string{self.at(0).Text}
	}
	readRust(m, f.inside(s.last()), func(d *decl, _ rustItem) {
		d.owner, d.generics = owner, generics
		if isForTrait {
			d.access = hidden
		}
	})
}

func readRustUse(m *decl, item rustItem, prefix []string, tree run) {
	words, rest := tree.skip("::").path("::")
	path := append(slices.Clip(prefix), words...)
	rest = rest.skip("::")
	switch {
	case opens(rest.at(0), '{'):
		for _, branch := range m.file.list(rest[0]) {
			m.file.nested(func() { readRustUse(m, item, path, branch) })
		}
	case len(path) == 0 || len(tree) == 0:
	case rest.starts("*"):
		all := rustRef(path)
		all.access = item.access
		m.bases = append(m.bases, all)
	case !tree.last().Is("_"):
		name := tree.last()
		if len(path) > 1 && path[len(path)-1] == "self" {
			path = path[:len(path)-1]
		}
		if len(rest) == 0 {
			name.Text = path[len(path)-1]
		}
		m.refer(item.access, item.whole, name, rustRef(path))
	}
}

// rustRef leaves the first word of a path to rustModule, since it may be a crate's name or "super".
func rustRef(path []string) ref {
	up := 1
	for up < len(path) && path[up] == "super" {
		up++
	}
	return ref{module: strings.Join(path[:up], "::"), path: path[up:]}
}

func rustForm(d *decl, head run) (read form) {
	f := d.file
	head, _ = f.angled(head).from(1).cut("where")
	read.generics = append(slices.Clip(d.generics), "impl")
	spell := func(typ run) string { return f.spell(typ, "::") }
	if d.owner != nil {
		spell = func(typ run) string { return strings.ReplaceAll(f.spell(typ, "::"), "Self", d.owner[len(d.owner)-1]) }
	}
	if d.parent.kind == class {
		read.generics = append(read.generics, f.typeParameters(f.angled(f.run(d.parent.head, d.parent.headEnd)).at(1))...)
	}
	if isAngled(head.at(0)) {
		read.generics = append(read.generics, f.typeParameters(head[0])...)
		head = head[1:]
	}
	if d.kind != function {
		read.result = spell(head.skip(":", "="))
		return read
	}
	for _, item := range f.list(head.at(0)) {
		name, typ := newRustItem(f, item).rest.cut(":")
		if name.has("self") && len(typ) == 0 {
			typ = name.skip("mut")
		}
		read.params = append(read.params, param{name: name.last().Text, typ: spell(typ)})
	}
	read.result = spell(head.from(1).skip("-", ">"))
	if read.result == "" {
		read.result = "( )"
	}
	return read
}
