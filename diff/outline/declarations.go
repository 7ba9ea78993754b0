package outline

import (
	"cmp"
	"slices"

	"diffpress/diff"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

const (
	// Past these sizes a script is taken for a bundle, whose names are its sources'.
	largestScript      = 512 << 10
	largestBuiltScript = 128 << 10 // where its path says that it is built
	// mostEdits is where a release counts as regenerated. A list of every member would then be no guide.
	mostEdits = 20_000
)

// declarations lists what differs in one file, in the order of its lines. A class that is added
// or removed stands for its members, and one that stays is listed only for a change outside them.
// Members are read only where the text of their class differs, and down to the given depth.
func declarations(c *diff.Change, files [2]*file, depth int) []Declaration {
	f := cmp.Or(files[diff.New], files[diff.Old])
	if f.language == nil || len(c.Edits) == 0 || c.Minified || f.isBundle() {
		return nil
	}
	var modules [2][]*decl
	for side, f := range files {
		if f != nil {
			modules[side] = []*decl{f.module}
		}
	}
	found := f.language.differing(modules, "", depth)
	if slices.ContainsFunc(files[:], func(f *file) bool { return f != nil && f.Broken }) {
		// What follows the damage was not seen, and would pass for added or removed.
		found = slices.DeleteFunc(found, func(d Declaration) bool { return d.Change != Changed })
	}
	slices.SortStableFunc(found, func(a, b Declaration) int { return cmp.Compare(a.Line, b.Line) })
	return found
}

func (f *file) isBundle() bool {
	return f.lexer == token.JavaScript && (f.Size > largestScript || f.Size > largestBuiltScript && role.BuildOf(f.Path) != "")
}

// mayBeMethod reports whether a script assigns what a call makes, such as app.del = deprecate(...), to a member.
func (d *decl) mayBeMethod() bool { return (d.owner != nil || d.outward) && d.gaps != nil }

func (l *language) differing(parents [2][]*decl, prefix string, depth int) (found []Declaration) {
	var labels []string
	members := map[string][2][]*decl{}
	for side, decls := range parents {
		for _, parent := range decls {
			for _, d := range parent.open().members {
				if d.kind == imported || d.kind == field || d.end == 0 || d.target != nil && d.kind == module {
					continue
				}
				label := d.label(l)
				named, seen := members[label]
				if !seen {
					labels = append(labels, label)
				}
				named[side] = append(named[side], d)
				members[label] = named
			}
		}
	}
	for _, label := range labels {
		old, new := members[label][diff.Old], members[label][diff.New]
		list := func(change Change, side diff.Side, d *decl) {
			if d.kind != variable || d.mayBeMethod() {
				found = append(found, Declaration{prefix + label, change, side.String(), d.file.line(d.at)})
			}
		}
		switch gone, come := differences(old, new, (*decl).text); {
		case new == nil:
			list(Removed, diff.Old, old[0])
		case old == nil:
			list(Added, diff.New, new[0])
		case gone != nil || come != nil:
			var within []Declaration
			if depth > 1 {
				within = l.differing([2][]*decl{old, new}, prefix+label+l.separator, depth-1)
			}
			if within == nil || old[0].headText() != new[0].headText() {
				list(Changed, diff.New, append(come, new[0])[0])
			}
			found = append(found, within...)
		}
	}
	return found
}

// differences returns the items of each side whose key the other lacks.
func differences[T any](old, new []T, key func(T) string) (gone, come []T) {
	if len(old) == 1 && len(new) == 1 && key(old[0]) == key(new[0]) {
		return nil, nil
	}
	without := func(decls, others []T) (left []T) {
		keys := make(map[string]bool, len(others))
		for _, other := range others {
			keys[key(other)] = true
		}
		for _, d := range decls {
			if !keys[key(d)] {
				left = append(left, d)
			}
		}
		return left
	}
	return without(old, new), without(new, old)
}
