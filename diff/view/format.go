package view

import (
	"encoding/binary"
	"path"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff/view/native"
)

// Code says whether a format is compiled code, and for what.
type Code uint8

// The kinds of code.
const (
	NoCode   Code = iota
	Bytecode      // of a language
	Native
)

// A Format is a kind of binary file. The zero Format is any that is not known.
type Format struct {
	Name string
	Code Code
	View string // in which it is shown; empty for an archive, and for what is not opened
	// Packed says that it is an archive or a compressed stream, for a tree.Unpacker to open.
	Packed bool

	match func(head, extension string) bool
	list  lister
}

// Opens reports whether a file of this format can be opened.
func (f Format) Opens() bool { return f.Packed || f.list != nil }

// IsArchive reports whether a file of this format has members.
func (f Format) IsArchive() bool { return f.Packed && f.View == "" }

// formats is tried in order.
var formats = []Format{
	{Name: "ELF", Code: Native, View: Binary, list: native.List, match: magic("\x7fELF")},
	{Name: "Mach-O", Code: Native, View: Binary, list: native.List, match: isMachO},
	{Name: "Windows program", Code: Native, View: Binary, list: native.List, match: isPE},
	{Name: "DOS program", Code: Native, match: magic("MZ")},
	{Name: "WebAssembly", Code: Native, View: Wasm, list: listWasm, match: magic(wasmModule, wasmComponent)},
	{Name: "WebAssembly of another version", Code: Native, match: magic(wasmMagic)},
	{Name: "static library", Code: Native, match: magic("!<arch>\n")},
	{Name: "Android bytecode", Code: Bytecode, match: magic("dex\n0")},
	{Name: "Java class", Code: Bytecode, View: Class, list: listClass, match: magic(classMagic)},
	{Name: "Java archive", Code: Bytecode, Packed: true, match: func(head, extension string) bool {
		return strings.HasPrefix(head, "PK") && (extension == ".jar" || extension == ".aar")
	}},
	{Name: "Python bytecode", Code: Bytecode, match: func(head, extension string) bool {
		return extension == ".pyc" && len(head) >= 4 && head[2:4] == "\r\n"
	}},
	{Name: "gettext catalog", View: Catalog, list: listCatalog, match: magic("\xde\x12\x04\x95", "\x95\x04\x12\xde")},
	{Name: "PNG", View: Image, list: listImage("PNG", measurePNG), match: magic("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR")},
	{Name: "JPEG", View: Image, list: listImage("JPEG", measureJPEG), match: magic("\xff\xd8\xff")},
	{Name: "GIF", View: Image, list: listImage("GIF", measureGIF), match: magic("GIF87a", "GIF89a")},
	{Name: "BMP", View: Image, list: listImage("BMP", measureBMP), match: func(head, _ string) bool {
		return hasAt(head, 0, "BM") && hasAt(head, 6, "\x00\x00\x00\x00") && hasAt(head, 15, "\x00\x00\x00")
	}},
	{Name: "icon", View: Image, list: listImage("icon", measureIcon), match: func(head, extension string) bool {
		return hasAt(head, 0, "\x00\x00\x01\x00") && extension == ".ico" // fonts and videos can start so too
	}},
	{Name: "WebP", View: Image, list: listImage("WebP", measureWebP), match: func(head, _ string) bool {
		return hasAt(head, 0, "RIFF") && hasAt(head, 8, "WEBP")
	}},
	{Name: "tar", Packed: true, match: func(head, extension string) bool {
		return hasAt(head, 257, "ustar") || extension == ".tar" // the oldest dialect has no magic number
	}},
	{Name: "zip", Packed: true, match: func(head, _ string) bool {
		const member, empty = "PK\x03\x04", "PK\x05\x06"
		return hasAt(head, 0, member) || hasAt(head, 0, empty) ||
			hasAt(head, 0, "#!") && strings.Contains(head[:min(len(head), tree.HeadSize)], member)
	}},
	{Name: "gzip", View: Stream, Packed: true, match: magic("\x1f\x8b")},
	{Name: "bzip2", View: Stream, Packed: true, match: magic("BZh")},
	{Name: "xz", View: Stream, Packed: true, match: magic("\xfd7zXZ\x00")},
	{Name: "zstd", View: Stream, Packed: true, match: magic("\x28\xb5\x2f\xfd", "\x50\x2a\x4d\x18")},
}

// FormatOf tells a binary's format by its first bytes, whatever the file is called.
// For a listing it gives the format of what is listed.
func FormatOf(file *tree.File) Format {
	if IsListing(file) {
		file = file.Of
	}
	if file.Kind == tree.Binary {
		for _, format := range formats {
			if format.match(file.Data, path.Ext(file.Path)) {
				return format
			}
		}
	}
	return Format{}
}

func hasAt(head string, offset int, magic string) bool {
	return strings.HasPrefix(head[min(offset, len(head)):], magic)
}

func magic(starts ...string) func(head, _ string) bool {
	return func(head, _ string) bool {
		return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(head, start) })
	}
}

// isPE knows a Windows program from the older kinds that begin alike, if its header lies within the head.
func isPE(head, _ string) bool {
	const offsetAt, signature = 0x3c, "PE\x00\x00"
	if !hasAt(head, 0, "MZ") || len(head) < offsetAt+4 {
		return false
	}
	offset := int64(binary.LittleEndian.Uint32([]byte(head[offsetAt : offsetAt+4])))
	return offset > int64(tree.HeadSize-len(signature)) && len(head) >= tree.HeadSize ||
		offset < int64(len(head)) && hasAt(head, int(offset), signature)
}

const classMagic = "\xca\xfe\xba\xbe"

// isMachO knows a universal Mach-O from a class, which begins alike. A class goes on with
// a version from 45, and the other with a count of architectures.
func isMachO(head, _ string) bool {
	switch head[:min(len(head), 4)] {
	case "\xfe\xed\xfa\xce", "\xfe\xed\xfa\xcf", "\xce\xfa\xed\xfe", "\xcf\xfa\xed\xfe":
		return true
	case classMagic, "\xca\xfe\xba\xbf":
		return len(head) >= 8 && head[4:7] == "\x00\x00\x00" && head[7] < 45
	}
	return false
}
