package outline

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
)

// A stop is a name on the way from an entry, with what it stands for in each release.
type stop struct {
	parent    *stop
	entry     *decl.Entry
	word      string // empty for a constructor
	sides     [2]header.Standing
	inModule  bool    // its parent is a module, and not a class or a value
	isUnnamed bool    // it is, or is within, a type that only headers show
	optional  [2]bool // by side: it is not required here, whatever its declarations say

	// The rest is of a script's entry.
	wayAtRisk  string // a way to load it that may no longer work
	hasDefault bool   // what it exported as a whole is compared with its default export
}

func (s *stop) old() []*decl.Decl { return s.sides[diff.Old].Decls }
func (s *stop) new() []*decl.Decl { return s.sides[diff.New].Decls }

// name returns the whole route, as a user writes it.
func (s *stop) name(separator string) string {
	switch {
	case s.parent == nil:
		return s.entry.Name
	case s.word == "":
		return s.parent.name(separator)
	}
	return s.parent.name(separator) + separator + s.word
}

// A walk goes through both releases breadth first, so that it meets a declaration first by its shortest route.
//
// It lists additions and removals as it meets them. Impls and headers wait until the end, when it is
// known of every public type what has become of it.
type walk struct {
	*header.Comparer
	queue     []*stop
	borrowed  []func()      // members that a class inherits or only refers to, which wait for their own class's turn
	differing []*stop       // whose headers may differ
	strays    []*strayImpls // in the order in which their types were met
	straysOf  map[*stop]*strayImpls
	entered   map[[2]*decl.Decl]bool
	unnamed   map[string]bool     // the names of the types that may only be shown
	showing   []*stop             // that may show one
	visited   map[*decl.Decl]bool // the old types
	markings  map[marking]bool
	likeness  likenesses
	list      list
	notes     notes
}

func compareReleases(releases [2]*decl.Release) Interface {
	if len(releases[diff.Old].Files) == 0 {
		return Interface{} // a new dependency has no users to break
	}
	rules := languageOf(releases[diff.New], releases[diff.Old])
	if rules == nil || rules.Entries == nil {
		return Interface{Notes: unreadCode(releases)}
	}
	for _, r := range releases {
		r.Language = rules.Language
	}
	if rules.Choose != nil {
		releases = rules.Choose(releases)
	}
	old, new := releases[diff.Old], releases[diff.New]
	w := walk{
		Comparer: header.NewComparer(rules, releases), straysOf: map[*stop]*strayImpls{},
		entered: map[[2]*decl.Decl]bool{}, markings: map[marking]bool{}, visited: map[*decl.Decl]bool{},
	}
	w.likeness = newLikenesses(w.Comparer)
	w.list = newList(w.Comparer)
	oldEntries := sync.OnceValue(func() []decl.Entry { return rules.Entries(old, new) })
	if rules.IsTouched == nil || rules.IsTouched(old, new) {
		w.start(oldEntries(), rules.Entries(new, old))
		w.run()
	}
	if !w.hasSteps() {
		w.notes.add("The package has too many names or re-exports to follow them all, so the list is incomplete.")
	}
	_, come := differingGaps(old.Macros, new.Macros)
	w.notes.addGaps(come, decl.Computed, decl.Damaged)
	old.Refill()
	found := Interface{
		Entries: w.list.entries, Notes: w.notes.sentences(slices.Concat(old.Notes, new.Notes)),
		isRead: true, names: newNames(w.Comparer, oldEntries, w.list.sites),
	}
	found.Sort()
	return found
}

func unreadCode(releases [2]*decl.Release) []string {
	if len(releases[diff.Old].Changed)+len(releases[diff.New].Changed) == 0 {
		return nil
	}
	return []string{"The interface was not read: that is done only for Python, JavaScript, TypeScript, Go, Rust and Java."}
}

func (w *walk) hasSteps() bool { return w.Releases[diff.Old].Spend(0) && w.Releases[diff.New].Spend(0) }

func (w *walk) start(old, new []decl.Entry) {
	pairs := map[string][2]*decl.Entry{}
	for side, entries := range [...][]decl.Entry{old, new} {
		for i, e := range entries {
			pair := pairs[e.Key]
			pair[side] = &entries[i]
			pairs[e.Key] = pair
		}
	}
	byLength := func(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b)) }
	for _, key := range slices.SortedFunc(maps.Keys(pairs), byLength) {
		w.startAt(pairs[key])
	}
}

func (w *walk) startAt(pair [2]*decl.Entry) {
	e := cmp.Or(pair[diff.Old], pair[diff.New])
	s := &stop{entry: e, word: e.Name[strings.LastIndexAny(e.Name, "./")+1:], inModule: true}
	for side, own := range pair {
		if own == nil && e.Ambient {
			own = &decl.Entry{Decl: &decl.Decl{Kind: decl.Module}}
		}
		if own != nil {
			r := w.Releases[side]
			s.sides[side] = header.Standing{Release: r, Bound: []*decl.Decl{own.Decl}, Decls: r.Resolve(own.Decl)}
		}
	}
	switch {
	case s.new() == nil:
		w.list.removed(s, nil)
	case s.old() == nil:
		w.list.added(s, header.Harmless)
	default:
		w.queue = append(w.queue, s)
		if pair[diff.Old] != nil && pair[diff.New] != nil {
			w.compareWays(s, pair[diff.Old].Ways, pair[diff.New].Ways)
		}
	}
}

func (w *walk) run() {
	w.unnamed = w.unnamedCandidates()
	w.drain()
	for len(w.showing) > 0 {
		w.queueUnnamed()
		w.drain()
	}
	for _, strays := range w.strays {
		w.pairImpls(strays)
	}
	for _, s := range w.differing {
		if w.hasSteps() {
			w.judge(s)
		}
	}
}

func (w *walk) drain() {
	for len(w.queue)+len(w.borrowed) > 0 && w.hasSteps() {
		stops := w.queue
		w.queue = nil
		for _, s := range stops {
			w.visit(s)
		}
		if len(stops) == 0 {
			borrowed := w.borrowed
			w.borrowed = nil
			for _, compare := range borrowed {
				compare()
			}
		}
	}
}

// visit looks at a name that both releases have, and then at what is added to it and removed from it.
func (w *walk) visit(s *stop) {
	old, new := s.old(), s.new()
	if len(old) == 0 || len(new) == 0 || !w.hasSteps() {
		return
	}
	if len(w.unnamed) > 0 && s.inModule && old[0].Kind != decl.Module {
		w.showing = append(w.showing, s)
	}
	for _, d := range old {
		if len(w.unnamed) > 0 && d.Kind.IsType() {
			w.visited[d] = true
		}
		w.Pair(d, new[max(0, slices.IndexFunc(new, func(d *decl.Decl) bool { return d.Kind.IsType() }))])
	}
	if w.mayDiffer(s) {
		w.differing = append(w.differing, s)
	}
	key := [2]*decl.Decl{old[len(old)-1], new[len(new)-1]}
	if w.entered[key] || isUnknown(old) || isUnknown(new) || s.parent != nil && isData(old[0]) || w.likeness.areAlike(old, new) {
		return
	}
	w.entered[key] = true
	w.enter(s)
}

// isData reports whether a declaration's members are keys of plain data. Those of a class
// never are, so it stays unread: most classes are alike in both releases, and nothing else opens them.
func isData(d *decl.Decl) bool {
	return d.Kind != decl.Class && d.Open().IsData
}

// isUnknown reports whether a name is only known to be there.
func isUnknown(decls []*decl.Decl) bool {
	return !slices.ContainsFunc(decls, func(d *decl.Decl) bool { return d.Kind != decl.Imported || d.Target != nil })
}

func (w *walk) enter(s *stop) {
	scopes := [2]*decl.Scope{w.Releases[diff.Old].Within(s.old()), w.Releases[diff.New].Within(s.new())}
	names := publicNames(scopes[:]...)
	if !slices.Contains(names, "") && scopes[diff.New].Names[""].Decls != nil { // a private constructor
		names = append(names, "")
	}
	m := s.new()[0]
	if names == nil && s.parent == nil && m.Kind == decl.Module && m.Target == nil &&
		m.File != nil && m.File.Reported != "" && scopes[diff.New].Gaps == nil && m.Syntax == nil {
		w.notes.add("No exports were found in " + m.File.Path + ".")
	}
	w.openImports(scopes, names)
	w.compareDefault(s, scopes)
	for _, name := range names {
		before, after := scopes[diff.Old].Get(name), scopes[diff.New].Get(name)
		if isBorrowed(before, s.old()) || before.Decls == nil && isBorrowed(after, s.new()) {
			w.borrowed = append(w.borrowed, func() { w.compareMember(s, scopes, name) })
		} else {
			w.compareMember(s, scopes, name)
		}
	}
	w.notes.addGaps(scopes[diff.Old].Gaps, decl.Damaged)
	w.notes.addGaps(scopes[diff.New].Gaps, decl.Computed, decl.Damaged)
}

func publicNames(scopes ...*decl.Scope) (names []string) {
	for i, scope := range scopes {
		for name, b := range scope.Names {
			if b.Access == decl.Public && (i == 0 || scopes[0].Names[name].Access != decl.Public) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return names
}

// openImports reads ahead the files from which a scope imports the names, since each is about to be followed.
func (w *walk) openImports(scopes [2]*decl.Scope, names []string) {
	var modules []*decl.Decl
	for side, scope := range scopes {
		last := &decl.Decl{Target: &decl.Ref{}}
		for _, name := range names {
			for _, d := range scope.Names[name].Decls {
				if d.Target != nil && d.Target.Module != "" && (d.Target.Module != last.Target.Module || d.File != last.File) {
					modules = append(modules, w.Module(w.Releases[side], d, d.Target.Module))
					last = d
				}
			}
		}
	}
	decl.OpenFiles(modules)
}

func isBorrowed(b decl.Binding, owners []*decl.Decl) bool {
	if b.Decls == nil || slices.ContainsFunc(owners, func(d *decl.Decl) bool { return d.Kind == decl.Module }) {
		return false
	}
	d := b.Decls[0]
	return d.Target != nil || d.Owner == nil && !slices.Contains(owners, d.Parent)
}
