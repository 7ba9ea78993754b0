package lines

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Context is the number of unchanged lines that a hunk shows on each side of a change.
const Context = 3

// headingLimit is how many bytes of a line git puts in a hunk's header.
const headingLimit = 80

// A Range is the items from Start up to, but without, End.
type Range struct{ Start, End int }

// Len returns the number of items in the range.
func (r Range) Len() int { return r.End - r.Start }

// An Edit replaces a run of old items by a run of new ones. One of the two may be empty.
type Edit struct{ Old, New Range }

// A Hunk is edits that lie close together, with the unchanged lines around them.
type Hunk struct {
	Old, New Range
	Edits    []Edit
	Heading  string // the nearest line above that looks like the start of a definition
}

// Hunks groups the edits of old as git does.
func Hunks(old Text, edits []Edit) []Hunk {
	var hunks []Hunk
	heading, searched := "", 0
	for len(edits) > 0 {
		count := 1
		for count < len(edits) && edits[count].Old.Start-edits[count-1].Old.End <= 2*Context {
			count++
		}
		first, last := edits[0], edits[count-1]
		before, after := min(Context, first.Old.Start), min(Context, old.Len()-last.Old.End)
		start := first.Old.Start - before
		// Lines above the previous hunk were searched for it, which keeps this linear.
		for i := start - 1; i >= searched; i-- {
			if line := old.Line(i); startsDefinition(line[0]) {
				heading = trimHeading(line)
				break
			}
		}
		searched = start
		hunks = append(hunks, Hunk{
			Old:     Range{start, last.Old.End + after},
			New:     Range{first.New.Start - before, last.New.End + after},
			Edits:   edits[:count:count],
			Heading: heading,
		})
		edits = edits[count:]
	}
	return hunks
}

// Header returns the hunk's "@@" line, without a line end.
func (h Hunk) Header() string {
	header := "@@ -" + headerRange(h.Old) + " +" + headerRange(h.New) + " @@"
	if h.Heading != "" {
		header += " " + h.Heading
	}
	return header
}

func headerRange(r Range) string {
	switch r.Len() {
	case 0:
		return strconv.Itoa(r.Start) + ",0"
	case 1:
		return strconv.Itoa(r.End)
	}
	return strconv.Itoa(r.Start+1) + "," + strconv.Itoa(r.Len())
}

func startsDefinition(first byte) bool {
	return first|0x20 >= 'a' && first|0x20 <= 'z' || first == '_' || first == '$'
}

func trimHeading(line string) string {
	line = strings.TrimRight(line[:min(len(line), headingLimit)], " \t\r\n")
	for at := 0; at < len(line); {
		r, size := utf8.DecodeRuneInString(line[at:])
		if r == utf8.RuneError && size == 1 {
			return line[:at]
		}
		at += size
	}
	return line
}
