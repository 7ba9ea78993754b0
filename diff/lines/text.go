// Package lines finds the differences between two sequences, and cuts them into git's hunks.
//
// The differ works in stages: intern the items as integers, set aside those that cannot
// match, search with Myers' algorithm, and slide each block to a natural edge.
// Lines and positions count from zero throughout.
package lines

import (
	"slices"
	"strings"
)

// A Text is a string with an index of its lines. A line ends after its LF; a CR is content.
type Text struct {
	data   string
	starts []uint32 // of each line, then the end of the data
}

// Split indexes the lines of data, which must be under 4 GiB.
func Split(data string) Text {
	starts := make([]uint32, 1, strings.Count(data, "\n")+2)
	for at := 0; at < len(data); {
		if length := strings.IndexByte(data[at:], '\n'); length >= 0 {
			at += length + 1
		} else {
			at = len(data)
		}
		starts = append(starts, uint32(at))
	}
	return Text{data, starts}
}

// Len returns the number of lines.
func (t Text) Len() int { return max(len(t.starts)-1, 0) }

// Line returns line i with its LF, which only the last line can lack.
func (t Text) Line(i int) string { return t.data[t.starts[i]:t.starts[i+1]] }

// Slice returns the lines from first up to end as one string.
func (t Text) Slice(first, end int) string {
	if first == end {
		return ""
	}
	return t.data[t.starts[first]:t.starts[end]]
}

// Offset returns the byte at which line i starts. Offset(Len()) is the end of the text.
func (t Text) Offset(i int) int { return int(t.starts[i]) }

// LineAt returns the line that holds the byte at offset.
func (t Text) LineAt(offset int) int {
	after, _ := slices.BinarySearch(t.starts, uint32(offset)+1)
	return after - 1
}

func (t Text) String() string { return t.data }
