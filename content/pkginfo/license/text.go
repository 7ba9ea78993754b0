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

// SplitNotices parts a licence file into the package's own licence, and the notices of code that it bundles.
// Those begin at a heading that says so, after a well-known text.
func SplitNotices(text string) (own, notices string) {
	const longestHeading = 8 // words
	if Recognise(text) == "" {
		return text, ""
	}
	at := 0
	isSetOff := false // by an empty line or a rule
	for line := range strings.Lines(text) {
		words := wordsOf(line)
		heading := " " + strings.Join(words, " ") + " "
		isAboutOthers := strings.Contains(heading, " bundled ") || strings.Contains(heading, " vendored ") ||
			strings.Contains(heading, " third party ")
		if isAboutOthers && isSetOff && len(words) <= longestHeading && Recognise(text[:at]) != "" {
			return text[:at], text[at:]
		}
		at += len(line)
		isSetOff = len(words) == 0
	}
	return text, ""
}

// restrictive are the well-known licences that ask more of a user than to keep a notice.
var restrictive = []string{"BUSL", "SSPL", "Elastic", "FSL", "PolyForm", "AGPL", "LGPL", "GPL", "MPL", "EPL"}

// Restrictive returns the names of the well-known licences in a text that ask more of a user than to keep a notice.
func Restrictive(text string) (names []string) {
	words := strings.Join(wordsOf(text), " ")
	for _, known := range phrases {
		if slices.Contains(restrictive, known[1]) && strings.Contains(words, known[0]) {
			names = append(names, known[1])
		}
	}
	return slices.Compact(names)
}
