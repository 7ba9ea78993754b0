// Package phrase words numbers, names and lists alike for findings and for every presenter.
package phrase

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Number groups digits: "125,583".
func Number(n int) string { return humanize.Comma(int64(n)) }

// Count gives a number with a noun whose plural ends in s: "1 line", "2 lines".
func Count(n int, noun string) string { return CountOf(n, noun, noun+"s") }

// CountOf gives a number with the words for one or for several: "1 binary is", "2 binaries are".
func CountOf(n int, one, several string) string {
	if n == 1 {
		return "1 " + one
	}
	return Number(n) + " " + several
}

// longestQuote is in bytes.
const longestQuote = 200

// Quote sets a stranger's text off from ours, with “quotation marks” that nothing in it can close.
// Presenters show it as code. A long text is cut.
func Quote(text string) string {
	if len(text) > longestQuote {
		text = strings.ToValidUTF8(text[:longestQuote], "") + "…"
	}
	return "“" + strings.ReplaceAll(text, "”", `\u{201d}`) + "”"
}

// Series lists the first few of total items: "a, b and c", or "a, b and 7 more".
func Series(first []string, total int) string {
	if more := total - len(first); more > 0 {
		first = append(slices.Clip(first), Number(more)+" more")
	}
	return english.WordSeries(first, "and")
}

// QuotedSeries is Series for a stranger's names.
func QuotedSeries(first []string, total int) string {
	quoted := make([]string, len(first))
	for i, name := range first {
		quoted[i] = Quote(name)
	}
	return Series(quoted, total)
}
