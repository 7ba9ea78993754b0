package license

import (
	"slices"
	"strings"
	"unicode"
)

// Unknown is the value of a licence file that has none of the phrases.
const Unknown = "not a well-known licence"

// phrases tell the well-known texts apart. The phrase that comes first in a file
// wins, since the licences of bundled code follow the package's own.
var phrases = [][2]string{
	{"business source license", "BUSL"}, {"server side public license", "SSPL"}, {"elastic license", "Elastic"},
	{"functional source license", "FSL"}, {"polyform", "PolyForm"},
	{"gnu affero general public license", "AGPL"}, {"gnu lesser general public license", "LGPL"},
	{"gnu library general public license", "LGPL"}, {"gnu general public license", "GPL"},
	{"mozilla public license", "MPL"}, {"eclipse public license", "EPL"}, {"apache license", "Apache"},
	{"permission is hereby granted free of charge", "MIT"},
	{"redistribution and use in source and binary forms", "BSD"},
	{"distribute this software for any purpose with or without fee", "ISC"},
	{"free and unencumbered software", "Unlicense"}, {"creative commons", "Creative Commons"},
	{"ruby is copyrighted free software", "Ruby"},
	{"blue oak model license", "Blue Oak"}, {"boost software license", "BSL"},
	{"python software foundation license", "PSF"}, {"altered source versions must be plainly marked", "Zlib"},
}

func wordsOf(text string) []string {
	separates := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	return strings.FieldsFunc(strings.ToLower(text), separates)
}

// Recognise names a text by a phrase near its start, or returns "". The name only says what the
// text is based on: whether two texts have the same terms is told by their words.
func Recognise(text string) string {
	const head = 4000
	words := strings.Join(wordsOf(text[:min(len(text), head)]), " ")
	name := ""
	first := len(words)
	rest := ""
	for _, known := range phrases {
		if at := strings.Index(words, known[0]); at >= 0 && at < first {
			name = known[1]
			first = at
			rest = words[at+len(known[0]):]
		}
	}
	if after := strings.Fields(rest[:min(len(rest), 20)]); len(after) > 2 && after[0] == "version" {
		if len(after[2]) > 1 { // the GPL's title goes on with its date
			after[2] = "0"
		}
		name += "-" + after[1] + "." + after[2]
	}
	clauses, _, _ := strings.Cut(rest, "possibility of such damage")
	for _, form := range [][2]string{{"all advertising", "4"}, {"endorse or promote", "3"}, {"binary form must", "2"}} {
		if name == "BSD" && strings.Contains(clauses, form[0]) {
			name += "-" + form[1] + "-Clause"
		}
	}
	if strings.Contains(words, "commons clause") {
		name = strings.TrimSpace(name + " with Commons Clause")
	}
	return name
}

// terms returns the words of a licence that say what it allows. Line breaks, case, punctuation,
// the numbers of a list and years are not among them, unless a year is a deadline.
func terms(text string) (words []string) {
	for field := range strings.FieldsSeq(text) {
		if number := strings.Trim(field, "().*"); len(number) < min(len(field), 3) && isNumber(number) {
			continue
		}
		for _, word := range wordsOf(field) {
			isYear := len(word) == 4 && isNumber(word) && (word[:2] == "19" || word[:2] == "20") || word == "present"
			if !isYear || slices.ContainsFunc(words[max(0, len(words)-3):], isDeadline) {
				words = append(words, strings.Replace(word, "https", "http", 1))
			}
		}
	}
	return words
}

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

func isDeadline(word string) bool {
	return slices.Contains([]string{"date", "until", "after", "before", "expires"}, word)
}

// withoutHolders leaves out the lines that only say who holds the copyright, or repeat the licence's name.
func withoutHolders(text string) string {
	statesTerms := func(word string) bool {
		return slices.Contains([]string{
			"not", "no", "may", "must", "shall", "only", "use", "used", "under", "notice", "permission", "license",
			"licensed", "prohibited", "forbidden", "commercial", "noncommercial", "except", "unless", "liable", "is", "are",
		}, word)
	}
	var kept strings.Builder
	for line := range strings.Lines(text) {
		words := wordsOf(line)
		isHolder := strings.Contains(line, "©") || slices.Contains(words[:min(len(words), 3)], "copyright") ||
			slices.Equal(words, []string{"all", "rights", "reserved"})
		isHeading := kept.Len() == 0 && isTitle(line)
		if !isHeading && len(words) > 0 && (!isHolder || slices.ContainsFunc(words, statesTerms)) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

func isTitle(line string) bool {
	names := parseName(line).names
	return len(names) == 0 || len(names) == 1 && slices.Contains([]string{"mit", "bsd", "isc"}, names[0])
}

// FirstDifference quotes the first words that a text gained or, failing that, lost.
func FirstDifference(old, new string) (verb, words string) {
	const mostWords = 12
	before, after := terms(withoutHolders(old)), terms(withoutHolders(new))
	for len(before) > 0 && len(after) > 0 && before[0] == after[0] {
		before, after = before[1:], after[1:]
	}
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	verb = "now has"
	if len(after) == 0 {
		verb = "has lost"
		after = before
	}
	if len(after) > mostWords {
		after = append(after[:mostWords], "…")
	}
	return verb, strings.Join(after, " ")
}

// Unmatched returns the index of the first text whose terms none of the others has, or -1.
// Texts match with the lines of their holders, which a rewrap can join to the terms, or without.
func Unmatched(texts, others []string) int {
	matched := make([]bool, len(texts))
	for _, spell := range []func(string) string{
		func(text string) string { return text },
		func(text string) string { return strings.Join(terms(text), " ") },
		func(text string) string { return strings.Join(terms(withoutHolders(text)), " ") },
	} {
		if !slices.Contains(matched, false) {
			break
		}
		known := map[string]bool{}
		for _, other := range others {
			known[spell(other)] = true
		}
		for i, text := range texts {
			matched[i] = matched[i] || known[spell(text)]
		}
	}
	return slices.Index(matched, false)
}
