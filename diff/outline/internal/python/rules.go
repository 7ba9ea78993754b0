// Package python reads the modules of Python, and says what a change of a header means to those who import them.
package python

import (
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// Rules returns the language.
func Rules() *header.Rules {
	return &header.Rules{
		Language: &decl.Language{
			Ecosystem: ecosystem.PyPI, Lexers: []*token.Language{token.Python}, Separator: ".",
			Read: read, IsTouched: isTouched, Entries: entries, Module: findModule, BindsInOrder: true,
		},
		Header: readHeader, Explain: explain, Expand: expand, Implicit: implicit, Requires: requires,
		IsNamed: isNamed, SameText: sameUnqualified, Canonical: canonical,
		Deprecation: "deprecated(", Subtypes: &subtypes, Wrappers: []string{"Awaitable", "type"}, Named: true,
	}
}

// inert are the decorators and class keywords that change no call, or whose effect is compared in another part.
const inert = `overload override final abstractmethod wraps no_type_check runtime_checkable unique cache lru_cache
	total dataclass_transform global_enum`

func explain(c *header.Case, d header.Difference) header.Verdict {
	switch d.Kind {
	case header.ParameterRemoved, header.ParameterRequired, header.ParameterMoved:
		return explainCall(c, d)
	case header.ParameterAdded, header.BaseAdded:
		return header.Harmless
	case header.OtherDefault: // every call still works, but one plain value for another is seldom meant to do the same
		isOtherValue := isPlainValue(d.Params[0].Default) && isPlainValue(d.Params[1].Default) && d.Params[1].Default != "None"
		return header.HarmlessIf(!isOtherValue, header.MayBreak)
	case header.OtherType:
		return explainType(c, d)
	case header.OtherKind:
		return explainKind(c)
	case header.ModifierAdded, header.ModifierRemoved:
		return explainMark(c, d)
	case header.BaseRemoved:
		return explainLostBase(c, d)
	}
	return header.MayBreak
}

func explainCall(c *header.Case, d header.Difference) header.Verdict {
	isNamedByDecorator := slices.ContainsFunc(c.New.Marks, func(m header.Mark) bool { return decl.HasWord(m.Text, d.Parameter) })
	switch {
	case c.Old.IsVague && d.Parameter == "**kwargs": // which we have only supposed
		return header.Harmless
	case c.Old.IsVague || c.New.IsVague || isNamedByDecorator:
		return header.MayBreak
	case d.Kind == header.ParameterRequired && c.Old.HasRest(): // the body may have wanted it among the rest all along
		isOld := slices.ContainsFunc(c.Old.Params, func(p header.Param) bool { return p.Name == d.Parameter })
		return header.BreaksIf(isOld, header.MayBreak)
	}
	return header.Breaks
}

func isPlainValue(text string) bool {
	return text == "True" || text == "False" || text == "None" || text != "" && strings.IndexByte(`"-0123456789`, text[0]) >= 0
}

// explainType never calls an annotation breaking, since nothing enforces it. One that changes while the
// code stays has only been put right.
func explainType(c *header.Case, d header.Difference) header.Verdict {
	old, new := c.Old.Decl, c.New.Decl
	if d.Old == nil || d.New == nil || c.Fit(d) == header.Yes {
		return header.Harmless
	}
	body := old.File.Text[old.HeadEnd:old.End]
	switch {
	case body != "" && body == new.File.Text[new.HeadEnd:new.End] && !strings.HasSuffix(new.File.Path, ".pyi"):
		return header.Harmless
	case c.Old.Role == header.Value && old.Kind != decl.Function: // which users may set as well as read
		return c.Fits(d.Old, d.New).Verdict().AtMostDoubt()
	}
	return header.HarmlessIf(!d.IsInput && d.Old.Is("None"), header.MayBreak)
}

func explainKind(c *header.Case) header.Verdict {
	old, new := c.Old, c.New
	switch {
	case old.Role == header.Called && new.Role == header.Value && new.Decl.Kind == decl.Function: // a property
		return header.BreaksIf(new.Result == nil || new.Result.Shape != header.Function, header.MayBreak)
	case old.Role == header.Called && new.Role == header.Value:
		return header.BreaksIf(isPlain(valueOf(new.Decl)), header.MayBreak)
	}
	if old.Role == header.Value && old.Decl.Kind == decl.Field && syntax.Opens(valueOf(old.Decl).Last(), '(') && new.Role == header.Called {
		return header.Harmless // a call made the method that is now written out
	}
	return header.BreaksIf(old.Role == header.Value && old.Decl.Kind == decl.Function && new.Role == header.Called, header.MayBreak)
}

// isPlain reports whether a value is written out, and so cannot be called.
func isPlain(value syntax.Run) bool {
	first := value.At(0)
	return len(value) == 1 && (first.IsQuoted() || first.Kind == token.Number || first.Is("True", "False") ||
		syntax.Opens(first, '[') || syntax.Opens(first, '{'))
}

func explainMark(c *header.Case, d header.Difference) header.Verdict {
	name := d.Mark.Name
	isAdded := d.Kind == header.ModifierAdded
	switch {
	case decl.HasWord(inert, name) || strings.Contains(strings.ToLower(name), "deprecat") || isProperty(d.Mark):
		return header.Harmless
	case name == "async":
		isAwaitedAnyway := token.ContainsAny(c.Old.Signature()+c.New.Signature(), "Awaitable", "Coroutine", "Future", "Async")
		wasStub := strings.Contains(c.Old.Decl.Text(), "raise NotImplementedError") // for something else to replace
		return header.BreaksIf(isAdded && !isAwaitedAnyway && !wasStub && len(c.New.Marks) == len(c.Old.Marks)+1, header.MayBreak)
	case name == "staticmethod" || name == "classmethod":
		return header.HarmlessIf(!c.New.HasReceiver, header.Breaks)
	case slices.Contains(recordDecorators, name):
		return header.HarmlessIf(isAdded && !newlyLimits(d.Mark, c.Old) || !isAdded && c.New.Has(recordDecorators...), header.MayBreak)
	case name == readOnly || name == inherited:
		return header.HarmlessIf(!isAdded, header.MayBreak)
	case name == "total_ordering":
		return header.HarmlessIf(isAdded, header.MayBreak)
	}
	return header.HarmlessIf(d.Mark.Text == "metaclass=ABCMeta", header.MayBreak)
}

// newlyLimits reports whether a record's decorator forbids what the old one allowed.
func newlyLimits(m header.Mark, old *header.Header) bool {
	before, _ := recordMark(old.Decl)
	isGained := func(option string) bool {
		return strings.Contains(m.Text, option) && !strings.Contains(before.Text, option)
	}
	losesOrder := strings.Contains(before.Text, "order=True") && !strings.Contains(m.Text, "order=True")
	return losesOrder || slices.ContainsFunc([]string{"frozen=True", "@frozen", "eq=False"}, isGained)
}

// explainLostBase is sure of exceptions, which are caught by their bases. Other classes are seldom asked for theirs.
func explainLostBase(c *header.Case, d header.Difference) header.Verdict {
	switch {
	case d.Replaced || d.Old.Is("object", "Generic", "Protocol", "ABC"):
		return header.Harmless
	case c.GainsOutsideBase():
		return header.HarmlessIf(d.Old.Is("Exception", "BaseException", "Warning"), header.MayBreak)
	}
	return header.BreaksIf(token.HasAnySuffix(d.Old.Name, "Error", "Exception", "Warning"), header.MayBreak)
}

func isNamed(_ *decl.Release, d *decl.Decl) bool {
	return !strings.Contains(strings.TrimSuffix("/"+d.File.Path, "/__init__.py"), "/_")
}
