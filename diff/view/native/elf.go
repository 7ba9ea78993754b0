package native

import (
	"slices"
	"strings"

	"diffpress/diff/view/internal/raw"
)

var (
	elfKinds    = map[uint64]string{1: "object", 2: "executable", 3: "shared object", 4: "core"}
	elfMachines = map[uint64]string{
		3: "x86", 8: "MIPS", 20: "PowerPC", 21: "PowerPC64", 22: "s390", 40: "ARM", 62: "x86-64", 183: "ARM64",
		243: "RISC-V", 247: "BPF", 258: "LoongArch",
	}
	// elfPaths are the dynamic entries that name a file or a folder.
	elfPaths = map[uint64]string{
		1: "needs", 14: "name", 15: "rpath", 29: "runpath",
		0x6ffffefb: "needs-audit", 0x6ffffefc: "audit", 0x7ffffffd: "auxiliary", 0x7fffffff: "filter",
	}
)

// The other dynamic entries that are read.
const (
	dtHash, dtGNUHash  = 4, 0x6ffffef5
	dtStrings, dtTable = 5, 6
	dtVersionsNeeded   = 0x6ffffffe
)

type elfFile struct {
	*program
	word           uint64 // bytes in an address
	dynamicSymbols uint64 // as the section headers count them
}

func (p *program) readELF() {
	e := &elfFile{program: p, word: 4 * p.file.At(4).Uint(1)}
	if e.word != 4 && e.word != 8 {
		raw.Fail("it is neither for 32 nor for 64 bits")
	}
	p.file.Big = p.file.At(5).Uint(1) == 2
	r := p.file.At(16)
	kind := r.Uint(2)
	machine := r.Uint(2)
	p.fact("format", "ELF "+raw.Number(8*e.word)+"-bit "+named(elfMachines, machine)+" "+named(elfKinds, kind))
	r.Bytes(4 + e.word)
	segmentsAt := r.Uint(e.word)
	sectionsAt := r.Uint(e.word)
	r.Bytes(6)
	segments := p.entries(segmentsAt, r.Uint(2), r.Uint(2))
	e.readSections(p.entries(sectionsAt, r.Uint(2), r.Uint(2)), r.Uint(2), kind == 1)

	var dynamic []uint64
	for _, r := range segments {
		const load, dynamicTable, interpreter = 1, 2, 3
		kind := r.Part(e.word).Uint(4)
		offset := r.Uint(e.word)
		address := r.Uint(e.word)
		_ = r.Uint(e.word)
		size := r.Uint(e.word)
		switch {
		case size == 0: // as in a file that only holds another's debugging data
		case kind == load:
			p.mapAt(address, offset, size)
		case kind == dynamicTable:
			dynamic = []uint64{address}
		case kind == interpreter:
			p.fact("interpreter", p.path(p.file.At(offset).Part(size)))
		}
	}
	for _, address := range dynamic {
		e.readDynamic(*p.at(address))
	}
}

// entries splits a table.
func (p *program) entries(offset, size, count uint64) (entries []raw.Reader) {
	for r := p.file.At(offset); size > 0 && count > 0; count-- {
		entries = append(entries, *r.Part(size))
	}
	return entries
}

func (e *elfFile) symbolSize() uint64 { return 8 + 2*e.word }

func (e *elfFile) readSections(headers []raw.Reader, namesIndex uint64, isObject bool) {
	const progBits, symbols, note, noBits, dynamicSymbols, executable = 1, 2, 7, 8, 11, 4
	content := func(index uint64) *raw.Reader {
		if index >= uint64(len(headers)) {
			raw.Fail("a table of names is missing")
		}
		r := headers[index].At(8 + 2*e.word)
		return e.file.At(r.Uint(e.word)).Part(r.Uint(e.word))
	}
	for i, r := range headers {
		nameAt := r.Uint(4)
		kind := r.Uint(4)
		flags := r.Uint(e.word)
		_ = r.Uint(e.word)
		s := section{offset: r.Uint(e.word), size: r.Uint(e.word)}
		if kind == 0 || kind == noBits {
			continue
		}
		if namesIndex != 0 {
			s.name = e.name(content(namesIndex).At(nameAt))
		}
		s.hasStrings = (kind == progBits || kind == note) && flags&executable == 0 && !isForTools(s.name)
		e.sections = append(e.sections, s)
		if kind == dynamicSymbols {
			e.dynamicSymbols = s.size / e.symbolSize()
		} else if kind == symbols && isObject {
			e.readSymbols(content(uint64(i)), s.size/e.symbolSize(), content(r.Uint(4)))
			isObject = false // it has one such table
		}
	}
}

// isForTools reports whether a section's name is that of tables for debugging or unwinding, in any of the formats.
func isForTools(name string) bool {
	name = strings.TrimLeft(name, "._")
	for _, start := range []string{"debug", "zdebug", "eh_frame", "gcc_except_tab", "unwind_info", "gopclntab", "pdata", "reloc"} {
		if strings.HasPrefix(name, start) {
			return true
		}
	}
	return false
}

func (e *elfFile) readDynamic(table raw.Reader) {
	values := map[uint64]uint64{}
	var paths [][2]uint64
	for tag := table.Uint(e.word); tag != 0; tag = table.Uint(e.word) {
		e.out.Spend(16)
		values[tag] = table.Uint(e.word)
		if elfPaths[tag] != "" {
			paths = append(paths, [2]uint64{tag, values[tag]})
		}
	}
	if values[dtStrings] == 0 {
		return
	}
	names := e.at(values[dtStrings])
	for _, path := range paths {
		e.fact(elfPaths[path[0]], e.path(names.At(path[1])))
	}
	if values[dtVersionsNeeded] != 0 {
		first := len(e.facts)
		e.readVersions(e.at(values[dtVersionsNeeded]), names)
		slices.Sort(e.facts[first:]) // unlike the libraries' own order, this one means nothing
	}
	if values[dtTable] != 0 {
		e.readSymbols(e.at(values[dtTable]), max(e.dynamicSymbols, e.countSymbols(values)), names)
	}
}

// readVersions follows the chain of libraries, and for each the chain of its versions that are needed.
func (e *elfFile) readVersions(library, names *raw.Reader) {
	for next := uint64(1); next != 0; library = library.At(next) {
		file := e.path(names.At(library.At(4).Uint(4)))
		version := library.At(library.At(8).Uint(4))
		for next := uint64(1); next != 0; version = version.At(next) {
			e.out.Spend(len(file))
			e.fact("needs", file+" at "+raw.Word(e.name(names.At(version.At(8).Uint(4)))))
			next = version.At(12).Uint(4)
		}
		next = library.At(12).Uint(4)
	}
}

// countSymbols finds the length of the symbol table, which only the hash tables tell the loader.
func (e *elfFile) countSymbols(values map[uint64]uint64) uint64 {
	if values[dtGNUHash] == 0 {
		if values[dtHash] == 0 {
			return 0
		}
		return e.at(values[dtHash]).At(4).Uint(4)
	}
	r := e.at(values[dtGNUHash])
	buckets := r.Uint(4)
	first := r.Uint(4)
	filterWords := r.Uint(4)
	_ = r.Uint(4)
	r.Bytes(filterWords * e.word)
	last := uint64(0)
	for range buckets {
		last = max(last, r.Uint(4))
	}
	if last < first {
		return first
	}
	for r.Bytes(4 * (last - first)); r.Uint(4)&1 == 0; { // the lowest bit ends a chain
		last++
	}
	return last + 1
}

func (e *elfFile) readSymbols(table *raw.Reader, count uint64, names *raw.Reader) {
	for range count {
		r := table.Part(e.symbolSize())
		nameAt := r.Uint(4)
		if e.word == 4 {
			r.Bytes(8)
		}
		isLocal := r.Uint(1)>>4 == 0
		_ = r.Uint(1)
		isDefined := r.Uint(2) != 0
		switch {
		case nameAt == 0, isLocal && isDefined:
		case isDefined:
			e.exports = append(e.exports, e.name(names.At(nameAt)))
		default:
			e.imports = append(e.imports, e.name(names.At(nameAt)))
		}
	}
}
