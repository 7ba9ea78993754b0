package uses

import (
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/imports"
	"diffpress/diff/lines"
	"diffpress/diff/role"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// A file is one of the reader's. Its imports are read at once, and the rest when a pair first needs it.
type file struct {
	*project
	path string
	text string

	reader     *syntax.Reader // nil once the file is walked
	imports    imports.List
	outside    []target // where its imports lead that are not of the project
	modules    []string // those that it names, from outside the project
	ownImports []*file

	// walked returns what the walk found, which nothing changes afterwards.
	walked func() *contents
}

// contents is what a file says, in terms that hold for any package.
type contents struct {
	top      *scope
	exports  *scope // what other files get from it
	sites    []*site
	imported words // the names that its imports bind
	tested   words // the members whose presence it tests for
	lines    lines.Text
	isBroken bool // its brackets do not match, or nest too deep
}

func newFile(p *project, stored *tree.File) *file {
	f := &file{project: p, path: stored.Path, text: strings.TrimPrefix(stored.Text, "\ufeff")}
	f.walked = sync.OnceValue(f.walk)
	return f
}

func (f *file) readImports() {
	lexer := role.Language(f.path, "")
	if isComponent(f.path) {
		f.text, lexer = componentScripts(f.path, f.text)
	}
	f.reader = syntax.NewReader(f.text, lexer, func() []token.Span { return lexer.Lex(f.text) })
	f.imports = imports.Read(f.reader)
	for _, one := range f.imports {
		if to := f.locate(f, one); to.file != nil {
			f.ownImports = append(f.ownImports, to.file)
		} else if to.module != "" {
			f.outside = append(f.outside, to)
			f.modules = append(f.modules, to.module)
		}
	}
	if f.qualifiers != nil {
		f.modules = append(f.modules, f.qualifiers(f)...)
	}
	slices.Sort(f.modules)
	f.modules = slices.Compact(f.modules)
}

func (f *file) walk() *contents {
	top := &scope{isFunction: true}
	found := &contents{top: top, exports: top, imported: words{}, tested: words{}, lines: lines.Split(f.text)}
	w := &walker{language: f.language, Reader: f.reader, file: f, found: found, scope: top}
	w.block(w, 0, len(f.text))
	w.settleAssignments()
	found.isBroken = f.reader.Broken
	f.reader = nil
	return found
}

func (f *file) place(offset int) diff.Place {
	return diff.Place{Path: f.path, Line: f.walked().lines.LineAt(offset) + 1}
}

// foldersAbove yields the folders that hold a file, from the inside out.
func foldersAbove(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name != "." && name != "/" && path.Base(name) != ".." {
			name = path.Dir(name)
			if !yield(name) {
				return
			}
		}
	}
}
