package rust

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
)

// A truthTable looks for a build in which a name existed and its parent still does, but it does not. It tries
// each common platform with each set of the other options that the conditions leave open.
type truthTable struct {
	crates            [2]*crate
	old, parents, new condition
	facts             []string // the options that the old condition or the parents' cannot do without
	options           []string // the open ones, of which a row has a bit for each
	platform          string
}

// mostOptions bounds a table.
const mostOptions = 8

// platforms have the values of the target_ options, and the family, on those for which most programs are built.
var platforms = []string{
	"linux gnu unix x86_64 sse sse2 unknown 64", "linux musl unix aarch64 neon unknown 64", "android unix aarch64 neon unknown 64",
	"macos apple unix aarch64 neon 64", "windows msvc pc x86_64 sse sse2 64", "freebsd unix x86_64 sse sse2 unknown 64",
	"wasm wasm32 unknown 32",
}

// isOfPlatform reports whether an option follows from the platform.
func isOfPlatform(option string) bool {
	return option == "unix" || option == "windows" || strings.HasPrefix(option, "target_")
}

func isSetOn(platform, option string) bool {
	key, value, hasValue := strings.Cut(strings.TrimSuffix(option, `"`), ` = "`)
	switch {
	case !hasValue:
		return decl.HasWord(platform, option)
	case key == "target_has_atomic":
		return value != "128"
	case key == "target_os" && value == "unknown":
		return strings.HasPrefix(platform, "wasm")
	}
	return value == "little" || decl.HasWord(platform, value)
}

// addFacts adds the options that have to be set for the condition to hold.
func (c condition) addFacts(facts []string) []string {
	if c.word == "all" || c.word == "any" && len(c.parts) == 1 {
		for _, part := range c.parts {
			facts = part.addFacts(facts)
		}
	} else if c.isOpen() && !slices.Contains(facts, c.word) {
		facts = append(facts, c.word)
	}
	return facts
}

// follows reports that a condition holds wherever some options are set, whatever the others are.
func (c condition) follows(facts []string) bool {
	switch c.word {
	case "all":
		return !slices.ContainsFunc(c.parts, func(part condition) bool { return !part.follows(facts) })
	case "any":
		return slices.ContainsFunc(c.parts, func(part condition) bool { return part.follows(facts) })
	}
	return slices.Contains(facts, c.word)
}

// isOpen reports whether the condition is an option that users may set or not.
func (c condition) isOpen() bool {
	switch c.word {
	case "all", "any", "not":
		return false
	case "test", "doc", "docsrs", "doctest", "loom", "miri", "fuzzing": // never set where a user builds the crate
		return false
	}
	_, isFeature := featureIn(c.word)
	return isFeature || !isOfPlatform(c.word) && !strings.Contains(c.word, "unstable")
}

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

func (t *truthTable) addOptions(c condition) {
	for _, part := range c.parts {
		t.addOptions(part)
	}
	if c.isOpen() && len(t.options) <= mostOptions && !slices.Contains(t.options, c.word) && !slices.Contains(t.facts, c.word) {
		t.options = append(t.options, c.word)
	}
}

func featureIn(option string) (name string, isFeature bool) {
	name, isFeature = strings.CutPrefix(option, `feature = "`)
	return strings.TrimSuffix(name, `"`), isFeature
}

// judge is sure only of a feature that is needed and is not on by default. It returns an option that would help.
func (t *truthTable) judge() (verdict header.Verdict, needed string) {
	after := t.crates[diff.New]
	t.facts = t.parents.addFacts(t.old.addFacts(nil))
	if t.new.follows(t.facts) {
		return header.Harmless, ""
	}
	for _, c := range [...]condition{t.new, t.old, t.parents} {
		t.addOptions(c)
	}
	if len(t.options) > mostOptions || !after.Spend(1<<len(t.options)) {
		return header.MayBreak, "other options"
	}
	verdict = header.Harmless
	for _, t.platform = range platforms {
		for row := range 1 << len(t.options) {
			isSet := t.setIn(diff.New, row)
			if t.new.holds(isSet) || !t.old.holds(t.setIn(diff.Old, row)) || !t.parents.holds(isSet) {
				continue
			}
			help := t.help(row)
			if feature, isFeature := featureIn(help); isFeature && !after.turnedOnBy("default")[feature] {
				return header.Breaks, help
			}
			verdict = header.MayBreak
			needed = cmp.Or(needed, help)
		}
	}
	return verdict, needed
}

// help returns an option whose change would bring the name back, preferably a feature that is on by default.
// Failing that, it returns the first one that is missing, or rules the platform out.
func (t *truthTable) help(row int) (help string) {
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
	isSet := t.setIn(diff.New, row)
	for _, option := range t.new.addFacts(nil) {
		if help == "" && !isSet(option) {
			help = option
		}
	}
	system, _, _ := strings.Cut(t.platform, " ")
	return cmp.Or(help, "not("+system+")")
}

// setIn returns which options are set in one release if a user asks for those of a row.
func (t *truthTable) setIn(side diff.Side, row int) func(string) bool {
	asked := slices.Clip(t.facts)
	for i, option := range t.options {
		if row&(1<<i) != 0 {
			asked = append(asked, option)
		}
	}
	return func(wanted string) bool {
		if isOfPlatform(wanted) {
			return isSetOn(t.platform, wanted)
		}
		feature, isFeature := featureIn(wanted)
		return slices.Contains(asked, wanted) || isFeature && slices.ContainsFunc(asked, func(option string) bool {
			other, isAsked := featureIn(option)
			return isAsked && t.crates[side].turnedOnBy(other)[feature]
		})
	}
}
