package classfile

import (
	"strings"
	"sync"

	"diffpress/diff/view/internal/raw"
)

// opcodes are the instructions' names, in order. "x_*" stands for four, with the slots 0 to 3.
// What follows a colon is the operand:
//
//	b, s signed byte or short   u unsigned byte   l slot of a local   i slot and increment
//	k, K constant by one byte or two   c class or member   C the same, with more bytes after it
//	j, J jump by two bytes or four   t, m table or list of cases   w prefix that widens the next
//
// The wide forms of ldc and of jumps go by the plain name, since which is needed depends on packing.
var opcodes = sync.OnceValue(func() (list []string) {
	for word := range strings.FieldsSeq(`nop aconst_null iconst_m1 iconst_0 iconst_1 iconst_2 iconst_3 iconst_4 iconst_5
		lconst_0 lconst_1 fconst_0 fconst_1 fconst_2 dconst_0 dconst_1 bipush:b sipush:s ldc:k ldc:K ldc2_w:K
		iload:l lload:l fload:l dload:l aload:l iload_* lload_* fload_* dload_* aload_*
		iaload laload faload daload aaload baload caload saload
		istore:l lstore:l fstore:l dstore:l astore:l istore_* lstore_* fstore_* dstore_* astore_*
		iastore lastore fastore dastore aastore bastore castore sastore pop pop2 dup dup_x1 dup_x2 dup2 dup2_x1 dup2_x2 swap
		iadd ladd fadd dadd isub lsub fsub dsub imul lmul fmul dmul idiv ldiv fdiv ddiv irem lrem frem drem
		ineg lneg fneg dneg ishl lshl ishr lshr iushr lushr iand land ior lor ixor lxor iinc:i
		i2l i2f i2d l2i l2f l2d f2i f2l f2d d2i d2l d2f i2b i2c i2s lcmp fcmpl fcmpg dcmpl dcmpg
		ifeq:j ifne:j iflt:j ifge:j ifgt:j ifle:j if_icmpeq:j if_icmpne:j if_icmplt:j if_icmpge:j if_icmpgt:j if_icmple:j
		if_acmpeq:j if_acmpne:j goto:j jsr:j ret:l tableswitch:t lookupswitch:m
		ireturn lreturn freturn dreturn areturn return getstatic:c putstatic:c getfield:c putfield:c
		invokevirtual:c invokespecial:c invokestatic:c invokeinterface:C invokedynamic:C
		new:c newarray:u anewarray:c arraylength athrow checkcast:c instanceof:c monitorenter monitorexit
		wide:w multianewarray:C ifnull:j ifnonnull:j goto:J jsr:J`) {
		if stem, four := strings.CutSuffix(word, "*"); four {
			list = append(list, stem+"0", stem+"1", stem+"2", stem+"3")
		} else {
			list = append(list, word)
		}
	}
	return list
})

// Mnemonics returns the instructions' names, by which they are told from a listing's other rows.
func Mnemonics() (names []string) {
	for _, opcode := range opcodes() {
		name, _, _ := strings.Cut(opcode, ":")
		names = append(names, name)
	}
	return names
}

var arrayTypes = []string{4: "boolean", "char", "float", "double", "byte", "short", "int", "long"}

func readOpcode(r *raw.Reader) (name, operand string) {
	opcode := r.Uint(1)
	if opcode >= uint64(len(opcodes())) {
		raw.Fail("a method has the unknown instruction %d", opcode)
	}
	name, operand, _ = strings.Cut(opcodes()[opcode], ":")
	return name, operand
}

// instruction reads the one at offset.
func (p *parser) instruction(r *raw.Reader, offset uint64) (in instruction) {
	name, operand := readOpcode(r)
	width := uint64(1)
	if operand == "w" {
		name, operand = readOpcode(r)
		if operand != "l" && operand != "i" {
			raw.Fail("the instruction %s has no wide form", name)
		}
		name = name + "_w"
		width = 2
	}
	in.name = name
	to := func(size uint64) uint64 { return offset + uint64(r.Int(size)) }
	switch operand {
	case "b":
		in.operand = raw.Number(r.Int(1))
	case "s":
		in.operand = raw.Number(r.Int(2))
	case "u":
		kind := r.Uint(1)
		if kind < 4 || kind >= uint64(len(arrayTypes)) {
			raw.Fail("an array has the unknown type %d", kind)
		}
		in.operand = arrayTypes[kind]
	case "l":
		in.operand = raw.Number(r.Uint(width))
	case "i":
		in.operand = raw.Number(r.Uint(width)) + " " + raw.Number(r.Int(width))
	case "k":
		in.operand = p.value(r.Uint(1))
	case "K":
		in.operand = p.value(r.Uint(2))
	case "c", "C":
		in.operand = p.text(r.Uint(2))
		if name == "multianewarray" {
			in.operand += " " + raw.Number(r.Uint(1))
		} else if operand == "C" {
			p.table(r.Bytes(2)) // the count of the arguments, or zeros
		}
	case "j":
		in.jumps = []jump{{offset: to(2)}}
	case "J":
		in.jumps = []jump{{offset: to(4)}}
	case "t", "m":
		if padding := strings.TrimLeft(r.Bytes(3-offset%4), "\x00"); padding != "" {
			p.table(padding)
		}
		otherwise := jump{"default", to(4)}
		if operand == "t" {
			for value, last := r.Int(4), r.Int(4); value <= last; value++ {
				in.jumps = append(in.jumps, jump{"case " + raw.Number(value), to(4)})
			}
		} else {
			for range r.Uint(4) {
				in.jumps = append(in.jumps, jump{"case " + raw.Number(r.Int(4)), to(4)})
			}
		}
		in.jumps = append(in.jumps, otherwise)
	}
	return in
}
