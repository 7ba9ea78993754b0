package uses

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/parallel"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/outline"
)

// Search gives the entries of an interface the places where the code uses them, and counts the files
// that were searched. It looks at the files that import the package, and at those that import one of them.
//
// npm and Cargo can install several versions of a package, and the code gets the one that it asks for itself.
// So it cannot name a crate that comes only through others, and its import of such a script may mean another copy.
func (c *Code) Search(i *outline.Interface, relation tree.Relation) {
	at := slices.IndexFunc(languages, func(l *language) bool { return l.ecosystem == i.Language() })
	if c == nil || at < 0 {
		return
	}
	p := c.projects[languages[at]]()
	isTransitive := relation == tree.Transitive
	isOutOfReach := c.hasOtherCopy || isTransitive && p.ecosystem == ecosystem.Cargo
	s := newSearch(p.language, i)
	s.aliases = c.aliases
	s.mayBeOtherCopy = isTransitive && p.ecosystem == ecosystem.NPM
	importers := map[*file]bool{}
	unsearched := map[*file]bool{}
	if !isOutOfReach {
		importers, unsearched = s.importers(p)
	}
	i.Searched = len(p.files) > 0
	i.Importers = len(importers)
	i.Imported = s.imported(importers)
	hasGlobals := !isOutOfReach && s.globals().Exists()
	if hasGlobals { // which every file gets
		i.Importers = len(p.files)
	}
	i.Unsearched = p.unsearched + len(unsearched)
	if len(s.wanted) == 0 || isOutOfReach {
		return
	}
	files := p.withDependents(importers)
	if hasGlobals {
		files = p.files
	}
	parallel.Each(len(files), func(at int) { files[at].walked() })
	for _, f := range files {
		s.file(f, importers[f])
		if f.walked().isBroken && !unsearched[f] {
			i.Unsearched++
		}
	}
	for entry := range s.wanted {
		entry.UsedAt = inOrder(entry.UsedAt)
		entry.MaybeUsedAt = slices.DeleteFunc(inOrder(entry.MaybeUsedAt), func(place diff.Place) bool {
			_, isSure := slices.BinarySearchFunc(entry.UsedAt, place, comparePlaces)
			return isSure
		})
	}
	i.Sort()
}

func comparePlaces(a, b diff.Place) int {
	return cmp.Or(strings.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line))
}

func inOrder(places []diff.Place) []diff.Place {
	slices.SortFunc(places, comparePlaces)
	return slices.Compact(places)
}

// A search is that of one pair.
type search struct {
	*evaluator
	wanted    map[*outline.Entry]bool
	namesakes namesakes

	mayBeOtherCopy bool
}

func newSearch(l *language, i *outline.Interface) *search {
	s := &search{
		evaluator: &evaluator{
			language: l, outline: i, terms: map[*term]value{}, variables: map[*variable]value{}, members: map[ownMember]value{},
		},
		wanted: map[*outline.Entry]bool{}, namesakes: newNamesakes(i),
	}
	for at := range i.Entries {
		entry := &i.Entries[at]
		if entry.Breaking || entry.MayBreak || entry.Deprecated {
			s.wanted[entry] = true
		}
	}
	return s
}

// importers returns the files that import the package. Some of them go past its entries, straight to
// a script whose names were not compared.
func (s *search) importers(p *project) (all, pastEntries map[*file]bool) {
	all = map[*file]bool{}
	pastEntries = map[*file]bool{}
	for module, files := range p.importers {
		isEntry := s.module(module).kind == named
		if !isEntry && (s.ecosystem != ecosystem.NPM || s.module(packageOf(module)).kind != named) {
			continue
		}
		for _, f := range files {
			all[f] = true
			if !isEntry && mayBeScript(module) {
				pastEntries[f] = true
			}
		}
	}
	return all, pastEntries
}

// imported returns what the files import from the package, with dots between the parts of a name.
func (s *search) imported(files map[*file]bool) (names []string) {
	for f := range files {
		for _, to := range f.outside {
			if s.module(to.module).kind == named {
				names = append(names, strings.Join(append([]string{to.module}, to.path...), "."))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (s *search) file(f *file, isImporter bool) {
	found := f.walked()
	for _, at := range found.sites {
		if at.term == nil {
			continue
		}
		v := s.value(at.term)
		u := occurrence{site: at, file: f, use: at.use}
		u.use.OnValue = v.isOnValue
		u.isCertain = !v.isDoubtful && !at.isGuarded && !found.isBroken && !s.mayBeOtherCopy
		switch {
		case v.kind == named && (u.use.Implements || u.use.Builds):
			u.use.Named = s.supplied(at)
			s.mark(u, s.demands(at, v.name))
		case v.kind == named && !v.isInstance && !v.isHeld:
			u.isCertain = u.isCertain && !found.tested[at.term.word]
			u.isReached = true
			s.mark(u, v.name.Changes())
		case v.kind == declared && u.use.Called:
			u.isCertain = false // a decorator or a metaclass may give the heir other parameters
			s.mark(u, s.inheritedConstructor(v))
		case v.kind == unknown:
			u.isCertain = false
			u.use.OnValue = true
			s.mark(u, s.namesakes.at(at, s.value(at.term.of), f, isImporter))
		}
	}
}

// demands returns the changes that concern code which implements, builds or matches a type. Its removal
// is noted where it is named, and its constructor where that is called.
func (s *search) demands(at *site, typ outline.Name) []*outline.Entry {
	if at.use.Implements {
		implementer := s.value(at.implementer)
		if implementer.kind != declared || implementer.own.members == nil || len(implementer.own.bases) > 0 {
			return nil
		}
	}
	return slices.DeleteFunc(slices.Concat(typ.Required(), typ.Changes()), func(e *outline.Entry) bool {
		return e.Change == outline.Removed || e.IsSignature()
	})
}

// inheritedConstructor returns the changes in the constructor that one of the reader's classes takes from its only base.
func (s *search) inheritedConstructor(class value) []*outline.Entry {
	own := class.own
	if !s.isDynamic || class.isInstance || len(own.bases) != 1 ||
		own.members.own("__init__", 0) != nil || own.members.own("constructor", 0) != nil {
		return nil
	}
	return slices.DeleteFunc(s.value(own.bases[0]).name.Changes(), func(e *outline.Entry) bool { return !e.IsSignature() })
}

// supplied returns the members that a literal or an implementer has.
func (s *search) supplied(at *site) []string {
	class := s.value(at.implementer).own
	if class == nil || class.members == nil {
		return at.use.Named
	}
	names := slices.Collect(maps.Keys(class.members.variables))
	if class.file != nil { // with the methods that are declared apart from it
		names = append(names, class.file.folderScope().methods[class.name]...)
	}
	return names
}
