package outline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff"
)

// A route is how a user gets to a name.
type route struct {
	name     string
	word     string // its last part
	parent   *route
	imported string // what an import statement names on the way
	inModule bool   // its parent is a module, and not a class or a value
}

// A stop is a name that both releases have, with what it stands for in each.
type stop struct {
	*route
	bound [2][]*decl // before imports are resolved
	decls [2][]*decl
}

// A walk goes through both releases breadth first, so that it meets a declaration first by its shortest route.
type walk struct {
	*language
	releases [2]*release
	queue    []func()
	borrowed []func() // members that a class inherits or only refers to, which wait for their own class's turn
	entered  map[[2]*decl]bool
	listed   map[listing]bool
	alike    map[[2]*decl]bool
	depth    int // of areAlike
	entries  []Entry
	imports  []string
	notes    notes
}

// A listing is a change to one declaration, which is given once.
type listing struct {
	decls  [2]*decl
	word   string
	change Change
}

func compareReleases(releases [2]*release) Interface {
	old, new := releases[diff.Old], releases[diff.New]
	if len(old.Files) == 0 {
		return Interface{} // a new dependency has no users to break
	}
	w := walk{language: languageOf(new, old), releases: releases}
	if w.language == nil || w.language.entries == nil {
		return Interface{Notes: unreadCode(old, new)}
	}
	if w.language.ecosystem == ecosystem.Maven {
		w.releases = compiled(releases)
		old, new = w.releases[diff.Old], w.releases[diff.New]
	}
	old.language, new.language = w.language, w.language
	w.entered = map[[2]*decl]bool{}
	w.alike = map[[2]*decl]bool{}
	w.listed = map[listing]bool{}
	w.start(w.language.entries(old, new), w.language.entries(new, old))
	for len(w.queue)+len(w.borrowed) > 0 && w.hasSteps() {
		if len(w.queue) == 0 {
			w.queue = w.borrowed
			w.borrowed = nil
		}
		next := w.queue[0]
		w.queue = w.queue[1:]
		next()
	}
	if !w.hasSteps() {
		w.notes.add("The package has too many names or re-exports to follow them all, so the list is incomplete.")
	}
	_, come := differingGaps(old.macros, new.macros)
	w.notes.addGaps(come)
	found := Interface{Entries: w.entries, Notes: w.notes.sentences(slices.Concat(old.notes, new.notes))}
	found.language = w.language
	found.imports = w.imports
	found.sort()
	return found
}

// languageOf chooses by the ecosystem or, for a package of none, by the language of most of its files.
func languageOf(releases ...*release) (chosen *language) {
	count := map[*language]int{}
	for _, r := range releases {
		for _, l := range languages {
			if l.ecosystem == r.Package.Ecosystem {
				return l
			}
		}
		for _, f := range r.Files {
			if l := newFile(&tree.File{Path: strings.Replace(f.Path, ".class", ".java", 1)}).language; l != nil {
				count[l]++
				if count[l] > count[chosen] {
					chosen = l
				}
			}
		}
	}
	return chosen
}

func unreadCode(old, new *release) []string {
	if len(old.changed)+len(new.changed) == 0 {
		return nil
	}
	return []string{"The interface was not read: that is done only for Python, JavaScript, TypeScript, Go, Rust and Java."}
}

func (w *walk) hasSteps() bool { return w.releases[diff.Old].spend(0) && w.releases[diff.New].spend(0) }

func (w *walk) start(old, new []entry) {
	pairs := map[string][2]*entry{}
	for side, entries := range [...][]entry{old, new} {
		for i, e := range entries {
			pair := pairs[e.key]
			pair[side] = &entries[i]
			pairs[e.key] = pair
		}
	}
	byLength := func(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b)) }
	for _, key := range slices.SortedFunc(maps.Keys(pairs), byLength) {
		e := cmp.Or(pairs[key][diff.Old], pairs[key][diff.New])
		w.imports = append(w.imports, e.imported)
		s := stop{route: &route{name: e.name, word: e.name[strings.LastIndexAny(e.name, "./")+1:], imported: e.imported, inModule: true}}
		for side, e := range pairs[key] {
			if e != nil {
				s.bound[side] = []*decl{e.decl}
				s.decls[side] = w.releases[side].resolve(e.decl)
			}
		}
		switch {
		case s.bound[diff.New] == nil:
			w.list(s, Entry{Change: Removed, Reasons: []Reason{{Kind: NameRemoved}}}, s.decls[diff.Old], nil)
		case s.bound[diff.Old] == nil:
			w.list(s, Entry{Change: Added}, nil, s.decls[diff.New])
		default:
			w.queue = append(w.queue, func() { w.compare(s) })
		}
	}
}

// compare lists how a name has changed, and then what is added to it and removed from it.
func (w *walk) compare(s stop) {
	old, new := s.decls[diff.Old], s.decls[diff.New]
	if len(old) == 0 || len(new) == 0 {
		return
	}
	w.compareForms(s)
	key := [2]*decl{old[len(old)-1], new[len(new)-1]}
	if w.entered[key] || w.areAlike(old, new) {
		return
	}
	w.entered[key] = true
	scopes := [2]*scope{w.releases[diff.Old].within(old), w.releases[diff.New].within(new)}
	var names []string
	for _, scope := range scopes {
		for name, b := range scope.names {
			if b.access == public {
				names = append(names, name)
			}
		}
	}
	if f := new[0].file; names == nil && s.parent == nil && new[0].kind == module && new[0].target == nil &&
		f != nil && f.reported != "" && scopes[diff.New].gaps == nil {
		w.notes.add("No exports were found in " + f.Path + ".")
	}
	slices.Sort(names)
	names = slices.Compact(names)
	w.openImports(scopes, names)
	for _, name := range names {
		before, after := scopes[diff.Old].get(name), scopes[diff.New].get(name)
		if before.isBorrowedBy(old) || before.decls == nil && after.isBorrowedBy(new) {
			w.borrowed = append(w.borrowed, func() { w.compareMember(s, scopes, name) })
		} else {
			w.compareMember(s, scopes, name)
		}
	}
	w.notes.addGaps(scopes[diff.Old].gaps, damaged)
	w.notes.addGaps(scopes[diff.New].gaps, computed, damaged)
}

// openImports reads ahead the files from which a scope imports the names, since each is about to be followed.
func (w *walk) openImports(scopes [2]*scope, names []string) {
	var modules []*decl
	for side, scope := range scopes {
		last := &decl{target: &ref{}}
		for _, name := range names {
			for _, d := range scope.names[name].decls {
				if d.target != nil && d.target.module != "" && (d.target.module != last.target.module || d.file != last.file) {
					modules = append(modules, w.module(w.releases[side], d, d.target.module))
					last = d
				}
			}
		}
	}
	openFiles(modules)
}

func (b binding) isBorrowedBy(owners []*decl) bool {
	if b.decls == nil || slices.ContainsFunc(owners, func(d *decl) bool { return d.kind == module }) {
		return false
	}
	d := b.decls[0]
	return d.target != nil || d.owner == nil && !slices.Contains(owners, d.parent)
}

// isOfValue tells a member of the class or function that a script exports as a whole from an export of its own.
// Users get to the first through any variable.
func (b binding) isOfValue() bool {
	return slices.ContainsFunc(b.decls, func(d *decl) bool { return d.owner != nil || d.parent != nil && d.parent.kind == class })
}

func (w *walk) compareMember(owner stop, scopes [2]*scope, name string) {
	old, new := scopes[diff.Old].names[name], scopes[diff.New].names[name]
	s := stop{route: &route{name: owner.name, word: owner.word, parent: owner.route, imported: owner.imported}}
	s.inModule = owner.inModule
	if name != "" {
		s.word = name
		s.name = owner.name + w.separator + name
		s.inModule = slices.ContainsFunc(owner.decls[diff.Old], func(d *decl) bool {
			return d.kind == module && (d.target == nil || owner.parent == nil && !old.isOfValue() && !new.isOfValue())
		})
	}
	for side, b := range [...]binding{old, new} {
		if b.access > private {
			s.bound[side] = b.visible()
			s.decls[side] = w.releases[side].resolve(s.bound[side]...)
		}
	}
	switch {
	case !w.hasSteps():
	case new.access == private && name == "" && !w.typed: // the class still has a constructor
	case new.access == private:
		if g, found := w.hiding(diff.New, scopes, s); found {
			w.notes.doubt(g, s.name)
		} else {
			w.list(s, Entry{Change: Removed, Reasons: []Reason{{Kind: NameRemoved}}}, s.decls[diff.Old], nil)
		}
	case old.access == private:
		g, found := w.hiding(diff.Old, scopes, s)
		added := Entry{Change: Added}
		if !found && isRequired(s.decls[diff.New]) && !isSealed(owner.decls[diff.Old]) {
			added.Reasons = []Reason{{Kind: NewlyRequired}}
		}
		if (!found || g.kind == inherited) && (name != "" || w.typed) {
			w.list(s, added, nil, s.decls[diff.New])
		}
	case old.access == public:
		w.queue = append(w.queue, func() { w.compare(s) })
	}
}

// hiding returns a gap on one side that may hold a name which only the other side is seen to have.
func (w *walk) hiding(side diff.Side, scopes [2]*scope, s stop) (gap, bool) {
	isMethod := slices.ContainsFunc(s.decls[1-side], func(d *decl) bool { return d.kind == function })
	scopes[1-side].complete()
	own, _ := differingGaps(scopes[side].gaps, scopes[1-side].gaps)
	for _, g := range scopes[side].gaps {
		mayHide := slices.Contains(own, g) && s.word != s.parent.word
		if g.kind == inherited {
			mayHide = isMethod || mayHide && !w.overloads
		}
		if g.kind == damaged || g.kind == outside || mayHide {
			return g, true
		}
	}
	macros, _ := differingGaps(w.releases[side].macros, w.releases[1-side].macros)
	for _, g := range macros {
		if g.kind == damaged || w.releases[side].spend(1+len(g.text)/256) && hasWord(g.text, s.word) {
			return g, true
		}
	}
	return gap{}, false
}

func differingGaps(old, new []gap) (gone, come []gap) {
	return differences(old, new, func(g gap) string { return g.text })
}

func isRequired(decls []*decl) bool {
	return len(decls) > 0 && !slices.ContainsFunc(decls, func(d *decl) bool { return !d.required })
}

func isSealed(decls []*decl) bool {
	return slices.ContainsFunc(decls, func(d *decl) bool { return d != nil && d.open().sealed })
}

// compareForms lists a name whose signature differs, or that is newly deprecated.
func (w *walk) compareForms(s stop) {
	old, new := s.decls[diff.Old], s.decls[diff.New]
	if slices.Equal(old, new) {
		return
	}
	e := Entry{Change: Changed, Deprecated: w.isDeprecated(new) && !w.isDeprecated(old)}
	gone, come := w.differingForms(old, new)
	if gone != nil {
		e.Reasons = w.formBreaks(gone, come, withForms(new))
	}
	wasOptional := !slices.ContainsFunc(old, func(d *decl) bool { return d.required })
	if wasOptional && isRequired(new) && old[0].kind == new[0].kind && !isSealed([]*decl{old[0].parent}) ||
		w.overloads && gone == nil && isRequired(come) && !isSealed([]*decl{old[0].parent}) {
		e.Reasons = append(e.Reasons, Reason{Kind: NewlyRequired})
	}
	if gone != nil || come != nil {
		w.list(s, e, gone, come)
	} else if e.Deprecated || e.Reasons != nil {
		w.list(s, e, old[:1], new[:1])
	}
}

func (w *walk) isDeprecated(decls []*decl) bool {
	return !slices.ContainsFunc(decls, func(d *decl) bool {
		return !d.deprecated && !strings.Contains(d.before(), w.deprecation)
	})
}

// withForms returns the declarations that can be called or, if there are none, those that have a type.
func withForms(decls []*decl) (called []*decl) {
	var typed []*decl
	for _, d := range decls {
		if d.kind.isCalled() {
			called = append(called, d)
		} else if d.kind != module && d.kind != class && d.kind != imported {
			typed = append(typed, d)
		}
	}
	if called == nil {
		return typed
	}
	return called
}

// differingForms returns the declarations on each side whose form the other lacks. A function
// that has become a value, or the reverse, cannot be compared.
func (w *walk) differingForms(old, new []*decl) (gone, come []*decl) {
	old, new = withForms(old), withForms(new)
	if old == nil || new == nil || old[0].kind.isCalled() != new[0].kind.isCalled() {
		return nil, nil
	}
	if len(old) == 1 && len(new) == 1 && old[0].end > 0 && sameUnqualified(old[0].headText(), new[0].headText()) {
		return nil, nil
	}
	gone, come = differences(old, new, (*decl).headText)
	if !w.releases[diff.Old].spend(len(gone)*len(new) + len(come)*len(old)) {
		return nil, nil
	}
	without := func(decls, others []*decl) (left []*decl) {
		for _, d := range decls {
			isSame := func(other *decl) bool { return w.same(d.readForm(), other.readForm()) }
			if (d.access == public || !w.overloads) && !slices.ContainsFunc(others, isSame) {
				left = append(left, d)
			}
		}
		return left
	}
	return without(gone, new), without(come, old)
}

// formBreaks returns why some call of a form that is gone suits none of the present ones.
func (w *walk) formBreaks(gone, come, present []*decl) (reasons []Reason) {
	isVague := func(word string) bool { return w.releases[diff.Old].vague[word] || w.releases[diff.New].vague[word] }
	for _, d := range gone {
		against := func(other *decl) []Reason {
			return slices.DeleteFunc(w.breaks(d.readForm(), other.readForm(), isVague), func(r Reason) bool {
				return w.named && strings.Contains(other.before(), `"`+r.Parameter+`"`) // a decorator takes it
			})
		}
		switch {
		case slices.ContainsFunc(present, func(other *decl) bool { return len(against(other)) == 0 }):
		case len(gone) == 1 && len(come) == 1:
			return against(come[0])
		case len(present) == 1 && !w.overloads:
			return against(present[0])
		default:
			return []Reason{{Kind: OverloadRemoved}}
		}
	}
	return nil
}

// list completes an entry and adds it, unless a shorter route has led to the same change.
func (w *walk) list(s stop, e Entry, old, new []*decl) {
	side := diff.New
	decls := new
	if len(new) == 0 {
		side = diff.Old
		decls = old
	}
	if len(decls) == 0 {
		return
	}
	key := listing{[2]*decl{decls[0], cmp.Or(old...)}, s.word, e.Change}
	if decls[0].kind == constructor {
		key.word = ""
	}
	if w.listed[key] {
		return
	}
	w.listed[key] = true
	e.Name = s.name
	e.Kind = string(decls[0].kind)
	e.route = s.route
	e.Breaking = len(e.Reasons) > 0
	if owner := decls[0].parent; decls[0].kind == function && !s.inModule && owner != nil {
		e.Kind = "method"
	}
	e.Old, e.New = signatures(old), signatures(new)
	e.Place = w.placeOf(side, slices.Concat(decls, s.bound[side]))
	if side == diff.New && len(old) > 0 {
		e.OldPlace = w.placeOf(diff.Old, old)
	}
	w.entries = append(w.entries, e)
}

func signatures(decls []*decl) string {
	const most = 8
	var shown []string
	for _, d := range decls[:min(len(decls), most)] {
		if text := d.show(); text != "" && !slices.Contains(shown, text) && d.kind != imported {
			shown = append(shown, text)
		}
	}
	if len(decls) > most && shown != nil {
		shown = append(shown, fmt.Sprintf("… and %d more", len(decls)-most))
	}
	return strings.Join(shown, "\n")
}

// placeOf points at the first of the declarations that is in a changed file: a name can be gone
// from a list of exports while its declaration stays.
func (w *walk) placeOf(side diff.Side, decls []*decl) (place diff.Place) {
	for _, d := range decls {
		if d.file != nil && d.file.class != nil {
			d = cmp.Or(w.releases[side].sourceOf(d), d)
		}
		switch f := d.file; {
		case f == nil:
		case f.reported == "":
			place = cmp.Or(place, diff.Place{Path: f.Path, Side: side.String()})
		case f.class != nil:
			return diff.Place{Path: f.reported, Side: side.String(), Line: d.listingLine()}
		case d.end == 0:
			return diff.Place{Path: f.reported, Side: side.String()}
		default:
			return diff.Place{Path: f.reported, Side: side.String(), Line: f.line(d.at)}
		}
	}
	return place
}
