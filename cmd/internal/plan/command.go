package plan

import (
	"cmp"
	"path/filepath"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/manifest"
	"diffpress/render"
)

// reviewCommand returns the command line that records the pair as read, in the manifest's folder: from its
// old side or, if that is not empty, from the version reached. It is published, so it holds no
// address and no path outside that folder.
func (p *Pair) reviewCommand(reached string) string {
	from, to := p.From, p.To
	if reached != "" {
		// The file of that version is likely to be named as its neighbour's is.
		from.File = strings.ReplaceAll(to.File, to.Version, reached)
		from.Version = reached
		from.source = to.source
		from.source.Path = filepath.Join(filepath.Dir(to.source.Path), from.File)
	}
	words := []string{"diffpress", "review", from.argument(p.manifest), to.argument(p.manifest)}
	pkg := to.source.Ref.Package
	if to.source.IsRelease() && (from.source.IsNone() || from.source.Ref.Package == pkg) &&
		!strings.HasPrefix(from.Version, "-") && !strings.HasPrefix(to.Version, "-") {
		words = append(words[:2], pkg.String(), cmp.Or(from.Version, manifest.None), to.Version)
	}
	// A lock file that pins one of a release's several files has made a choice, too.
	pinsOne := pkg.Ecosystem == ecosystem.PyPI && len(to.source.Ref.Hashes) == 1 &&
		!strings.HasSuffix(to.File, "-any.whl")
	if glob := to.source.Ref.Artifact; glob != "" {
		words = append(words, "--artifact", glob)
	} else if pinsOne {
		words = append(words, "--artifact", "{"+strings.TrimPrefix(from.File+","+to.File, ",")+"}")
	}
	if p.entry.Name != "" {
		words = append(words, "--name", p.entry.Name)
	}
	// A manifest says itself where its reviews are.
	if file, below := p.manifest.Below(p.manifest.Reviews); below && file != manifest.ReviewsFile &&
		p.Position().File == "" {
		words = append(words, "--reviews", file)
	}
	for i, word := range words {
		words[i] = quoteWord(word)
	}
	return strings.Join(words, " ")
}

// argument names a side as "diffpress diff" reads it.
func (s Side) argument(m *manifest.Manifest) string {
	switch {
	case s.source.IsNone():
		return manifest.None
	case s.source.IsRelease():
		return s.source.Ref.Package.String() + "@" + s.Version
	}
	name, below := m.Below(s.source.Path)
	if !below || s.source.URL != "" {
		name = s.File
	}
	if side, _ := manifest.ParseSide(name, "."); side.Path == "" || strings.HasPrefix(name, "-") {
		return "./" + name
	}
	return name
}

// quoteWord makes one word of a package's text. A quote and a backslash stand outside the single quotes, where
// fish reads them as a POSIX shell does, and PowerShell finds nothing to run. PowerShell also takes
// the typographic single quotes for plain ones.
func quoteWord(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-./:@_"
	if word != "" && word[0] != '@' && strings.Trim(word, plain) == "" {
		return word
	}
	var quoted strings.Builder
	for _, c := range render.Visible(word) {
		switch {
		case c == '\\':
			quoted.WriteString(`'\\'`)
		case c == '\'' || '\u2018' <= c && c <= '\u201b':
			quoted.WriteString(`'"` + string(c) + `"'`)
		default:
			quoted.WriteRune(c)
		}
	}
	return "'" + quoted.String() + "'"
}
