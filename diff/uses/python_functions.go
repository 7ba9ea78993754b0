package uses

import (
	"strings"

	"diffpress/diff/token"
)

// A pythonClass is a class whose body is being walked.
type pythonClass struct {
	*own
	outer *scope // which its methods see in place of the class's own names
}

func (w *walker) pythonClass(header run, body, end int) {
	class := &pythonClass{&own{members: &scope{parent: w.scope, isFunction: true}}, w.scope}
	w.declareOwn(header.At(1), class.own)
	bases := w.List(header.At(header.Group('(')))
	for _, base := range bases {
		if base.At(1).Is("=") {
			w.expression(base[2:], nil)
			continue
		}
		typ := w.typeOf(base)
		class.bases = append(class.bases, typ)
		// A class that lacks a method fails only once it is made, and may be a base for others or get it from another.
		mayBeAbstract := len(bases) > 1 || strings.Contains(w.Source()[body:end], "abstractmethod")
		w.guardedIf(mayBeAbstract, func() { w.implement(typ, base[0], class.members) })
	}
	w.within(class.members, func() { w.pythonStatements(body, end, class) })
}

func (w *walker) pythonFunction(header run, decorators string, body, end int, class *pythonClass) {
	list := header.Group('(')
	result := w.annotation(header.From(list+1).Skip("-", ">")).instance()
	switch name := header.At(1); {
	case decorators == "" || decorators == "@staticmethod" || decorators == "@classmethod":
		w.declareOwn(name, &own{result: result})
	case strings.HasSuffix(decorators, "property"):
		w.scope.declare(name.Text, 0).assign(result)
	case !strings.HasSuffix(decorators, ".setter"): // a decorator can make anything of a function
		w.scope.declare(name.Text, 0).assign(nil)
	}
	inner := &scope{parent: w.scope, isFunction: true}
	parameters := w.List(header.At(list))
	if class != nil {
		inner.parent = class.outer
		inherited := &own{members: &scope{}, bases: class.bases}
		inner.declare("super", 0).assign((&own{result: inherited.term().instance()}).term())
		if len(parameters) > 0 && len(parameters[0]) == 1 && !token.ContainsAny(decorators, "staticmethod", "classmethod") {
			inner.declare(parameters[0][0].Text, 0).define(class.term(), nil)
		}
	}
	w.pythonParametersInto(inner, parameters)
	w.within(inner, func() { w.pythonStatements(body, end, nil) })
}

func (w *walker) pythonParameters(items []run) { w.pythonParametersInto(w.scope, items) }

// pythonParametersInto declares a function's parameters. Their types and defaults are read in the current scope.
func (w *walker) pythonParametersInto(inner *scope, items []run) {
	for _, item := range items {
		declared, initial := item.Cut("=")
		name, annotation := declared.Cut(":")
		typ := w.annotation(annotation)
		w.expression(initial, nil)
		if len(name) > 1 { // after a star, the type is that of each argument
			typ = nil
		}
		inner.declare(name.Last().Text, 0).define(typ, nil)
	}
}

// annotation walks a type. Python need never evaluate one, so that a name which is missing there may do no harm.
func (w *walker) annotation(r run) (typ *term) {
	w.guardedIf(true, func() { typ = w.typeOf(r) })
	return typ
}

// quotedType reads a type that is written as a string, if that is a plain name such as "a.B".
func (w *walker) quotedType(quoted token.Piece) (typ *term) {
	for i, word := range strings.Split(quoted.Text, ".") {
		switch {
		case word == "" || token.WordSize(word) != len(word):
			return nil
		case i == 0:
			typ = w.variable(token.Piece{Text: word, Start: quoted.Start})
		default:
			typ = typ.member(word)
		}
	}
	return typ
}
