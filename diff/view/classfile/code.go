package classfile

import (
	"maps"
	"slices"
	"strings"

	"diffpress/diff/view/internal/raw"
)

// A code is one method's instructions.
type code struct {
	instructions []instruction
	offsets      []uint64 // of each instruction, then the end
	labels       map[int]string
	frameAt      uint64 // the least offset at which the next stack frame can stand
}

type instruction struct {
	name, operand string
	jumps         []jump
}

// A jump is a branch, or one case of a switch.
type jump struct {
	when   string
	offset uint64
}

// listCode writes a Code attribute.
func (p *parser) listCode(method *Declaration, r *raw.Reader) {
	p.table(method.Name, method.Descriptor, raw.Number(r.Uint(4))) // the sizes of stack and locals
	c := &p.spare
	*c = code{instructions: c.instructions[:0], offsets: c.offsets[:0], labels: map[int]string{}}
	p.code = c
	body := r.Part(r.Uint(4))
	size := uint64(len(body.Data))
	if size > 0xffff {
		raw.Fail("a method is longer than the JVM allows")
	}
	for body.Data != "" {
		offset := size - uint64(len(body.Data))
		c.offsets = append(c.offsets, offset)
		c.instructions = append(c.instructions, p.instruction(body, offset))
	}
	c.offsets = append(c.offsets, size)

	type handler struct{ from, until, target, class uint64 }
	var handlers []handler
	for range r.Uint(2) {
		h := handler{r.Uint(2), r.Uint(2), r.Uint(2), r.Uint(2)}
		handlers = append(handlers, h)
		for _, offset := range [...]uint64{h.from, h.until, h.target} {
			c.labels[c.index(offset)] = ""
		}
	}
	for _, in := range c.instructions {
		for _, j := range in.jumps {
			c.labels[c.index(j.offset)] = ""
		}
	}
	c.nameLabels()

	for i := range c.offsets {
		if name, isTarget := c.labels[i]; isTarget {
			p.out.Line("  ", name, ":")
		}
		if i < len(c.instructions) {
			p.listInstruction(c.instructions[i])
		}
	}
	for _, h := range handlers {
		p.out.Line("  catch ", p.text(h.class), " from ", c.label(h.from), " until ", c.label(h.until), " goto ", c.label(h.target))
	}
	p.listAttributes(&Declaration{}, p.readAttributes(r), "    ")
	p.code = nil
}

func (p *parser) listInstruction(in instruction) {
	switch {
	case len(in.jumps) == 1 && in.jumps[0].when == "":
		p.out.Line("    ", in.name, " ", p.code.label(in.jumps[0].offset))
	case in.operand != "":
		p.out.Line("    ", in.name, " ", in.operand)
	default:
		p.out.Line("    ", in.name)
		for _, j := range in.jumps {
			p.out.Line("      ", j.when, " goto ", p.code.label(j.offset))
		}
	}
}

// index returns the instruction that starts at an offset.
func (c *code) index(offset uint64) int {
	at, found := slices.BinarySearch(c.offsets, offset)
	if !found {
		raw.Fail("a jump leads to no instruction")
	}
	return at
}

func (c *code) label(offset uint64) string { return c.labels[c.index(offset)] }

// position writes an offset so that it stays the same when instructions change in width.
// Tools leave stale offsets in the tables for debuggers, which the JVM lets pass.
func (c *code) position(offset uint64) string {
	if c != nil {
		if at, found := slices.BinarySearch(c.offsets, offset); found {
			return raw.Number(at)
		}
	}
	return "offset " + raw.Number(offset)
}

// nameLabels counts the targets from 1. CutLabels finds their names again.
func (c *code) nameLabels() {
	for number, i := range slices.Sorted(maps.Keys(c.labels)) {
		c.labels[i] = "L" + raw.Number(number+1)
	}
}

// frame reads one frame of a StackMapTable. Its short and long forms read alike.
func (p *parser) frame(r *raw.Reader) string {
	if p.code == nil {
		raw.Fail("stack frames stand outside a method")
	}
	const same, oneItem, full = 251, 247, 255
	kind := r.Uint(1)
	distance := kind % 64
	switch {
	case kind < 64:
		kind = same
	case kind < 128:
		kind = oneItem
	case kind < oneItem:
		raw.Fail("a stack frame has the unknown kind %d", kind)
	default:
		distance = r.Uint(2)
	}
	words := []string{raw.Number(kind), p.code.position(p.code.frameAt + distance)}
	p.code.frameAt += distance + 1
	types := func(count uint64) {
		for range count {
			const object, uninitialised = 7, 8
			switch tag := r.Uint(1); tag {
			case object:
				words = append(words, p.value(r.Uint(2)))
			case uninitialised:
				words = append(words, "new "+p.code.position(r.Uint(2)))
			default:
				words = append(words, raw.Number(tag))
			}
		}
		words = append(words, ";")
	}
	switch {
	case kind == oneItem:
		types(1)
	case kind == full:
		types(r.Uint(2))
		types(r.Uint(2))
	case kind > same:
		types(kind - same)
	}
	return strings.Join(words, " ")
}
