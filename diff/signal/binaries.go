package signal

import (
	"encoding/binary"
	"path"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff/meta"
)

var (
	firstBinary = topic{id: Binary, level: High,
		sentence: "The package had no compiled code of this kind and now holds %s, which no diff can show."}
	changedBinary = topic{id: Binary, level: Notice,
		sentence: "Compiled code, which no diff can show, is new or has changed: %s."}
	newCommand = topic{Executable, Notice,
		"Installing now puts the command %s on the search path.",
		"Installing now puts the commands %s on the search path."}
	newExecuteBit = topic{Executable, Notice,
		"%s is now marked as a program that can be run.", "%s are now marked as programs that can be run."}
)

// A format is a kind of compiled code.
type format struct {
	name   string
	native bool // as opposed to the bytecode of a language
	magic  []string
}

var (
	windowsProgram = &format{"Windows program", true, nil}
	machO          = &format{"Mach-O", true, []string{"\xfe\xed\xfa\xce", "\xfe\xed\xfa\xcf", "\xce\xfa\xed\xfe", "\xcf\xfa\xed\xfe"}}
	javaClass      = &format{"Java class", false, nil}
	javaArchive    = &format{"Java archive", false, nil}
	pythonBytecode = &format{"Python bytecode", false, nil}
	magicFormats   = []*format{
		machO, {"ELF", true, []string{"\x7fELF"}}, {"WebAssembly", true, []string{"\x00asm"}},
		{"static library", true, []string{"!<arch>\n"}}, {"Android bytecode", false, []string{"dex\n0"}},
	}
)

// CompiledFormat names the kind of compiled code that a file is, such as "ELF", or returns "".
func CompiledFormat(file *tree.File) string {
	if f := binaryFormat(file); f != nil {
		return f.name
	}
	return ""
}

// binaryFormat goes by a file's first bytes, whatever it is called. It returns nil for anything but compiled code.
func binaryFormat(file *tree.File) *format {
	head := file.Data
	if file.Kind != tree.Binary {
		return nil
	}
	for _, f := range magicFormats {
		if slices.ContainsFunc(f.magic, func(magic string) bool { return strings.HasPrefix(head, magic) }) {
			return f
		}
	}
	switch extension := path.Ext(file.Path); {
	case strings.HasPrefix(head, "MZ"):
		return windowsProgram
	case strings.HasPrefix(head, "\xca\xfe\xba\xbe") && len(head) >= 8:
		// Both begin so. A class goes on with a version from 45, a fat binary with a count of architectures.
		if binary.BigEndian.Uint32([]byte(head[4:8])) < 45 {
			return machO
		}
		return javaClass
	case strings.HasPrefix(head, "PK") && (extension == ".jar" || extension == ".aar"):
		return javaArchive
	case extension == ".pyc" && len(head) >= 4 && head[2:4] == "\r\n":
		return pythonBytecode
	}
	return nil
}

func (r *release) binaries() []finding {
	var hadAny, hadNative bool
	for _, file := range r.Old.Files {
		if f := binaryFormat(file); f != nil {
			hadAny, hadNative = true, hadNative || f.native
		}
	}
	var findings []finding
	for _, change := range r.Changes {
		if change.New == nil || change.SameContent() {
			continue
		}
		f := binaryFormat(change.New.File)
		if f == nil {
			continue
		}
		about := changedBinary
		if !r.first && (!hadAny || f.native && !hadNative) {
			about = firstBinary
		}
		findings = append(findings, finding{about, change.Path() + " (" + f.name + ")", Place{Path: change.Path()}})
	}
	return findings
}

func (r *release) executables() []finding {
	var findings []finding
	announced := map[string]bool{}
	for _, c := range r.declared.Changes {
		if c.Kind == meta.Command && c.Old == "" {
			name := c.Name
			if name == "main-class" {
				name = c.New
			}
			findings = append(findings, finding{newCommand, name, r.place(c.Path, c.Line)})
			announced[path.Clean(c.New)], announced[c.Path] = true, true
		}
	}
	// Some tools, on Windows above all, mark every file. Then only scripts mean anything by it.
	marked := 0
	for _, file := range r.New.Files {
		if file.Mode == tree.Executable {
			marked++
		}
	}
	blanket := marked > 2 && 2*marked > len(r.New.Files)
	for _, change := range r.Changes {
		file := change.New
		if file == nil || file.Mode != tree.Executable || change.Old != nil && change.Old.Mode == tree.Executable || announced[file.Path] {
			continue
		}
		if (strings.HasPrefix(file.Data, "#!") || !blanket) && (binaryFormat(file.File) == nil || change.SameContent()) && !isDormant(file.Path, nil) {
			findings = append(findings, finding{newExecuteBit, file.Path, Place{Path: file.Path}})
		}
	}
	return findings
}
