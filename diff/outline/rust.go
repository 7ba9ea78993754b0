package outline

import (
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff/imports"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

func rust() *language {
	return &language{
		name: "Rust", ecosystem: ecosystem.Cargo, lexers: []*token.Language{token.Rust},
		read: func(m *decl) { readRust(m, m.file.All(), nil) },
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
	for ; s.Starts("#") && syntax.Opens(s.From(1).Skip("!").At(0), '['); s = s.From(1).Skip("!")[1:] {
		if !s[1].Is("!") && !strings.HasPrefix(s[1].Text, "[doc =") {
			item.attributes += strings.Join(strings.Fields(s[1].Text), "")
		}
	}
	if s.Starts("pub") {
		s = s[1:]
		if syntax.Opens(s.At(0), '(') && f.Inside(s[0]).At(0).Is("crate", "super", "self", "in") {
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
	statements := f.Angled(pieces).Statements(func(s run, next token.Piece) bool {
		return syntax.Opens(s.Last(), '{') && !next.Is("else") && (next.IsWord() || next.Is("#", "::"))
	})
	f.Nested(func() {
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
	s := item.rest.Skip("default", "async", "unsafe", "safe", "auto")
	if at := s.Index("fn"); at < len(s) && s.At(0).Is("fn", "const", "extern") && !s[:at].Has(":") {
		s = s[at:]
	}
	declare := func(k kind, name token.Piece) *decl {
		d := m.declare(k, item.access, item.whole, name)
		head, _ := s.Cut("=")
		if syntax.Opens(s.Last(), '{') && len(head) == len(s) {
			head = s[:len(s)-1]
		}
		d.headEnd = head.End()
		return d
	}
	switch name, _ := s.Path("::"); {
	case len(s) < 2:
	case s.Starts("fn"):
		return declare(function, s[1])
	case s.At(0).Is("const", "static") && !s[1].Is("_"):
		return declare(constant, s.From(1).Skip("mut").At(0))
	case s.Starts("type"):
		d = declare(alias, s[1])
		_, value := s.Cut("=")
		path, _ := value.Path("::")
		d.headEnd = s.End()
		if path != nil && adopt == nil {
			d.bases = []ref{rustRef(path)}
			d.bases[0].access = public
		}
	case s.At(0).Is("struct", "union", "enum") && s[1].IsWord():
		d = declare(class, s[1])
		d.load = func() { readRustFields(d, s, item) }
	case s.Starts("trait"):
		d = declare(class, s[1])
		readRustTrait(d, s)
	case s.Starts("impl"):
		readRustImpl(m, s)
	case s.Starts("mod"):
		d = declare(module, s[1])
		if syntax.Opens(s.Last(), '{') {
			readRust(d, f.Inside(s.Last()), nil)
		} else {
			_, file, _ := strings.Cut(item.attributes, `[path="`)
			file, _, _ = strings.Cut(file, `"`)
			d.kind = imported
			d.target = &ref{module: modulePrefix + file}
		}
	case s.Starts("use"), s.Starts("extern", "crate"):
		readRustUse(m, item, s)
	case s.Starts("macro_rules", "!") && s.At(2).IsWord():
		d = m.declare(function, private, item.whole, s[2])
		d.name = d.name + "!"
		d.headEnd = s[2].End
		d.form = &form{}
		if strings.Contains(item.attributes, "macro_export") {
			d.access = item.visible()
		} else if f.Depth() > 1 { // a macro around it may export it
			d.access = hidden
		}
	case s.Starts("extern"):
		readRust(m, f.Inside(s.Last()), adopt)
	case s.Starts("if"): // within cfg_if!
		for _, branch := range s {
			if syntax.Opens(branch, '{') {
				readRust(m, f.Inside(branch), adopt)
			}
		}
	case s.At(len(s) - 2).Is("!"):
		before := len(m.members)
		if syntax.Opens(s.Last(), '{') {
			readRust(m, f.Inside(s.Last()), adopt)
		}
		if len(m.members) == before && name != nil && !strings.Contains(s.Last().Text, "impl") {
			f.macros = append(f.macros, gap{name[len(name)-1] + "!", f.TextOf(s), computed})
		}
	}
	return d
}

// readRustFields reads a struct's fields or an enum's variants. A new one breaks those who name them all.
func readRustFields(d *decl, s run, item rustItem) {
	f := d.file
	d.sealed = strings.Contains(item.attributes, "non_exhaustive") || !syntax.Opens(s.Last(), '{')
	if !syntax.Opens(s.Last(), '{') {
		return
	}
	for _, whole := range f.List(s.Last()) {
		member := newRustItem(f, whole)
		if s.Starts("enum") {
			member.access = member.visible()
		}
		if declared, _ := member.rest.Cut("="); declared.At(0).IsWord() {
			named := d.declare(field, member.access, whole, declared[0])
			named.headEnd = declared.End()
			named.required = !strings.Contains(member.attributes, "[cfg(")
			d.sealed = d.sealed || member.access != public
		}
	}
}

func readRustTrait(d *decl, s run) {
	f := d.file
	bounds := strings.ToLower(f.TextOf(s[2 : len(s)-min(1, len(s)-2)]))
	d.sealed = strings.Contains(bounds, "sealed") || strings.Contains(bounds, "priv")
	d.load = func() {
		readRust(d, f.Inside(s.Last()), func(member *decl, item rustItem) {
			member.access = item.visible()
			member.required = !syntax.Opens(item.rest.Last(), '{') && !item.rest.Has("=")
		})
	}
}

// readRustImpl gives the module the block's items. Those for a trait are listed with the trait.
func readRustImpl(m *decl, s run) {
	f := m.file
	header := s[1:]
	var generics []string
	if syntax.IsAngled(header[0]) {
		generics = f.typeParameters(header[0])
		header = header[1:]
	}
	header, _ = header.Cut("where")
	_, self := header.Cut("for")
	isForTrait := len(self) > 0
	if !isForTrait {
		self = header
	}
	self = self.Skip("&", "mut", "dyn", "::")
	if self.Starts("'") {
		self = self.From(2).Skip("mut")
	}
	owner, _ := self.Path("::")
	if owner == nil {
		owner = []string{self.At(0).Text}
	}
	readRust(m, f.Inside(s.Last()), func(d *decl, _ rustItem) {
		d.owner, d.generics = owner, generics
		if isForTrait {
			d.access = hidden
		}
	})
}

func readRustUse(m *decl, item rustItem, s run) {
	for _, one := range imports.Rust(m.file.Reader, s) {
		target := ref{module: one.Module, path: one.Path}
		if one.Star {
			target.access = item.access
			m.bases = append(m.bases, target)
		} else if one.Name.Exists() {
			m.refer(item.access, item.whole, one.Name, target)
		}
	}
}

// rustRef leaves the first word of a path to rustModule, since it may be a crate's name or "super".
func rustRef(path []string) ref {
	module, rest := imports.RustPath(path)
	return ref{module: module, path: rest}
}

func rustForm(d *decl, head run) (read form) {
	f := d.file
	head, _ = f.Angled(head).From(1).Cut("where")
	read.generics = append(slices.Clip(d.generics), "impl")
	spell := func(typ run) string { return f.spell(typ, "::") }
	if d.owner != nil {
		spell = func(typ run) string { return strings.ReplaceAll(f.spell(typ, "::"), "Self", d.owner[len(d.owner)-1]) }
	}
	if d.parent.kind == class {
		read.generics = append(read.generics, f.typeParameters(f.Angled(f.Run(d.parent.head, d.parent.headEnd)).At(1))...)
	}
	if syntax.IsAngled(head.At(0)) {
		read.generics = append(read.generics, f.typeParameters(head[0])...)
		head = head[1:]
	}
	if d.kind != function {
		read.result = spell(head.Skip(":", "="))
		return read
	}
	for _, item := range f.List(head.At(0)) {
		name, typ := newRustItem(f, item).rest.Cut(":")
		if name.Has("self") && len(typ) == 0 {
			typ = name.Skip("mut")
		}
		read.params = append(read.params, param{name: name.Last().Text, typ: spell(typ)})
	}
	read.result = spell(head.From(1).Skip("-", ">"))
	if read.result == "" {
		read.result = "( )"
	}
	return read
}
