package outline

import (
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff/imports"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

func java() *language {
	return &language{
		name: "Java", ecosystem: ecosystem.Maven, lexers: []*token.Language{token.Java},
		read: func(m *decl) { readJava(m, m.file.All(), "") },
		form: javaForm, entries: javaEntries, module: javaModule,
		imports:   `\bimport\s+(?:static\s+)?%[1]s\.[^;]*;|\b%[1]s\.[A-Z]\w*`,
		separator: ".", deprecation: "@Deprecated", typed: true, overloads: true,
	}
}

// modified cuts a declaration after its annotations and modifiers.
func modified(s run) (modifiers, rest run) {
	for rest = s.Undecorated(); rest.At(0).Is("public", "protected", "private", "static", "final", "abstract", "default",
		"native", "synchronized", "transient", "volatile", "strictfp", "sealed", "non", "-"); {
		modifiers = append(modifiers, rest[0])
		rest = rest[1:].Undecorated()
	}
	return modifiers, rest
}

// readJava reads a file, or the body of a class, an interface, an enum or a record, as keyword says.
func readJava(parent *decl, pieces run, keyword string) {
	f := parent.file
	pieces = f.Angled(pieces)
	if keyword == "enum" {
		var constants run
		constants, pieces = pieces.Cut(";")
		for _, whole := range constants.Split(",") {
			if s := whole.Undecorated(); s.At(0).IsWord() {
				d := parent.declare(constant, public, whole, s[0])
				d.headEnd = s[0].End
			}
		}
	}
	for _, whole := range pieces.Statements(func(s run, _ token.Piece) bool { return syntax.Opens(s.Last(), '{') && !s.Has("=") }) {
		modifiers, s := modified(whole)
		isVisible := modifiers.Has("public", "protected") || keyword == "interface" && !modifiers.Has("private")
		a := publicIf(isVisible, private)
		declared, _ := s.Cut("=")
		switch list := declared.Group('('); {
		case s.Starts("import"):
			for _, one := range imports.Java(s) {
				if one.Name.Exists() {
					parent.refer(private, whole, one.Name, ref{module: one.Module})
				}
			}
		case s.Starts("package"):
		case s.Skip("@").At(0).Is("class", "interface", "enum", "record") && s.Skip("@").At(1).IsWord():
			readJavaType(parent.declare(class, a, whole, s.Skip("@")[1]), modifiers, s.Skip("@"))
		case list < len(declared) && list > 0:
			d := parent.declare(function, a, whole, s[list-1])
			d.head = s.Start()
			d.headEnd = s[list].End
			d.required = !syntax.Opens(s.Last(), '{') && !modifiers.Has("native") && !s.Has("default")
			if list == 1 || syntax.IsAngled(s[0]) && list == 2 {
				d.kind = constructor
				d.name = ""
			}
			d.access = javaAccess(d.access, d.name)
		case len(declared) > 1:
			readJavaFields(parent, whole, s, a, modifiers.Has("static") && modifiers.Has("final") || keyword == "interface")
		}
	}
}

// javaAccess hides the methods that any class has.
func javaAccess(a access, method string) access {
	if isOneOf(method, "toString", "hashCode", "equals", "finalize") {
		return min(a, hidden)
	}
	return a
}

func readJavaFields(parent *decl, whole, s run, a access, isConstant bool) {
	for _, item := range s.Split(",") {
		declared, _ := item.Cut("=")
		for syntax.Opens(declared.Last(), '[') {
			declared = declared[:len(declared)-1]
		}
		if declared.Last().IsWord() {
			d := parent.declare(field, a, whole, declared.Last())
			d.head, d.headEnd = item.Start(), declared.End()
			if isConstant {
				d.kind = constant
			}
		}
	}
}

func readJavaType(c *decl, modifiers, s run) {
	f := c.file
	keyword := s[0].Text
	header := s[:len(s)-1]
	c.head = s.Start()
	c.headEnd = header.End()
	c.sealed = modifiers.Has("sealed") && !modifiers.Has("non")
	if syntax.IsAngled(s.At(2)) {
		c.generics = f.typeParameters(s[2])
	}
	header, _ = header.Cut("permits")
	for _, base := range header[header.Index("extends", "implements"):].Split("extends", "implements", ",") {
		path, _ := base.Undecorated().Path(".")
		isInterface := keyword == "interface" || base.Start() > header.At(header.Index("implements")).Start && header.Has("implements")
		c.addJavaBase(strings.Join(path, "."), isInterface && keyword != "interface" && !modifiers.Has("abstract"))
	}
	c.load = func() {
		readJava(c, f.Inside(s.Last()), keyword)
		components := header.At(header.Group('('))
		for _, component := range f.List(components) {
			accessor := c.declare(function, public, component, component.Last())
			accessor.head = component.Start()
			accessor.form = &form{result: javaType(f, component[:len(component)-1])}
		}
		if keyword == "record" && components.Exists() {
			c.declare(constructor, c.access, run{s[1], components}, s[1]).name = ""
		}
		isConstructor := func(d *decl) bool { return d.kind == constructor }
		if keyword == "class" && !slices.ContainsFunc(c.members, isConstructor) {
			implicit := &decl{kind: constructor, access: c.access, parent: c, file: f, form: &form{}, signature: c.name + "()"}
			c.members = append(c.members, implicit)
		}
		c.sealIfUnbuilt()
	}
}

// addJavaBase leaves out the well-known bases that have no method for a class to give up. An interface
// that a concrete class implements can only add to it, so that one is no gap if it is outside the package.
func (c *decl) addJavaBase(name string, onlyAdds bool) {
	const plain = "Object Enum Record Annotation Serializable Cloneable RandomAccess Exception RuntimeException IOException"
	if !hasWord(plain, name[strings.LastIndexByte(name, '.')+1:]) && name != "" {
		c.bases = append(c.bases, ref{module: name, access: public, onlyAdds: onlyAdds})
	}
}

// sealIfUnbuilt marks a class that users cannot extend for want of a constructor.
func (c *decl) sealIfUnbuilt() {
	best := private
	hasAny := false
	for _, d := range c.members {
		if d.kind == constructor {
			best = max(best, d.access)
			hasAny = true
		}
	}
	c.sealed = c.sealed || hasAny && best == private
}

// javaType spells a type as it is after erasure, but for type parameters.
func javaType(f *file, r run) string {
	var words []string
	for _, r = modified(r); len(r) > 0; r = r[1:].Undecorated() {
		if r.Starts(".", ".", ".") {
			words = append(words, "[]")
			r = r[2:]
		} else if r.Starts(".") && len(words) > 0 {
			words = words[:len(words)-1]
		} else if !syntax.IsAngled(r[0]) {
			words = append(words, r[0].Text)
		}
	}
	return strings.Join(words, " ")
}

func javaForm(d *decl, head run) (read form) {
	f := d.file
	head = f.Angled(head)
	for c := d.parent; c != nil; c = c.parent {
		read.generics = append(read.generics, c.generics...)
	}
	if syntax.IsAngled(head.At(0)) {
		read.generics = append(read.generics, f.typeParameters(head[0])...)
		head = head[1:]
	}
	if !d.kind.isCalled() {
		return form{result: javaType(f, head[:max(0, len(head)-1)]), generics: read.generics}
	}
	for _, item := range f.List(head.Last()) {
		name := item[:item.Group('[')].Last()
		if item.Last().IsWord() {
			name = item.Last()
		}
		p := param{name: name.Text, optional: item.From(len(item)-min(4, len(item))).Starts(".", ".")}
		p.typ = javaType(f, slices.DeleteFunc(item, func(p token.Piece) bool { return p == name }))
		read.params = append(read.params, p)
	}
	read.result = javaType(f, head[:max(0, len(head)-2)])
	return read
}
