package native

import (
	"strconv"
	"strings"

	"diffpress/diff/view/internal/raw"
)

var peMachines = map[uint64]string{0x14c: "x86", 0x8664: "x86-64", 0x1c4: "ARM", 0xaa64: "ARM64"}

// The data directories that are read.
const peExports, peImports, peCertificate, peDelayedImports, peManaged = 0, 1, 4, 13, 14

func (p *program) readPE() {
	r := p.file.At(p.file.At(0x3c).Uint(4))
	if r.Bytes(4) != "PE\x00\x00" {
		raw.Fail("it has no PE header")
	}
	machine := r.Uint(2)
	sections := r.Uint(2)
	_ = r.Bytes(12)
	optionalSize := r.Uint(2)
	flags := r.Uint(2)
	optional := r.Part(optionalSize)
	word := uint64(4)
	if optional.At(0).Uint(2) == 0x20b {
		word = 8
	}
	kind := " executable"
	if flags&0x2000 != 0 {
		kind = " library"
	}
	p.wide = true
	p.fact("format", "PE "+named(peMachines, machine)+kind)

	p.mapAt(0, 0, optional.At(60).Uint(4)) // the headers are loaded too
	for range sections {
		const executable, discardable = 0x20000000, 0x02000000
		header := r.Part(40)
		name := header.Part(8).Name()
		_ = header.Uint(4)
		address := header.Uint(4)
		s := section{name: name, size: header.Uint(4), offset: header.Uint(4)}
		s.hasStrings = header.At(12).Uint(4)&(executable|discardable) == 0 && !isForTools(name)
		p.sections = append(p.sections, s)
		p.mapAt(address, s.offset, s.size)
	}

	directories := optional.At(76 + 4*word)
	for i := range min(directories.Uint(4), 16) {
		address := directories.Uint(4)
		size := directories.Uint(4)
		switch {
		case address == 0:
		case i == peExports:
			p.readPEExports(p.at(address))
		case i == peImports:
			p.readPEImports(p.at(address), word, false)
		case i == peDelayedImports:
			p.readPEImports(p.at(address), word, true)
		case i == peCertificate: // which alone is placed by its offset in the file
			p.fact("signature", "embedded")
			p.sections = append(p.sections, section{name: "certificate", offset: address, size: size})
		case i == peManaged: // .NET keeps its names and strings beside its code
			p.fact("runtime", ".NET")
			for i := range p.sections {
				p.sections[i].hasStrings = true
			}
		}
	}
}

func (p *program) readPEExports(directory *raw.Reader) {
	if count := directory.At(24).Uint(4); count > 0 {
		names := p.at(directory.At(32).Uint(4))
		for range count {
			p.exports = append(p.exports, p.name(p.at(names.Uint(4))))
		}
	}
}

func (p *program) readPEImports(table *raw.Reader, word uint64, delayed bool) {
	for {
		var nameAt, listAt uint64
		if delayed {
			entry := table.Part(32)
			nameAt = entry.At(4).Uint(4)
			listAt = entry.At(16).Uint(4)
		} else {
			entry := table.Part(20)
			nameAt = entry.At(12).Uint(4)
			listAt = entry.At(0).Uint(4)
			if listAt == 0 {
				listAt = entry.At(16).Uint(4)
			}
		}
		if nameAt == 0 {
			return
		}
		library := strconv.Quote(strings.ToLower(p.name(p.at(nameAt)))) // Windows ignores its case
		p.fact("needs", library)
		list := p.at(listAt)
		for entry := list.Uint(word); entry != 0; entry = list.Uint(word) {
			name := "#" + raw.Number(entry&0xffff)
			if byNumber := entry>>(8*word-1) != 0; !byNumber {
				name = p.name(p.at(entry).At(2))
				p.found.SkipHinted(name)
			} else if library == `"ws2_32.dll"` && winsock[name] != "" {
				name = winsock[name]
			}
			p.out.Spend(len(library) + 16)
			p.imports = append(p.imports, name+"\x00 from "+library)
		}
	}
}

// winsock names the socket functions that matter most. Programs import those by number.
var winsock = map[string]string{
	"#1": "accept", "#2": "bind", "#4": "connect", "#13": "listen", "#16": "recv", "#19": "send", "#20": "sendto",
	"#23": "socket", "#52": "gethostbyname", "#115": "WSAStartup",
}
