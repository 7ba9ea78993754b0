package view

import (
	"path"
	"slices"
	"strings"

	"diffpress/content/tree"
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
	Name  string
	Code  Code
	match func(head, extension string) bool
}

// formats is tried in order.
var formats = []Format{
	{"ELF", Native, magic("\x7fELF")},
	{"Mach-O", Native, magic("\xfe\xed\xfa\xce", "\xfe\xed\xfa\xcf", "\xce\xfa\xed\xfe", "\xcf\xfa\xed\xfe")},
	{"Mach-O", Native, isUniversal},
	{"Windows program", Native, magic("MZ")},
	{"WebAssembly", Native, magic("\x00asm")},
	{"static library", Native, magic("!<arch>\n")},
	{"Android bytecode", Bytecode, magic("dex\n0")},
	{"Java class", Bytecode, func(head, _ string) bool { return len(head) >= 8 && head[:4] == classMagic }},
	{"Java archive", Bytecode, func(head, extension string) bool {
		return strings.HasPrefix(head, "PK") && (extension == ".jar" || extension == ".aar")
	}},
	{"Python bytecode", Bytecode, func(head, extension string) bool {
		return extension == ".pyc" && len(head) >= 4 && head[2:4] == "\r\n"
	}},
}

// FormatOf tells a binary's format by its first bytes, whatever the file is called.
func FormatOf(file *tree.File) Format {
	for _, format := range formats {
		if file.Kind == tree.Binary && format.match(file.Data, path.Ext(file.Path)) {
			return format
		}
	}
	return Format{}
}

func magic(starts ...string) func(head, _ string) bool {
	return func(head, _ string) bool {
		return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(head, start) })
	}
}

const classMagic = "\xca\xfe\xba\xbe"

// isUniversal knows a universal Mach-O from a class, which begins alike. A class goes on with
// a version from 45, and the other with a count of architectures.
func isUniversal(head, _ string) bool {
	return len(head) >= 8 && head[:7] == classMagic+"\x00\x00\x00" && head[7] < 45
}
