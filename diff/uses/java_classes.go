package uses

import (
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

func (w *walker) javaClass(r run) {
	class := &own{}
	w.declareOwn(r[1], class)
	isConcrete := !r.Starts("interface") && !w.isAbstract(r[0])
	w.inBlock(func() {
		class.members = &scope{parent: w.scope, isClass: true}
		head := w.typeParameters(r[2 : len(r)-1])
		if syntax.Opens(head.At(0), '(') { // a record's components
			w.expression(w.pieces(head[0]), nil)
			head = head[1:]
		}
		head, _ = head.Cut("permits")
		bases := head.Split("extends", "implements", ",")
		for i, base := range bases {
			typ := w.typeOf(base)
			class.bases = append(class.bases, typ)
			if i == 0 && head.Starts("extends") {
				w.scope.declare("super", 0).assign(typ)
				if !token.ContainsAny(r.Last().Text, "super(", "super (") { // then that call is implied
					w.addSite(typ, base[0]).use.Called = true
				}
			}
			if isConcrete { // what it lacks may come from another base
				w.guardedIf(i > 0 && head.Starts("extends"), func() { w.implement(typ, base[0], class.members) })
			}
		}
		w.within(class.members, func() { w.javaMembers(class, r) })
	})
}

// isAbstract looks back over the modifiers of a class.
func (w *walker) isAbstract(keyword token.Piece) bool {
	before := w.Cursor().Previous(keyword)
	for before.Is("public", "protected", "private", "static", "sealed", "strictfp") {
		before = w.Cursor().Previous(before)
	}
	return before.Is("abstract")
}

// javaMembers walks the body that ends a class, in the scope of its members. Those that it inherits need no "this".
func (w *walker) javaMembers(class *own, r run) {
	w.scope.declare("this", 0).define(class.term(), nil)
	for _, base := range class.bases {
		w.scope.addStar(base.instance())
	}
	body := w.pieces(r.Last())
	if r.Starts("enum") {
		var constants run
		constants, body = body.Cut(";")
		for _, constant := range constants.Split(",") {
			constant = constant.Undecorated()
			w.scope.declare(constant.At(0).Text, 0).assign(nil)
			w.expression(constant.From(1), nil)
		}
	}
	for _, member := range javaStatements(body) {
		member = w.decorators(member).Skip("public", "protected", "private")
		if member.At(0).Is(class.name) && syntax.Opens(member.At(1), '(') {
			w.javaSignature(member[1:])
		} else {
			w.expression(member, nil)
		}
	}
}

func isAnonymous(r run) bool {
	_, rest := r[1:].Path(".")
	if syntax.IsAngled(rest.At(0)) {
		rest = rest[1:]
	}
	return syntax.Opens(rest.At(0), '(') && syntax.Opens(rest.At(1), '{')
}

// javaAnonymous walks "new T(a) { ... }".
func (w *walker) javaAnonymous(r run) (rest run) {
	list := r.Group('(')
	typ := w.typeOf(r[1:list])
	w.call(link{typ, w.addSite(typ, r[0])}, r[list])
	class := &own{members: &scope{parent: w.scope, isClass: true}, bases: []*term{typ}}
	w.implement(typ, r[0], class.members)
	w.within(class.members, func() {
		w.scope.declare("super", 0).assign(typ)
		w.javaMembers(class, r[:list+2])
	})
	return r[list+2:]
}

func (w *walker) javaMethod(result, r run) {
	w.declareOwn(r[0], &own{result: w.typeOf(result).instance()})
	w.javaSignature(r[1:])
}

// javaSignature walks a method or a constructor from its parameters on.
func (w *walker) javaSignature(r run) {
	w.inFunction(func() {
		for _, parameter := range w.List(r[0]) {
			w.expression(w.decorators(parameter.Skip("final")), nil)
		}
		body := r.Group('{')
		w.expression(r[1:body], nil)
		w.body(r.At(body))
	})
}
