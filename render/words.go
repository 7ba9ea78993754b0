package render

import "github.com/dustin/go-humanize"

// Number groups digits: "125,583".
func Number(n int) string { return humanize.Comma(int64(n)) }

// Count gives a number with a noun whose plural ends in s: "1 line", "2 lines".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}
