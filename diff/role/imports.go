package role

import (
	"path"
	"slices"
	"sort"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff/imports"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// This file finds the references that each language writes in a way of its own. Unlike package imports, it goes
// by the bare text and takes whatever looks like an import. To miss one would let code pass for a test, while
// one too many costs little; and so most files need not be lexed. Which file a name leads to is that package's word.

func (s *scan) pythonImports() {
	if !s.extensions[".py"] && !s.extensions[".pyx"] {
		return
	}
	for at := range token.Occurrences(s.text, "import") {
		lead := s.text[max(0, at-longestPath):at]
		lead = strings.ReplaceAll(lead, "\\\n", " ")
		words := strings.Fields(lead[strings.LastIndexAny(lead, "\n;:")+1:])
		if len(words) > 0 && words[0] != "from" {
			continue
		}
		var found []Reference
		from := strings.Join(words[min(1, len(words)):], "")
		if s.mayBeModule(from) {
			found = s.PythonModule(s.folder, from)
		}
		if from != "" && !strings.HasSuffix(from, ".") {
			from += "."
		}
		for _, name := range importedNames(s.text[at+len("import"):]) {
			if s.mayBeModule(name) {
				found = append(found, s.PythonModule(s.folder, from+name)...)
			}
		}
		s.keepInCode(at, found)
	}
	for _, loader := range []string{"import_module(", "__import__(", "run_module("} {
		for at := range token.Occurrences(s.text, loader) {
			argument := strings.TrimLeft(s.After(at+len(loader), longestPath), " f"+quotes)
			if end := strings.IndexAny(argument, quotes); end > 0 {
				name := argument[:end]
				s.keepInCode(at, s.PythonModule(s.folder, name[strings.LastIndexByte(name, '}')+1:]))
				if parent, _, _ := strings.Cut(name, "{"); strings.HasSuffix(parent, ".") { // the rest is computed
					for _, r := range s.PythonModule(s.folder, parent) {
						s.keepInCode(at, anyIn(path.Dir(r.Path), token.Python))
					}
				}
			}
		}
	}
}

// mayBeModule reports whether any part of a dotted name is that of a sought file.
func (s *scan) mayBeModule(name string) bool {
	for part := range strings.SplitSeq(name, ".") {
		if _, known := s.names[part]; known {
			return true
		}
	}
	return false
}

// importedNames returns what the rest of an import statement lists, without the names given by "as".
func importedNames(text string) (names []string) {
	const longestList = 4000
	text = strings.TrimLeft(text[:min(len(text), longestList)], " \t")
	isBracketed := strings.HasPrefix(text, "(")
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		list := line
		isLast := !isBracketed && !strings.Contains(line, `\`)
		if end := strings.IndexAny(line, ");"); end >= 0 {
			list = line[:end]
			isLast = true
		}
		for item := range strings.SplitSeq(list, ",") {
			if name, _, _ := strings.Cut(strings.Trim(item, " \t\r\n(\\"), " "); name != "" {
				names = append(names, name)
			}
		}
		if isLast || strings.Contains(line, "import ") {
			break
		}
	}
	return names
}

// computedModules finds require("./test/" + name) and its like.
func (s *scan) computedModules() {
	for _, loader := range []string{"require(", "import("} {
		for at := range token.Occurrences(s.text, loader) {
			argument := s.After(at+len(loader), longestPath)
			if len(argument) < 2 || !strings.Contains(quotes, argument[:1]) || argument[1] != '.' {
				continue
			}
			literal, rest, _ := strings.Cut(argument[1:], argument[:1])
			if start, _, isTemplate := strings.Cut(literal, "${"); isTemplate || strings.HasPrefix(strings.TrimSpace(rest), "+") {
				s.keepAt(at, anyIn(path.Join(s.folder, path.Dir(start)), token.JavaScript))
			}
		}
	}
}

// anyIn refers to all of a folder of tests or examples. In any other, what runs is code already.
func anyIn(folder string, as *token.Language) []Reference {
	if !IsDormant(folder + "/a") {
		return nil
	}
	return []Reference{{Path: folder, As: as, Pattern: "**"}}
}

func (s *scan) rustModules() {
	for at := range token.Occurrences(s.text, "mod") {
		name, _, isDeclared := strings.Cut(s.After(at+len("mod"), contextSize), ";")
		name = strings.TrimPrefix(strings.TrimSpace(name), "r#")
		if !isDeclared || strings.Contains(name, " ") {
			continue
		}
		for _, folder := range []string{s.folder, strings.TrimSuffix(s.path, ".rs")} {
			s.keepInCode(at, s.Resolve("", token.Rust, imports.RustFiles(path.Join(folder, name))...))
		}
	}
}

// isForTests reports whether the Rust item at offset is compiled only for tests, or for the docs' tests.
func (s *scan) isForTests(offset int) bool {
	lead := s.text[max(0, offset-contextSize):offset]
	for line := range strings.Lines(lead[strings.LastIndexAny(lead, ";{}")+1:]) {
		attribute, _, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(line), " ", ""), "]")
		conditions, isAll := strings.CutPrefix(attribute, "#[cfg(all(")
		if isOneOf(attribute, "#[cfg(test)", "#[cfg(doctest)") ||
			isAll && (strings.HasPrefix(conditions, "test,") || strings.HasSuffix(conditions, ",test))")) {
			return true
		}
	}
	return false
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

func (s *scan) goImports() {
	if prefix := `"` + s.Module + "/"; s.Module != "" {
		for at := range token.Occurrences(s.text, prefix) {
			folder, _, _ := strings.Cut(s.After(at+len(prefix), longestPath), `"`)
			if IsDormant(folder + "/a.go") {
				s.keepAt(at, []Reference{{Path: folder, As: token.Go, Pattern: "*.go"}})
			}
		}
	}
	for at := range token.Occurrences(s.text, "//go:embed ") {
		for _, pattern := range strings.Fields(s.After(at, longestPath))[1:] {
			// Go's patterns have no braces and no "**", whose matching is not linear.
			glob := strings.TrimPrefix(strings.Trim(pattern, quotes), "all:")
			if strings.Contains(glob, "{") || strings.Contains(glob, "**") {
				glob = "*"
			}
			s.keep(Reference{Path: s.folder, Pattern: glob + "/**"})
		}
	}
	if strings.Contains(s.text, `import "C"`) { // where the comment above is C
		for at := range token.Occurrences(s.text, "#include") {
			s.keep(s.nearest(strings.Trim(s.After(at+len("#include"), longestPath), " \t\r\"<>"), token.C)...)
		}
	}
}

func isCompiledGo(file string) bool {
	return strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go")
}

// javaClasses finds the classes that are named like tests, and that the file uses.
func (s *scan) javaClasses() {
	if len(s.classes) == 0 {
		return
	}
	named := map[string]bool{}
	for piece := range s.Pieces(0, len(s.text)) {
		// A string may hold a class's full name, for loading it.
		if class := piece.Text[strings.LastIndexByte(piece.Text, '.')+1:]; s.classes[class] != nil && !named[class] {
			named[class] = true
			s.keep(s.classes[class]...)
		}
	}
}

// includes finds the paths that are not quoted, after C's #include and make's include.
func (s *scan) includes() {
	for at := range token.Occurrences(s.text, "include") {
		if strings.Trim(s.Before(at, contextSize), " \t#-") == "" {
			for name := range strings.FieldsSeq(s.After(at+len("include"), longestPath)) {
				s.keepAt(at, s.nearest(strings.Trim(name, "<>()"), s.language))
			}
		}
	}
}

// commands finds the files that a shell script names.
func (s *scan) commands() {
	for line := range strings.Lines(s.text) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			for _, r := range slices.Concat(s.Named(s.folder, line), s.Named("", line)) {
				s.keep(r)
			}
		}
	}
}

func isClassFile(file *tree.File) bool {
	return file.Kind == tree.Binary && strings.HasSuffix(file.Path, ".class")
}

// constants finds the resources that a compiled class names. Each of its strings is stored as the byte 1,
// two bytes of length, and the text. Other bytes may look so too, but are unlikely to spell a file's name.
func (s *scan) constants() {
	const header = 3
	for rest := s.text; len(rest) > header; rest = rest[1:] {
		if rest[0] != 1 {
			continue
		}
		size := int(rest[1])<<8 | int(rest[2])
		if size > min(longestPath, len(rest)-header) {
			continue
		}
		if name := rest[header : header+size]; s.names[lastName(name)] {
			s.keep(s.endingIn(name)...)
		}
	}
}
