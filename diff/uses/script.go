package uses

import (
	"diffpress/content/ecosystem"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// JavaScript and TypeScript are walked alike. This file has their statements, script_functions.go
// their functions and classes, and script_objects.go their literals, patterns and elements.
func script() *language {
	return &language{
		ecosystem:  ecosystem.NPM,
		extensions: []string{".js", ".cjs", ".mjs", ".jsx", ".ts", ".cts", ".mts", ".tsx", ".vue", ".svelte", ".astro"},
		unread:     []string{".mdx", ".coffee", ".marko", ".gjs", ".gts"},
		block:      scriptBlock, construct: scriptConstruct, braces: scriptBraces, locate: locateScript,

		typeWrappers: wordsOf("Promise Readonly Partial Required"),
		wrapperWords: wordsOf("then catch finally call apply bind"),
		commonWords: wordsOf(`length map filter forEach find some every reduce push pop shift slice splice concat join sort
			includes indexOf keys values entries get set has add delete clear size split replace trim match test exec
			startsWith endsWith toString then catch finally call apply bind name message stack cause code value type data
			id on once emit json text status headers body url target current log error`),
		isDynamic: true,
	}
}

// exported returns the names that a script has for others. It falls back on those of the file itself.
func (w *walker) exported() *scope {
	if w.found.exports == w.found.top {
		w.found.exports = &scope{parent: w.found.top}
	}
	return w.found.exports
}

func scriptBlock(w *walker, start, end int) {
	for _, s := range w.ScriptStatements(w.Run(start, end)) {
		if s.Starts("export", "default") && !s.At(2).Is("function", "class", "async", "abstract", "interface") {
			w.exported().declare("default", 0).assign(w.expression(s[2:], nil))
		} else {
			w.expression(s, nil)
		}
	}
}

func scriptConstruct(w *walker, r run) (rest run, isKnown bool) {
	first := r[0]
	switch {
	case first.Kind == token.Name:
		return w.element(r), true
	case first.Is("const", "let", "var", "using") && (isName(r.At(1)) || r.At(1).Nesting() > 0):
		w.scriptVariables(r)
		return nil, true
	case first.Is("function"):
		return w.scriptFunction(r), true
	case first.Is("class", "interface") && (r.At(1).IsWord() || syntax.Opens(r.At(1), '{')):
		return w.scriptClass(r), true
	case first.Is("type") && isName(r.At(1)) && (r.At(2).Is("=") || syntax.IsAngled(r.At(2))):
		_, value := r.Cut("=")
		w.scope.declare(r[1].Text, 0).assign(w.typeOf(value))
		return nil, true
	case first.Is("enum", "namespace") && isName(r.At(1)):
		w.scope.declare(r[1].Text, 0).assign(nil)
		return r[2:], true
	case first.Is("import") && r.At(2).Is("="):
		w.scope.declare(r[1].Text, 0).assign(w.expression(r[3:], nil))
		return nil, true
	case first.Is("for", "catch") && syntax.Opens(r.From(1).Skip("await").At(0), '('):
		w.scriptHeaded(first, r[1:].Skip("await"))
		return nil, true
	case first.Is("try") && syntax.Opens(r.At(1), '{'):
		isLoading := w.Language == token.JavaScript && token.ContainsAny(r[1].Text, "require(", "import(")
		w.guardedIf(isLoading && r.At(2).Is("catch"), func() { w.body(r[1]) })
		return r[2:], true
	case first.Is("if", "while", "switch") && syntax.Opens(r.At(1), '('):
		w.inside(r[1], nil)
		return r[2:], true
	case first.Is("as", "satisfies") && w.IsTypeScript():
		return r[1:], true
	case first.IsQuoted() && r.At(1).Is("in"):
		w.found.tested[first.Text] = true
	}
	if arrow := arrowAfterParameters(r); arrow > 0 {
		return w.scriptArrow(r, arrow, nil), true
	}
	return w.scriptAssignment(r)
}

// scriptHeaded walks a loop or a catch, whose brackets may declare names for its body.
func (w *walker) scriptHeaded(keyword token.Piece, r run) {
	w.inBlock(func() {
		if keyword.Is("catch") {
			w.scriptParameters(r[0], nil)
		} else {
			for _, part := range w.pieces(r[0]).Split(";") {
				w.expression(part, nil)
			}
		}
		w.expression(r[1:], nil)
	})
}

func (w *walker) scriptVariables(r run) {
	into := w.scope
	if r.Starts("var") {
		into = into.function()
	}
	declarations, sequence := r[1:].Cut("of", "in")
	if declarations.Has("=") {
		declarations = r[1:]
		sequence = nil
	}
	w.expression(sequence, nil)
	for _, item := range declarations.Split(",") {
		declared, initial := item.Cut("=")
		typ := w.typeOf(declared.From(1).Skip("!"))
		if len(declared) == 1 && isName(declared[0]) && len(sequence) == 0 && isNothing(initial) {
			into.declare(declared[0].Text, 0)
		} else {
			w.bindScript(into, declared.At(0), typ, w.scriptValue(initial, typ))
		}
	}
}

// isNothing reports whether a variable is given no value as yet.
func isNothing(value run) bool {
	return len(value) == 0 || len(value) == 1 && value[0].Is("null", "undefined", "None")
}

// scriptValue walks a value, which may end by saying what type it is of.
func (w *walker) scriptValue(r run, expected *term) *term {
	at := r.Index("as", "satisfies")
	if at == len(r) || at == 0 || !w.IsTypeScript() || r.Has("=>") {
		return w.expression(r, expected)
	}
	typ := w.typeOf(r[at+1:])
	if r[at].Is("satisfies") {
		return w.expression(r[:at], typ)
	}
	w.expression(r[:at], nil)
	return typ.instance()
}

// scriptAssignment walks "a.b = c" and "{a} = b".
func (w *walker) scriptAssignment(r run) (rest run, isKnown bool) {
	_, after := r.Path(".")
	isPattern := r[0].Nesting() > 0 && r.At(1).Is("=")
	if isPattern {
		after = r[1:]
	}
	if !after.Starts("=") || len(after) == len(r) || w.Cursor().Previous(r[0]).Is(".", "?.") {
		return r, false
	}
	initial, rest := after[1:].Cut(",")
	var value *term
	w.Nested(func() { value = w.scriptValue(initial, nil) })
	if isPattern {
		w.forgetAll(r[0])
	} else if target := w.assignedTo(r[:len(r)-len(after)]); !isNothing(initial) {
		w.assign(target, nil, value)
	}
	return rest, true
}

// assignedTo walks the left side of an assignment. Where no compiler checks it, setting a member cannot fail.
func (w *walker) assignedTo(r run) *term {
	before := len(w.found.sites)
	target := w.expression(r, nil)
	if target == nil || len(w.found.sites) == before {
		return target
	}
	if last := w.found.sites[len(w.found.sites)-1]; last.term == target {
		last.use.Assigned = true
		last.isGuarded = last.isGuarded || !w.IsTypeScript()
	}
	return target
}

// forgetAll notes that any variable in a pattern is given something unknown.
func (w *walker) forgetAll(pattern token.Piece) {
	for p := range w.Cursor().Pieces(pattern.Start, pattern.End) {
		if isName(p) {
			w.assign(w.variable(p), nil, nil)
		}
	}
}
