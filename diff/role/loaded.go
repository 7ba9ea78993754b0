package role

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff/parallel"
	"diffpress/diff/token"
)

// Loaded holds the files that the package loads although their paths say otherwise: tests, docs
// and data that code runs or reads, files run in another language than their name's, and files
// that are gone while code still names them.
type Loaded map[string]Use

// A Use says how a loaded file is to be read.
type Use struct {
	Runs  *token.Language // nil for text that is only read
	Lexed *token.Language
}

// Has reports whether the file is one of those that are loaded against their paths' word.
func (l Loaded) Has(file string) bool { return l[file].Lexed != nil }

// Runs returns the language in which a file runs, or nil.
func (l Loaded) Runs(file *tree.File) *token.Language { return cmp.Or(l[file.Path].Runs, Runs(file)) }

// IsDormant reports whether a file is a test, an example or a doc that nothing loads.
func (l Loaded) IsDormant(file string) bool { return !l.Has(file) && IsDormant(file) }

// IsDormant reports whether a path says that the file comes with the package and is no part of it.
func IsDormant(file string) bool {
	// Java loads any class of a jar by name; its own tests are not shipped, or lie where Maven keeps them.
	if token.HasAnySuffix(file, ".java", ".kt") {
		return strings.HasPrefix(file, "src/test/")
	}
	top, _, inFolder := strings.Cut(file, "/")
	hint := Of(file)
	return strings.Contains(file, "/examples/") || hint == Test || hint == Doc || inFolder &&
		isOneOf(top, "example", "examples", "benchmark", "benchmarks", "bench", "doc", "docs", ".github", ".ci", "ci")
}

// Load follows references from the package's starts and from its ordinary code, and on through
// whatever those run. It finds every file whose name is written out; a computed one it misses.
// Each file is searched at most twice, and not at all if it could load none of the changed files.
func (p Package) Load(changed []string) Loaded {
	ordinary, overlooked := p.divide()
	sought, families := maps.Clone(overlooked), map[string]bool{}
	anyOverlooked := false
	for _, name := range changed {
		if anyOverlooked = anyOverlooked || overlooked[name]; !overlooked[name] && !isManifest(name) {
			sought[name], families[family(Runs(p.File(name)))] = true, true // in case another language runs it
		}
	}

	loaded := Loaded{}
	queue := slices.DeleteFunc(ordinary, func(r Reference) bool {
		return !anyOverlooked && (len(families) == 0 || len(families) == 1 && families[family(r.As)])
	})
	load := func(r Reference) {
		if !sought[r.Path] {
			return
		}
		file := cmp.Or(p.File(r.Path), p.Gone[r.Path])
		use, before := useOf(file, r.As), loaded[r.Path]
		switch {
		case !overlooked[r.Path] && family(use.Runs) == family(Runs(file)):
		case before.Runs != nil:
			if r.As != nil && family(use.Runs) != family(before.Runs) {
				loaded[r.Path] = Use{before.Runs, token.PlainText}
			}
		case use != before && (r.As != nil || before == Use{}):
			if loaded[r.Path] = use; p.Gone[r.Path] == nil && (r.As != nil || use.Runs != nil) {
				queue = append(queue, Reference{r.Path, cmp.Or(use.Runs, r.As)})
			}
		}
	}
	for _, start := range p.Starts {
		load(start)
	}
	for finder := p.Finder(maps.Keys(sought)); len(queue) > 0; {
		batch, found := queue, make([][]Reference, len(queue))
		parallel.Each(len(batch), func(i int) { found[i] = finder.References(batch[i]) })
		queue = nil
		for _, r := range slices.Concat(found...) {
			load(r)
		}
	}
	return loaded
}

// divide parts the files that may load others, by their paths' word, from those that it passes over.
func (p Package) divide() (ordinary []Reference, overlooked map[string]bool) {
	overlooked = map[string]bool{}
	for name := range p.Gone {
		overlooked[name] = !isManifest(name)
	}
	for _, file := range p.Files {
		runs, hint := Runs(file), Of(file.Path)
		awake := hint != Test && hint != Doc && !IsDormant(file.Path)
		if (!awake || runs == nil || hint != Code) && !isManifest(file.Path) {
			overlooked[file.Path] = true
		}
		// Pages, styles, makefiles and languages that we know only roughly load files too.
		lexed := typeOf(file.Path).lexed
		if runs == nil && lexed != nil && isOneOf(lexed.Name, "html", "css", "slashed", "hashed", "make") {
			runs = lexed
		}
		if awake && (runs != nil || file.Mode == tree.Symlink) {
			ordinary = append(ordinary, Reference{file.Path, cmp.Or(runs, token.PlainText)})
		}
	}
	return ordinary, overlooked
}

// isManifest reports whether a file is metadata, which is compared as such whoever reads it.
func isManifest(file string) bool { return file == "package.json" || strings.Contains(file, "-info/") }

// useOf settles how to read a file that runs as the given language or, for nil, is only read.
// Where two languages may both be right, it is lexed as plain text, in which nothing is a comment.
func useOf(file *tree.File, as *token.Language) Use {
	own := Use{Runs(file), Language(file.Path, file.Text)}
	switch lexed := own.Lexed; {
	case lexed == token.JSON && (as == nil || path.Ext(file.Path) == ".json" && family(as) == "javascript"):
		return Use{lexed, lexed}
	case as == nil && (lexed == token.Prose || lexed == token.Markdown):
		return Use{nil, token.PlainText} // to a program, where its lines break may matter
	case as == nil, as == lexed && !token.HasAnySuffix(file.Path, "ts", ".pyi"), family(as) == family(own.Runs):
		return own
	case own.Runs != nil, isOneOf(lexed.Name, "css", "html", "xml", "slashed"): // a bundler reads those as what they are
		return Use{as, token.PlainText}
	}
	return Use{as, as}
}

// family names the languages that load one another's files as what they are.
func family(language *token.Language) string {
	if language == nil {
		return ""
	}
	switch language.Name {
	case "typescript", "html":
		return "javascript"
	case "cpp":
		return "c"
	case "kotlin":
		return "java"
	}
	return language.Name
}

// IsAkin reports whether text means much the same in two languages, of which either may be nil.
func IsAkin(a, b *token.Language) bool { return family(a) == family(b) }
