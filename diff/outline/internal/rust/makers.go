package rust

import (
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
)

// This file finds what may give a module or a type a member that its text does not have.

// unknownMacro is a word in the text of a call whose macro another crate defines.
const unknownMacro = "__defined_elsewhere"

// noteMacros gives the release the calls that may declare something. One that can only add traits is not noted.
func (c *crate) noteMacros() {
	plain := []string{"thread_local!", "lazy_static!", "compile_error!"}
	for _, call := range c.calls {
		definition := c.definitions[call.What]
		isUnknown := definition == "" && !slices.Contains(plain, call.What)
		if !c.Spend(len(definition) / 64) {
			return
		}
		g := decl.Gap{What: "what the macro " + call.What + " makes", Text: call.Text + definition, Kind: decl.Opaque}
		if isUnknown {
			g.Text += " " + unknownMacro
		}
		if isUnknown && !strings.Contains(call.Text, "impl") || decl.HasWord(g.Text, "pub") {
			g.Kind = decl.Computed
		}
		c.Macros = append(c.Macros, g)
	}
}

// callsWith returns the calls that have a word, in their own text or their macro's, and that the other release lacks.
func (c *crate) callsWith(word string, other *decl.Release) []decl.Gap {
	const most = 50 // for one word
	if c.callsByWord != nil {
		return c.callsByWord[word]
	}
	c.callsByWord = map[string][]decl.Gap{}
	own, _ := decl.Differences(c.Macros, other.Macros, func(g decl.Gap) string { return g.Text })
	for _, g := range own {
		seen := map[string]bool{}
		for word := range decl.Words(g.Text) {
			if !seen[word] && len(c.callsByWord[word]) < most {
				c.callsByWord[word] = append(c.callsByWord[word], g)
			}
			seen[word] = true
		}
	}
	return c.callsByWord[word]
}

func makes(r, other *decl.Release, owner, otherOwner *decl.Decl, name string, seen *decl.Decl) (decl.Gap, bool) {
	c := crateOf(r)
	if c.damage != nil {
		return *c.damage, true
	}
	for _, call := range c.callsWith(strings.TrimSuffix(name, "!"), other) {
		if call.Kind == decl.Computed || owner.Kind != decl.Module && decl.HasWord(call.Text, owner.Name) {
			return call, true
		}
	}
	if owner.Kind == decl.Module {
		return decl.Gap{}, false
	}
	for _, call := range c.callsWith(owner.Name, other) {
		isByWords := seen.Kind == decl.Impl && decl.HasWord(call.Text, traitWord(name))
		if isByWords || decl.HasWord(call.Text, unknownMacro) && seen.Kind != decl.Field {
			return call, true
		}
	}
	what := c.otherMaker(owner, other.ScopeOf(otherOwner), otherOwner, name, seen)
	return decl.Gap{What: what, Kind: decl.Opaque}, what != ""
}

// autoTraits are those that a type may have with no impl at all.
const autoTraits = "Send Sync Unpin UnwindSafe RefUnwindSafe"

// otherMaker names what else than a macro call may give a type a method or a trait, or returns "".
func (c *crate) otherMaker(owner *decl.Decl, before *decl.Scope, otherOwner *decl.Decl, name string, seen *decl.Decl) string {
	isImpl := seen.Kind == decl.Impl
	_, isDerived := seen.Syntax.(derived)
	members := c.ScopeOf(owner).Names
	switch {
	case macroAround(owner) != "" && macroAround(owner) != macroAround(otherOwner) && seen.Kind != decl.Field:
		return "what the macro " + macroAround(owner) + " makes"
	case c.Side == diff.Old || !isImpl && seen.Kind != decl.Function: // the rest would only hide that a name is new
		return ""
	case isImpl && decl.HasWord(autoTraits, traitWord(name)):
		return "the compiler, which gives " + traitWord(name) + " to a type whose fields have it"
	case isDerived && !decl.HasWord(standardTraits, traitWord(name)):
		return "what the macro " + traitWord(name) + " derived"
	case isImpl && (c.blankets[traitWord(name)] || members["<impl for _>"].Decls != nil):
		return "an impl for many types at once"
	case !isImpl && members["<impl Deref>"].Decls != nil:
		return "the type that " + owner.Name + " dereferences to"
	case !isImpl && !isTrait(owner) && c.providesMethod(name):
		return "a trait that has a method of that name"
	}
	for _, d := range owner.Open().Members {
		if macro := traitWord(d.Name); d.Kind == decl.Impl && before.Names[d.Name].Decls == nil && mayDerive(macro, traitWord(name)) {
			return "what the macro " + macro + " derives"
		}
	}
	isNewlySpelt := func(d *decl.Decl) bool {
		isLoose := strings.Contains(d.Name+name, "_") || strings.Contains(d.Name+name, " as ")
		return isImpl && isLoose && traitWord(d.Name) == traitWord(name) && before.Names[d.Name].Decls == nil
	}
	if c.Spend(len(c.Attached[owner])/8) && slices.ContainsFunc(c.Attached[owner], isNewlySpelt) {
		return "another impl of " + traitWord(name)
	}
	return ""
}

// macroAround returns the macro that is given a declaration, unless that only adds a condition.
func macroAround(d *decl.Decl) string {
	for block := d.Block; block != nil; block = block.Block {
		if strings.HasSuffix(block.Name, "!") && !strings.HasPrefix(block.Name, "cfg_") {
			return block.Name
		}
	}
	return ""
}

// mayDerive reports whether a derive macro may make a trait or a method of another name than its own.
func mayDerive(macro, name string) bool {
	if macro == "Error" {
		return name == "Display" || name == "From"
	}
	return !decl.HasWord(standardTraits, macro) && (strings.Contains(macro, name) || !decl.HasWord(standardTraits, name))
}

// providesMethod reports whether one of the crate's public traits gives its implementers a method.
func (c *crate) providesMethod(name string) bool {
	if c.provided != nil {
		return c.provided[name]
	}
	c.provided = map[string]bool{}
	c.reachOf(c.root)
	for d, access := range c.reaches {
		if access < decl.Public || !isTrait(d) {
			continue
		}
		for _, member := range d.Open().Members {
			if !member.Required || c.blankets[d.Name] {
				c.provided[member.Name] = true
			}
		}
	}
	return c.provided[name]
}
