package signal

import (
	"path"
	"strings"

	"diffpress/diff"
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
