package signal

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

const (
	// payloadRun is how many invisible characters in a row no emoji or script needs.
	payloadRun = 10
	// A gap of this many columns puts what follows past the edge of most screens.
	// Formatters align tables with gaps of up to widestAlignment.
	hidingGap, widestAlignment = 100, 200
	tabColumns                 = 4
)

func isDirectionControl(c rune) bool { return c >= 0x202a && c <= 0x202e || c >= 0x2066 && c <= 0x2069 }

func isInvisible(c rune) bool {
	return c == 0xad || c >= 0x34f && (unicode.In(c, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector, unicode.Bidi_Control, unicode.Join_Control) ||
		c == 0x180e || c == 0x200b || c >= 0x2060 && c <= 0x2064 || c == 0xfeff || c >= 0xe0000 && c <= 0xe007f)
}

// invisibleCharacters reports characters that reorder a line or take no room in it.
func (s *scanner) invisibleCharacters(within lines.Range) {
	text := s.Text[:within.End]
	for at := skipASCII(text, within.Start); at < len(text) && !s.done; at = skipASCII(text, at) {
		start := at
		count := 0
		control := rune(0)
		first, size := utf8.DecodeRuneInString(text[at:])
		for c := first; isInvisible(c); c, size = utf8.DecodeRuneInString(text[at:]) {
			at += size
			count++
			if isDirectionControl(c) && control == 0 {
				control = c
			}
		}
		switch {
		case unicode.Is(unicode.Zs, first): // no-break and other blanks, which JavaScript accepts
			at = len(text) - len(strings.TrimLeftFunc(text[at:], func(c rune) bool { return unicode.Is(unicode.Zs, c) }))
			s.gap(start, at, utf8.RuneCountInString(text[start:at]))
		case count == 0:
			at += size
		case control != 0 && s.reorders(start, control):
			s.note(directionControls, s.surroundings(start, at), fmt.Sprintf("U+%04X", control), start, at)
		case count >= payloadRun || control == 0 && s.conceals(start, at, first):
			s.note(invisibleText, s.surroundings(start, at), fmt.Sprintf("U+%04X", first), start, at)
		}
	}
}

func skipASCII(text string, at int) int {
	for ; at+8 <= len(text); at += 8 {
		if b := text[at : at+8]; (b[0]|b[1]|b[2]|b[3]|b[4]|b[5]|b[6]|b[7])&utf8.RuneSelf != 0 {
			break
		}
	}
	for at < len(text) && text[at] < utf8.RuneSelf {
		at++
	}
	return at
}

// reorders excuses a direction control that serves right-to-left text, or is an item in a table of characters.
func (s *scanner) reorders(at int, control rune) bool {
	span := s.SpanAt(at)
	if !span.Kind.IsQuoted() && !span.Kind.IsProse() {
		return true
	}
	near := s.Text[max(int(span.Start), at-40):min(int(span.End), at+40)]
	overrides := control == 0x202d || control == 0x202e
	if !overrides && strings.ContainsFunc(near, func(c rune) bool {
		return unicode.In(c, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko)
	}) {
		return false
	}
	inTable := span.Kind == token.Regexp || span.Kind == token.String && !strings.ContainsFunc(s.Before(at, 2)+s.After(at, 5), isASCIILetter)
	return !inTable || len(s.Lines.Line(s.Lines.LineAt(at))) < diff.LongLine
}

// conceals reports whether an invisible character is part of the code, or makes a plain
// word in a string differ from what it looks like. In comments it is a leftover of pasting.
func (s *scanner) conceals(start, end int, c rune) bool {
	before, _ := utf8.DecodeLastRuneInString(s.Text[:start])
	after, _ := utf8.DecodeRuneInString(s.Text[end:])
	switch kind := s.SpanAt(start).Kind; {
	case kind.IsProse(), kind == token.Regexp, c == 0xfeff && (start == 0 || before == '\n'):
		return false
	case kind == token.String:
		atEdge := isASCIILetter(before) && strings.ContainsRune("\"'`", after) || strings.ContainsRune("\"'`", before) && isASCIILetter(after)
		inSentence := strings.Contains(s.Before(start, min(20, start-int(s.SpanAt(start).Start))), " ")
		inWord := isASCIILetter(before) && isASCIILetter(after) || atEdge && !inSentence
		return inWord && c != 0xad && !unicode.Is(unicode.Bidi_Control, c)
	}
	return before < utf8.RuneSelf || after < utf8.RuneSelf && !unicode.In(c, unicode.Variation_Selector, unicode.Join_Control)
}

func isASCIILetter(c rune) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

// surroundings identifies a place by its text, within the string or comment if it is in one.
func (p *program) surroundings(start, end int) string {
	const size = 24
	from, to := size, size
	if span := p.SpanAt(start); span.Kind != token.Plain {
		from = min(size, start-int(span.Start))
		to = max(0, min(size, int(span.End)-end))
	}
	return fingerprint(strings.TrimSpace(p.Before(start, from)), p.Text[start:end], strings.TrimSpace(p.After(end, to)))
}

// pushedAside reports code that stands after a gap wider than a screen. No such gap
// fits between two samples, so most bytes are never looked at.
func (s *scanner) pushedAside(within lines.Range) {
	const step = hidingGap / tabColumns / 2
	isGap := func(at int) bool { return s.Text[at] == ' ' || s.Text[at] == '\t' }
	for at := within.Start; at+step < within.End && !s.done; at += step {
		if !isGap(at) || !isGap(at+step) || !isGap(at+step/2) {
			continue
		}
		start, end := at, at
		for start > 0 && isGap(start-1) {
			start--
		}
		for end < len(s.Text) && isGap(end) {
			end++
		}
		s.gap(start, end, columns(s.Text[start:end]))
		at = max(at, end-step)
	}
}

func (s *scanner) gap(start, end, width int) {
	if width >= hidingGap && s.hidesCode(start, end, width) {
		s.note(pushedCode, fingerprint(strings.TrimSpace(s.After(end, 200))), fmt.Sprintf("%d columns", width), end, end+1)
	}
}

func columns(blanks string) int { return len(blanks) + (tabColumns-1)*strings.Count(blanks, "\t") }

func (s *scanner) hidesCode(start, end, width int) bool {
	if strings.Trim(s.After(end, 4), "\r\\") == "" || s.SpanAt(start).Kind != token.Plain || s.SpanAt(end).Kind.IsProse() {
		return false
	}
	if width > widestAlignment+hidingGap {
		return true
	}
	// Deep nesting and aligned tables show in the lines around.
	line := s.Lines.LineAt(start)
	column := end - s.Lines.Offset(line)
	for near := max(0, line-3); near <= min(line+3, s.Lines.Len()-1); near++ {
		text := s.Lines.Line(near)
		head := text[:min(len(text), diff.LongLine)]
		indent := columns(head[:len(head)-len(strings.TrimLeft(head, " \t"))])
		nested := start == s.Lines.Offset(line) && indent > width-hidingGap/2
		aligned := column < len(text) && text[column-1] == ' ' && text[column] != ' ' && width <= widestAlignment
		if near != line && (nested || aligned) {
			return false
		}
	}
	return start > s.Lines.Offset(line) || width > widestAlignment-hidingGap/2
}
