package uses

import (
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff/imports"
	"diffpress/diff/outline"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// This file has Rust's paths and expressions, and rust_items.go its declarations.
func rust() *language {
	return &language{
		ecosystem: ecosystem.Cargo, extensions: []string{".rs"},
		block: rustBlock, construct: rustConstruct, locate: locateRust, importNames: rustImportNames, qualifiers: rustQualifiers,
		braces: func(w *walker, group token.Piece, _ *term) { w.body(group) },

		typeWrappers: wordsOf("Box Rc Arc Pin Option Result"),
		unwrappers:   wordsOf("await unwrap expect"),
		wrapperWords: wordsOf(`map map_err map_or map_or_else and_then or_else or ok ok_or ok_or_else err is_ok is_err is_some
			is_none unwrap_or unwrap_or_else unwrap_or_default unwrap_err as_ref as_mut as_deref take filter iter into_iter
			flatten cloned copied clone context with_context inspect inspect_err replace insert zip`),
		commonWords: wordsOf(`new default from into clone to_string to_owned as_str as_ref as_mut as_bytes len is_empty get get_mut
			insert remove push pop contains iter iter_mut into_iter next map map_err filter collect parse fmt first last min max
			count take extend clear ok err join split trim`),
		hasLiterals: true, hasTraits: true,
	}
}

// rustPathStart returns the name under which the first word of a path is sought. Modules and crates
// have names apart from those of functions and variables, so that "let rand = rand::random()" hides nothing.
func rustPathStart(word string) string {
	if isCapitalised(word) {
		return word
	}
	return word + "::"
}

// rustName returns the name under which the word that starts a run is sought. Macros too have names
// of their own, and a primitive type is not the module or the function that is called like it.
func rustName(r run) string {
	word := r[0].Text
	switch next := r.At(1); {
	case next.Is("::"):
		return rustPathStart(word)
	case next.Is("!") && r.At(2).Nesting() > 0:
		return word + "!"
	case rustPrimitives[word] && !syntax.Opens(next, '('):
		return "primitive " + word
	}
	return word
}

var rustPrimitives = wordsOf("bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize")

// locateRust leaves a path to the scopes, since it may start with a crate's name or with one of the file's own.
func locateRust(_ *file, one imports.Import) target {
	return target{path: append([]string{rustPathStart(one.Module)}, one.Path...)}
}

func rustImportNames(one imports.Import) []string {
	name := one.Name.Text
	if name == one.Module || isCapitalised(name) {
		return []string{name, name + "!"}
	}
	return []string{name, name + "!", rustPathStart(name)}
}

// rustQualifiers returns the first words of paths, since a crate is used with no import.
func rustQualifiers(f *file) (crates []string) {
	c := f.reader.Cursor()
	for at := range token.Occurrences(f.text, "::") {
		mark := c.PieceAt(at)
		if word := c.Previous(mark); mark.Is("::") && isName(word) && !c.Previous(word).Is("::") {
			crates = append(crates, word.Text)
		}
	}
	for _, one := range f.imports {
		crates = append(crates, one.Module)
	}
	return crates
}

func rustBlock(w *walker, start, end int) {
	for _, s := range rustStatements(w.Angled(w.Run(start, end))) {
		w.rustStatement(s, "")
	}
}

func rustStatements(pieces run) []run {
	return pieces.Statements(func(s run, next token.Piece) bool {
		return syntax.Opens(s.Last(), '{') && !next.Is("else", "as", "in") && (next.IsWord() || next.Is("#"))
	})
}

func rustConstruct(w *walker, r run) (rest run, isKnown bool) {
	switch first := r[0]; {
	case first.Is("let"):
		w.rustLet(r)
		return nil, true
	case first.Is("if", "while", "for", "match"):
		return w.rustControl(r)
	case first.Is("'") && r.At(1).IsWord(): // a lifetime or a label
		return r[2:], true
	case first.Is("|") && w.startsClosure(first):
		parameters, body := r[1:].Cut("|")
		end := body.Index(",")
		w.inFunction(func() {
			w.rustParameters(parameters.Split(","))
			w.expression(body[:end], nil)
		})
		return body[end:], true
	}
	return r, false
}

func (w *walker) startsClosure(bar token.Piece) bool {
	return w.Cursor().Previous(bar).Is("(", "[", "{", ",", "=", "=>", ":", ";", "move", "async", "return")
}

func (w *walker) rustLet(r run) {
	declared, initial := r[1:].Cut("=")
	pattern, written := declared.Cut(":")
	initial, otherwise := initial.Cut("else")
	if initial.Has("if") { // the "else" is the value's
		initial = r[len(declared)+2:]
		otherwise = nil
	}
	typ := w.typeOf(written)
	value := w.expression(initial, typ)
	w.expression(otherwise, nil)
	w.bindRust(pattern, typ, value, r.End())
}

// bindRust declares the names of a pattern. Options and results stand for what they hold, so "Some(a)" is as "a".
func (w *walker) bindRust(pattern run, typ, value *term, from int) {
	if len(pattern) == 2 && pattern[0].Is("Some", "Ok") {
		pattern = w.Inside(pattern[1])
	}
	if name := pattern.Skip("&", "ref", "mut"); len(name) == 1 && isName(name[0]) && !isCapitalised(name[0].Text) {
		w.scope.declare(name[0].Text, from).define(typ, value)
	} else {
		w.bindCaptures(pattern, nil, from)
	}
}

// rustControl walks a condition, a loop or a match, up to the end of its first block.
func (w *walker) rustControl(r run) (rest run, isKnown bool) {
	from := 0 // the braces of a pattern are not the block
	if r.At(1).Is("let") {
		from = r.Index("=")
	} else if r.Starts("for") {
		from = r.Index("in")
	}
	block := from + r[from:].Group('{')
	if block == len(r) { // a guard within a macro, or a bound such as for<'a>
		w.Nested(func() { w.expression(r[1:], nil) })
		return nil, true
	}
	w.inBlock(func() {
		switch {
		case r.Starts("match"):
			w.rustArms(w.expression(r[1:block], nil), r[0], r[block])
			return
		case r.Starts("for"):
			w.expression(r[from+1:block], nil)
			w.bindCaptures(r[1:from], nil, r[block].Start)
		default:
			w.expression(r[1:block], nil)
		}
		w.body(r[block])
	})
	return r[block+1:], true
}

// rustArms walks the arms of a match. One that names only variants of one enum has to name them all.
func (w *walker) rustArms(matched *term, keyword, group token.Piece) {
	var enum *term
	use := outline.Use{Builds: true}
	for arms := w.pieces(group); len(arms) > 0; {
		head, after := arms.Cut("=>")
		end := after.Index(",")
		if syntax.Opens(after.At(0), '{') {
			end = 1
		}
		pattern, guard := w.rustAttributes(head).Cut("if")
		for _, choice := range pattern.Split("|") {
			path, _ := choice.Skip("&").Path("::")
			if len(path) < 2 {
				use.Spread = true
				continue
			}
			use.Named = append(use.Named, path[len(path)-1])
			enum = w.rustPath(path[:len(path)-1], choice[0])
		}
		w.inBlock(func() {
			w.bindRust(pattern, nil, matched, 0)
			w.expression(guard, nil)
			w.expression(after[:end], nil)
		})
		arms = after[end:].Skip(",")
	}
	if enum != nil && !use.Spread {
		w.addSite(enum.instance(), keyword).use = use
	}
}

// macroInput spells what a macro is given as the outline spells its patterns. It is empty for a long input,
// which any pattern is then taken to suit, since each macro within it would spell it again.
func (w *walker) macroInput(group token.Piece) string {
	const longest = 2000
	if len(group.Text) > longest {
		return ""
	}
	var input strings.Builder
	for p := range w.Cursor().Pieces(group.Start+1, group.End-1) {
		input.WriteString(w.Source()[p.Start:p.End])
	}
	return "(" + strings.Join(strings.Fields(input.String()), "") + ")"
}

// rustPath returns the term of a path's words, and notes no site.
func (w *walker) rustPath(path []string, at token.Piece) *term {
	at.Text = rustPathStart(path[0])
	t := w.variable(at)
	for _, word := range path[1:] {
		t = t.member(word)
	}
	return t
}

// crateOf returns the crate that a name stands for, if it starts a path and no scope has it.
func crateOf(word string) (crate string, isCrate bool) {
	crate, isCrate = strings.CutSuffix(word, "::")
	return crate, isCrate && crate != "crate" && crate != "self" && !strings.HasPrefix(crate, "super")
}
