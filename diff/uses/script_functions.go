package uses

import (
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// scriptFunction walks what starts with "function", and returns what follows its body.
func (w *walker) scriptFunction(r run) run {
	r = r[1:].Skip("*")
	declared := &own{}
	if isName(r.At(0)) {
		w.declareOwn(r[0], declared)
		r = r[1:]
	}
	var rest run
	w.inFunction(func() {
		w.scope.declare("this", 0).assign(nil)
		rest = w.scriptSignature(r, declared, nil)
	})
	return rest
}

// scriptSignature walks a function from its type parameters on, in the scope that is open for it.
// The parameters of a constructor may declare members of its class too.
func (w *walker) scriptSignature(r run, declared *own, class *scope) (rest run) {
	r = w.typeParameters(r)
	if !syntax.Opens(r.At(0), '(') {
		return r
	}
	w.scriptParameters(r[0], class)
	body := 1
	for body < len(r) && (!syntax.Opens(r[body], '{') || r[body-1].Is(":", "|", "&", "=>", "is")) {
		body++
	}
	declared.result = w.typeOf(r[1:body]).instance()
	w.body(r.At(body))
	return r.From(body + 1)
}

// typeParameters declares the names of a list such as <K, V extends W> that starts the run, and drops it.
func (w *walker) typeParameters(r run) run {
	if !syntax.IsAngled(r.At(0)) {
		return r
	}
	for _, item := range w.List(r[0]) {
		w.scope.declare(item.Skip("const").At(0).Text, 0).assign(nil)
		w.expression(item[1:], nil)
	}
	return r[1:]
}

func (w *walker) scriptParameters(group token.Piece, class *scope) {
	for _, whole := range w.List(group) {
		item := w.decorators(whole)
		modifiers, item := scriptModifiers(item)
		declared, initial := item.Skip(".").Cut("=")
		typ := w.typeOf(declared.From(1).Skip("?"))
		w.expression(initial, typ)
		w.bindScript(w.scope, declared.At(0), typ, nil)
		if class != nil && len(modifiers) > 0 {
			class.declare(declared.At(0).Text, 0).define(typ, nil)
		}
	}
}

// decorators walks the decorators or annotations that start the run, and drops them.
func (w *walker) decorators(r run) run {
	rest := r.Undecorated()
	for _, decorator := range r[:len(r)-len(rest)].Split("@") {
		w.expression(decorator, nil)
	}
	return rest
}

// scriptModifiers cuts a member before its name, which may itself be spelt like a modifier.
func scriptModifiers(r run) (modifiers, rest run) {
	at := 0
	for r.At(at).Is("*", "#") || scriptModifierWords[r.At(at).Text] && !r[at].IsQuoted() &&
		(r.At(at+1).IsWord() || r.At(at+1).Is("*", "#") || syntax.Opens(r.At(at+1), '[')) {
		at++
	}
	return r[:at], r[at:]
}

var scriptModifierWords = wordsOf("public private protected static readonly abstract override declare accessor async get set")

// arrowAfterParameters returns the index of the arrow, if an arrow function starts the run, and else 0.
func arrowAfterParameters(r run) int {
	const longestResult = 30 // in pieces
	at := 0
	if syntax.IsAngled(r[0]) {
		at++
	}
	isList := syntax.Opens(r.At(at), '(')
	if (isList || r.At(at).IsWord()) && r.At(at+1).Is("=>") {
		return at + 1
	}
	if isList && r.At(at+1).Is(":") {
		result := r[:min(len(r), longestResult)]
		if arrow := result.Index("=>", ",", "="); result.At(arrow).Is("=>") {
			return arrow
		}
	}
	return 0
}

// scriptArrow walks an arrow function, whose first parameter may be known to get a value.
func (w *walker) scriptArrow(r run, arrow int, argument *term) (rest run) {
	body := r[arrow+1:]
	end := body.Index(",")
	if syntax.Opens(body.At(0), '{') {
		end = 1
	}
	w.inFunction(func() {
		head := w.typeParameters(r[:arrow])
		switch only := w.Inside(head[0]); {
		case head[0].IsWord():
			w.bindScript(w.scope, head[0], nil, argument)
		case len(only) == 1:
			w.bindScript(w.scope, only[0], nil, argument)
		default:
			w.scriptParameters(head[0], nil)
		}
		result := w.typeOf(head[1:])
		if syntax.Opens(body.At(0), '{') {
			w.body(body[0])
		} else {
			w.expression(body[:end], result)
		}
	})
	return body[end:]
}

// promised walks the arguments of import("a").then(...), the first of which is given the module.
func (w *walker) promised(module *term, arguments token.Piece) {
	r := w.pieces(arguments).Skip("async")
	if len(r) > 0 && arrowAfterParameters(r) > 0 {
		r = w.scriptArrow(r, arrowAfterParameters(r), module)
	}
	w.Nested(func() { w.expression(r, nil) })
}

// scriptClass walks a class or an interface, and returns what follows its body.
func (w *walker) scriptClass(r run) run {
	end := r.Group('{')
	head := r[1:end]
	class := &own{members: &scope{}}
	if isName(head.At(0)) && !head[0].Is("implements") {
		w.declareOwn(head[0], class)
		head = head[1:]
	}
	isConcrete := r.Starts("class") && !w.Cursor().Previous(r[0]).Is("abstract")
	w.inBlock(func() {
		extended, implemented := w.typeParameters(head).Cut("implements")
		for _, base := range extended.Skip("extends").Split(",") {
			typ := w.typeOf(base)
			class.bases = append(class.bases, typ)
			if isConcrete {
				w.implement(typ, base[0], class.members)
			}
			w.scope.declare("super", 0).assign(typ)
		}
		for _, base := range implemented.Split(",") {
			if typ := w.typeOf(base); isConcrete { // what it lacks may come from the class that it extends
				w.guardedIf(class.bases != nil, func() { w.implement(typ, base[0], class.members) })
			}
		}
		w.scope.declare("this", 0).define(class.term(), nil)
		for _, member := range w.ScriptStatements(w.Inside(r.At(end))) {
			w.scriptMember(class, member)
		}
	})
	return r.From(end + 1)
}

func (w *walker) scriptMember(class *own, whole run) {
	modifiers, r := scriptModifiers(w.decorators(whole))
	if len(r) == 0 || !r[0].IsWord() && !r[0].IsQuoted() {
		w.inFunction(func() { w.scriptSignature(r.From(1), &own{}, nil) })
		return
	}
	member := class.members.declare(r[0].Text, 0)
	r = r[1:].Skip("?", "!")
	if syntax.Opens(r.At(0), '(') || syntax.IsAngled(r.At(0)) {
		method := &own{}
		w.inFunction(func() { w.expression(w.scriptSignature(r, method, class.members), nil) })
		if modifiers.Has("get") {
			member.assign(method.result)
		} else if !modifiers.Has("set") {
			member.assign(method.term())
		}
		return
	}
	declared, initial := r.Cut("=")
	typ := w.typeOf(declared)
	if value := w.scriptValue(initial, typ); typ != nil || !isNothing(initial) {
		member.define(typ, value)
	}
}
