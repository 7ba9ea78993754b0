package rust

import (
	"strconv"
	"strings"

	"diffpress/diff/imports"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// A reader reads the items of a module, a trait or an impl block.
type reader struct {
	*decl.File
	parent *decl.Decl
	block  *decl.Decl             // the impl block or the macro call that the items stand in
	adopt  func(*decl.Decl, item) // finishes a member of a trait or of an impl block
}

func read(m *decl.Decl) { reader{File: m.File, parent: m}.readModule(m.File.All()) }

// readModule also keeps the condition that a module states for itself.
func (r reader) readModule(pieces syntax.Run) {
	for rest := pieces; rest.Starts("#", "!") && len(rest) > 2; rest = rest[3:] {
		if syntax.Opens(rest[2], '[') && attributeName(rest[2]) == "cfg" {
			r.parent.Syntax = rest[2]
		}
	}
	r.read(pieces)
}

func (r reader) read(pieces syntax.Run) {
	statements := r.Angled(pieces).Statements(func(s syntax.Run, next token.Piece) bool {
		return syntax.Opens(s.Last(), '{') && !next.Is("else") && (next.IsWord() || next.Is("#", "::"))
	})
	r.Nested(func() {
		for _, s := range statements {
			it := newItem(r.File, s)
			if it.isForTests() {
				continue
			}
			if d := r.readItem(it); d != nil && r.adopt != nil {
				r.adopt(d, it)
			}
		}
	})
}

// declare adds an item whose header ends before its body or its value.
func (r reader) declare(k decl.Kind, it item, name token.Piece) *decl.Decl {
	d := r.parent.Declare(k, it.access, it.whole, name)
	d.Block = r.block
	head, _ := it.rest.Cut("=")
	if syntax.Opens(head.Last(), '{') && len(head) == len(it.rest) {
		head = head[:len(head)-1]
	}
	d.HeadEnd = max(head.End(), name.End)
	return d
}

// unqualified drops the words before an item's keyword, such as "unsafe" or "extern "C"".
func unqualified(s syntax.Run) syntax.Run {
	s = s.Skip("default", "async", "unsafe", "safe", "auto")
	if at := s.Index("fn"); at < len(s) && s.At(0).Is("fn", "const", "extern") && !s[:at].Has(":") {
		return s[at:]
	}
	return s
}

func (r reader) readItem(it item) *decl.Decl {
	switch s := unqualified(it.rest); {
	case len(s) < 2:
	case s.Starts("fn"):
		return r.bindToType(r.declare(decl.Function, it, s[1]), it)
	case s.At(0).Is("const", "static") && !s[1].Is("_"):
		if name := s.From(1).Skip("mut", "ref").At(0); name.IsWord() {
			return r.declare(decl.Constant, it, name)
		}
	case s.Starts("type"):
		return r.readAlias(it, s)
	case s.At(0).Is("struct", "union", "enum") && s[1].IsWord():
		d := r.declare(decl.Class, it, s[1])
		d.Load = func() { readBody(d) }
		return d
	case s.Starts("trait"):
		return r.readTrait(it, s)
	case s.Starts("impl"):
		r.readImpl(it, s)
	case s.Starts("mod"):
		return r.readInnerModule(it, s)
	case s.Starts("use"), s.Starts("extern", "crate"):
		r.readUse(it, s)
	case s.Starts("extern"):
		r.block = r.newBlock(it, s[0], s.At(len(s)-2).End)
		r.read(r.Inside(s.Last()))
	case s.Starts("if"):
		r.readBranches(it, s)
	case s.Starts("macro_rules", "!") && s.At(2).IsWord():
		return r.readMacro(it, s)
	case s.At(len(s) - 2).Is("!"):
		r.readCall(it, s)
	}
	return nil
}

func (r reader) newBlock(it item, name token.Piece, headEnd int) *decl.Decl {
	return &decl.Decl{
		Name: name.Text, Parent: r.parent, File: r.File, Block: r.block,
		Start: it.whole.Start(), At: name.Start, Head: name.Start, HeadEnd: headEnd, End: it.whole.End(),
	}
}

// readBranches reads what stands in cfg_if!, each branch under its own condition.
func (r reader) readBranches(it item, s syntax.Run) {
	for i, body := range s {
		if !syntax.Opens(body, '{') {
			continue
		}
		branch := r
		if condition := s[i-1]; syntax.Opens(condition, '[') {
			branch.block = r.newBlock(it, s[0], s[0].End)
			branch.block.Syntax = condition
		}
		branch.read(r.Inside(body))
	}
}

func (r reader) readAlias(it item, s syntax.Run) *decl.Decl {
	d := r.declare(decl.Alias, it, s[1])
	d.HeadEnd = s.End()
	_, value := s.Cut("=")
	if path, _ := value.Skip("::").Path("::"); path != nil && r.adopt == nil && !isPrimitive(path[0]) {
		base := refTo(path)
		base.Access = decl.Public
		d.Bases = []decl.Ref{base}
	}
	return d
}

// modulePrefix starts the name under which "mod x;" asks for its file. The rest is its #[path], if any.
const modulePrefix = "mod "

func (r reader) readInnerModule(it item, s syntax.Run) *decl.Decl {
	d := r.declare(decl.Module, it, s[1])
	if syntax.Opens(s.Last(), '{') {
		reader{File: r.File, parent: d}.readModule(r.Inside(s.Last()))
		return d
	}
	_, file, _ := strings.Cut(it.attribute("path", ""), `"`)
	d.Kind = decl.Imported
	d.Target = &decl.Ref{Module: modulePrefix + strings.TrimSuffix(file, `"`)}
	return d
}

func (r reader) readUse(it item, s syntax.Run) {
	for _, one := range imports.Rust(r.Reader, s) {
		target := decl.Ref{Module: one.Module, Path: one.Path}
		if one.Star {
			target.Access = it.access
			r.parent.Bases = append(r.parent.Bases, target)
		} else if one.Name.Exists() {
			r.parent.Refer(it.access, it.whole, one.Name, target).Block = r.block
		}
	}
}

// refTo leaves the first word of a path to findModule, since it may be a crate's name or "super".
func refTo(path []string) decl.Ref {
	module, rest := imports.RustPath(path)
	return decl.Ref{Module: module, Path: rest}
}

// readBody reads what a struct or an enum derives, and its fields or variants.
func readBody(d *decl.Decl) {
	f := d.File
	it := newItem(f, f.Angled(f.Run(d.Start, d.End)))
	readDerives(d, it)
	head, _ := it.rest.Cut("where")
	body := it.rest.Last()
	if at := head.Group('('); at < len(head) {
		body = head[at]
	}
	readFields(d, it, body, it.rest.Starts("enum"))
	d.Sealed = d.Sealed || it.rest.Starts("union")
}

// readFields reads what is in the brackets of a struct, an enum or a variant. A new field or variant
// breaks those who name them all.
func readFields(d *decl.Decl, it item, body token.Piece, arePublic bool) {
	f := d.File
	d.Sealed = it.attribute("non_exhaustive", "") != "" || it.attribute("cfg_attr", "non_exhaustive") != ""
	if body.Nesting() <= 0 {
		return
	}
	for position, whole := range f.List(body) {
		member := newItem(f, whole)
		declared, _ := member.rest.Cut("=")
		if len(declared) == 0 || member.isForTests() {
			continue
		}
		if arePublic {
			member.access = member.visible()
		}
		field := d.Declare(decl.Field, member.access, member.whole, declared[0])
		field.HeadEnd = declared.End()
		field.Required = member.attribute("cfg", "") == ""
		d.Sealed = d.Sealed || member.access != decl.Public
		if syntax.Opens(body, '(') {
			field.Name = strconv.Itoa(position)
		} else if d.Kind == decl.Class && arePublic && syntax.Opens(declared.At(1), '{') {
			field.Load = func() { readFields(field, member, declared[1], true) }
		}
	}
}
