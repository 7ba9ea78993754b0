// Package golang reads Go with go/parser, and says what a change of a header means to a package's users.
//
// A struct may gain fields, as Go promises of its own library, and a function may gain a variadic parameter.
package golang

import (
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/token"
)

// Rules returns the language.
func Rules() *header.Rules {
	return &header.Rules{
		Language: &decl.Language{
			Ecosystem: ecosystem.Golang, Lexers: []*token.Language{token.Go}, Separator: ".",
			Read: read, Entries: entries, Module: findModule, Imported: findImported, OwnConstructors: true,
		},
		Header: readHeader, Explain: explain, Expand: expand, Available: available,
		HasUnnamed: func(f *decl.File) bool { return isSource(f.Path) },
		IsSealed:   isSealed, IsNamed: isNamed, Canonical: canonical, AreDistinct: areBothStandard,
		Deprecation: "Deprecated:", Wrappers: []string{"*", results}, ByFolder: true,
	}
}

var marks = map[string]header.MarkRule{
	"pointer":    {Added: header.Breaks, Removed: header.Harmless}, // a value no longer has the method
	"const":      {Added: header.Breaks, Removed: header.Breaks},
	"struct":     {Added: header.Breaks, Removed: header.Breaks},
	"tag":        {Added: header.Harmless},
	incomparable: {Removed: header.Harmless},
}

func explain(c *header.Case, d header.Difference) header.Verdict {
	switch d.Kind {
	case header.ParameterRemoved, header.ParameterRequired, header.ParameterMoved, header.NewlyClosed:
		return header.Breaks
	case header.ParameterAdded:
		return header.BreaksIf(c.Old.Decl.Required && !c.IsSealed, header.Harmless)
	case header.OtherType:
		return explainType(c, d)
	case header.OtherKind:
		return explainKind(c, d)
	case header.ModifierAdded, header.ModifierRemoved:
		if d.Replaced { // another tag, or the pointer to a type that has another name
			return header.HarmlessIf(d.Mark.Name == "pointer" || hasEveryKey(d.Mark, c.Old), header.MayBreak)
		}
		return marks[d.Mark.Name].Of(d)
	case header.OtherGenerics: // those of a function may be inferred
		return header.BreaksIf(c.Old.Role == header.TypeName, header.MayBreak)
	case header.BoundAdded:
		return header.HarmlessIf(admits(c, d.Old, d.New), header.BreaksIf(!d.Replaced, header.MayBreak))
	case header.BoundRemoved:
		return header.Harmless
	case header.BaseAdded: // the methods of the package's own interfaces are compared one by one
		return header.HarmlessIf(c.Declaration(d.New) != nil || c.Old.Decl.Sealed, header.MayBreak)
	case header.BaseRemoved:
		return header.HarmlessIf(c.Declaration(d.Old) != nil && !d.Replaced, header.MayBreak)
	}
	return header.MayBreak
}

// hasEveryKey reports whether a field's new tag only adds to its old one.
func hasEveryKey(tag header.Mark, old *header.Header) bool {
	return slices.ContainsFunc(old.Marks, func(m header.Mark) bool {
		return m.Name == "tag" && strings.Contains(tag.Text, strings.Trim(m.Text, "`"))
	})
}

func explainType(c *header.Case, d header.Difference) header.Verdict {
	kind := c.Old.Decl.Kind
	switch {
	case kind == decl.Class: // a constraint
		return header.HarmlessIf(admits(c, d.Old, d.New), header.MayBreak)
	case d.Old == nil || d.New == nil: // its type follows from a value that we cannot work out
		return header.HarmlessIf(kind == decl.Constant && (d.Old.Is(untypedNumber) || d.New.Is(untypedNumber)), header.MayBreak)
	case d.New.Is(untypedNumber):
		return header.MayBreak
	case kind == decl.Variable && d.Old.Is("struct") && d.New.Is("struct") && keepsFields(c, d.Old, d.New):
		return header.Harmless
	case !d.IsInput && !kind.IsType() && onlyHides(c, d.Old, d.New):
		return c.Fit(d).Verdict().AtMostDoubt()
	}
	return c.Fit(d).Verdict()
}

// onlyHides reports whether an interface has taken the place of a type that users could not name, in a value or
// in some of a function's results. They could do little with it but call its methods, which the interface may all have.
func onlyHides(c *header.Case, old, new *header.Type) bool {
	if old.Is(results) && new.Is(results) {
		return slices.EqualFunc(old.Parts, new.Parts, func(a, b *header.Type) bool { return c.Same(a, b) || onlyHides(c, a, b) })
	}
	if old.Is("*") {
		old = old.Part(0)
	}
	d := c.Declaration(old)
	return d != nil && (d.Access != decl.Public || !isNamed(nil, d)) && mayBeInterface(c, new)
}

// mayBeInterface holds for any type of another package, since that is not read.
func mayBeInterface(c *header.Case, t *header.Type) bool {
	if target := c.Expanded(t); target != nil {
		t = target
	}
	if d := c.Declaration(t); d != nil {
		return d.Kind == decl.Class && !c.Read(t.In.Release, d).Has("struct")
	}
	return t.Is("any", "error", "interface") || t != nil && t.Ref != nil
}

// keepsFields reports whether a struct has at most gained fields.
func keepsFields(c *header.Case, old, new *header.Type) bool {
	return !slices.ContainsFunc(old.Parts, func(field *header.Type) bool {
		return !slices.ContainsFunc(new.Parts, func(other *header.Type) bool { return other.Label == field.Label && c.Same(field, other) })
	})
}

// admits reports whether a new constraint has every type that an old one had.
func admits(c *header.Case, old, new *header.Type) bool {
	return old != nil && new != nil && !slices.ContainsFunc(old.Choices(), func(choice *header.Type) bool {
		return !slices.ContainsFunc(new.Choices(), func(other *header.Type) bool {
			return c.Same(choice, other) || other.Is("~") && c.Same(choice, other.Part(0))
		})
	})
}

func explainKind(c *header.Case, d header.Difference) header.Verdict {
	switch {
	case c.New.Decl.Kind == decl.Variable && c.Old.Role == header.Called:
		return c.Fit(d).Verdict()
	case c.Old.Role == header.TypeName && c.New.Role == header.TypeName:
		// The type on which one of them is defined may be just what the other spells out.
		isName := func(t *header.Type) bool { return t != nil && t.Ref != nil || t.Is("any", "error") }
		return header.BreaksIf(!isName(d.Old) && !isName(d.New), header.MayBreak)
	}
	return header.Breaks
}

// isSealed reports whether an interface embeds one that has an unexported method.
func isSealed(c *header.Comparer, r *decl.Release, d *decl.Decl) bool {
	return len(d.Bases) > 0 && slices.ContainsFunc(c.Ancestors(r, d), func(t *header.Type) bool {
		embedded := c.Declaration(t)
		return embedded != nil && embedded.Sealed
	})
}

func isNamed(_ *decl.Release, d *decl.Decl) bool { return !decl.HasFolder(d.File.Path, "internal") }

// moved has the types that the standard library, or a package beside it, keeps under a second name.
var moved = map[string]string{
	"os.FileMode": "io/fs.FileMode", "os.FileInfo": "io/fs.FileInfo", "os.DirEntry": "io/fs.DirEntry",
	"os.PathError": "io/fs.PathError", "golang.org/x/net/context.Context": "context.Context",
}

func canonical(outside string) string {
	if now, hasMoved := moved[outside]; hasMoved {
		return now
	}
	return outside
}

// areBothStandard goes by the first part of the import path, which has a dot everywhere else.
func areBothStandard(a, b string) bool {
	isStandard := func(name string) bool {
		first, _, _ := strings.Cut(name[:max(0, strings.LastIndexByte(name, '.'))], "/")
		return !strings.Contains(first, ".")
	}
	return isStandard(a) && isStandard(b)
}
