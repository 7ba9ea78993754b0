package python

import (
	"cmp"
	"strings"

	"diffpress/diff/imports"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

func readStatement(parent *decl.Decl, s syntax.Run, most decl.Access) {
	f := parent.File
	switch {
	case s.At(0).Is("import", "from"):
		readImport(parent, s, most)
	case s.Starts("__all__"):
		readAll(parent, s)
	case s.Starts("del"):
		const reach = 500 // declarations, so that many such statements stay linear
		for _, member := range parent.Members[max(0, len(parent.Members)-reach):] {
			if s.Has(member.Name) {
				member.Access = decl.Hidden
			}
		}
	case s.At(0).Is("globals", "setattr", "exec") || s.Starts("sys", ".", "modules") && s.Has("="):
		parent.AddGap(decl.Computed, "names that are set at run time", f.TextOf(s))
	case s.Starts("__getattr__") && s.Has("="):
		parent.AddGap(decl.Computed, "what __getattr__ returns", f.TextOf(s))
	case s.Starts("type") && s.At(1).IsWord():
		parent.Declare(decl.Alias, min(most, accessOf(s[1].Text)), s, s[1])
	case s.Has("=") || s.At(1).Is(":"):
		readAssignment(parent, s, most)
	case parent.Kind == decl.Module && mayAddNames(s):
		parent.AddGap(decl.Opaque, "what a call adds", f.TextOf(s))
	}
}

// mayAddNames reports whether a call is given its module, or is named as those for lazy imports and old names are.
func mayAddNames(s syntax.Run) bool {
	return syntax.Opens(s.Last(), '(') && (token.ContainsAny(s.Last().Text, "globals()", "(__name__,") ||
		token.ContainsAny(s.At(len(s)-2).Text, "lazy", "alias", "deprecat"))
}

func readAssignment(parent *decl.Decl, s syntax.Run, most decl.Access) {
	parts := s.Split("=")
	for i, targets := range parts {
		if i > 0 && i == len(parts)-1 || targets.Has("lambda") {
			break
		}
		names, _ := targets.Cut(":")
		if len(names) == 1 && names[0].Nesting() > 0 {
			names = parent.File.Inside(names[0])
		}
		for _, name := range names.Split(",") {
			if len(name) != 1 || !name[0].IsWord() || name[0].Kind == token.Keyword {
				continue
			}
			d := parent.Declare(decl.Variable, min(most, accessOf(name[0].Text)), s, name[0])
			d.HeadEnd = targets.End()
			if parent.Kind == decl.Class {
				d.Kind = decl.Field
				d.Required = targets.Has(":") && needsValue(s)
			} else if decl.IsUpper(d.Name) {
				d.Kind = decl.Constant
			}
			if len(parts) > 1 {
				assign(d, parts[len(parts)-1])
			}
		}
	}
}

func assign(d *decl.Decl, value syntax.Run) {
	if path, rest := value.Path("."); path != nil && len(rest) == 0 && value[0].Kind != token.Keyword {
		d.Target = &decl.Ref{Path: path}
	} else {
		d.AddGap(decl.Opaque, "the value of "+d.Name, d.Text())
	}
}

// readImport binds imported names. They are public where a package gathers its own
// modules' names, and where "as" repeats the name.
func readImport(parent *decl.Decl, s syntax.Run, most decl.Access) {
	f := parent.File
	for _, one := range imports.Python(f.Reader, s) {
		isGathered := s.Starts("from") && gathers(f, one.Module)
		if one.Star {
			access := min(most, decl.PublicIf(isGathered, decl.Hidden))
			parent.Bases = append(parent.Bases, decl.Ref{Module: one.Module, Access: access})
			continue
		}
		target := decl.Ref{Module: one.Module, Path: one.Path}
		if one.Outer {
			target.Module = one.Name.Text
		}
		isExport := isGathered || one.Renamed && one.Name.Text == one.Item[0].Text
		parent.Refer(min(most, accessOf(one.Name.Text), decl.PublicIf(isExport, decl.Hidden)), one.Item, one.Name, target)
	}
}

func gathers(f *decl.File, from string) bool {
	top, _, _ := strings.Cut(from, ".")
	return strings.Contains(f.Path, "/__init__.") && from != "" && (top == "" || decl.HasWord(f.Path, top))
}

// readAll adds to the list of public names. The empty name marks a list that is computed.
func readAll(m *decl.Decl, s syntax.Run) {
	if m.Listed == nil {
		m.Listed = map[string]bool{}
	}
	value := s.From(s.Find(func(p token.Piece) bool { return p.Is("=") || syntax.Opens(p, '(') }))
	for p := range m.File.Cursor().Pieces(value.Start(), value.End()) {
		if p.IsQuoted() {
			m.Listed[cmp.Or(p.Text, "_")] = !s.Has("remove")
		} else if p.IsWord() && !p.Is("sorted", "list", "tuple") {
			m.Listed[""] = false
			m.AddGap(decl.Computed, "a computed __all__", m.File.TextOf(s))
			return
		}
	}
}
