package uses

import (
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// rustStatement walks an item or a statement. A function in an impl block is named "T.f", by the given prefix.
func (w *walker) rustStatement(whole run, prefix string) (name token.Piece) {
	s := w.rustItemAttributes(whole)
	item := s.Skip("default", "async", "unsafe", "const", "static", "mut", "extern")
	if item.At(0).IsQuoted() { // the "C" of extern
		item = item[1:]
	}
	switch name = item.At(1); {
	case item.Starts("fn") && name.IsWord():
		w.rustFunction(item, prefix)
	case item.Starts("impl"):
		w.inBlock(func() { w.rustImpl(item[1:]) })
	case item.Starts("struct") && name.IsWord():
		w.rustStruct(item)
	case item.At(0).Is("enum", "trait", "mod") && name.IsWord():
		w.scope.declare(rustPathStart(name.Text), 0).assign(nil)
		w.inBlock(func() { w.rustContainer(item) })
	case item.Starts("type") && name.IsWord():
		_, value := item.Cut("=")
		w.scope.declare(prefix+name.Text, 0).assign(w.typeOf(value))
	case s.At(0).Is("const", "static") && item.At(1).Is(":"):
		name = item[0]
		declared, value := item[1:].Cut("=")
		w.scope.declare(prefix+name.Text, 0).define(w.typeOf(declared), nil)
		w.expression(value, nil)
	case s.Starts("macro_rules", "!"): // whose names mean something only where it is called
		w.scope.declare(s.At(2).Text+"!", 0).assign(nil)
	default:
		w.expression(s, nil)
	}
	return name
}

// rustContainer walks an enum, a trait or a module from its name on.
func (w *walker) rustContainer(item run) {
	head := w.typeParameters(item[2:])
	end := head.Group('{')
	w.expression(head[:end], nil)
	if !item.Starts("enum") {
		w.body(head.At(end))
		return
	}
	for _, variant := range w.List(head.At(end)) { // whose own name is no use of anything
		w.expression(w.rustAttributes(variant).From(1), nil)
	}
}

func (w *walker) rustStruct(item run) {
	declared := &own{members: &scope{}}
	w.declareOwn(item[1], declared)
	w.inBlock(func() {
		rest := w.typeParameters(item[2:])
		if !syntax.Opens(rest.Last(), '{') {
			w.expression(rest, nil)
			return
		}
		for _, field := range w.List(rest.Last()) {
			field = w.rustAttributes(field)
			declared.members.declare(field.At(0).Text, 0).define(w.typeOf(field.From(1)), nil)
		}
	})
}

func (w *walker) rustImpl(r run) {
	r = w.typeParameters(r)
	header, bounds := r[:r.Group('{')].Cut("where")
	w.expression(bounds, nil)
	trait, self := header.Cut("for")
	if len(self) == 0 {
		self = trait
		trait = nil
	}
	typ := w.typeOf(self)
	w.scope.declare("Self", 0).assign(typ)
	w.scope.declare("self", 0).define(typ, nil)
	items := &scope{}
	for _, s := range rustStatements(w.pieces(r.Last())) {
		items.declare(w.rustStatement(s, self.At(0).Text+".").Text, 0)
	}
	if len(trait) > 0 {
		mayHaveMore := items.own("!", 0) != nil // a macro may add what it lacks
		w.guardedIf(mayHaveMore, func() { w.implement(w.typeOf(trait), trait[0], items) })
	}
}

func (w *walker) rustFunction(item run, prefix string) {
	declared := &own{}
	if prefix == "" {
		w.declareOwn(item[1], declared)
	} else {
		w.found.top.declare(prefix+item[1].Text, 0).assign(declared.term())
	}
	w.inFunction(func() {
		r := w.typeParameters(item[2:])
		w.rustParameters(w.List(r.At(0)))
		r = r.From(1)
		body := r.Group('{')
		result, bounds := r[:body].Cut("where")
		declared.result = w.typeOf(result.Skip("-", ">")).instance()
		w.expression(bounds, nil)
		w.body(r.At(body))
	})
}

func (w *walker) rustParameters(items []run) {
	for _, item := range items {
		if pattern, written := w.rustAttributes(item).Cut(":"); !pattern.Has("self") {
			w.bindRust(pattern, w.typeOf(written), nil, 0)
		}
	}
}
