package role

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"diffpress/content/parallel"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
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

	// IsRead says that code takes its bytes, so that its layout may matter whatever its language.
	IsRead bool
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
	hint := Of(file)
	return hint == Test || hint == Doc || isExample(file)
}

func isExample(file string) bool {
	top, _, inFolder := strings.Cut(file, "/")
	return strings.Contains(file, "/examples/") || inFolder &&
		isOneOf(top, "example", "examples", "benchmark", "benchmarks", "bench", "doc", "docs", ".github", ".ci", "ci")
}

// Load follows references from the package's starts and from its ordinary code, and on through
// whatever those run. It finds every file whose name is written out; a computed one it misses.
// Each file is searched at most twice, and not at all if it could load none of the changed files.
func (p Package) Load(changed []string) Loaded {
	ordinary, overlooked := p.divide()
	isAnyChanged := slices.ContainsFunc(changed, func(name string) bool { return overlooked[name] })
	// Beside the overlooked files, each language seeks the changed code of the others, which it may run as its own.
	finders := map[token.Family]*Finder{}
	finderFor := func(language *token.Language) *Finder {
		if _, known := finders[language.Family()]; !known {
			sought := slices.DeleteFunc(slices.Clone(changed), func(name string) bool {
				return overlooked[name] || pkginfo.IsMetadata(name) || IsAkin(Runs(p.File(name)), language)
			})
			finders[language.Family()] = nil
			if isAnyChanged || len(sought) > 0 {
				finders[language.Family()] = p.Finder(slices.AppendSeq(sought, maps.Keys(overlooked)))
			}
		}
		return finders[language.Family()]
	}

	loaded := Loaded{}
	isRead := map[string]bool{}
	patterns := expander{Package: p, done: map[Reference]bool{}}
	for references := slices.Concat(p.Starts, p.offered(), p.lostInitialisers()); len(references)+len(ordinary) > 0; ordinary = nil {
		batch := ordinary
		for _, r := range patterns.expand(references) {
			file := cmp.Or(p.File(r.Path), p.Gone[r.Path])
			isRead[r.Path] = isRead[r.Path] || r.As == nil
			if !pkginfo.IsMetadata(r.Path) && loaded.add(file, r.As, overlooked[r.Path]) && p.Gone[r.Path] == nil {
				batch = append(batch, Reference{Path: r.Path, As: cmp.Or(loaded[r.Path].Runs, r.As)})
			}
		}
		batch = slices.DeleteFunc(batch, func(r Reference) bool { return finderFor(r.As) == nil })
		found := make([][]Reference, len(batch))
		parallel.Each(len(batch), func(i int) { found[i] = finders[batch[i].As.Family()].References(batch[i]) })
		references = slices.Concat(found...)
	}
	for name, use := range loaded {
		use.IsRead = isRead[name]
		loaded[name] = use
	}
	return loaded
}

// add notes one use of a file, and reports whether the file has thereby come to run, and so may load others.
func (l Loaded) add(file *tree.File, as *token.Language, isOverlooked bool) bool {
	switch use, before := useOf(file, as), l[file.Path]; {
	case !isOverlooked && IsAkin(use.Runs, Runs(file)):
	case before.Runs != nil:
		if as != nil && !IsAkin(use.Runs, before.Runs) {
			l[file.Path] = Use{Runs: before.Runs, Lexed: token.PlainText}
		}
	case use != before && (as != nil || before == Use{}):
		l[file.Path] = use
		return as != nil || use.Runs != nil
	}
	return false
}

// lostInitialisers returns the Go files that are gone from a package which stays, and that ran without being named.
func (p Package) lostInitialisers() (found []Reference) {
	stays := map[string]bool{}
	for _, file := range p.Files {
		if isCompiledGo(file.Path) {
			stays[path.Dir(file.Path)] = true
		}
	}
	for name, file := range p.Gone {
		if isCompiledGo(name) && stays[path.Dir(name)] && !IsDormant(name) && strings.Contains(file.Text, "\nfunc init()") {
			found = append(found, Reference{Path: name, As: token.Go})
		}
	}
	return found
}

// divide parts the files that may load others, by their paths' word, from those that it passes over.
func (p Package) divide() (ordinary []Reference, overlooked map[string]bool) {
	overlooked = map[string]bool{}
	for name := range p.Gone {
		if !pkginfo.IsMetadata(name) {
			overlooked[name] = true
		}
	}
	for _, file := range p.Files {
		runs := Runs(file)
		hint := Of(file.Path)
		awake := hint != Test && hint != Doc && !isExample(file.Path)
		if (!awake || runs == nil || hint != Code) && !pkginfo.IsMetadata(file.Path) {
			overlooked[file.Path] = true
		}
		// Pages, styles, makefiles and languages that we know only roughly load files too.
		lexed := typeOf(file.Path).lexed
		if runs == nil && lexed != nil && isOneOf(lexed.Name, "html", "css", "slashed", "hashed", "make") {
			runs = lexed
		} else if isClassFile(file) {
			runs = token.Java
		}
		if awake && (runs != nil || file.Mode == tree.Symlink) {
			ordinary = append(ordinary, Reference{Path: file.Path, As: cmp.Or(runs, token.PlainText)})
		}
	}
	return ordinary, overlooked
}

// useOf settles how to read a file that runs as the given language or, for nil, is only read.
// Where two languages may both be right, it is lexed as plain text, in which nothing is a comment.
func useOf(file *tree.File, as *token.Language) Use {
	own := Use{Runs: Runs(file), Lexed: Language(file.Path, file.Text)}
	switch lexed := own.Lexed; {
	case lexed == token.JSON && (as == nil || path.Ext(file.Path) == ".json" && as.Family() == token.ScriptFamily):
		return Use{Runs: lexed, Lexed: lexed}
	case as == nil && (lexed == token.Prose || lexed == token.Markdown):
		return Use{Runs: nil, Lexed: token.PlainText} // to a program, where its lines break may matter
	case as == nil, as == lexed && !token.HasAnySuffix(file.Path, "ts", ".pyi"), as.Family() == own.Runs.Family():
		return own
	case own.Runs != nil, isOneOf(lexed.Name, "css", "html", "xml", "slashed"): // a bundler reads those as what they are
		return Use{Runs: as, Lexed: token.PlainText}
	}
	return Use{Runs: as, Lexed: as}
}

// IsAkin reports whether text means much the same in two languages, of which either may be nil.
func IsAkin(a, b *token.Language) bool { return a.Family() == b.Family() }
