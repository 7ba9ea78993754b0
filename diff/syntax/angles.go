package syntax

import (
	"strings"

	"diffpress/diff/token"
)

// Angled makes a group of each list of type parameters or arguments. A comparison or a shift is told by its blanks.
func (f *Reader) Angled(pieces Run) Run {
	var open []int
	joined := pieces[:0]
	for _, p := range pieces {
		switch {
		case p.Is("<") && !f.isOperator(p):
			open = append(open, len(joined))
		case p.Is(">") && len(open) > 0 && f.text[p.Start-1] != '-':
			at := open[len(open)-1]
			p.Start = joined[at].Start
			open = open[:len(open)-1]
			joined = joined[:at]
			p.Text = f.text[p.Start:p.End]
		case p.Is(";"):
			open = open[:0]
		}
		joined = append(joined, p)
	}
	return joined
}

func (f *Reader) isOperator(less token.Piece) bool {
	before, after := f.text[:less.Start], f.text[less.End:]
	return strings.HasSuffix(before, " ") && strings.HasPrefix(after, " ") || strings.HasPrefix(after, "=") ||
		strings.HasSuffix(before, "<") && !strings.HasSuffix(before, ":<") && !StartsName(after) ||
		strings.HasPrefix(after, "<") && !StartsName(after[1:])
}

// StartsName reports whether a text begins as a name does.
func StartsName(text string) bool { return text != "" && token.IsWordByte(text[0]) && text[0] > '9' }
