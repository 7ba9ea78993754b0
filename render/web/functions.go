package web

import (
	"html/template"

	"github.com/dustin/go-humanize"
)

// templateFunctions are the functions that every template can call.
func templateFunctions() template.FuncMap {
	return template.FuncMap{"number": number, "count": count, "size": byteSize}
}

// number groups digits: "125,583".
func number(n int) string { return humanize.Comma(int64(n)) }

// count gives a number with a noun whose plural ends in s: "1 line", "2 lines".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(n) + " " + noun
}

func byteSize(n int64) string { return humanize.Bytes(uint64(n)) }
