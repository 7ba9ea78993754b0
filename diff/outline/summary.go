package outline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff"
)

// Counts is what an index or a summary says of an interface.
type Counts struct {
	Read       bool `json:"read"`     // false for a new dependency, and in a language that is not read
	Breaking   int  `json:"breaking"` // names
	Used       int  `json:"used"`     // of the breaking ones, those in the user's own code
	Changed    int  `json:"changed"`  // without breaking
	Added      int  `json:"added"`    // likewise
	Deprecated int  `json:"deprecated"`
	Notes      int  `json:"notes"`
	Importers  int  `json:"importers"` // the user's files that import the package

	// Within is "patch" or "minor" if a release breaks although its number says that it is one.
	Within string `json:"within,omitempty"`
}

// Count sums up the entries.
func (i *Interface) Count(from, to tree.Release) Counts {
	c := Counts{Read: i.language != nil, Notes: len(i.Notes), Importers: i.importers}
	for _, e := range i.Entries {
		switch {
		case e.Breaking:
			c.Breaking++
			c.Used += min(1, len(e.UsedAt))
		case e.Change == Added:
			c.Added++
		default:
			c.Changed++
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
	const firstYear = 2000
	if major < 0 || len(old) < 2 || major >= len(new) || !slices.Equal(old[:major+1], new[:major+1]) ||
		id.IsPrerelease(from) || id.CompareVersions(from, to) >= 0 {
		return ""
	} else if number, err := strconv.Atoi(old[major]); err != nil || number >= firstYear {
		return ""
	} else if len(new) > 1 && old[1] != new[1] {
		return "minor"
	}
	return "patch"
}

func (i *Interface) sort() {
	rank := func(e Entry) int {
		ranks := []bool{e.Breaking && e.UsedAt != nil, e.Breaking, e.UsedAt != nil, e.Deprecated, e.Change == Changed, true}
		return slices.Index(ranks, true)
	}
	slices.SortStableFunc(i.Entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), strings.Compare(a.Name, b.Name))
	})
}

// A Group is like breaking changes. Its parts, in order, make a sentence such as
// "`proxies` removed from 11 functions" or "3 names removed from `flask.json`".
type Group struct {
	Subject string // a name from the package, or empty
	Text    string
	Object  string // likewise
	Entries []*Entry
	Used    int // entries that the user's code uses

	PassedAt []diff.Place // where that code passes the removed parameter by name
}

// Groups gathers the breaking entries by their parameter or else their owner, so that one with
// several reasons is in several. Those that the user's code uses come first, and then the largest.
func (i *Interface) Groups() (groups []Group) {
	type likeness struct {
		Reason
		owner string
	}
	var keys []likeness
	members := map[likeness][]*Entry{}
	for at := range i.Entries {
		e := &i.Entries[at]
		for _, reason := range e.Reasons {
			key := likeness{Reason: reason}
			if reason.Parameter == "" {
				key.owner = e.route.owner()
			}
			if members[key] == nil {
				keys = append(keys, key)
			}
			members[key] = append(members[key], e)
		}
	}
	for _, key := range keys {
		groups = append(groups, newGroup(key.Reason, key.owner, members[key]))
	}
	slices.SortStableFunc(groups, func(a, b Group) int {
		return cmp.Or(cmp.Compare(b.urgency(), a.urgency()), cmp.Compare(len(b.Entries), len(a.Entries)))
	})
	return groups
}

// urgency puts what surely fails in the user's code before a call that may not mind the change.
func (g Group) urgency() int {
	if g.PassedAt != nil || g.Used > 0 && g.Entries[0].Change == Removed {
		return 2
	}
	return min(g.Used, 1)
}

func (r *route) owner() string {
	if r.parent == nil {
		return r.imported
	}
	return r.parent.name
}

func newGroup(reason Reason, owner string, entries []*Entry) Group {
	wording := map[ReasonKind][2]string{ // of one name, and of several
		NameRemoved:       {"removed", "removed from"},
		OverloadRemoved:   {"lost an overload", "lost overloads in"},
		OtherType:         {"has other types", "have other types in"},
		NewlyRequired:     {"must now be implemented, set or matched", "must now be implemented, set or matched in"},
		ParameterRemoved:  {"removed from"},
		ParameterRequired: {"now required by"},
		ParameterMoved:    {"has moved in"},
	}[reason.Kind]
	slices.SortStableFunc(entries, func(a, b *Entry) int {
		return cmp.Compare(len(b.PassedAt[reason.Parameter]), len(a.PassedAt[reason.Parameter]))
	})
	g := Group{Subject: reason.Parameter, Text: wording[0], Entries: entries}
	for _, e := range entries {
		g.Used += min(1, len(e.UsedAt))
		g.PassedAt = append(g.PassedAt, e.PassedAt[reason.Parameter]...)
	}
	switch count := strconv.Itoa(len(entries)); {
	case reason.Parameter != "" && len(entries) == 1:
		g.Object = entries[0].Name
	case reason.Parameter != "":
		g.Text += " " + count + " functions"
	case len(entries) == 1:
		g.Subject = entries[0].Name
	default:
		g.Text = count + " names " + wording[1]
		g.Object = owner
	}
	return g
}
