package token

import "strings"

func lexXML(x *lexer) { x.tags(func(string, string) {}) }

// lexHTML also lexes scripts and styles, and treats as strings the elements whose text is not markup.
func lexHTML(x *lexer) {
	x.tags(func(name, tag string) {
		switch name {
		case "script":
			end := x.closingTag(name)
			if code := strings.ToLower(x.text[x.at:end]); strings.Contains(code, "<!--") && strings.Contains(code, "<script") {
				x.doubt(x.at) // after those two, "</script>" is text
			}
			if _, kind, _ := strings.Cut(tag, "type="); kind != "" && !ContainsAny(kind, "script", "module", "json", "babel") {
				x.finish(x.at, end, String)
			} else if ContainsAny(tag, `lang="ts"`, "lang='ts'") {
				x.embedded(TypeScript, end)
			} else {
				x.embedded(JavaScript, end)
			}
		case "style":
			x.embedded(CSS, x.closingTag(name))
		case "pre", "textarea", "title", "xmp", "iframe", "noscript", "noembed", "noframes":
			x.finish(x.at, x.closingTag(name), String)
		case "plaintext":
			x.doubt(x.at)
		}
	})
}

// tags lexes markup, and calls opened just after each opening tag, with its name and its text.
func (x *lexer) tags(opened func(name, tag string)) {
	isHTML := x.Name == "html"
	for {
		start := x.at
		x.at = x.after(x.at, "<")
		if x.at == len(x.text) {
			return
		}
		text := x.text[start : x.at-1]
		if !isHTML && strings.Contains(text, "\n") && strings.TrimSpace(text) != "" {
			x.verbatim(start, x.at) // the text of an XML element is a value, with its blanks
		}
		switch rest := x.text[x.at:]; {
		case strings.HasPrefix(rest, "!--"):
			start, end := x.at-1, x.after(x.at+1, "-->")
			// Within a template's {code} it is no comment, and a browser also ends one at "--!>".
			inCode := strings.LastIndexByte(text, '{') > strings.LastIndexByte(text, '}')
			if inCode && isHTML || strings.Contains(x.text[start:end], "--!>") || end-start < len("<!---->") && !isHTML {
				x.doubt(start)
			}
			x.finish(start, end, Comment)
		case strings.HasPrefix(rest, "![CDATA["):
			start, end := x.at-1, x.after(x.at, "]]>")
			if isHTML && strings.Count(x.text[start:end], ">") > 1 { // outside SVG it ends at the first
				x.doubt(start)
			}
			x.finish(start, end, String)
		case rest[0] == '?' || rest[0] == '%':
			start := x.at
			x.at = x.after(start, rest[:1]+">")
			if strings.ContainsAny(x.text[start:max(start, x.at-1)], "<>\n") {
				x.doubt(start)
			}
		case classes[rest[0]] == letter:
			start := x.at
			name := x.tag()
			opened(strings.ToLower(name), strings.ToLower(x.text[start:x.at]))
		case rest[0] == '/' || rest[0] == '!':
			x.at++
			x.tag()
		}
	}
}

// tag lexes to the end of a tag. In HTML only a value can be quoted, and in XML a "<" starts a declaration.
func (x *lexer) tag() (name string) {
	isHTML := x.Name == "html"
	name = x.markupName(Keyword)
	for isValue := false; x.at < len(x.text) && (isHTML || x.text[x.at] != '<'); {
		b := x.text[x.at]
		switch {
		case b == '>':
			x.at++
			return name
		case IsSpace(b):
			x.at++
			continue
		case (b == '"' || b == '\'') && (isValue || !isHTML):
			x.finish(x.at, x.after(x.at+1, string(b)), String)
		case isValue:
			for x.at < len(x.text) && x.text[x.at] != '>' && !IsSpace(x.text[x.at]) {
				x.at++
			}
		case classes[b] == letter:
			x.markupName(Name)
		default:
			x.at++
		}
		isValue = b == '=' && !isValue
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
		end := at + len(name)
		if end < len(x.text) && strings.EqualFold(x.text[at:end], name) && strings.IndexByte(" \t\r\n\f/>", x.text[end]) >= 0 {
			return at - len("</")
		}
	}
	return len(x.text)
}

func (x *lexer) embedded(language *Language, end int) {
	inner := language.Read(x.text[x.at:end])
	for _, span := range inner.Spans {
		x.emit(x.at+int(span.Start), x.at+int(span.End), span.Kind)
	}
	for _, span := range inner.Verbatim {
		x.verbatim(x.at+int(span.Start), x.at+int(span.End))
	}
	if x.at+inner.Doubt <= end {
		x.doubt(x.at + inner.Doubt)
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
