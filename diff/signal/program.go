package signal

import (
	"slices"
	"sort"
	"strings"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// A program is a text as the detectors see it: tokens that can be stepped through in
// both directions from any place, so that only the surroundings of a trigger are ever read.
// It belongs to one goroutine.
type program struct {
	*diff.Source
	dialect  dialect
	lastSpan int

	// What has been learnt from the whole text, each on first need.
	mentions    map[string]bool
	aliases     map[string]map[string]bool
	decoders    []piece
	searched    bool // for decoders
	testModules []lines.Range
}

// newProgram reads source as language, which need not be the one that its name suggests.
func newProgram(source *diff.Source, language *token.Language) *program {
	if language != source.Language {
		source = &diff.Source{File: source.File, Lines: source.Lines, Language: language}
	}
	return &program{Source: source, dialect: dialectOf(language)}
}

// A piece is a word, a mark or a whole string literal. The zero text is the file's edge.
type piece struct {
	text       string // of a literal, what stands between the quotes
	start, end int
	quoted     bool
}

// is reports whether the piece is code, and one of the choices.
func (p piece) is(choices ...string) bool { return !p.quoted && slices.Contains(choices, p.text) }

func (p piece) isWord() bool { return !p.quoted && p.text != "" && token.IsWordByte(p.text[0]) }

func (p piece) exists() bool { return p.end > p.start }

func isBlank(b byte) bool { return b == ' ' || b == '\t' || b == '\n' || b == '\r' }

// spanAt returns the span that holds offset; in plain code, one of kind Plain.
func (p *program) spanAt(offset int) token.Span {
	spans := p.Spans()
	endsAfter := func(i int) bool { return i == len(spans) || i >= 0 && int(spans[i].End) > offset }
	// Detectors step from piece to piece, so the answer is mostly the last one or the next.
	if !endsAfter(p.lastSpan) {
		p.lastSpan++
	}
	if !endsAfter(p.lastSpan) || endsAfter(p.lastSpan-1) {
		p.lastSpan = sort.Search(len(spans), endsAfter)
	}
	if p.lastSpan == len(spans) || int(spans[p.lastSpan].Start) > offset {
		return token.Span{}
	}
	return spans[p.lastSpan]
}

// pieceAt returns the piece that holds offset, and whether that is a comment.
func (p *program) pieceAt(offset int) (found piece, prose bool) {
	text, span := p.Text, p.spanAt(offset)
	start, end := int(span.Start), int(span.End)
	switch {
	case span.Kind.IsProse():
		return piece{start: start, end: end}, true
	case span.Kind.IsQuoted():
		return piece{unquote(text[start:end]), start, end, true}, false
	case token.IsWordByte(text[offset]):
		const longestWord = 200
		for start = offset; start > max(0, offset-longestWord) && token.IsWordByte(text[start-1]); {
			start--
		}
		for end = offset; end < min(len(text), offset+longestWord) && token.IsWordByte(text[end]); {
			end++
		}
	default:
		start, end = offset, offset+1
		if !strings.ContainsRune(":?.=>", rune(text[offset])) {
			break
		}
		for _, pair := range []string{"::", "?.", "==", "=>", ":="} {
			if strings.HasPrefix(text[offset:], pair) {
				end++
				break
			} else if strings.HasSuffix(text[:offset+1], pair) {
				start--
				break
			}
		}
	}
	return piece{text[start:end], start, end, false}, false
}

func unquote(literal string) string {
	const quotes = "\"'`"
	if at := strings.IndexAny(literal[:min(len(literal), 3)], quotes); at >= 0 && literal[0] != '}' {
		literal = literal[at+1:]
	}
	if literal != "" && strings.IndexByte(quotes, literal[len(literal)-1]) >= 0 {
		literal = literal[:len(literal)-1]
	}
	return literal
}

// next returns the piece after from, passing over blanks and comments.
func (p *program) next(from piece) piece {
	for at := from.end; at < len(p.Text); at++ {
		if !isBlank(p.Text[at]) {
			found, prose := p.pieceAt(at)
			if !prose {
				return found
			}
			at = found.end - 1
		}
	}
	return piece{start: len(p.Text), end: len(p.Text)}
}

// previous is next in the other direction.
func (p *program) previous(from piece) piece {
	for at := from.start - 1; at >= 0; at-- {
		if !isBlank(p.Text[at]) {
			found, prose := p.pieceAt(at)
			if !prose {
				return found
			}
			at = found.start
		}
	}
	return piece{}
}

// reach is how many pieces a detector walks from a trigger, which keeps the scan linear.
const reach = 120

func depthChange(p piece) int {
	switch {
	case p.is("(", "[", "{"):
		return 1
	case p.is(")", "]", "}"):
		return -1
	}
	return 0
}

// partner returns the bracket that matches the given one, or the piece at which the walk gave up.
func (p *program) partner(bracket piece, step func(piece) piece) piece {
	at, depth := bracket, depthChange(bracket)
	for i := 0; i < reach && depth != 0 && at.exists(); i++ {
		at = step(at)
		depth += depthChange(at)
	}
	return at
}

// statementEnd returns the offset at which the expression that starts at first ends.
func (p *program) statementEnd(first piece) int {
	last, depth := first, depthChange(first)
	for range reach {
		at := p.next(last)
		depth += depthChange(at)
		newLine := !p.sameLine(last, at) && !at.is(".", "+", ")", "]", "}") && !last.is(".", "+", ",", `\`, "|")
		if !at.exists() || depth < 0 || depth == 0 && (at.is(";") || at.is(",") && p.dialect == js || newLine) {
			break
		}
		last = at
	}
	return last.end
}

func (p *program) sameLine(first, second piece) bool {
	return second.start <= first.end || !strings.Contains(p.Text[first.end:second.start], "\n")
}

// before returns up to size bytes that end at offset, back to the start of its line.
func (p *program) before(offset, size int) string {
	text := p.Text[max(0, offset-size):offset]
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// after returns up to size bytes from offset, as far as the end of its line.
func (p *program) after(offset, size int) string {
	text, _, _ := strings.Cut(p.Text[offset:min(len(p.Text), offset+size)], "\n")
	return text
}

// contains reports whether the text has phrase anywhere, and remembers the answer.
func (p *program) contains(phrase string) bool {
	found, known := p.mentions[phrase]
	if !known {
		if p.mentions == nil {
			p.mentions = map[string]bool{}
		}
		found = strings.Contains(p.Text, phrase)
		p.mentions[phrase] = found
	}
	return found
}
