package token

import "strings"

func lexXML(x *lexer) { x.tags(func(string) {}) }

// lexHTML also lexes scripts and styles, and treats text whose blanks count as strings.
func lexHTML(x *lexer) {
	x.tags(func(tag string) {
		switch tag {
		case "script":
			x.embedded(JavaScript, x.closingTag(tag))
		case "style":
			x.embedded(CSS, x.closingTag(tag))
		case "pre", "textarea":
			x.finish(x.at, x.closingTag(tag), String)
		}
	})
}

// tags lexes markup, and calls opened just after each opening tag.
func (x *lexer) tags(opened func(tag string)) {
	for {
		if x.at = x.after(x.at, "<"); x.at == len(x.text) {
			return
		}
		switch rest := x.text[x.at:]; {
		case strings.HasPrefix(rest, "!--"):
			x.finish(x.at-1, x.after(x.at+1, "-->"), Comment)
		case strings.HasPrefix(rest, "![CDATA["):
			x.finish(x.at-1, x.after(x.at, "]]>"), String)
		case classes[rest[0]] == letter:
			opened(strings.ToLower(x.tag()))
		case strings.ContainsRune("/?!", rune(rest[0])):
			x.at++
			x.tag()
		}
	}
}

func (x *lexer) tag() (name string) {
	name = x.markupName(Keyword)
	for x.at < len(x.text) && x.text[x.at] != '<' {
		switch b := x.text[x.at]; {
		case b == '>':
			x.at++
			return name
		case b == '"' || b == '\'':
			x.finish(x.at, x.after(x.at+1, string(b)), String)
		case classes[b] == letter:
			x.markupName(Name)
		default:
			x.at++
		}
	}
	return name
}

func (x *lexer) markupName(kind Kind) string {
	start, end := x.at, x.at
	for end < len(x.text) && (IsWordByte(x.text[end]) || strings.ContainsRune("-:.", rune(x.text[end]))) {
		end++
	}
	x.finish(start, end, kind)
	return x.text[start:end]
}

// closingTag returns where the element that starts here is closed, or the end of the text.
func (x *lexer) closingTag(name string) int {
	for at := x.after(x.at, "</"); at < len(x.text); at = x.after(at, "</") {
		if strings.EqualFold(x.text[at:min(len(x.text), at+len(name))], name) {
			return at - len("</")
		}
	}
	return len(x.text)
}

func (x *lexer) embedded(language *Language, end int) {
	for _, span := range language.Lex(x.text[x.at:end]) {
		x.emit(x.at+int(span.Start), x.at+int(span.End), span.Kind)
	}
	x.at = end
}

// lexMarkdown finds headings and code, fenced or inline.
func lexMarkdown(x *lexer) {
	for x.at < len(x.text) {
		end := x.lineEnd(x.at)
		line := strings.TrimLeft(x.text[x.at:end], " ")
		switch {
		case strings.HasPrefix(line, "```"), strings.HasPrefix(line, "~~~"):
			fence := line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
			for closed := false; !closed && end < len(x.text); {
				next := x.lineEnd(end + 1)
				closed = strings.HasPrefix(strings.TrimLeft(x.text[end+1:next], " "), fence)
				end = next
			}
			x.emit(x.at, end, String)
		case strings.HasPrefix(line, "#"):
			x.emit(end-len(line), end, Name)
		default:
			x.inlineCode(end)
		}
		x.at = end + 1
	}
}

func (x *lexer) inlineCode(end int) {
	for rest := x.text[x.at:end]; ; {
		_, opened, _ := strings.Cut(rest, "`")
		_, closed, found := strings.Cut(opened, "`")
		if !found {
			return
		}
		x.emit(end-len(opened)-1, end-len(closed), String)
		rest = closed
	}
}
