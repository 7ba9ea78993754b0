package web

import (
	"html/template"
	"strings"

	"diffpress/render"
)

// markWords escapes a value, and puts the words that another value lacks in an element. So in a long
// list, such as a dependency's features, the few that came or went stand out. A value that is new has no marks.
func markWords(value, other, element string) template.HTML {
	known := map[string]bool{}
	for _, word := range splitWords(other) {
		known[word] = true
	}
	var marked strings.Builder
	for _, word := range splitWords(value) {
		shown := template.HTMLEscapeString(render.Visible(word))
		if other != "" && !known[word] && !strings.Contains(wordBreaks, word) {
			shown = "<" + element + ">" + shown + "</" + element + ">"
		}
		marked.WriteString(shown)
	}
	return template.HTML(marked.String())
}

const wordBreaks = " ,;()[]"

// splitWords returns the words and each break between them.
func splitWords(text string) (words []string) {
	for text != "" {
		end := strings.IndexAny(text, wordBreaks)
		if end < 0 {
			end = len(text)
		}
		end = max(end, 1)
		words = append(words, text[:end])
		text = text[end:]
	}
	return words
}
