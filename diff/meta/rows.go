package meta

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/content/pkginfo/license"
	"diffpress/diff"
	"diffpress/diff/lines"
)

// keyOrder puts first what can stop an upgrade, and last what only the package's own developers meet.
var keyOrder = []pkginfo.Key{
	{Kind: pkginfo.Runtime},
	{Kind: pkginfo.License},
	{Kind: pkginfo.Build},
	{Kind: pkginfo.Script, Scope: pkginfo.ForBuild},
	{Kind: pkginfo.Dependency, Scope: pkginfo.ForRuntime},
	{Kind: pkginfo.Dependency, Scope: pkginfo.ForBundled},
	{Kind: pkginfo.Dependency, Scope: pkginfo.ForPeer},
	{Kind: pkginfo.Dependency, Scope: pkginfo.ForOptional},
	{Kind: pkginfo.Command},
	{Kind: pkginfo.EntryPoint},
	{Kind: pkginfo.Feature},
	{Kind: pkginfo.Repository},
	{Kind: pkginfo.Dependency, Scope: pkginfo.ForBuild},
	{Kind: pkginfo.Field},
	{Kind: pkginfo.Dependency, Scope: pkginfo.ForIndirect},
	{Kind: pkginfo.Script},
	{Kind: pkginfo.Dependency, Scope: pkginfo.ForDev},
}

func rank(k pkginfo.Key) int {
	if k.Kind == pkginfo.Script && slices.Contains(pkginfo.InstallEvents, k.Name) {
		k.Scope = pkginfo.ForBuild
	}
	return slices.Index(keyOrder, pkginfo.Key{Kind: k.Kind, Scope: k.Scope})
}

func compareKeys(k, other pkginfo.Key) int {
	return cmp.Or(rank(k)-rank(other), cmp.Compare(k.Name, other.Name))
}

// A declaration is the entries of one version that share a key, such as one dependency under two markers.
type declaration []pkginfo.Entry

func byKey(entries []pkginfo.Entry, unreadable map[string]bool) map[pkginfo.Key]declaration {
	declarations := map[pkginfo.Key]declaration{}
	for _, e := range entries {
		if !unreadable[baseName(e.Path)] {
			declarations[e.Key()] = append(declarations[e.Key()], e)
		}
	}
	return declarations
}

func (d declaration) value() string {
	return d.joined(license.Separator, func(e pkginfo.Entry) string { return e.Value })
}

func (d declaration) when() string {
	return d.joined("", func(e pkginfo.Entry) string { return e.When })
}

func (d declaration) joined(separator string, part func(pkginfo.Entry) string) string {
	var parts []string
	for _, e := range d {
		parts = append(parts, part(e))
	}
	slices.Sort(parts)
	return strings.Join(slices.Compact(parts), separator)
}

// newChange sets two declarations side by side. One of them may be empty.
func newChange(key pkginfo.Key, old, new declaration) Change {
	c := Change{Kind: key.Kind, Scope: key.Scope, Name: key.Name, Old: old.value(), New: new.value()}
	if old.when() != new.when() {
		c.Old += old.when()
		c.New += new.when()
	}
	c.declared = [...]declaration{old, new}
	side := diff.New
	if new == nil {
		side = diff.Old
	}
	first := c.declared[side][0]
	c.Place = diff.Place{Path: first.Path, Line: first.Line}
	if first.Line > 0 {
		c.Side = side.String()
	}
	return c
}

// changes lists the declarations that differ. A new dependency has no old version, so its
// lesser fields would all be rows and say nothing.
func (c Comparison) changes(versions []diff.Spelling, isFirst bool) (found []Change) {
	old, new := byKey(c.Old, c.Unreadable), byKey(c.New, c.Unreadable)
	all := maps.Clone(old)
	maps.Copy(all, new)
	for _, key := range slices.SortedFunc(maps.Keys(all), compareKeys) {
		change := newChange(key, old[key], new[key])
		differs := change.Old != change.New
		switch {
		case key.Kind == pkginfo.License:
			change, differs = c.compareLicenses(change)
		case key.Kind == pkginfo.Repository && key.Name == "": // an address may lead to the release's own tag
			differs = differs && !(strings.Contains(change.Old, "/tree/") && differInVersion(change, versions))
		case key.Kind == pkginfo.Feature:
			differs = differs && !isFirst
		case key.Kind == pkginfo.Field:
			differs = differs && !isFirst && !differInVersion(change, versions)
			change.Old, change.New = aroundDifference(change.Old, change.New)
		}
		if differs {
			found = append(found, change)
		}
	}
	return joinMoves(found)
}

// differInVersion reports whether a value only follows the package's own version.
func differInVersion(c Change, versions []diff.Spelling) bool {
	return slices.ContainsFunc(versions, func(v diff.Spelling) bool { return strings.ReplaceAll(c.Old, v.Old, v.New) == c.New })
}

// aroundDifference cuts two long values down to where they differ.
func aroundDifference(old, new string) (string, string) {
	const longest, context = 200, 40
	if max(len(old), len(new)) <= longest {
		return old, new
	}
	head, tail := lines.SharedEnds(old, new)
	cut := func(value string) string {
		if tail > context {
			value = value[:len(value)-tail+context] + "…"
		}
		if head > context {
			value = "…" + value[head-context:]
		}
		return pkginfo.Abridged(strings.ToValidUTF8(value, ""))
	}
	return cut(old), cut(new)
}

// joinMoves makes one row of a dependency that left one scope and entered another. The row
// stays where the earlier of the two stood, since that scope bears more on a dependent.
func joinMoves(changes []Change) (joined []Change) {
	type half struct {
		name    string
		isAdded bool
	}
	unpaired := map[half]int{} // indexes in joined
	for _, c := range changes {
		if c.Kind != pkginfo.Dependency || c.Old != "" && c.New != "" {
			joined = append(joined, c)
			continue
		}
		own := half{c.Name, c.Old == ""}
		other := half{c.Name, !own.isAdded}
		if at, found := unpaired[other]; found {
			joined[at] = move(joined[at], c)
			delete(unpaired, other)
			continue
		}
		if _, found := unpaired[own]; !found {
			unpaired[own] = len(joined)
		}
		joined = append(joined, c)
	}
	return joined
}

func move(first, second Change) Change {
	removed, added := first, second
	if first.Old == "" {
		removed, added = second, first
	}
	c := newChange(pkginfo.Key{Kind: first.Kind, Scope: first.Scope, Name: first.Name}, removed.declared[diff.Old], added.declared[diff.New])
	c.OldScope, c.NewScope = removed.Scope, added.Scope
	c.Old = string(removed.Scope) + ": " + c.Old
	c.New = string(added.Scope) + ": " + c.New
	return c
}
