package fix

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/outline"
	"diffpress/diff/role"
)

// A declaration is one that differs, in a file of the package's own code.
type declaration struct {
	outline.Declaration
	change *diff.Change
	words  []string // of its name, as in "Reader", "Parse"
}

// An index has a pair's changed declarations by the last word of their names.
type index struct {
	module string // the package's name
	byWord map[string][]declaration
	// takers returns, for each name, the declarations that stay and newly have it.
	takers func() map[string][]declaration
}

func indexDeclarations(c *diff.Comparison, declarations [][]outline.Declaration) index {
	x := index{module: c.New.Package.Name, byWord: map[string][]declaration{}}
	for i, change := range c.Changes {
		for _, d := range declarations[i] {
			if words := wordsOf(d.Name); words != nil && change.Role() == role.Code {
				x.byWord[last(words)] = append(x.byWord[last(words)], declaration{d, change, words})
			}
		}
	}
	x.takers = sync.OnceValue(func() map[string][]declaration { return takersOf(x.byWord) })
	return x
}

func takersOf(byWord map[string][]declaration) map[string][]declaration {
	takers := map[string][]declaration{}
	for _, namesakes := range byWord {
		for _, d := range namesakes {
			for name := range namesIn(d.edits()) {
				takers[name] = append(takers[name], d)
			}
		}
	}
	return takers
}

func (d declaration) place() diff.Place {
	return diff.Place{Path: d.change.Path(), Side: d.Side, Line: d.Line}
}

func isNamePart(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// wordsOf splits a name at whatever joins its parts in any language.
func wordsOf(name string) []string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !isNamePart(r) })
	if len(words) == 0 {
		return nil
	}
	return words
}

func last(words []string) string { return words[len(words)-1] }

// namedBy returns the declarations that the record lists or, if it has no list, that its text speaks of.
func (x index) namedBy(advisory tree.Advisory) []Place {
	text := advisory.Summary + "\n" + advisory.Details
	var found []declaration
	for _, symbol := range advisory.Symbols {
		found = append(found, x.listed(symbol)...)
	}
	if advisory.Symbols == nil {
		for _, name := range namesInProse(text) {
			found = append(found, x.spokenOf(name)...)
		}
	} else if advisory.Symbols[0].Import != "" {
		found = withoutCallers(found)
	}
	seen := map[diff.Place]bool{}
	found = where(found, func(d declaration) bool {
		isFirst := !seen[d.place()]
		seen[d.place()] = true
		return isFirst
	})
	isElsewhere := func(name string) bool {
		return slices.ContainsFunc(x.takers()[name], func(d declaration) bool { return !seen[d.place()] })
	}
	return placesOf(found[:min(len(found), mostPlaces)], text, isElsewhere)
}

// withoutCallers narrows a Go record's list, which has the faulty functions and then every exported one that reaches
// them. So an exported one is known to hold the fix only if no other one changed.
func withoutCallers(listed []declaration) []declaration {
	changed := where(listed, func(d declaration) bool { return d.edits() != nil })
	if len(changed) == 1 {
		return changed
	}
	return where(changed, func(d declaration) bool { return !startsUpper(last(d.words)) })
}

// listed returns what a symbol names. Go's has its package, and so its folder. Any other is a path by which users
// reach it, which need not be where it is declared: of several, those in a file named after its module count.
func (x index) listed(symbol tree.Symbol) []declaration {
	words := wordsOf(symbol.Name)
	if words == nil {
		return nil
	}
	if symbol.Import != "" {
		return where(x.byWord[last(words)], func(d declaration) bool {
			return slices.Equal(d.words, words) && path.Join(x.module, path.Dir(d.change.Path())) == symbol.Import
		})
	}
	found := where(x.byWord[last(words)], func(d declaration) bool { return endsIn(words, d) })
	inModule := where(found, func(d declaration) bool {
		modules := words[:len(words)-len(d.words)]
		return len(modules) > 0 && slices.Contains(wordsOf(d.change.Path()), last(modules))
	})
	if inModule != nil {
		return inModule
	}
	return found
}

// endsIn reports whether a path ends in a declaration's name. What stands before that must be a module,
// and not a type: "Reader::parse" is not the function "parse".
func endsIn(words []string, d declaration) bool {
	start := len(words) - len(d.words)
	return start >= 0 && slices.Equal(words[start:], d.words) && (start == 0 || !startsUpper(words[start-1]))
}

// spokenOf returns the one declaration that a name in prose can mean. Prose may leave out a method's type.
func (x index) spokenOf(words []string) []declaration {
	found := where(x.byWord[last(words)], func(d declaration) bool { return len(words) == 1 || endsIn(words, d) })
	if slices.ContainsFunc(found, func(d declaration) bool { return d.Name != found[0].Name }) {
		return nil
	}
	return found
}

// namesInProse returns the words that can only be names of functions: those that are called, as in "parse()",
// and those spelled as no word or type is, as in "rebuild_proxies", "zipObject" and "Session.send".
// Blocks of code are passed over, since an example calls much that is not at fault.
func namesInProse(markdown string) (names [][]string) {
	for i, block := range strings.Split(markdown, "```") {
		if i%2 == 1 {
			continue
		}
		for token := range strings.FieldsSeq(strings.ReplaceAll(block, "`", " ")) {
			name, _, isCalled := strings.Cut(strings.TrimLeft(token, "(*\"'"), "(")
			words := wordsOf(name)
			if words == nil || strings.ContainsAny(name, "/-=") {
				continue
			}
			if isCalled || (len(words) > 1 || isCompound(last(words))) && !startsUpper(last(words)) {
				names = append(names, words)
			}
		}
	}
	return names
}

func startsUpper(word string) bool { return 'A' <= word[0] && word[0] <= 'Z' }

func where(all []declaration, keep func(declaration) bool) (kept []declaration) {
	for _, d := range all {
		if keep(d) {
			kept = append(kept, d)
		}
	}
	return kept
}
