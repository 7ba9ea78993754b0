package rust

import (
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// readOwner brings the type parameters of the block or the type that a member stands in. Those of a block are
// the member's own too, since their bounds say where it applies.
func (r *headerReader) readOwner() {
	block := r.Decl.Block
	for block != nil && block.Owner == nil {
		block = block.Block
	}
	if block != nil {
		r.readBlock(cutImpl(itemOf(block).rest))
		return
	}
	owner := r.Decl.Parent
	if owner.Kind == decl.Field {
		owner = owner.Parent
	}
	if owner.Kind != decl.Class {
		return
	}
	r.Generics = parameterNames(r.f, unqualified(itemOf(owner).rest).At(2))
	if !isTrait(owner) {
		r.self = r.Named(owner.Name, decl.Ref{Module: owner.Name})
		for _, name := range r.Generics {
			r.self.Parts = append(r.self.Parts, r.Named(name, decl.Ref{Module: name}))
		}
	}
}

func (r *headerReader) readBlock(head implHead) {
	r.readGenerics(head.generics, head.clause)
	r.self = r.some(head.self)
	// A block that gives its type an argument serves only some of that type's values.
	served := unaliasedType(r.self)
	isGiven := func(t *header.Type) bool { return t.Parameter() < 0 }
	if served.Shape == header.Named && slices.ContainsFunc(served.Parts, isGiven) {
		shown := "impl " + head.spell(r.f, head.self, "")
		r.h.Marks = append(r.h.Marks, header.Mark{Name: "impl", Text: shown, Key: served.Pattern(), InText: r.Decl.Kind == decl.Impl})
	}
}

// unaliasedType writes out an alias of one of the crate's own types, with the arguments that it is given.
func unaliasedType(t *header.Type) *header.Type {
	for range syntax.Deepest {
		if t.Shape != header.Named || t.Ref == nil || t.Parameter() >= 0 {
			break
		}
		named, _ := t.In.Release.Locate(t.In.Decl, *t.Ref)
		if len(named) != 1 || crateOf(t.In.Release).unaliased(named[0]) == named[0] {
			break
		}
		target := expand(&header.Context{Release: t.In.Release, Decl: named[0]})
		if target == nil {
			break
		}
		t = target.With(t.Parts)
	}
	return t
}

func (r *headerReader) readGenerics(list token.Piece, clause syntax.Run) {
	r.Generics = append(r.Generics, parameterNames(r.f, list)...)
	for _, parameter := range r.f.List(list) {
		if !parameter.Starts("'") {
			declared, fallback := newItem(r.f, parameter).rest.Skip("const").Cut("=")
			g := header.Generic{Name: declared.At(0).Text, Bounds: r.readBounds(declared.From(2)), Default: r.read(fallback)}
			r.h.Generics = append(r.h.Generics, g)
		}
	}
	for _, predicate := range clause.Split(",") {
		subject, bounds := predicate.Cut(":")
		at := slices.IndexFunc(r.h.Generics, func(g header.Generic) bool { return len(subject) == 1 && g.Name == subject[0].Text })
		if at >= 0 {
			r.h.Generics[at].Bounds = append(r.h.Generics[at].Bounds, r.readBounds(bounds)...)
			continue
		}
		for _, bound := range r.readBounds(bounds) {
			key := "where " + r.some(subject).Key() + ": " + bound.Key()
			text := "where " + r.f.ShowRun(subject) + ": " + bound.String()
			r.h.Marks = append(r.h.Marks, header.Mark{Name: key, Text: text, Key: key, InText: true})
		}
	}
}

// afterGenerics reads the type parameters and the where clause of what follows a name, and returns what is between them.
func (r *headerReader) afterGenerics(rest syntax.Run) syntax.Run {
	var list token.Piece
	if syntax.IsAngled(rest.At(0)) {
		list = rest[0]
		rest = rest[1:]
	}
	rest, clause := rest.Cut("where")
	r.readGenerics(list, clause)
	return rest
}

// explainGenerics judges another number of type parameters. Those of a function matter only to a caller who names them.
func explainGenerics(c *header.Case) header.Verdict {
	old, new := c.Old.Generics, c.New.Generics
	lacksDefault := func(g header.Generic) bool { return g.Default == nil }
	switch {
	case c.Old.Role == header.TypeName:
		return header.BreaksIf(len(new) < len(old) || slices.ContainsFunc(new[len(old):], lacksDefault), header.Harmless)
	case c.Old.Role != header.Called:
		return header.Harmless
	case isImplemented(c):
		return header.Breaks
	}
	had, _ := ownGenerics(c.Old)
	has, areInferred := ownGenerics(c.New)
	return header.HarmlessIf(had == 0 && areInferred || had == has, header.MayBreak)
}

// ownGenerics counts a function's type parameters, and reports whether its arguments tell them all.
func ownGenerics(h *header.Header) (count int, areInferred bool) {
	f := h.Decl.File
	head := f.Angled(f.Run(h.Decl.Head, h.Decl.HeadEnd))
	names := parameterNames(f, head.At(1))
	return len(names), !slices.ContainsFunc(names, func(name string) bool { return !decl.HasWord(head.At(2).Text, name) })
}

func explainBound(c *header.Case, d header.Difference) header.Verdict {
	isAdded := d.Kind == header.BoundAdded
	switch {
	case isAdded && d.New.Is("?Sized", "Sized"):
		return header.Harmless
	case !isAdded && d.Old.Is("?Sized"):
		return header.Breaks
	case !isAdded: // a bound that takes its place speaks for both
		return header.HarmlessIf(!isImplemented(c) || d.Replaced && !implies(c, d.Old, d.New), header.MayBreak)
	case d.Replaced:
		return header.HarmlessIf(implies(c, d.Old, d.New), header.MayBreak)
	}
	for _, g := range c.Old.Generics { // some other bound may have asked for as much
		if slices.ContainsFunc(g.Bounds, func(bound *header.Type) bool { return implies(c, bound, d.New) }) {
			return header.HarmlessIf(len(c.Old.Generics) == 1, header.MayBreak)
		}
	}
	return header.BreaksIf(len(c.Old.Generics) == len(c.New.Generics), header.MayBreak)
}

// weaker has the traits that each of the standard ones implies.
var weaker = map[string]string{
	"Copy": "Clone", "Eq": "PartialEq", "Ord": "PartialOrd Eq PartialEq", "PartialOrd": "PartialEq",
	"Fn": "FnMut FnOnce", "FnMut": "FnOnce", "Error": "Debug Display", "Iterator": "IntoIterator",
}

// implies reports whether every type that has one trait has another.
func implies(c *header.Case, had, wanted *header.Type) bool {
	if slices.Contains(strings.Fields(weaker[had.Name]), wanted.Name) {
		return slices.EqualFunc(had.Parts, wanted.Parts, c.Same)
	}
	trait := c.Declaration(had)
	return trait != nil && hasAll(c, c.Ancestors(c.Releases[diff.Old], trait), []*header.Type{wanted})
}

// boundsOf returns the bounds of "impl Trait" or of one of a header's type parameters.
func boundsOf(h *header.Header, t *header.Type) []*header.Type {
	if t.Is("impl") {
		return t.Parts
	}
	at := slices.IndexFunc(h.Generics, func(g header.Generic) bool { return t.Parameter() >= 0 && g.Name == t.Name })
	if at < 0 {
		return nil
	}
	return h.Generics[at].Bounds
}

func hasAll(c *header.Case, had, wanted []*header.Type) bool {
	return !slices.ContainsFunc(wanted, func(t *header.Type) bool {
		return !t.Is("?Sized") && !slices.ContainsFunc(had, func(other *header.Type) bool { return c.Same(other, t) })
	})
}
