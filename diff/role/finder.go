package role

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff/token"
)

// A Finder looks for references to some of a package's files. It goes by the bare text, and lexes
// a file only to make sure that a reference found there is not in a comment.
type Finder struct {
	Package
	sought  map[string]bool
	names   map[string]bool     // how a path to one of them may end: true with its extension, false without
	classes map[string][]string // Java's and Kotlin's files, by the class that they are named for

	initialisers map[string][]Reference // by folder, the Go files that are gone and ran without being named
}

// Finder prepares to look for references to the sought files.
func (p Package) Finder(sought iter.Seq[string]) *Finder {
	f := &Finder{Package: p, sought: map[string]bool{}, names: map[string]bool{}, classes: map[string][]string{}}
	f.initialisers = map[string][]Reference{}
	for file := range sought {
		name := lastName(file)
		stem := strings.TrimSuffix(name, path.Ext(name))
		f.sought[file], f.names[name] = true, true
		short := []string{stem}
		switch {
		case isCompiledGo(file) && p.Gone[file] != nil && strings.Contains(p.Gone[file].Text, "\nfunc init()"):
			f.initialisers[path.Dir(file)] = append(f.initialisers[path.Dir(file)], Reference{file, token.Go})
		case stem == "index", stem == "__init__":
			short = append(short, lastName(path.Dir(file)))
		case token.HasAnySuffix(file, ".java", ".kt") && Of(file) == Test:
			f.classes[stem] = append(f.classes[stem], file)
		}
		if token.HasAnySuffix(file, ".ts", ".tsx") { // TypeScript imports what it will be compiled to
			short = append(short, stem+".js")
		}
		for _, name := range short {
			if _, known := f.names[name]; !known {
				f.names[name] = false
			}
		}
	}
	delete(f.names, "")
	for _, files := range f.classes {
		slices.Sort(files)
	}
	return f
}

// A scan is the search of one file.
type scan struct {
	*Finder
	*token.Cursor
	path, folder, text string
	language           *token.Language
	found              []Reference
	listed             []string // the folders and patterns whose files have been found
	tests              InlineTests
	hasReader          *bool // once it is known
}

// importers has, for each family of languages, what finds the references that are no quoted paths.
var importers = map[string]func(*scan){
	"python": (*scan).pythonImports, "rust": (*scan).rustModules, "go": (*scan).goImports, "java": (*scan).javaClasses,
	"c": (*scan).includes, "hashed": (*scan).includes, "make": (*scan).includes, "shell": (*scan).commands,
}

// References returns the sought files that a file refers to when it runs. The time is linear in its size.
func (f *Finder) References(from Reference) []Reference {
	file := f.File(from.Path)
	text := cmp.Or(file.Text, file.Data)
	s := &scan{Finder: f, path: file.Path, folder: path.Dir(file.Path), text: text, language: from.As}
	s.Cursor = token.NewCursor(text, func() []token.Span { return from.As.Lex(text) })
	switch importer := importers[family(from.As)]; {
	case file.Mode == tree.Symlink:
		s.keep(f.Resolve(path.Join(s.folder, text), Runs(file))...)
	case from.As == token.JSON:
	case file.Path == "binding.gyp" || path.Ext(file.Path) == ".gypi":
		s.keep(f.Named(s.folder, text)...)
	default:
		if s.quotedPaths(); importer != nil {
			importer(s)
		}
	}
	return s.found
}

func (s *scan) keep(references ...Reference) {
	for _, r := range references {
		if s.sought[r.Path] && r.Path != s.path {
			s.found = append(s.found, r)
		}
	}
}

// keepAt keeps the references that stand at an offset, unless that is in a comment.
func (s *scan) keepAt(offset int, references []Reference) {
	if s.isAnySought(references) && !s.SpanAt(offset).Kind.IsProse() &&
		(s.language != token.Rust || !s.isForTests(offset) && !s.tests.Contain(s.text, s.Cursor, offset)) {
		s.keep(references...)
	}
}

// keepInCode is keepAt for references that count for nothing in a string either.
func (s *scan) keepInCode(offset int, references []Reference) {
	if s.isAnySought(references) && !s.SpanAt(offset).Kind.IsQuoted() {
		s.keepAt(offset, references)
	}
}

func (s *scan) isAnySought(references []Reference) bool {
	return slices.ContainsFunc(references, func(r Reference) bool { return s.sought[r.Path] && r.Path != s.path })
}

// nearest resolves a path from the file's own folder, else from each that holds it, else from
// those that are usually searched. Code often knows a folder by a variable that we cannot follow.
func (s *scan) nearest(name string, as *token.Language, endings ...string) []Reference {
	const deepest = 12
	folders := []string{s.folder}
	for folder := s.folder; folder != "." && len(folders) < deepest; folders = append(folders, folder) {
		folder = path.Dir(folder)
	}
	for _, folder := range append(folders, "lib", "src", "include") {
		if found := s.Resolve(path.Join(folder, name), as, endings...); found != nil {
			return found
		}
	}
	return nil
}
