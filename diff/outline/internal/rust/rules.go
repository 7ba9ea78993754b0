// Package rust reads a crate, and says what a change of a header means to those who depend on it.
package rust

import (
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/token"
)

// Rules returns the language.
func Rules() *header.Rules {
	return &header.Rules{
		Language: &decl.Language{
			Ecosystem: ecosystem.Cargo, Lexers: []*token.Language{token.Rust}, Separator: "::",
			Read: read, IsTouched: isTouched, Entries: entries, Module: findModule, Makes: makes,
			AttachesFar: true, StarsMerge: true, OwnConstructors: true,
		},
		Header: readHeader, Explain: explain, Expand: expand, Implemented: implemented, Available: available,
		HasUnnamed: func(*decl.File) bool { return true },
		IsSealed:   isSealed, IsNamed: isNamed, Canonical: canonical, SameText: sameButForRoots,
		Deprecation: "#[deprecated", Merges: true,
		Wrappers: []string{"&", "&mut", staticReference, "dyn", "impl", "Box", "Arc", "Rc", "Option", "Result"},
	}
}

// inert are the attributes that no user's code depends on, and those whose effect is compared in another part.
const inert = `inline cold must_use track_caller deprecated cfg link link_name no_mangle macro_export macro_use default
	error from source backtrace instrument pin wasm_bindgen stable unstable`

var marks = map[string]header.MarkRule{
	"unsafe": {Added: header.Breaks, Removed: header.Harmless},
	"const":  {Added: header.Harmless, Removed: header.Breaks},
	"static": {Added: header.Harmless, Removed: header.Harmless},
	"mut":    {Added: header.Breaks, Removed: header.Breaks},
	"repr":   {Added: header.Harmless},
	"serde":  {Added: header.Harmless},
	"impl":   {Removed: header.Harmless},
}

func explain(c *header.Case, d header.Difference) header.Verdict {
	if c.Old.Decl.Kind == decl.Feature {
		return explainFeature(c, d)
	}
	switch d.Kind {
	case header.ParameterRemoved, header.ParameterRequired, header.ParameterMoved:
		return header.HarmlessIf(c.Old.Has("non_exhaustive"), header.Breaks)
	case header.NewlyClosed:
		return header.Breaks
	case header.OtherType:
		return explainType(c, d)
	case header.OtherKind:
		return explainKind(c, d)
	case header.ModifierAdded, header.ModifierRemoved:
		if macroAround(c.Old.Decl) != "" { // which may have added the same
			return explainMark(c, d).AtMostDoubt()
		}
		return explainMark(c, d)
	case header.OtherGenerics:
		return explainGenerics(c)
	case header.BoundAdded, header.BoundRemoved:
		return explainBound(c, d)
	case header.BaseAdded: // a supertrait, which implementers may have already
		isFree := d.New.Is("Sized") || c.IsSealed || c.Sealed(c.Releases[diff.Old], c.Old.Decl)
		return header.HarmlessIf(isFree, header.BreaksIf(c.Declaration(d.New) != nil, header.MayBreak))
	case header.BaseRemoved:
		return header.BreaksIf(!d.Replaced && !c.GainsOutsideBase(), header.MayBreak)
	}
	return header.MayBreak
}

// isImplemented reports whether users may have written the same header in an impl of their own.
func isImplemented(c *header.Case) bool { return isTrait(c.Old.Decl.Parent) && !c.IsSealed }

func explainType(c *header.Case, d header.Difference) header.Verdict {
	fit := c.Fit(d)
	isCalled := c.Old.Role == header.Called
	switch {
	case d.Old == nil: // a default for an associated type, or a trait that was derived
		return header.Harmless
	case fit == header.Yes || d.New == nil || isImplemented(c):
		return fit.Verdict()
	case isCalled && d.IsInput && takes(c, d.Old, d.New), isCalled && !d.IsInput && gives(c, d.Old, d.New):
		return header.Harmless
	case isCalled && !d.IsInput && d.Old.Is("()") && len(d.Old.Parts) == 0: // a result that few look at
		return header.MayBreak
	case isCalled && d.IsInput && d.Old.Is("&", "&mut") && d.New.Is("&", "&mut") && d.New.Part(0).Is("dyn"): // a coercion
		return header.MayBreak
	}
	return fit.Verdict()
}

// takes reports whether a parameter's new type accepts every argument of its old one, by a coercion or a conversion.
func takes(c *header.Case, old, new *header.Type) bool {
	isReference := old.Is("&", "&mut", staticReference)
	if isReference && new.Is("&") {
		from, to := old.Part(0), new.Part(0)
		isDeref := from.Is("String") && to.Is("str") || from.Is("PathBuf") && to.Is("Path") ||
			from.Is("Vec", "[;]") && to.Is("[]") && c.Same(from.Part(0), to.Part(0))
		return isDeref || c.Same(from, to)
	}
	bounds := boundsOf(c.New, new)
	if had := boundsOf(c.Old, old); had != nil && (new.Is("impl") || new.Parameter() >= 0) {
		return hasAll(c, had, bounds)
	}
	if len(bounds) != 1 {
		return false
	}
	target := bounds[0].Part(0)
	switch {
	case bounds[0].Is("Into"):
		return c.Same(old, target) || isReference && old.Part(0).Is("str") && target.Is("String", "Cow")
	case bounds[0].Is("AsRef", "Borrow"):
		return isReference && (c.Same(old.Part(0), target) || old.Part(0).Is("str") && target.Is("Path", "OsStr"))
	}
	return false
}

// gives reports whether a new result can do all that the old one could.
func gives(c *header.Case, old, new *header.Type) bool {
	if old.Is("impl") && new.Is("impl") {
		return hasAll(c, new.Parts, old.Parts)
	}
	return old.Is("&") && new.Is(staticReference) && c.Same(old.Part(0), new.Part(0))
}

// explainKind lets a type become an alias of one of the crate's own, whose members are then compared with its.
func explainKind(c *header.Case, d header.Difference) header.Verdict {
	if c.Old.Role == header.TypeName && c.New.Role == header.TypeName {
		isRenamed := c.Declaration(d.New) != nil && len(c.Old.Generics) == len(c.New.Generics)
		return header.HarmlessIf(isRenamed, header.MayBreak)
	}
	isClear := func(h *header.Header) bool { return h.Role != header.Value && h.Role != header.Foreign }
	return header.BreaksIf(isClear(c.Old) && isClear(c.New), header.MayBreak)
}

func explainMark(c *header.Case, d header.Difference) header.Verdict {
	isAdded := d.Kind == header.ModifierAdded
	old := c.Old.Decl
	switch name := d.Mark.Name; {
	case IsPattern(name):
		return header.HarmlessIf(isAdded, header.MayBreak)
	case strings.HasPrefix(name, "where "):
		return header.HarmlessIf(!isAdded && !isImplemented(c), header.MayBreak)
	case decl.HasWord(inert, name):
		return header.Harmless
	case name == "self":
		return explainReceiver(c, d)
	case name == "async":
		return header.BreaksIf(!strings.Contains(c.Old.Signature()+c.New.Signature(), "Fut"), header.MayBreak)
	case name == "non_exhaustive": // a type's is seen in that it is closed
		return header.BreaksIf(isAdded && old.Kind == decl.Field, header.Harmless)
	case name == "shape" || name == "sort":
		isOpaque := old.Open().Sealed && !isTrait(old) && !slices.ContainsFunc(old.Members, isPublicField)
		return header.HarmlessIf(isOpaque || old.Name != c.New.Decl.Name || c.Old.Has("non_exhaustive"), header.Breaks)
	case name == "lifetimes":
		return header.HarmlessIf(d.Replaced && old.Name != c.New.Decl.Name, header.BreaksIf(!isAdded || d.Replaced, header.MayBreak))
	case name == "unsafe" && (isImplemented(c) && isAdded || isTrait(old)):
		return header.HarmlessIf(c.Sealed(c.Releases[diff.Old], old), header.Breaks)
	case d.Replaced || name == "repr" && strings.Contains(d.Mark.Text, "packed"), name == "unsafe" && isImplemented(c):
		return header.MayBreak
	default:
		return marks[name].Of(d)
	}
}

func isPublicField(d *decl.Decl) bool { return d.Kind == decl.Field && d.Access == decl.Public }

// explainReceiver knows that any caller can give &self, and that not all can give &mut self.
func explainReceiver(c *header.Case, d header.Difference) header.Verdict {
	wasShared := slices.ContainsFunc(c.Old.Marks, func(m header.Mark) bool { return m.Text == "&self" })
	if !d.Replaced || isImplemented(c) || wasShared && d.Mark.Text == "&mut self" {
		return header.Breaks
	}
	return header.HarmlessIf(d.Mark.Text == "&self", header.MayBreak)
}

// isSealed reports whether a trait has a supertrait that users cannot name, or cannot implement.
func isSealed(c *header.Comparer, r *decl.Release, d *decl.Decl) bool {
	return len(d.Bases) > 0 && slices.ContainsFunc(c.Ancestors(r, d), func(t *header.Type) bool {
		bound := c.Declaration(t)
		return bound != nil && (bound.Open().Sealed || !isNamed(r, bound) && !crateOf(r).blankets[bound.Name])
	})
}

func isNamed(r *decl.Release, d *decl.Decl) bool { return crateOf(r).reachOf(d) == decl.Public }

// available finds what keeps a name from its users though its header may be the same.
func available(old, new *header.Standing, o *header.Outcome) {
	before, after := old.Bound[0], new.Bound[0]
	isHidden := !slices.ContainsFunc(new.Bound, func(d *decl.Decl) bool { return d.Access == decl.Public })
	switch {
	case after.Kind == decl.Feature:
		return
	case isHidden && after.Block != nil && after.Block.Kind == decl.Impl:
		o.Add(header.MayBreak, header.Reason{Kind: header.OtherKind, Detail: "a member of a trait"})
	case isHidden && after.Kind != decl.Impl && !strings.Contains(after.Before()+new.Decls[0].Before(), "#[deprecated"):
		o.Add(header.MayBreak, header.Reason{Kind: header.NameHidden})
	case before.Required && isTrait(before.Parent) && !slices.Contains(new.Parent.Decls, after.Parent):
		o.Add(header.MayBreak, header.Reason{Kind: header.OtherKind, Detail: "a member of a supertrait"})
	}
	compareConditions(old, new, o)
}
