package script

import (
	"slices"
	"strings"

	"diffpress/diff/outline/internal/header"
)

// The marks of T["key"] and of typeof x.
const (
	indexed = "[key]"
	typeOf  = "typeof"
)

// evaluate works out the commonest types that are made of others.
func evaluate(c *header.Comparer, t *header.Type) *header.Type {
	switch {
	case len(t.Parts) == 0:
		return nil
	case t.Is("NoInfer", "Readonly"):
		return t.Parts[0]
	case t.Is(typeOf):
		if d := c.Declaration(t.Parts[0]); d != nil && !d.Kind.IsType() && d.End > 0 {
			return c.Read(t.Parts[0].In.Release, d).AsType()
		}
	case t.Is(indexed):
		members, _ := c.MembersOf(t.Parts[0])
		if at := slices.IndexFunc(members, func(m *header.Type) bool { return m.Label == t.Parts[1].Name }); at >= 0 {
			return members[at]
		}
	case t.Is("Partial", "Required", "Pick", "Omit"):
		return evaluateUtility(c, t)
	}
	return nil
}

func evaluateUtility(c *header.Comparer, t *header.Type) *header.Type {
	members, areKnown := c.MembersOf(t.Parts[0])
	var keys []string
	if t.Is("Pick", "Omit") && len(t.Parts) == 2 {
		for _, key := range t.Parts[1].Choices() {
			keys = append(keys, strings.Trim(key.Name, `"`))
			areKnown = areKnown && key.Shape == header.Literal
		}
	}
	if !areKnown {
		return nil
	}
	object := &header.Type{Shape: header.Object, In: t.In}
	for _, m := range members {
		if keys == nil || slices.Contains(keys, m.Label) == t.Is("Pick") {
			object.Parts = append(object.Parts, m.Labelled(m.Label, t.Is("Partial") || m.Optional && !t.Is("Required")))
		}
	}
	return object
}
