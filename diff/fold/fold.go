// Package fold finds the changed lines that a reader can skip, because each can be
// rebuilt from something that the report shows. Hiding a real change is the worst
// fault here, so every pass checks its claim on the very bytes, and in doubt folds nothing.
//
// The passes run from the narrowest proof to the widest, and each takes only lines that
// are still open. docs/reference/folding.md says what each kind proves, and package rule follows one
// small diff from its lines to a rule.
//
// A few words have a fixed sense here. A changed line is open until a fold takes it, and
// what stays open is to read. A line is filled unless it is blank and its blankness means
// nothing. Its twin is the same text at another place: the other end of a move, the first
// showing of a repeat, or the line of the file that was copied. A line vouches for another
// when its being shown is the reason that the other may fold.
package fold

import (
	"diffpress/diff"
	"diffpress/diff/lines"
)

// A Passage is where folded text is shown: so many lines from a place on.
type Passage struct {
	diff.Place
	Lines int
}

// Range returns the passage's lines, counted from 0.
func (p Passage) Range() lines.Range {
	return lines.Range{Start: p.Line - 1, End: p.Line - 1 + p.Lines}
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
	Before, After string // either may be empty
	// Wildcards are the names in them that stand for other text: $1 for a word, $2… for a longer piece.
	// No literal text of the rule is spelled like one of them.
	Wildcards []string
	Example   [2]Passage   // one site, by side; one side may have no lines
	Sites     []diff.Place // in the order of the files
}

// A Run is consecutive lines of one side that one fold accounts for.
// A line that several rules explain together is counted under the rarest.
type Run struct {
	lines.Range
	Fold int      // an index of Folds
	Twin *Passage // the other end of a move, or where a repeat is shown
}

// A NearMiss is a new line to read that a rule fits, but does not explain.
type NearMiss struct{ Line, Fold int }

// An Echo is a passage that is shown here, and folded elsewhere.
type Echo struct {
	Passage
	Repeats []diff.Place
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
	Folds []Fold
	Files []File // as the comparison's Changes
}
