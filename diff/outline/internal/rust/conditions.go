package rust

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// A name exists under a condition: that of its parent, and the cfg attributes of its import, of itself, and of
// the blocks and modules around both.

// A condition is an option, or "all", "any" or "not" of others.
type condition struct {
	word  string
	parts []condition
}

func readCondition(f *syntax.Reader, r syntax.Run, depth int) condition {
	if !r.At(0).Is("all", "any", "not", "cfg") || depth > syntax.Deepest {
		if r.At(1).Is("=") {
			return condition{word: r[0].Text + ` = "` + r.Last().Text + `"`}
		}
		return condition{word: f.TextOf(r)}
	}
	c := condition{word: strings.Replace(r[0].Text, "cfg", "all", 1)}
	for _, part := range f.Inside(r.At(1)).Split(",") {
		c.parts = append(c.parts, readCondition(f, part, depth+1))
	}
	return c
}

// around calls visit for one of a name's declarations, and for each block and module that it stands in, up to
// those on the way to the name, whose conditions are its parent's.
func (c *crate) around(s *header.Standing, d *decl.Decl, visit func(*decl.Decl)) {
	for steps := 0; d != nil && steps < 4*syntax.Deepest; steps++ {
		for outer := s.Parent; outer != nil; outer = outer.Parent {
			if slices.Contains(outer.Decls, d) {
				return
			}
		}
		visit(d)
		if d.Block != nil || d.Parent != nil {
			d = cmp.Or(d.Block, d.Parent)
		} else {
			d = cmp.Or(c.declarer[d], c.host[d])
		}
	}
}

// conditionText returns text of a declaration that holds all its own conditions, or "" if it has none.
func (c *crate) conditionText(d *decl.Decl) (text string) {
	switch own := d.Syntax.(type) {
	case token.Piece:
		text = own.Text
	case derived:
		return d.File.TextOf(own.condition)
	}
	if d.Kind == decl.Nothing && strings.HasPrefix(d.Name, "cfg_") && d.Name != "cfg_if!" {
		text += c.definitions[d.Name]
	}
	if d.At > d.Start && d.File.Text[d.Start] == '#' && strings.Contains(d.File.Text[d.Start:d.At], "cfg") {
		text += d.File.Text[d.Start:d.At]
	}
	return text
}

func (c *crate) ownConditions(d *decl.Decl) []condition {
	if c.conditionText(d) == "" {
		return nil
	}
	if d.Kind != decl.Module && d.Kind != decl.Nothing && !isFileModule(d) {
		return c.readConditions(d)
	}
	if _, isKnown := c.stated[d]; !isKnown {
		c.stated[d] = c.readConditions(d)
	}
	return c.stated[d]
}

func (c *crate) readConditions(d *decl.Decl) (found []condition) {
	f := d.File
	switch own := d.Syntax.(type) {
	case token.Piece:
		found = append(found, readCondition(f.Reader, f.Inside(own), 0))
	case derived:
		return []condition{readCondition(f.Reader, own.condition, 0)}
	}
	for _, p := range newItem(f, f.Run(d.Start, d.At)).attributes {
		if syntax.Opens(p, '[') && attributeName(p) == "cfg" {
			found = append(found, readCondition(f.Reader, f.Inside(p), 0))
		}
	}
	definition := c.definitions[d.Name]
	if at := strings.Index(definition, "[cfg("); at >= 0 && d.Kind == decl.Nothing && d.Name != "cfg_if!" { // which cfg_net! or the like puts on each item
		text := definition[at:]
		inner := syntax.NewReader(text, token.Rust, func() []token.Span { return token.Rust.Lex(text) })
		found = append(found, readCondition(inner, inner.Inside(inner.Next(0, len(text))), 0))
	}
	return found
}

// conditionOf returns the condition of a name, given that its parent exists.
func conditionOf(s *header.Standing) condition {
	c := crateOf(s.Release)
	whole := condition{word: "all"}
	for i, variants := range [...][]*decl.Decl{s.Bound, s.Decls} {
		if i > 0 && slices.Equal(s.Bound, s.Decls) {
			break
		}
		either := condition{word: "any"}
		for _, variant := range variants {
			all := condition{word: "all"}
			c.around(s, variant, func(d *decl.Decl) { all.parts = append(all.parts, c.ownConditions(d)...) })
			either.parts = append(either.parts, all)
		}
		whole.parts = append(whole.parts, either)
	}
	return whole
}

// conditionTexts returns the texts that a name's condition follows from.
func conditionTexts(s *header.Standing) (texts []string) {
	c := crateOf(s.Release)
	add := func(d *decl.Decl) {
		if text := c.conditionText(d); text != "" {
			texts = append(texts, text)
		}
	}
	for _, d := range s.Bound {
		c.around(s, d, add)
	}
	for _, d := range s.Decls {
		if !slices.Contains(s.Bound, d) {
			c.around(s, d, add)
		}
	}
	return texts
}

// compareConditions finds the users for whom a name no longer exists. Most names have
// no condition that they did not have before, and its text tells so.
func compareConditions(old, new *header.Standing, o *header.Outcome) {
	texts := conditionTexts(new)
	if texts == nil {
		return
	}
	oldTexts := conditionTexts(old)
	isNew := func(text string) bool { return !slices.Contains(oldTexts, text) }
	hadVariants := len(old.Decls) > 1 || len(old.Bound) > 1
	if !crateOf(new.Release).Spend(len(texts)/4) || slices.Equal(texts, oldTexts) || !hadVariants && !slices.ContainsFunc(texts, isNew) {
		return
	}
	table := truthTable{
		crates: [2]*crate{crateOf(old.Release), crateOf(new.Release)},
		old:    conditionOf(old), parents: condition{word: "all"}, new: conditionOf(new),
	}
	for a, b := old.Parent, new.Parent; a != nil; a, b = a.Parent, b.Parent {
		table.old.parts = append(table.old.parts, conditionOf(a))
		table.parents.parts = append(table.parents.parts, conditionOf(b))
	}
	if verdict, needed := table.judge(); verdict != header.Harmless {
		o.Add(verdict, header.Reason{Kind: header.NewCondition, Detail: needed})
	}
}
