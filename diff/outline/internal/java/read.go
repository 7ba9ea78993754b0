package java

import (
	"slices"
	"strings"

	"diffpress/diff/imports"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

func read(m *decl.Decl) {
	if strings.HasSuffix(m.File.Path, ".class") {
		readClassFile(m)
	} else {
		readBody(m, m.File.All(), "")
	}
}

// modified cuts a declaration after its annotations and modifiers.
func modified(s syntax.Run) (modifiers, rest syntax.Run) {
	rest = s.Undecorated()
	for rest.At(0).Is("public", "protected", "private", "static", "final", "abstract", "default",
		"native", "synchronized", "transient", "volatile", "strictfp", "sealed", "non", "-") {
		modifiers = append(modifiers, rest[0])
		rest = rest[1:].Undecorated()
	}
	return modifiers, rest
}

// readBody reads a file, or the body of a class, an interface, an enum or a record, as keyword says.
func readBody(parent *decl.Decl, pieces syntax.Run, keyword string) {
	pieces = parent.File.Angled(pieces)
	if keyword == "enum" {
		var constants syntax.Run
		constants, pieces = pieces.Cut(";")
		for _, whole := range constants.Split(",") {
			if s := whole.Undecorated(); s.At(0).IsWord() {
				parent.Declare(decl.Constant, decl.Public, whole, s[0]).HeadEnd = s[0].End
			}
		}
	}
	endsWithBody := func(s syntax.Run, _ token.Piece) bool { return syntax.Opens(s.Last(), '{') && !s.Has("=") }
	for _, whole := range pieces.Statements(endsWithBody) {
		readStatement(parent, whole, keyword == "interface")
	}
}

func readStatement(parent *decl.Decl, whole syntax.Run, inInterface bool) {
	modifiers, s := modified(whole)
	access := decl.PublicIf(modifiers.Has("public", "protected") || inInterface && !modifiers.Has("private"), decl.Private)
	declared, _ := s.Cut("=")
	switch list := declared.Group('('); {
	case s.Starts("import"):
		for _, one := range imports.Java(s) {
			if one.Name.Exists() {
				parent.Refer(decl.Private, whole, one.Name, decl.Ref{Module: one.Module})
			}
		}
	case s.Starts("package"):
	case s.Skip("@").At(0).Is("class", "interface", "enum", "record") && s.Skip("@").At(1).IsWord():
		readType(parent.Declare(decl.Class, access, whole, s.Skip("@")[1]), modifiers, s.Skip("@"))
	case list < len(declared) && list > 0:
		d := parent.Declare(decl.Function, access, whole, s[list-1])
		head, _ := s.Cut("default")
		d.Head = s.Start()
		d.HeadEnd = withoutBody(head).End()
		d.Required = !syntax.Opens(s.Last(), '{') && !modifiers.Has("native") && !s.Has("default")
		if list == 1 || syntax.IsAngled(s[0]) && list == 2 {
			d.Kind = decl.Constructor
			d.Name = ""
		}
		d.Access = methodAccess(d.Access, d.Name)
	case len(declared) > 1:
		readFields(parent, whole, s, access, modifiers.Has("static") && modifiers.Has("final") || inInterface)
	}
}

func withoutBody(s syntax.Run) syntax.Run {
	if syntax.Opens(s.Last(), '{') {
		return s[:len(s)-1]
	}
	return s
}

// methodAccess hides the methods that any class has.
func methodAccess(a decl.Access, method string) decl.Access {
	if slices.Contains([]string{"toString", "hashCode", "equals", "finalize"}, method) {
		return min(a, decl.Hidden)
	}
	return a
}

func readFields(parent *decl.Decl, whole, s syntax.Run, a decl.Access, isConstant bool) {
	for _, item := range s.Split(",") {
		declared, _ := item.Cut("=")
		named := declared
		for syntax.Opens(named.Last(), '[') {
			named = named[:len(named)-1]
		}
		if !named.Last().IsWord() {
			continue
		}
		d := parent.Declare(decl.Field, a, whole, named.Last())
		d.Head = item.Start()
		d.HeadEnd = declared.End()
		if isConstant {
			d.Kind = decl.Constant
		}
	}
}

func readType(c *decl.Decl, modifiers, s syntax.Run) {
	keyword := s[0].Text
	head := withoutBody(s)
	c.Head = s.Start()
	c.HeadEnd = head.End()
	c.Sealed = modifiers.Has("sealed", "final") && !modifiers.Has("non") || keyword == "enum" || keyword == "record"
	implements := head.At(head.Index("implements"))
	for _, base := range basesIn(head) {
		path, _ := base.Undecorated().Path(".")
		isImplemented := implements.Exists() && base.Start() > implements.Start
		addBase(c, strings.Join(path, "."), isImplemented && !modifiers.Has("abstract"))
	}
	c.Load = func() {
		readBody(c, c.File.Inside(s.Last()), keyword)
		if components := head.At(head.Group('(')); keyword == "record" && components.Exists() {
			readComponents(c, s[1], components)
		}
		if keyword == "class" && !slices.ContainsFunc(c.Members, isConstructor) {
			c.Add(&decl.Decl{Kind: decl.Constructor, Access: c.Access, Detail: "implicit", Syntax: implicit(c.Name + "()")})
		}
		sealIfUnbuilt(c)
	}
}

func basesIn(head syntax.Run) []syntax.Run {
	head, _ = head.Cut("permits")
	return head[head.Index("extends", "implements"):].Split("extends", "implements", ",")
}

// implicit is the syntax of the constructor of a class that declares none.
type implicit string

func (i implicit) Signature() string { return string(i) }

func isConstructor(d *decl.Decl) bool { return d.Kind == decl.Constructor }

// readComponents gives a record its constructor, and a method for each component.
func readComponents(c *decl.Decl, name, list token.Piece) {
	for _, component := range c.File.List(list) {
		c.Declare(decl.Function, decl.Public, component, component.Last()).Head = component.Start()
	}
	c.Declare(decl.Constructor, c.Access, syntax.Run{name, list}, name).Name = ""
}

// plainBases are the well-known bases that have no method for a class to give up.
const plainBases = "Object Enum Record Annotation Serializable Cloneable RandomAccess Exception RuntimeException IOException"

// addBase takes a base that may bring members. An interface that a concrete class
// implements can only add to it, so that one is no gap if it is outside the package.
func addBase(c *decl.Decl, name string, onlyAdds bool) {
	if name != "" && !decl.HasWord(plainBases, lastWord(name)) {
		c.Bases = append(c.Bases, decl.Ref{Module: name, Access: decl.Public, OnlyAdds: onlyAdds})
	}
}

func lastWord(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// sealIfUnbuilt marks a class that users cannot extend for want of a constructor.
func sealIfUnbuilt(c *decl.Decl) {
	isVisible := func(d *decl.Decl) bool { return isConstructor(d) && d.Access == decl.Public }
	c.Sealed = c.Sealed || slices.ContainsFunc(c.Members, isConstructor) && !slices.ContainsFunc(c.Members, isVisible)
}
