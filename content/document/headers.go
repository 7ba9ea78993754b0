package document

import "strings"

// Headers reads the fields of a file in the style of e-mail, such as Python's METADATA or a
// jar's manifest, into a table. Keys are in lower case, and a value keeps the breaks of its folded
// lines. As in Python, the fields end at the first line that is none.
func Headers(text string) (*Node, error) {
	fields := &Node{Kind: Table, Line: 1}
	rest, line := withoutMark(text), 1
	for rest != "" && rest[0] != '\r' && rest[0] != '\n' {
		if len(fields.Children) == mostValues {
			return missing, errTooLarge
		}
		size, lines := fieldSize(rest)
		name, value, isField := strings.Cut(rest[:size], ":")
		if !isField || strings.ContainsAny(name, " \n") {
			if line == 1 {
				return missing, &Error{Message: "line 1 is not a field"}
			}
			break
		}
		value = strings.TrimSpace(strings.ReplaceAll(value, "\r", ""))
		fields.add(&Node{Kind: Text, Key: strings.ToLower(name), Text: value, Line: line})
		rest, line = rest[size:], line+lines
	}
	return fields, nil
}

// fieldSize measures the first line of text, with the indented ones that continue it.
func fieldSize(text string) (size, lines int) {
	for line := range strings.Lines(text) {
		if lines > 0 && line[0] != ' ' && line[0] != '\t' {
			break
		}
		size, lines = size+len(line), lines+1
	}
	return size, lines
}
