package outline

import (
	"slices"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/golang"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/outline/internal/java"
	"diffpress/diff/outline/internal/python"
	"diffpress/diff/outline/internal/ruby"
	"diffpress/diff/outline/internal/rust"
	"diffpress/diff/outline/internal/script"
	"diffpress/diff/role"
)

// languages has a row for each language whose declarations are read.
var languages = []*header.Rules{script.Rules(), golang.Rules(), rust.Rules(), java.Rules(), python.Rules(), ruby.Rules()}

// languageOfFile returns the language of a file of this name, or nil.
func languageOfFile(path string) *header.Rules {
	lexer := role.Language(path, "")
	at := slices.IndexFunc(languages, func(l *header.Rules) bool { return l.Reads(path, lexer) })
	if at < 0 {
		return nil
	}
	return languages[at]
}

// languageOf chooses by the ecosystem or, for a package of none, by the language of most of its files.
func languageOf(releases ...*decl.Release) (chosen *header.Rules) {
	count := map[*header.Rules]int{}
	for _, r := range releases {
		for _, l := range languages {
			if l.Ecosystem == r.Package.Ecosystem {
				return l
			}
		}
		for _, f := range r.Files {
			l := languageOfFile(f.Path)
			if l == nil {
				continue
			}
			count[l]++
			if count[l] > count[chosen] {
				chosen = l
			}
		}
	}
	return chosen
}
