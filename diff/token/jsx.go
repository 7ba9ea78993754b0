package token

import "strings"

// scanElement lexes a JSX element, whose text is not code: a quote, a backtick or "/*" there opens nothing.
// What does not parse as an element is read again as code, which is right for type parameters.
func scanElement(x *lexer) bool {
	start := x.at
	rest := x.text[x.at+1:]
	name := rest[:WordSize(rest)]
	if x.Doubt < start || start > 0 && x.text[start-1] == '<' || strings.HasPrefix(rest, "<") || strings.HasPrefix(rest, "=") {
		return false
	}
	next := x.scriptDue()
	if next == operatorDue || next == operatorLikelier && name == "" {
		return false
	}
	before := *x
	if x.element() {
		if !next.sure && !next.value {
			x.doubt(start)
		}
		return true
	}
	wasted := x.spent - before.spent + x.at - start
	*x = before
	// <T>(a: T) => b, <T,>, <T extends U>, <T = U> and Flow's <T: U>
	isType := hasAnyPrefix(strings.TrimLeft(rest[len(name):], " "), ">(", ",", "extends ", "=", ":") || name == "const"
	if x.spend(wasted) && next.sure && (!isType || x.mentions("</"+name)) && !x.followsKeyword("new", "function") {
		x.doubt(start)
	}
	return false
}

// element lexes from a "<" to the end of its element, and reports whether that was well formed.
func (x *lexer) element() bool {
	var open []string
	for x.at < len(x.text) {
		switch x.text[x.at] {
		case '<':
			name, closes, alone, ok := x.elementTag()
			switch last := len(open) - 1; {
			case !ok, closes && (last < 0 || open[last] != name):
				return false
			case closes:
				open = open[:last]
			case !alone:
				open = append(open, name)
			}
			if len(open) == 0 {
				return true
			}
		case '{':
			if !x.braced() {
				return false
			}
		case '>', '}':
			return false
		default:
			x.elementText()
		}
	}
	return false
}

// elementText takes the text up to the end of its line. Compilers drop the blanks around a line break.
func (x *lexer) elementText() {
	start, end := x.at+IndentSize(x.text[x.at:]), len(x.text)
	if size := strings.IndexAny(x.text[x.at:], "<>{}\n"); size >= 0 {
		end = x.at + size
	}
	x.emit(start, start+len(Bare(x.text[start:end])), String)
	x.at = max(end, x.at+1)
}

func (x *lexer) elementTag() (name string, closes, alone, ok bool) {
	for x.at++; x.at < len(x.text); {
		switch b, rest := x.text[x.at], x.text[x.at:]; {
		case IsSpace(b), b == '=' && name != "":
			x.at++
		case b == '>':
			x.at++
			return name, closes, alone, true
		case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "/*"):
			x.form()
		case b == '/':
			closes = name == ""
			alone = name != ""
			x.at++
		case classes[b] == letter && name == "":
			name = x.markupName(Name)
		case name == "" || alone:
			return name, closes, alone, false
		case classes[b] == letter:
			x.markupName(Plain)
		case b == '"' || b == '\'':
			x.finish(x.at, x.after(x.at+1, string(b)), String)
		case b == '<' && x.Name == "typescript" && x.typeArguments():
		case b != '{' || !x.braced():
			return name, closes, alone, false
		}
	}
	return name, closes, alone, false
}

// typeArguments passes over the <Row> of <Table<Row> />.
func (x *lexer) typeArguments() bool {
	for depth := 0; x.at < len(x.text) && strings.IndexByte("\n/`", x.text[x.at]) < 0; {
		x.at++
		switch x.text[x.at-1] {
		case '<':
			depth++
		case '>':
			depth--
			if depth == 0 {
				return true
			}
		}
	}
	return false
}

// braced lexes the code in the braces that open here, and reports whether they close.
func (x *lexer) braced() bool {
	x.at++
	closed := x.inner('}')
	x.at = min(x.at+1, len(x.text))
	return closed
}

func (x *lexer) followsKeyword(keywords ...string) bool {
	_, last := x.previousCode(x.at)
	return last.Kind == Keyword && Piece{Text: x.text[last.Start:last.End]}.Is(keywords...)
}

// mentions reports whether the text has the phrase anywhere. Each phrase is searched for once.
func (x *lexer) mentions(phrase string) bool {
	found, known := x.mentioned[phrase]
	if !known {
		found = !x.spend(len(x.text)/8) || strings.Contains(x.text, phrase)
		x.mentioned[phrase] = found
	}
	return found
}
