package trace

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/content/tree"
)

// A segment ties a position in a build to one in a source. Columns count UTF-16 code units.
type segment struct {
	build, source position
	file          *tree.File // nil for code that comes from no file of the package
}

type position struct{ line, column int32 }

func (p position) compare(q position) int {
	return cmp.Or(cmp.Compare(p.line, q.line), cmp.Compare(p.column, q.column))
}

// digitValues has each digit of base 64 as its value plus one.
var digitValues = func() (values [256]uint8) {
	for i, digit := range []byte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/") {
		values[digit] = uint8(i + 1)
	}
	return values
}()

// appendSegments decodes mappings up to their end, or to the first fault in them.
func appendSegments(segments []segment, mappings string, files []*tree.File, start position) []segment {
	const shortest = len("AAAA,")
	segments = slices.Grow(segments, min(len(mappings)/shortest, strings.Count(mappings, ",")+strings.Count(mappings, ";"))+1)
	fields := [5]int32{start.column} // column, source, its line, its column, name
	line := start.line
	field := 0
	value := uint32(0)
	shift := 0
	for _, b := range []byte(mappings + ";") {
		if b == ',' || b == ';' {
			s := segment{build: position{line, fields[0]}, source: position{fields[2], fields[3]}}
			if field >= 4 && fields[1] >= 0 && int(fields[1]) < len(files) {
				s.file = files[fields[1]]
			}
			if field > 0 && (s.file != nil || len(segments) > 0 && segments[len(segments)-1].file != nil) {
				segments = append(segments, s)
			}
			field = 0
			if b == ';' {
				line++
				fields[0] = 0
			}
			continue
		}
		digit := int(digitValues[b]) - 1
		if digit < 0 || field == len(fields) || shift > 30 {
			break
		}
		value = value | uint32(digit&31)<<shift
		shift += 5
		if digit < 32 {
			fields[field] += int32(value>>1) * (1 - 2*int32(value&1))
			field++
			value = 0
			shift = 0
		}
	}
	return segments
}

// A walker turns ascending offsets of a script into positions, as maps count them.
type walker struct {
	text string
	at   int
	position
}

func (w *walker) to(offset int) position {
	for i, r := range w.text[w.at:offset] {
		switch {
		case r == '\n', r == '\u2028', r == '\u2029', r == '\r' && !strings.HasPrefix(w.text[w.at+i:], "\r\n"):
			w.position = position{w.line + 1, 0}
		case r > 0xffff:
			w.column += 2
		default:
			w.column++
		}
	}
	w.at = offset
	return w.position
}

// segmentAt returns the segment that covers a position of the build. One without a file claims nothing.
func (m *sourceMap) segmentAt(p position) segment {
	segments := m.segments()
	at, exact := slices.BinarySearchFunc(segments, p, func(s segment, p position) int { return s.build.compare(p) })
	if !exact {
		at--
	}
	if at < 0 || segments[at].build.line != p.line {
		return segment{}
	}
	return segments[at]
}
