// Package classfile reads a JVM class file, as chapter 4 of the JVM specification defines it, into
// its declarations and a listing.
//
// Two classes have the same listing only if they differ in nothing but the order of their constants,
// methods and attributes, and their line numbers. Constants are written out and jumps go to labels
// that are named after their target, so one new call changes a few lines.
package classfile

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/diff/view/internal/raw"
)

// Flags are access flags. Some bits mean one thing on a class, and another on a field or a method.
type Flags uint16

// The flags.
const (
	Public     Flags = 0x0001
	Private    Flags = 0x0002
	Protected  Flags = 0x0004
	Static     Flags = 0x0008
	Final      Flags = 0x0010
	Bridge     Flags = 0x0040
	Varargs    Flags = 0x0080
	Interface  Flags = 0x0200
	Abstract   Flags = 0x0400
	Synthetic  Flags = 0x1000
	Annotation Flags = 0x2000
	Enum       Flags = 0x4000
	Module     Flags = 0x8000
)

// A Declaration is a class, a field or a method. Classes are named as stored: "java/util/Map$Entry".
type Declaration struct {
	Flags       Flags
	Name        string
	Descriptor  string   // of a member, as stored: "(ILjava/lang/String;)V"
	Signature   string   // the generic type, as stored, if there is one
	Annotations []string // their classes, whether or not they are visible at run time
	Throws      []string
	Constant    string // a constant field's value, as the listing writes it
	HasDefault  bool   // of an annotation's element
	Line        int    // in the listing, from 1

	attributes []attribute
}

// A Class is a class file.
type Class struct {
	Declaration
	Super           string
	Interfaces      []string
	Fields, Methods []Declaration // methods are sorted by name and descriptor
	Nested          []Nested      // of the InnerClasses attribute, which lists this class too if it is nested
	Exports         []string      // of a module-info: the packages that it exports to everyone
	IsSealed        bool
	Listing         string
}

// Nested is a nested class, with the flags that its source gave it. A local or anonymous one has no Outer.
type Nested struct {
	Name, Outer string
	Flags       Flags
}

type attribute struct{ name, data string }

type parser struct {
	Class
	pool
	code   *code  // of the method that is being listed
	spare  code   // whose room each method uses in turn
	tables []byte // what only debuggers and the verifier read, with constants and offsets made stable
}

// Parse reads a class, and fails if it is damaged or its listing would pass limit bytes.
// The cost is linear in the two.
func Parse(data string, limit int) (_ *Class, err error) {
	defer raw.Catch(&err)
	return List(data, &raw.Listing{Limit: limit}), nil
}

// Declarations is Parse without the listing and its lines. It reads no code, and so is far quicker.
func Declarations(data string, limit int) (_ *Class, err error) {
	defer raw.Catch(&err)
	p := &parser{pool: pool{out: &raw.Listing{Limit: limit}}}
	p.readClass(&raw.Reader{Data: data, Big: true})
	for _, a := range p.attributes {
		p.declare(&p.Declaration, a)
	}
	for _, members := range [...][]Declaration{p.Fields, p.Methods} {
		for i := range members {
			for _, a := range members[i].attributes {
				p.declare(&members[i], a)
			}
		}
	}
	class := p.Class
	return &class, nil
}

func (p *parser) readClass(r *raw.Reader) (version string) {
	if r.Bytes(4) != "\xca\xfe\xba\xbe" {
		raw.Fail("it is no class")
	}
	minor := r.Uint(2)
	major := r.Uint(2)
	p.readPool(r)
	p.Flags = Flags(r.Uint(2))
	p.Name = p.nameOf(r.Uint(2), classTag)
	if super := r.Uint(2); super != 0 {
		p.Super = p.nameOf(super, classTag)
	}
	for range r.Uint(2) {
		p.Interfaces = append(p.Interfaces, p.nameOf(r.Uint(2), classTag))
	}
	p.Fields = p.readMembers(r)
	p.Methods = p.readMembers(r)
	p.attributes = p.readAttributes(r)
	slices.SortStableFunc(p.Methods, func(a, b Declaration) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Descriptor, b.Descriptor))
	})
	return raw.Number(major) + "." + raw.Number(minor)
}

// List is Parse for the package view, which has a listing of its own and catches the faults.
func List(data string, out *raw.Listing) *Class {
	p := &parser{pool: pool{out: out}}
	r := &raw.Reader{Data: data, Big: true}
	version := p.readClass(r)
	p.readBootstraps(p.attributes)

	p.Line = 1
	p.out.Line("class ", p.Flags.words(classFlags), className(p.Name))
	p.out.Line("  version ", version)
	if p.Super != "" {
		p.out.Line("  extends ", className(p.Super))
	}
	for _, name := range p.Interfaces {
		p.out.Line("  implements ", className(name))
	}
	p.listAttributes(&p.Declaration, p.attributes, "  ")
	p.listMembers("field ", fieldFlags, p.Fields)
	p.listMembers("method ", methodFlags, p.Methods)
	p.listUnused()
	if len(p.tables) > 0 {
		p.out.Line("tables ", raw.Digest(string(p.tables)))
	}
	if r.Data != "" {
		p.out.Line("trailing ", raw.Digest(r.Data))
	}
	class := p.Class
	class.Listing = p.out.String()
	return &class
}

func (p *parser) readMembers(r *raw.Reader) (members []Declaration) {
	for range r.Uint(2) {
		member := Declaration{Flags: Flags(r.Uint(2)), Name: p.utf8(r.Uint(2)), Descriptor: p.utf8(r.Uint(2))}
		member.attributes = p.readAttributes(r)
		members = append(members, member)
	}
	return members
}

func (p *parser) listMembers(word string, flagNames []string, members []Declaration) {
	for i := range members {
		m := &members[i]
		m.Line = p.out.Lines + 1
		p.out.Line(word, m.Flags.words(flagNames), memberName(m.Name), typed(m.Descriptor))
		p.listAttributes(m, m.attributes, "  ")
	}
}

// The flags' names, from the lowest bit.
var (
	classFlags = strings.Fields(`public private protected static final super 0x40 0x80
		0x100 interface abstract 0x800 synthetic annotation enum module`)
	fieldFlags = strings.Fields(`public private protected static final 0x20 volatile transient
		0x100 0x200 0x400 0x800 synthetic 0x2000 enum 0x8000`)
	methodFlags = strings.Fields(`public private protected static final synchronized bridge varargs
		native 0x200 abstract strict synthetic 0x2000 0x4000 0x8000`)
)

func (f Flags) words(names []string) (words string) {
	for bit, name := range names {
		if f>>bit&1 != 0 {
			words += name + " "
		}
	}
	return words
}
