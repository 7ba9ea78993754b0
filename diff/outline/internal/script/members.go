package script

import (
	"slices"
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

func readClass(d *decl.Decl, value syntax.Run) {
	d.Kind = decl.Class
	d.HeadEnd = withoutBody(value).End()
	body := value.Last() // to keep the run itself would keep every piece of the block around it
	isInterface := value.Starts("interface")
	d.Load = func() { readMembers(d, body, isInterface, true) }
	for _, base := range basesIn(withoutBody(value)) {
		if to, isName := baseRef(d.File, base, 0); !isName {
			d.Bases = append(d.Bases, decl.Ref{Module: d.File.TextOf(base), Access: decl.Public})
		} else if !base.Starts("Error") {
			d.Bases = append(d.Bases, to)
		}
	}
}

func basesIn(head syntax.Run) []syntax.Run {
	_, heritage := head.Cut("extends")
	heritage, _ = heritage.Cut("implements")
	return heritage.Split(",")
}

// utilities are the built-in types that pass on the members of their first argument.
var utilities = []string{"Omit", "Pick", "Partial", "Required", "Readonly", "NonNullable"}

// baseRef reads a type whose members another has too, through any of the utilities.
func baseRef(f *decl.File, t syntax.Run, depth int) (to decl.Ref, isName bool) {
	to, rest := nameIn(f, t)
	to.Access = decl.Public
	if to.Path == nil || len(rest) > 1 || len(rest) == 1 && !syntax.IsAngled(rest[0]) {
		return to, false
	}
	arguments := f.List(rest.At(0))
	if !t[0].Is(utilities...) || arguments == nil || depth > syntax.Deepest {
		return to, true
	}
	to, isName = baseRef(f, arguments[0], depth+1)
	to.Optional = to.Optional || t[0].Is("Partial")
	if len(arguments) < 2 {
		return to, isName
	}
	var keys []string
	for _, key := range arguments[1].Split("|") {
		keys = append(keys, key[0].Text)
		if !key[0].IsQuoted() { // we cannot tell which members it has, so none is listed and none is missed
			to.Access = decl.Hidden
			return to, isName
		}
	}
	inner := to.Passes
	isPick := t[0].Is("Pick")
	to.Passes = func(name string) bool { return slices.Contains(keys, name) == isPick && (inner == nil || inner(name)) }
	return to, isName
}

// nameIn reads a.b or import("m").a.b from the start of a type.
func nameIn(f *decl.File, t syntax.Run) (to decl.Ref, rest syntax.Run) {
	if t.Starts("import") && syntax.Opens(t.At(1), '(') {
		to.Module = f.Inside(t[1]).At(0).Text
		t = t[2:].Skip(".")
	}
	to.Path, rest = t.Path(".")
	return to, rest
}

// readTypeAlias takes the members of A & B & {c: C}. Any other type has none that we can see.
func readTypeAlias(d *decl.Decl, value syntax.Run) {
	if value.Has("|", "=>", "extends") {
		d.AddGap(decl.Typed, "the type "+d.Name, d.Text())
		return
	}
	for _, part := range value.Split("&") {
		if to, isName := baseRef(d.File, part, 0); isName && part[0].Kind != token.Keyword {
			d.Bases = append(d.Bases, to)
		}
	}
	readMembersOfType(d, value, true)
}

// readMembersOfType reads the objects in a type. isBuilt says that users may write values of it.
func readMembersOfType(d *decl.Decl, t syntax.Run, isBuilt bool) {
	if len(t) == 1 && syntax.Opens(t[0], '{') && !isMapped(d.File, t[0]) {
		d.HeadEnd = t[0].Start // its members are compared one by one
	}
	t = slices.Clone(t) // which lets go of the pieces around it
	d.Load = func() {
		for _, part := range t.Split("&") {
			if len(part) == 1 && syntax.Opens(part[0], '{') && !t.Has("|", "=>", "extends") {
				readMembers(d, part[0], true, isBuilt)
			} else if _, isName := baseRef(d.File, part, 0); !isName || d.Bases == nil {
				d.AddGap(decl.Typed, "the type of "+d.Name, d.File.TextOf(part))
			}
		}
	}
}

// isMapped reports whether an object type is {[K in T]: U}.
func isMapped(f *decl.File, object token.Piece) bool {
	first := f.Next(object.Start+1, object.End-1)
	for first.Is("readonly", "-", "+") {
		first = f.Next(first.End, object.End-1)
	}
	return syntax.Opens(first, '[') && f.Inside(first).At(1).Is("in")
}

var modifiers = []string{
	"public", "private", "protected", "static", "readonly", "abstract", "override", "declare", "accessor", "async", "get", "set",
}

// memberName drops the modifiers before a member's name, which may itself be spelt like one.
func memberName(s syntax.Run) (rest, before syntax.Run) {
	startsName := func(p token.Piece) bool { return p.IsWord() || p.IsQuoted() || p.Is("*", "#") || syntax.Opens(p, '[') }
	at := 0
	for s.At(at).Is("*", "#") || s.At(at).Is(modifiers...) && startsName(s.At(at+1)) {
		at++
	}
	return s[at:], s[:at]
}

// membersIn cuts the body of a class or of an object type.
func membersIn(f *decl.File, body token.Piece, isType bool) (members []syntax.Run) {
	for _, statement := range f.ScriptStatements(f.Inside(body)) {
		if isType {
			members = append(members, statement.Split(",")...)
		} else {
			members = append(members, statement)
		}
	}
	return members
}

func readMembers(c *decl.Decl, body token.Piece, isType, isBuilt bool) {
	f := c.File
	for _, whole := range membersIn(f, body, isType) {
		s, before := memberName(whole.Undecorated())
		if len(s) == 0 || syntax.Opens(s[0], '{') {
			continue
		}
		if syntax.Opens(s[0], '[') && !strings.HasPrefix(s[0].Text, "[Symbol.") {
			readComputedMember(c, whole, s, before)
			continue
		}
		d := declareMember(c, whole, s, before)
		d.Required = (isType && isBuilt || before.Has("abstract")) && !s.At(1).Is("?")
		if d.Kind == decl.Constructor && !isType && f.IsTypeScript() {
			readParameterProperties(c, s.At(1))
		}
	}
}

// readComputedMember reads an index signature, or takes the keys of a mapped type for those of a base.
func readComputedMember(c *decl.Decl, whole, s, before syntax.Run) {
	f := c.File
	inside := f.Inside(s[0])
	if inside.At(1).Is(":") {
		d := declareMember(c, whole, s, before)
		d.Name = "[" + f.TextOf(inside.From(2)) + "]"
		d.Required = isType(c)
	}
	_, keys := inside.Cut("keyof")
	if to, _ := nameIn(f, keys); inside.At(1).Is("in") && to.Path != nil && !inside.Has("as") {
		to.Access = decl.Hidden
		c.Bases = append(c.Bases, to)
	} else {
		c.AddGap(decl.Opaque, "a computed member of "+c.Name, f.TextOf(s))
	}
}

func declareMember(c *decl.Decl, whole, s, before syntax.Run) *decl.Decl {
	d := c.Declare(decl.Field, decl.Public, whole, s[0])
	if before.Has("private", "#") {
		d.Access = decl.Private
	} else if strings.HasPrefix(d.Name, "_") || strings.HasPrefix(d.Name, "~") || strings.HasSuffix(d.Name, "_") {
		d.Access = decl.Hidden
	}
	after := s.From(1).Skip("?", "!")
	isCalled := syntax.Opens(after.At(0), '(') || syntax.IsAngled(after.At(0))
	switch declared, value := s.Cut("="); {
	case isCalled && s[0].Is("constructor", "new") || syntax.Opens(s[0], '(') || syntax.IsAngled(s[0]):
		d.Kind = decl.Constructor
		d.Name = ""
		d.HeadEnd = withoutBody(s).End()
	case before.Has("get", "set"):
		d.HeadEnd = withoutBody(s).End()
	case isCalled:
		d.Kind = decl.Function
		d.HeadEnd = withoutBody(s).End()
	case len(value) > 0:
		d.HeadEnd = declared.End()
		if !declared.Has(":") {
			readValue(d, value)
		}
	}
	return d
}

func readParameterProperties(c *decl.Decl, list token.Piece) {
	for _, item := range c.File.List(list) {
		if s, before := memberName(item.Undecorated()); len(before) > 0 && len(s) > 0 {
			declareMember(c, item, s, before)
		}
	}
}

// readObject reads an object literal, or the body of an enum.
func readObject(object *decl.Decl, body token.Piece) {
	f := object.File
	isEnum := object.Kind == decl.Class
	items := f.List(body)
	object.IsData = !isEnum && isData(items)
	for _, whole := range items {
		s, before := memberName(whole)
		if spread, isName := refIn(f, s.Skip(".")); s.Starts(".") && isName {
			spread.Access = decl.Public
			object.Bases = append(object.Bases, spread)
			continue
		}
		if !s.At(0).IsWord() && !s.At(0).IsQuoted() {
			object.AddGap(decl.Opaque, "a computed member of "+object.Name, f.TextOf(whole))
			continue
		}
		d := declareMember(object, whole, s, before)
		d.Outward = true
		if len(s) == 1 && !isEnum {
			d.Kind = decl.Imported
			d.Target = &decl.Ref{Path: []string{d.Name}}
		} else if s.At(1).Is(":") {
			d.HeadEnd = s[0].End
			readValue(d, s[2:])
		}
	}
}

// isData reports whether an object holds only literals, and is not a list of constants as an enum is.
func isData(items []syntax.Run) bool {
	areConstants := true
	for _, item := range items {
		value := item.From(2)
		isNested := len(value) == 1 && value[0].Nesting() > 0 && !token.ContainsAny(value[0].Text, "function", "=>", "require(", ") {", "){")
		if !item.At(1).Is(":") || !isNested && !isScalar(value) {
			return false
		}
		key := item[0].Text
		areConstants = areConstants && !isNested && len(key) > 2 && syntax.StartsName(key) && decl.IsUpper(key[:1])
	}
	return !areConstants
}
