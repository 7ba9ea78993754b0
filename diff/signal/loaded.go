package signal

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/meta"
	"diffpress/diff/parallel"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

// loadedFiles are those whose path says test, example or data, but which the package's
// code or metadata loads all the same. Each has the language in which it then runs.
type loadedFiles map[string]*token.Language

func (l loadedFiles) languageOf(source *diff.Source) *token.Language {
	return cmp.Or(l[source.Path], languageOf(source))
}

// sideFolders hold programs that come with a package and are no part of it.
var sideFolders = []string{"example", "examples", "benchmark", "benchmarks", "bench", "doc", "docs", ".github", ".ci", "ci"}

func isDormant(file string, loaded loadedFiles) bool {
	top, _, inFolder := strings.Cut(file, "/")
	aside := inFolder && slices.Contains(sideFolders, top) || strings.Contains(file, "/examples/")
	// Java loads any class of a jar by name, and Go any package by path; their own tests are not shipped or are named so.
	if strings.HasSuffix(file, ".java") || strings.HasSuffix(file, ".kt") {
		return strings.HasPrefix(file, "src/test/")
	}
	return loaded[file] == nil && (aside || role.Of(file) != role.Code)
}

// loadedFiles follows imports from the package's ordinary code, its entry points and its hooks.
func (r *release) loadedFiles() loadedFiles {
	overlooked := func(file string) bool {
		return file != "package.json" && (isDormant(file, nil) || languageOf(r.unindexed(file)) == nil)
	}
	loaded := loadedFiles{}
	var queue []string
	load := func(file string, as *token.Language) {
		if loaded[file] == nil && overlooked(file) {
			source := r.unindexed(file)
			if source.Language == token.JSON {
				as = token.JSON
			}
			loaded[file] = cmp.Or(languageOf(source), as)
			queue = append(queue, file)
		}
	}
	for _, e := range r.declared.New {
		for _, file := range r.declaredFiles(e) {
			load(file, runnerOf(e))
		}
	}
	for _, script := range installScripts(r.declared.New) {
		for _, file := range r.namedFiles("", script.Value) {
			load(file, runnerOf(script))
		}
	}
	// Following imports reads the whole package, which is pointless if no file could turn out to be loaded.
	if !slices.ContainsFunc(r.Changes, func(c *diff.Change) bool { return c.New != nil && overlooked(c.Path()) && !r.isPackaging(c.Path()) }) {
		return loaded
	}
	for _, file := range r.New.Files {
		if file.IsText() && !overlooked(file.Path) && file.Path != "package.json" {
			queue = append(queue, file.Path)
		}
	}
	for len(queue) > 0 {
		batch, found := queue, make([][]string, len(queue))
		languages := make([]*token.Language, len(batch))
		parallel.Each(len(batch), func(i int) {
			source := r.unindexed(batch[i])
			languages[i] = loaded.languageOf(source)
			found[i] = r.references(newProgram(source, languages[i]), overlooked)
		})
		queue = nil
		for i, files := range found {
			for _, file := range files {
				load(file, languages[i])
			}
		}
	}
	return loaded
}

// isPackaging reports whether a file is of the kind that changes with every release and that no code runs.
func (r *release) isPackaging(file string) bool {
	return strings.Contains(file, "-info/") || r.New.Package.Ecosystem == tree.PyPI && strings.HasSuffix(file, ".json")
}

// unindexed returns a file of the new version. A changed one shares its lexing with the other
// analyses; any other comes without an index of its lines, which following imports does not need.
func (r *release) unindexed(file string) *diff.Source {
	if change := r.changed[file]; change != nil {
		return change.New
	}
	found := r.New.File(file)
	return &diff.Source{File: found, Language: role.Language(file, found.Text)}
}

// runnerOf returns the language of a file that a declaration names, whatever it is called.
func runnerOf(e meta.Entry) *token.Language {
	switch {
	case e.Path == "Cargo.toml":
		return token.Rust
	case e.Path != "package.json":
		return token.PlainText
	case e.Kind == meta.Script && !strings.Contains(e.Value, "node"):
		return token.Shell
	}
	return token.JavaScript
}

// declaredFiles returns the files that a command, an entry point or a build step runs.
func (r *release) declaredFiles(e meta.Entry) []string {
	if e.Kind != meta.Command && e.Kind != meta.EntryPoint && e.Kind != meta.Build {
		return nil
	}
	if module, _, found := strings.Cut(e.Value, ":"); found && e.Path != "package.json" {
		return r.pythonModule("", module)
	}
	return slices.DeleteFunc(r.namedFiles("", e.Value), func(file string) bool {
		// Exports also list type declarations, styles and data.
		return strings.HasPrefix(e.Name, "exports") && languageOf(r.unindexed(file)) == nil && (e.Name != "exports ." || hasAnySuffix(file, "ts", ".json", ".css"))
	})
}

// namedFiles returns the files of the new version that the words of a command name.
func (r *release) namedFiles(folder, command string) []string {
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
func (r *release) resolve(folder, name string, endings []string) []string {
	base := path.Join(folder, name)
	for _, ending := range endings {
		if file := path.Clean(base + ending); r.New.File(file) != nil {
			return []string{file}
		}
	}
	return nil
}
