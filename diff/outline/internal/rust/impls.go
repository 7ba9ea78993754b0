package rust

import (
	"maps"
	"slices"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// attachImpls gives types their methods and their traits.
func (c *crate) attachImpls() {
	c.ScopeOf(c.root) // first, so that no cycle of imports leaves the crate's own names incomplete
	var last *decl.Decl
	var owners []*decl.Decl
	attached := map[*decl.Decl][]*decl.Decl{}
	for _, d := range c.owned {
		if last == nil || last.Parent != d.Parent || !slices.Equal(last.Owner, d.Owner) {
			owners = c.typesAt(d, d.Owner)
		}
		last = d
		to := owners
		if d.Kind == decl.Impl {
			d, to = c.placeImpl(d, owners)
		}
		for _, owner := range to {
			if owner.Kind.IsType() {
				attached[owner] = append(attached[owner], d)
			}
		}
	}
	maps.Copy(c.Attached, attached)
	c.ForgetTypes()
}

// typesAt returns the crate's own declarations that a path leads to. An alias gives way to the type that it
// stands for, since an impl on the one is an impl on the other. That of another crate's type stays.
func (c *crate) typesAt(from *decl.Decl, path []string) (found []*decl.Decl) {
	named, _ := c.Locate(from, refTo(path))
	for _, d := range named {
		if target := c.unaliased(d); !slices.Contains(found, target) {
			found = append(found, target)
		}
	}
	return found
}

// unaliased follows aliases for as long as they lead to types of the crate.
func (c *crate) unaliased(d *decl.Decl) *decl.Decl {
	for range syntax.Deepest {
		if d.Kind != decl.Alias || len(d.Bases) == 0 {
			break
		}
		targets, _ := c.Locate(d, d.Bases[0])
		if len(targets) != 1 || !targets[0].Kind.IsType() { // of variants for platforms, any may be meant
			break
		}
		d = targets[0]
	}
	return d
}

// placeImpl returns an impl under the name that it has in the types that it concerns. That for a type of
// another crate goes to its trait, or else to the first of the trait's arguments that is the crate's own.
// One that has a private trait or type in it concerns no user, nor does Drop.
func (c *crate) placeImpl(d *decl.Decl, owners []*decl.Decl) (*decl.Decl, []*decl.Decl) {
	word := traitWord(d.Name)
	if word == "Drop" || word == "PinnedDrop" {
		return d, nil
	}
	if owners != nil && len(d.Name) == len("<impl >")+len(word) && decl.HasWord(standardTraits, word) {
		return d, owners
	}
	head := cutImpl(itemOf(d).rest)
	parameters := parameterNames(d.File, head.generics)
	isBlanket := len(d.Owner) == 1 && slices.Contains(parameters, d.Owner[0])
	if isBlanket && !head.self.Starts("&") {
		c.blankets[word] = true
	}
	mentioned := c.typesIn(d, head.trait.Start(), head.trait.End(), parameters)
	if owners == nil || isBlanket {
		mentioned = append(mentioned, c.typesIn(d, head.self.Start(), head.self.End(), parameters)...)
	}
	renamed := *d
	for _, t := range mentioned {
		renamed.Access = min(renamed.Access, c.usableAs(t))
	}
	if renamed.Access == decl.Private {
		return d, nil
	}
	if owners != nil && !isBlanket || mentioned == nil {
		return &renamed, owners
	}
	renamed.Name = "<impl for " + head.spell(d.File, head.self, "") + ">"
	if trait := head.spell(d.File, head.trait, ""); trait != mentioned[0].Name {
		renamed.Name = "<impl " + trait + renamed.Name[len("<impl"):]
	}
	return &renamed, mentioned[:1]
}

// typesIn returns the crate's own types and traits that a stretch of a declaration names, by an alias or not.
func (c *crate) typesIn(d *decl.Decl, start, end int, parameters []string) (found []*decl.Decl) {
	var path []string
	cursor := d.File.Cursor()
	for p := range cursor.Pieces(start, end) {
		if !p.IsWord() || p.Kind == token.Number {
			continue
		}
		path = append(path, p.Text)
		if cursor.Next(p).Is("::") {
			continue
		}
		if !p.Is(parameters...) {
			own := c.typesAt(d, path)
			if len(own) > 0 && own[0].Kind == decl.Class {
				found = append(found, own[0])
			}
		}
		path = nil
	}
	return found
}
