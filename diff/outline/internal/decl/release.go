package decl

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
	"diffpress/diff/syntax"
)

// mostSteps bounds the references followed and the names gathered for one release.
const mostSteps = 8_000_000

// A Release is one side of the comparison, with what has been worked out of its declarations.
type Release struct {
	*tree.Tree
	Side     diff.Side
	Info     *pkginfo.Info
	Language *Language
	Loaded   role.Loaded
	Changed  []*File

	Modules  map[string]*Decl  // by name, for languages that name them
	Attached map[*Decl][]*Decl // members that are declared outside their owner
	Macros   []Gap             // calls that may declare public names anywhere
	Notes    []string
	State    any // whatever else the language works out of the whole release

	files    map[*tree.File]*File
	shared   map[string]*File // the unchanged files, which are read once for both sides
	scopes   map[*Decl]*Scope
	visiting map[*Decl]bool
	steps    int
	depth    int // of bases within bases
}

// NewReleases returns both sides of a comparison, as yet without their changed files.
func NewReleases(c *diff.Comparison) (releases [2]*Release) {
	shared := map[string]*File{}
	for side, t := range [...]*tree.Tree{c.Old, c.New} {
		releases[side] = &Release{
			Tree: t, Side: diff.Side(side), Info: c.Info[side], Loaded: c.Loaded,
			Modules: map[string]*Decl{}, Attached: map[*Decl][]*Decl{},
			files: map[*tree.File]*File{}, shared: shared, scopes: map[*Decl]*Scope{}, visiting: map[*Decl]bool{},
		}
	}
	return releases
}

// AddChanged gives the release its own reading of a file that the other lacks, or has with other content.
func (r *Release) AddChanged(stored *tree.File, f *File) {
	r.files[stored] = f
	r.Changed = append(r.Changed, f)
}

// ModuleAt returns the module of the first of these files that the release has, unread, or nil.
func (r *Release) ModuleAt(paths ...string) *Decl {
	for _, name := range paths {
		stored := r.File(name)
		if stored == nil {
			continue
		}
		if f := r.files[stored]; f != nil {
			return f.Module
		}
		if r.shared[name] == nil {
			r.shared[name] = NewFile(stored, r.Language)
		}
		return r.shared[name].Module
	}
	return nil
}

// OpenFiles reads side by side those of the modules that are unread files. Any may be nil, or repeated.
func OpenFiles(modules []*Decl) {
	unread := map[*Decl]bool{}
	for _, m := range modules {
		if m != nil && m.Load != nil && m.File.Module == m {
			unread[m] = true
		}
	}
	modules = slices.Collect(maps.Keys(unread))
	parallel.Each(len(modules), func(i int) { modules[i].Open() })
}

// Below returns the files whose paths start with prefix.
func (r *Release) Below(prefix string) []*tree.File {
	first, _ := slices.BinarySearchFunc(r.Files, prefix, func(f *tree.File, prefix string) int {
		return strings.Compare(f.Path, prefix)
	})
	end := first
	for end < len(r.Files) && strings.HasPrefix(r.Files[end].Path, prefix) {
		end++
	}
	return r.Files[first:end]
}

// Folder returns the files directly in a folder.
func (r *Release) Folder(name string) (files []*tree.File) {
	prefix := strings.TrimPrefix(name+"/", "./")
	for _, f := range r.Below(prefix) {
		if !strings.Contains(f.Path[len(prefix):], "/") {
			files = append(files, f)
		}
	}
	return files
}

// HasFolder reports whether one of the choices is a part of a path.
func HasFolder(name string, choices ...string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return slices.Contains(choices, part) })
}

// ChangedFolders returns the folders, on either side, of the changed files that have one of the extensions.
func ChangedFolders(r, other *Release, extensions ...string) (folders []string) {
	for _, f := range slices.Concat(r.Changed, other.Changed) {
		if slices.Contains(extensions, path.Ext(f.Path)) {
			folders = append(folders, path.Dir(f.Path))
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// Spend counts steps, and reports whether there are any left.
func (r *Release) Spend(steps int) bool {
	r.steps += steps
	if len(r.visiting)+r.depth > 4*syntax.Deepest {
		r.steps = mostSteps
	}
	return r.steps < mostSteps
}

// Refill forgets the steps that were spent, for work that has a bound of its own.
func (r *Release) Refill() { r.steps = 0 }

// ForgetTypes drops the names that were gathered for types before all their members were attached.
func (r *Release) ForgetTypes() {
	maps.DeleteFunc(r.scopes, func(d *Decl, _ *Scope) bool { return d.Kind != Module })
}
