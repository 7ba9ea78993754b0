package signal

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"diffpress/diff/imports"
	"diffpress/diff/token"
)

// This file works out what a name refers to: "system" in os.system, o.system after
// "import os as o", getattr(os, "system") and "from os import system" is one thing.

// unknownOwner owns a member of something that cannot be named, such as a[i].exec.
const unknownOwner = "?"

func isLoader(p token.Piece) bool {
	return p.Is("require", "import", "__import__", "import_module", "getBuiltinModule", "__require", "_require",
		"require_relative", "__non_webpack_require__", "__webpack_require__")
}

// owner returns the object or module that name is taken from, or "" for a bare name.
// A string is a name only as an index or in getattr.
func (p *program) owner(name token.Piece) string {
	link := p.Previous(name)
	switch {
	case name.IsQuoted() && link.Is("["):
		return p.object(p.Previous(link))
	case name.IsQuoted() && link.Is(","):
		holder := p.Previous(link)
		first := holder
		if holder.Is(")") {
			first = p.Previous(p.Partner(holder, reach))
		}
		if p.Previous(p.Previous(first)).Is("getattr") {
			return p.object(holder)
		}
		return unknownOwner
	case name.IsQuoted():
		return unknownOwner
	case link.Is(".", "::", "?."), link.Is(">") && p.Previous(link).Is("-"):
		return p.object(p.Previous(link))
	}
	if one, isListed := p.importOf(name); isListed {
		return p.ownerIn(one)
	} else if p.dialect == js && link.Is("{", ",") {
		return p.destructuredFrom(name)
	}
	return ""
}

// importOf returns the import whose own part of a statement starts with name.
func (p *program) importOf(name token.Piece) (imports.Import, bool) {
	if !p.Previous(name).Is("import", "(", "{", ",", `\`) {
		return imports.Import{}, false // which spares most files the reading of their imports
	}
	listed := p.imports().At(name.Start)
	at, isFound := slices.BinarySearchFunc(listed, name.Start, func(one imports.Import, offset int) int {
		return cmp.Compare(one.Item.Start(), offset)
	})
	if !isFound {
		return imports.Import{}, false
	}
	return listed[at], true
}

// ownerIn returns the last word of what an import takes its first name from, or "" if that is a module itself.
func (p *program) ownerIn(one imports.Import) string {
	own, _ := one.Item.Path("::")
	switch above := len(one.Path) - len(own); {
	case above < 0, p.dialect == js && !one.Braces.Exists():
		return ""
	case above > 0:
		return one.Path[above-1]
	case p.dialect == python:
		return cmp.Or(one.Module[strings.LastIndexByte(one.Module, '.')+1:], ".")
	}
	return moduleName(one.Module)
}

// object names the expression that ends with last: a variable, a loaded module, or a function's result.
func (p *program) object(last token.Piece) string {
	switch {
	case last.Is("__dict__", "default"):
		return p.Previous(p.Previous(last)).Text
	case last.IsWord():
		return last.Text
	case last.Is(")"):
		if inner := p.Previous(last); inner.Is(")") { // (await import("x"))
			last = inner
		}
		open := p.Partner(last, reach)
		if function := p.Previous(open); isLoader(function) {
			return moduleName(p.constant(p.Next(open)).Text)
		} else if function.IsWord() {
			return function.Text
		}
	}
	return unknownOwner
}

func moduleName(specifier string) string { return strings.TrimPrefix(specifier, "node:") }

// destructuredFrom returns x for a name in `{name} = require("x")` or `{name} = x`.
func (p *program) destructuredFrom(name token.Piece) string {
	at := name
	for i := 0; i < reach && (at.IsWord() || at.Is(",", ":")); i++ {
		at = p.Next(at)
	}
	link := p.Next(at)
	if !at.Is("}") || !link.Is("=") {
		return ""
	}
	source := p.Next(link)
	if source.Is("await") {
		source = p.Next(source)
	}
	if isLoader(source) {
		source = p.Next(p.Next(source))
	}
	return moduleName(source.Text)
}

// isImported reports whether name is the module that an import or require names.
func (p *program) isImported(name token.Piece) bool {
	link := p.Previous(name)
	switch {
	case !name.IsQuoted() && p.dialect == python:
		one, isListed := p.importOf(name)
		return isListed && one.Path == nil || link.Is("from") && p.imports().At(name.Start) != nil
	case !name.IsQuoted():
		return false
	case p.dialect == golang:
		return p.imports().At(name.Start) != nil
	case link.Is("from"):
		listed := p.imports().At(name.Start)
		return len(listed) == 0 || !listed[0].TypeOnly
	case link.Is("("): // a loader goes by many names, and need not be given a plain string
		function := p.Previous(link)
		return isLoader(function) || function.Is(")") && token.ContainsAny(p.Before(link.Start, 60), "equire")
	}
	return isLoader(link)
}

// isAlias reports whether the file binds alias to module. The alias "" stands for a star import.
func (p *program) isAlias(alias, module string) bool {
	// A larger file is a bundle. Its imports are seen all the same, and searching it for each module is slow.
	const largestSearched = 256 << 10
	if p.aliases[module] == nil && len(p.Text) <= largestSearched {
		names := map[string]bool{}
		for at := range token.Occurrences(p.Text, module) {
			if mention := p.PieceAt(at); !mention.Kind.IsProse() {
				if name, bound := p.boundTo(mention); bound {
					names[name] = true
				}
			}
		}
		p.aliases[module] = names
	}
	return p.aliases[module][alias]
}

// boundTo returns the name under which this mention makes a module or function known.
func (p *program) boundTo(mention token.Piece) (name string, bound bool) {
	after := p.Next(mention)
	switch {
	case after.Is("as"):
		return p.Next(after).Text, true
	case after.Is("import", "::", ".") && p.Next(after).Is("*"):
		return "", true
	case mention.IsQuoted() && (p.dialect == golang || p.Previous(mention).Is("from")):
		return p.renamedImport(mention)
	case mention.IsQuoted() && !p.isImported(mention), !mention.IsQuoted() && after.Is(".", "::", "["):
		return "", false
	}
	target := imports.AssignedTo(p.Cursor, mention)
	return target.Text, target.Exists()
}

// renamedImport returns the name that an import statement gives to the whole of a module.
func (p *program) renamedImport(module token.Piece) (name string, bound bool) {
	for _, one := range slices.Backward(p.imports().At(module.Start)) {
		if one.Module == module.Text && !one.Braces.Exists() && (one.Renamed || one.Star && !one.Exported) {
			return one.Name.Text, true
		}
	}
	return "", false
}

// constant joins the string literals from first on, as in "child_" + "process" or
// ["child", "process"].join("_"), and resolves their escapes. Anything else gives the empty text.
func (p *program) constant(first token.Piece) token.Piece {
	const longestName = 200
	if first.Is("[") {
		return p.joinedList(first)
	}
	joined := token.Piece{Start: first.Start, End: first.End, Kind: token.String}
	for at, i := first, 0; at.IsQuoted() && i < reach && len(joined.Text)+len(at.Text) < longestName; i++ {
		joined.Text = joined.Text + unescape(at.Text)
		joined.End = at.End
		at = p.Next(at)
		if at.Is("+") {
			at = p.Next(at)
		}
	}
	return joined
}

func (p *program) joinedList(open token.Piece) token.Piece {
	var parts []string
	at := open
	for len(parts) < reach && at.Is("[", ",") && p.Next(at).IsQuoted() && len(p.Next(at).Text) < reach {
		parts = append(parts, unescape(p.Next(at).Text))
		at = p.Next(p.Next(at))
	}
	method := p.Next(p.Next(at))
	if separator := p.Next(p.Next(method)); at.Is("]") && method.Is("join") && separator.IsQuoted() && len(separator.Text) <= 1 {
		return token.Piece{Text: strings.Join(parts, separator.Text), Start: open.Start, End: p.Next(separator).End, Kind: token.String}
	}
	return token.Piece{}
}

func unescape(text string) string {
	if plain, err := strconv.Unquote(`"` + text + `"`); err == nil {
		return plain
	}
	return text
}

// arguments returns where the arguments stand if name is called. It sees through
// (0, eval)(x), g["eval"](x), eval.call(this, x) and Command::new(x).
func (p *program) arguments(name token.Piece) (start, end int, called bool) {
	open := p.Next(name)
	if open.Is(")", "]", "?.") {
		open = p.Next(open)
	}
	if method := p.Next(open); open.Is(".", "::") && method.Is("call", "apply", "new") {
		open = p.Next(method)
	}
	switch {
	case open.Is("("):
		return open.End, max(open.End, p.Partner(open, reach).End), true
	case p.dialect&(ruby|shell) != 0 && p.SameLine(name, open) && (open.IsQuoted() || open.IsWord() && !open.Is("do", "if", "unless", "then", "end") || open.Is("$", "<")):
		return open.Start, p.statementEnd(open), true
	}
	return 0, 0, false
}

// isDefinition reports whether name, which brackets follow, is being declared and not called.
func (p *program) isDefinition(name token.Piece) bool {
	link := p.Previous(name)
	if link.Is("def", "function", "fn", "func", "fun", "async", "static", "class", "int", "void") {
		return true
	}
	if open := p.Next(name); p.dialect&(js|clang) != 0 && open.Is("(") {
		body := p.Next(p.Partner(open, reach))
		return body.Is("{") || body.Is(":") && link.Is(";", "{", "}")
	}
	return false
}
