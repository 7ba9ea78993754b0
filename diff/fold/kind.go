package fold

import "slices"

// A Kind is a reason to fold.
type Kind string

// The kinds.
const (
	Edit        Kind = "edit"
	Repeat      Kind = "repeat"
	Moved       Kind = "moved"
	Copy        Kind = "copy"
	Version     Kind = "version"
	Checksum    Kind = "checksum"
	Whitespace  Kind = "whitespace"
	Rewrapped   Kind = "rewrapped"
	SourceMap   Kind = "source-map"
	DeletedFile Kind = "deleted-file"
	Excluded    Kind = "excluded"
)

// Traits are all that is known of a kind outside the pass that finds it.
type Traits struct {
	Kind
	Label    string // for a marker or a ledger
	Summary  string // of a fold that has no words of its own
	Unproved bool   // its lines are only set aside
	OneSided bool   // a line folds without a counterpart in its own edit
}

// Kinds lists the kinds in the order of a ledger.
var Kinds = []Traits{
	{Kind: Edit, Label: "repeated edit"},
	{Kind: Repeat, Label: "shown elsewhere", Summary: "shown elsewhere in this report", OneSided: true},
	{Kind: Moved, Label: "moved", Summary: "removed in one place and added in another", OneSided: true},
	{Kind: Copy, Label: "copied", Summary: "new files' lines that another file has too", OneSided: true},
	{Kind: Version, Label: "version number", Summary: "the version"},
	{Kind: Checksum, Label: "verified checksums", Summary: "RECORD rows that agree with their files"},
	{Kind: Whitespace, Label: "white space", Summary: "only white space differs"},
	{Kind: Rewrapped, Label: "rewrapped", Summary: "the same words, broken into lines differently"},
	{Kind: SourceMap, Label: "source map", Summary: "source maps", Unproved: true},
	{Kind: DeletedFile, Label: "deleted file", Summary: "the lines of deleted files", Unproved: true},
	{Kind: Excluded, Label: "excluded", Summary: "files that the manifest excludes", Unproved: true},
}

// Traits returns the kind's row of Kinds.
func (k Kind) Traits() Traits {
	return Kinds[slices.IndexFunc(Kinds, func(t Traits) bool { return t.Kind == k })]
}

// SetAside reports whether lines of this kind are folded without proof.
func (k Kind) SetAside() bool { return k.Traits().Unproved }
