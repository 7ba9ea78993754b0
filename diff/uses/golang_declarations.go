package uses

import (
	"slices"

	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// goFrom returns the offset from which a name holds: at the top it holds everywhere, and else after its statement.
func (w *walker) goFrom(statement run) int {
	if w.scope == w.found.top {
		return 0
	}
	return statement.End()
}

// goVariables walks "a, b T = c, d" and "a, b := f()". The outline knows the first of a call's results.
func (w *walker) goVariables(spec run) {
	declared, initial := spec.Cut("=", ":=")
	names, written := goNames(declared)
	typ := w.typeOf(written)
	var values []*term
	for _, value := range initial.Split(",") {
		values = append(values, w.supply(typ, value))
	}
	for i, name := range names {
		if len(written) == 0 && w.scope != w.found.top && w.scope.own(name.Text, name.Start) != nil {
			continue // ":=" only assigns to a name that the scope has
		}
		var value *term
		if i < len(values) && len(written) == 0 {
			value = values[i]
		}
		w.scope.declare(name.Text, w.goFrom(spec)).define(typ, value)
	}
}

// goNames reads "a, b T".
func goNames(r run) (names, typ run) {
	for r.At(0).IsWord() {
		names = append(names, r[0])
		if !r.At(1).Is(",") {
			return names, r[1:]
		}
		r = r[2:]
	}
	return names, r
}

func (w *walker) goType(spec run) {
	if spec.At(1).Is("=") {
		w.scope.declare(spec[0].Text, 0).assign(w.typeOf(spec[2:]))
		return
	}
	declared := &own{members: &scope{}}
	w.declareOwn(spec.At(0), declared)
	if !spec.At(len(spec) - 2).Is("struct") {
		declared.bases = []*term{nil} // its members are not known
		w.expression(spec.From(1), nil)
		return
	}
	w.goFields(declared, spec.Last())
}

func (w *walker) goFields(declared *own, body token.Piece) {
	for _, field := range w.GoStatements(w.Inside(body)) {
		if field.Last().IsQuoted() { // a tag
			field = field[:len(field)-1]
		}
		names, written := goNames(field)
		if len(written) == 0 || written.Starts(".") || len(names) == 0 { // embedded
			typ := w.typeOf(field)
			declared.bases = append(declared.bases, typ)
			declared.members.declare(field.Last().Text, 0).define(typ, nil)
			continue
		}
		typ := w.typeOf(written)
		for _, name := range names {
			declared.members.declare(name.Text, 0).define(typ, nil)
		}
	}
}

// goDeclaration walks a function or a method. A method is named "T.m" at the top of its file, since its type may be in another.
func (w *walker) goDeclaration(r run) {
	var receiver token.Piece
	if syntax.Opens(r.At(0), '(') {
		receiver = r[0]
		r = r[1:]
	}
	name := r.At(0)
	if written := w.Inside(receiver); written != nil {
		name.Text = written[:written.Group('[')].Last().Text + "." + name.Text
	}
	declared := &own{}
	w.declareOwn(name, declared)
	w.inFunction(func() {
		w.goParameters(receiver)
		r = r.From(1)
		if syntax.Opens(r.At(0), '[') {
			w.goParameters(r[0])
			r = r[1:]
		}
		w.goSignature(r, declared)
	})
}

// goSignature walks a function from its parameters on, and returns what follows its body.
func (w *walker) goSignature(r run, declared *own) (rest run) {
	w.goParameters(r.At(0))
	end := 1
	for end < len(r) && !r[end].Is(",", "=") && (!syntax.Opens(r[end], '{') || r[end-1].Is("struct", "interface")) {
		end++
	}
	if end == 2 && syntax.Opens(r[1], '(') {
		declared.result = w.goParameters(r[1]).instance()
	} else if len(r) > 0 {
		declared.result = w.typeOf(r[1:end]).instance()
	}
	if !syntax.Opens(r.At(end), '{') {
		return r.From(end)
	}
	w.body(r[end])
	return r[end+1:]
}

// goParameters declares the names of a list, in which they may share a type, and returns the first type.
func (w *walker) goParameters(list token.Piece) (first *term) {
	items := w.List(list)
	hasName := func(item run) bool {
		return len(item) > 1 && isName(item[0]) && (!item[1].Is(".") || item.At(2).Is("."))
	}
	isNamed := slices.ContainsFunc(items, hasName)
	for _, item := range slices.Backward(items) {
		if !isNamed {
			first = w.typeOf(item)
			continue
		}
		if len(item) > 1 {
			first = w.typeOf(item[1:])
		}
		w.scope.declare(item[0].Text, list.End).define(first, nil)
	}
	return first
}
