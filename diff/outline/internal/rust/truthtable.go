package rust

import (
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
)

// A truthTable looks for options under which a name existed and its parent still does, but it does not.
// Each row is a set of the options that the conditions mention, with a bit for each.
type truthTable struct {
	crates            [2]*crate
	old, parents, new condition
	options           []string
}

// mostOptions bounds a table.
const mostOptions = 12

// unset are the options that are never set where a user builds the crate.
const unset = "test doc docsrs doctest loom miri fuzzing"

func (c condition) holds(isSet func(option string) bool) bool {
	holds := func(part condition) bool { return part.holds(isSet) }
	fails := func(part condition) bool { return !part.holds(isSet) }
	switch c.word {
	case "all":
		return !slices.ContainsFunc(c.parts, fails)
	case "any":
		return slices.ContainsFunc(c.parts, holds)
	case "not":
		return !slices.ContainsFunc(c.parts, holds)
	}
	return isSet(c.word)
}

func (c condition) addOptions(options []string) []string {
	for _, part := range c.parts {
		options = part.addOptions(options)
	}
	if decl.HasWord("all any not "+unset, c.word) || slices.Contains(options, c.word) || len(options) > mostOptions {
		return options
	}
	return append(options, c.word)
}

func featureIn(option string) (name string, isFeature bool) {
	name, isFeature = strings.CutPrefix(option, `feature = "`)
	return strings.TrimSuffix(name, `"`), isFeature
}

// judge is sure only of a feature that is needed and is not on by default. It returns an option that would help.
func (t truthTable) judge() (verdict header.Verdict, needed string) {
	after := t.crates[diff.New]
	t.options = t.new.addOptions(t.parents.addOptions(t.old.addOptions(nil)))
	if len(t.options) > mostOptions || !after.Spend(1<<len(t.options)) {
		return header.MayBreak, "other options"
	}
	verdict = header.Harmless
	for row := range 1 << len(t.options) {
		if !t.old.holds(t.setIn(diff.Old, row)) || !t.parents.holds(t.setIn(diff.New, row)) || t.new.holds(t.setIn(diff.New, row)) {
			continue
		}
		help := t.help(row)
		if feature, isFeature := featureIn(help); isFeature && !after.turnedOnBy("default")[feature] {
			return header.Breaks, help
		}
		if verdict == header.Harmless {
			verdict = header.MayBreak
			needed = help
		}
	}
	return verdict, needed
}

// help returns an option whose change would bring the name back, preferably a feature that is on by default.
// Failing that, it returns the first one that is missing.
func (t truthTable) help(row int) (help string) {
	for i, option := range t.options {
		if !t.new.holds(t.setIn(diff.New, row^(1<<i))) {
			continue
		}
		if row&(1<<i) != 0 {
			option = "not(" + option + ")"
		}
		if feature, _ := featureIn(option); help == "" || t.crates[diff.New].turnedOnBy("default")[feature] {
			help = option
		}
	}
	for _, option := range t.new.addOptions(nil) {
		if help == "" && !t.setIn(diff.New, row)(option) {
			help = option
		}
	}
	if help == "" {
		return "other options"
	}
	return help
}

// setIn returns which options are set in one release if a user asks for those of a row.
func (t truthTable) setIn(side diff.Side, row int) func(string) bool {
	return func(wanted string) bool {
		feature, isFeature := featureIn(wanted)
		for i, option := range t.options {
			asked, isAsked := featureIn(option)
			if row&(1<<i) != 0 && (option == wanted || isFeature && isAsked && t.crates[side].turnedOnBy(asked)[feature]) {
				return true
			}
		}
		return false
	}
}
