package role

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff/parallel"
	"diffpress/diff/token"
)

// A Package is a tree, with what its metadata says of how it is run.
type Package struct {
	*tree.Tree
	Starts []Start
	Module string // the path under which Go code imports it
}

// A Start is a file that the metadata names: a command, an entry point, a build step.
type Start struct {
	Path string
	As   *token.Language // in which it runs, whatever it is called
}

// Loaded holds the files whose path says test, example or data, but which the package's
// code or metadata loads all the same. Each has the language in which it then runs.
type Loaded map[string]*token.Language

// Runs returns the language in which a file runs, or nil.
func (l Loaded) Runs(file *tree.File) *token.Language { return cmp.Or(l[file.Path], Runs(file)) }

// IsDormant reports whether a file is a test, an example or a doc that nothing loads.
func (l Loaded) IsDormant(file string) bool { return l[file] == nil && IsDormant(file) }

// IsDormant reports whether a path says that the file comes with the package and is no part of it.
func IsDormant(file string) bool {
	// Java loads any class of a jar by name; its own tests are not shipped, or lie where Maven keeps them.
	if token.HasAnySuffix(file, ".java", ".kt") {
		return strings.HasPrefix(file, "src/test/")
	}
	top, _, inFolder := strings.Cut(file, "/")
	return strings.Contains(file, "/examples/") || Of(file) != Code || inFolder &&
		isOneOf(top, "example", "examples", "benchmark", "benchmarks", "bench", "doc", "docs", ".github", ".ci", "ci")
}

// Load follows imports from the package's starts and from its ordinary code. That reads the whole
// package once, and is left out if none of the changed files could turn out to be loaded.
func (r Package) Load(changed []string) Loaded {
	overlooked := func(file string) bool {
		return file != "package.json" && (IsDormant(file) || Runs(r.File(file)) == nil)
	}
	loaded := Loaded{}
	var queue []*tree.File
	load := func(name string, as *token.Language) {
		if file := r.File(name); loaded[name] == nil && overlooked(name) {
			if typeOf(name).lexed == token.JSON {
				as = token.JSON
			}
			loaded[name], queue = cmp.Or(Runs(file), as), append(queue, file)
		}
	}
	for _, start := range r.Starts {
		load(start.Path, start.As)
	}
	if !slices.ContainsFunc(changed, func(file string) bool { return overlooked(file) && !r.isPackaging(file) }) {
		return loaded
	}
	for _, file := range r.Files {
		if file.IsText() && !overlooked(file.Path) && file.Path != "package.json" {
			queue = append(queue, file)
		}
	}
	for len(queue) > 0 {
		batch, found := queue, make([][]string, len(queue))
		parallel.Each(len(batch), func(i int) { found[i] = r.References(batch[i], loaded.Runs(batch[i]), overlooked) })
		queue = nil
		for i, files := range found {
			for _, file := range files {
				load(file, loaded.Runs(batch[i]))
			}
		}
	}
	return loaded
}

// isPackaging reports whether a file is of the kind that changes with every release and that no code runs.
func (r Package) isPackaging(file string) bool {
	return strings.Contains(file, "-info/") || r.Package.Ecosystem == ecosystem.PyPI && strings.HasSuffix(file, ".json")
}

// Named returns the files that the words of a command name.
func (r Package) Named(folder, command string) []string {
	var files []string
	separates := func(c rune) bool { return strings.ContainsRune(" \t\r\n\"'`;&|()<>=,:{}[]", c) }
	previous := ""
	for word := range strings.FieldsFuncSeq(command, separates) {
		endings := scriptEndings
		if !strings.Contains(word, "/") && previous != "node" {
			endings = endings[:1] // "install" in "npm install" is not install.js
		}
		if !strings.HasPrefix(word, "-") {
			previous = word
		}
		files = append(files, r.resolve(folder, strings.ReplaceAll(word, `\`, "/"), endings)...)
	}
	return files
}

var scriptEndings = []string{"", ".js", ".cjs", ".mjs", ".json", "/index.js", ".ts"}

// resolve returns the first file that name with one of the endings leads to, if any.
func (r Package) resolve(folder, name string, endings []string) []string {
	base := path.Join(folder, name)
	for _, ending := range endings {
		if file := path.Clean(base + ending); r.File(file) != nil {
			return []string{file}
		}
	}
	return nil
}
