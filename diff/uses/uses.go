// Package uses finds where the reader's own code uses what a release changes.
//
// It works in two steps. A file is walked once, whatever packages are compared, and each name in it becomes
// a term that says how it is reached: "the member close of the result of calling Client of the module demo".
// Then, for each pair, those terms are looked up in the old release's outline. A use is sure if the look-up
// leads all the way to the changed name, and the outline says that this way of using it fails. Where the way
// is lost, a member that has a changed one's name is a possible use.
//
// The walk infers no types and follows no branches. So it errs towards "unknown": a variable that is
// given different things stands for nothing, and code that tests for a name uses it only possibly.
package uses

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"diffpress/content/ecosystem"
	"diffpress/content/parallel"
	"diffpress/content/tree"
)

// Code is the reader's own files. Any number of pairs may search it at once.
type Code struct {
	files    []*tree.File
	projects map[*language]func() *project

	hasOtherCopy bool
	aliases      map[string]string // what each further name of the package stands for in an import
}

// NewCode takes the files to search. None is read until a pair of its language asks.
func NewCode(files []*tree.File) *Code {
	c := &Code{files: files, projects: map[*language]func() *project{}}
	for _, l := range languages {
		c.projects[l] = sync.OnceValue(func() *project { return newProject(l, c.files) })
	}
	return c
}

// WithOtherCopy returns the same code for a pair that none of its imports leads to, since it
// installs another version of that package for itself.
func (c *Code) WithOtherCopy() *Code {
	return &Code{files: c.files, projects: c.projects, hasOtherCopy: true}
}

// WithAliases returns the same code for a pair whose package it also installs under other names.
func (c *Code) WithAliases(pkg tree.Package, names []string) *Code {
	inCode := func(name string) string {
		if pkg.Ecosystem == ecosystem.Cargo {
			return strings.ReplaceAll(name, "-", "_")
		}
		return name
	}
	aliased := *c
	aliased.aliases = map[string]string{}
	for _, name := range names {
		aliased.aliases[inCode(name)] = inCode(pkg.Name)
	}
	return &aliased
}

// IsSource reports whether a file of this name could import a package whose interface is read.
// Not each of them can be searched.
func IsSource(name string) bool { return languageOf(name) != nil }

// MayImport is IsSource for the packages of one ecosystem.
func MayImport(name string, id ecosystem.ID) bool {
	l := languageOf(name)
	return l != nil && l.ecosystem == id
}

// A project is the reader's files of one language.
type project struct {
	*language
	files      []*file
	byPath     map[string]*file
	byFolder   map[string][]*file
	importers  map[string][]*file // by the module from outside the project that they name
	dependents map[*file][]*file  // the files that import one of the project's own
	unsearched int

	// shared has for each folder the top-level names of its files, where those see one another's.
	shared map[string]func() *scope
}

func newProject(l *language, stored []*tree.File) *project {
	p := &project{
		language: l, byPath: map[string]*file{}, byFolder: map[string][]*file{},
		importers: map[string][]*file{}, dependents: map[*file][]*file{}, shared: map[string]func() *scope{},
	}
	for _, s := range stored {
		switch of := languageOf(s.Path); {
		case of != nil && of != l:
		case of == nil || s.Kind != tree.Text || slices.Contains(l.unread, path.Ext(s.Path)):
			p.unsearched++
		default:
			p.add(newFile(p, s))
		}
	}
	parallel.Each(len(p.files), func(i int) { p.files[i].readImports() })
	for _, f := range p.files {
		for _, module := range f.modules {
			p.importers[module] = append(p.importers[module], f)
		}
		for _, imported := range f.ownImports {
			p.dependents[imported] = append(p.dependents[imported], f)
		}
	}
	return p
}

func (p *project) add(f *file) {
	folder := path.Dir(f.path)
	p.files = append(p.files, f)
	p.byPath[f.path] = f
	p.byFolder[folder] = append(p.byFolder[folder], f)
	if p.sharesFolder && p.shared[folder] == nil {
		p.shared[folder] = sync.OnceValue(func() *scope { return sharedScope(p.byFolder[folder]) })
	}
}

// sharedScope gathers what the files declare. Their imports are their own, and a name that two of them have is unknown.
func sharedScope(files []*file) *scope {
	shared := &scope{}
	for _, f := range files {
		found := f.walked()
		for word, declared := range found.top.variables {
			if !found.imported[word] {
				shared.declare(word, 0).values = slices.Concat(shared.declare(word, 0).values, declared[0].values)
			}
		}
	}
	return shared
}

// folderScope returns the top-level names that a file sees without importing them.
func (f *file) folderScope() *scope {
	if shared := f.shared[path.Dir(f.path)]; shared != nil {
		return shared()
	}
	return f.walked().top
}

// firstFile returns the first of these files that the project has, or nil.
func (p *project) firstFile(paths ...string) *file {
	for _, name := range paths {
		if f := p.byPath[path.Clean(name)]; f != nil {
			return f
		}
	}
	return nil
}

// neighbours returns the files that share their top-level names with f, itself among them.
func (p *project) neighbours(f *file) []*file {
	if !p.sharesFolder {
		return nil
	}
	return p.byFolder[path.Dir(f.path)]
}

// withDependents returns the files and those that may get a value straight from one of them, in the order of their paths.
func (p *project) withDependents(files map[*file]bool) []*file {
	all := map[*file]bool{}
	folders := map[string]bool{}
	for f := range files {
		all[f] = true
		near := p.dependents[f]
		if folder := path.Dir(f.path); !folders[folder] {
			folders[folder] = true
			near = slices.Concat(near, p.neighbours(f))
		}
		for _, dependent := range near {
			all[dependent] = true
		}
	}
	return slices.SortedFunc(maps.Keys(all), func(a, b *file) int { return strings.Compare(a.path, b.path) })
}
