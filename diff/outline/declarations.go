package outline

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/role"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// A Declaration is a function, method, class, type or constant whose text differs.
type Declaration struct {
	Name   string `json:"name"`
	Change Change `json:"change"`
	Side   string `json:"side"`
	Line   int    `json:"line"`
	End    int    `json:"-"` // its last line
}

const (
	// Past these sizes a script is taken for a bundle, whose names are its sources'.
	largestScript      = 512 << 10
	largestBuiltScript = 128 << 10 // where its path says that it is built
	// mostEdits is where a release counts as regenerated. A list of every member would then be no guide.
	mostEdits = 20_000
)

// depthToList returns how many levels of members the lists of a comparison have.
func depthToList(c *diff.Comparison) int {
	edits := 0
	for _, change := range c.Changes {
		edits += len(change.Edits)
	}
	if edits > mostEdits {
		return 1
	}
	return syntax.Deepest
}

// declarations lists what differs in one file, in the order of its lines. A class that is added
// or removed stands for its members, and one that stays is listed only for a change outside them.
// Members are read only where the text of their class differs, and down to the given depth.
func declarations(c *diff.Change, files [2]*decl.File, depth int) []Declaration {
	f := cmp.Or(files[diff.New], files[diff.Old])
	if f.Outlined == nil || f.Outlined.IsCompiled(f.Path) || len(c.Edits) == 0 || c.Minified || isBundle(f) {
		return nil
	}
	var modules [2][]*decl.Decl
	for side, f := range files {
		if f != nil {
			modules[side] = []*decl.Decl{f.Module}
		}
	}
	found := differing(modules, "", f.Outlined.Separator, depth)
	if slices.ContainsFunc(files[:], func(f *decl.File) bool { return f != nil && f.Broken }) {
		// What follows the damage was not seen, and would pass for added or removed.
		found = slices.DeleteFunc(found, func(d Declaration) bool { return d.Change != Changed })
	}
	slices.SortStableFunc(found, func(a, b Declaration) int { return cmp.Compare(a.Line, b.Line) })
	return found
}

func isBundle(f *decl.File) bool {
	return f.Language == token.JavaScript && (f.Size > largestScript || f.Size > largestBuiltScript && role.BuildOf(f.Path) != "")
}

func differing(parents [2][]*decl.Decl, prefix, separator string, depth int) (found []Declaration) {
	labels, members := membersByLabel(parents, separator)
	for _, label := range labels {
		old, new := members[label][diff.Old], members[label][diff.New]
		list := func(change Change, side diff.Side, d *decl.Decl) {
			if d.Kind != decl.Variable || mayBeMethod(d) {
				found = append(found, Declaration{prefix + label, change, side.String(), d.File.Line(d.At), d.File.Line(d.End - 1)})
			}
		}
		switch gone, come := decl.Differences(old, new, (*decl.Decl).Text); {
		case new == nil:
			list(Removed, diff.Old, old[0])
		case old == nil:
			list(Added, diff.New, new[0])
		case gone != nil || come != nil:
			var within []Declaration
			if depth > 1 {
				within = differing([2][]*decl.Decl{old, new}, prefix+label+separator, separator, depth-1)
			}
			if within == nil || old[0].HeaderText() != new[0].HeaderText() {
				list(Changed, diff.New, append(come, new[0])[0])
			}
			found = append(found, within...)
		}
	}
	return found
}

func membersByLabel(parents [2][]*decl.Decl, separator string) (labels []string, members map[string][2][]*decl.Decl) {
	members = map[string][2][]*decl.Decl{}
	for side, decls := range parents {
		for _, parent := range decls {
			for _, d := range parent.Open().Members {
				if !isListed(d) {
					continue
				}
				label := labelOf(d, separator)
				named, seen := members[label]
				if !seen {
					labels = append(labels, label)
				}
				named[side] = append(named[side], d)
				members[label] = named
			}
		}
	}
	return labels, members
}

func isListed(d *decl.Decl) bool {
	isMinor := d.Kind == decl.Imported || d.Kind == decl.Field || d.Kind == decl.Impl
	return !isMinor && d.End > 0 && !d.Implied && (d.Target == nil || d.Kind != decl.Module)
}

// mayBeMethod reports whether a script assigns what a call makes, such as app.del = deprecate(...), to a member.
func mayBeMethod(d *decl.Decl) bool { return (d.Owner != nil || d.Outward) && d.Gaps != nil }

// labelOf returns the name under which a file's list shows a declaration.
func labelOf(d *decl.Decl, separator string) string {
	name := d.Name
	if d.Kind == decl.Constructor {
		name = d.File.Cursor().PieceAt(d.At).Text
	}
	if d.Owner == nil {
		return name
	}
	return strings.Join(d.Owner, separator) + separator + name
}
