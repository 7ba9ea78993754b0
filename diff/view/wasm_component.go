package view

import (
	"strings"

	"diffpress/diff/view/internal/raw"
)

var componentSections = strings.Fields(
	"custom core-module core-instance core-type component instance alias type canon start import export value")

// deepestComponent bounds the recursion. Tools nest two or three deep, and one that lies deeper still has its digest.
const deepestComponent = 8

// listComponent lists the modules and components in a component, each in its place. What a component itself imports
// and exports shows among the strings, and in the imports of its modules.
func listComponent(data string, out *raw.Listing, found *raw.Strings, depth int) {
	const custom, module, component = 0, 1, 4
	r := &raw.Reader{Data: data[len(wasmComponent):]}
	out.Line("format WebAssembly component")
	for r.Data != "" {
		id := r.Uint(1)
		start := r.Data
		body := r.Part(r.Varint())
		size := start[:len(start)-len(r.Data)-len(body.Data)] // which can be spelt in several ways
		name := raw.Number(id)
		if id < uint64(len(componentSections)) {
			name = componentSections[id]
		}
		switch {
		case id == module && strings.HasPrefix(body.Data, wasmModule):
			out.Line("section ", name, " header ", raw.Digest(size))
			listModule(body.Data, out, found)
		case id == component && strings.HasPrefix(body.Data, wasmComponent) && depth < deepestComponent:
			out.Line("section ", name, " header ", raw.Digest(size))
			listComponent(body.Data, out, found, depth+1)
		default:
			digest := raw.Digest(size, body.Data)
			if id == custom {
				name += " " + raw.Word(wasmName(body))
			}
			out.Line("section ", name, " ", digest)
			found.Scan(body.Data, false)
		}
	}
}
