package uses

import (
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// A link is how far a chain has got: its term, and the site of its last name while nothing has followed that.
type link struct {
	term *term
	site *site
}

// chain walks the operand that starts the run, with the members and calls that follow it, or else one piece.
func (w *walker) chain(r run, expected *term) (value *term, rest run) {
	for r.At(0).Is("await", "new", "&", "mut") && len(r) > 1 && (r[1].IsWord() || r[1].Nesting() > 0) {
		if statementWords[r[1].Text] {
			return nil, r[1:]
		}
		r = r[1:]
	}
	at, rest, isOperand := w.operand(r, expected)
	for isOperand && len(rest) > 0 {
		at, rest, isOperand = w.suffix(at, rest)
	}
	if w.isDynamic && at.site != nil {
		w.noteTest(at.term, r[0], rest.At(0))
	}
	return at.term, rest
}

// statementWords start a construct, so that a word such as "await" before them is no part of a chain.
var statementWords = wordsOf("function class async match if unsafe move lambda func")

func (w *walker) operand(r run, expected *term) (at link, rest run, isOperand bool) {
	first := r[0]
	rest = r[1:]
	if loaded, isLoader := w.loaderCall(first, r.At(1)); isLoader {
		return link{term: loaded}, r[2:], true
	}
	if w.Language == token.Java {
		if module, fromClass := w.javaQualified(r); module != nil {
			return link{term: module}, fromClass, true
		}
	}
	switch {
	case isName(first), first.Is("this", "self", "Self", "super"):
		if w.Language == token.Rust {
			first.Text = rustName(r)
		}
		at.term = w.variable(first)
		at.site = w.addSite(at.term, first)
	case first.IsQuoted(), first.Kind == token.Number:
		at.term = &term{step: literal}
	case syntax.Opens(first, '('):
		at.term = w.inside(first, expected)
	case syntax.Opens(first, '['):
		w.inBlock(func() { w.inside(first, nil) })
		at.term = &term{step: literal}
	case syntax.Opens(first, '{'):
		w.Nested(func() { w.braces(w, first, expected) })
	case syntax.IsAngled(first):
		w.inside(first, nil)
	case first.Is(".") && r.At(1).Is("."): // a spread or a range
		return link{}, r.Skip("."), false
	case first.Is(".", "?.", "::") && r.At(1).IsWord(): // a member of what a construct gave
		return link{}, r, true
	default:
		return link{}, rest, false
	}
	return at, rest, true
}

// loaderCall returns the module that a call such as require("a") gives.
func (w *walker) loaderCall(name, arguments token.Piece) (loaded *term, isLoader bool) {
	if !w.isDynamic || !syntax.Opens(arguments, '(') {
		return nil, false
	}
	listed := w.file.imports.At(name.Start)
	if len(listed) != 1 || !listed[0].Called || listed[0].Start != name.Start {
		return nil, false
	}
	root, loaded := w.follow(w.locate(w.file, listed[0]), name, w.loadingOf(listed[0]))
	if name.Is("__import__") {
		return root, true
	}
	return loaded, true
}

// suffix walks one member, call or index after a link, and reports whether there was one.
func (w *walker) suffix(at link, r run) (next link, rest run, isSuffix bool) {
	first := r[0]
	switch {
	case first.Is(".", "?.", "::") && r.At(1).IsWord():
		return w.memberSuffix(at, r)
	case syntax.Opens(first, '('):
		return link{term: w.call(at, first)}, r[1:], true
	case syntax.Opens(first, '['):
		if key := w.OnlyString(first); key.Exists() && w.Language.Family() == token.ScriptFamily {
			return w.takeMember(at.term, key), r[1:], true
		}
		w.inside(first, nil)
		return link{}, r[1:], true
	case syntax.Opens(first, '{') && w.hasLiterals && at.site != nil && (w.Language == token.Go || isCapitalised(at.term.word)):
		w.Nested(func() { w.literal(at.term, first) })
		return link{term: at.term.instance()}, r[1:], true
	case syntax.IsAngled(first) && (syntax.Opens(r.At(1), '(') || r.At(1).Is("::") || len(r) == 1):
		w.inside(first, nil)
		return at, r[1:], true
	case first.Is("!") && w.Language == token.Rust && at.site != nil && r.At(1).Nesting() > 0:
		at.site.use.MacroInput = w.macroInput(r[1])
		w.inBlock(func() { w.inside(r[1], nil) }) // a macro's arguments need not be those of a call
		return link{}, r[2:], true
	case first.Is("?") && w.Language == token.Rust,
		first.Is("!") && w.IsTypeScript() && !r.At(1).Is("=", "=="),
		first.Is("?.", "::") && (r.At(1).Nesting() > 0 || syntax.IsAngled(r.At(1))):
		return at, r[1:], true
	case first.Is(".") && syntax.Opens(r.At(1), '(') && w.Language == token.Go: // a type assertion
		return link{term: w.typeOf(w.Inside(r[1])).instance()}, r[2:], true
	}
	return at, r, false
}

func (w *walker) memberSuffix(at link, r run) (next link, rest run, isSuffix bool) {
	name := r[1]
	if loaded, isLoader := w.loaderCall(name, r.At(2)); isLoader {
		return link{term: loaded}, r[3:], true
	}
	if !r[0].Is("::") && w.unwrappers[name.Text] {
		rest = r[2:]
		if syntax.Opens(rest.At(0), '(') {
			w.inside(rest[0], nil)
			rest = rest[1:]
		}
		return link{term: at.term}, rest, true
	}
	if name.Is("then") && at.term != nil && at.term.step == packageModule && w.Cursor().Previous(r[0]).Is(")") {
		w.promised(at.term, r.At(2))
		return link{}, r.From(3), true
	}
	next = w.takeMember(at.term, name)
	next.site.isInPath = r[0].Is("::")
	if at.site != nil {
		at.site.isPassing = true
	}
	if r.At(2).Is("?.") && syntax.Opens(r.At(3), '(') { // called only if it is there
		w.found.tested[name.Text] = true
	}
	return next, r[2:], true
}

func (w *walker) takeMember(owner *term, name token.Piece) link {
	member := owner.member(name.Text)
	return link{member, w.addSite(member, name)}
}

// noteTest notes a member that is only looked at, as in "typeof a.b" or "a.b || c". The code then knows
// that it may be missing, so that none of its uses in this file is sure.
func (w *walker) noteTest(t *term, first, after token.Piece) {
	if t.step != memberStep || w.Language != token.JavaScript {
		return
	}
	c := w.Cursor()
	before := c.Previous(first)
	isCondition := before.Is("(") && c.Previous(before).Is("if") && !after.Exists()
	if isCondition || before.Is("typeof", "!") || after.Is("?", "|", "&") {
		w.found.tested[t.word] = true
	}
}
