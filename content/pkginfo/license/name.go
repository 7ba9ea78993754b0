// Package license tells whether two names or two texts are those of the same licence.
package license

import (
	"slices"
	"strings"
	"sync"
)

// Separator joins the values that one declaration has, such as a gem's licences. It says neither "and" nor "or".
const Separator = " | "

// A license is a declaration in one spelling: a name, or several joined by an operator.
type license struct {
	names    []string // sorted, without filler
	versions []string
	orLater  bool

	operator string // "and", "or", or "|" for a list
	parts    []license
}

// Same reports whether two declarations are spellings of one licence, such as "Apache 2.0" and
// "Apache-2.0". Order does not count. A name without a version matches that name with any, and a list
// matches either operator.
func Same(a, b string) bool { return a == b || parse(a).equals(parse(b)) }

// IsAmong reports whether each licence of a list of texts is one that the declaration names.
func IsAmong(texts, declared string) bool {
	choices := parse(declared).leaves()
	for _, text := range parse(texts).leaves() {
		isBasis := func(choice license) bool {
			choice.orLater = false // which no text says of itself
			return text.equals(choice)
		}
		if !slices.ContainsFunc(choices, isBasis) {
			return false
		}
	}
	return true
}

func (l license) leaves() (leaves []license) {
	if l.parts == nil {
		return []license{l}
	}
	for _, part := range l.parts {
		leaves = append(leaves, part.leaves()...)
	}
	return leaves
}

func (l license) equals(other license) bool {
	if l.parts == nil && other.parts == nil {
		return slices.Equal(l.names, other.names) && (l.versions == nil || other.versions == nil ||
			slices.Equal(l.versions, other.versions) && l.orLater == other.orLater)
	}
	if l.operator != other.operator && l.operator != "|" && other.operator != "|" {
		return false
	}
	mine := l.parts
	theirs := other.parts
	if l.operator != other.operator {
		mine = l.leaves()
		theirs = other.leaves()
	}
	covers := func(all, some []license) bool {
		return !slices.ContainsFunc(some, func(part license) bool { return !slices.ContainsFunc(all, part.equals) })
	}
	return covers(mine, theirs) && covers(theirs, mine)
}

// abbreviations also take the words "and" and "or" out of names.
var abbreviations = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(
		"library or lesser general public", "lgpl", "affero general public", "agpl", "lesser general public", "lgpl",
		"general public", "gpl", "mozilla public", "mpl", "eclipse public", "epl", "python software foundation", "psf",
		"historical permission notice and disclaimer", "hpnd", "common development and distribution", "cddl",
		"boost software", "bsl", "iscl", "isc", "mit-0", "mit0", "gplv", "gpl ", "apache2", "apache 2", "v2", "2", "v3", "3",
		"-or-later", "+", " or later", "+", " or any later", "+", "and/or", "or")
})

// parse reads an SPDX expression, or free text as far as it is like one.
func parse(declared string) license {
	const longest = 500 // which bounds the comparison of two
	if len(declared) > longest {
		return license{names: []string{declared}}
	}
	text := abbreviations().Replace(strings.Join(strings.Fields(strings.ToLower(declared)), " "))
	if !strings.Contains(text, "://") {
		text = strings.ReplaceAll(text, "/", " or ") // as older crates write it
	}
	return parseExpression(text)
}

func parseExpression(text string) license {
	for _, operator := range []string{"|", "or", "and"} { // from the loosest
		if operands := SplitOutsideBrackets(text, " "+operator+" "); len(operands) > 1 {
			l := license{operator: operator}
			for _, operand := range operands {
				if part := parseExpression(operand); part.operator == operator {
					l.parts = append(l.parts, part.parts...)
				} else {
					l.parts = append(l.parts, part)
				}
			}
			return l
		}
	}
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") {
		return parseExpression(text[1 : len(text)-1])
	}
	return parseName(text)
}

// SplitOutsideBrackets splits an expression at an operator, such as " or ", but not inside brackets.
func SplitOutsideBrackets(text, separator string) (parts []string) {
	depth := 0
	start := 0
	for at := range len(text) {
		switch text[at] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		if depth == 0 && at >= start && strings.HasPrefix(text[at:], separator) {
			parts = append(parts, text[start:at])
			start = at + len(separator)
		}
	}
	return append(parts, text[start:])
}

// isFiller reports whether a word is one that differs between spellings of a licence's name.
func isFiller(word string) bool {
	return strings.Contains(" the license licence licenses licensed software version v gnu clause only osi approved "+
		"new revised modified simplified 0 http https www org txt html php opensource expat dual ", " "+word+" ")
}

func parseName(text string) license {
	l := license{orLater: strings.Contains(text, "+")}
	for _, word := range wordsOf(text) {
		switch {
		case isFiller(word):
		case isNumber(word):
			l.versions = append(l.versions, word)
		default:
			l.names = append(l.names, word)
		}
	}
	slices.Sort(l.names)
	slices.Sort(l.versions)
	l.names = slices.Compact(l.names)
	l.versions = slices.Compact(l.versions)
	return l
}

// IsPlaceholder reports whether a field names no licence, as with "UNKNOWN" and "See LICENSE.txt".
func IsPlaceholder(value string) bool {
	lower := strings.ToLower(value)
	return strings.HasPrefix(lower, "see license in ") || strings.HasPrefix(lower, "copyright ") ||
		!slices.ContainsFunc(parseName(value).names, func(word string) bool {
			return !strings.Contains(" see in file files md rst unknown copying for details please refer to n a none "+
				"todo tbd included attached text terms ", " "+word+" ")
		})
}
