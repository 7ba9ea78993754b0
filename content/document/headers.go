package document

import "strings"

// Headers reads the fields of a file in the style of e-mail, such as Python's METADATA or a
// jar's manifest, into a table. Keys are in lower case, and a value keeps the breaks of its folded
// lines. As in Python, a bare CR ends a line too, and the fields end at the first line that is none.
func Headers(text string) (*Node, error) {
	fields := &Node{Kind: Table, Line: 1}
	counter := lineCounter{text: withoutMark(text)}
	for rest := counter.text; rest != "" && rest[0] != '\r' && rest[0] != '\n'; {
		if len(fields.Children) == mostValues {
			return missing, errTooLarge
		}
		size := fieldSize(rest)
		name, value, isField := strings.Cut(rest[:size], ":")
		if !isField || strings.ContainsAny(name, " \r\n") {
			if fields.Children == nil {
				return missing, &Error{Message: "line 1 is not a field"}
			}
			break
		}
		value = strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(value), "\r\n", "\n"), "\r", "\n")
		line := counter.lineAt(len(counter.text) - len(rest))
		fields.add(&Node{Kind: Text, Key: strings.ToLower(name), Text: value, Line: line})
		rest = rest[size:]
	}
	return fields, nil
}

// fieldSize measures the first line of text, with the indented ones that continue it.
func fieldSize(text string) (size int) {
	for size == 0 || size < len(text) && (text[size] == ' ' || text[size] == '\t') {
		end := strings.IndexAny(text[size:], "\r\n")
		if end < 0 {
			return len(text)
		}
		size += end + 1
		if strings.HasPrefix(text[size-1:], "\r\n") {
			size++
		}
	}
	return size
}
