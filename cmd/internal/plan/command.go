package plan

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/content/manifest"
	"diffpress/render"
)

// reviewCommand returns the command line that records the pair as read, in the manifest's folder: from its
// old side or, if that is not empty, from the version reached. It is published, so it holds no
// address and no path outside that folder.
func (p *Pair) reviewCommand(reached string) string {
	if p.sinceCommand != nil {
		return commandLine(slices.Concat(p.sinceCommand, []string{p.To.Package.String()}, p.advisoryFlags()))
	}
	from, to := p.From, p.To
	if reached != "" {
		from = to.source.sibling(to, reached)
	}
	words := append([]string{"diffpress", "review"}, arguments(p.manifest, from, to)...)
	if p.entry.Name != "" {
		words = append(words, "--name", p.entry.Name)
	}
	// A manifest says itself where its reviews are.
	if file, below := p.manifest.Below(p.manifest.Reviews); below && file != manifest.ReviewsFile &&
		p.Position().File == "" {
		words = append(words, "--reviews", file)
	}
	return commandLine(append(words, p.advisoryFlags()...))
}

func commandLine(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quoteWord(word)
	}
	return strings.Join(quoted, " ")
}

// These stand before the name of a file whose place is not published, for the reader to fill in.
const (
	pathToFill = "PATH/TO/"
	urlToFill  = "URL/OF/"
)

// arguments name two sides as "diffpress diff" reads them: as PACKAGE FROM TO where that can be done.
func arguments(m *manifest.Manifest, from, to Side) []string {
	words := []string{from.source.argument(m, from), to.source.argument(m, to)}
	for _, toFill := range []string{pathToFill, urlToFill} {
		if name, isOpen := strings.CutPrefix(words[0], toFill); isOpen && words[1] == toFill+name {
			words = []string{toFill + "OLD/" + name, toFill + "NEW/" + name}
		}
	}
	pkg, hasVersions := to.source.(series)
	if !hasVersions {
		return words
	}
	older, isSeries := from.source.(series)
	isOnePackage := !from.exists() || isSeries && older.packageArgument(m) == pkg.packageArgument(m)
	if isOnePackage && !strings.HasPrefix(from.Version, "-") && !strings.HasPrefix(to.Version, "-") {
		words = []string{pkg.packageArgument(m), cmp.Or(from.Version, manifest.None), to.Version}
	}
	return append(words, pkg.flags(from, to)...)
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
