package token

import (
	"slices"
	"strings"
)

// A Reading is all that the lexer has to say of a text.
type Reading struct {
	Spans []Span
	// Verbatim lists, in no order, the stretches in which every byte may matter although their
	// spans do not say so: a comment that a tool obeys, or a YAML value of several lines.
	Verbatim []Span
	// Doubt is the offset from which the lexer may have lost its way, or else past the end of the
	// text. From there on nothing is called prose, and the other spans are good for colour only.
	Doubt int
}

// doubt gives up on the text from the offset on.
func (x *lexer) doubt(from int) { x.Doubt = min(x.Doubt, from) }

func (x *lexer) verbatim(start, end int) {
	x.Verbatim = append(x.Verbatim, Span{Start: uint32(start), End: uint32(end)})
}

// guess notes that what stands here can be read in two ways. If the rest of the line has none of the
// openers, the two readings agree again where it ends, and only this line is affected.
func (x *lexer) guess(openers ...string) {
	if x.at < x.guessedUntil {
		return
	}
	x.guessedUntil = x.lineEnd(x.at)
	rest := Bare(x.text[x.at:x.guessedUntil])
	// In code within a string, a brace that is miscounted ends the code in the wrong place.
	if ContainsAny(rest, openers...) || strings.HasSuffix(rest, `\`) || x.depth > 0 && strings.ContainsAny(rest, "{}") {
		x.doubt(x.at)
	} else if strings.ContainsAny(rest, `"'#`) || strings.Contains(rest, "//") {
		x.verbatim(x.at, x.guessedUntil)
	}
}

// spend accounts for bytes that are read and then read again, and reports whether the lexer
// can afford more. It keeps the time linear: when the budget is gone, the rest is in doubt.
func (x *lexer) spend(bytes int) bool {
	const rereadings = 16
	x.spent += bytes
	if x.spent > rereadings*len(x.text)+1<<16 {
		x.doubt(x.at)
		return false
	}
	return true
}

// review finds the comments that are more than prose, once the spans are known.
func (x *lexer) review() {
	for _, span := range x.Spans {
		if span.Kind == Comment || span.Kind == Name && x.text[span.Start] == '/' { // Go's orders
			x.reviewComment(int(span.Start), int(span.End))
		}
	}
	if x.check != nil {
		x.check(x)
	}
	if x.Doubt < len(x.text) {
		x.Spans = slices.DeleteFunc(x.Spans, func(s Span) bool { return s.Kind.IsProse() && int(s.End) > x.Doubt })
	}
}

func (x *lexer) reviewComment(start, end int) {
	before, startsLine := x.lineAbove(start)
	// A backslash joins two lines, and a comment on either is part of the other.
	if startsLine && strings.HasSuffix(before, `\`) && KindAt(x.Spans, len(before)-1) != Comment {
		x.verbatim(start, end)
	}
	// An order beside code is on a line that is code anyway, and whose indentation is free.
	if len(x.orders) == 0 || !startsLine || !x.endsLine(end) {
		return
	}
	comment := x.text[start:end]
	for _, order := range x.orders {
		if opening, isOpening := strings.CutPrefix(order, "^"); isOpening && strings.HasPrefix(comment, opening) {
			x.verbatim(start, end)
		} else if !isOpening && strings.Contains(comment, order) {
			x.verbatimLines(start, comment, order)
		}
	}
}

func (x *lexer) verbatimLines(start int, comment, order string) {
	for line := range strings.Lines(comment) {
		if strings.Contains(line, order) {
			x.verbatim(start, start+len(Bare(line)))
		}
		start += len(line)
	}
}

// lineAbove reports whether only blanks stand before the offset on its line, and returns the text
// up to the last mark or word of the line above.
func (x *lexer) lineAbove(at int) (before string, startsLine bool) {
	before, startsLine = strings.CutSuffix(trimBlanks(x.text[:at]), "\n")
	return trimBlanks(strings.TrimSuffix(before, "\r")), startsLine || before == ""
}

// endsLine reports whether only blanks follow the offset on its line.
func (x *lexer) endsLine(at int) bool {
	for at < len(x.text) && x.text[at] != '\n' && IsSpace(x.text[at]) {
		at++
	}
	return at == len(x.text) || x.text[at] == '\n'
}

func trimBlanks(text string) string {
	for text != "" && classes[text[len(text)-1]] == blank {
		text = text[:len(text)-1]
	}
	return text
}

var withoutDashes = strings.NewReplacer("-", "", "_", "")

// checkCoding reads the comment on one of the first two lines by which a Python or Ruby file names its
// encoding. In one such as UTF-7 or Shift JIS, other bytes than ours end a comment or a string.
func checkCoding(x *lexer) {
	start := 0
	for range 2 {
		end := x.lineEnd(start)
		line := strings.ToLower(x.text[start:min(end, start+1<<12)])
		_, comment, _ := strings.Cut(line, "#")
		for _, rest := range strings.Split(comment, "coding")[1:] {
			name, declares := strings.CutPrefix(strings.ReplaceAll(Bare(rest), "=", ":"), ":")
			name = withoutDashes.Replace(Bare(name))
			if declares {
				x.verbatim(start, end)
				if !hasAnyPrefix(name, "utf8", "ascii", "usascii", "latin", "iso8859", "cp125", "windows125", "binary") {
					x.doubt(start)
				}
			}
		}
		if len(line) < end-start && strings.Contains(x.text[start:end], "coding") {
			x.doubt(start)
		}
		start = min(end+1, len(x.text))
	}
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
