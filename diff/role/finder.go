package role

import (
	"cmp"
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
	sought     map[string]bool
	extensions map[string]bool
	names      map[string]bool // how a path to a sought file may end: true with its extension, false without
	endings    [1 << 12]bool   // by endingOf those names, which spares most words a look-up

	byName  map[string][]string    // the sought data and docs, outside tests and examples, by their last names
	classes map[string][]Reference // the Java and Kotlin files that are named like tests, by class
}

// Finder prepares to look for references to the sought files.
func (p Package) Finder(sought []string) *Finder {
	f := &Finder{
		Package: p, sought: map[string]bool{}, extensions: map[string]bool{}, names: map[string]bool{},
		byName: map[string][]string{}, classes: map[string][]Reference{},
	}
	addName := func(name string, whole bool) {
		if name != "" {
			f.names[name] = f.names[name] || whole
			f.endings[endingOf(name)] = true
		}
	}
	for _, file := range slices.Sorted(slices.Values(sought)) {
		name := lastName(file)
		extension := path.Ext(file)
		folder := path.Dir(file)
		stem := strings.TrimSuffix(name, extension)
		f.sought[file] = true
		f.extensions[extension] = true
		addName(name, true)
		addName(stem, false)
		if stem == "index" || stem == "__init__" {
			addName(lastName(folder), false)
		}
		if p.isResource(file) && len(f.byName[name]) < mostResources {
			f.byName[name] = append(f.byName[name], file)
		}
		switch {
		case extension == ".ts" || extension == ".tsx": // TypeScript imports what it will be compiled to
			addName(stem+".js", false)
		case (extension == ".java" || extension == ".kt") && Of(file) == Test && len(f.classes[stem]) < mostOfOneName:
			f.classes[stem] = append(f.classes[stem], Reference{Path: file, As: token.Java})
		}
	}
	return f
}

// How many classes, and how many other files, one name can stand for.
const (
	mostOfOneName = 16
	mostResources = 1000
)

// isResource reports whether a file is one that code may find by the end of its path alone.
// A script is found by an import, and fixtures share their names with whatever a tool works on.
func (p Package) isResource(name string) bool {
	file := p.File(name)
	return file != nil && Runs(file) == nil && path.Ext(name) != "" && !IsDormant(path.Dir(name)+"/a")
}

// endingOf hashes the last two bytes of a name that ends the text.
func endingOf(text string) int {
	last := int(text[len(text)-1])
	if len(text) > 1 && !endsName[text[len(text)-2]] {
		last += int(text[len(text)-2]) << 5
	}
	return last % (1 << 12)
}

// A scan is the search of one file.
type scan struct {
	*Finder
	*token.Cursor
	path, folder, text string
	language           *token.Language
	found              []Reference
	tests              InlineTests
}

// importers has, for each family of languages, what finds the references that are no quoted paths.
var importers = map[token.Family]func(*scan){
	token.ScriptFamily: (*scan).computedModules,
	token.PythonFamily: (*scan).pythonImports,
	token.RustFamily:   (*scan).rustModules,
	token.GoFamily:     (*scan).goImports,
	token.JavaFamily:   (*scan).javaClasses,
	token.CFamily:      (*scan).includes,
	token.HashedFamily: (*scan).includes,
	token.MakeFamily:   (*scan).includes,
	token.ShellFamily:  (*scan).commands,
}

// largestLexed is the size past which a file is a bundle, and a reference in its comments counts too.
const largestLexed = 512 << 10

// References returns the sought files that a file refers to when it runs. The time is linear in its size.
func (f *Finder) References(from Reference) []Reference {
	file := f.File(from.Path)
	text := strings.TrimPrefix(cmp.Or(file.Text, file.Data), "\ufeff")
	s := &scan{Finder: f, path: file.Path, folder: path.Dir(file.Path), text: text, language: from.As}
	s.Cursor = token.NewCursor(text, func() []token.Span {
		if len(text) > largestLexed {
			return nil
		}
		return from.As.Lex(text)
	})
	switch importer := importers[from.As.Family()]; {
	case file.Mode == tree.Symlink:
		s.keep(f.Resolve(path.Join(s.folder, text), Runs(file))...)
	case from.As == token.JSON:
	case isClassFile(file):
		s.constants()
	case file.Path == "binding.gyp" || path.Ext(file.Path) == ".gypi":
		s.keep(f.Named(s.folder, text)...)
	default:
		s.quotedPaths()
		if importer != nil {
			importer(s)
		}
	}
	return s.found
}

func (s *scan) keep(references ...Reference) {
	for _, r := range references {
		if s.isSought(r) {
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
	return slices.ContainsFunc(references, s.isSought)
}

func (s *scan) isSought(r Reference) bool {
	return r.Pattern != "" || s.sought[r.Path] && r.Path != s.path
}

// nearest resolves a path from the file's own folder, else from each that holds it, else from
// those that are usually searched. Code often knows a folder by a variable that we cannot follow.
func (s *scan) nearest(name string, as *token.Language, endings ...string) []Reference {
	const deepest = 12
	folders := []string{s.folder}
	for folder := s.folder; folder != "." && len(folders) < deepest; {
		folder = path.Dir(folder)
		folders = append(folders, folder)
	}
	for _, folder := range append(folders, "lib", "src", "include") {
		if found := s.Resolve(path.Join(folder, name), as, endings...); found != nil {
			return found
		}
	}
	return nil
}
