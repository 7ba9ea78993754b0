// Package fold finds the changed lines that a reader can skip, because each can be
// rebuilt from something that the report shows. Hiding a real change is the worst
// fault here, so every pass checks its claim on the very bytes, and in doubt folds nothing.
//
// The passes run from the narrowest proof to the widest, and each takes only lines that
// are still open. docs/folding.md says what each kind proves.
package fold

import (
	"diffpress/diff"
	"diffpress/diff/lines"
)

// A Kind is a reason to fold.
type Kind string

// The kinds. The last three prove nothing: their lines are only set aside.
const (
	Edit        Kind = "edit"
	Version     Kind = "version"
	Checksum    Kind = "checksum"
	Whitespace  Kind = "whitespace"
	Rewrapped   Kind = "rewrapped"
	Moved       Kind = "moved"
	Copy        Kind = "copy"
	Repeat      Kind = "repeat"
	SourceMap   Kind = "source-map"
	DeletedFile Kind = "deleted-file"
	Excluded    Kind = "excluded"
)

// SetAside reports whether lines of this kind are folded without proof.
func (k Kind) SetAside() bool { return k == SourceMap || k == DeletedFile || k == Excluded }

// A Place is a changed line.
type Place struct {
	File int // an index of the comparison's Changes
	Side diff.Side
	Line int
}

// A Fold is one reason, and the number of lines that it accounts for.
type Fold struct {
	ID      string
	Kind    Kind
	Summary string
	Lines   int

	// Recurring marks what is shown among the repeated edits: every edit rule, and a
	// repeat that is made three times or more outside bundles. Only these have the rest.
	Recurring     bool
	Before, After string // either may be empty; $1 carries a word over, and $1… a longer piece
	Example       Example
	Sites         []Place // in the order of the files
}

// An Example is the lines of one site. One of the ranges may be empty.
type Example struct {
	File     int
	Old, New lines.Range
}

// A Run is consecutive lines of one side that one fold accounts for.
// A line that several rules explain together is counted under the rarest.
type Run struct {
	lines.Range
	Fold int    // an index of Folds
	Twin *Place // the same line at the other end of a move, or where a repeat is shown
}

// A NearMiss is a new line to read that a rule fits, but does not explain.
type NearMiss struct{ Line, Fold int }

// An Echo is a line that starts a run which is shown here and folded elsewhere.
type Echo struct {
	Side    diff.Side
	Line    int
	Repeats []Place
}

// A CopyOf says which file a new file is close to, and what it leaves out of it.
type CopyOf struct {
	Source *diff.Source
	Side   diff.Side
	Gaps   []Gap
}

// A Gap is lines of a copy's source that the copy lacks, just before one of its own lines.
type Gap struct {
	Before int
	Left   lines.Range
}

// A File is how one changed file is folded.
type File struct {
	Runs       [2][]Run         // by side, in order
	ToRead     [2][]lines.Range // by side: the changed lines that are in no run
	NearMisses []NearMiss
	Echoes     []Echo
	Copy       *CopyOf
}

// A Result accounts for every changed line exactly once: it is in one run, or to read.
type Result struct {
	Folds   []Fold
	Files   []File // as the comparison's Changes
	Records []Record
}
