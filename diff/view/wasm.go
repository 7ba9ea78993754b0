package view

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"diffpress/diff/view/internal/raw"
)

// How the two kinds of file begin.
const (
	wasmMagic     = "\x00asm"
	wasmModule    = wasmMagic + "\x01\x00\x00\x00"
	wasmComponent = wasmMagic + "\x0d\x00\x01\x00"
)

var (
	wasmSections = strings.Fields("custom type import function table memory global export start element code data datacount tag")
	wasmKinds    = []string{"function", "table", "memory", "global", "tag"}
)

// listWasm lists a WebAssembly module or component. Every byte after the version is in one section's digest.
func listWasm(data string, out *raw.Listing) {
	var found raw.Strings
	if strings.HasPrefix(data, wasmComponent) {
		listComponent(data, out, &found, 0)
	} else {
		listModule(data, out, &found)
	}
	found.List(out)
}

func listModule(data string, out *raw.Listing, found *raw.Strings) {
	const custom, imports, exports, initialData = 0, 2, 7, 11
	r := &raw.Reader{Data: data}
	r.Bytes(uint64(len(wasmMagic)))
	version := r.Uint(4)
	if version != 1 {
		raw.Fail("it is no core module, but of version %#x", version)
	}
	out.Line("format WebAssembly 1")
	var imported, exported, sections []string
	for r.Data != "" {
		id := r.Uint(1)
		start := r.Data
		body := r.Part(r.Varint())
		name := raw.Number(id)
		if id < uint64(len(wasmSections)) {
			name = wasmSections[id]
		}
		switch id {
		case custom:
			label := wasmName(body)
			name += " " + raw.Word(label)
			if label != "name" && !strings.HasPrefix(label, ".debug") {
				found.Scan(body.Data, false)
			}
		case imports:
			for range body.Varint() {
				module := strconv.Quote(wasmName(body))
				imported = append(imported, raw.Word(wasmName(body))+" from "+module+" "+wasmImportKind(body))
				out.Spend(32)
			}
		case exports:
			for range body.Varint() {
				exported = append(exported, raw.Word(wasmName(body))+" "+wasmKind(body))
				body.Varint()
				out.Spend(32)
			}
		case initialData:
			found.Scan(body.Data, true)
		}
		sections = append(sections, name+" "+raw.Digest(start[:len(start)-len(r.Data)]))
		out.Spend(64)
	}
	slices.Sort(imported)
	slices.Sort(exported)
	for i, list := range [][]string{imported, exported, sections} {
		for _, line := range list {
			out.Line([]string{"import ", "export ", "section "}[i], line)
		}
	}
}

func wasmName(r *raw.Reader) string { return r.Bytes(r.Varint()) }

func wasmKind(r *raw.Reader) string {
	kind := r.Uint(1)
	if kind >= uint64(len(wasmKinds)) {
		raw.Fail("it imports or exports something of the unknown kind %d", kind)
	}
	return wasmKinds[kind]
}

// wasmImportKind reads the description of an import.
func wasmImportKind(r *raw.Reader) string {
	valueType := func() {
		if kind := r.Uint(1); kind == 0x63 || kind == 0x64 { // a reference, with the type that it refers to
			r.Varint()
		}
	}
	kind := wasmKind(r)
	switch kind {
	case "table":
		valueType()
		fallthrough
	case "memory":
		const hasMaximum, hasPageSize = 1, 8
		flags := r.Uint(1)
		for _, present := range []bool{true, flags&hasMaximum != 0, flags&hasPageSize != 0} {
			if present {
				r.Varint()
			}
		}
	case "global":
		valueType()
		r.Uint(1)
	case "tag":
		r.Uint(1)
		fallthrough
	default:
		r.Varint()
	}
	return kind
}

const (
	// base64Wasm is how a module's magic and version begin in base64.
	base64Wasm = "AGFzbQEAAA"
	// Shorter literals are mostly probes for what an engine supports, and can be read as they are.
	shortestLiteral = 200
)

// EmbeddedWasm returns the WebAssembly modules that a text holds as long base64 literals.
func EmbeddedWasm(text string) (modules []string) {
	for {
		at := strings.Index(text, base64Wasm)
		if at < 0 {
			return modules
		}
		rest := strings.TrimLeftFunc(text[at:], func(c rune) bool {
			return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '/' && c <= '9' || c == '+'
		})
		literal := text[at : len(text)-len(rest)]
		if module, err := base64.RawStdEncoding.DecodeString(literal); err == nil && len(literal) >= shortestLiteral {
			modules = append(modules, string(module))
		}
		text = rest
	}
}
