package token

import (
	"path"
	"strings"
)

// A Language is the table that drives the lexer, and what folding may assume of its layout.
type Language struct {
	Name string

	// FreeIndentation says that indentation outside strings means nothing.
	FreeIndentation bool
	// FreeLineBreaks says that a line break between tokens is like any other blank.
	FreeLineBreaks bool
	// Rough says that the table stands for many languages, and does not know all their strings.
	Rough bool

	forms          []form // longer openers first
	keywords       wordSet
	quoteInNumbers bool         // as in 1'000
	markup         func(*lexer) // replaces the table, for text with code in it rather than the reverse

	special [256]bool // bytes at which a form can open
}

// A form is one way to write a comment or a string.
type form struct {
	open, close string // an empty close is the end of the line
	kind        Kind
	escapes     bool   // a backslash protects the next byte
	multiline   bool   // else an unclosed one ends with its line
	nests       bool   // an opener inside needs its own closer
	code        string // opens code inside the string, up to the matching brace
	takesQuotes bool   // further quotes at its end are part of it
	afterBlank  bool   // opens only at the start of a word
	// scan replaces the fields above. It reports whether the form is really there.
	scan func(*lexer) bool
}

func define(l Language, keywords string, forms ...form) *Language {
	l.forms = forms
	l.keywords = newWordSet(keywords)
	for _, f := range forms {
		l.special[f.open[0]] = true
	}
	return &l
}

// IsKeyword reports whether the language reserves word.
func (l *Language) IsKeyword(word string) bool { return word != "" && l.keywords.has(word) }

// Detect chooses a language by the file's name, else by its "#!" line.
func Detect(filePath, text string) *Language {
	name := strings.ToLower(path.Base(filePath))
	if language := byName(name); language != nil {
		return language
	}
	if language := byExtension(path.Ext(name)); language != nil {
		return language
	}
	if strings.HasPrefix(text, "#!") {
		first, _, _ := strings.Cut(text[:min(len(text), 200)], "\n")
		for _, word := range strings.Fields(first) {
			switch strings.TrimRight(path.Base(word), "0123456789.") {
			case "python":
				return Python
			case "node", "deno", "bun":
				return JavaScript
			case "ruby":
				return Ruby
			case "sh", "bash", "zsh", "dash":
				return Shell
			}
		}
	}
	return PlainText
}

func byName(name string) *Language {
	switch name {
	case "gemfile", "rakefile":
		return Ruby
	case "cargo.lock", "cargo.toml.orig", "poetry.lock", "uv.lock", "pipfile":
		return TOML
	case "dockerfile", "makefile", "cmakelists.txt", ".gitignore", ".npmignore":
		return Hashed
	case "readme", "license", "licence", "copying", "notice", "authors", "changelog", "changes", "news":
		return Prose
	}
	return nil
}

func byExtension(extension string) *Language {
	switch strings.TrimPrefix(extension, ".") {
	case "py", "pyi", "pyw", "pyx", "pxd", "gyp", "gypi":
		return Python
	case "js", "mjs", "cjs", "jsx":
		return JavaScript
	case "ts", "mts", "cts", "tsx":
		return TypeScript
	case "json", "jsonc", "map", "ipynb":
		return JSON
	case "go":
		return Go
	case "rs":
		return Rust
	case "rb", "gemspec", "rake", "ru":
		return Ruby
	case "java":
		return Java
	case "kt", "kts":
		return Kotlin
	case "c", "h":
		return C
	case "cc", "cpp", "cxx", "hh", "hpp", "hxx", "cu":
		return CPP
	case "sh", "bash", "zsh":
		return Shell
	case "yaml", "yml":
		return YAML
	case "toml":
		return TOML
	case "html", "htm", "vue", "svelte":
		return HTML
	case "xml", "svg", "pom", "xsd", "xsl", "plist":
		return XML
	case "css":
		return CSS
	case "md", "markdown":
		return Markdown
	case "rst", "adoc", "rdoc":
		return Prose
	case "cs", "php", "swift", "scala", "dart", "groovy", "gradle", "proto", "scss", "less", "sol", "m", "mm":
		return Slashed
	case "cfg", "ini", "conf", "properties", "cmake", "mk", "pl", "pm", "r", "nix":
		return Hashed
	}
	return nil
}

// A wordSet is a small hash set. Every identifier is looked up, and most miss
// on an empty slot, several times sooner than in a map.
type wordSet struct{ slots *[512]string }

func newWordSet(words string) wordSet {
	set := wordSet{new([512]string)}
	for word := range strings.FieldsSeq(words) {
		at := slotOf(word)
		for set.slots[at] != "" {
			at = (at + 1) % 512
		}
		set.slots[at] = word
	}
	return set
}

func slotOf(word string) uint {
	return (uint(word[0])*31 + uint(word[len(word)-1])*7 + uint(len(word))*101) % 512
}

func (s wordSet) has(word string) bool {
	for at := slotOf(word); s.slots[at] != ""; at = (at + 1) % 512 {
		if s.slots[at] == word {
			return true
		}
	}
	return false
}
