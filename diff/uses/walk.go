package uses

import (
	"diffpress/diff/imports"
	"diffpress/diff/outline"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// A walker goes through one file. What is here holds for all languages: an expression is a row of chains such as
// a.b(c).d, with operators between them. Each language adds the constructs that bind names or open scopes.
type walker struct {
	*language
	*syntax.Reader
	file  *file
	found *contents
	scope *scope

	isGuarded   bool // within code that provides for a failure
	depth       int  // of expressions
	assignments []assignment
}

// An assignment waits for the end of the file, since its variable may be declared further down.
type assignment struct{ target, typ, value *term }

// within walks a part of the code that has names of its own.
func (w *walker) within(inner *scope, walk func()) {
	outer := w.scope
	w.scope = inner
	w.Nested(walk)
	w.scope = outer
}

func (w *walker) inBlock(walk func())    { w.within(&scope{parent: w.scope}, walk) }
func (w *walker) inFunction(walk func()) { w.within(&scope{parent: w.scope, isFunction: true}, walk) }

// guardedIf walks code that may provide for a failure.
func (w *walker) guardedIf(isGuarded bool, walk func()) {
	before := w.isGuarded
	w.isGuarded = before || isGuarded
	walk()
	w.isGuarded = before
}

// body walks the statements in a pair of braces.
func (w *walker) body(group token.Piece) {
	if syntax.Opens(group, '{') {
		w.inBlock(func() { w.block(w, group.Start+1, group.End-1) })
	}
}

func (w *walker) addSite(t *term, at token.Piece) *site {
	s := &site{term: t, offset: at.Start, isGuarded: w.isGuarded}
	w.found.sites = append(w.found.sites, s)
	return s
}

func (w *walker) variable(name token.Piece) *term {
	return &term{step: variableStep, word: name.Text, at: name.Start, scope: w.scope, file: w.file}
}

// declareOwn names a class or a function of the reader's in all of the current scope.
func (w *walker) declareOwn(name token.Piece, o *own) {
	o.name = name.Text
	o.file = w.file
	w.scope.declare(name.Text, 0).assign(o.term())
}

// expression walks a run, and returns its term if it is one chain. A literal in it is of the expected type.
func (w *walker) expression(r run, expected *term) (value *term) {
	// Constructs can nest without brackets, and each may scan all of its run.
	if w.depth > 2*syntax.Deepest {
		w.Broken = true
		return nil
	}
	w.depth++
	defer func() { w.depth-- }()
	for isFirst := true; len(r) > 0; isFirst = false {
		value = nil
		if rest, isImport := w.importStatement(r); isImport {
			r = rest
		} else if rest, isKnown := w.construct(w, r); isKnown {
			r = rest
		} else {
			value, r = w.chain(r, expected)
		}
		if !isFirst {
			value = nil
		}
	}
	return value
}

// inside walks the items in a pair of brackets, and returns the term of an only one.
func (w *walker) inside(group token.Piece, expected *term) (value *term) {
	w.Nested(func() { value = w.expression(w.pieces(group), expected) })
	return value
}

// pieces returns what a group holds, with each list of type arguments as one piece.
func (w *walker) pieces(group token.Piece) run {
	if w.IsTypeScript() || w.Language == token.Rust || w.Language == token.Java {
		return w.Angled(w.Inside(group))
	}
	return w.Inside(group)
}

// importStatement binds the names of the import statement that starts the run, if one does.
func (w *walker) importStatement(r run) (rest run, isImport bool) {
	if r[0].Kind != token.Keyword {
		return r, false
	}
	listed := w.file.imports.At(r[0].Start)
	if len(listed) == 0 || listed[0].Start != r[0].Start || listed[0].Called {
		return r, false
	}
	for _, one := range listed {
		w.bindImport(one)
	}
	return r[r.Find(func(p token.Piece) bool { return p.Start >= listed[0].End }):], true
}

func (w *walker) bindImport(one imports.Import) {
	to := w.locate(w.file, one)
	root, imported := w.follow(to, one.Item[0], w.loadingOf(one))
	if one.Outer {
		imported = root
	}
	if w.isGuarded {
		imported = imported.then(doubtStep, "")
	}
	into := w.scope
	if one.Exported {
		into = w.exported()
	}
	switch {
	case one.Star:
		into.addStar(imported)
	case one.Outer && to.file != nil:
		into.declare(one.Name.Text, 0).assign(nil)
	case one.Name.Exists():
		names := []string{one.Name.Text}
		if w.importNames != nil {
			names = w.importNames(one)
		}
		for _, name := range names {
			into.declare(name, 0).assign(imported)
			w.found.imported[name] = true
		}
	}
}

// follow returns the terms of an import's module and of what it takes from that. Each step on the way is a site.
func (w *walker) follow(to target, at token.Piece, loads outline.Loading) (root, last *term) {
	path := to.path
	switch {
	case to.file != nil:
		root = &term{step: ownModule, file: to.file}
	case to.module != "":
		root = &term{step: packageModule, word: to.module}
		s := w.addSite(root, at)
		s.use.Loads = loads
		s.isPassing = true
	case len(path) > 0: // a name of the file itself
		root = w.variable(token.Piece{Text: path[0], Start: at.Start})
		w.addSite(root, at).isPassing = true
		path = path[1:]
	}
	last = root
	for _, word := range path {
		last = last.member(word)
		w.addSite(last, at).isPassing = true
	}
	return root, last
}

// assign notes that a variable or a member is given a value, and perhaps a type.
func (w *walker) assign(target, typ, value *term) {
	if target != nil {
		w.assignments = append(w.assignments, assignment{target, typ, value})
	}
}

// settleAssignments gives each value to its variable or, as in "self.a = b", to the member of its class.
func (w *walker) settleAssignments() {
	for _, a := range w.assignments {
		switch t := a.target; t.step {
		case variableStep:
			if v := t.scope.find(t.word, t.at); v != nil {
				v.define(a.typ, a.value)
			}
		case memberStep:
			if class := classOf(t.of); class != nil {
				class.members.declare(t.word, 0).define(a.typ, a.value)
			}
		}
	}
}

// classOf returns the class of the reader's whose methods have this variable as their "self" or "this".
func classOf(t *term) *own {
	if t == nil || t.step != variableStep {
		return nil
	}
	v := t.scope.find(t.word, t.at)
	if v == nil || !v.hasType || v.values[0].of.step != ownDeclaration {
		return nil
	}
	return v.values[0].of.own
}

// implement notes that a class with these members extends or implements the type that is named at a piece.
func (w *walker) implement(base *term, at token.Piece, members *scope) *site {
	s := w.addSite(base.instance(), at)
	s.use = outline.Use{Implements: true}
	s.implementer = (&own{members: members}).term()
	return s
}
