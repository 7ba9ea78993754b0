// Package native lists an ELF, Mach-O or PE file: what it links to, what it offers, its strings,
// and a digest of every byte, section by section.
//
// It reads the formats itself, where Go's debug packages copy each name that a header points at,
// and allocate what it claims. Here all is a slice of the file, so the cost is linear in its size.
// And it reads the tables that the loader reads: an ELF file needs no section headers to run.
package native

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"diffpress/diff/view/internal/raw"
)

// A program is one file, or one architecture of a universal one.
type program struct {
	file     raw.Reader
	out      *raw.Listing
	found    *raw.Strings
	facts    []string // lines on the file as a whole, in the file's order
	imports  []string
	exports  []string
	sections []section
	mapped   []mapping
	wide     bool // strings may be in UTF-16
}

// A section is a named stretch of the file.
type section struct {
	name         string
	offset, size uint64
	hasStrings   bool // it is neither machine code nor a table for the linker or a debugger
}

// A mapping says where the loader puts a stretch of the file.
type mapping struct{ address, offset, size uint64 }

// List lists a file in any of the three formats.
func List(data string, out *raw.Listing) {
	var found raw.Strings
	if strings.HasPrefix(data, "\xca\xfe\xba") {
		listUniversal(data, out, &found)
	} else {
		list(data, out, &found)
	}
	found.List(out)
}

func list(data string, out *raw.Listing, found *raw.Strings) {
	p := &program{file: raw.Reader{Data: data}, out: out, found: found}
	switch {
	case strings.HasPrefix(data, "\x7fELF"):
		p.readELF()
	case strings.HasPrefix(data, "MZ"):
		p.readPE()
	default:
		p.readMachO()
	}
	for _, fact := range p.facts {
		out.Line(fact)
	}
	p.listSymbols("import ", p.imports)
	p.listSymbols("export ", p.exports)
	p.listSections()
}

func (p *program) fact(word, value string) { p.facts = append(p.facts, word+" "+value) }

// name reads the name at the start of r. Any number of entries may point into one long name.
func (p *program) name(r *raw.Reader) string {
	name := r.Name()
	p.out.Spend(len(name) + 1)
	return name
}

func (p *program) path(r *raw.Reader) string { return strconv.Quote(p.name(r)) }

// mostMappings bounds the search in at. Windows loads no more sections, and linkers write a dozen.
const mostMappings = 96

func (p *program) mapAt(address, offset, size uint64) {
	p.mapped = append(p.mapped, mapping{address, offset, size})
	if len(p.mapped) > mostMappings {
		raw.Fail("it has more than %d segments", mostMappings)
	}
}

// at returns a reader of what the loader puts at an address. A later mapping replaces an earlier one.
func (p *program) at(address uint64) *raw.Reader {
	for _, m := range slices.Backward(p.mapped) {
		if address-m.address < m.size {
			return p.file.At(m.offset).At(address - m.address)
		}
	}
	raw.Fail("a table lies outside its segments")
	return nil
}

// listSymbols takes names, each perhaps with a NUL and where it comes from.
func (p *program) listSymbols(word string, symbols []string) {
	for i, symbol := range symbols {
		name, library, _ := strings.Cut(symbol, "\x00")
		symbols[i] = readable(name) + library
		p.out.Spend(len(symbols[i]))
	}
	slices.Sort(symbols)
	for _, symbol := range slices.Compact(symbols) {
		p.out.Line(word, symbol)
	}
}

// longestMangled bounds the demangler, whose work can grow faster than its input.
const longestMangled = 1024

// readable demangles a name from C++ or Rust. A Rust name thereby loses its hash, which changes with every build.
func readable(name string) (text string) {
	if len(name) > longestMangled || !strings.HasPrefix(name, "_Z") && !strings.HasPrefix(name, "_R") {
		return raw.Word(name)
	}
	defer func() {
		if recover() != nil {
			text = raw.Word(name)
		}
	}()
	text = demangle.Filter(name, demangle.MaxLength(11))
	if quoted := strconv.Quote(text); len(quoted) != len(text)+2 {
		return quoted
	}
	return text
}

// listSections gives every byte of the file to one digest: its first section's, or that of the rest.
func (p *program) listSections() {
	slices.SortStableFunc(p.sections, func(a, b section) int { return cmp.Compare(a.offset, b.offset) })
	var rest []string
	end := uint64(0)
	for _, s := range p.sections {
		if s.size == 0 {
			continue
		}
		data := p.file.At(s.offset).Bytes(s.size)
		if s.offset > end {
			rest = append(rest, p.file.Data[end:s.offset])
		} else {
			data = data[min(end-s.offset, s.size):]
		}
		end = max(end, s.offset+s.size)
		p.out.Line("section ", raw.Word(s.name), " ", raw.Digest(data))
		if s.hasStrings {
			p.found.Scan(data, p.wide)
		}
	}
	rest = append(rest, p.file.Data[end:])
	for _, data := range rest {
		p.found.Scan(data, p.wide)
	}
	p.out.Line("section (headers and the rest) ", raw.Digest(rest...))
}

// named returns the name of a number, or the number.
func named(names map[uint64]string, number uint64) string {
	return cmp.Or(names[number], "0x"+strconv.FormatUint(number, 16))
}
