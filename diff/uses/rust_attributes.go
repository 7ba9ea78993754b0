package uses

import (
	"strings"

	"diffpress/diff/syntax"
)

// Most words in an attribute mean something only to the macro that reads it, as "arg" and "short" do in
// #[arg(short = 'n')]. They are no uses of the names that are spelt alike.

// rustItemAttributes walks the attributes and the visibility that start an item, and drops them.
func (w *walker) rustItemAttributes(r run) run {
	mayBeMacro := true
	for rest := r; isRustAttribute(rest); rest = rest[1:].Skip("!")[1:] {
		attribute := w.pieces(rest[1:].Skip("!")[0])
		if mayBeMacro && isName(attribute.At(0)) && !attribute.At(1).Is("::") {
			w.expression(attribute[:1], nil)
		}
		mayBeMacro = mayBeMacro && !strings.Contains(w.TextOf(attribute), "derive(") // whose helpers may follow
	}
	return w.rustAttributes(r)
}

// rustAttributes does the same for a field, a variant, a parameter or an arm, on which no attribute is a macro.
func (w *walker) rustAttributes(r run) run {
	for isRustAttribute(r) {
		r = r[1:].Skip("!")
		w.inBlock(func() { w.rustAttribute(w.pieces(r[0])) })
		r = r[1:]
	}
	if r.Starts("pub") && syntax.Opens(r.At(1), '(') && w.Inside(r[1]).At(0).Is("crate", "super", "self", "in") {
		return r[2:]
	}
	return r.Skip("pub")
}

func isRustAttribute(r run) bool {
	return r.Starts("#") && syntax.Opens(r.From(1).Skip("!").At(0), '[')
}

// rustAttribute walks an attribute or one of its options, without the key that starts it.
func (w *walker) rustAttribute(r run) {
	isKey := r.At(0).IsWord() && !isCapitalised(r[0].Text)
	switch {
	case isKey && len(r) == 1:
	case isKey && r[1].Is("="):
		w.expression(r[2:], nil)
	case isKey && len(r) == 2 && syntax.Opens(r[1], '('):
		for _, option := range w.List(r[1]) {
			w.Nested(func() { w.rustAttribute(option) })
		}
	default:
		w.expression(r, nil)
	}
}
