package sheet

import (
	"encoding/binary"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// A row's styles are varints: length<<styleBits | style for each stretch of its bytes, then its ending.
// The theme's blocks.js and row.js read them.
const (
	plain = iota
	comment
	literal
	numeral
	keyword
	name
	escape     // one character that cannot be seen, or one byte that is not UTF-8
	marked     = 8
	styleBits  = 4
	styleLimit = 1 << styleBits
)

// The endings, which are below styleLimit because no stretch is empty.
const (
	endsLine = iota // an LF follows
	continues
	endsFile // without an LF
)

// knownPairs bounds the results that a painter remembers.
const knownPairs = 8192

var kindStyles = [...]byte{
	token.Comment: comment, token.Doc: comment, token.String: literal, token.Regexp: literal,
	token.Number: numeral, token.Keyword: keyword, token.Name: name,
}

// A painter works out the styles of rows. It serves one goroutine.
type painter struct {
	words  diff.WordDiffer
	known  map[[2]string][]lines.Edit
	styles []byte
	marks  [2][]lines.Range // changed words, as ascending offsets in each side's text
}

// markWords finds the changed words of a paired step, for the calls of paint that follow.
func (p *painter) markWords(s *Sheet, step Step) {
	p.marks[diff.Old], p.marks[diff.New] = p.marks[diff.Old][:0], p.marks[diff.New][:0]
	if !step.Paired {
		return
	}
	for i := range step.Old.Len() {
		oldRow, newRow := step.Old.Start+i, step.New.Start+i
		old, new := s.Rows[diff.Old].Slice(oldRow, oldRow+1), s.Rows[diff.New].Slice(newRow, newRow+1)
		oldAt, newAt := s.Rows[diff.Old].Offset(oldRow), s.Rows[diff.New].Offset(newRow)
		for _, e := range p.diffWords(old, new) {
			// The byte before the edit tells a property from a variable.
			if s.ignoresNames && diff.OnlyRenames(old[max(e.Old.Start-1, 0):e.Old.End], new[max(e.New.Start-1, 0):e.New.End]) {
				continue
			}
			p.marks[diff.Old] = append(p.marks[diff.Old], lines.Range{Start: oldAt + e.Old.Start, End: oldAt + e.Old.End})
			p.marks[diff.New] = append(p.marks[diff.New], lines.Range{Start: newAt + e.New.Start, End: newAt + e.New.End})
		}
	}
}

// diffWords remembers recent results, since generated code changes the same lines over and over.
func (p *painter) diffWords(old, new string) []lines.Edit {
	if token.Bare(old) == token.Bare(new) {
		return p.words.Diff(old, new) // quicker than looking it up
	}
	edits, known := p.known[[2]string{old, new}]
	if !known {
		if p.known == nil || len(p.known) == knownPairs {
			p.known = map[[2]string][]lines.Edit{}
		}
		edits = slices.Clone(p.words.Diff(old, new))
		p.known[[2]string{old, new}] = edits
	}
	return edits
}

// paint appends the styles of some rows, in one pass over their bytes, spans and marks.
func (p *painter) paint(s *Sheet, side diff.Side, span lines.Range) {
	rows, marks := s.Rows[side], p.marks[side]
	text, spans, at := rows.Text, rows.Spans(), rows.Offset(span.Start)
	spans = spans[sort.Search(len(spans), func(i int) bool { return int(spans[i].End) > at }):]
	odd := -1 // the next byte that may need an escape
	for row := span.Start; row < span.End; row++ {
		next := rows.Offset(row + 1)
		end, ending := next, continues
		if text[end-1] == '\n' {
			end, ending = end-1, endsLine
		} else if end == len(text) {
			ending = endsFile
		}
		for at < end {
			for len(spans) > 0 && int(spans[0].End) <= at {
				spans = spans[1:]
			}
			for len(marks) > 0 && (marks[0].End <= at || marks[0].Len() == 0) {
				marks = marks[1:]
			}
			stop, style := end, plain
			if len(spans) > 0 {
				if start := int(spans[0].Start); start > at {
					stop = min(stop, start)
				} else {
					stop, style = min(stop, int(spans[0].End)), int(kindStyles[spans[0].Kind])
				}
			}
			if len(marks) > 0 {
				if marks[0].Start > at {
					stop = min(stop, marks[0].Start)
				} else {
					stop, style = min(stop, marks[0].End), style|marked
				}
			}
			if odd < at {
				odd = nextInvisible(text, at, rows.Offset(span.End))
			}
			if odd == at {
				_, size := utf8.DecodeRuneInString(text[at:end])
				stop, style = at+size, style&marked|escape
			} else {
				stop = min(stop, odd)
			}
			p.styles = binary.AppendUvarint(p.styles, uint64((stop-at)<<styleBits|style))
			at = stop
		}
		p.styles, at = append(p.styles, byte(ending)), next
	}
}

// nextInvisible returns the offset of the first character from at on that needs an escape, or end.
func nextInvisible(text string, at, end int) int {
	for at < end {
		if at+8 <= end && allPrintable(text[at:at+8]) {
			at += 8
		} else if b := text[at]; b-' ' < 0x7f-' ' || b == '\n' || b == '\t' {
			at++
		} else if r, size := utf8.DecodeRuneInString(text[at:end]); size == 1 || isInvisible(r, text[:at]) {
			return at
		} else {
			at += size
		}
	}
	return end
}

// allPrintable reports whether eight bytes all lie from ' ' to '~'.
func allPrintable(eight string) bool {
	const ones = 0x0101010101010101
	word := binary.LittleEndian.Uint64([]byte(eight))
	return ((word-' '*ones)|(word+ones)|word)&(0x80*ones) == 0
}

// isInvisible spares one joiner or variation selector after a visible character beyond ASCII, as in an emoji.
func isInvisible(r rune, before string) bool {
	if r == '\u200c' || r == '\u200d' || unicode.Is(unicode.Variation_Selector, r) {
		if r == '\u200d' {
			before = strings.TrimSuffix(before, "\ufe0f")
		}
		last, size := utf8.DecodeLastRuneInString(before)
		return size <= 1 || !unicode.IsGraphic(last) || unicode.Is(unicode.Variation_Selector, last)
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Z, unicode.Other_Default_Ignorable_Code_Point)
}
