package token

import "strings"

// A yamlLexer follows just enough of YAML's structure to know where a value starts, since only there does
// a quote open a string, and how deep its parent stands, since every deeper line continues the value.
type yamlLexer struct {
	*lexer
	line   int // where the current line starts
	node   int // where the current node starts, with its tag or anchor; -1 between nodes
	parent int // the column of the key or dash that the next value belongs to
	flow   int // open brackets
}

func lexYAML(x *lexer) {
	y := yamlLexer{lexer: x, node: -1, parent: -1}
	flowStart := 0
	for x.at < len(x.text) {
		b := x.text[x.at]
		if y.node < 0 && !IsSpace(b) {
			y.node = x.at
		}
		switch {
		case b == '\n':
			x.at++
			y.line = x.at
			y.node = -1
		case IsSpace(b):
			x.at++
		case b == '#':
			x.lineComment(Comment, "\u0085", "\u2028", "\u2029")
		case x.at == y.line && y.startsDocument(x.at):
			y.parent = -1
			y.node = -1
			x.at = x.at + len("---")
		case b == '"' || b == '\'':
			y.quoted()
		case b == '[' || b == '{' || y.flow > 0 && strings.IndexByte("]},:", b) >= 0:
			if y.flow == 0 {
				flowStart = x.at
			}
			y.flow += BracketStep(b)
			x.at++
		case (b == '-' || b == '?' || b == ':') && y.endsWord(x.at+1):
			if y.flow == 0 {
				y.parent = max(0, y.node-y.line)
			}
			y.node = -1
			x.at++
		case b == '&' || b == '!':
			for !y.endsWord(x.at) {
				x.at++
			}
		case b == '|' || b == '>':
			y.blockScalar()
		default:
			y.plain()
		}
	}
	if y.flow > 0 {
		x.doubt(flowStart)
	}
}

func (y *yamlLexer) startsDocument(at int) bool {
	return hasAnyPrefix(y.text[at:], "---", "...") && y.endsWord(at+len("---"))
}

func (y *yamlLexer) endsWord(at int) bool {
	return at == len(y.text) || IsSpace(y.text[at]) || y.flow > 0 && strings.IndexByte(",[]{}", y.text[at]) >= 0
}

func (y *yamlLexer) quoted() {
	start := y.at
	quote := y.text[y.at : y.at+1]
	y.enclosed(&form{open: quote, close: quote, kind: String, escapes: quote == `"`, multiline: true}, start)
	if lastBreak := strings.LastIndexByte(y.text[start:y.at], '\n'); lastBreak >= 0 {
		y.line = start + lastBreak + 1
	}
}

// blockScalar lexes a "|" or ">" and the deeper lines below it.
func (y *yamlLexer) blockScalar() {
	if y.flow > 0 {
		y.doubt(y.at)
	}
	end := y.lineEnd(y.at)
	for end < len(y.text) && !y.startsDocument(end+1) {
		line := y.text[end+1 : y.lineEnd(end+1)]
		if Bare(line) != "" && IndentSize(line) <= y.parent {
			break
		}
		end += 1 + len(line)
	}
	y.verbatim(y.at, end) // its last blanks and line ends are part of it too
	y.finish(y.at, end, String)
}

// plain lexes a key or a value without quotes. In one of several lines, a blank line is a line break.
func (y *yamlLexer) plain() {
	start, end := y.at, y.plainEnd(y.at+1)
	word := Bare(y.text[start:end])
	switch {
	case strings.HasPrefix(y.text[end:], ":"):
		y.emit(start, start+len(word), Name)
	case y.IsKeyword(word):
		y.emit(start, start+len(word), Keyword)
	case word != "" && classes[word[0]] == digit && y.numberEnd(start) == start+len(word):
		y.emit(start, start+len(word), Number)
	}
	first := end
	for strings.HasPrefix(y.text[end:], "\n") {
		next := len(y.text) - len(strings.TrimLeft(y.text[end:], " \t\r\n"))
		line := strings.LastIndexByte(y.text[:next], '\n') + 1
		if y.endsWord(next) || y.text[next] == '#' || y.flow == 0 && next-line <= y.parent || y.startsDocument(line) {
			break
		}
		end = y.plainEnd(next)
		y.line = line
	}
	y.at = end
	if end > first {
		y.verbatim(start, end)
	}
}

func (y *yamlLexer) plainEnd(at int) int {
	for ; at < len(y.text); at++ {
		switch b := y.text[at]; {
		case classes[b] != mark:
		case b == '\n', b == ':' && y.endsWord(at+1), b == '#' && IsSpace(y.text[at-1]), b != '\r' && y.endsWord(at):
			return at
		case b == '\r' && !y.endsLine(at):
			y.doubt(at)
		}
	}
	return at
}
