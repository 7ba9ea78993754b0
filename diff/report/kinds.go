package report

import (
	"cmp"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/diff"
	"diffpress/diff/role"
	"diffpress/diff/view"
)

// A Kind is what a changed file is to a reader. Like a role it orders the reading, and hides nothing.
type Kind string

// The kinds of file. A Build is made from other files of the package.
const (
	Logic     Kind = "logic"
	Types     Kind = "types"
	Data      Kind = "data"
	BuildFile Kind = "build"
	Test      Kind = "test"
	Doc       Kind = "doc"
)

// Kinds divides lines to read by what they are.
type Kinds struct {
	Code     int `json:"code"`
	Comments int `json:"comments"`
	Tests    int `json:"tests"`
	Docs     int `json:"docs"`
}

// Total returns the lines of all kinds.
func (k Kinds) Total() int { return k.Code + k.Comments + k.Tests + k.Docs }

func (k *Kinds) add(more Kinds) {
	*k = Kinds{k.Code + more.Code, k.Comments + more.Comments, k.Tests + more.Tests, k.Docs + more.Docs}
}

// CodeKinds divides the lines of code. A build's line is logic unless its sources explain it.
type CodeKinds struct {
	Logic  int `json:"logic"`
	Types  int `json:"types"`
	Data   int `json:"data"`
	Builds int `json:"builds"`
}

func (k *CodeKinds) add(more CodeKinds) {
	*k = CodeKinds{k.Logic + more.Logic, k.Types + more.Types, k.Data + more.Data, k.Builds + more.Builds}
}

// Logic returns the lines of code that are nothing else. A summary that was stored
// before code was divided has only those.
func (l Lines) Logic() int {
	return l.ToReadByKind.Code - l.CodeByKind.Types - l.CodeByKind.Data - l.CodeByKind.Builds
}

func (f *File) findKind() Kind {
	switch {
	case f.Build != nil:
		return BuildFile
	case f.Role == role.Data && role.Runs(cmp.Or(f.New, f.Old).File) != nil: // by its "#!" line
		return Logic
	}
	return [...]Kind{role.Code: Logic, role.Types: Types, role.Data: Data, role.Test: Test, role.Doc: Doc}[f.Role]
}

// countLines gives each line to read its kind.
func (f *File) countLines() {
	for _, side := range diff.Sides {
		description := descriptionStart(f.Source(side))
		for _, r := range f.ToRead[side] {
			for line := r.Start; line < r.End; line++ {
				switch {
				case f.Kind == Test:
					f.ToReadByKind.Tests++
				case f.Kind == Doc, description >= 0 && line >= description:
					f.ToReadByKind.Docs++
				case f.Source(side).IsProse(line):
					f.ToReadByKind.Comments++
				default:
					f.ToReadByKind.Code++
					*f.CodeByKind.counter(f.codeKind(side, line))++
				}
			}
		}
	}
}

// IsCodeOf reports whether a line of a file of code counts as Logic, Types or Data.
func (f *File) IsCodeOf(kind Kind, side diff.Side, line int) bool {
	return f.codeKind(side, line) == kind && !f.Source(side).IsProse(line)
}

func (f *File) codeKind(side diff.Side, line int) Kind {
	switch {
	case f.Kind == Types:
		return Types
	case f.Kind == Data, view.IsData(f.Source(side).File, f.Source(side).Lines.Line(line)):
		return Data
	case f.Kind == BuildFile && f.Build.Explains(side, line):
		return BuildFile
	}
	return Logic
}

func (c *CodeKinds) counter(kind Kind) *int {
	switch kind {
	case Types:
		return &c.Types
	case Data:
		return &c.Data
	case BuildFile:
		return &c.Builds
	}
	return &c.Logic
}

// descriptionStart returns the line at which a Python package's metadata gives way to its description, or -1.
func descriptionStart(source *diff.Source) int {
	if source == nil || source.Role != role.Data || !pkginfo.IsCoreMetadata(source.Path) {
		return -1
	}
	for line := range source.Lines.Len() {
		if strings.TrimRight(source.Lines.Line(line), "\r\n") == "" {
			return line
		}
	}
	return -1
}
