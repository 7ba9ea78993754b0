package uses

import (
	"diffpress/diff/outline"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// scriptBraces tells a block from an object by what stands before it.
func scriptBraces(w *walker, group token.Piece, expected *term) {
	before := w.Cursor().Previous(group)
	isValueDue := before.Is("(", "[", ",", "=", ":", "?", "|", "&", ".", "return", "default", "yield", "<") ||
		before.Is("{") && w.Cursor().Next(group).Is("}")
	pieces := w.Inside(group)
	first := pieces.At(0)
	startsStatement := first.Kind == token.Keyword && !first.Is("async") && !pieces.At(1).Is(":", "?", ",")
	if isValueDue && !startsStatement && !pieces.Has(";") {
		w.scriptObject(group, expected)
	} else {
		w.body(group)
	}
}

// scriptObject walks an object literal. Without a compiler, a key that nothing reads is no error.
func (w *walker) scriptObject(group token.Piece, expected *term) {
	use := outline.Use{Builds: true}
	for _, item := range w.List(group) {
		_, r := scriptModifiers(item)
		name := r.At(0)
		isMethod := syntax.Opens(r.At(1), '(') || syntax.IsAngled(r.At(1))
		if !name.IsWord() && !name.IsQuoted() || len(r) > 1 && !isMethod && !r[1].Is(":") {
			use.Spread = true
			w.expression(item, nil)
			continue
		}
		use.Named = append(use.Named, name.Text)
		var member *term
		w.guardedIf(!w.IsTypeScript(), func() { member = w.key(expected, name) })
		switch {
		case len(r) == 1:
			w.expression(r, nil)
		case isMethod && syntax.Opens(r.Last(), '{'):
			w.inFunction(func() {
				w.scope.declare("this", 0).assign(nil)
				w.scriptSignature(r[1:], &own{}, nil)
			})
		case isMethod: // a call in the braces of an element
			w.expression(r, nil)
		default:
			w.scriptValue(r[2:], member)
		}
	}
	if expected != nil {
		w.guardedIf(!w.IsTypeScript(), func() { w.addSite(expected.instance(), group).use = use })
	}
}

// bindScript declares a name, or the names of a pattern, each of which takes a member of the value.
func (w *walker) bindScript(into *scope, pattern token.Piece, typ, value *term) {
	if pattern.IsWord() {
		into.declare(pattern.Text, 0).define(typ, value)
		return
	}
	if typ != nil {
		value = typ.instance()
	}
	for _, item := range w.List(pattern) {
		declared, fallback := item.Cut("=")
		w.expression(fallback, nil)
		var member *term
		if key := declared.At(0); syntax.Opens(pattern, '{') && (key.IsWord() || key.IsQuoted()) {
			isOptional := len(fallback) > 0 && !w.IsTypeScript()
			w.guardedIf(isOptional, func() { member = w.takeMember(value, key).term })
		}
		if len(fallback) > 0 {
			member = nil
		}
		w.Nested(func() { w.bindScript(into, declared.Last(), nil, member) })
	}
}

// element walks a JSX tag from its name on. Its attributes are the keys of its component's first argument.
func (w *walker) element(r run) (rest run) {
	size := r.Find(func(p token.Piece) bool { return p.Kind != token.Name })
	name := r[:size]
	var props *term
	isClosing := w.Cursor().Previous(r[0]).Is("/")
	if !isClosing && (isCapitalised(name[0].Text) || name.Has(".")) {
		component, _ := w.chain(name, nil)
		props = component.parameter(0, "")
	}
	for rest = r[size:]; len(rest) > 0 && !rest[0].Is(">"); rest = rest[1:] {
		p := rest[0]
		c := w.Cursor()
		if syntax.Opens(p, '{') {
			w.inside(p, nil)
		} else if p.IsWord() && !c.Previous(p).Is("-", ":") && !rest.At(1).Is("-", ":") {
			w.guardedIf(!w.IsTypeScript(), func() { w.key(props, p) })
		}
	}
	return rest
}
