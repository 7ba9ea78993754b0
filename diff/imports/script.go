package imports

import (
	"path"
	"slices"
	"strings"

	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// Script reads a statement of JavaScript or TypeScript, and reports whether it is one that only
// imports names or passes them on. Of "import a = require('b')" it reads only the call.
func Script(f *syntax.Reader, s syntax.Run) (found []Import, isImport bool) {
	isExport := s.Starts("export")
	if !isExport && !s.Starts("import") {
		return nil, false
	}
	shared := Import{Exported: isExport}
	clause := s[1:]
	if clause.Starts("type") && !clause.At(1).Is("from", ",", "=") {
		shared.TypeOnly = true
		clause = clause[1:]
	}
	source := clause.Find(token.Piece.IsQuoted)
	switch {
	case isExport && !syntax.Opens(clause.At(0), '{') && !clause.Starts("*"), clause.At(1).Is("="):
		return nil, false
	case source == 0 && len(clause) > 0:
		return within(s, []Import{{Module: clause[0].Text, Item: s}}), true
	case source < len(clause) && clause[source-1].Is("from"):
		shared.Module = clause[source].Text
		clause = clause[:source-1]
	case !isExport:
		return nil, true
	}
	for _, part := range clause.Split(",") {
		found = append(found, scriptClause(f, part, shared)...)
	}
	return within(s, found), true
}

// scriptClause reads "*", "* as a", "a" or "{a, b as c}".
func scriptClause(f *syntax.Reader, clause syntax.Run, shared Import) (found []Import) {
	whole := shared
	whole.Item = clause
	switch {
	case len(clause) == 1 && clause.Starts("*"):
		whole.Star = true
		return []Import{whole}
	case clause.Starts("*"):
		whole.Name = clause.Last()
		whole.Renamed = true
		return []Import{whole}
	case clause[0].IsWord():
		whole.Name = clause[0]
		whole.Path = []string{"default"}
		whole.Renamed = true
		return []Import{whole}
	}
	items := f.List(clause[0])
	found = make([]Import, 0, len(items))
	for _, item := range items {
		named := shared
		if len(item)%2 == 0 { // after "type"
			item = item[1:]
		}
		named.Item = item
		named.Braces = clause[0]
		named.Name = item.Last()
		named.Path = []string{item[0].Text}
		named.Renamed = len(item) > 1
		found = append(found, named)
	}
	return found
}

func scriptImports(f *syntax.Reader, s syntax.Run) []Import {
	found, _ := Script(f, s)
	return found
}

func scriptStatement(f *syntax.Reader, keyword token.Piece) syntax.Run {
	c := f.Cursor()
	if c.Previous(keyword).Is(".", "?.") || keyword.Is("export") && !c.Next(keyword).Is("{", "*", "type") {
		return nil
	}
	return statementFrom(f, keyword, func(s syntax.Run, next token.Piece) bool {
		switch last := s.Last(); {
		case last.IsQuoted():
			return true
		case syntax.Opens(last, '{'):
			return !next.Is("from")
		case next.Is("{"):
			return !last.Is("import", "export", "type", ",")
		}
		return !next.IsWord() && !next.IsQuoted() && !next.Is("*", ",")
	})
}

// ScriptEndings are what Node, or a bundler, tries after the name in a require.
var ScriptEndings = []string{
	"", ".js", ".cjs", ".mjs", ".json", ".node", ".ts", ".tsx", ".jsx", "/index.js", "/index.json", "/index.ts",
}

// ScriptFiles returns the JavaScript files that a module's path may stand for, the likeliest first.
func ScriptFiles(name string) []string {
	name = path.Clean(name)
	index := path.Join(name, "index.js")
	if isJavaScript(name) {
		return []string{name, index}
	}
	return []string{name + ".js", name + ".cjs", name + ".mjs", index}
}

// TypeScriptFiles returns the files in which TypeScript looks for a module's types, the likeliest first.
// The path may lack its extension, or have that of the file's build.
func TypeScriptFiles(name string) []string {
	name = path.Clean(name)
	extension := path.Ext(name)
	switch {
	case slices.Contains([]string{".ts", ".cts", ".mts", ".tsx"}, extension):
		return []string{name}
	case isJavaScript(name):
		stem := strings.TrimSuffix(name, extension)
		typed := strings.Replace(extension, "j", "t", 1)
		return []string{stem + ".d" + typed, stem + typed}
	}
	index := path.Join(name, "index")
	return []string{name + ".d.ts", name + ".ts", name + ".tsx", index + ".d.ts", index + ".ts"}
}

func isJavaScript(name string) bool {
	return slices.Contains([]string{".js", ".cjs", ".mjs", ".jsx"}, path.Ext(name))
}

// ScriptStem returns a module's name without the endings that a compiler may add to a path or take from it.
func ScriptStem(module string) string {
	if IsRelative(module) {
		for _, ending := range [...]string{".js", ".cjs", ".mjs", ".ts", "/index"} {
			module = strings.TrimSuffix(module, ending)
		}
	}
	return module
}
