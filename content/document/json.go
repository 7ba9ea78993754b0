package document

import (
	"encoding/json"
	"errors"
	"strings"
	"unicode/utf8"
)

// JSON reads a JSON document. Of a key that is given twice the last value counts, as it does for npm.
func JSON(text string) (*Node, error) {
	r := jsonReader{lineCounter: lineCounter{text: withoutMark(text)}}
	if syntax, is := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(r.text), new(ignored))); is {
		return missing, &Error{r.lineAt(int(syntax.Offset) - 1), "not valid JSON: " + syntax.Error()}
	}
	if root := r.value(); r.values <= mostValues {
		return root, nil
	}
	return missing, errTooLarge
}

type ignored struct{}

func (*ignored) UnmarshalJSON([]byte) error { return nil }

// A jsonReader walks text that is known to be valid. The library's tokens cost several times as much.
type jsonReader struct {
	lineCounter
	at, values int

	counted, column int // an offset, and the characters before it on its line
}

// place returns the line and the column at which the reader stands. It counts each character once.
func (r *jsonReader) place() (line, column int) {
	passed := r.text[r.counted:r.at]
	if end := strings.LastIndexByte(passed, '\n'); end >= 0 {
		passed = passed[end+1:]
		r.column = 0
	}
	r.column += utf8.RuneCountInString(passed)
	r.counted = r.at
	return r.lineAt(r.at), r.column + 1
}

// peek passes over blanks and separators, and returns the byte after them.
func (r *jsonReader) peek() byte {
	for b := r.text[r.at]; b <= ' ' || b == ',' || b == ':'; b = r.text[r.at] {
		r.at++
	}
	return r.text[r.at]
}

func (r *jsonReader) value() *Node {
	r.values++
	first := r.peek()
	n := &Node{}
	n.Line, n.Column = r.place()
	switch first {
	case '"':
		n.Kind = Text
		n.Text = r.quoted()
	case '[':
		n.Kind = List
		for r.at++; r.values <= mostValues && r.peek() != ']'; {
			n.add(r.value())
		}
		r.at++
	case '{':
		n.Kind = Table
		for r.at++; r.values <= mostValues && r.peek() != '}'; {
			line, column := r.place()
			key := r.quoted()
			child := r.value()
			child.Key = key
			child.Line, child.Column = line, column
			if earlier := n.member(key); earlier != nil {
				*earlier = *child
			} else {
				n.add(child)
			}
		}
		r.at++
	default:
		word := r.text[r.at:]
		if end := strings.IndexAny(word, ",]} \t\r\n"); end >= 0 {
			word = word[:end]
		}
		r.at += len(word)
		if first == 't' || first == 'f' {
			n.Kind = Bool
			n.Text = word
		} else if first != 'n' {
			n.Kind = Number
			n.Text = word
		}
	}
	return n
}

func (r *jsonReader) quoted() string {
	start := r.at
	escaped := false
	for r.at++; r.text[r.at] != '"'; r.at++ {
		if r.text[r.at] == '\\' {
			r.at++
			escaped = true
		}
	}
	r.at++
	if text := r.text[start+1 : r.at-1]; !escaped && utf8.ValidString(text) {
		return text
	}
	var text string
	_ = json.Unmarshal([]byte(r.text[start:r.at]), &text)
	return text
}
