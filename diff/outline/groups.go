package outline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"diffpress/diff"
	"diffpress/diff/outline/internal/header"
)

// A Group is like changes that break, or like ones that may. Its parts, in order, make a sentence such as
// "`proxies` removed from 11 functions" or "3 names removed from `flask.json`".
type Group struct {
	Subject  string // text from the package, or empty
	Text     string
	Object   string // likewise
	Reason   Reason // what the entries have in common
	MayBreak bool
	Entries  []*Entry
	Used     int // entries with a sure use in the user's code

	UsedAt, MaybeUsedAt []diff.Place
	PassedAt            []diff.Place // where that code passes the removed parameter by name
}

// A likeness is what the entries of a group share.
type likeness struct {
	Reason
	owner     string
	mayBreak  bool
	signature string // the kind of a constructor or a call signature, which would otherwise read as its type
	alone     *Entry // one that bears its owner's name, and so cannot be listed among that owner's members
}

func likenessOf(e *Entry, reason Reason) likeness {
	key := likeness{Reason: reason, mayBreak: !slices.Contains(e.Reasons, reason)}
	if reason.Parameter != "" {
		return key
	}
	if e.IsSignature() {
		key.signature = e.Kind
	}
	if reason.Detail == "" || reason.Kind == NameRemoved {
		key.owner = e.owner
	}
	if key.owner == e.Name {
		key.alone = e
	}
	return key
}

// Groups gathers the entries that break or may, by their parameter, by the detail of their reason, or else by
// their owner, so that one with several reasons is in several. Those that the user's code uses come first, then
// those that break, and of each sort the largest.
func (i *Interface) Groups() (groups []Group) {
	var keys []likeness
	members := map[likeness][]*Entry{}
	for at := range i.Entries {
		e := &i.Entries[at]
		for _, reason := range e.concerns() {
			key := likenessOf(e, reason)
			if members[key] == nil {
				keys = append(keys, key)
			}
			members[key] = append(members[key], e)
		}
	}
	for _, key := range keys {
		groups = append(groups, newGroup(key, members[key]))
	}
	slices.SortStableFunc(groups, func(a, b Group) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(len(b.Entries), len(a.Entries)))
	})
	return groups
}

func (g *Group) rank() int {
	breaks := !g.MayBreak
	isUsed := g.UsedAt != nil || g.MaybeUsedAt != nil
	ranks := [...]bool{breaks && g.PassedAt != nil, breaks && g.UsedAt != nil, breaks && isUsed, isUsed, breaks, true}
	return slices.Index(ranks[:], true)
}

func newGroup(key likeness, entries []*Entry) Group {
	slices.SortStableFunc(entries, func(a, b *Entry) int {
		return cmp.Compare(len(b.PassedAt[key.Parameter]), len(a.PassedAt[key.Parameter]))
	})
	g := Group{Reason: key.Reason, MayBreak: key.mayBreak, Entries: entries}
	for _, e := range entries {
		sure := e.sureUsesOf(key.Reason)
		g.Used += min(1, len(sure))
		g.UsedAt = append(g.UsedAt, sure...)
		g.MaybeUsedAt = append(g.MaybeUsedAt, e.possibleUsesOf(key.Reason)...)
		g.PassedAt = append(g.PassedAt, e.PassedAt[key.Parameter]...)
	}
	g.word(key)
	return g
}

// AddSureUse notes a place where a use fails, and for which of the entry's reasons.
func (e *Entry) AddSureUse(place diff.Place, use Use) {
	e.UsedAt = append(e.UsedAt, place)
	for _, reason := range e.Reasons {
		if e.effectFor(reason, use) == Sure && !slices.Contains(e.failsFor, reason) {
			e.failsFor = append(e.failsFor, reason)
		}
	}
}

// AddPossibleUse notes a place where a use may fail, and for which of the entry's concerns.
func (e *Entry) AddPossibleUse(place diff.Place, use Use) {
	e.MaybeUsedAt = append(e.MaybeUsedAt, place)
	if e.mayFailFor == nil {
		e.mayFailFor = map[meeting]bool{}
	}
	for _, reason := range e.concerns() {
		if e.effectFor(reason, use) != Unaffected {
			e.mayFailFor[meeting{reason, place}] = true
		}
	}
}

// A meeting is a place in the user's code, with a reason why it may fail.
type meeting struct {
	reason Reason
	place  diff.Place
}

// possibleUsesOf leaves out the uses that only another of the entry's concerns may affect.
func (e *Entry) possibleUsesOf(reason Reason) (places []diff.Place) {
	for _, place := range e.MaybeUsedAt {
		if e.mayFailFor == nil || e.mayFailFor[meeting{reason, place}] {
			places = append(places, place)
		}
	}
	return places
}

// sureUsesOf leaves out the uses that are known to fail for another of the entry's reasons or parameters.
func (e *Entry) sureUsesOf(reason Reason) []diff.Place {
	if e.failsFor != nil && !slices.Contains(e.failsFor, reason) || len(e.PassedAt) > 0 && e.PassedAt[reason.Parameter] == nil {
		return nil
	}
	return e.UsedAt
}

// ofParameters has the words between a parameter and its function.
var ofParameters = map[ReasonKind]string{
	header.ParameterRemoved:  "removed from",
	header.ParameterRequired: "now required by",
	header.ParameterAdded:    "added to",
	header.ParameterMoved:    "has another position in",
	header.OtherDefault:      "has another default in",
	header.OtherType:         "has another type in",
}

// ofNames has the words after one name, and after a count of several. The detail follows, or for several the owner.
var ofNames = map[ReasonKind][2]string{
	header.NameRemoved:       {"removed", "removed from"},
	header.LoadingRemoved:    {"can no longer be loaded with", "can no longer be loaded with"},
	header.NameHidden:        {"is now hidden from the docs", "are now hidden from the docs of"},
	header.OverloadRemoved:   {"lost an overload", "lost overloads in"},
	header.ParameterRemoved:  {"lost a parameter", "lost parameters in"},
	header.ParameterRequired: {"needs another argument", "need more arguments in"},
	header.OtherDefault:      {"has another default", "have other defaults in"},
	header.OtherType:         {"has another type", "have other types in"},
	header.OtherKind:         {"is now declared as", "are each now declared as"},
	header.NotCompared:       {"could not be compared with its old value", "could not be compared with their old values in"},
	header.OtherGenerics:     {"has other type parameters", "have other type parameters in"},
	header.NewlyRequired:     {"must now be supplied or handled by its users", "must now be supplied or handled by users of"},
	header.NewlyClosed:       {"can no longer be built, implemented or fully matched", "can no longer be built, implemented or fully matched in"},
	header.ModifierAdded:     {"is now", "are now"},
	header.ModifierRemoved:   {"is no longer", "are no longer"},
	header.OtherHelper:       {"has other options for a derive macro", "have other options for a derive macro in"},
	header.BoundAdded:        {"now needs a type that is", "now need a type that is"},
	header.BoundRemoved:      {"no longer has the type constraint", "no longer have the type constraint"},
	header.BaseAdded:         {"now also requires", "now also require"},
	header.BaseRemoved:       {"no longer derives from", "no longer derive from"},
	header.ExceptionAdded:    {"now throws", "now throw"},
	header.ExceptionRemoved:  {"no longer throws", "no longer throw"},
	header.NewCondition:      {"now exists only with", "now exist only with"},
}

// word fills in the sentence.
func (g *Group) word(key likeness) {
	first := g.Entries[0]
	count := strconv.Itoa(len(g.Entries))
	isOne := len(g.Entries) == 1
	if key.Parameter != "" {
		g.Subject = key.Parameter
		g.Text = ofParameters[key.Kind]
		if key.Kind == header.ParameterMoved && key.Detail != "" {
			g.Text = "now passed " + key.Detail + " to"
		}
		if key.mayBreak && key.Kind != header.OtherDefault && key.Kind != header.OtherType {
			g.Text = "possibly " + g.Text
		}
		if isOne {
			g.Object = first.Name
		} else {
			g.Text += " " + count + " functions"
		}
		return
	}
	words := ofNames[key.Kind]
	g.Object = cmp.Or(key.Detail, key.owner)
	switch {
	case key.Kind == NameRemoved && key.mayBreak:
		words = [...]string{"possibly removed", "possibly removed from"}
		g.Object = key.owner
	case key.Kind == NameRemoved && key.Detail != "": // the file that lacks it
		words[0] = words[1]
	case key.Reworded:
		words = [...]string{"has other arguments in", "have other arguments in"}
	case key.Kind == header.ModifierAdded && strings.ContainsAny(key.Detail, "@#( "): // which reads as no adjective
		words = [...]string{"now has", "now have"}
	case key.Kind == header.ModifierRemoved && strings.ContainsAny(key.Detail, "@#( `"):
		words = [...]string{"no longer has", "no longer have"}
	case key.Kind == header.OtherKind: // whose detail is in our own words
		words = [...]string{words[0] + " " + key.Detail, words[1] + " " + key.Detail}
		g.Object = ""
	}
	if !isOne {
		g.Text = count + " " + cmp.Or(key.signature, "name") + "s " + words[1]
		return
	}
	g.Subject = first.Name
	g.Text = strings.TrimSpace(key.signature + " " + words[0])
	if g.Object == key.owner {
		g.Object = ""
	}
}
