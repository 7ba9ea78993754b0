package signal

import (
	"path"
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// A dialect is a family of languages that spell things alike. Rules name several at once.
type dialect uint16

const (
	js dialect = 1 << iota
	python
	ruby
	golang
	rust
	jvm
	clang
	shell
	settings // data that code loads, in which only hosts matter

	dialectCount = iota
)

// languageOf returns the language in which a file would run, or nil for data and prose.
func languageOf(source *diff.Source) *token.Language {
	name := strings.ToLower(source.Path)
	switch extension := path.Ext(name); extension {
	case ".ps1", ".bat", ".cmd":
		return token.Shell
	case ".pth":
		return token.Python
	case ".groovy", ".scala", ".gradle":
		return token.Java
	case ".vue", ".svelte":
		return token.HTML
	case ".pyi":
		return nil
	case ".ts", ".mts", ".cts":
		if strings.HasSuffix(name, ".d"+extension) {
			return nil
		}
	}
	if source.Language == token.HTML || dialectOf(source.Language) == settings {
		return nil
	}
	return source.Language
}

func dialectOf(language *token.Language) dialect {
	switch language {
	case token.JavaScript, token.TypeScript, token.HTML:
		return js
	case token.Python:
		return python
	case token.Ruby:
		return ruby
	case token.Go:
		return golang
	case token.Rust:
		return rust
	case token.Java, token.Kotlin:
		return jvm
	case token.C, token.CPP:
		return clang
	case token.Shell:
		return shell
	}
	return settings
}

// inTestModule reports whether offset is in one of Rust's inline tests, which no dependent compiles.
func (p *program) inTestModule(offset int) bool {
	if p.dialect != rust {
		return false
	}
	if p.testModules == nil {
		p.testModules = []lines.Range{{}}
		for at := range occurrences(p.Text, "#[") {
			attribute, rest, _ := strings.Cut(p.Text[at:min(len(p.Text), at+200)], "]")
			heading, _, _ := strings.Cut(strings.TrimSpace(rest), "\n")
			forTests := attribute == "#[cfg(test)" || attribute == "#[test" || strings.HasPrefix(attribute, "#[cfg(all(test,")
			opensBlock := p.before(at, 1) == "" && strings.HasSuffix(strings.TrimSpace(heading), "{")
			if forTests && opensBlock && at >= p.testModules[len(p.testModules)-1].End && p.spanAt(at).Kind == token.Plain {
				body, _, _ := strings.Cut(p.Text[at:], "\n}")
				p.testModules = append(p.testModules, lines.Range{Start: at, End: at + len(body)})
			}
		}
	}
	at, _ := slices.BinarySearchFunc(p.testModules, offset, func(module lines.Range, offset int) int { return module.End - 1 - offset })
	return at < len(p.testModules) && p.testModules[at].Start <= offset
}
