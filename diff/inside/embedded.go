package inside

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/view"
)

// addEmbedded adds the WebAssembly modules that changed texts hold as base64 literals.
func (o opener) addEmbedded(views *viewList, left *tree.Limits) {
	for _, change := range views.holder.Changes {
		var modules [2][]string
		for _, side := range diff.Sides {
			if source := change.Source(side); source != nil && len(change.Edits) > 0 {
				modules[side] = view.EmbeddedWasm(source.Text)
			}
		}
		if slices.Equal(modules[diff.Old], modules[diff.New]) {
			continue
		}
		var listed [2]*tree.File
		for _, side := range diff.Sides {
			if modules[side] == nil {
				continue
			}
			listed[side] = o.listEmbedded(change.Source(side).File, modules[side], left)
			// Below the top, the text that holds them stands in the same list, under its own path.
			if views.holder.depth > 0 {
				listed[side].Path += EmbeddedName
			}
		}
		views.add(nil, listed[diff.Old], listed[diff.New])
	}
}

// listEmbedded lists one text's modules in a row. Together they take no more than one file's share.
func (o opener) listEmbedded(text *tree.File, modules []string, left *tree.Limits) *tree.File {
	var listings strings.Builder
	var module *tree.File
	limit := int(min(left.Text, o.share.Text, o.share.TextFile))
	for _, data := range modules {
		module = tree.NewFile(text.Path, tree.Regular, data)
		listed, err := view.FormatOf(module).List(module, data, limit-listings.Len())
		if err != nil {
			listed = standIn(module, err)
		}
		listings.WriteString(listed.Text)
	}
	left.Text -= int64(listings.Len())
	module.Of = text
	return view.Of(module, view.Wasm, listings.String())
}

// IsEmbedded reports whether a change shows what a text holds as literals, under that text's own path.
func IsEmbedded(c *diff.Change) bool {
	file := cmp.Or(c.New, c.Old).File
	return file.View == view.Wasm && file.Of.Of != nil && file.Of.View == "" &&
		!strings.HasSuffix(file.Path, EmbeddedName)
}
