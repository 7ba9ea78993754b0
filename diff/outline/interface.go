package outline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
)

// A Change is what happened to a name.
type Change string

// The changes.
const (
	Added   Change = "added"
	Removed Change = "removed"
	Changed Change = "changed"
)

// A Reason is why a change breaks, or what it is that may.
type Reason = header.Reason

// A ReasonKind is one way to break a user.
type ReasonKind = header.ReasonKind

// The kinds of reason that others tell apart. Package header has them all.
const (
	NameRemoved       = header.NameRemoved
	ParameterRemoved  = header.ParameterRemoved
	ParameterRequired = header.ParameterRequired
	NewlyRequired     = header.NewlyRequired
	OtherDefault      = header.OtherDefault
	OtherType         = header.OtherType
)

// An Entry is a public name that is added or removed, or whose header differs.
type Entry struct {
	Name       string   `json:"name"` // as a user writes it, by its shortest public route
	Kind       string   `json:"kind"`
	Change     Change   `json:"change"`
	Breaking   bool     `json:"breaking"`             // a rule shows that a valid use now fails
	MayBreak   bool     `json:"may_break,omitempty"`  // it is not breaking, and no rule shows it to be harmless
	Reasons    []Reason `json:"reasons,omitempty"`    // why it is breaking
	Doubts     []Reason `json:"doubts,omitempty"`     // why it may break; of one that does, only the absorbed keywords
	Deprecated bool     `json:"deprecated,omitempty"` // newly
	Old        string   `json:"old,omitempty"`        // a line for each overload that differs
	New        string   `json:"new,omitempty"`
	Alike      []string `json:"alike,omitempty"` // the names under which other platforms have the same change
	diff.Place
	OldPlace diff.Place `json:"old_at,omitzero"` // of a name that is changed

	UsedAt      []diff.Place `json:"used_at,omitempty"`       // the sure uses in the user's own files
	MaybeUsedAt []diff.Place `json:"maybe_used_at,omitempty"` // the possible ones
	// PassedAt has, for each removed parameter, where one of the sure uses passes it by name.
	PassedAt   map[string][]diff.Place `json:"passed_at,omitempty"`
	failsFor   []Reason                // those of Reasons that a sure use has met
	mayFailFor map[meeting]bool        // likewise for each possible use

	id            int // its place before any sorting
	owner         string
	word          string
	isMember      bool
	lostCalls     [][]header.Param    // of the old overloads that differ
	absorbed      []Reason            // those of Doubts that are about a keyword which a rest parameter now gets
	loadingAtRisk string              // the way to load a script that its doubt is about, if it is about one
	hasReceiver   bool                // a call through its type passes the value first
	calls         [2][][]header.Param // by side, the parameters of every overload
}

// Word returns the last part of the name.
func (e *Entry) Word() string { return e.word }

// IsMember reports whether the name belongs to a class or a value, and not to a module.
func (e *Entry) IsMember() bool { return e.isMember }

// callSignature is the kind of an entry that says how the values of a type are called.
const callSignature = "call signature"

// IsSignature reports whether the entry is a constructor or a call signature, and so bears the name of its type.
func (e *Entry) IsSignature() bool {
	return e.Kind == decl.Constructor.String() || e.Kind == callSignature
}

// Causes returns why the entry breaks or, if it only may, why that is.
func (e *Entry) Causes() []Reason {
	if e.Breaking {
		return e.Reasons
	}
	return e.Doubts
}

// concerns returns the reasons and the doubts.
func (e *Entry) concerns() []Reason { return slices.Concat(e.Reasons, e.Doubts) }

// An Interface is what changed for those who import the package.
type Interface struct {
	Entries []Entry  // in the order that Sort gives them
	Notes   []string // a sentence for each part that could not be read

	Searched   bool // the user has code in this language, and it was searched
	Importers  int  // of the user's files, those that import the package
	Unsearched int  // and those that were named, but could not be searched

	Imported []string // what the user's files import from the package, in order

	isRead bool
	names  *names // nil unless it was read from code
}

// NewInterface returns an interface whose entries were found by other means than reading code.
func NewInterface(entries []Entry) Interface {
	i := Interface{Entries: entries, isRead: true}
	for at := range entries {
		e := &entries[at]
		dot := strings.LastIndexByte(e.Name, '.')
		e.owner = e.Name[:max(0, dot)]
		e.word = e.Name[dot+1:]
	}
	i.Sort()
	return i
}

// Sort puts first what breaks and then what may, and of each first what the user's code uses. Names settle the rest.
// It moves the entries, so a pointer to one does not outlast it.
func (i *Interface) Sort() {
	slices.SortStableFunc(i.Entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), strings.Compare(a.Name, b.Name))
	})
	if i.names != nil {
		i.names.entries = make([]*Entry, len(i.Entries))
		for at := range i.Entries {
			i.names.entries[i.Entries[at].id] = &i.Entries[at]
		}
	}
}

func (e *Entry) rank() int {
	isUsed := e.UsedAt != nil || e.MaybeUsedAt != nil
	ranks := [...]bool{
		e.Breaking && e.UsedAt != nil, e.Breaking && isUsed, e.Breaking, e.MayBreak && isUsed, e.MayBreak,
		isUsed, e.Deprecated, e.Change == Changed, true,
	}
	return slices.Index(ranks[:], true)
}

// Counts is what an index or a summary says of an interface.
type Counts struct {
	Read       bool `json:"read"`       // false for a new dependency, and in a language that is not read
	Breaking   int  `json:"breaking"`   // names
	MayBreak   int  `json:"may_break"`  // likewise
	Used       int  `json:"used"`       // of the breaking ones, those with a sure use in the user's own code
	MaybeUsed  int  `json:"maybe_used"` // of the others that break or may, those with any use there
	Changed    int  `json:"changed"`    // harmlessly
	Added      int  `json:"added"`      // likewise
	Deprecated int  `json:"deprecated"`
	Notes      int  `json:"notes"`
	Importers  int  `json:"importers"` // the user's files that import the package
	Searched   bool `json:"searched,omitempty"`
	Unsearched int  `json:"unsearched,omitempty"` // files of the user's

	// Within is "patch" or "minor" if a release breaks although its number says that it is one.
	Within string `json:"within,omitempty"`
}

// Count sums up the entries.
func (i *Interface) Count(from, to tree.Release) Counts {
	c := Counts{Read: i.isRead, Notes: len(i.Notes), Importers: i.Importers, Searched: i.Searched, Unsearched: i.Unsearched}
	for at := range i.Entries {
		e := &i.Entries[at]
		switch {
		case e.Breaking:
			c.Breaking++
		case e.MayBreak:
			c.MayBreak++
		case e.Change == Added:
			c.Added++
		default:
			c.Changed++
		}
		if e.Breaking && e.UsedAt != nil {
			c.Used++
		} else if (e.Breaking || e.MayBreak) && len(e.UsedAt)+len(e.MaybeUsedAt) > 0 {
			c.MaybeUsed++
		}
		if e.Deprecated {
			c.Deprecated++
		}
	}
	if c.Breaking > 0 {
		c.Within = compatibleStep(to.Package.Ecosystem, from.Version, to.Version)
	}
	return c
}

// compatibleStep names an upgrade that promises to break nothing. As with npm's and cargo's ^,
// the first number that is not zero is the major one.
func compatibleStep(id ecosystem.ID, from, to string) string {
	old := strings.Split(ecosystem.WithoutV(from), ".")
	new := strings.Split(ecosystem.WithoutV(to), ".")
	major := slices.IndexFunc(old, func(number string) bool { return number != "0" })
	if major < 0 || len(old) < 2 || major >= len(new) || !slices.Equal(old[:major+1], new[:major+1]) ||
		id.IsPrerelease(from) || id.CompareVersions(from, to) >= 0 {
		return ""
	}
	const firstYear = 2000
	number, err := strconv.Atoi(old[major])
	switch {
	case err != nil || number >= firstYear:
		return ""
	case len(new) > 1 && old[1] != new[1]:
		return "minor"
	}
	return "patch"
}
