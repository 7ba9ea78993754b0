package outline

import (
	"path"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/view/classfile"
)

// longestListing bounds the work on one class file.
const longestListing = 64 << 20

// compiled returns the releases of the class files, if both sides have any: those are what users link against.
func compiled(sources [2]*release) [2]*release {
	var c diff.Comparison
	for side, t := range [...]**tree.Tree{&c.Old, &c.New} {
		*t = sources[side].Tree
		if sources[side].Companion != nil {
			*t = sources[side].Companion
		}
		if !slices.ContainsFunc((*t).Files, func(f *tree.File) bool { return path.Ext(f.Path) == ".class" }) {
			return sources
		}
	}
	classes := newReleases(&c, nil)
	for side, r := range classes {
		r.sources = sources[side]
		for _, stored := range r.Files {
			twin := classes[1-side].File(stored.Path)
			holder := classes[diff.New]
			if path.Ext(stored.Path) != ".class" || twin != nil && twin.SHA256 == stored.SHA256 {
				continue
			} else if twin == nil {
				holder = r
			}
			f := newFile(stored)
			f.reported = f.Path
			if holder.Tree == sources[holder.side].Companion {
				f.reported = holder.Release.File + "!/" + f.Path
			}
			r.files[stored] = f
			r.changed = append(r.changed, f)
		}
	}
	return classes
}

// readClassFile gives a module its one class. A nested class has a file of its own.
func readClassFile(m *decl) {
	f := m.file
	parsed, err := classfile.Declarations(f.Data, longestListing)
	f.Broken = err != nil
	if f.Broken {
		return
	}
	f.class = parsed
	flags := parsed.Flags
	for _, nested := range parsed.Nested {
		if nested.Name == parsed.Name {
			flags = nested.Flags
		}
	}
	name := strings.TrimSuffix(path.Base(f.Path), ".class")
	c := compiledDecl(m, class, name, parsed.Declaration, flags)
	c.sealed = flags&classfile.Final != 0
	c.addJavaBase(strings.ReplaceAll(parsed.Super, "/", "."), false)
	for _, base := range parsed.Interfaces {
		c.addJavaBase(strings.ReplaceAll(base, "/", "."), flags&classfile.Abstract == 0)
	}
	for _, member := range slices.Concat(parsed.Fields, parsed.Methods) {
		readClassMember(c, member, path.Dir(f.Path))
	}
	c.sealIfUnbuilt()
}

func compiledDecl(parent *decl, k kind, name string, from classfile.Declaration, flags classfile.Flags) *decl {
	isVisible := flags&classfile.Public != 0 || flags&classfile.Protected != 0 && !parent.sealed
	d := &decl{name: name, kind: k, access: publicIf(isVisible, private), parent: parent, file: parent.file}
	d.at = len(parent.members)
	if flags&classfile.Synthetic != 0 { // a bridge keeps an older signature working
		d.access = min(d.access, hidden)
	}
	d.deprecated = slices.Contains(from.Annotations, "java/lang/Deprecated")
	parent.members = append(parent.members, d)
	return d
}

func readClassMember(c *decl, member classfile.Declaration, folder string) {
	d := compiledDecl(c, function, member.Name, member, member.Flags)
	types, result := classfile.Types(member.Descriptor)
	if member.Flags&classfile.Static != 0 {
		result = "static " + result
	}
	d.form = &form{result: result}
	d.access = javaAccess(d.access, d.name)
	d.required = member.Flags&classfile.Abstract != 0 && !member.HasDefault
	short := strings.NewReplacer("java.lang.", "", strings.ReplaceAll(folder, "/", ".")+".", "", "$", ".").Replace
	for _, typ := range types {
		d.form.params = append(d.form.params, param{name: short(typ), typ: typ})
	}
	list := "(" + short(strings.Join(types, ", ")) + ")"
	d.signature = short(result) + " " + d.name
	switch {
	case !strings.HasPrefix(member.Descriptor, "("):
		d.kind = field
	case d.name == "<init>":
		d.kind, d.name, d.signature = constructor, "", short(c.name)+list
	default:
		d.signature += list
	}
}

// listingLine returns where the view of its class file has a declaration, or 0 if there is no view.
func (d *decl) listingLine() int {
	f := d.file
	if f.class.Line == 0 {
		listed, err := classfile.Parse(f.Data, longestListing)
		if err != nil {
			listed = f.class
			f.class.Line = -1
		}
		f.class = listed
	}
	if d.kind == class {
		return max(0, f.class.Line)
	} else if d.at < len(f.class.Fields) {
		return f.class.Fields[d.at].Line
	}
	return f.class.Methods[d.at-len(f.class.Fields)].Line
}

// sourceOf returns the declaration that a compiled one was made from, if its file is among the changed ones.
func (r *release) sourceOf(d *decl) *decl {
	nesting := strings.Split(strings.TrimSuffix(d.file.Path, ".class"), "$")
	found := r.sources.moduleAt(nesting[0] + ".java")
	nesting[0] = path.Base(nesting[0])
	if found == nil || found.file.source == nil {
		return nil
	}
	for _, name := range nesting {
		found = javaClass(found, name)
		if found == nil {
			return nil
		}
	}
	for _, member := range found.open().members {
		if d.kind != class && member.name == d.name && member.end > 0 && member.kind != class &&
			slices.EqualFunc(member.readForm().params, d.form.params, func(written, erased param) bool {
				name, _, _ := strings.Cut(written.typ, " ")
				return hasWord(erased.name, name) || slices.Contains(member.form.generics, name)
			}) {
			return member
		}
	}
	return found
}
