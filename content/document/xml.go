package document

import (
	"bytes"
	"encoding/xml"
	"io"
	"strings"
)

// XML reads a document's root element. An element is a table of its children by their local
// names or, if it has none, its trimmed text. Attributes are left out. The text is taken for
// UTF-8 whatever it declares, since the names and versions that we read are ASCII.
func XML(text string) (*Node, error) {
	decoder := xml.NewDecoder(strings.NewReader(strings.ToValidUTF8(withoutMark(text), "\ufffd")))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	decoder.Entity = xml.HTMLEntity
	var open []*Node
	var content []byte
	for values := 0; values <= mostValues; {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		if syntax, is := err.(*xml.SyntaxError); is {
			return missing, &Error{line, "not valid XML: " + syntax.Msg}
		} else if err != nil {
			return missing, &Error{line, "not valid XML: " + err.Error()}
		}
		switch last := len(open) - 1; token := token.(type) {
		case xml.CharData:
			content = append(content, token...)
		case xml.StartElement:
			n := &Node{Kind: Text, Key: token.Name.Local, Line: line}
			if last >= 0 {
				open[last].Kind = Table
				open[last].add(n)
			}
			open = append(open, n)
			content = content[:0]
			values++
		case xml.EndElement:
			if open[last].Kind == Text {
				open[last].Text = string(bytes.TrimSpace(content))
			}
			if last == 0 {
				return open[0], nil
			}
			open = open[:last]
		}
	}
	return missing, errTooLarge
}
