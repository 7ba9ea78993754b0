package native

import (
	"fmt"
	"slices"
	"strings"

	"diffpress/diff/view/internal/raw"
)

var (
	machKinds = map[uint64]string{1: "object", 2: "executable", 6: "library", 8: "bundle", 10: "debugging data"}
	machCPUs  = map[uint64]string{7: "x86", 0x1000007: "x86-64", 12: "ARM", 0x100000c: "ARM64", 18: "PowerPC"}
	// machPaths are the load commands that name a file or a folder.
	machPaths = map[uint64]string{
		0xc: "needs", 0xd: "name", 0xe: "interpreter", 0x20: "needs", 0x27: "environment",
		0x80000018: "needs-weakly", 0x8000001c: "rpath", 0x8000001f: "reexports", 0x80000023: "needs",
	}
	// machZeroFilled are the kinds of section that take no room in the file, whatever offset they give.
	machZeroFilled = []uint64{0x1, 0xc, 0x12}
)

// listUniversal lists each architecture in turn. Their strings are pooled, since most are the same.
func listUniversal(data string, out *raw.Listing, found *raw.Strings) {
	file := raw.Reader{Data: data, Big: true}
	r := file.At(0)
	word := 4 + 4*(r.Uint(4)&1)
	var rest []string
	end := uint64(0)
	for range r.Uint(4) {
		entry := r.Part(8 + 3*word).At(8)
		offset := entry.Uint(word)
		size := entry.Uint(word)
		if offset < end {
			raw.Fail("its architectures overlap or are out of order")
		}
		if part := file.At(offset).Bytes(size); strings.HasPrefix(part, "!<arch>\n") {
			out.Line("format static library")
			out.Line("section (its objects) ", raw.Digest(part))
			found.Scan(part, false)
		} else {
			list(part, out, found)
		}
		rest = append(rest, data[end:offset])
		end = offset + size
	}
	for _, between := range append(rest, data[end:]) {
		found.Scan(between, false)
	}
	out.Line("section (around the architectures) ", raw.Digest(append(rest, data[end:])...))
}

func (p *program) readMachO() {
	p.file.Big = strings.HasPrefix(p.file.Data, "\xfe")
	r := p.file.At(0)
	magic := r.Uint(4)
	cpu := r.Uint(4)
	_ = r.Uint(4)
	kind := r.Uint(4)
	count := r.Uint(4)
	if magic&^1 != 0xfeedface {
		raw.Fail("an architecture is no Mach-O")
	}
	word := 4 + 4*(magic&1)
	p.fact("format", "Mach-O "+named(machCPUs, cpu)+" "+named(machKinds, kind))
	r.Bytes(4 + word)
	seen := map[uint64]bool{}
	for range count {
		command := r.Part(r.At(4).Uint(4))
		kind := command.At(0).Uint(4)
		body := command.At(8)
		switch {
		case machPaths[kind] != "":
			p.fact(machPaths[kind], p.path(command.At(body.Uint(4))))
		case kind == 0x1 || kind == 0x19:
			p.readSegment(body, word)
		case seen[kind]: // the loader takes none of the others twice, and each may be long
		case kind == 0x2:
			p.readMachSymbols(body, word)
		case kind&^0x80000000 == 0x22:
			for _, at := range []uint64{8, 24} { // those made at once, and those made lazily
				table := body.At(at)
				p.readBindings(p.file.At(table.Uint(4)).Part(table.Uint(4)))
			}
		case kind == 0x80000034:
			p.readChainedImports(p.file.At(body.Uint(4)).Part(body.Uint(4)))
		case kind == 0x24: // as older linkers give it
			p.leastSystem(body.Uint(4))
		case kind == 0x32:
			p.leastSystem(body.At(4).Uint(4))
		case kind == 0x1d:
			p.fact("signature", "embedded")
		}
		seen[kind] = true
	}
}

func (p *program) leastSystem(version uint64) {
	p.fact("system", fmt.Sprintf("%d.%d or later", version>>16, version>>8&0xff))
}

func (p *program) readSegment(r *raw.Reader, word uint64) {
	segment := r.Part(16).Name()
	r.Bytes(2 * word)
	if offset, size := r.Uint(word), r.Uint(word); segment == "__LINKEDIT" {
		p.sections = append(p.sections, section{name: segment, offset: offset, size: size})
	}
	r.Bytes(8)
	for range r.Part(8).Uint(4) {
		const instructions = 0x80000400
		header := r.Part(56 + 3*word)
		name := header.Part(16).Name()
		owner := header.Part(16).Name()
		_ = header.Uint(word)
		s := section{name: owner + "." + name, size: header.Uint(word), offset: header.Uint(4)}
		flags := header.At(12).Uint(4)
		s.hasStrings = flags&instructions == 0 && !isForTools(name)
		if s.offset != 0 && !slices.Contains(machZeroFilled, flags&0xff) {
			p.sections = append(p.sections, s)
		}
	}
}

// machName takes off the underscore that the compiler puts before every name.
func (p *program) machName(r *raw.Reader) string { return strings.TrimPrefix(p.name(r), "_") }

func (p *program) readMachSymbols(r *raw.Reader, word uint64) {
	table := p.file.At(r.Uint(4))
	count := r.Uint(4)
	names := p.file.At(r.Uint(4))
	for range count {
		const forDebuggers, private, place, external = 0xe0, 0x10, 0x0e, 0x01
		symbol := table.Part(8 + word)
		switch nameAt, kind := symbol.Uint(4), symbol.Uint(1); {
		case kind&(forDebuggers|private|external) != external:
		case kind&place == 0:
			p.imports = append(p.imports, p.machName(names.At(nameAt)))
		default:
			p.exports = append(p.exports, p.machName(names.At(nameAt)))
		}
	}
}

// readBindings takes the names out of the little program that binds imports. The loader goes by
// that, or by the chained imports that replaced it, and not by the table of symbols.
func (p *program) readBindings(r *raw.Reader) {
	const setSymbol, threaded = 0x4, 0xd
	numbers := [16]int{0x2: 1, 0x6: 1, 0x7: 1, 0x8: 1, 0xa: 1, 0xc: 2} // that follow each operation
	for r.Data != "" {
		operation := r.Uint(1)
		if operation>>4 == setSymbol {
			p.imports = append(p.imports, p.machName(r.Part(uint64(len(r.Name())+1))))
		} else if operation == threaded<<4 {
			r.Varint()
		}
		for range numbers[operation>>4] {
			r.Varint()
		}
	}
}

func (p *program) readChainedImports(fixups *raw.Reader) {
	r := fixups.At(8)
	table := fixups.At(r.Uint(4))
	names := fixups.At(r.Uint(4))
	count := r.Uint(4)
	format := r.Uint(4)
	for range count {
		var nameAt uint64
		if format == 3 {
			nameAt = table.Part(16).At(4).Uint(4)
		} else {
			nameAt = table.Part(4*format).Uint(4) >> 9
		}
		p.imports = append(p.imports, p.machName(names.At(nameAt)))
	}
}
