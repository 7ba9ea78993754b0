package uses

import (
	"path"
	"regexp"
	"strings"

	"diffpress/diff/token"
)

// isComponent reports whether a file is markup with scripts in it, as Vue, Svelte and Astro have.
func isComponent(name string) bool { return token.HasAnySuffix(name, ".vue", ".svelte", ".astro") }

var (
	// A script's attribute may hold a ">", as Vue's generic does. Comments are matched so as to be passed over.
	scriptElement = regexp.MustCompile(`(?is)<!--.*?-->|<script((?:\s(?:"[^"]*"|'[^']*'|[^"'>])*)?)>(.*?)</script\s*>`)
	frontMatter   = regexp.MustCompile(`(?s)\A\s*---(.*?)\n---`)
	scriptSyntax  = regexp.MustCompile(`\blang\s*=\s*["']?(tsx?)\b`)
)

// componentScripts returns the text with all but its scripts blanked, so that each line keeps its number.
func componentScripts(name, text string) (string, *token.Language) {
	lexer := token.JavaScript
	var kept strings.Builder
	done := 0
	keep := func(start, end int) {
		kept.WriteString(strings.Repeat("\n", strings.Count(text[done:start], "\n")))
		kept.WriteString(text[start:end] + ";")
		done = end
	}
	if path.Ext(name) == ".astro" {
		lexer = token.TypeScript
		if match := frontMatter.FindStringSubmatchIndex(text); match != nil {
			keep(match[2], match[3])
		}
	}
	for _, match := range scriptElement.FindAllStringSubmatchIndex(text, -1) {
		if match[4] < done {
			continue
		}
		if lang := scriptSyntax.FindStringSubmatch(text[match[2]:match[3]]); lang != nil {
			lexer = map[string]*token.Language{"ts": token.TypeScript, "tsx": token.TSX}[lang[1]]
		}
		keep(match[4], match[5])
	}
	return kept.String(), lexer
}
