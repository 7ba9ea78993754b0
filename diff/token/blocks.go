package token

import "strings"

// This file holds the strings that are delimited by lines, and the keys of settings files.

// A hereEnd is the line that ends a here-document.
type hereEnd struct {
	word     string
	indented bool // it may be
}

// scanHereDocument notes a <<WORD, whose text starts on the next line.
func scanHereDocument(x *lexer) bool {
	rest := strings.TrimLeft(x.text[x.at+2:min(len(x.text), x.at+100)], "~-")
	indented := strings.HasPrefix(x.text[x.at+2:], "~") || strings.HasPrefix(x.text[x.at+2:], "-")
	if x.Name == "shell" {
		rest = strings.TrimLeft(rest, ` \`)
	}
	word := strings.TrimLeft(rest, `"'`)
	length := WordSize(word)
	// In Ruby, a << before a small letter appends.
	appends := length > 0 && x.Name == "ruby" && word[0] >= 'a' && !indented && word == rest
	if length == 0 || classes[word[0]] == digit || appends || x.at > 0 && x.text[x.at-1] == '<' {
		return false
	}
	x.hereDocuments = append(x.hereDocuments, hereEnd{word[:length], indented})
	x.at += 2
	return true
}

func (x *lexer) hereDocumentBodies() {
	start := x.at - 1 // with the line break, so that the first line starts inside the string
	for _, last := range x.hereDocuments {
		for ended := false; !ended && x.at < len(x.text); {
			end := x.lineEnd(x.at)
			line := strings.TrimSuffix(x.text[x.at:end], "\r")
			ended = line == last.word || last.indented && line[IndentSize(line):] == last.word
			x.at = min(end+1, len(x.text))
		}
	}
	x.hereDocuments = nil
	x.emit(start, start+len(strings.TrimSuffix(x.text[start:x.at], "\n")), String)
}

// scanBlockScalar lexes a YAML "|" or ">" and the deeper lines below it.
func scanBlockScalar(x *lexer) bool {
	rest := strings.TrimLeft(x.text[x.at+1:], "+-0123456789 \r")
	if x.at == 0 || x.text[x.at-1] != ' ' || !strings.HasPrefix(rest, "\n") && !strings.HasPrefix(rest, "#") {
		return false
	}
	head := x.text[strings.LastIndexByte(x.text[:x.at], '\n')+1 : x.at]
	depth := IndentSize(head)
	if key := strings.TrimLeft(head, " -"); key != "" {
		depth = len(head) - len(key)
	} else if Bare(head) != "-" {
		depth-- // with no key on its line, the text may stand as deep as the mark
	}
	end := x.lineEnd(x.at)
	for end < len(x.text) {
		line := x.text[end+1 : x.lineEnd(end+1)]
		if Bare(line) != "" && IndentSize(line) <= depth {
			break
		}
		end += 1 + len(line)
	}
	x.finish(x.at, end, String)
	return true
}

// scanKey colours the name that starts a line and ends at this ":" or "=".
func scanKey(x *lexer) bool {
	const longestKey = 80
	offset := max(x.lexed(), x.at-longestKey)
	before := strings.TrimRight(x.text[offset:x.at], " ")
	start := len(before)
	for start > 0 && (IsWordByte(before[start-1]) || before[start-1] == '-' || before[start-1] == '.') {
		start--
	}
	if lead := strings.TrimRight(x.text[:offset+start], " -"); lead == "" || strings.HasSuffix(lead, "\n") {
		x.emit(offset+start, offset+len(before), Name)
	}
	return false
}
