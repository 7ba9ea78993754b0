package inside

import "diffpress/diff"

// A Verdict is what was found inside a binary.
type Verdict string

// The verdicts. Same means that only the packing differs.
const (
	Same    Verdict = "same"
	Changed Verdict = "changed"
)

// An Outcome is what became of a changed binary. One of the first two fields is set, unless opening is switched off.
type Outcome struct {
	Opened       Verdict
	NotOpened    string // the reason
	ComparedWith string // the path of its counterpart, where one was added and the other deleted or kept
}

// outcomes has the outcome of each binary of a pair, at any depth.
type outcomes map[*diff.Change]*Outcome

// of returns a binary's outcome, to be filled in.
func (o outcomes) of(change *diff.Change) *Outcome {
	if o[change] == nil {
		o[change] = new(Outcome)
	}
	return o[change]
}

// Outcome returns what became of a change of the pair or of one of the parts. o may be nil.
func (o *Opened) Outcome(change *diff.Change) Outcome {
	if o == nil || o.outcomes[change] == nil {
		return Outcome{}
	}
	return *o.outcomes[change]
}
