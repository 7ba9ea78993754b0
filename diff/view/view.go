// Package view turns a file's bytes into the text that is compared, and tells a binary's format.
// A view never hides a difference: bytes that it cannot give faithfully stay a binary.
package view

import (
	"slices"

	"golang.org/x/text/encoding/unicode"

	"diffpress/content/tree"
)

// Decoded returns the tree with every file's Text in place. It leaves t as it is.
func Decoded(t *tree.Tree) *tree.Tree {
	decoded := *t
	decoded.Files = slices.Clone(t.Files)
	for i, file := range t.Files {
		if file.Kind == tree.UTF16 {
			decoded.Files[i] = decodeUTF16(*file)
		}
	}
	return &decoded
}

// decodeUTF16 keeps the byte order mark as a character, so that its arrival or loss shows.
func decodeUTF16(file tree.File) *tree.File {
	order := unicode.LittleEndian
	if file.Data[0] == 0xfe {
		order = unicode.BigEndian
	}
	codec := unicode.UTF16(order, unicode.IgnoreBOM)
	file.Text, _ = codec.NewDecoder().String(file.Data)
	// Decoding replaces broken code units, which would make different files look alike.
	if back, _ := codec.NewEncoder().String(file.Text); back != file.Data {
		file.Kind = tree.Binary
		file.Text = ""
	}
	return &file
}
