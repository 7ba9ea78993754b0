package view

import (
	"path"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff/view/classfile"
	"diffpress/diff/view/internal/raw"
)

// The views, by the names that reports use.
const (
	Stream  = "stream"
	Class   = "class"
	Binary  = "native"
	Wasm    = "wasm"
	Catalog = "catalog"
	Image   = "image"
)

// A lister writes a file's listing. It stops at a fault by raw.Fail.
type lister func(data string, out *raw.Listing)

func listClass(data string, out *raw.Listing) { classfile.List(data, out) }

// List returns the listing of a binary whose whole content is data, as a file of the same path.
// It fails if the binary is damaged, or the listing would be longer than limit. The work is linear in the two.
func (f Format) List(file *tree.File, data string, limit int) (_ *tree.File, err error) {
	defer raw.Catch(&err)
	out := &raw.Listing{Limit: limit}
	f.list(data, out)
	if f.View == Image && len(data) <= LargestImage { // a page shows the picture itself
		whole := *file
		file = &whole
		whole.Data = data
	}
	return Of(file, f.View, out.String()), nil
}

// Of returns a file that stands for a binary, with content that was had from it by a view.
func Of(binary *tree.File, view, content string) *tree.File {
	file := tree.NewFile(binary.Path, binary.Mode, content)
	file.View = view
	file.Of = binary
	return file
}

// OnlyRestamped reports whether two gzip files differ in nothing but the time in their headers.
// That is the commonest change to one, and spares decompressing both.
func OnlyRestamped(old, new string) bool {
	const timeStart, timeEnd, deflated = 4, 8, "\x1f\x8b\x08"
	return len(old) > timeEnd && len(new) == len(old) && strings.HasPrefix(old, deflated) &&
		old[:timeStart] == new[:timeStart] && old[timeEnd:] == new[timeEnd:]
}

// IsListing reports whether a file's text is diffpress's account of a binary, and not the package's own.
func IsListing(file *tree.File) bool { return file.View != "" && file.View != Stream }

// IsCompiled reports whether a file is the listing of compiled code.
func IsCompiled(file *tree.File) bool { return IsListing(file) && FormatOf(file).Code != NoCode }

// Name returns the path by which to tell the type of a file's text: a stream's, without the compression's ending.
func Name(file *tree.File) string {
	name := file.Path
	for ; file.View == Stream; file = file.Of {
		if ending := path.Ext(name); slices.Contains([]string{".gz", ".gzip", ".bz2", ".xz", ".zst", ".zstd"}, ending) {
			name = strings.TrimSuffix(name, ending)
		}
	}
	return name
}

// IsData reports whether a line of a listing is data rather than code: a string, a digest, a message.
func IsData(file *tree.File, line string) bool {
	word, _, _ := strings.Cut(line, " ")
	return IsListing(file) && (!IsCompiled(file) || word == "string" || word == "section" || word == "tables")
}

// LeavesOut says in a sentence what a view does not show.
func LeavesOut(view string) string {
	const strings = "strings of under six characters or beyond ASCII"
	return map[string]string{
		Stream:  "Shown decompressed. The time and the way of compressing are left out.",
		Class:   "A listing of the class. Line numbers are left out, and the tables for debuggers and the verifier are one digest.",
		Binary:  "Links, symbols and strings. Machine code is not shown, only each section's digest; nor are " + strings + ".",
		Wasm:    "Imports, exports and strings. Instructions are not shown, only each section's digest; nor are " + strings + ".",
		Catalog: "The catalog's messages. The table that finds them is one digest.",
		Image:   "Of a picture only the format, size and digest are compared. Its metadata is not shown.",
	}[view]
}
