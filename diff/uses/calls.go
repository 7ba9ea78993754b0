package uses

import (
	"diffpress/diff/outline"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// call walks the arguments of a call, and returns its result.
func (w *walker) call(callee link, arguments token.Piece) *term {
	use := outline.Use{Called: true}
	var keywords []int
	w.inBlock(func() {
		for _, argument := range w.arguments(arguments) {
			expected := callee.term.parameter(use.Positional, "")
			switch {
			case w.isSpread(argument):
				use.Spread = true
				expected = nil
			case w.Language == token.Python && argument.At(1).Is("="):
				use.Named = append(use.Named, argument[0].Text)
				keywords = append(keywords, argument.Start())
				expected = callee.term.parameter(-1, argument[0].Text)
				argument = argument[2:]
			default:
				use.Positional++
			}
			w.supply(expected, argument)
		}
	})
	if callee.site != nil {
		callee.site.use = use
		callee.site.keywords = keywords
	}
	return callee.term.result()
}

// arguments cuts the list of a call at its commas, other than those among the parameters of a closure.
func (w *walker) arguments(group token.Piece) (items []run) {
	pieces := w.pieces(group)
	start := 0
	closer := "" // of the parameters that are being passed over
	for i, p := range pieces {
		switch {
		case closer != "":
			if p.Is(closer) {
				closer = ""
			}
		case w.Language == token.Python && p.Is("lambda"):
			closer = ":"
		case w.Language == token.Python && p.Is("for"): // a generator, which is the only argument
			return []run{pieces}
		case w.Language == token.Rust && p.Is("|") && (i == start || pieces[i-1].Is("move", "async")):
			closer = "|"
		case p.Is(",") && i > start:
			items = append(items, pieces[start:i])
			start = i + 1
		}
	}
	if start < len(pieces) {
		items = append(items, pieces[start:])
	}
	return items
}

// isSpread reports whether an argument may stand for any number of them.
func (w *walker) isSpread(argument run) bool {
	switch w.Language {
	case token.Python:
		return argument.Starts("*")
	case token.Go: // a call may have several results
		return argument.Last().Is(".") || syntax.Opens(argument.Last(), '(') && w.isOnlyArgument(argument)
	}
	return w.isDynamic && argument.Starts(".", ".", ".")
}

func (w *walker) isOnlyArgument(argument run) bool {
	return w.Cursor().Previous(argument[0]).Is("(") && w.Cursor().Next(argument.Last()).Is(")")
}

// supply walks a value that is given where a type is expected. In Go, that is all it takes to implement one.
func (w *walker) supply(expected *term, r run) *term {
	value := w.expression(r, expected)
	if w.Language == token.Go && expected != nil && value != nil && value.step != literal {
		s := w.addSite(expected.instance(), r[0])
		s.use.Implements = true
		s.implementer = value
	}
	return value
}

// literal walks the braces that build a value of a type, in which each key names a member of it.
func (w *walker) literal(typ *term, group token.Piece) {
	use := outline.Use{Builds: true}
	for _, item := range w.List(group) {
		value := item
		var member *term
		switch {
		case item.Starts(".", "."):
			use.Spread = true
		case item.At(1).Is(":") && isName(item[0]):
			member = w.key(typ, item[0])
			use.Named = append(use.Named, item[0].Text)
			value = item[2:]
		case len(item) == 1 && w.Language == token.Rust:
			w.key(typ, item[0])
			use.Named = append(use.Named, item[0].Text)
		default:
			use.Positional++
		}
		w.supply(member, value)
	}
	w.addSite(typ.instance(), group).use = use
}

// key notes that a literal of some type sets a member, and returns that.
func (w *walker) key(typ *term, name token.Piece) *term {
	if typ == nil {
		return nil
	}
	at := w.takeMember(typ.instance(), name)
	at.site.isKey = true
	at.site.use.Assigned = true
	return at.term
}
