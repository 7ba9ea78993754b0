package outline

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/diff/imports"
)

// modulePrefix starts the name under which "mod x;" asks for its file. The rest is its #[path], if any.
const modulePrefix = "mod "

// rustEntries reads the whole crate, since an impl block may stand in any of its modules.
func rustEntries(r, other *release) []entry {
	if changedFolders(r, other, ".rs") == nil {
		return nil
	}
	about := r.info.CargoTOML()
	name := cmp.Or(about.Get("lib", "name").Text, about.Get("package", "name").Text, r.Package.Name)
	name = strings.ReplaceAll(name, "-", "_")
	root := r.moduleAt(path.Clean(cmp.Or(about.Get("lib", "path").Text, "src/lib.rs")))
	if root == nil {
		r.notes = append(r.notes, "The crate has no library.")
		return nil
	} else if about.Get("lib", "proc-macro").Is(true) {
		r.notes = append(r.notes, "Not read: what the crate's procedural macros take and make.")
	}
	r.modules["crate"] = root
	var modules []*decl
	for _, f := range r.Files {
		if path.Ext(f.Path) == ".rs" && strings.HasPrefix(f.Path, path.Dir(root.file.Path)+"/") {
			modules = append(modules, r.moduleAt(f.Path))
		}
	}
	openFiles(modules)
	c := crate{release: r, macros: map[string]string{}}
	c.enter(root, path.Dir(root.file.Path), 0)
	c.attach()
	return []entry{{"", name, name, root}}
}

type crate struct {
	*release
	owned  []*decl // the items of impl blocks
	calls  []gap
	macros map[string]string // the text of each that the crate defines
}

// enter visits a module, whose own modules' files are in folder.
func (c *crate) enter(m *decl, folder string, depth int) {
	m.open()
	if m.parent == nil {
		c.calls = append(c.calls, m.file.macros...)
		if m.file.Broken || m.file.language == nil { // it may hold the methods of any type
			c.release.macros = append(c.release.macros, m.file.damage())
		}
	}
	for _, d := range m.members {
		switch {
		case !c.spend(1) || depth > deepest:
			return
		case d.owner != nil:
			c.owned = append(c.owned, d)
		case strings.HasSuffix(d.name, "!"):
			c.macros[d.name] += d.text()
			if d.access > private {
				c.attached[c.modules["crate"]] = append(c.attached[c.modules["crate"]], d)
			}
		case d.kind == module:
			c.enter(d, path.Join(folder, d.name), depth+1)
		case isFileModule(d):
			c.enterFile(d, folder, depth+1)
		case d.kind == alias:
			c.vague[d.name] = true
		case d.target != nil && len(d.target.path) > 0 && d.target.path[len(d.target.path)-1] != d.name:
			c.vague[d.name] = true
		}
	}
}

func (c *crate) enterFile(d *decl, folder string, depth int) {
	below := path.Join(folder, d.name)
	m := c.moduleAt(imports.RustFiles(below)...)
	if given := strings.TrimPrefix(d.target.module, modulePrefix); given != "" {
		if d.parent.parent == nil {
			folder = path.Dir(d.file.Path)
		}
		m = c.moduleAt(path.Join(folder, given))
		below = path.Dir(path.Join(folder, given))
	}
	c.inner[d] = m
	if m != nil && c.outer[m] == nil && m != c.modules["crate"] {
		c.outer[m] = d.parent
		c.enter(m, below, depth)
	}
}

// attach gives types their methods, and the release the macro calls that may declare more.
func (c *crate) attach() {
	for _, d := range c.owned {
		for _, owner := range c.follow(d, rustRef(d.owner)) {
			c.attached[owner] = append(c.attached[owner], d)
		}
	}
	clear(c.scopes)
	for _, call := range c.calls {
		definition := c.macros[call.what]
		isUnknown := definition == "" && !isOneOf(call.what, "thread_local!", "lazy_static!", "compile_error!")
		if c.spend(len(definition)/64) && (isUnknown || hasWord(definition, "pub")) || hasWord(call.text, "pub") {
			c.release.macros = append(c.release.macros, gap{"what the macro " + call.what + " makes", call.text + definition, computed})
		}
	}
}

// rustModule finds the first word of a path. That may also be an enum or, in the 2015 edition, a name at the root.
func rustModule(r *release, from *decl, name string) *decl {
	if strings.HasPrefix(name, modulePrefix) {
		return r.inner[from]
	}
	m := from
	for m.kind != module {
		m = m.parent
	}
	switch {
	case name == "crate":
		return r.modules[name]
	case name == "self":
		return m
	case strings.HasPrefix(name+"::", "super::"):
		for up := strings.Count(name, "super"); up > 0 && m != nil; up-- {
			m = cmp.Or(m.parent, r.outer[m])
		}
		return m
	}
	for _, m := range [...]*decl{m, r.modules["crate"]} {
		if found := r.local(m, name, from); len(found) > 0 { // a function may share the name of its module
			return found[max(0, slices.IndexFunc(found, func(d *decl) bool { return d.kind == module || isFileModule(d) }))]
		}
	}
	return nil
}

func isFileModule(d *decl) bool {
	return d.target != nil && strings.HasPrefix(d.target.module, modulePrefix)
}
