package diff

import (
	"slices"
	"strings"

	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// shortName is the longest identifier that is taken for a minifier's invention.
const shortName = 2

// EditsIgnoringNames compares the Rows of a minified script as if all short identifiers were
// the same, and wherever the minifier wrapped its lines. That proves nothing, since
// swapping two such names changes what code does: it is a reading aid, to be labelled so.
// The rows between its edits need not be equal in number.
func (c *Change) EditsIgnoringNames(differ *lines.Differ) []lines.Edit {
	c.namesOnce.Do(func() { c.editsIgnoringNames = compareIgnoringNames(differ, c.Rows()) })
	return c.editsIgnoringNames
}

func compareIgnoringNames(differ *lines.Differ, rows [2]Rows) []lines.Edit {
	oldKeys, oldRows := maskedStatements(rows[Old])
	newKeys, newRows := maskedStatements(rows[New])
	edits := differ.Items(oldKeys, newKeys)
	for i, e := range edits {
		edits[i].Old = lines.Range{Start: oldRows[e.Old.Start], End: oldRows[e.Old.End]}
		edits[i].New = lines.Range{Start: newRows[e.New.Start], End: newRows[e.New.End]}
	}
	return edits
}

// maskedStatements joins the rows into statements without short names or line ends.
// It also returns the first row of each, and then the number of rows.
func maskedStatements(rows Rows) (statements []string, firstRows []int) {
	var masked strings.Builder
	masked.Grow(len(rows.Text))
	text := rows.Text
	cursor := token.NewCursor(rows.Text, rows.Spans)
	count := rows.Len()
	statements = make([]string, 0, count)
	firstRows = make([]int, 1, count+1)
	start := 0 // of the statement, in masked
	for row := range count {
		end := rows.Offset(row + 1)
		kept := rows.Offset(row) // the bytes from here on stay as they are, and are not yet written
		for at := kept; at < end; {
			next := at + 1
			switch span := cursor.SpanAt(at); {
			case span.Kind != token.Plain:
				next = min(int(span.End), end)
			case token.IsWordByte(text[at]):
				next = at + token.WordSize(text[at:end])
				isProperty := at > 0 && text[at-1] == '.' && !strings.HasSuffix(text[:at], "...")
				if next-at <= shortName && !isProperty {
					masked.WriteString(text[kept:at])
					masked.WriteByte(0)
					kept = next
				}
			case strings.HasPrefix(text[at:], ";\n}"), // a minifier that wraps here writes the optional semicolon
				text[at] == '\n' && cursor.SpanAt(at-1).Kind != token.Comment: // a line end stays if it ends a comment
				masked.WriteString(text[kept:at])
				kept = next
			}
			at = next
		}
		masked.WriteString(text[kept:end])
		all := masked.String()
		if row == count-1 || all != "" && endsStatement(all[len(all)-1]) && !closes(text[end]) {
			statements = append(statements, all[start:])
			firstRows = append(firstRows, row+1)
			start = len(all)
		}
	}
	return statements, firstRows
}

// OnlyRenames reports whether two pieces of a script differ in nothing but short identifiers.
func OnlyRenames(old, new string) bool {
	isShort := func(word string) bool {
		return len(word) <= shortName && token.IsWord(word) && (word[0] < '0' || word[0] > '9')
	}
	previous := ""
	return slices.EqualFunc(token.AppendWords(nil, old), token.AppendWords(nil, new), func(a, b string) bool {
		isProperty := previous == "."
		previous = a
		return a == b || !isProperty && isShort(a) && isShort(b)
	})
}
