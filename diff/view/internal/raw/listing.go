package raw

import (
	"encoding/hex"
	"strconv"
	"strings"

	"diffpress/content/tree"
)

// A Listing is a text that is written line by line, up to a limit in bytes.
type Listing struct {
	Limit int
	Lines int
	text  strings.Builder
	spent int
}

// Spend counts text that is made on the way, so that a few bytes which name a long constant
// many times cannot cost more than the limit.
func (l *Listing) Spend(size int) {
	l.spent += size
	if l.spent > l.Limit {
		panic(fault{ErrTooLong})
	}
}

// Line joins its parts, which must hold no line break.
func (l *Listing) Line(parts ...string) {
	size := 1
	for _, part := range parts {
		size += len(part)
	}
	l.Spend(size)
	l.text.Grow(size) // which doubles the room, where a write would add only a quarter
	for _, part := range parts {
		l.text.WriteString(part)
	}
	l.text.WriteByte('\n')
	l.Lines++
}

func (l *Listing) String() string { return l.text.String() }

// Word returns a name as it is if nothing in it could pass for a listing's own syntax, and else quoted.
func Word(name string) string {
	for i := range len(name) {
		if b := name[i]; b <= ' ' || b > '~' || b == '"' || b == '\\' || b == ',' || b == '(' || b == ')' {
			return strconv.Quote(name)
		}
	}
	if name == "" {
		return `""`
	}
	return name
}

// Number writes n in decimal.
func Number[N int | int64 | uint64](n N) string { return strconv.FormatInt(int64(n), 10) }

// Digest gives the size of the parts together, and the first 160 bits of their SHA-256:
// short enough for a line, and too long for a publisher to find two contents that share it.
func Digest(parts ...string) string {
	sum := tree.Sum(parts...)
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	return Number(size) + " bytes sha256:" + hex.EncodeToString(sum[:20])
}
