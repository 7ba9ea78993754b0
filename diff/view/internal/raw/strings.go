package raw

import (
	"slices"
	"strings"
)

const (
	// Shorter runs of printable bytes are mostly chance.
	shortestString = 6
	// Go and Rust store their strings end to end. A run is cut from this length on.
	longString = 100
)

// Strings collects the runs of printable ASCII in a binary's data.
type Strings struct {
	found  []string
	hinted map[string]bool
}

// SkipHinted leaves out a name that is listed as an import. Windows stores a number of two bytes
// before each, which changes with every version of the library and is often printable.
func (s *Strings) SkipHinted(name string) {
	if s.hinted == nil {
		s.hinted = map[string]bool{}
	}
	s.hinted[name] = true
}

func isPrintable(b byte) bool { return b-' ' < 0x7f-' ' || b == '\t' }

// Scan takes the strings of data. With wide, it also takes those in UTF-16, as Windows stores them.
func (s *Strings) Scan(data string, wide bool) {
	for at := 0; at < len(data); at++ {
		start := at
		for at < len(data) && isPrintable(data[at]) {
			at++
		}
		if at-start >= shortestString {
			s.add(data[start:at])
		} else if wide && at-start == 1 {
			end := start
			for end+1 < len(data) && isPrintable(data[end]) && data[end+1] == 0 {
				end += 2
			}
			if end-start >= 2*shortestString {
				s.add(strings.ReplaceAll(data[start:end], "\x00", ""))
				at = end - 1
			}
		}
	}
}

// add cuts a long run by the nearby bytes alone, so that both versions soon cut alike again after
// a change. It cuts only at a blank, which leaves addresses and paths whole.
func (s *Strings) add(run string) {
	isFiller := strings.Trim(run, run[:1]) == "" // as patchelf leaves where a table was
	if isFiller || s.hinted[run] || s.hinted[run[1:]] || s.hinted[run[2:]] {
		return
	}
	var recent uint32 // a hash whose top bits depend on the last eight bytes
	for at := 0; at < len(run) && len(run) > 2*longString; at++ {
		recent = recent<<4 + uint32(run[at])*0x9e3779b1
		if at >= longString/4 && run[at] == ' ' && recent>>29 == 0 {
			s.found = append(s.found, run[:at+1])
			run = run[at+1:]
			at = -1
		}
	}
	if looksWritten(run) {
		s.found = append(s.found, run)
	}
}

// looksWritten turns away the tables of numbers that happen to be printable: text has a word
// of three letters in one case or more, and an address has dots between digits.
func looksWritten(run string) bool {
	lower := 0
	upper := 0
	for i := range len(run) {
		switch b := run[i]; {
		case b-'a' < 26:
			lower++
			upper = 0
		case b-'A' < 26:
			lower = 0
			upper++
		default:
			lower = 0
			upper = 0
			if b == '.' && i > 0 && i+1 < len(run) && run[i-1]-'0' < 10 && run[i+1]-'0' < 10 {
				return true
			}
		}
		if max(lower, upper) >= 3 {
			return true
		}
	}
	return false
}

// List writes each string once, sorted, since a linker orders them as it likes.
func (s *Strings) List(out *Listing) {
	slices.Sort(s.found)
	for _, text := range slices.Compact(s.found) {
		out.Line(`string "`, escapes.Replace(text), `"`)
	}
}

// escapes does for printable ASCII what strconv.Quote does, several times sooner.
var escapes = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\t", `\t`)
