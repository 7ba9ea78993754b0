package role

import (
	"path"
	"slices"
	"sort"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// References returns the package's own files that a file imports or runs, of those that are
// wanted. Paths are resolved from the bare text first, so most files are never lexed for this.
func (r Package) References(p *tree.File, language *token.Language, wanted func(file string) bool) []string {
	c := token.NewCursor(p.Text, func() []token.Span { return language.Lex(p.Text) })
	var files []string
	folder := path.Dir(p.Path)
	follow := func(phrase string, resolve func(at int) []string, loads func(at int) bool) {
		for at := range token.Occurrences(p.Text, phrase) {
			for _, file := range resolve(at) {
				if wanted(file) && file != p.Path && !c.SpanAt(at).Kind.IsProse() && loads(at) {
					files = append(files, file)
				}
			}
		}
	}
	always := func(int) bool { return true }
	literals := func(endings ...string) func(at int) []string {
		return func(at int) []string {
			name := path.Join(quotedParts(c.After(at, 200))...)
			return slices.Concat(r.resolve(folder, name, endings), r.resolve("", name, endings[:1]), r.resolve("lib", name, endings[1:]))
		}
	}

	switch language {
	case token.JavaScript, token.TypeScript, token.HTML:
		runs := func(at int) bool {
			link := c.Previous(c.PieceAt(at))
			if link.Is("(") {
				link = c.Previous(link)
			}
			return link.Is("from", "import", "require") || token.ContainsAny(c.Before(at, 60), "require(", "import(",
				"fork(", "spawn", "execFile", "execSync(", "Worker(", "eval(", "runIn", "Function(")
		}
		for _, quote := range []string{"'", `"`, "`"} {
			follow(quote+".", func(at int) []string {
				name, _, _ := strings.Cut(c.After(at+1, 200), quote)
				if !strings.HasPrefix(name, "./") && !strings.HasPrefix(name, "../") {
					return nil
				}
				return r.resolve(folder, name, scriptEndings)
			}, runs)
		}
		follow("__dirname", literals(scriptEndings...), runs)
	case token.Python:
		follow("import", func(at int) []string {
			return r.pythonImports(folder, c.Before(at, 200), c.After(at+len("import"), 200))
		}, func(at int) bool {
			return c.SpanAt(at).Kind == token.Keyword
		})
		for _, loader := range []string{"import_module(", "__import__("} {
			follow(loader, func(at int) []string { return r.PythonModule(folder, strings.Join(quotedParts(c.After(at, 200)), " ")) }, always)
		}
		for _, runner := range []string{"exec(", "run_path(", "SourceFileLoader("} {
			follow(runner, literals(""), always)
		}
	case token.Ruby:
		for _, loader := range []string{"require", "require_relative", "load"} {
			follow(loader, literals("", ".rb"), always)
		}
	case token.Rust:
		var tests InlineTests
		compiled := func(at int) bool {
			lead := p.Text[max(0, at-120):at]
			lead = lead[strings.LastIndexAny(lead, ";}")+1:]
			return !(strings.Contains(lead, "cfg(") && strings.Contains(lead, "test") || tests.Contain(p.Text, c, at))
		}
		follow("include!", literals(""), always)
		follow("#[path", literals(""), compiled)
		follow("mod", func(at int) []string {
			name, _, declared := strings.Cut(strings.TrimSpace(c.After(at+len("mod"), 80)), ";")
			if !declared {
				return nil
			}
			endings := []string{".rs", "/mod.rs"}
			return append(r.resolve(folder, name, endings), r.resolve(strings.TrimSuffix(p.Path, ".rs"), name, endings)...)
		}, compiled)
	case token.Go:
		if prefix := `"` + r.Module + "/"; r.Module != "" {
			follow(prefix, func(at int) []string {
				name, _, _ := strings.Cut(c.After(at+len(prefix), 200), `"`)
				return r.goPackage(name)
			}, always)
		}
	case token.Shell:
		for _, file := range slices.Concat(r.Named(folder, p.Text), r.Named("", p.Text)) {
			if wanted(file) && file != p.Path && Runs(r.File(file)) != nil {
				files = append(files, file)
			}
		}
	}
	return files
}

// InlineTests finds Rust's tests that stand among its code, and that no dependent compiles.
// The zero value is ready for use on one text.
type InlineTests struct{ blocks []lines.Range }

// Contain reports whether offset is in one of them.
func (t *InlineTests) Contain(text string, c *token.Cursor, offset int) bool {
	if t.blocks == nil {
		t.blocks = []lines.Range{{}}
		for at := range token.Occurrences(text, "#[") {
			attribute, rest, _ := strings.Cut(text[at:min(len(text), at+200)], "]")
			heading, _, _ := strings.Cut(strings.TrimSpace(rest), "\n")
			forTests := isOneOf(attribute, "#[cfg(test)", "#[test") || strings.HasPrefix(attribute, "#[cfg(all(test,")
			opensBlock := c.Before(at, 1) == "" && strings.HasSuffix(strings.TrimSpace(heading), "{")
			if forTests && opensBlock && at >= t.blocks[len(t.blocks)-1].End && c.SpanAt(at).Kind == token.Plain {
				body, _, _ := strings.Cut(text[at:], "\n}")
				t.blocks = append(t.blocks, lines.Range{Start: at, End: at + len(body)})
			}
		}
	}
	at := sort.Search(len(t.blocks), func(i int) bool { return t.blocks[i].End > offset })
	return at < len(t.blocks) && t.blocks[at].Start <= offset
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
func (r Package) pythonImports(folder, lead, names string) []string {
	from, isFrom := strings.CutPrefix(strings.TrimSpace(lead), "from ")
	if !isFrom {
		from = ""
	}
	files := r.PythonModule(folder, from)
	if isFrom && !strings.HasSuffix(from, ".") {
		from += "."
	}
	for name := range strings.SplitSeq(strings.Trim(names, " ()\r"), ",") {
		files = append(files, r.PythonModule(folder, from+strings.TrimSpace(name))...)
	}
	return files
}

// PythonModule returns the file of a dotted name, and that of the package it is in.
func (r Package) PythonModule(folder, name string) []string {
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
func (r Package) goPackage(folder string) []string {
	if !IsDormant(folder + "/a.go") {
		return nil
	}
	var files []string
	first, _ := slices.BinarySearchFunc(r.Files, folder+"/", func(file *tree.File, name string) int { return strings.Compare(file.Path, name) })
	for _, file := range r.Files[first:] {
		if !strings.HasPrefix(file.Path, folder+"/") {
			break
		}
		if path.Dir(file.Path) == folder && strings.HasSuffix(file.Path, ".go") && !strings.HasSuffix(file.Path, "_test.go") {
			files = append(files, file.Path)
		}
	}
	return files
}
