// Package action compares what two commits of a GitHub action offer to a workflow: inputs and outputs and, for a
// reusable workflow, secrets. It finds the lines of the reader's workflows that each change concerns.
package action

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/outline"
	"diffpress/diff/phrase"
)

// Interface returns the changes for those who use the repository as an action, if that is what it is for:
// a workflow uses it so, or it is one throughout. A composite action often only wraps the repository's own program.
func Interface(old, new *pkginfo.Info) (found outline.Interface, isAction bool) {
	pin := new.Tree().Pin
	targets := pin.Targets()
	if top := new.Actions(); targets == nil && len(top) == 1 && !strings.EqualFold(top[0].Get("runs", "using").Text, "composite") {
		targets = []string{""}
	}
	if targets == nil || len(old.Tree().Files) == 0 {
		return outline.Interface{}, targets != nil
	}
	var c comparison
	for _, target := range targets {
		c.steps = slices.DeleteFunc(slices.Clone(pin.Steps), func(step tree.Step) bool { return step.Target != target })
		c.compare(old, new, target)
	}
	found = outline.NewInterface(c.entries)
	found.Notes = c.notes
	users := map[string]bool{}
	for _, step := range pin.Steps {
		users[step.Path] = true
	}
	found.Importers = len(users)
	found.Searched = len(users) > 0
	return found, true
}

type comparison struct {
	entries []outline.Entry
	notes   []string

	old, new pkginfo.Action // of the target at hand
	steps    []tree.Step    // that use it
}

func (c *comparison) compare(old, new *pkginfo.Info, target string) {
	var existed, exists bool
	c.old, existed = old.Action(target)
	c.new, exists = new.Action(target)
	switch {
	case !exists && existed:
		e := outline.Entry{Name: c.old.Path, Kind: "action", Place: diff.Place{Path: c.old.Path}}
		c.breaks(e, outline.Removed, outline.NameRemoved, c.stepsThat(func(tree.Step) bool { return true }))
	case !exists:
		c.notes = append(c.notes, "The repository has no action at "+phrase.Quote(cmp.Or(target, "."))+".")
	case !existed: // nobody can have relied on it
	case c.old.Err != nil || c.new.Err != nil:
		c.notes = append(c.notes, phrase.Quote(c.new.Path)+" could not be read, so its inputs and outputs are not compared.")
	default:
		c.section("inputs", func(step tree.Step) map[string]int { return step.Inputs })
		c.section("outputs", nil)
		if c.new.IsWorkflow() {
			c.section("secrets", func(step tree.Step) map[string]int { return step.Secrets })
		}
	}
}

// section compares one table. Passed gives what a step passes of it, and is nil for outputs.
func (c *comparison) section(table string, passed func(tree.Step) map[string]int) {
	old, new := byName(c.old.Section(table)), byName(c.new.Section(table))
	all := maps.Clone(old)
	maps.Copy(all, new)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		before, after := old[name], new[name]
		e := outline.Entry{
			Name: path.Join(c.new.Target, table) + "." + all[name].Key, Kind: strings.TrimSuffix(table, "s"),
			Old: header(before), New: header(after),
		}
		if after == nil {
			e.Place = diff.Place{Path: c.old.Path, Side: "old", Line: before.Line}
			c.breaks(e, outline.Removed, outline.NameRemoved, c.usesOf(name, passed))
			continue
		}
		e.Place = diff.Place{Path: c.new.Path, Side: "new", Line: after.Line}
		e.Change = outline.Added
		if before != nil {
			e.Change = outline.Changed
			e.OldPlace = diff.Place{Path: c.old.Path, Side: "old", Line: before.Line}
			e.Deprecated = isDeprecated(after) && !isDeprecated(before)
		}
		omits := func(step tree.Step) bool { return passed(step) != nil && passed(step)[name] == 0 }
		switch {
		case passed != nil && isNeeded(after) && (before == nil || !isNeeded(before)):
			c.breaks(e, e.Change, outline.NewlyRequired, c.stepsThat(omits))
		case before == nil:
			c.entries = append(c.entries, e)
		case passed != nil && hasOtherDefault(before, after):
			c.mayBreak(e, outline.OtherDefault, c.stepsThat(omits))
		case otherFields(before) != otherFields(after):
			c.mayBreak(e, outline.OtherType, c.usesOf(name, passed))
		case e.Deprecated:
			e.UsedAt = c.usesOf(name, passed)
			c.entries = append(c.entries, e)
		case e.Old != e.New:
			c.entries = append(c.entries, e)
		}
	}
}

func (c *comparison) breaks(e outline.Entry, change outline.Change, why outline.ReasonKind, uses []diff.Place) {
	e.Change = change
	e.Breaking = true
	e.Reasons = []outline.Reason{{Kind: why}}
	e.UsedAt = uses
	c.entries = append(c.entries, e)
}

func (c *comparison) mayBreak(e outline.Entry, why outline.ReasonKind, uses []diff.Place) {
	e.MayBreak = true
	e.Doubts = []outline.Reason{{Kind: why}}
	e.MaybeUsedAt = uses
	c.entries = append(c.entries, e)
}

func (c *comparison) stepsThat(holds func(tree.Step) bool) (places []diff.Place) {
	for _, step := range c.steps {
		if holds(step) {
			places = append(places, diff.Place{Path: step.Path, Line: step.Line})
		}
	}
	return places
}

// usesOf returns where the steps pass a name or, for an output, where it is read.
func (c *comparison) usesOf(name string, passed func(tree.Step) map[string]int) (places []diff.Place) {
	seen := map[diff.Place]bool{} // steps of two jobs may have one id
	for _, step := range c.steps {
		lines := step.Outputs[name]
		if passed != nil {
			lines = []int{passed(step)[name]}
		}
		for _, line := range lines {
			if place := (diff.Place{Path: step.Path, Line: line}); line > 0 && !seen[place] {
				seen[place] = true
				places = append(places, place)
			}
		}
	}
	return places
}

// byName goes by lower case, as a runner does.
func byName(table *document.Node) map[string]*document.Node {
	found := map[string]*document.Node{}
	for name, value := range table.Fields() {
		found[strings.ToLower(name)] = value
	}
	return found
}

func isRequired(n *document.Node) bool { return strings.EqualFold(n.Get("required").Text, "true") }

func isNeeded(n *document.Node) bool { return isRequired(n) && !n.Get("default").Exists() }

// hasOtherDefault passes over a switch that was off for want of a default, and now says so.
func hasOtherDefault(before, after *document.Node) bool {
	old, new := before.Get("default").String(), after.Get("default").String()
	return old != new && (old != "" || new != "false")
}

func isDeprecated(n *document.Node) bool { return n.Get("deprecationMessage").Text != "" }

// header writes a declaration on one line, without its prose. It is empty for nil.
func header(n *document.Node) string {
	if n == nil {
		return ""
	}
	text := n.Key + otherFields(n)
	if isRequired(n) {
		text += ", required"
	}
	if value := n.Get("default").String(); value != "" {
		text += ", default: " + strings.Join(strings.Fields(value), " ")
	}
	return text
}

// otherFields spells out the fields that no rule knows, such as a type. An output's value is the action's own affair.
func otherFields(n *document.Node) string {
	var fields []string
	for name, value := range n.Fields() {
		if !slices.Contains([]string{"description", "deprecationMessage", "required", "default", "value"}, name) {
			fields = append(fields, ", "+name+": "+value.String())
		}
	}
	slices.Sort(fields)
	return strings.Join(fields, "")
}
