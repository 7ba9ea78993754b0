package token

import (
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

type class uint8

const (
	mark class = iota
	letter
	digit
	blank
)

// classes counts every byte past ASCII as a letter, as identifiers do.
var classes = func() (table [256]class) {
	for b := range table {
		switch {
		case b|0x20 >= 'a' && b|0x20 <= 'z', b == '_', b == '$', b >= utf8.RuneSelf:
			table[b] = letter
		case b >= '0' && b <= '9':
			table[b] = digit
		case b == ' ', b == '\t':
			table[b] = blank
		}
	}
	return table
}()

// IsWordByte reports whether b can be part of an identifier or a number.
func IsWordByte(b byte) bool { return classes[b]-letter <= digit-letter }

// IsWordRune is IsWordByte for the functions of package strings.
func IsWordRune(r rune) bool { return r >= utf8.RuneSelf || IsWordByte(byte(r)) }

// WordSize returns how many bytes of an identifier or a number text starts with.
func WordSize(text string) (size int) {
	for size < len(text) && IsWordByte(text[size]) {
		size++
	}
	return size
}

func wordSizeAtEnd(text string) (size int) {
	for size < len(text) && IsWordByte(text[len(text)-1-size]) {
		size++
	}
	return size
}

// IsWord reports whether a piece from AppendWords is a word, and not blanks or a mark.
func IsWord(word string) bool { return word != "" && classOf(word) == letter }

// AppendWords cuts text into words, runs of blanks and single marks, which together
// are the text. No cut falls inside what a reader sees as one character.
func AppendWords(words []string, text string) []string {
	for at := 0; at < len(text); {
		end := asciiWordEnd(text, at)
		if text[at] >= utf8.RuneSelf || end < len(text) && text[end] >= utf8.RuneSelf {
			end = wideWordEnd(text, at)
		}
		words = append(words, text[at:end])
		at = end
	}
	return words
}

func asciiWordEnd(text string, at int) int {
	switch classes[text[at]] {
	case mark:
		return at + 1
	case blank:
		return at + IndentSize(text[at:])
	}
	for at < len(text) && text[at] < utf8.RuneSelf && IsWordByte(text[at]) {
		at++
	}
	return at
}

func wideWordEnd(text string, at int) int {
	for kind := classOf(text[at:]); ; {
		character, _, _, _ := uniseg.FirstGraphemeClusterInString(text[at:], -1)
		at += len(character)
		if kind == mark || at == len(text) || classOf(text[at:]) != kind {
			return at
		}
	}
}

// classOf classes the first character of text, with digits as letters.
func classOf(text string) class {
	// Scripts from here on put no spaces between words, so each character is marked alone.
	const firstIdeograph = 0x2e80
	if text[0] >= utf8.RuneSelf {
		if r, _ := utf8.DecodeRuneInString(text); r >= firstIdeograph || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return mark
		}
	}
	if IsWordByte(text[0]) {
		return letter
	}
	return classes[text[0]]
}

// Bare returns a line without its indentation, its trailing blanks and its line end.
func Bare(line string) string {
	line = line[IndentSize(line):]
	end := len(line)
	for end > 0 && (line[end-1] == '\n' || line[end-1] == '\r' || classes[line[end-1]] == blank) {
		end--
	}
	return line[:end]
}

// IndentSize returns how many spaces and tabs a line starts with.
func IndentSize(line string) (size int) {
	for len(line) >= size+4 && line[size:size+4] == "    " {
		size += 4
	}
	for size < len(line) && classes[line[size]] == blank {
		size++
	}
	return size
}

var bracketSteps = [256]int8{'(': 1, '[': 1, '{': 1, ')': -1, ']': -1, '}': -1}

// BracketStep returns 1 for an opening bracket, -1 for a closing one, and else 0.
func BracketStep(b byte) int { return int(bracketSteps[b]) }
