// Package java reads Java, from class files or from source, and says what a change of a header means to
// users. One breaks if their code no longer compiles, or no longer links without being compiled again.
package java

import (
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/token"
	"diffpress/diff/view/classfile"
)

// Rules returns the language.
func Rules() *header.Rules {
	return &header.Rules{
		Language: &decl.Language{
			Ecosystem: ecosystem.Maven, Lexers: []*token.Language{token.Java}, Compiled: ".class", Separator: ".",
			Read: read, Entries: entries, Module: findClass, Imported: findImported,
			Choose: chooseClasses, Locate: locate, Overrides: overrides, OwnConstructors: true,
		},
		Header: readHeader, Explain: explain, IsNamed: isNamed, IsForHeirs: isProtected,
		AreDistinct: func(_, _ string) bool { return true },
		Deprecation: "@Deprecated", Overloads: true, ByFolder: true,
	}
}

func readHeader(in *header.Context) *header.Header {
	h := readEitherForm(in)
	for _, base := range h.Bases {
		base.WrittenAs(show(base))
	}
	for _, g := range h.Generics {
		for _, bound := range g.Bounds {
			bound.WrittenAs(show(bound))
		}
	}
	return h
}

// readEitherForm reads a header from a class file or from source.
func readEitherForm(in *header.Context) *header.Header {
	if m, isCompiled := in.Decl.Syntax.(*member); isCompiled {
		return compiledHeader(in, m)
	}
	if in.Decl.File == nil { // a class whose file is damaged
		return &header.Header{}
	}
	return sourceHeader(in)
}

// variadic is the mark of a method whose last parameter takes any number of arguments.
const variadic = "variadic"

func markAnnotation(h *header.Header, name string) {
	if name != "Override" && name != "SuppressWarnings" {
		h.Mark("@" + name)
	}
}

func wildcard(keyword string, bound *header.Type) *header.Type {
	if keyword == "extends" && bound.Is("Object", "java.lang.Object") {
		return header.Unread("?")
	}
	return header.Unread("? "+keyword, bound)
}

// erase returns what is left of a type once it is compiled, or "" if that depends on the bound of a type parameter.
func erase(t *header.Type) string {
	switch {
	case t == nil:
		return ""
	case t.Label != "":
		return t.Label
	case t.Parameter() >= 0 || t.Is("[]") && erase(t.Part(0)) == "":
		return ""
	case t.Is("[]"):
		return erase(t.Part(0)) + "[]"
	}
	return t.Name
}

// overrides reports whether a member takes the place of an inherited one.
func overrides(own, inherited *decl.Decl) bool {
	return inherited.Kind != decl.Function || own == inherited ||
		own.Kind == decl.Function && own.Access == decl.Public && erasureOf(own) == erasureOf(inherited)
}

func isProtected(d *decl.Decl) bool {
	if m, isCompiled := d.Syntax.(*member); isCompiled {
		return m.flags&classfile.Protected != 0
	}
	return d.End > 0 && decl.HasWord(d.File.Text[d.Start:d.At], "protected")
}

func isNamed(_ *decl.Release, d *decl.Decl) bool {
	return d.File == nil || !decl.HasFolder(d.File.Path, "internal")
}

func explain(c *header.Case, d header.Difference) header.Verdict {
	switch d.Kind {
	case header.ParameterRemoved, header.ParameterRequired, header.ParameterMoved, header.OtherKind:
		return header.Breaks
	case header.OtherType:
		return explainType(c, d)
	case header.ModifierAdded, header.ModifierRemoved:
		return explainMark(c, d)
	case header.NewlyClosed, header.BoundRemoved: // a modifier or a lost constructor says the first
		return header.Harmless
	case header.BoundAdded: // an override has to spell the same bound
		return header.HarmlessIf(d.Replaced && !isImplemented(c) && isWidened(c, d.Old, d.New), header.MayBreak)
	case header.OtherGenerics: // a raw use stays valid, and a method's are inferred
		if c.Old.Role == header.TypeName && len(c.Old.Generics) == 0 { // though a raw heir overrides erased methods
			return header.HarmlessIf(c.Old.Decl.Open().Sealed, header.MayBreak)
		}
		return header.HarmlessIf(c.Old.Role == header.Called, header.Breaks)
	case header.ExceptionAdded:
		return explainException(c, diff.New, d.New, c.Old.Throws)
	case header.ExceptionRemoved: // to catch what cannot be thrown is an error, as it is to declare it in an override
		verdict := explainException(c, diff.Old, d.Old, c.New.Throws)
		if d.Old.Is("Exception", "Throwable") { // which may always be caught
			return verdict.AtMostDoubt()
		}
		return verdict
	case header.BaseAdded:
		isOpen := !c.Old.Decl.Open().Sealed && (c.New.Has("abstract") || strings.HasPrefix(c.New.Signature(), "interface"))
		return header.HarmlessIf(!isOpen || c.Declaration(d.New) != nil || decl.HasWord(plainBases, d.New.Name), header.MayBreak)
	case header.BaseRemoved:
		if d.Replaced {
			return header.HarmlessIf(len(d.Old.Parts) == 0, header.MayBreak)
		}
		return header.BreaksIf(!c.GainsOutsideBase(), header.MayBreak)
	}
	return header.MayBreak
}

func explainType(c *header.Case, d header.Difference) header.Verdict {
	old, new := erase(d.Old), erase(d.New)
	fit := c.Fit(d)
	switch {
	case old != "" && new != "" && old != new:
		return header.Breaks
	case fit == header.Yes:
		return header.Harmless
	case d.Old == nil || d.New == nil:
		return header.MayBreak
	case len(d.Old.Parts)+len(d.New.Parts) == 0 && d.Old.Label == "" && old != "" && new != "": // of another package
		return fit.Verdict()
	}
	isRaw := old == new && old != "" && len(d.Old.Parts) == 0 && d.Old.Parameter() < 0
	isBridge := c.New.Decl.Access < decl.Public
	if d.IsInput { // an override has to spell the same type
		return header.HarmlessIf(isBridge || !isImplemented(c) && isWidened(c, d.Old, d.New), header.MayBreak)
	}
	return header.HarmlessIf(isBridge || isRaw && len(c.Old.Generics) == 0, header.MayBreak)
}

// isImplemented reports whether users have to write the same header in a class of their own.
func isImplemented(c *header.Case) bool { return c.Old.Decl.Required && !c.IsSealed }

// isWidened reports whether a type has only gained wildcards.
func isWidened(c *header.Case, old, new *header.Type) bool {
	return old.Name == new.Name && slices.EqualFunc(old.Parts, new.Parts, func(a, b *header.Type) bool {
		return b.Is("?") || c.Same(a, b) || b.Is("? extends", "? super") && c.Same(a, b.Part(0))
	})
}

func explainMark(c *header.Case, d header.Difference) header.Verdict {
	isAdded := d.Kind == header.ModifierAdded
	old := c.Old.Decl
	isExtended := !c.IsSealed
	if old.Kind == decl.Class {
		isExtended = !old.Open().Sealed
	}
	switch d.Mark.Name {
	case "sort":
		return header.BreaksIf(isExtended || d.Mark.Text == "interface", header.MayBreak)
	case "static":
		return header.HarmlessIf(old.Kind == decl.Class && !isExtended, header.Breaks)
	case "protected": // only heirs can call the constructor of an abstract class anyway
		return header.BreaksIf(isAdded && !(old.Kind == decl.Constructor && isAbstract(c, old.Parent)), header.Harmless)
	case "final", "sealed":
		isOverridden := isExtended && (old.Kind == decl.Class || !c.Old.Has("static"))
		return header.BreaksIf(isAdded && (c.Old.Role == header.Value || isOverridden), header.Harmless)
	case "abstract": // a method's is seen in that it is required
		return header.BreaksIf(isAdded && old.Kind == decl.Class && slices.ContainsFunc(old.Open().Members, isBuildable), header.Harmless)
	case variadic:
		return header.HarmlessIf(isAdded, header.Breaks)
	}
	return header.Harmless // annotations, and modifiers of how it runs
}

func isBuildable(d *decl.Decl) bool {
	return isConstructor(d) && d.Access == decl.Public && !isProtected(d)
}

func isAbstract(c *header.Case, class *decl.Decl) bool {
	return c.Read(c.Releases[diff.Old], class).Has("abstract")
}

// unchecked are the well-known exceptions that need not be caught.
const unchecked = `RuntimeException Error ArithmeticException ArrayIndexOutOfBoundsException AssertionError ClassCastException
	CancellationException CompletionException ConcurrentModificationException DateTimeException IllegalArgumentException
	IllegalStateException IndexOutOfBoundsException NoSuchElementException NullPointerException NumberFormatException
	PatternSyntaxException RejectedExecutionException SecurityException UncheckedIOException UnsupportedOperationException`

// checked are well-known ones that must be.
const checked = `Exception Throwable IOException FileNotFoundException InterruptedException ExecutionException TimeoutException
	SQLException ParseException URISyntaxException GeneralSecurityException ClassNotFoundException CloneNotSupportedException`

// explainException judges an exception that only one side declares, given those of the other side.
func explainException(c *header.Case, side diff.Side, exception *header.Type, others []*header.Type) header.Verdict {
	lineage := []*header.Type{exception}
	if own := c.Declaration(exception); own != nil {
		lineage = append(lineage, c.Ancestors(c.Releases[side], own)...)
	}
	verdict := header.MayBreak
	for _, t := range lineage {
		isCovered := slices.ContainsFunc(others, func(other *header.Type) bool { return other.Is(t.Name, "Exception", "Throwable") })
		if isCovered || decl.HasWord(unchecked, t.Name) {
			return header.Harmless
		}
		if decl.HasWord(checked, t.Name) && len(others) == 0 || len(lineage) > 1 && t.Is("Exception") {
			verdict = header.Breaks
		}
	}
	return verdict
}
