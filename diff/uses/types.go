package uses

import (
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// typeOf walks a written type, and returns its term if it is a plain name, or a wrapper around one.
func (w *walker) typeOf(r run) *term {
	r = r.Skip(":", "*", "&", "readonly", "final")
	if r.Starts("'") { // a lifetime
		r = r.From(2)
	}
	r = r.Skip("mut", "dyn", "impl")
	var choices []run
	for _, choice := range r.Split("|") {
		if !choice[0].Is("None", "null", "undefined") {
			choices = append(choices, choice)
		}
	}
	if len(choices) != 1 {
		w.expression(r, nil)
		return nil
	}
	r = choices[0]
	last := r.Last()
	hasArguments := len(r) > 1 && (syntax.IsAngled(last) || syntax.Opens(last, '[') && len(last.Text) > len("[]"))
	if !hasArguments {
		return w.plainType(r)
	}
	typ := w.plainType(r[:len(r)-1])
	for i, argument := range w.List(last) {
		var inner *term
		w.Nested(func() { inner = w.typeOf(argument) })
		if i == 0 && w.typeWrappers[r[len(r)-2].Text] {
			typ = inner
		}
	}
	return typ
}

func (w *walker) plainType(r run) *term {
	if len(r) == 1 && r[0].IsQuoted() && w.Language == token.Python {
		return w.quotedType(r[0])
	}
	typ := w.expression(r, nil)
	if r.Last().Is("[]") || syntax.Opens(r.At(0), '[') || r.Starts("map") {
		return &term{step: literal}
	}
	if !r.Last().IsWord() || r.Last().Is("any", "Any", "unknown", "object", "Object", "var", "_") {
		return nil
	}
	return typ
}
