package meta

import (
	"diffpress/content/pkginfo"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

const installRequires = "install_requires"

// setupRequirements reads install_requires where it is a literal list, or a name that is given one. It leaves out
// what the metadata says already. It is not whole if the script may compute more.
func setupRequirements(text string, declared []pkginfo.Entry) (entries []pkginfo.Entry, isWhole bool) {
	c := token.NewCursor(text, func() []token.Span { return token.Python.Lex(text) })
	values, isWhole := valuesOf(c, text, installRequires)
	if len(values) == 1 && values[0].IsWord() && c.Next(values[0]).Is(",", ")") {
		var isPlain bool
		values, isPlain = valuesOf(c, text, values[0].Text)
		isWhole = isWhole && isPlain && values != nil
	}
	known := map[pkginfo.Key]bool{}
	for _, e := range declared {
		if e.Path != pkginfo.SetupConfig {
			known[e.Key()] = true
		}
	}
	index := lines.Split(text)
	for _, value := range values {
		items, isLiteral := stringsIn(c, value)
		isWhole = isWhole && isLiteral
		for _, item := range items {
			e := pkginfo.SetupRequirement(item.Text, index.LineAt(item.Start)+1)
			if e.Value != "" && (!known[e.Key()] || e.Source != "") {
				entries = append(entries, e)
			}
		}
	}
	return entries, isWhole
}

// valuesOf returns the first piece of each value that a variable or a keyword of this name is given.
// It is not plain if the script does anything else with the name than pass it on.
func valuesOf(c *token.Cursor, text, name string) (values []token.Piece, isPlain bool) {
	isPlain = true
	for at := range token.Occurrences(text, name) {
		mention := c.PieceAt(at)
		switch next := c.Next(mention); {
		case mention.Text != name:
		case next.Is("=") && !c.Next(next).Is(name):
			values = append(values, c.Next(next))
		case !next.Is("=") && !(c.Previous(mention).Is("=") && next.Is(",", ")")):
			isPlain = false
		}
	}
	return values, isPlain
}

// stringsIn returns the strings with which a list starts, and whether the value is that list and no more.
func stringsIn(c *token.Cursor, value token.Piece) (items []token.Piece, isLiteral bool) {
	if !value.Is("[") {
		return nil, false
	}
	at := c.Next(value)
	for ; at.IsQuoted(); at = c.Next(c.Next(at)) {
		items = append(items, at)
		if !c.Next(at).Is(",") {
			at = c.Next(at)
			break
		}
	}
	after := c.Next(at)
	return items, at.Is("]") && (after.Is(",", ")") || !after.Exists() || !c.SameLine(at, after) && !after.Is("+"))
}
