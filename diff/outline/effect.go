package outline

import (
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/outline/internal/rust"
)

// A Use is what a user's code does with a name.
type Use struct {
	Called     bool
	Positional int // arguments of the call
	// Named has the call's keywords, the keys of the literal that builds the type, or the members of its implementer.
	Named      []string
	Spread     bool // the call or the literal has more than is counted here
	Implements bool // or extends
	Builds     bool
	Assigned   bool
	OnValue    bool // the member is taken from a value, and not from its type

	Loads      Loading // how the script is loaded here, if the use is that
	MacroInput string  // what a macro is given, in parentheses and without blanks or comments
}

// A Loading is how a user's code loads a script.
type Loading uint8

// The ways to load a script.
const (
	NotLoaded   Loading = iota
	ByImport            // which stays an import
	ByRequire           // a call of require
	ByEitherWay         // an import that a compiler may turn into such a call
)

// An Effect is what a change does to a use.
type Effect uint8

// The effects, from the least.
const (
	Unaffected Effect = iota
	Possible
	Sure // the use no longer works
)

// Effect tells what the change does to a use of the name or, for a required member, of its owner.
func (e *Entry) Effect(use Use) (effect Effect) {
	for _, reason := range e.concerns() {
		effect = max(effect, e.effectFor(reason, use))
	}
	return effect
}

// effectFor is Effect for one of the entry's concerns.
func (e *Entry) effectFor(reason Reason, use Use) Effect {
	if e.hasReceiver && !use.OnValue {
		use.Positional = max(0, use.Positional-1)
	}
	switch {
	case slices.Contains(e.Reasons, reason):
		return e.effectOf(reason, use)
	case slices.Contains(e.absorbed, reason):
		return possibleIf(use.Called && (use.Spread || e.losesKeyword(reason.Parameter, use)))
	}
	return min(e.effectOf(reason, use), Possible)
}

func (e *Entry) effectOf(reason Reason, use Use) Effect {
	isMade := use.Implements || use.Builds
	switch reason.Kind {
	case NameRemoved:
		if reason.Detail != "" || e.IsSignature() && use.Implements { // it may be loaded in another way
			return Possible
		}
		return sureIf(!e.IsSignature() || use.Called, Unaffected)
	case header.ParameterRemoved, header.ParameterRequired, header.ParameterMoved, header.OverloadRemoved:
		return e.effectOnCall(reason, use)
	case header.OtherType, header.OtherDefault:
		if reason.Parameter != "" {
			return e.effectOnArgument(reason, use)
		}
	case NewlyRequired:
		isMade = isMade || use.Called && e.Kind == "field" // as a model of data is built
		if !isMade || slices.Contains(use.Named, e.word) {
			return Unaffected
		}
		return sureIf(!use.Spread, Possible)
	case header.NewlyClosed:
		if !isMade {
			return Unaffected
		}
		return Sure
	case header.OtherHelper: // what the macro makes has names of its own, which the outline lacks
		return Unaffected
	case header.LoadingRemoved:
		return effectOnLoading(reason.Detail, use.Loads)
	case header.OtherKind:
		if e.loadingAtRisk != "" {
			return min(Possible, effectOnLoading(e.loadingAtRisk, use.Loads))
		}
	case header.BaseRemoved: // which matters where a value is passed on or caught, and not where it is made
		return possibleIf(!use.Called && !use.Implements)
	case header.BaseAdded, header.ParameterAdded:
		return possibleIf(use.Implements)
	case header.ModifierRemoved:
		if use.MacroInput != "" && rust.IsPattern(reason.Detail) {
			return possibleIf(rust.MayMatch(reason.Detail, use.MacroInput))
		}
	case header.ModifierAdded:
		return e.effectOfModifier(reason.Detail, use)
	}
	return Possible
}

func sureIf(condition bool, otherwise Effect) Effect {
	if condition {
		return Sure
	}
	return otherwise
}

func possibleIf(condition bool) Effect { return min(Possible, sureIf(condition, Unaffected)) }

// ConcernsLoading reports whether a use loads a script, and the change is to that very act: to a way of loading it,
// or to what require gives.
func (e *Entry) ConcernsLoading(use Use) bool {
	return use.Loads != NotLoaded && slices.ContainsFunc(e.concerns(), func(reason Reason) bool {
		isOtherValue := reason == Reason{Kind: header.OtherKind, Detail: header.Module} && use.Loads == ByRequire
		return isOtherValue || reason.Kind == header.LoadingRemoved || e.loadingAtRisk != ""
	})
}

// effectOnLoading tells what it means to a use that one way to load a script is gone. Only require is surely
// that way: which conditions an import sets is up to the bundler, if there is one.
func effectOnLoading(way string, loads Loading) Effect {
	if way == "require" {
		return sureIf(loads == ByRequire, possibleIf(loads == ByEitherWay))
	}
	return possibleIf(loads != NotLoaded && (loads != ByRequire || way == "browser"))
}

func (e *Entry) effectOfModifier(modifier string, use Use) Effect {
	switch {
	case modifier == "readonly" || modifier == "final" && e.Kind == "field":
		return sureIf(use.Assigned, Unaffected)
	case modifier == "final":
		return sureIf(use.Implements && e.Kind == "class", possibleIf(use.Implements))
	}
	return Possible
}

// effectOnCall is sure of a call that one of the old overloads took, and that none of the new ones does.
func (e *Entry) effectOnCall(reason Reason, use Use) Effect {
	if !use.Called {
		return possibleIf(use.Implements)
	}
	binds := func(params []header.Param) bool { return header.Binds(params, use.Positional, use.Named) }
	old, new := e.calls[0], e.calls[1]
	switch {
	case use.Spread:
		isRefused := reason.Kind == ParameterRemoved && slices.Contains(use.Named, reason.Parameter) &&
			!slices.ContainsFunc(new, func(params []header.Param) bool { return header.Find(params, -1, reason.Parameter) >= 0 })
		return sureIf(isRefused, Possible)
	case !slices.ContainsFunc(old, binds): // it is adapted already, or else we have misread it
		return possibleIf(!slices.ContainsFunc(new, binds))
	case !slices.ContainsFunc(new, binds):
		return Sure
	case reason.Kind == header.OverloadRemoved:
		return possibleIf(slices.ContainsFunc(e.lostCalls, binds))
	}
	// The call still binds, but an argument may now reach another parameter.
	isShifted := slices.ContainsFunc(old, func(before []header.Param) bool {
		takesAlike := func(after []header.Param) bool { return binds(after) && !header.Shifts(before, after, use.Positional) }
		return binds(before) && !slices.ContainsFunc(new, takesAlike)
	})
	return possibleIf(isShifted || e.losesKeyword(reason.Parameter, use))
}

// losesKeyword reports whether a call has a keyword that went to a parameter, and now has none of its own.
func (e *Entry) losesKeyword(parameter string, use Use) bool {
	return slices.ContainsFunc(use.Named, func(keyword string) bool {
		hasIt := func(params []header.Param) bool { return header.HasKeyword(params, keyword) }
		wentToRest := strings.HasPrefix(parameter, "**") && !slices.ContainsFunc(e.calls[diff.Old], hasIt)
		return (keyword == parameter || wentToRest) && !slices.ContainsFunc(e.calls[diff.New], hasIt)
	})
}

// effectOnArgument is about a parameter's type, which matters if it is passed, or its default, which matters if not.
func (e *Entry) effectOnArgument(reason Reason, use Use) Effect {
	if !use.Called || use.Spread {
		return possibleIf(use.Called || use.Implements)
	}
	return possibleIf(e.passes(reason.Parameter, use) == (reason.Kind == header.OtherType))
}

// passes reports whether a call gives an argument to a parameter of the old release.
func (e *Entry) passes(parameter string, use Use) bool {
	return slices.Contains(use.Named, parameter) || slices.ContainsFunc(e.calls[0], func(params []header.Param) bool {
		at := slices.IndexFunc(params, func(p header.Param) bool { return p.Name == parameter })
		return at >= 0 && at < use.Positional && params[at].Passed != header.ByName
	})
}
