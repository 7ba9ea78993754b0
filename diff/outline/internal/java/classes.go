package java

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/view/classfile"
)

// longestListing bounds the work on one class file.
const longestListing = 64 << 20

// chooseClasses returns the releases of the class files, if both sides have any: those are what users link against.
func chooseClasses(sources [2]*decl.Release) [2]*decl.Release {
	var trees [2]*tree.Tree
	for side, r := range sources {
		trees[side] = r.Tree
		if r.Companion != nil {
			trees[side] = r.Companion
		}
		if !slices.ContainsFunc(trees[side].Files, func(f *tree.File) bool { return path.Ext(f.Path) == ".class" }) {
			return sources
		}
	}
	classes := decl.NewReleases(&diff.Comparison{Old: trees[diff.Old], New: trees[diff.New]})
	for side, r := range classes {
		r.State = sources[side]
		r.Language = sources[side].Language
		for _, stored := range r.Files {
			twin := classes[1-side].File(stored.Path)
			if path.Ext(stored.Path) != ".class" || twin != nil && twin.SHA256 == stored.SHA256 {
				continue
			}
			holder := classes[diff.New]
			if twin == nil {
				holder = r
			}
			f := decl.NewFile(stored, r.Language)
			f.Reported = f.Path
			if holder.Tree == sources[holder.Side].Companion {
				f.Reported = holder.Release.File + "!/" + f.Path
			}
			r.AddChanged(stored, f)
		}
	}
	return classes
}

// classOf returns a class file as it was parsed, or nil.
func classOf(f *decl.File) *classfile.Class {
	parsed, _ := f.Module.Open().Syntax.(*classfile.Class)
	return parsed
}

// A member is the syntax of a compiled class, field or method.
type member struct {
	*classfile.Declaration
	flags classfile.Flags // as its source gave them
	class *classfile.Class
}

// readClassFile gives a module its one class. A nested class has a file of its own.
func readClassFile(m *decl.Decl) {
	f := m.File
	parsed, err := classfile.Declarations(f.Data, longestListing)
	f.Broken = err != nil
	if f.Broken {
		return
	}
	m.Syntax = parsed
	flags := parsed.Flags &^ superFlag
	for _, nested := range parsed.Nested {
		if nested.Name == parsed.Name {
			flags = nested.Flags
		}
	}
	c := addCompiled(m, decl.Class, strings.TrimSuffix(path.Base(f.Path), ".class"), &member{&parsed.Declaration, flags, parsed})
	c.Detail += parsed.Super + strings.Join(parsed.Interfaces, " ")
	c.Sealed = flags&classfile.Final != 0 || parsed.IsSealed
	addBase(c, dotted(parsed.Super), false)
	for _, base := range parsed.Interfaces {
		addBase(c, dotted(base), flags&classfile.Abstract == 0)
	}
	for i := range parsed.Fields {
		field := &parsed.Fields[i]
		addCompiled(c, decl.Field, field.Name, &member{field, field.Flags, parsed})
	}
	for i := range parsed.Methods {
		method := &parsed.Methods[i]
		d := addCompiled(c, decl.Function, method.Name, &member{method, method.Flags, parsed})
		d.Access = methodAccess(d.Access, d.Name)
		d.Required = method.Flags&classfile.Abstract != 0 && !method.HasDefault
		if d.Name == "<init>" {
			d.Kind = decl.Constructor
			d.Name = ""
		}
	}
	sealIfUnbuilt(c)
}

// superFlag is set on every class, and says nothing of its source.
const superFlag classfile.Flags = 0x20

func dotted(name string) string { return strings.ReplaceAll(name, "/", ".") }

func addCompiled(parent *decl.Decl, k decl.Kind, name string, m *member) *decl.Decl {
	isVisible := m.flags&classfile.Public != 0 || m.flags&classfile.Protected != 0 && !parent.Sealed
	d := &decl.Decl{Name: name, Kind: k, Access: decl.PublicIf(isVisible, decl.Private), At: len(parent.Members), Syntax: m}
	if m.flags&classfile.Synthetic != 0 { // a bridge keeps an older signature working
		d.Access = min(d.Access, decl.Hidden)
	}
	if isVisible {
		d.Deprecated = slices.Contains(m.Annotations, "java/lang/Deprecated")
		d.Detail = strconv.Itoa(int(m.flags)) + m.Descriptor + m.Declaration.Signature +
			strings.Join(m.Throws, " ") + "@" + strings.Join(m.Annotations, " ")
	}
	return parent.Add(d)
}

// locate prefers the declaration that a compiled one was made from, if its file is among the changed ones.
func locate(r *decl.Release, d *decl.Decl) (*decl.Decl, int) {
	if source := sourceOf(r.State.(*decl.Release), d); source != nil {
		return source, 0
	}
	return d, listingLine(d)
}

// listingLine returns where the view of its class file has a declaration, or 0 if there is no view.
func listingLine(d *decl.Decl) int {
	class := classOf(d.File)
	if class == nil {
		return 0
	}
	if class.Line == 0 {
		class.Line = -1
		if listed, err := classfile.Parse(d.File.Data, longestListing); err == nil {
			class = listed
			d.File.Module.Syntax = listed
		}
	}
	switch {
	case d.Kind == decl.Class || d.Kind == decl.Module:
		return max(0, class.Line)
	case d.At < len(class.Fields):
		return class.Fields[d.At].Line
	}
	return class.Methods[d.At-len(class.Fields)].Line
}

func sourceOf(sources *decl.Release, d *decl.Decl) *decl.Decl {
	nesting := strings.Split(strings.TrimSuffix(d.File.Path, ".class"), "$")
	found := sources.ModuleAt(nesting[0] + ".java")
	if found == nil || found.File.Changed == nil {
		return nil
	}
	nesting[0] = path.Base(nesting[0])
	for _, name := range nesting {
		found = classIn(found, name)
		if found == nil {
			return nil
		}
	}
	compiled, isCompiled := d.Syntax.(*member)
	if d.Kind == decl.Class || !isCompiled {
		return found
	}
	erased, _ := classfile.Types(compiled.Descriptor)
	for _, candidate := range found.Open().Members {
		if candidate.Name != d.Name || candidate.End == 0 || candidate.Kind == decl.Class {
			continue
		}
		params := sourceHeader(&header.Context{Decl: candidate}).Params
		if slices.EqualFunc(params, erased, func(p header.Param, erased string) bool {
			written := strings.TrimRight(erase(p.Type), "[]")
			return written == "" || decl.HasWord(strings.ReplaceAll(erased, "$", "."), written)
		}) {
			return candidate
		}
	}
	return found
}
