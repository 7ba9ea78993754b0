package meta

import (
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

// offeredByWildcard returns the scripts that are named like tests, and that a pattern in npm's exports offers.
// Any other script that it offers is logic already.
func offeredByWildcard(exports *document.Node, p role.Package) (found []role.Reference) {
	var withheld []string
	targets := map[string][]string{} // by subpath
	for subpath, target := range exports.Fields() {
		if strings.Contains(subpath, "*") {
			targets[subpath] = textsOf(target)
		}
		if textsOf(target) == nil {
			withheld = append(withheld, subpath)
		}
	}
	if len(targets) == 0 {
		return nil
	}
	isOffered := func(file string) bool {
		for subpath, patterns := range targets {
			for _, pattern := range patterns {
				star, fits := starIn(pattern, "./"+file)
				name := strings.Replace(subpath, "*", star, 1)
				if fits && !slices.ContainsFunc(withheld, func(other string) bool { return withholds(other, subpath, name) }) {
					return true
				}
			}
		}
		return false
	}
	for _, file := range p.Files {
		if role.IsTestAid(file) && isOffered(file.Path) {
			found = append(found, role.Reference{Path: file.Path, As: token.JavaScript})
		}
	}
	return found
}

// withholds reports whether a subpath that leads to null beats the one that offers a name. The longer one wins.
func withholds(other, offering, name string) bool {
	_, fits := starIn(other, name)
	return other == name || fits && strings.Index(other, "*") >= strings.Index(offering, "*")
}

// starIn returns what a pattern's star stands for in a text.
func starIn(pattern, text string) (star string, fits bool) {
	prefix, suffix, hasStar := strings.Cut(pattern, "*")
	rest, starts := strings.CutPrefix(text, prefix)
	star, ends := strings.CutSuffix(rest, suffix)
	return star, hasStar && starts && ends
}

// textsOf returns the files that a target names, under any condition.
func textsOf(target *document.Node) (texts []string) {
	if target.Kind == document.Text {
		return []string{target.Text}
	}
	for _, child := range target.Children {
		texts = append(texts, textsOf(child)...)
	}
	return texts
}
