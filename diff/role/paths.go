package role

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/diff/imports"
	"diffpress/diff/token"
)

// This file finds the paths that code writes between quotes, in the same way for every language.

const (
	quotes      = "\"'`"
	longestPath = 300
	contextSize = 160 // how far around a path its use is looked for
)

// A file whose path stands in running code is taken to be read. What stands near the path may say that it runs.
var (
	// loaders take it directly, and run it as the language that they are part of.
	loaders = []string{
		"require", "require_relative", "require_once", "import", "from", "include", "include_once", "load", "do",
		"src", "path", "__require", "importScripts",
	}
	evaluators = []string{
		"require(", "import(", "eval(", "eval ", "eval File", "exec(", "runIn", "Function(", "Script(", "fork(", "Worker(",
		"run_path(", "SourceFileLoader(", "spec_from_file_location(", "autoload", "load(File", "load File", "require File",
		"require __DIR__", "_once __DIR__", "include __DIR__",
	}
	launchers = []string{
		"spawn", "execFile", "execSync(", "subprocess.", "Popen(", "system(", "popen(", "Command", "ProcessBuilder(",
		"Extension(", ".file(", "require.resolve(",
	}
)

// lastName returns the end of text that could be a file's name in a path.
func lastName(text string) string {
	start := len(text)
	for start > max(0, len(text)-longestPath) && !endsName[text[start-1]] {
		start--
	}
	return text[start:]
}

var endsName = [256]bool{'/': true, '\\': true, '"': true, '\'': true, '`': true, '}': true, ' ': true, '\n': true}

// quotedPaths looks up the word before each quote among the sought files' names, so that
// nearly all literals cost one look-up. It also reads a literal that is a command to an interpreter.
func (s *scan) quotedPaths() {
	for _, quote := range []byte(quotes) {
		for end := 0; ; end++ {
			skipped := strings.IndexByte(s.text[end:], quote)
			if skipped < 0 {
				break
			}
			end += skipped
			if before := strings.TrimSuffix(s.text[:end], "/"); before != "" && s.endings[endingOf(before)] {
				if whole, known := s.names[lastName(before)]; known {
					s.quotedPath(end, whole)
				}
			}
			if startsCommand(s.text[end+1:]) {
				command, _, _ := strings.Cut(s.After(end+1, longestPath), string(quote))
				if token.ContainsAny(s.Before(end, contextSize), "exec", "spawn", "system", "run(", "call(", "popen") {
					s.keepAt(end, slices.Concat(s.Named("", command), s.Named(s.folder, command)))
				}
			}
		}
	}
}

func startsCommand(text string) bool {
	if len(text) < 3 || !token.IsWordByte(text[0]) {
		return false
	}
	space := strings.IndexByte(text[:min(len(text), len("python3 "))], ' ')
	return space > 1 && interpreterCalled(text[:space]) != nil
}

// quotedPath follows the literal that ends at the given quote. Only one that is loaded may lack its extension.
func (s *scan) quotedPath(end int, whole bool) {
	parts, start := s.joinedParts(end)
	if len(parts) == 0 {
		return
	}
	lead := s.text[max(0, start-contextSize):start]
	lead = lead[strings.LastIndexByte(lead, ';')+1:]
	opening := strings.TrimRight(lead, " \t\r\n(!=")
	word := opening[len(strings.TrimRight(opening, "abcdefghijklmnopqrstuvwxyzS_")):]
	isDirect := slices.Contains(loaders, word) && s.loadsWith(word, lead)
	if !isDirect && !whole && len(parts) == 1 && !strings.Contains(parts[0], "/") && s.language.Family() != token.RubyFamily {
		return // a plain word, which happens to be a file's name without its extension
	}

	rest := s.text[end:min(len(s.text), end+contextSize)]
	statement := lead[strings.LastIndexByte(strings.TrimRight(lead, " \t\r\n(["), '\n')+1:]
	isEvaluated := isDirect || token.ContainsAny(statement, evaluators...)
	var as *token.Language
	var endings []string
	if isEvaluated {
		as, endings = s.loadedLanguage()
	}
	for first := range parts {
		name := path.Join(parts[first:]...)
		var found []Reference
		if isDirect && as.Family() == token.ScriptFamily && word != "src" {
			found = s.scriptModule(strings.Join(parts, "/"), word)
		} else {
			found = s.nearest(name, as, endings...)
		}
		if found == nil && first == len(parts)-1 && !isDirect {
			found = s.endingIn(name)
		}
		if found == nil {
			continue
		}
		for i, r := range found {
			switch {
			case isEvaluated && !isDirect && path.Ext(r.Path) == ".json": // the loader may be there for another argument
				found[i].As = nil
			case isEvaluated:
				if !isDirect && token.ContainsAny(statement, "exec(") && as.Family() != token.PythonFamily {
					found[i].As = cmp.Or(s.Program(r.Path), as) // there, exec starts a program
				}
			case token.ContainsAny(statement, launchers...):
				found[i].As = s.Program(r.Path)
			case s.onlyDescribes(r.Path, statement):
				return
			case token.ContainsAny(rest, "eval(", "exec(", "runIn", "Function("): // perhaps what has just been read
				own, _ := s.loadedLanguage()
				found[i].As = cmp.Or(s.Program(r.Path), own)
			}
		}
		s.keepAt(end, found)
		return
	}
}

// loadsWith tells a loader from the same word as a name, as in Array.from("a") or path = "a".
func (s *scan) loadsWith(word, lead string) bool {
	isAssigned := strings.HasSuffix(strings.TrimRight(lead, " "), "=")
	family := s.language.Family()
	switch word {
	case "path":
		return family == token.RustFamily && isAssigned && strings.Contains(lead, "#[")
	case "src":
		return s.language == token.HTML && strings.Contains(lead, "<script")
	case "from":
		return !isAssigned && !strings.HasSuffix(lead, "(")
	case "load", "do":
		return !isAssigned && !strings.Contains(lead, "."+word) && (family == token.RubyFamily || family == token.HashedFamily)
	case "include":
		return !isAssigned && family != token.ScriptFamily && family != token.PythonFamily && family != token.GoFamily
	}
	return !isAssigned && family != token.GoFamily
}

// loadedLanguage returns the language in which this file's loaders run another, and the endings that they try.
func (s *scan) loadedLanguage() (*token.Language, []string) {
	switch s.language.Family() {
	case token.ScriptFamily:
		return token.JavaScript, imports.ScriptEndings
	case token.RubyFamily:
		return token.Ruby, []string{".rb", ""}
	}
	return s.language, nil
}

// scriptModule resolves what JavaScript imports: a relative path, or one that begins with the package's own name.
func (s *scan) scriptModule(name, loader string) []Reference {
	if inside, isOwn := strings.CutPrefix(name, s.Tree.Package.Name+"/"); isOwn {
		name = "./" + inside
	} else if name[0] == '.' || name[0] == '/' {
		name = path.Join(s.folder, name)
	} else {
		return nil
	}
	found := s.Resolve(name, token.JavaScript, imports.ScriptEndings...)
	if stem, isScript := strings.CutSuffix(name, ".js"); isScript && s.language.Name == token.TypeScript.Name {
		found = s.Resolve(stem, token.JavaScript, ".ts", ".tsx", ".js")
	}
	for i, r := range found {
		// Only require runs a file of any name. A bundler imports it as what it is, and types are not run at all.
		if Runs(cmp.Or(s.File(r.Path), s.Gone[r.Path])) == nil && !strings.Contains(loader, "require") {
			found[i].As = parsedAs(r.Path)
			if strings.HasSuffix(r.Path, "ts") {
				return nil
			}
		}
	}
	return found
}

// parsedAs returns the language in which a bundler parses a file that is no script, or nil if it takes the bytes.
func parsedAs(file string) *token.Language {
	return map[string]*token.Language{".json": token.JavaScript, ".css": token.CSS}[path.Ext(file)]
}

// endingIn returns the data and docs whose paths end in a name. Code often keeps their folder in a variable.
func (s *scan) endingIn(name string) (found []Reference) {
	for _, file := range s.byName[path.Base(name)] {
		if strings.HasSuffix("/"+file, path.Join("/", name)) {
			found = append(found, Reference{Path: file})
		}
	}
	return found
}

// onlyDescribes reports whether a file is named only to be packed, or to become the package's description.
func (s *scan) onlyDescribes(file, statement string) bool {
	isPackaging := s.path == pkginfo.SetupScript || token.HasAnySuffix(s.path, "Rakefile", "hatch_build.py")
	isRustDoc := s.language == token.Rust && strings.Contains(strings.ReplaceAll(statement, " ", ""), "doc=include_str!")
	isGemsList := strings.HasSuffix(s.path, pkginfo.GemspecSuffix) && IsDormant(file)
	return (isGemsList || Of(file) == Doc && (isPackaging || isRustDoc)) && !strings.Contains(statement, "exec")
}

// joinedParts returns the literal that ends at the given quote, after those that lead up to it
// as in join(here, "a", "b.js"), and the offset at which the first of them opens.
func (s *scan) joinedParts(end int) (parts []string, start int) {
	const mostParts = 6
	for len(parts) < mostParts {
		line := s.Before(end, longestPath)
		opening := strings.LastIndexByte(line, s.text[end])
		if opening < 0 {
			break
		}
		part := strings.ReplaceAll(line[opening+1:], `\\`, "/")
		parts = slices.Insert(parts, 0, part[strings.LastIndexByte(part, '}')+1:])
		start = end - len(line) + opening
		from := max(0, start-contextSize)
		before := strings.TrimRight(s.text[from:start], " \t\r\n,+/")
		end = from + len(before) - 1
		if end+1 == start || before == "" || !strings.Contains(quotes, s.text[end:end+1]) {
			break
		}
	}
	if len(parts) > 0 && parts[len(parts)-1] == "" {
		return nil, 0
	}
	return parts, start
}
