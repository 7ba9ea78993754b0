package role

import (
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// This file finds the references that each language writes in a way of its own.

func (s *scan) pythonImports() {
	for at := range token.Occurrences(s.text, "import") {
		lead := s.text[max(0, at-longestPath):at]
		lead = strings.ReplaceAll(lead, "\\\n", " ")
		words := strings.Fields(lead[strings.LastIndexAny(lead, "\n;:")+1:])
		if len(words) > 0 && words[0] != "from" {
			continue
		}
		var found []Reference
		from := strings.Join(words[min(1, len(words)):], "")
		if from != "" {
			found = s.PythonModule(s.folder, from)
			if !strings.HasSuffix(from, ".") {
				from += "."
			}
		}
		for _, name := range importedNames(s.text[at+len("import"):]) {
			if _, known := s.names[name[strings.LastIndexByte(name, '.')+1:]]; known || from == "" {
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
			}
		}
	}
}

// importedNames returns what the rest of an import statement lists, without the names given by "as".
func importedNames(text string) (names []string) {
	const longestList = 4000
	text = strings.TrimLeft(text[:min(len(text), longestList)], " \t")
	isBracketed := strings.HasPrefix(text, "(")
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		list, isLast := line, !isBracketed && !strings.Contains(line, `\`)
		if end := strings.IndexAny(line, ");"); end >= 0 {
			list, isLast = line[:end], true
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

func (s *scan) rustModules() {
	for at := range token.Occurrences(s.text, "mod") {
		name, _, isDeclared := strings.Cut(s.After(at+len("mod"), contextSize), ";")
		name = strings.TrimPrefix(strings.TrimSpace(name), "r#")
		if !isDeclared || strings.Contains(name, " ") {
			continue
		}
		found := slices.Concat(
			s.Resolve(path.Join(s.folder, name), token.Rust, ".rs", "/mod.rs"),
			s.Resolve(path.Join(strings.TrimSuffix(s.path, ".rs"), name), token.Rust, ".rs", "/mod.rs"))
		s.keepInCode(at, found)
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
			if !IsDormant(folder+"/a.go") || s.SpanAt(at).Kind.IsProse() {
				continue
			}
			s.keep(s.once(folder, func() (found []Reference) {
				for _, file := range s.Under(folder) {
					if path.Dir(file.Path) == folder && isCompiledGo(file.Path) {
						found = append(found, Reference{file.Path, token.Go})
					}
				}
				return found
			})...)
		}
	}
	for at := range token.Occurrences(s.text, "//go:embed ") {
		for _, pattern := range strings.Fields(s.After(at, longestPath))[1:] {
			pattern = path.Join(s.folder, strings.TrimPrefix(strings.Trim(pattern, quotes), "all:"))
			s.keep(s.once(pattern+"/**", func() (found []Reference) {
				for _, file := range s.Under(s.folder) {
					if doublestar.MatchUnvalidated(pattern+"/**", file.Path) {
						found = append(found, Reference{Path: file.Path})
					}
				}
				return found
			})...)
		}
	}
	if strings.Contains(s.text, `import "C"`) { // where the comment above is C
		for at := range token.Occurrences(s.text, "#include") {
			s.keep(s.nearest(strings.Trim(s.After(at+len("#include"), longestPath), " \t\r\"<>"), token.C)...)
		}
	}
	s.keep(s.initialisers[s.folder]...)
}

func isCompiledGo(file string) bool {
	return strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go")
}

// once lists a folder's files for a key that this file has not used yet, and for so many keys at most.
func (s *scan) once(key string, list func() []Reference) []Reference {
	const mostKeys = 200
	if len(s.listed) == mostKeys || slices.Contains(s.listed, key) {
		return nil
	}
	s.listed = append(s.listed, key)
	return list()
}

// javaClasses finds the classes that are named like tests, and that the file uses.
func (s *scan) javaClasses() {
	if len(s.classes) == 0 {
		return
	}
	for piece := range s.Pieces(0, len(s.text)) {
		if files := s.classes[piece.Text[strings.LastIndexByte(piece.Text, '.')+1:]]; files != nil {
			for _, file := range files[:min(len(files), 8)] {
				s.keep(Reference{file, token.Java})
			}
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

// commands finds the programs that a shell script names, and the files that it prints.
func (s *scan) commands() {
	for line := range strings.Lines(s.text) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			for _, r := range slices.Concat(s.Named(s.folder, line), s.Named("", line)) {
				if r.As != nil || token.ContainsAny(line, "cat ", "< ", "eval ") {
					s.keep(r)
				}
			}
		}
	}
}
