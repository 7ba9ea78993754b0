package header

import (
	"slices"

	"diffpress/diff/outline/internal/decl"
)

// A Reason is why a change breaks, or what it is that may.
type Reason struct {
	Kind      ReasonKind `json:"kind"`
	Parameter string     `json:"parameter,omitempty"`
	Detail    string     `json:"detail,omitempty"` // the modifier, bound, base, exception or condition in question
	Reworded  bool       `json:"-"`                // the decorator in Detail was there before, with other arguments
}

// A ReasonKind is one way to break a user.
type ReasonKind string

// The kinds of reason.
const (
	NameRemoved       ReasonKind = "removed"
	LoadingRemoved    ReasonKind = "loading-removed" // a way to load a module, such as require
	NameHidden        ReasonKind = "hidden"
	OverloadRemoved   ReasonKind = "overload-removed"
	ParameterRemoved  ReasonKind = "parameter-removed"
	ParameterRequired ReasonKind = "parameter-required"
	ParameterAdded    ReasonKind = "parameter-added" // an optional one, which implementers must take too
	ParameterMoved    ReasonKind = "parameter-moved" // or, with a detail, it is now passed in only one way
	OtherDefault      ReasonKind = "default"
	OtherType         ReasonKind = "type"
	OtherKind         ReasonKind = "kind"
	NotCompared       ReasonKind = "not-compared" // the old release does not show what it was
	OtherGenerics     ReasonKind = "type-parameters"
	NewlyRequired     ReasonKind = "required" // of those who implement, build or match its owner
	NewlyClosed       ReasonKind = "closed"   // to those who implement, build or match it
	ModifierAdded     ReasonKind = "modifier-added"
	ModifierRemoved   ReasonKind = "modifier-removed"
	OtherHelper       ReasonKind = "derive-options" // a helper attribute, which changes only what a derive macro makes
	BoundAdded        ReasonKind = "bound-added"
	BoundRemoved      ReasonKind = "bound-removed"
	BaseAdded         ReasonKind = "base-added"
	BaseRemoved       ReasonKind = "base-removed"
	ExceptionAdded    ReasonKind = "exception-added"
	ExceptionRemoved  ReasonKind = "exception-removed"
	NewCondition      ReasonKind = "condition" // a feature or a platform that it now needs
)

// The details of a parameter that can now be passed in only one way.
const (
	OnlyByPosition = "only by position"
	OnlyByName     = "only by name"
)

// A Verdict is what a difference means to users.
type Verdict uint8

// The verdicts. The zero one is for whatever no rule explains.
const (
	MayBreak Verdict = iota
	Harmless
	Breaks
)

// Verdict returns what follows for users if they relied on a Yes.
func (a Answer) Verdict() Verdict {
	return [...]Verdict{No: Breaks, Unknown: MayBreak, Yes: Harmless}[a]
}

// HarmlessIf chooses between Harmless and another verdict.
func HarmlessIf(condition bool, otherwise Verdict) Verdict {
	if condition {
		return Harmless
	}
	return otherwise
}

// BreaksIf chooses between Breaks and another verdict.
func BreaksIf(condition bool, otherwise Verdict) Verdict {
	if condition {
		return Breaks
	}
	return otherwise
}

// AtMostDoubt turns Breaks into MayBreak.
func (v Verdict) AtMostDoubt() Verdict { return HarmlessIf(v == Harmless, MayBreak) }

// An Outcome is what has changed of one name.
type Outcome struct {
	Differs  bool
	Reasons  []Reason // why it breaks
	Doubts   []Reason // what no rule explains
	Absorbed []Reason // those of the doubts that are about a keyword which now goes to a rest parameter

	Old, New []*Header    // those that differ
	Calls    [2][][]Param // by side, the parameters of every overload
}

// Add records a difference.
func (o *Outcome) Add(v Verdict, reason Reason) {
	o.Differs = true
	switch {
	case v == Breaks && !slices.Contains(o.Reasons, reason):
		o.Reasons = append(o.Reasons, reason)
	case v == MayBreak && !slices.Contains(o.Doubts, reason):
		o.Doubts = append(o.Doubts, reason)
	}
}

func (o *Outcome) merge(other *Outcome) {
	o.Differs = o.Differs || other.Differs
	for _, reason := range other.Reasons {
		o.Add(Breaks, reason)
	}
	for _, doubt := range other.Doubts {
		o.Add(MayBreak, doubt)
	}
	o.Absorbed = append(o.Absorbed, other.Absorbed...)
}

// weight orders outcomes from no difference to the most reasons.
func (o *Outcome) weight() int {
	const perReason = 1 << 12
	if !o.Differs {
		return 0
	}
	return 1 + len(o.Doubts) + perReason*len(o.Reasons)
}

// Decls returns the declarations of some headers.
func Decls(headers []*Header) (decls []*decl.Decl) {
	for _, h := range headers {
		decls = append(decls, h.Decl)
	}
	return decls
}
