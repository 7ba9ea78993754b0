package uses

import (
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff/imports"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// This file has Go's statements and expressions, and golang_declarations.go its declarations.
func golang() *language {
	return &language{
		ecosystem: ecosystem.Golang, extensions: []string{".go"},
		block: goBlock, construct: goConstruct, braces: goBraces, locate: locateGo, importNames: goImportNames,

		commonWords: wordsOf("Error String Len Name ID Type Value Get Set Add Close Read Write"),
		hasLiterals: true, sharesFolder: true,
	}
}

func locateGo(_ *file, one imports.Import) target { return target{module: one.Module} }

// goPackageName drops what a repository's name often has beside the name of its package, as in "go-yaml".
func goPackageName(folder string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(folder, "go-"), "-go"), ".go")
}

func goImportNames(one imports.Import) []string { return []string{goPackageName(one.Name.Text)} }

func goBlock(w *walker, start, end int) {
	pieces := slices.DeleteFunc(w.Run(start, end), func(p token.Piece) bool { return p.Kind == token.Name }) // orders to tools
	around := w.scope
	for statements := w.GoStatements(pieces); len(statements) > 0; {
		s := statements[0]
		statements = statements[1:]
		for s.At(0).Is("case", "default") { // each has names of its own
			w.scope = &scope{parent: around}
			var label run
			label, s = s[1:].Cut(":")
			w.goStatement(label)
		}
		if isName(s.At(0)) && s.At(1).Is(":") {
			s = s[2:]
		}
		if !s.At(0).Is("if", "for", "switch", "select") {
			w.goStatement(s)
			continue
		}
		clauses := []run{s}
		for len(statements) > 0 && w.Cursor().Next(clauses[len(clauses)-1].Last()).Is(";") {
			clauses = append(clauses, statements[0])
			statements = statements[1:]
		}
		w.inBlock(func() { w.goControl(clauses) })
	}
	w.scope = around
}

// goControl walks a condition or a loop, which has been cut at the semicolons of its headers.
func (w *walker) goControl(clauses []run) {
	for _, clause := range clauses {
		for _, branch := range clause.Split("else") {
			header := branch.Skip("if", "for", "switch", "select")
			if !syntax.Opens(header.Last(), '{') {
				w.goStatement(header)
				continue
			}
			w.goStatement(header[:len(header)-1])
			w.body(header.Last())
		}
	}
}

func (w *walker) goStatement(s run) {
	switch first := s.At(0); {
	case len(s) == 0, first.Is("package"):
	case first.Is("var", "const", "type"):
		specs := []run{s[1:]}
		if len(s) == 2 && syntax.Opens(s[1], '(') {
			specs = w.GoStatements(w.Inside(s[1]))
		}
		for _, spec := range specs {
			if first.Is("type") {
				w.goType(spec)
			} else {
				w.goVariables(spec)
			}
		}
	case first.Is("func") && w.scope == w.found.top:
		w.goDeclaration(s[1:])
	case s.Has(":="):
		w.goVariables(s)
	default:
		w.expression(s, nil)
	}
}

func goConstruct(w *walker, r run) (rest run, isKnown bool) {
	switch first := r[0]; {
	case first.Is("func") && syntax.Opens(r.At(1), '('):
		w.inFunction(func() { rest = w.goSignature(r[1:], &own{}) })
		return rest, true
	case first.Is("map") || syntax.Opens(first, '['):
		return w.goContainer(r), true
	case first.Is("struct") && syntax.Opens(r.At(1), '{'):
		w.Nested(func() { w.goFields(&own{members: &scope{}}, r[1]) })
		return r[2:], true
	}
	return r, false
}

// goContainer walks the type of a slice or a map, and its elements if they follow, which need not repeat their type.
func (w *walker) goContainer(r run) (rest run) {
	end := r.Find(func(p token.Piece) bool { return !isName(p) && !p.Is("map", "*", ".") && !syntax.Opens(p, '[') })
	written := r[:end].Skip("map").From(1)
	var element *term
	w.Nested(func() { element = w.typeOf(written) })
	if !syntax.Opens(r.At(end), '{') {
		return r[end:]
	}
	w.Nested(func() {
		for _, item := range w.List(r[end]) {
			key, value := item.Cut(":")
			w.expression(key, element)
			w.expression(value, element)
		}
	})
	return r[end+1:]
}

func goBraces(w *walker, group token.Piece, expected *term) {
	if expected != nil {
		w.literal(expected, group)
	} else {
		w.body(group)
	}
}
