package signal

import (
	"strconv"
	"strings"
)

// This file works out what a name refers to: "system" in os.system, o.system after
// "import os as o", getattr(os, "system") and "from os import system" is one thing.

// unknownOwner owns a member of something that cannot be named, such as a[i].exec.
const unknownOwner = "?"

func isLoader(p piece) bool {
	return p.is("require", "import", "__import__", "import_module", "getBuiltinModule", "__require", "_require",
		"require_relative", "__non_webpack_require__", "__webpack_require__")
}

// owner returns the object or module that name is taken from, or "" for a bare name.
// A string is a name only as an index or in getattr.
func (p *program) owner(name piece) string {
	link := p.previous(name)
	switch {
	case name.quoted && link.is("["):
		return p.object(p.previous(link))
	case name.quoted && link.is(","):
		holder := p.previous(link)
		first := holder
		if holder.is(")") {
			first = p.previous(p.partner(holder, p.previous))
		}
		if p.previous(p.previous(first)).is("getattr") {
			return p.object(holder)
		}
		return unknownOwner
	case name.quoted:
		return unknownOwner
	case link.is(".", "::", "?."), link.is(">") && p.previous(link).is("-"):
		return p.object(p.previous(link))
	case p.dialect == python:
		from, _ := p.pythonImport(name)
		return from
	case p.dialect == rust && link.is("{", ","):
		for i := 0; i < reach && (link.is(",") || link.isWord()); i++ {
			link = p.previous(link)
		}
		if path := p.previous(link); link.is("{") && path.is("::") {
			return p.previous(path).text
		}
	case p.dialect == js && link.is("{", ","):
		return p.destructuredFrom(name)
	}
	return ""
}

// object names the expression that ends with last: a variable, a loaded module, or a function's result.
func (p *program) object(last piece) string {
	switch {
	case last.is("__dict__", "default"):
		return p.previous(p.previous(last)).text
	case last.isWord():
		return last.text
	case last.is(")"):
		if inner := p.previous(last); inner.is(")") { // (await import("x"))
			last = inner
		}
		open := p.partner(last, p.previous)
		if function := p.previous(open); isLoader(function) {
			return moduleName(p.constant(p.next(open)).text)
		} else if function.isWord() {
			return function.text
		}
	}
	return unknownOwner
}

func moduleName(specifier string) string { return strings.TrimPrefix(specifier, "node:") }

// pythonImport reports whether name is listed in an import statement, and what that imports from.
func (p *program) pythonImport(name piece) (from string, listed bool) {
	at := p.previous(name)
	for i := 0; i < reach && at.is(","); i++ {
		for at = p.previous(p.previous(at)); at.is(".", "as") && i < reach; i++ {
			at = p.previous(p.previous(at))
		}
	}
	if at.is("(") {
		at = p.previous(at)
	}
	if !at.is("import") {
		return "", false
	}
	if source := p.previous(at); p.sameLine(source, at) && source.exists() && !source.is(";", ":") {
		return source.text, true
	}
	return "", true
}

// destructuredFrom returns x for a name in `{name} = require("x")` or `{name} from "x"`.
func (p *program) destructuredFrom(name piece) string {
	at := name
	for i := 0; i < reach && (at.isWord() || at.is(",", ":")); i++ {
		at = p.next(at)
	}
	link := p.next(at)
	if !at.is("}") || !link.is("=", "from") {
		return ""
	}
	source := p.next(link)
	if source.is("await") {
		source = p.next(source)
	}
	if isLoader(source) {
		source = p.next(p.next(source))
	}
	return moduleName(source.text)
}

// isImported reports whether name is the module that an import or require names.
func (p *program) isImported(name piece) bool {
	link := p.previous(name)
	switch {
	case !name.quoted:
		from, listed := p.pythonImport(name)
		return p.dialect == python && (link.is("from") && p.next(name).is("import", ".") || listed && from == "")
	case p.dialect == golang:
		for i := 0; i < reach && link.exists() && !link.is("import", "(") && (link.quoted || link.isWord() || link.is(".", ";")); i++ {
			link = p.previous(link)
		}
		return link.is("import") || link.is("(") && p.previous(link).is("import")
	case link.is("from"):
		return !containsAny(p.before(name.start, 200), "import type ", "export type ")
	case link.is("("):
		function := p.previous(link)
		return isLoader(function) || function.is(")") && containsAny(p.before(link.start, 60), "equire")
	}
	return isLoader(link)
}

// isAlias reports whether the file binds alias to module. The alias "" stands for a star import.
func (p *program) isAlias(alias, module string) bool {
	// A larger file is a bundle. Its imports are seen all the same, and searching it for each module is slow.
	const largestSearched = 256 << 10
	if p.aliases[module] == nil && len(p.Text) <= largestSearched {
		names := map[string]bool{}
		for at := range occurrences(p.Text, module) {
			if mention, prose := p.pieceAt(at); !prose {
				if name, bound := p.boundTo(mention); bound {
					names[name] = true
				}
			}
		}
		if p.aliases == nil {
			p.aliases = map[string]map[string]bool{}
		}
		p.aliases[module] = names
	}
	return p.aliases[module][alias]
}

// boundTo returns the name under which this mention makes a module or function known.
func (p *program) boundTo(mention piece) (name string, bound bool) {
	link, after := p.previous(mention), p.next(mention)
	switch {
	case after.is("as"):
		return p.next(after).text, true
	case after.is("import", "::", ".") && p.next(after).is("*"):
		return "", true
	case mention.quoted && p.dialect == golang:
		return strings.TrimPrefix(link.text, "."), (link.isWord() || link.is(".")) && p.sameLine(link, mention)
	case mention.quoted && link.is("from"):
		link = p.previous(link)
		return link.text, link.isWord()
	case mention.quoted && !p.isImported(mention), !mention.quoted && after.is(".", "::", "["):
		return "", false
	}
	// Back over `require(`, `await`, `Runtime.` and a bundler's wrappers.
	for i := 0; i < 8 && (link.isWord() || link.is("(", ".")); i++ {
		link = p.previous(link)
	}
	target := p.previous(link)
	return target.text, link.is("=", ":=") && target.isWord()
}

// constant joins the string literals from first on, as in "child_" + "process" or
// ["child", "process"].join("_"), and resolves their escapes. Anything else gives the empty text.
func (p *program) constant(first piece) piece {
	const longestName = 200
	if first.is("[") {
		return p.joinedList(first)
	}
	joined := piece{start: first.start, end: first.end, quoted: true}
	for at, i := first, 0; at.quoted && i < reach && len(joined.text)+len(at.text) < longestName; i++ {
		joined.text, joined.end = joined.text+unescape(at.text), at.end
		if at = p.next(at); at.is("+") {
			at = p.next(at)
		}
	}
	return joined
}

func (p *program) joinedList(open piece) piece {
	var parts []string
	at := open
	for len(parts) < reach && at.is("[", ",") && p.next(at).quoted && len(p.next(at).text) < reach {
		parts, at = append(parts, unescape(p.next(at).text)), p.next(p.next(at))
	}
	method := p.next(p.next(at))
	if separator := p.next(p.next(method)); at.is("]") && method.is("join") && separator.quoted && len(separator.text) <= 1 {
		return piece{strings.Join(parts, separator.text), open.start, p.next(separator).end, true}
	}
	return piece{}
}

func unescape(text string) string {
	if plain, err := strconv.Unquote(`"` + text + `"`); err == nil {
		return plain
	}
	return text
}

// arguments returns where the arguments stand if name is called. It sees through
// (0, eval)(x), g["eval"](x), eval.call(this, x) and Command::new(x).
func (p *program) arguments(name piece) (start, end int, called bool) {
	open := p.next(name)
	if open.is(")", "]", "?.") {
		open = p.next(open)
	}
	if method := p.next(open); open.is(".", "::") && method.is("call", "apply", "new") {
		open = p.next(method)
	}
	switch {
	case open.is("("):
		return open.end, max(open.end, p.partner(open, p.next).end), true
	case p.dialect&(ruby|shell) != 0 && p.sameLine(name, open) && (open.quoted || open.isWord() && !open.is("do", "if", "unless", "then", "end") || open.is("$", "<")):
		return open.start, p.statementEnd(open), true
	}
	return 0, 0, false
}

// isDefinition reports whether name, which brackets follow, is being declared and not called.
func (p *program) isDefinition(name piece) bool {
	link := p.previous(name)
	if link.is("def", "function", "fn", "func", "fun", "async", "static", "class", "int", "void") {
		return true
	}
	if open := p.next(name); p.dialect&(js|clang) != 0 && open.is("(") {
		body := p.next(p.partner(open, p.next))
		return body.is("{") || body.is(":") && link.is(";", "{", "}")
	}
	return false
}
