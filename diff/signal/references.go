package signal

import (
	"path"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff/meta"
	"diffpress/diff/token"
)

// scriptRunners are what can stand before a path in JavaScript that runs the file.
var scriptRunners = strings.Fields("require( import( fork( spawn execFile execSync( Worker( eval( runIn Function(")

// references returns the package's own files that a program imports or runs, of those that
// are wanted. Paths are resolved from the bare text first, so most files are never lexed for this.
func (r *release) references(p *program, wanted func(file string) bool) []string {
	var files []string
	folder := path.Dir(p.Path)
	follow := func(phrase string, resolve func(at int) []string, loads func(at int) bool) {
		for at := range occurrences(p.Text, phrase) {
			for _, file := range resolve(at) {
				if wanted(file) && file != p.Path && !p.spanAt(at).Kind.IsProse() && loads(at) {
					files = append(files, file)
				}
			}
		}
	}
	always := func(int) bool { return true }
	literals := func(endings ...string) func(at int) []string {
		return func(at int) []string {
			name := path.Join(quotedParts(p.after(at, 200))...)
			return slices.Concat(r.resolve(folder, name, endings), r.resolve("", name, endings[:1]), r.resolve("lib", name, endings[1:]))
		}
	}

	switch p.dialect {
	case js:
		runs := func(at int) bool {
			literal, _ := p.pieceAt(at)
			return p.isImported(literal) || containsAny(p.before(at, 60), scriptRunners...)
		}
		for _, quote := range []string{"'", `"`, "`"} {
			follow(quote+".", func(at int) []string {
				name, _, _ := strings.Cut(p.after(at+1, 200), quote)
				if !strings.HasPrefix(name, "./") && !strings.HasPrefix(name, "../") {
					return nil
				}
				return r.resolve(folder, name, scriptEndings)
			}, runs)
		}
		follow("__dirname", literals(scriptEndings...), runs)
	case python:
		follow("import", func(at int) []string {
			return r.pythonImports(folder, p.before(at, 200), p.after(at+len("import"), 200))
		}, func(at int) bool {
			return p.spanAt(at).Kind == token.Keyword
		})
		for _, loader := range []string{"import_module(", "__import__("} {
			follow(loader, func(at int) []string { return r.pythonModule(folder, strings.Join(quotedParts(p.after(at, 200)), " ")) }, always)
		}
		for _, runner := range []string{"exec(", "run_path(", "SourceFileLoader("} {
			follow(runner, literals(""), always)
		}
	case ruby:
		for _, loader := range []string{"require", "require_relative", "load"} {
			follow(loader, literals("", ".rb"), always)
		}
	case rust:
		follow("include!", literals(""), always)
		follow("#[path", literals(""), func(at int) bool { return !p.followsCondition(at) })
		follow("mod", func(at int) []string {
			name, _, declared := strings.Cut(strings.TrimSpace(p.after(at+len("mod"), 80)), ";")
			if !declared {
				return nil
			}
			endings := []string{".rs", "/mod.rs"}
			return append(r.resolve(folder, name, endings), r.resolve(strings.TrimSuffix(p.Path, ".rs"), name, endings)...)
		}, func(at int) bool { return !p.followsCondition(at) })
	case golang:
		if at := slices.IndexFunc(r.declared.New, func(e meta.Entry) bool { return e.Kind == meta.Repository }); at >= 0 {
			prefix := `"` + r.declared.New[at].Value + "/"
			follow(prefix, func(at int) []string {
				name, _, _ := strings.Cut(p.after(at+len(prefix), 200), `"`)
				return r.goPackage(name)
			}, always)
		}
	case shell:
		for _, file := range slices.Concat(r.namedFiles(folder, p.Text), r.namedFiles("", p.Text)) {
			if wanted(file) && file != p.Path && languageOf(r.unindexed(file)) != nil {
				files = append(files, file)
			}
		}
	}
	return files
}

// followsCondition reports whether a Rust item is compiled only for tests.
func (p *program) followsCondition(at int) bool {
	lead := p.Text[max(0, at-120):at]
	lead = lead[strings.LastIndexAny(lead, ";}")+1:]
	return strings.Contains(lead, "cfg(") && strings.Contains(lead, "test") || p.inTestModule(at)
}

// quotedParts returns the strings of a call such as join(here, "a", "b.js"), up to its first closing bracket after one.
func quotedParts(line string) []string {
	var parts []string
	for len(parts) < 6 {
		open := strings.IndexAny(line, `"'`)
		if open < 0 || len(parts) > 0 && strings.Contains(line[:open], ")") {
			break
		}
		var part string
		part, line, _ = strings.Cut(line[open+1:], line[open:open+1])
		parts = append(parts, part)
	}
	return parts
}

// pythonImports resolves the statement that has these texts on either side of its "import".
func (r *release) pythonImports(folder, lead, names string) []string {
	from, isFrom := strings.CutPrefix(strings.TrimSpace(lead), "from ")
	if !isFrom {
		from = ""
	}
	files := r.pythonModule(folder, from)
	if isFrom && !strings.HasSuffix(from, ".") {
		from += "."
	}
	for name := range strings.SplitSeq(strings.Trim(names, " ()\r"), ",") {
		files = append(files, r.pythonModule(folder, from+strings.TrimSpace(name))...)
	}
	return files
}

// pythonModule returns the file of a dotted name, and that of the package it is in.
func (r *release) pythonModule(folder, name string) []string {
	name, _, _ = strings.Cut(name, " ")
	relative := strings.TrimLeft(name, ".")
	roots := []string{"", "src"}
	if dots := len(name) - len(relative); dots > 0 {
		roots = []string{path.Join(folder, strings.Repeat("../", dots-1))}
	}
	for _, root := range roots {
		if found := r.resolve(root, strings.ReplaceAll(relative, ".", "/"), []string{".py", "/__init__.py"}); found != nil && relative != "" {
			return append(found, r.resolve(path.Dir(found[0]), "__init__.py", scriptEndings[:1])...)
		}
	}
	return nil
}

// goPackage returns the files that importing a folder compiles, if its path marks it as a test or an example.
func (r *release) goPackage(folder string) []string {
	if !isDormant(folder+"/a.go", nil) {
		return nil
	}
	var files []string
	first, _ := slices.BinarySearchFunc(r.New.Files, folder+"/", func(file *tree.File, name string) int { return strings.Compare(file.Path, name) })
	for _, file := range r.New.Files[first:] {
		if !strings.HasPrefix(file.Path, folder+"/") {
			break
		}
		if path.Dir(file.Path) == folder && strings.HasSuffix(file.Path, ".go") && !strings.HasSuffix(file.Path, "_test.go") {
			files = append(files, file.Path)
		}
	}
	return files
}
