package uses

import (
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff/imports"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// This file has Java's names and statements, and java_classes.go its classes and methods.
func java() *language {
	return &language{
		ecosystem: ecosystem.Maven, extensions: []string{".java"}, unread: []string{".kt", ".scala", ".groovy", ".clj"},
		block: javaBlock, construct: javaConstruct, locate: locateJava, qualifiers: javaQualifiers,
		braces: func(w *walker, group token.Piece, _ *term) { w.body(group) },

		commonWords: wordsOf(`get set put add remove size length isEmpty contains clear iterator next stream map filter forEach
			toString equals hashCode valueOf values of append close build builder getName getMessage getValue getKey`),
		sharesFolder: true,
	}
}

func locateJava(_ *file, one imports.Import) target {
	return javaTarget(strings.Split(one.Module, "."))
}

// javaTarget goes by the custom that a package's name is in small letters, and a class's is not.
func javaTarget(words []string) target {
	class := slices.IndexFunc(words, isCapitalised)
	if class < 0 {
		class = len(words)
	}
	return target{module: strings.Join(words[:class], "."), path: words[class:]}
}

// javaQualifiers returns the packages of the classes that are written out in full, such as org.demo.Client.
func javaQualifiers(f *file) (packages []string) {
	text := f.text
	readUpTo := 0
	for dot := range token.Occurrences(text, ".") {
		if dot < readUpTo {
			continue
		}
		start := len(strings.TrimRightFunc(text[:dot], token.IsWordRune))
		readUpTo = len(text) - len(strings.TrimLeftFunc(text[dot:], func(c rune) bool { return c == '.' || token.IsWordRune(c) }))
		to := javaTarget(strings.Split(text[start:readUpTo], "."))
		if isQualified(to) && f.reader.Cursor().SpanAt(dot).Kind == token.Plain {
			packages = append(packages, to.module)
		}
	}
	return packages
}

func isQualified(to target) bool { return len(to.path) > 0 && strings.Contains(to.module, ".") }

func javaBlock(w *walker, start, end int) {
	for _, s := range javaStatements(w.Angled(w.Run(start, end))) {
		if !s.Starts("package") {
			w.expression(s, nil)
		}
	}
}

func javaStatements(pieces run) []run {
	return pieces.Statements(func(s run, next token.Piece) bool {
		return syntax.Opens(s.Last(), '{') && !next.Is(".", ",", ":", "else", "catch", "finally")
	})
}

func javaConstruct(w *walker, r run) (rest run, isKnown bool) {
	first := r[0]
	switch {
	case first.Is("class", "interface", "enum", "record") && isName(r.At(1)) && syntax.Opens(r.Last(), '{'):
		w.javaClass(r)
		return nil, true
	case first.Is("new") && isAnonymous(r):
		return w.javaAnonymous(r), true
	case first.Is("for", "try", "catch") && syntax.Opens(r.At(1), '('):
		w.inBlock(func() {
			for _, part := range w.pieces(r[1]).Split(";") {
				w.expression(part, nil)
			}
			w.body(r.At(2))
			if !syntax.Opens(r.At(2), '{') {
				w.expression(r[2:], nil)
				r = nil
			}
		})
		return r.From(3), true
	case first.Is("if", "while", "switch") && syntax.Opens(r.At(1), '('):
		w.inside(r[1], nil)
		return r[2:], true
	case r.At(1).Is("-") && r.At(2).Is(">") && !w.Cursor().Previous(first).Is("case", "."):
		return w.javaLambda(r), true
	}
	if size := javaTypeSize(r); size > 0 && isName(r.At(size)) {
		return w.javaDeclaration(r[:size], r[size:]), true
	}
	return r, false
}

// javaTypeSize returns how many pieces at the start of the run could spell a type.
func javaTypeSize(r run) int {
	if !isName(r[0]) && !javaTypeWords[r[0].Text] || r[0].IsQuoted() || r[0].Is("yield", "when", "sealed", "permits") {
		return 0
	}
	_, rest := r.Path(".")
	for syntax.IsAngled(rest.At(0)) || rest.At(0).Is("[]") {
		rest = rest[1:]
	}
	if rest.Starts(".", ".", ".") {
		rest = rest[3:]
	}
	return len(r) - len(rest)
}

var javaTypeWords = wordsOf("var void boolean byte char short int long float double")

// javaDeclaration walks a method, or the variables or fields that share a type.
func (w *walker) javaDeclaration(written, r run) (rest run) {
	if syntax.Opens(r.At(1), '(') {
		w.javaMethod(written, r)
		return nil
	}
	typ := w.typeOf(written)
	for {
		name := r[0]
		from := name.Start
		if w.scope.isClass {
			from = 0
		}
		r = r[1:]
		var value *term
		if r.Starts("=") {
			end := r.Index(",")
			value = w.expression(r[1:end], nil)
			r = r[end:]
		}
		if !written.Starts("var") {
			value = nil
		}
		w.scope.declare(name.Text, from).define(typ, value)
		if !r.Starts(",") || !isName(r.At(1)) || len(r) > 2 && !r[2].Is("=", ",") {
			return r
		}
		r = r[1:]
	}
}

func (w *walker) javaLambda(r run) (rest run) {
	body := r[3:]
	end := body.Index(",")
	w.inFunction(func() {
		if r[0].IsWord() {
			w.scope.declare(r[0].Text, 0).assign(nil)
		}
		for _, parameter := range w.List(r[0]) {
			if len(parameter) == 1 {
				w.scope.declare(parameter[0].Text, 0).assign(nil)
			} else {
				w.expression(parameter, nil)
			}
		}
		w.expression(body[:end], nil)
	})
	return body[end:]
}

// javaQualified returns the package that a chain starts with, and the chain from the dot before its class on.
func (w *walker) javaQualified(r run) (module *term, rest run) {
	words, _ := r.Path(".")
	to := javaTarget(words)
	if !isQualified(to) || w.scope.find(words[0], r.Start()) != nil {
		return nil, r
	}
	return &term{step: packageModule, word: to.module}, r[2*(len(words)-len(to.path))-1:]
}
