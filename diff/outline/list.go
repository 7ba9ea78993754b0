package outline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
)

// A list gathers the entries. A change is given once, however many routes and platforms lead to it.
type list struct {
	*header.Comparer
	entries  []Entry
	listed   map[listing]int // the entry, by its place in entries
	portable map[string]int  // likewise, by all that an entry says other than its platform
	sites    map[site][]int
}

// A listing is a change to one declaration.
type listing struct {
	decls  [2]*decl.Decl
	word   string
	change Change
}

// A site is where users of the old release meet a change: at a member of a declaration or, for an entry, at itself.
type site struct {
	owner   *decl.Decl
	word    string
	isEntry bool
}

func newList(c *header.Comparer) list {
	return list{Comparer: c, listed: map[listing]int{}, portable: map[string]int{}, sites: map[site][]int{}}
}

func listingOf(s *stop, change Change) listing {
	key := listing{word: s.word, change: change}
	if change != Added {
		key.decls[diff.Old] = cmp.Or(s.old()...)
	}
	if change != Removed {
		key.decls[diff.New] = cmp.Or(s.new()...)
	}
	for side, d := range key.decls {
		if d != nil && d.Implied && d.End == 0 { // each heir of a class has one of its own
			key.decls[side] = nil
		}
	}
	return key
}

// repeats reports whether a shorter route has led to the change of a name. If so, it records this route too.
func (l *list) repeats(s *stop) bool { return l.repeatsAs(s, Changed) }

func (l *list) repeatsAs(s *stop, change Change) bool {
	id, isListed := l.listed[listingOf(s, change)]
	if isListed {
		l.addSites(s, id)
	}
	return isListed
}

func (l *list) addSites(s *stop, id int) {
	if e := &l.entries[id]; e.Change == Added && e.Causes() == nil {
		return
	}
	if s.parent == nil {
		key := site{owner: s.sides[diff.Old].Bound[0], isEntry: true}
		l.sites[key] = append(l.sites[key], id)
		return
	}
	for _, owner := range s.parent.old() {
		key := site{owner: owner, word: s.word}
		l.sites[key] = append(l.sites[key], id)
		if slices.Contains(l.entries[id].Causes(), Reason{Kind: NewlyRequired}) {
			key.word = requiredMembers
			l.sites[key] = append(l.sites[key], id)
		}
	}
}

// requiredMembers is the word of the site where a type has the members that it newly requires. No name is spelt so.
const requiredMembers = "(required)"

func (l *list) added(s *stop, required header.Verdict) {
	if len(s.new()) == 0 || l.repeatsAs(s, Added) {
		return
	}
	e := Entry{Change: Added, New: signatures(s.new()), Place: l.placeOf(diff.New, s.new(), s.sides[diff.New].Bound)}
	var o header.Outcome
	o.Add(required, Reason{Kind: NewlyRequired})
	e.Reasons = o.Reasons
	e.Doubts = o.Doubts
	l.add(s, e, s.new()[0])
}

// removed lists a name that is gone or, if a gap may hide it, one that may be.
func (l *list) removed(s *stop, hiding *decl.Gap) {
	if hiding == nil {
		l.remove(s, Entry{Reasons: []Reason{{Kind: NameRemoved}}})
	} else {
		l.remove(s, Entry{Doubts: []Reason{{Kind: NameRemoved, Detail: hiding.What}}})
	}
}

// removedFrom lists a name that one of an entry's files has lost.
func (l *list) removedFrom(s *stop, file string) {
	l.remove(s, Entry{Reasons: []Reason{{Kind: NameRemoved, Detail: file}}})
}

// remove shows a declaration that is gone. Where that stays, it shows the import or the alias that led to it.
func (l *list) remove(s *stop, e Entry) {
	old := s.old()
	if len(old) == 0 || l.repeatsAs(s, Removed) {
		return
	}
	e.Change = Removed
	e.Old = signatures(old)
	links := l.linksTo(s.sides[diff.Old].Bound[0])
	if len(links) == 0 || !header.Survives(old[0], l.Releases[diff.New]) {
		e.Place = l.placeOf(diff.Old, old, s.sides[diff.Old].Bound)
		l.add(s, e, old[0])
		return
	}
	isRenaming := func(link *decl.Decl) bool {
		path := link.Target.Path
		return len(path) > 0 && !slices.Contains([]string{link.Name, "default"}, path[len(path)-1])
	}
	if at := slices.IndexFunc(links, isRenaming); at >= 0 && old[0].Kind != decl.Module {
		alias := links[at]
		e.Kind = "alias"
		e.Old = alias.File.Show(alias.Start, alias.End)
		links = append([]*decl.Decl{alias}, links...)
	}
	e.Place = l.placeOf(diff.Old, links, old)
	l.add(s, e, old[0])
}

// linksTo returns the imports and aliases that lead from one of them to a declaration of the old release.
func (l *list) linksTo(d *decl.Decl) (links []*decl.Decl) {
	const most = 20
	for d != nil && d.Target != nil && d.End > 0 && len(links) < most {
		links = append(links, d)
		d = cmp.Or(l.Releases[diff.Old].Step(d)...)
	}
	return links
}

// changedWays lists a script's entry that can no longer be loaded in some way, or may not be.
func (l *list) changedWays(s *stop, o *header.Outcome) {
	l.change(s, o, Entry{loadingAtRisk: s.wayAtRisk})
}

func (l *list) changed(s *stop, o *header.Outcome, isDeprecated bool) {
	l.change(s, o, Entry{Deprecated: isDeprecated})
}

// change completes an entry with what differs, and with the headers that show it.
func (l *list) change(s *stop, o *header.Outcome, e Entry) {
	e.Change = Changed
	e.Reasons = o.Reasons
	e.Doubts = o.Doubts
	e.calls = o.Calls
	e.absorbed = o.Absorbed
	for _, h := range o.Old {
		e.hasReceiver = e.hasReceiver || h.HasReceiver
		e.lostCalls = append(e.lostCalls, h.Params)
	}
	old, new := header.Decls(o.Old), header.Decls(o.New)
	if old == nil && new == nil {
		old = s.old()[:1]
		new = s.new()[:1]
		e.Old = signatures(old)
		e.New = signatures(new)
	} else {
		e.Old = headers(o.Old, o.New)
		e.New = headers(o.New, o.Old)
	}
	if new == nil { // an overload is gone
		e.Place = l.placeOf(diff.Old, old, s.sides[diff.Old].Bound)
		l.add(s, e, old[0])
		return
	}
	e.Place = l.placeOf(diff.New, new, s.sides[diff.New].Bound)
	e.OldPlace = l.placeOf(diff.Old, old, nil)
	l.add(s, e, new[0])
}

// add completes an entry about a declaration, and adds it unless another platform has the same.
func (l *list) add(s *stop, e Entry, about *decl.Decl) {
	e.id = len(l.entries)
	e.Name = s.name(l.Separator)
	e.word = s.word
	e.owner = s.entry.Imported
	e.isMember = !s.inModule
	if s.parent != nil {
		e.owner = s.parent.name(l.Separator)
		e.word = cmp.Or(s.word, s.parent.word)
	}
	if about.Kind == decl.Function && !s.inModule && about.Parent != nil {
		e.Kind = cmp.Or(e.Kind, "method")
	}
	if about.IsCallSignature() {
		e.Kind = callSignature
	}
	e.Kind = cmp.Or(e.Kind, about.Kind.String())
	if s.isUnnamed {
		e.Doubts = append(e.Reasons, e.Doubts...)
		e.Reasons = nil
	}
	if s.isUnnamed && e.Doubts == nil {
		return
	}
	e.Breaking = e.Reasons != nil
	e.MayBreak = !e.Breaking && e.Doubts != nil
	if e.Breaking { // other doubts would add little, but a call with such a keyword meets none of the reasons
		e.Doubts = slices.DeleteFunc(e.Doubts, func(doubt Reason) bool {
			return !slices.Contains(e.absorbed, doubt) || slices.Contains(e.Reasons, doubt)
		})
	}
	id := l.twinOf(s, &e)
	if id == e.id {
		l.entries = append(l.entries, e)
	} else if twin := &l.entries[id]; twin.Name != e.Name && !slices.Contains(twin.Alike, e.Name) {
		twin.Alike = append(twin.Alike, e.Name)
	}
	if s.parent != nil || e.Change != Changed || about.Kind != decl.Module {
		l.listed[listingOf(s, e.Change)] = id
	}
	l.addSites(s, id)
}

// placeOf points at the first declaration, of the one list and then of the other, that is in a changed file.
func (l *list) placeOf(side diff.Side, decls, others []*decl.Decl) (place diff.Place) {
	for _, d := range slices.Concat(decls, others) {
		if d.File == nil {
			continue
		}
		if d.File.Reported == "" {
			place = cmp.Or(place, diff.Place{Path: d.File.Path, Side: side.String()})
			continue
		}
		line := 0
		if l.IsCompiled(d.File.Path) {
			d, line = l.Locate(l.Releases[side], d)
		}
		if d.End > 0 {
			line = d.File.Line(d.At)
		}
		return diff.Place{Path: d.File.Reported, Side: side.String(), Line: line}
	}
	return place
}

// mostSignatures is how many overloads or variants an entry spells out.
const mostSignatures = 8

func signatures(decls []*decl.Decl) string {
	return joinLines(decls, func(d *decl.Decl) string {
		if d.Kind == decl.Imported {
			return ""
		}
		return d.Signature()
	})
}

// headers writes signatures, each after those of its marks that some header of the other side lacks.
func headers(own, others []*header.Header) string {
	return joinLines(own, func(h *header.Header) string {
		var words []string
		for _, m := range h.Marks {
			lacks := func(other *header.Header) bool { return !slices.Contains(other.Marks, m) }
			if !m.InText && slices.ContainsFunc(others, lacks) {
				words = append(words, m.Text)
			}
		}
		return strings.Join(append(words, h.Signature()), " ")
	})
}

func joinLines[T any](items []T, write func(T) string) string {
	var lines []string
	for _, item := range items[:min(len(items), mostSignatures)] {
		if text := write(item); text != "" && !slices.Contains(lines, text) {
			lines = append(lines, text)
		}
	}
	if len(items) > mostSignatures && len(lines) > 1 {
		lines = append(lines, fmt.Sprintf("… and %d more", len(items)-mostSignatures))
	}
	return strings.Join(lines, "\n")
}
