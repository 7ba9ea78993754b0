package uses

import (
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// This file has Python's statements and expressions, and python_functions.go its functions and classes.
func python() *language {
	return &language{
		ecosystem: ecosystem.PyPI, extensions: []string{".py", ".pyi"}, unread: []string{".ipynb", ".pyx"},
		block: pythonBlock, construct: pythonConstruct, locate: locatePython,
		braces: func(w *walker, group token.Piece, _ *term) { w.inBlock(func() { w.inside(group, nil) }) },

		typeWrappers: wordsOf("Optional Annotated Final ClassVar"),
		commonWords: wordsOf(`get items keys values update pop setdefault append extend insert remove add clear copy index
			count sort join split strip format replace encode decode lower upper startswith endswith read write name value
			id type data args`),
		isDynamic: true,
	}
}

func pythonBlock(w *walker, start, end int) { w.pythonStatements(start, end, nil) }

// pythonStatements walks the lines of a block, which may be the body of a class.
func (w *walker) pythonStatements(at, end int, class *pythonClass) {
	decorators := ""
	isGuarded := false // the "if" or "try" that a later branch belongs to
	for line := w.LogicalLine(nil, at, end); len(line) > 0; line = w.LogicalLine(nil, at, end) {
		at = line.End()
		header := line.Skip("async")
		colon := pythonColon(header)
		isCompound := header.At(0).Is("def", "class", "if", "elif", "else", "try", "except", "finally", "with", "for", "while") ||
			header.At(0).Is("match", "case") && header.Last().Is(":")
		switch {
		case line.Starts("@"):
			decorators += w.TextOf(line)
			w.expression(line[1:], nil)
			continue
		case !isCompound || colon == len(header):
			for _, statement := range line.Split(";") {
				isTested := strings.Contains(w.TextOf(statement), "hasattr(")
				w.guardedIf(isTested, func() { w.pythonStatement(statement) })
			}
			continue
		}
		at = min(end, w.BlockEnd(line))
		body := header[colon].End
		header = header[:colon]
		switch {
		case header.Starts("def"):
			w.pythonFunction(header, decorators, body, at, class)
		case header.Starts("class"):
			w.pythonClass(header, body, at)
		default:
			isGuarded = isGuarded && header[0].Is("elif", "else", "except") || w.providesForFailure(header, at, end)
			w.guardedIf(isGuarded, func() {
				w.pythonHeader(header)
				w.Nested(func() { w.pythonStatements(body, at, class) })
			})
		}
		decorators = ""
	}
}

// pythonColon returns the index of the colon that ends a header, or the line's length.
func pythonColon(line run) int {
	lambdas := 0
	return line.Find(func(p token.Piece) bool {
		if p.Is("lambda") {
			lambdas++
		} else if p.Is(":") {
			lambdas--
		}
		return lambdas < 0
	})
}

// providesForFailure reports whether a block runs only under some versions, or expects the errors that a break raises.
func (w *walker) providesForFailure(header run, blockEnd, end int) bool {
	isCaught := func(r run) bool {
		return token.ContainsAny(w.TextOf(r), "ImportError", "ModuleNotFoundError", "AttributeError", "TypeError")
	}
	switch {
	case header[0].Is("if", "elif"):
		return token.ContainsAny(strings.ToLower(w.TextOf(header)), "version", "hasattr", "type_checking")
	case header.Starts("with"):
		return isCaught(header)
	case header.Starts("try"):
		for next := w.LogicalLine(nil, blockEnd, end); next.Starts("except"); next = w.LogicalLine(nil, w.BlockEnd(next), end) {
			if isCaught(next) || next.At(1).Is(":") {
				return true
			}
		}
	}
	return false
}

// pythonHeader walks the first line of a condition, a loop or the like, up to its colon.
func (w *walker) pythonHeader(header run) {
	rest := header[1:]
	switch {
	case header.Starts("with"):
		items := rest.Split(",")
		if len(rest) == 1 && syntax.Opens(rest[0], '(') {
			items = w.List(rest[0])
		}
		for _, item := range items {
			manager, target := item.Cut("as")
			entry := "__enter__"
			if w.Cursor().Previous(header[0]).Is("async") {
				entry = "__aenter__"
			}
			w.bindPython(target, nil, w.expression(manager, nil).then(enteredStep, entry))
		}
	case header.Starts("except"):
		caught, target := rest.Skip("*").Cut("as")
		w.bindPython(target, nil, w.expression(caught, nil).instance())
	case header.Starts("for"):
		w.expression(header, nil)
	case header.Starts("case"):
		pattern, condition := rest.Cut("if")
		w.bindCaptures(pattern, nil, 0)
		w.expression(condition, nil)
	default:
		w.expression(rest, nil)
	}
}

func (w *walker) pythonStatement(s run) {
	if s.At(0).Is("global", "nonlocal") {
		for _, name := range s[1:].Split(",") {
			w.assign(&term{step: variableStep, word: name[0].Text, scope: w.scope.parent}, nil, nil)
		}
		return
	}
	head := s[:s.Index("lambda")]
	equals := head.Index("=")
	targets, annotation := head[:equals].Cut(":")
	isAugmented := equals < len(head) && !head.At(equals-1).IsWord() && head.At(equals-1).Nesting() == 0 && annotation == nil
	if equals == len(head) && len(annotation) == 0 || isAugmented || s[0].Kind == token.Keyword || len(targets) == 0 ||
		targets.Last().Is("<", ">", "!") {
		w.expression(s, nil)
		return
	}
	typ := w.annotation(annotation)
	var value *term
	initial := s.From(equals + 1)
	if further := head.From(equals + 1); further.Has("=") && !further.Has("<", ">", "!") {
		w.Nested(func() { w.pythonStatement(initial) })
	} else {
		value = w.expression(initial, nil)
	}
	switch {
	case len(annotation) > 0 || !isNothing(initial):
		w.bindPython(targets, typ, value)
	case len(targets) == 1:
		w.scope.declare(targets[0].Text, 0)
	default:
		w.assignedTo(targets)
	}
}

// bindPython gives a value to a name or an attribute. The names among several targets get something unknown.
func (w *walker) bindPython(targets run, typ, value *term) {
	switch {
	case len(targets) == 0:
	case targets.Has(",", "*"):
		for _, target := range targets.Split(",", "*") {
			w.bindPython(target, nil, nil)
		}
	case len(targets) > 1:
		w.assign(w.assignedTo(targets), typ, value)
	case targets[0].Nesting() > 0:
		w.Nested(func() { w.bindPython(w.Inside(targets[0]), nil, nil) })
	default:
		w.scope.declare(targets[0].Text, 0).define(typ, value)
	}
}

func pythonConstruct(w *walker, r run) (rest run, isKnown bool) {
	switch first := r[0]; {
	case first.Is("for"): // its names hold in all of a comprehension's brackets, which have a scope of their own
		targets, rest := r[1:].Cut("in")
		w.bindPython(targets, nil, nil)
		return rest, true
	case first.Is("lambda"):
		parameters, body := r[1:].Cut(":")
		body, rest = body.Cut(",", "for")
		w.inFunction(func() {
			w.pythonParameters(parameters.Split(","))
			w.expression(body, nil)
		})
		return r[len(r)-len(rest)-min(1, len(rest)):], true
	case r.At(1).Is(":="):
		w.scope.function().declare(first.Text, 0).assign(nil)
		return r[2:], true
	case first.Is("hasattr", "getattr") && syntax.Opens(r.At(1), '('):
		if arguments := w.List(r[1]); len(arguments) > 1 {
			w.found.tested[arguments[1][0].Text] = true
		}
	}
	return r, false
}
