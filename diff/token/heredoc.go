package token

import "strings"

const longestHereWord = 200

// A hereEnd is the line that ends a here-document.
type hereEnd struct {
	start  int // of the opener
	word   string
	indent string // the blanks that may stand before the word
}

// hereEnd returns the end of the first such line after the line break at the offset, or of the text.
func (x *lexer) hereEnd(at int, last hereEnd) (end int, found bool) {
	for at < len(x.text) {
		end = x.lineEnd(at + 1)
		line := strings.TrimLeft(x.text[at+1:end], last.indent)
		if line == last.word || !x.KeepsCR && strings.TrimSuffix(line, "\r") == last.word {
			return end, true
		}
		at = end
	}
	return len(x.text), false
}

// hereDocumentBodies lexes the here-documents that were opened on the line that ends here.
func (x *lexer) hereDocumentBodies() {
	start, end := x.at, x.at // with the line break, so that the first line starts inside the string
	for _, last := range x.hereDocuments {
		body := end
		found := false
		end, found = x.hereEnd(body, last)
		// A backslash or open code can take in the line that seems to be the last.
		text := x.text[body:end]
		above := Bare(text[:max(0, strings.LastIndexByte(text, '\n'))])
		if !found || strings.HasSuffix(above, `\`) || strings.Count(text, "#{") > strings.Count(text, "}") {
			x.doubt(last.start)
		}
	}
	x.hereDocuments = nil
	x.finish(start, end, String)
}
