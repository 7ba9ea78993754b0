package classfile

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"diffpress/diff/view/internal/raw"
)

// The kinds of constant.
const (
	utf8Tag            = 1
	intTag             = 3
	floatTag           = 4
	longTag            = 5
	doubleTag          = 6
	classTag           = 7
	stringTag          = 8
	fieldTag           = 9
	methodTag          = 10
	interfaceMethodTag = 11
	nameAndTypeTag     = 12
	handleTag          = 15
	methodTypeTag      = 16
	dynamicTag         = 17
	callSiteTag        = 18
	moduleTag          = 19
	packageTag         = 20
)

// deepest bounds constants within constants, and annotations and attributes within their like.
const deepest = 32

var (
	constantSizes = [...]uint64{
		intTag: 4, floatTag: 4, longTag: 8, doubleTag: 8, classTag: 2, stringTag: 2, fieldTag: 4, methodTag: 4,
		interfaceMethodTag: 4, nameAndTypeTag: 4, handleTag: 3, methodTypeTag: 2, dynamicTag: 4, callSiteTag: 4,
		moduleTag: 2, packageTag: 2,
	}
	handleKinds = strings.Fields(`0 getfield getstatic putfield putstatic
		invokevirtual invokestatic invokespecial new invokeinterface`)
)

type constant struct {
	tag  uint64
	data string
	text string // as the listing writes it, once it was asked for
	used bool
}

// A pool is the constants, and the bootstrap methods that some of them name. It notes which are
// used, since the others are in no line and could carry anything.
type pool struct {
	out                   *raw.Listing
	constants, bootstraps []constant
	depth                 int
}

func (p *pool) readPool(r *raw.Reader) {
	count := int(r.Uint(2))
	p.constants = make([]constant, 1, max(1, min(count, len(r.Data)/3)))
	for len(p.constants) < count {
		c := constant{tag: r.Uint(1)}
		switch {
		case c.tag == utf8Tag:
			c.data = r.Bytes(r.Uint(2))
			if strings.Contains(c.data, "\x00") {
				raw.Fail("a constant holds a bare NUL")
			}
			c.data = strings.ReplaceAll(c.data, "\xc0\x80", "\x00")
		case c.tag < uint64(len(constantSizes)) && constantSizes[c.tag] > 0:
			c.data = r.Bytes(constantSizes[c.tag])
		default:
			raw.Fail("a constant has the unknown tag %d", c.tag)
		}
		p.constants = append(p.constants, c)
		if c.tag == longTag || c.tag == doubleTag {
			p.constants = append(p.constants, constant{}) // these take two places
		}
	}
}

func (p *pool) readBootstraps(attributes []attribute) {
	for i, a := range attributes {
		if a.name == "BootstrapMethods" {
			r := &raw.Reader{Data: a.data, Big: true}
			for range r.Uint(2) {
				p.bootstraps = append(p.bootstraps, constant{data: r.Bytes(4 + 2*r.At(2).Uint(2))})
			}
			attributes[i].data = r.Data // what is left over is listed as unknown
			return
		}
	}
}

// use returns a constant, which must have the tag unless that is 0.
func (p *pool) use(index, tag uint64) *constant {
	if index >= uint64(len(p.constants)) || p.constants[index].tag == 0 || tag != 0 && p.constants[index].tag != tag {
		raw.Fail("constant %d is missing or of the wrong kind", index)
	}
	p.constants[index].used = true
	return &p.constants[index]
}

func (c *constant) reader() *raw.Reader { return &raw.Reader{Data: c.data, Big: true} }

func (p *pool) utf8(index uint64) string {
	text := p.use(index, utf8Tag).data
	p.out.Spend(len(text))
	return text
}

// nameOf returns the text of a constant that is only a name, such as a class.
func (p *pool) nameOf(index, tag uint64) string { return p.utf8(p.use(index, tag).reader().Uint(2)) }

func (p *pool) descend() {
	p.depth++
	if p.depth > deepest {
		raw.Fail("its parts nest more than %d deep", deepest)
	}
}

// text writes a constant out. The index 0 stands for none.
func (p *pool) text(index uint64) string {
	if index == 0 {
		return "-"
	}
	c := p.use(index, 0)
	if c.text == "" {
		p.descend()
		c.text = p.write(c)
		p.depth--
	}
	p.out.Spend(len(c.text))
	return c.text
}

func (p *pool) write(c *constant) string {
	r := c.reader()
	switch c.tag {
	case utf8Tag:
		return strconv.Quote(c.data)
	case intTag:
		return raw.Number(r.Int(4))
	case longTag:
		return raw.Number(r.Int(8)) + "L"
	case floatTag:
		return writeFloat(float64(math.Float32frombits(uint32(r.Uint(4)))), c.data) + "f"
	case doubleTag:
		return writeFloat(math.Float64frombits(r.Uint(8)), c.data) + "d"
	case stringTag:
		return strconv.Quote(p.utf8(r.Uint(2)))
	case classTag:
		return className(p.utf8(r.Uint(2)))
	case moduleTag, packageTag:
		return raw.Word(p.utf8(r.Uint(2)))
	case methodTypeTag:
		return typed(p.utf8(r.Uint(2)))
	case nameAndTypeTag:
		return memberName(p.utf8(r.Uint(2))) + typed(p.utf8(r.Uint(2)))
	case fieldTag, methodTag:
		return p.textOf(r.Uint(2), classTag) + "." + p.textOf(r.Uint(2), nameAndTypeTag)
	case interfaceMethodTag:
		return "interface " + p.textOf(r.Uint(2), classTag) + "." + p.textOf(r.Uint(2), nameAndTypeTag)
	case handleTag:
		kind := r.Uint(1)
		if kind >= uint64(len(handleKinds)) {
			raw.Fail("a method handle has the unknown kind %d", kind)
		}
		return handleKinds[kind] + " " + p.text(r.Uint(2))
	}
	bootstrap := r.Uint(2)
	return p.textOf(r.Uint(2), nameAndTypeTag) + " by " + p.bootstrap(bootstrap)
}

func (p *pool) textOf(index, tag uint64) string {
	p.use(index, tag)
	return p.text(index)
}

// value writes a constant where one of any kind may stand, so a class must not pass for a number.
func (p *pool) value(index uint64) string {
	if p.use(index, 0).tag == classTag {
		return p.text(index) + ".class"
	}
	return p.text(index)
}

func writeFloat(value float64, stored string) string {
	if value != value {
		return fmt.Sprintf("NaN(%x)", stored)
	}
	return strconv.FormatFloat(value, 'g', -1, 8*len(stored))
}

// wellKnown shortens the bootstrap methods of every lambda and every joining of strings.
var wellKnown = strings.NewReplacer(
	"invokestatic java.lang.invoke.LambdaMetafactory.metafactory("+bootstrapStart+"java.lang.invoke.MethodType, "+
		"java.lang.invoke.MethodHandle, java.lang.invoke.MethodType): java.lang.invoke.CallSite", "lambda",
	"invokestatic java.lang.invoke.StringConcatFactory.makeConcatWithConstants("+bootstrapStart+
		"java.lang.String, java.lang.Object[]): java.lang.invoke.CallSite", "concat")

const bootstrapStart = "java.lang.invoke.MethodHandles$Lookup, java.lang.String, java.lang.invoke.MethodType, "

func (p *pool) bootstrap(index uint64) string {
	if index >= uint64(len(p.bootstraps)) {
		raw.Fail("bootstrap method %d is missing", index)
	}
	p.bootstraps[index].used = true
	r := p.bootstraps[index].reader()
	method := wellKnown.Replace(p.textOf(r.Uint(2), handleTag))
	arguments := make([]string, r.Uint(2))
	for i := range arguments {
		arguments[i] = p.value(r.Uint(2))
	}
	return method + " {" + strings.Join(arguments, "; ") + "}"
}

// listUnused lists what no other line has written, such as the class of a constant that was inlined.
// Whole constants go first, and take the names and types that they are made of with them.
func (p *pool) listUnused() {
	var unused []string
	for i, b := range p.bootstraps {
		if !b.used {
			unused = append(unused, p.bootstrap(uint64(i)))
		}
	}
	for _, tags := range [][]uint64{
		{callSiteTag, dynamicTag}, {handleTag}, {fieldTag, methodTag, interfaceMethodTag},
		{intTag, floatTag, longTag, doubleTag, classTag, stringTag, nameAndTypeTag, methodTypeTag, moduleTag, packageTag},
		{utf8Tag},
	} {
		var indexes []uint64
		for i, c := range p.constants {
			if !c.used && slices.Contains(tags, c.tag) {
				indexes = append(indexes, uint64(i))
			}
		}
		for _, index := range indexes {
			unused = append(unused, p.value(index))
		}
	}
	slices.Sort(unused)
	for _, text := range unused {
		p.out.Line("unused ", text)
	}
}
