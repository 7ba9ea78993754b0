package license

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A term is one word of a licence that says what it allows, with the place of the field that holds it.
type term struct {
	word       string
	start, end int
}

// terms leaves out line breaks, case, punctuation, the numbers of a list, and years, unless a year is a deadline.
func terms(text string) (found []term) {
	end := 0
	for field := range strings.FieldsSeq(text) {
		start := end + strings.Index(text[end:], field)
		end = start + len(field)
		if number := strings.Trim(field, "().*"); len(number) < min(len(field), 3) && isNumber(number) {
			continue
		}
		for _, word := range wordsOf(field) {
			isYear := len(word) == 4 && isNumber(word) && (word[:2] == "19" || word[:2] == "20") || word == "present"
			if !isYear || slices.ContainsFunc(found[max(0, len(found)-3):], isDeadline) {
				found = append(found, term{strings.Replace(word, "https", "http", 1), start, end})
			}
		}
	}
	return found
}

func spelled(text string) string {
	var words strings.Builder
	for _, t := range terms(text) {
		words.WriteString(t.word + " ")
	}
	return words.String()
}

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

func isDeadline(t term) bool {
	return slices.Contains([]string{"date", "until", "after", "before", "expires"}, t.word)
}

// endorser finds the holder where the BSD licence's third clause names it.
var endorser = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)neither\s+the\s+names?\s+of\s(.{1,80}?)\snor\s`)
})

// withoutHolders blanks what only says who holds the copyright, or repeats the licence's name.
// Every other byte keeps its offset.
func withoutHolders(text string) string {
	if at := endorser().FindStringSubmatchIndex(text); at != nil {
		if holder := text[at[2]:at[3]]; !slices.ContainsFunc(wordsOf(holder), statesTerms) {
			text = text[:at[2]] + strings.Repeat(" ", len(holder)) + text[at[3]:]
		}
	}
	var kept strings.Builder
	hasBegun := false
	for line := range strings.Lines(text) {
		if isHolder(line) || !hasBegun && isTitle(line) {
			line = strings.Repeat(" ", len(line))
		}
		hasBegun = hasBegun || strings.ContainsFunc(line, unicode.IsLetter)
		kept.WriteString(line)
	}
	return kept.String()
}

func isHolder(line string) bool {
	if title, holder, found := strings.Cut(line, "©"); found && isTitle(title) { // "MIT License © Someone"
		line = "©" + holder
	}
	words := wordsOf(line)
	namesHolder := strings.Contains(line, "©") || slices.Contains(words[:min(len(words), 3)], "copyright") ||
		slices.Equal(words, []string{"all", "rights", "reserved"})
	return namesHolder && !slices.ContainsFunc(words, statesTerms)
}

func statesTerms(word string) bool {
	return slices.Contains([]string{
		"not", "no", "may", "must", "shall", "only", "use", "used", "under", "notice", "permission", "license",
		"licensed", "prohibited", "forbidden", "commercial", "noncommercial", "except", "unless", "liable", "is", "are",
	}, word)
}

func isTitle(line string) bool {
	names := parseName(line).names
	return len(names) == 0 || len(names) == 1 && slices.Contains([]string{"mit", "bsd", "isc"}, names[0])
}

// Unmatched returns the index of the first text whose terms none of the others has, or -1.
// Texts match with the lines of their holders, which a rewrap can join to the terms, or without.
func Unmatched(texts, others []string) int {
	matched := make([]bool, len(texts))
	for _, spell := range []func(string) string{
		func(text string) string { return text },
		spelled,
		func(text string) string { return spelled(withoutHolders(text)) },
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

// A Difference is the first words that a text gained or, failing that, lost.
type Difference struct {
	IsLoss bool
	Words  string // as they stand in the new text, or for a loss in the old one
	Line   int    // of that text, from 1
}

// FirstDifference passes over the words that two texts begin with, and ends where they agree again.
func FirstDifference(old, new string) Difference {
	const mostQuoted = 16
	before, after := terms(withoutHolders(old)), terms(withoutHolders(new))
	for len(before) > 0 && len(after) > 0 && sameWord(before[0], after[0]) {
		before, after = before[1:], after[1:]
	}
	lost, gained := untilAgreement(before, after)
	found := Difference{IsLoss: gained == 0}
	text := new
	changed := after[:gained]
	if found.IsLoss {
		text = old
		changed = before[:lost]
	}
	if len(changed) == 0 {
		return found
	}
	last := changed[min(len(changed), mostQuoted)-1]
	found.Words = strings.Join(strings.Fields(text[changed[0].start:last.end]), " ")
	if len(changed) > mostQuoted {
		found.Words += " …"
	}
	found.Line = strings.Count(text[:changed[0].start], "\n") + 1
	return found
}

func sameWord(a, b term) bool { return a.word == b.word }

// untilAgreement returns the fewest words to pass over in each text before a few in a row are the same, or both end.
// It looks as far as a long clause reaches, and past that gives all the words.
func untilAgreement(a, b []term) (inA, inB int) {
	const inARow, farthest = 4, 200
	for total := 1; total <= farthest; total++ {
		for i := max(0, total-len(b)); i <= min(total, len(a)); i++ {
			j := total - i
			if slices.EqualFunc(a[i:min(len(a), i+inARow)], b[j:min(len(b), j+inARow)], sameWord) {
				return i, j
			}
		}
	}
	return len(a), len(b)
}
