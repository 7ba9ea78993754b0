package rust

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/diff/imports"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/syntax"
)

// A crate is what is worked out of a whole release.
type crate struct {
	*decl.Release
	root     *decl.Decl
	features features
	closures map[string]map[string]bool // of each feature
	stated   map[*decl.Decl][]condition // by the modules and blocks that have been asked
	isOf2015 bool                       // paths may start at the root

	inner    map[*decl.Decl]*decl.Decl  // the file of a "mod x;"
	declarer map[*decl.Decl]*decl.Decl  // and the reverse
	host     map[*decl.Decl]*decl.Decl  // the module that includes a file
	owned    []*decl.Decl               // impl blocks and their items
	reaches  map[*decl.Decl]decl.Access // of the types
	aliased  map[*decl.Decl]decl.Access // likewise, by way of their aliases
	blankets map[string]bool            // the traits that are implemented for a type parameter
	provided map[string]bool            // the methods that traits give their implementers
	damage   *decl.Gap                  // a file that could not be read, which may hold the methods of any type

	calls       []decl.Gap
	definitions map[string]string // the text of each macro that the crate defines
	callsByWord map[string][]decl.Gap
}

func crateOf(r *decl.Release) *crate { return r.State.(*crate) }

func isTouched(old, new *decl.Release) bool {
	return decl.ChangedFolders(old, new, ".rs") != nil || !readFeatures(old).equal(readFeatures(new))
}

// entries reads the whole crate, since an impl block may stand in any of its modules.
func entries(r, _ *decl.Release) []decl.Entry {
	about := r.Info.CargoTOML()
	c := &crate{
		Release: r, features: readFeatures(r), closures: map[string]map[string]bool{},
		isOf2015: cmp.Or(about.Get("package", "edition").Text, "2015") == "2015",
		inner:    map[*decl.Decl]*decl.Decl{}, declarer: map[*decl.Decl]*decl.Decl{}, host: map[*decl.Decl]*decl.Decl{},
		stated: map[*decl.Decl][]condition{}, blankets: map[string]bool{}, definitions: map[string]string{},
	}
	r.State = c
	c.root = r.ModuleAt(path.Clean(cmp.Or(about.Get("lib", "path").Text, "src/lib.rs")))
	if c.root == nil {
		r.Notes = append(r.Notes, "The crate has no library.")
		return nil
	}
	if about.Get("lib", "proc-macro").Is(true) {
		r.Notes = append(r.Notes, "Not read: what the crate's procedural macros take and make.")
	}
	folder := path.Dir(c.root.File.Path)
	var modules []*decl.Decl
	for _, f := range r.Below(folder + "/") {
		if path.Ext(f.Path) == ".rs" {
			modules = append(modules, r.ModuleAt(f.Path))
		}
	}
	decl.OpenFiles(modules)
	c.enter(c.root, folder, 0)
	c.attachFeatures()
	c.attachImpls()
	c.noteMacros()
	name := cmp.Or(about.Get("lib", "name").Text, about.Get("package", "name").Text, r.Package.Name)
	name = strings.ReplaceAll(name, "-", "_")
	return []decl.Entry{{Name: name, Imported: name, Decl: c.root}}
}

// enter visits a module, whose own modules' files are in folder.
func (c *crate) enter(m *decl.Decl, folder string, depth int) {
	if !c.Spend(len(m.Open().Members)) || depth > syntax.Deepest {
		return
	}
	if m.Parent == nil {
		c.calls = append(c.calls, m.File.Macros...)
		if m.File.Broken || m.File.Outlined == nil {
			damage := m.File.Damage()
			c.damage = &damage
			c.Macros = append(c.Macros, damage)
		}
	}
	for _, d := range m.Members {
		switch {
		case d.Owner != nil:
			c.owned = append(c.owned, d)
		case strings.HasSuffix(d.Name, "!"):
			c.definitions[d.Name] += d.Text()
			c.Spend(len(c.definitions[d.Name]) / 64)
			if d.Access > decl.Private {
				c.Attached[c.root] = append(c.Attached[c.root], d)
			}
		case d.Kind == decl.Module:
			c.enter(d, path.Join(folder, d.Name), depth+1)
		case isFileModule(d):
			c.enterFile(d, folder, depth+1)
		}
	}
	for _, base := range m.Bases {
		if included := c.included(m, base.Module); c.isUnseen(included) {
			c.host[included] = c.hostOf(m)
			c.enter(included, path.Dir(included.File.Path), depth+1)
		}
	}
}

func (c *crate) isUnseen(m *decl.Decl) bool {
	return m != nil && m != c.root && c.declarer[m] == nil && c.host[m] == nil
}

func (c *crate) enterFile(d *decl.Decl, folder string, depth int) {
	below := path.Join(folder, d.Name)
	m := c.ModuleAt(imports.RustFiles(below)...)
	if given := strings.TrimPrefix(d.Target.Module, modulePrefix); given != "" {
		if d.Parent.Parent == nil {
			folder = path.Dir(d.File.Path)
		}
		m = c.ModuleAt(path.Join(folder, given))
		below = path.Dir(path.Join(folder, given))
	}
	c.inner[d] = m
	if c.isUnseen(m) {
		c.declarer[m] = d
		c.enter(m, below, depth)
	}
}

func (c *crate) included(from *decl.Decl, name string) *decl.Decl {
	file, isIncluded := strings.CutPrefix(name, includePrefix)
	if !isIncluded {
		return nil
	}
	if path.IsAbs(file) { // from the crate's own folder
		return c.ModuleAt(file[1:])
	}
	return c.ModuleAt(path.Join(path.Dir(from.File.Path), file))
}

// hostOf returns the module whose items those of a file are.
func (c *crate) hostOf(m *decl.Decl) *decl.Decl { return cmp.Or(c.host[m], m) }

// outer returns the module around one, or nil for the root.
func (c *crate) outer(m *decl.Decl) *decl.Decl {
	m = cmp.Or(c.declarer[m], m)
	if m.Parent == nil {
		return nil
	}
	return c.hostOf(m.Parent)
}

// findModule finds the first word of a path. That may also be a type or, in the 2015 edition, a name at the root.
func findModule(r *decl.Release, from *decl.Decl, name string) *decl.Decl {
	c := crateOf(r)
	own := from.EnclosingModule()
	m := c.hostOf(own)
	switch {
	case strings.HasPrefix(name, modulePrefix):
		return c.inner[from]
	case strings.HasPrefix(name, includePrefix):
		return c.included(from, name)
	case name == "crate":
		return c.root
	case name == "self":
		return m
	case name == "super" || strings.HasPrefix(name, "super::"):
		for up := strings.Count(name, "super"); up > 0 && m != nil; up-- {
			m = c.outer(m)
		}
		return m
	}
	found := r.Local(own, name, from)
	if len(found) == 0 && m != own {
		found = r.Local(m, name, from)
	}
	if len(found) == 0 && (c.isOf2015 || strings.ToLower(name) == name) {
		found = slices.DeleteFunc(r.Local(c.root, name, from), func(d *decl.Decl) bool {
			return !c.isOf2015 && !strings.Contains(d.Text(), "extern crate")
		})
	}
	// A function or a constant may share the name.
	at := slices.IndexFunc(found, func(d *decl.Decl) bool { return d.Kind == decl.Module || isFileModule(d) })
	if at < 0 {
		at = slices.IndexFunc(found, func(d *decl.Decl) bool { return d.Kind != decl.Function && d.Kind != decl.Constant })
	}
	if at < 0 {
		return nil
	}
	return found[at]
}

func isFileModule(d *decl.Decl) bool {
	return d.Target != nil && strings.HasPrefix(d.Target.Module, modulePrefix)
}

// reachOf returns how far users can name a type. One that lies behind something hidden from the docs is hidden too.
func (c *crate) reachOf(d *decl.Decl) decl.Access {
	if c.reaches == nil {
		c.reaches = map[*decl.Decl]decl.Access{}
		c.aliased = map[*decl.Decl]decl.Access{}
		c.markReached(decl.Public)
		c.markReached(decl.Hidden)
	}
	return c.reaches[d]
}

// usableAs returns how far users can write a type, by its own name or by an alias.
func (c *crate) usableAs(d *decl.Decl) decl.Access {
	byName := c.reachOf(d)
	return max(byName, c.aliased[d])
}

// markReached gives an access to the modules and types that can be reached with it, and have none yet.
func (c *crate) markReached(least decl.Access) {
	seen := map[*decl.Decl]bool{c.root: true}
	for queue := []*decl.Decl{c.root}; len(queue) > 0; queue = queue[1:] {
		for _, b := range c.ScopeOf(queue[0]).Names {
			if b.Access < least {
				continue
			}
			for _, d := range c.Resolve(b.Visible()...) {
				if d.Kind == decl.Module && !seen[d] {
					seen[d] = true
					queue = append(queue, d)
				}
				if d.Kind.IsType() {
					c.reaches[d] = max(c.reaches[d], least)
				}
				if target := c.unaliased(d); target != d {
					c.aliased[target] = max(c.aliased[target], least)
				}
			}
		}
	}
}
