package role

import (
	"cmp"
	"path"
	"strings"
	"sync"

	"diffpress/content/tree"
	"diffpress/diff/token"
	"diffpress/diff/view"
)

// A fileType is what a file's name says of it.
type fileType struct {
	lexed *token.Language // the language of its colours and folds
	runs  *token.Language // the one whose rules apply when it runs; nil for data and prose
	role  Role
}

func program(language *token.Language) fileType { return fileType{lexed: language, runs: language} }

// fileTypes is the one table of extensions. A key is a whole name in lower case,
// or an ending with its dot; of these, the longest that fits a file decides. A key
// with a slash is an interpreter.
var fileTypes = sync.OnceValue(func() map[string]fileType {
	types := map[string]fileType{}
	for keys, t := range map[string]fileType{
		".py .pyw .pyx .pxd .gyp .gypi /python": program(token.Python),
		".js .mjs .cjs .jsx /node /deno /bun":   program(token.JavaScript),
		".ts .mts .cts":                         program(token.TypeScript),
		".tsx":                                  program(token.TSX),
		".go":                                   program(token.Go),
		".rs":                                   program(token.Rust),
		".rb .gemspec .rake .ru gemfile rakefile /ruby": program(token.Ruby),
		".java":                               program(token.Java),
		".kt .kts":                            program(token.Kotlin),
		".c .h":                               program(token.C),
		".cc .cpp .cxx .hh .hpp .hxx .cu":     program(token.CPP),
		".sh .bash .zsh /sh /bash /zsh /dash": program(token.Shell),

		// These run, in a language of which we know only a near relative.
		".ps1 .bat .cmd":         {runs: token.Shell},
		".pth":                   {runs: token.Python},
		".groovy .scala .gradle": {lexed: token.Slashed, runs: token.Java},
		".vue .svelte":           program(token.HTML),

		".pyi":                        {lexed: token.Python, role: Types},
		".d.ts .d.mts .d.cts":         {lexed: token.TypeScript, role: Types},
		".rbs .rbi .js.flow py.typed": {role: Types},

		".eslintrc .babelrc .prettierrc .swcrc .jshintrc .nycrc .c8rc .taprc .nvmrc": {role: Data},
		".eslintignore .prettierignore .dockerignore .browserslistrc .mailmap":       {role: Data},

		".ipynb":            {lexed: token.JSON},
		".json .jsonc .map": {lexed: token.JSON, role: Data},
		".yaml .yml":        {lexed: token.YAML, role: Data},
		".toml cargo.lock cargo.toml.orig poetry.lock uv.lock pipfile":                          {lexed: token.TOML, role: Data},
		".xml .svg .pom .xsd .xsl .plist":                                                       {lexed: token.XML, role: Data},
		".properties .gitignore .npmignore":                                                     {lexed: token.Hashed, role: Data},
		".csv .tsv .jsonl .json5 .po .pot .mo .xlf .ftl .lock .tsbuildinfo go.mod go.sum":       {role: Data},
		".editorconfig .gitattributes metadata pkg-info record wheel sources.txt top_level.txt": {role: Data},
		".png .jpg .jpeg .gif .webp .ico .ttf .otf .eot .woff .woff2":                           {role: Data},

		".html .htm": {lexed: token.HTML},
		".css":       {lexed: token.CSS},
		".cs .php .swift .dart .proto .scss .less .sol .m .mm":  {lexed: token.Slashed},
		".cfg .ini .conf .cmake .pl .pm .r .nix":                {lexed: token.Hashed},
		"dockerfile cmakelists.txt":                             {lexed: token.Hashed},
		".mk .mak makefile gnumakefile makefile.am makefile.in": {lexed: token.Make},

		".md .markdown":    {lexed: token.Markdown, role: Doc},
		".mdx":             {role: Doc},
		".rst .adoc .rdoc": {lexed: token.Prose, role: Doc},
		"readme license licence copying notice authors changelog changes news": {lexed: token.Prose},
	} {
		for key := range strings.FieldsSeq(keys) {
			types[key] = t
		}
	}
	return types
})

func typeOf(filePath string) fileType {
	name := strings.ToLower(path.Base(filePath))
	last := path.Ext(name)
	double := name[len(name)-len(last)-len(path.Ext(name[:len(name)-len(last)])):]
	for _, key := range [...]string{name, double, last} {
		if t, known := fileTypes()[key]; known {
			return t
		}
	}
	return fileType{}
}

// Language chooses the language in which to lex a file by its name, else by its "#!" line.
func Language(filePath, text string) *token.Language {
	if language := typeOf(filePath).lexed; language != nil {
		return language
	}
	return cmp.Or(interpreter(&tree.File{Text: text}), token.PlainText)
}

// Runs returns the language in which a file would run, or nil for data, types and prose.
func Runs(file *tree.File) *token.Language {
	if t := typeOf(view.Name(file)); t.runs != nil || t.lexed != nil {
		return t.runs
	}
	return interpreter(file)
}

// interpreter returns the language that a file's "#!" line names, or nil.
func interpreter(file *tree.File) *token.Language {
	if text := cmp.Or(file.Text, file.Data); strings.HasPrefix(text, "#!") {
		first, _, _ := strings.Cut(text[:min(len(text), 200)], "\n")
		for word := range strings.FieldsSeq(first) {
			if language := interpreterCalled(word); language != nil {
				return language
			}
		}
	}
	return nil
}

func interpreterCalled(command string) *token.Language {
	return fileTypes()["/"+strings.TrimRight(path.Base(command), "0123456789.")].runs
}
