package trace

import (
	"slices"
	"strings"
	"sync"

	"diffpress/diff"
	"diffpress/diff/token"
)

const (
	// shortestWord keeps most keywords and all of a minifier's names out of shingles.
	shortestWord = 4
	// denseLine is the number of words a line that makes a script minified.
	denseLine = 25
)

// A shingle is the hash of two words that follow each other.
type shingle = uint32

// A sketch is the shingles of a script's code, from one pass that needs no lexer.
type sketch struct {
	shingles [2][]shingle // by wording
	minified bool
}

// A wording says which words make shingles.
type wording int

const (
	allWords     wording = iota
	lastingWords         // after a dot or a quote, where a minifier leaves them alone
)

// shingleBuffers are where shingles are gathered, so that a sketch can keep a copy with no room to spare.
var shingleBuffers = sync.Pool{New: func() any { return new([2][]shingle) }}

func newSketch(text string) (s sketch) {
	found := shingleBuffers.Get().(*[2][]shingle)
	defer shingleBuffers.Put(found)
	var last [2]uint32
	add := func(w wording, word uint32) {
		hash := (last[w]*0x9e3779b1 ^ word) * 0x85ebca6b
		found[w] = append(found[w], hash^hash>>15)
		last[w] = word
	}
	s.minified = eachWord(text, func(hash uint32, before byte) {
		add(allWords, hash)
		if before == '.' || before == '"' || before == '\'' {
			add(lastingWords, hash)
		}
	})
	for w := range found {
		s.shingles[w] = slices.Clone(found[w])
		found[w] = found[w][:0]
	}
	return s
}

// eachWord visits the telling words of a script's code, and reports whether that is minified.
func eachWord(text string, visit func(hash uint32, before byte)) (minified bool) {
	words := 0
	lines := 1
	wordsBefore := 0
	for at, before := 0, byte('\n'); at < len(text); before, at = text[at], at+1 {
		switch b := text[at]; {
		case token.IsWordByte(b):
			start := at
			hash := uint32(0)
			for ; at < len(text) && token.IsWordByte(text[at]); at++ {
				hash = hash*31 + uint32(text[at])
			}
			switch word := text[start:at]; {
			case len(word) < shortestWord && !isDigit(b):
			case word == "require", word == "from", word == "import":
				at += specifierSize(text[at:])
			case word == "type":
				at += typeListSize(text[at:])
			case !isCompilersWord(word):
				visit(hash, before)
			}
			at--
			words++
		case b == '\n':
			if words > wordsBefore {
				lines++
				wordsBefore = words
			}
			at += helperSize(text[at+1:])
			at += token.IndentSize(text[at+1:])
		case b == '/' && token.IsSpace(before):
			at += commentSize(text[at:])
		}
	}
	return words > denseLine*lines
}

// sharedWords returns the share of a script's words that another has, if it has enough to tell and
// they are a fair part of the other's.
func sharedWords(part, whole string) float64 {
	found := map[uint32]bool{}
	others := map[uint32]bool{}
	shared := 0
	eachWord(part, func(hash uint32, _ byte) { found[hash] = true })
	eachWord(whole, func(hash uint32, _ byte) { others[hash] = true })
	for hash := range found {
		if others[hash] {
			shared++
		}
	}
	if shared < leastShingles || float64(shared) < leastWhole*float64(len(others)) {
		return 0
	}
	return float64(shared) / float64(len(found))
}

// isCompilersWord knows the common words that differ between the builds of one source.
func isCompilersWord(word string) bool {
	switch word {
	case "const", "export", "exports", "default", "function", "return", "this",
		"void", "0", "undefined", "null", "true", "false",
		"string", "number", "boolean", "unknown", "private", "public", "readonly":
		return true
	}
	return strings.HasPrefix(word, "__") || strings.HasPrefix(word, "import_") || strings.HasSuffix(word, "_1")
}

// specifierSize returns the length up to the end of a module's name that starts rest, or 0.
// Scripts that were written by hand often load the same modules, and a bundle loads none of its own.
func specifierSize(rest string) int {
	const longest = 200
	if len(rest) > 2 && (rest[1] == '"' || rest[1] == '\'') {
		if size := strings.IndexByte(rest[2:min(len(rest), longest)], rest[1]); size >= 0 {
			return size + len(`(""`)
		}
	}
	return 0
}

// typeListSize returns the length of the list of names that starts rest after "export type", or 0.
func typeListSize(rest string) int {
	const longest = 2000
	if !strings.HasPrefix(rest, " {") {
		return 0
	}
	return len(" {") + strings.IndexAny(rest[len(" {"):min(len(rest), longest)], "{}")
}

// helperSize returns the length, but for its last line end, of a compiler's helper that starts rest,
// or 0. Files that have nothing else in common share those.
func helperSize(rest string) (size int) {
	if strings.HasPrefix(rest, "var __") {
		for line := range strings.Lines(rest) {
			if size > 0 && line[0] != ' ' && line[0] != '}' || len(line) > diff.LongLine {
				break
			}
			size += len(line)
		}
	}
	return max(0, size-1)
}

// commentSize returns the offset of the last byte of the comment that starts rest, or 0.
func commentSize(rest string) int {
	size := len(rest)
	if strings.HasPrefix(rest, "//") {
		if end := strings.IndexByte(rest, '\n'); end >= 0 {
			size = end
		}
	} else if !strings.HasPrefix(rest, "/*") {
		return 0
	} else if end := strings.Index(rest, "*/"); end >= 0 {
		size = end + 2
	}
	return size - 1
}
