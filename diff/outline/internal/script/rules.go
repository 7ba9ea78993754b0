// Package script reads JavaScript and TypeScript alike, and says what a change of a header means to a package's users.
package script

import (
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// Rules returns the language.
func Rules() *header.Rules {
	return &header.Rules{
		Language: &decl.Language{
			Ecosystem: ecosystem.NPM, Lexers: []*token.Language{token.JavaScript, token.TypeScript, token.TSX}, Separator: ".",
			Read: read, IsTouched: isTouched, Entries: entries, Module: findModule,
		},
		Header: readHeader, Explain: explain, Expand: expand, Evaluate: evaluate,
		Implicit: implicit, Requires: requires, Canonical: canonical,
		HasUnnamed: isOfTypes, Deprecation: "@deprecated", Internal: "@internal", Subtypes: &subtypes, Merges: true, Overloads: true,
		Wrappers: append([]string{"Promise"}, utilities...),
	}
}

var marks = map[string]header.MarkRule{
	"protected":  {Added: header.Breaks, Removed: header.Harmless},
	"new":        {Added: header.Breaks, Removed: header.Breaks},
	"const":      {Removed: header.Harmless},
	"class":      {Added: header.Harmless},
	"interface":  header.Inert, // whatever it was or has become instead speaks for both
	"implements": header.Inert, // the members are compared anyway
	inherited:    {Removed: header.Harmless},
}

func explain(c *header.Case, d header.Difference) header.Verdict {
	switch d.Kind {
	case header.ParameterRemoved, header.ParameterRequired, header.ParameterMoved:
		return header.BreaksIf(!c.New.IsLax && !c.Old.IsLax && !c.Old.IsVague, header.MayBreak)
	case header.ParameterAdded:
		return header.HarmlessIf(!c.New.IsLax || keepsOrder(c), header.MayBreak)
	case header.OtherDefault:
		return header.HarmlessIf(!isPlain(d.Params[0].Default) || !isPlain(d.Params[1].Default), header.MayBreak)
	case header.OtherType:
		return explainType(c, d)
	case header.OtherKind:
		return explainKind(c, d)
	case header.ModifierAdded, header.ModifierRemoved:
		return explainMark(c, d)
	case header.OtherGenerics:
		return explainGenerics(c)
	case header.BoundAdded:
		return header.HarmlessIf(d.Replaced && c.Fits(d.Old, d.New) == header.Yes, header.MayBreak)
	case header.BoundRemoved, header.BaseAdded:
		return header.Harmless
	case header.BaseRemoved: // types go by their members, which are compared; but instanceof asks for a class
		isWalked := len(residueOf(c.Comparer, d.Old, 0)) == 0 && !c.Old.Has("class")
		return header.HarmlessIf(isWalked || d.Replaced && c.Fits(d.New, d.Old) == header.Yes, header.MayBreak)
	}
	return header.MayBreak
}

func isPlain(value string) bool {
	return value == "true" || value == "false" || value != "" && strings.IndexByte(`"-0123456789`, value[0]) >= 0
}

// keepsOrder reports whether the parameters that kept their names also kept their places.
func keepsOrder(c *header.Case) bool {
	for i, p := range c.Old.Params {
		at := slices.IndexFunc(c.New.Params, func(q header.Param) bool { return q.Name == p.Name })
		if at >= 0 && at != i && len(p.Name) > 2 { // a shorter name may be a minifier's
			return false
		}
	}
	return true
}

// isForInput goes by the names that custom gives to the types which users write and the package reads.
func isForInput(owner *decl.Decl) bool {
	name := strings.TrimRight(owner.Name, "$_0123456789")
	return !strings.HasPrefix(name, "Resolved") && !strings.HasPrefix(name, "Normalized") && token.HasAnySuffix(name,
		"Options", "Opts", "Config", "Configuration", "Settings", "Params", "Parameters", "Props", "Attributes", "Args", "Input", "Init")
}

// requires is sure of methods, and of the properties of a type for input. Users seldom write values of other types.
func requires(_ *header.Comparer, _ *decl.Release, d *decl.Decl) header.Verdict {
	return header.BreaksIf(d.Kind == decl.Function || isForInput(d.Parent) && syntax.StartsName(d.Name) || !isType(d.Parent), header.MayBreak)
}

// isType reports whether a declaration is only a type, so that users make its values themselves.
func isType(d *decl.Decl) bool { return d.Kind == decl.Alias || isInterface(d) }

func explainType(c *header.Case, d header.Difference) header.Verdict {
	old := c.Old.Decl
	switch {
	case d.Old == nil || d.New == nil:
		return header.HarmlessIf(d.Old == nil && (!d.IsInput || c.Old.IsVague) || d.New == nil && d.IsInput, header.MayBreak)
	case c.Old.Role == header.Called:
		isSelf := d.New.Is("this") && d.Old.Is(old.Parent.Name)
		return header.HarmlessIf(!d.IsInput && (d.Old.Is("void") || isSelf), c.Fit(d).Verdict())
	case old.Kind != decl.Field && haveSameResidue(c, d.Old, d.New):
		return header.Harmless
	case old.Kind == decl.Alias && d.New.Shape == header.Function && c.Fits(d.Old, d.New) == header.Yes:
		return c.Fits(d.New, d.Old).Verdict().AtMostDoubt() // users' functions still suit it, but they may call one too
	case old.Kind == decl.Alias: // it may gain choices, as an enum may
		return c.Fits(d.Old, d.New).Verdict()
	}
	return explainValue(c, d.Old, d.New)
}

// explainValue judges the type of a value by who writes it: users, the package, or either.
func explainValue(c *header.Case, old, new *header.Type) header.Verdict {
	owner := c.Old.Decl.Parent
	read := c.Fits(new, old)
	switch {
	case old.Shape == header.Literal && new.Shape == header.Literal && c.Old.Decl.Kind == decl.Constant: // such as a version
		return header.Harmless
	case !isType(owner) || c.Old.Has("readonly") && !isForInput(owner) || c.Old.Role == header.Called:
		return read.Verdict()
	}
	written := c.Fits(old, new)
	if isForInput(owner) || c.Old.Has(optional) && written == header.Yes && old.Shape == header.Function {
		return written.Verdict()
	}
	if read != written {
		return header.MayBreak
	}
	return read.Verdict()
}

// residueOf returns the parts of a type other than those whose members are compared one by one.
func residueOf(c *header.Comparer, t *header.Type, depth int) (residue []*header.Type) {
	d := c.Declaration(t)
	switch {
	case t == nil || t.Shape == header.Object || d != nil && d.Kind == decl.Class:
		return nil
	case depth > syntax.Deepest || !c.Releases[diff.New].Spend(1):
		return []*header.Type{t}
	case t.Is(header.Intersection):
		for _, part := range t.Parts {
			residue = append(residue, residueOf(c, part, depth+1)...)
		}
		return residue
	case t.Is("Omit", "Pick", "Readonly") && len(residueOf(c, t.Part(0), depth+1)) == 0:
		return nil
	case d != nil && d.Kind == decl.Alias && len(residueOf(c, c.Expanded(t), depth+1)) == 0:
		return nil
	}
	return []*header.Type{t}
}

// haveSameResidue reports that two types can differ only in members which the walk compares.
func haveSameResidue(c *header.Case, old, new *header.Type) bool {
	isWalked := func(h *header.Header, t *header.Type) bool {
		return h.Decl.Kind.IsType() || t != nil && t.Shape == header.Object
	}
	before, after := residueOf(c.Comparer, old, 0), residueOf(c.Comparer, new, 0)
	return isWalked(c.Old, old) && isWalked(c.New, new) && slices.EqualFunc(before, after, c.Same)
}

// standForTheSame reports whether an interface and an alias spell out the same type.
func standForTheSame(c *header.Case) bool {
	old := expand(&header.Context{Release: c.Releases[diff.Old], Decl: c.Old.Decl})
	new := expand(&header.Context{Release: c.Releases[diff.New], Decl: c.New.Decl})
	return old != nil && new != nil && c.Same(old, new)
}

func explainKind(c *header.Case, d header.Difference) header.Verdict {
	old, new := c.Old, c.New
	wasCalled := old.Role == header.Called || old.Has("class")
	switch {
	case old.Role == header.Foreign || new.Role == header.Foreign:
		return header.MayBreak
	case old.Role == header.Namespace: // whose members are compared
		return header.Harmless
	case new.Role == header.Namespace:
		if !wasCalled {
			return header.HarmlessIf(old.Decl.Syntax == plainValue || d.Old != nil && d.Old.Shape == header.Object, header.MayBreak)
		}
		hasDefault := c.Releases[diff.New].ScopeOf(new.Decl).Get("default").Decls != nil // which an import still gets
		return header.BreaksIf(new.Decl.Gaps == nil && !hasDefault, header.MayBreak)
	case wasCalled && new.Decl.Syntax == plainValue:
		return header.Breaks
	case old.Role == header.TypeName && new.Role == header.TypeName:
		return header.HarmlessIf(isType(old.Decl) && (haveSameResidue(c, d.Old, d.New) || standForTheSame(c)), header.MayBreak)
	case old.IsLax && new.Has("class"): // which needs "new", as one with a prototype did
		return header.HarmlessIf(c.Releases[diff.Old].Attached[old.Decl] != nil, header.MayBreak)
	case old.Has("class") && new.IsLax:
		return header.Harmless
	case d.Old != nil && d.New != nil && old.Role != header.TypeName && new.Role != header.TypeName:
		return explainValue(c, d.Old, d.New)
	}
	return header.MayBreak
}

func explainMark(c *header.Case, d header.Difference) header.Verdict {
	isAdded := d.Kind == header.ModifierAdded
	switch d.Mark.Name {
	case optional: // that it is now required has a reason of its own
		return header.HarmlessIf(!isAdded || isForInput(c.Old.Decl.Parent), header.MayBreak)
	case "abstract": // likewise for a member
		return header.BreaksIf(isAdded && c.Old.Role == header.TypeName, header.Harmless)
	case "async":
		return header.HarmlessIf(c.Old.Result != nil && c.New.Result != nil, header.MayBreak)
	case "readonly":
		return header.HarmlessIf(!isAdded || isForInput(c.Old.Decl.Parent), header.MayBreak)
	case "static": // a function's own members and those of its prototype are not told apart
		return header.BreaksIf(c.Old.Decl.Owner == nil && c.New.Decl.Owner == nil && c.Old.Decl.Parent.Kind == c.New.Decl.Parent.Kind, header.Harmless)
	}
	return marks[d.Mark.Name].Of(d)
}

// explainGenerics lets type parameters be added that have defaults, and lets a function become generic.
func explainGenerics(c *header.Case) header.Verdict {
	old, new := c.Old.Generics, c.New.Generics
	if len(new) < len(old) {
		return header.BreaksIf(c.Old.Role == header.TypeName, header.MayBreak)
	}
	lacksDefault := slices.ContainsFunc(new[len(old):], func(g header.Generic) bool { return g.Default == nil })
	if c.Old.Role == header.TypeName {
		return header.BreaksIf(lacksDefault, header.Harmless)
	}
	return header.HarmlessIf(!lacksDefault || len(old) == 0, header.MayBreak)
}
