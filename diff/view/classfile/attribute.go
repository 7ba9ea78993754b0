package classfile

import (
	"fmt"
	"slices"
	"strings"

	"diffpress/diff/view/internal/raw"
)

// layouts says how each known attribute is stored, as "word:shape" for each part. A shape's letters are
//
//	c constant   v value of any kind   f flags   n, b number of two bytes, or one
//	@ annotation   e annotation element   t target of a type annotation
//	p offset in the code   r range of the code   s stack frame   A attributes
//
// and [...] or {...} is a list, counted in two bytes or one. A part that is a list takes a line for each item.
// Where the word starts with "*", the order of those lines means nothing. Where it is "-", the part is
// left out, and where it is "#" it goes only into the digest of the tables.
var layouts = map[string]string{
	"AnnotationDefault":                    "default:e",
	"BootstrapMethods":                     "", // written where they are used
	"ConstantValue":                        "value:v",
	"Deprecated":                           "deprecated:",
	"EnclosingMethod":                      "within:cc",
	"Exceptions":                           "throws:[c]",
	"InnerClasses":                         "*nested:[cccf]",
	"LineNumberTable":                      "-:[nn]",
	"LocalVariableTable":                   "#:[rccn]",
	"LocalVariableTypeTable":               "#:[rccn]",
	"MethodParameters":                     "parameter:{cf}",
	"Module":                               moduleLayout,
	"ModuleMainClass":                      "main:c",
	"ModulePackages":                       "*package:[c]",
	"NestHost":                             "nest-host:c",
	"NestMembers":                          "*nest-member:[c]",
	"PermittedSubclasses":                  "permits:[c]",
	"Record":                               "component:[ccA]",
	"RuntimeInvisibleAnnotations":          "hidden-annotation:[@]",
	"RuntimeInvisibleParameterAnnotations": "hidden-parameter-annotations:{[@]}",
	"RuntimeInvisibleTypeAnnotations":      "hidden-type-annotation:[t{bb}@]",
	"RuntimeVisibleAnnotations":            "annotation:[@]",
	"RuntimeVisibleParameterAnnotations":   "parameter-annotations:{[@]}",
	"RuntimeVisibleTypeAnnotations":        "type-annotation:[t{bb}@]",
	"Signature":                            "signature:c",
	"SourceFile":                           "source:c",
	"StackMapTable":                        "#:[s]",
	"Synthetic":                            "synthetic:",
}

const moduleLayout = "module:cfc *requires:[cfc] *exports:[cf[c]] *opens:[cf[c]] *uses:[c] *provides:[c[c]]"

func (p *parser) readAttributes(r *raw.Reader) (attributes []attribute) {
	for range r.Uint(2) {
		attributes = append(attributes, attribute{p.utf8(r.Uint(2)), r.Bytes(r.Uint(4))})
	}
	// The code goes last, so that what is said of a method stays beside its name.
	order := func(a attribute) string { return strings.Replace(a.name, "Code", "\xff", 1) }
	slices.SortStableFunc(attributes, func(a, b attribute) int { return strings.Compare(order(a), order(b)) })
	return attributes
}

// listAttributes writes every byte of the attributes out, or else its digest.
func (p *parser) listAttributes(owner *Declaration, attributes []attribute, indent string) {
	for _, a := range attributes {
		r := &raw.Reader{Data: a.data, Big: true}
		layout, known := layouts[a.name]
		if a.name == "Code" && p.code == nil {
			known = true
			p.listCode(owner, r)
		}
		for part := range strings.FieldsSeq(layout) {
			word, shape, _ := strings.Cut(part, ":")
			p.listPart(a.name, indent, word, p.items(r, shape))
		}
		if !known || r.Data != "" {
			p.out.Line(indent, "attribute ", raw.Word(a.name), " ", raw.Digest(r.Data))
		}
		p.declare(owner, a)
	}
}

func (p *parser) listPart(name, indent, word string, items []string) {
	word, unordered := strings.CutPrefix(word, "*")
	if unordered {
		slices.Sort(items)
	}
	switch word {
	case "-":
	case "#":
		p.table(name, strings.Join(items, "\n"))
	default:
		for _, item := range items {
			p.out.Line(indent, strings.TrimSuffix(word+" "+item, " "))
		}
	}
}

// table adds to the digest of the tables.
func (p *parser) table(parts ...string) {
	for _, part := range parts {
		p.tables = append(append(p.tables, part...), '\n')
	}
}

// items reads a shape, and gives a list's items one by one.
func (p *parser) items(r *raw.Reader, shape string) (items []string) {
	if shape == "" || shape[0] != '[' && shape[0] != '{' {
		return []string{p.read(r, shape)}
	}
	size := uint64(2)
	if shape[0] == '{' {
		size = 1
	}
	for range r.Uint(size) {
		items = append(items, p.read(r, shape[1:len(shape)-1]))
	}
	return items
}

// read writes what a shape stands for on one line.
func (p *parser) read(r *raw.Reader, shape string) string {
	p.descend()
	var words []string
	for ; shape != ""; shape = shape[1:] {
		var word string
		switch shape[0] {
		case 'c':
			word = p.text(r.Uint(2))
		case 'v':
			word = p.value(r.Uint(2))
		case 'f':
			word = fmt.Sprintf("0x%04x", r.Uint(2))
		case 'n':
			word = raw.Number(r.Uint(2))
		case 'b':
			word = raw.Number(r.Uint(1))
		case '@':
			word = "@" + strings.TrimPrefix(typed(p.utf8(r.Uint(2))), ": ") + p.read(r, "[ce]")
			word = strings.TrimSuffix(word, "{}")
		case 'e':
			word = p.element(r)
		case 't':
			word = p.target(r)
		case 'p':
			word = p.code.position(r.Uint(2))
		case 'r':
			start := r.Uint(2)
			word = p.code.position(start) + ".." + p.code.position(start+r.Uint(2))
		case 's':
			word = p.frame(r)
		case 'A':
			p.listAttributes(&Declaration{}, p.readAttributes(r), "  of "+words[0]+" ")
			continue
		default: // a list, which in every shape ends at the last bracket of its kind
			end := strings.LastIndexByte(shape, shape[0]+2)
			word = "{" + strings.Join(p.items(r, shape[:end+1]), ", ") + "}"
			shape = shape[end:]
		}
		p.out.Spend(len(word) + 1)
		words = append(words, word)
	}
	p.depth--
	return strings.Join(words, " ")
}

// element reads the value of an annotation's element.
func (p *parser) element(r *raw.Reader) string {
	switch tag := r.Bytes(1); tag {
	case "s", "I", "J", "F", "D":
		return p.read(r, "v")
	case "B", "C", "S", "Z":
		kind, _ := javaType(tag)
		return "(" + kind + ") " + p.read(r, "v")
	case "e":
		return "enum " + p.read(r, "cc")
	case "c":
		return "class " + p.read(r, "c")
	case "@":
		return p.read(r, "@")
	case "[":
		return p.read(r, "[e]")
	default:
		raw.Fail("an annotation has an element of the unknown kind %q", tag)
		return ""
	}
}

var targetShapes = map[uint64]string{
	0x00: "b", 0x01: "b", 0x10: "n", 0x11: "bb", 0x12: "bb", 0x13: "", 0x14: "", 0x15: "", 0x16: "b", 0x17: "n",
	0x40: "[rn]", 0x41: "[rn]", 0x42: "n", 0x43: "p", 0x44: "p", 0x45: "p", 0x46: "p",
	0x47: "pb", 0x48: "pb", 0x49: "pb", 0x4a: "pb", 0x4b: "pb",
}

func (p *parser) target(r *raw.Reader) string {
	kind := r.Uint(1)
	shape, known := targetShapes[kind]
	if !known {
		raw.Fail("a type annotation has the unknown target %d", kind)
	}
	return strings.TrimSpace(fmt.Sprintf("0x%02x %s", kind, p.read(r, shape)))
}

// declare notes what an attribute says of its owner's interface.
func (p *parser) declare(owner *Declaration, a attribute) {
	r := &raw.Reader{Data: a.data, Big: true}
	switch a.name {
	case "Signature":
		owner.Signature = p.utf8(r.Uint(2))
	case "ConstantValue":
		owner.Constant = p.value(r.Uint(2))
	case "AnnotationDefault":
		owner.HasDefault = true
	case "PermittedSubclasses":
		p.IsSealed = true
	case "Exceptions":
		for range r.Uint(2) {
			owner.Throws = append(owner.Throws, p.nameOf(r.Uint(2), classTag))
		}
	case "RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations":
		for range r.Uint(2) {
			name := strings.TrimPrefix(p.utf8(r.Uint(2)), "L")
			owner.Annotations = append(owner.Annotations, strings.TrimSuffix(name, ";"))
			p.read(r, "[ce]")
		}
	case "InnerClasses":
		for range r.Uint(2) {
			nested := Nested{Name: p.nameOf(r.Uint(2), classTag)}
			if outer := r.Uint(2); outer != 0 {
				nested.Outer = p.nameOf(outer, classTag)
			}
			nested.Flags = Flags(r.Part(4).At(2).Uint(2))
			p.Nested = append(p.Nested, nested)
		}
	case "Module":
		p.read(r, "cfc[cfc]")
		for range r.Uint(2) {
			name := p.nameOf(r.Uint(2), packageTag)
			r.Uint(2)
			if p.items(r, "[c]") == nil {
				p.Exports = append(p.Exports, name)
			}
		}
	}
}
