package outline

import (
	"maps"
	"path"
	"slices"
	"strings"

	"diffpress/content/parallel"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/role"
)

// mostSteps bounds the references followed and the names gathered for one release.
// The largest real packages take a tenth of it.
const mostSteps = 4_000_000

// A release is one side of the comparison, with what has been worked out of its declarations.
type release struct {
	*tree.Tree
	info     *pkginfo.Info
	side     diff.Side
	language *language
	files    map[*tree.File]*file
	shared   map[string]*file // the unchanged files, which are read once for both sides
	changed  []*file
	sources  *release // of a release of class files
	loaded   role.Loaded

	modules  map[string]*decl  // by name, for languages that name them
	attached map[*decl][]*decl // members that are declared outside their owner
	outer    map[*decl]*decl   // the module that declares a file's module
	inner    map[*decl]*decl   // and the reverse
	scopes   map[*decl]*scope
	visiting map[*decl]bool
	vague    map[string]bool // names that may be other words for a type
	macros   []gap           // each hides the names that are words of its text
	notes    []string
	steps    int
	depth    int // of bases within bases
}

// An entry is a module or class that users import by name.
type entry struct {
	key      string // the same in both releases
	name     string // as a user writes it before a member
	imported string // as an import statement names it
	decl     *decl
}

func newReleases(c *diff.Comparison, files [][2]*file) (releases [2]*release) {
	shared := map[string]*file{}
	for side, t := range [...]*tree.Tree{c.Old, c.New} {
		r := &release{
			Tree: t, info: c.Info[side], side: diff.Side(side), files: map[*tree.File]*file{}, shared: shared, modules: map[string]*decl{},
			attached: map[*decl][]*decl{}, outer: map[*decl]*decl{}, inner: map[*decl]*decl{}, scopes: map[*decl]*scope{},
			visiting: map[*decl]bool{}, vague: map[string]bool{}, loaded: c.Loaded,
		}
		for _, pair := range files {
			if f := pair[side]; f != nil {
				r.files[f.source.File] = f
				r.changed = append(r.changed, f)
			}
		}
		releases[side] = r
	}
	return releases
}

// moduleAt returns the module of the first of these files that the release has, unread, or nil.
func (r *release) moduleAt(paths ...string) *decl {
	for _, name := range paths {
		if stored := r.File(name); stored != nil {
			f := r.files[stored]
			if f == nil {
				f = r.shared[name]
				if f == nil {
					f = newFile(stored)
					r.shared[name] = f
				}
			}
			return f.module
		}
	}
	return nil
}

// openFiles reads side by side those of the modules that are unread files. Any may be nil, or repeated.
func openFiles(modules []*decl) {
	unread := map[*decl]bool{}
	for _, m := range modules {
		if m != nil && m.load != nil && m.file.module == m {
			unread[m] = true
		}
	}
	modules = slices.Collect(maps.Keys(unread))
	parallel.Each(len(modules), func(i int) { modules[i].open() })
}

// folder returns the files directly in a folder.
func (r *release) folder(name string) (files []*tree.File) {
	prefix := strings.TrimPrefix(name+"/", "./")
	first, _ := slices.BinarySearchFunc(r.Files, prefix, func(f *tree.File, prefix string) int {
		return strings.Compare(f.Path, prefix)
	})
	for _, f := range r.Files[first:] {
		if !strings.HasPrefix(f.Path, prefix) {
			break
		} else if !strings.Contains(f.Path[len(prefix):], "/") {
			files = append(files, f)
		}
	}
	return files
}

// changedFolders returns the folders, on either side, of the changed files that have one of the extensions.
func changedFolders(r, other *release, extensions ...string) (folders []string) {
	for _, f := range slices.Concat(r.changed, other.changed) {
		if isOneOf(path.Ext(f.Path), extensions...) {
			folders = append(folders, path.Dir(f.Path))
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// spend counts steps, and reports whether there are any left.
func (r *release) spend(steps int) bool {
	r.steps += steps
	if len(r.visiting)+r.depth > 4*deepest {
		r.steps = mostSteps
	}
	return r.steps < mostSteps
}
