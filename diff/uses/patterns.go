package uses

import (
	"diffpress/diff/outline"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// bindCaptures walks a pattern of Python or Rust, and declares the names that it captures from an offset on.
// They are the words that are neither part of a path, nor a type, nor the name of a field. All get the given value.
func (w *walker) bindCaptures(pattern run, value *term, from int) {
	for len(pattern) > 0 {
		first := pattern[0]
		size := pattern.Find(func(p token.Piece) bool { return !isName(p) && !p.Is(".", "::", "Self") })
		next := pattern.At(size)
		switch {
		case first.Nesting() > 0:
			w.Nested(func() { w.bindCaptures(w.Inside(first), value, from) })
			size = 1
		case size == 0 || !first.IsWord():
			size = 1
		case size == 1 && next.Is(":", "="):
		case size == 1 && !isCapitalised(first.Text) && next.Nesting() <= 0:
			w.scope.declare(first.Text, from).assign(value)
		case syntax.Opens(next, '{'):
			w.bindFields(w.expression(pattern[:size], nil), next, from)
			size++
		case syntax.Opens(next, '('):
			part := w.expression(pattern[:size], nil).then(partStep, "")
			w.Nested(func() { w.bindCaptures(w.Inside(next), part, from) })
			size++
		default:
			w.expression(pattern[:size], nil)
		}
		pattern = pattern[size:]
	}
}

// bindFields walks the braces of a pattern such as T { a, b: c, .. }, which names the fields of a type.
func (w *walker) bindFields(typ *term, group token.Piece, from int) {
	use := outline.Use{Builds: true}
	for _, item := range w.List(group) {
		item = item.Skip("ref", "mut")
		if !item.At(0).IsWord() {
			use.Spread = true
			continue
		}
		use.Named = append(use.Named, item[0].Text)
		field := w.takeMember(typ.instance(), item[0]).term
		if len(item) == 1 {
			w.scope.declare(item[0].Text, from).assign(field)
		} else {
			w.Nested(func() { w.bindCaptures(item.From(2), nil, from) })
		}
	}
	if !use.Spread { // which leaves room for any other field
		w.addSite(typ.instance(), group).use = use
	}
}
