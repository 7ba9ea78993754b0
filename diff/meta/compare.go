package meta

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/content/pkginfo/license"
	"diffpress/content/tree"
	"diffpress/diff"
)

// Compare reads both versions and lists what differs. It never fails: a file that cannot
// be parsed becomes a note, and nothing that it would declare is compared.
func Compare(c *diff.Matching) Comparison {
	result := Comparison{
		OldSize: sizeOf(c.Old), NewSize: sizeOf(c.New), Unreadable: map[string]bool{},
	}
	result.Old = result.read(c.Info[diff.Old], diff.Old)
	result.New = result.read(c.Info[diff.New], diff.New)
	result.Changes = result.changes(diff.VersionSpellings(c.Old.Version, c.New.Version))
	result.Needs = raisedNeeds(c.Info[diff.Old].Needs(), c.Info[diff.New].Needs())
	result.Layout = layout(c, result.New)
	return result
}

// read returns one side's declarations in a fixed order, and notes what could not be read.
func (c *Comparison) read(info *pkginfo.Info, side diff.Side) []pkginfo.Entry {
	declared := info.Declared()
	c.Notes = append(c.Notes, info.Tree().Lacks...)
	for _, fault := range declared.Faults {
		cause, _, _ := strings.Cut(fault.Err.Error(), "\n")
		c.Unreadable[baseName(fault.Path)] = true
		c.Notes = append(c.Notes, fmt.Sprintf("The %s %s could not be read (%s), so what it declares is not compared.",
			side, cmp.Or(fault.Path, "gem specification"), cause))
	}
	entries := slices.Concat(declared.Entries, declaredInCode(info))
	slices.SortFunc(entries, func(a, b pkginfo.Entry) int {
		return cmp.Or(compareKeys(a.Key(), b.Key()),
			cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Value, b.Value))
	})
	return entries
}

func baseName(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }

func sizeOf(t *tree.Tree) Size {
	size := Size{Files: len(t.Files)}
	for _, file := range t.Files {
		size.Bytes += file.Size
	}
	return size
}

// keyOrder puts first what can stop an upgrade, and last what only the package's own developers meet.
var keyOrder = []pkginfo.Key{
	{Kind: pkginfo.Runtime}, {Kind: pkginfo.License}, {Kind: pkginfo.Build}, {Kind: pkginfo.Script, Scope: pkginfo.ForBuild},
	{Kind: pkginfo.Dependency, Scope: pkginfo.ForRuntime}, {Kind: pkginfo.Dependency, Scope: pkginfo.ForPeer}, {Kind: pkginfo.Dependency, Scope: pkginfo.ForOptional},
	{Kind: pkginfo.Command}, {Kind: pkginfo.EntryPoint}, {Kind: pkginfo.Repository},
	{Kind: pkginfo.Dependency, Scope: pkginfo.ForBuild}, {Kind: pkginfo.Dependency, Scope: pkginfo.ForIndirect},
	{Kind: pkginfo.Script}, {Kind: pkginfo.Dependency, Scope: pkginfo.ForDev},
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

// merged joins the entries that share a key, such as one dependency under two markers.
func merged(entries []pkginfo.Entry, unreadable map[string]bool) map[pkginfo.Key]pkginfo.Entry {
	first := map[pkginfo.Key]pkginfo.Entry{}
	values := map[pkginfo.Key][]string{}
	conditions := map[pkginfo.Key][]string{}
	for _, e := range entries {
		if unreadable[baseName(e.Path)] {
			continue
		}
		if values[e.Key()] == nil {
			first[e.Key()] = e
		}
		values[e.Key()] = append(values[e.Key()], e.Value)
		conditions[e.Key()] = append(conditions[e.Key()], e.When)
	}
	for k, e := range first {
		slices.Sort(values[k])
		slices.Sort(conditions[k])
		e.Value = strings.Join(slices.Compact(values[k]), license.Separator)
		e.When = strings.Join(slices.Compact(conditions[k]), "")
		first[k] = e
	}
	return first
}

func (c Comparison) changes(versions []diff.Spelling) (found []Change) {
	old, new := merged(c.Old, c.Unreadable), merged(c.New, c.Unreadable)
	all := maps.Clone(old)
	maps.Copy(all, new)
	for _, k := range slices.SortedFunc(maps.Keys(all), compareKeys) {
		change := Change{k.Kind, k.Scope, k.Name, old[k].Value, new[k].Value, all[k].Path, all[k].Line}
		if old[k].When != new[k].When {
			change.Old, change.New = change.Old+old[k].When, change.New+new[k].When
		}
		differs := change.Old != change.New
		switch k {
		case pkginfo.Key{Kind: pkginfo.License, Name: pkginfo.LicenseText}:
			change, differs = compareLicenseTexts(change, c.Old, c.New)
		case pkginfo.Key{Kind: pkginfo.Repository}: // an address may lead to the release's own tag
			differs = differs && !slices.ContainsFunc(versions, func(v diff.Spelling) bool {
				before, isTag := strings.CutSuffix(change.Old, v.Old)
				return isTag && strings.Contains(before, "/tree/") && before+v.New == change.New
			})
		case pkginfo.Key{Kind: pkginfo.License, Name: pkginfo.LicenseClassifier}: // one that comes or goes only restates the field
			differs = differs && change.Old != "" && change.New != ""
		}
		if differs {
			found = append(found, change)
		}
	}
	return found
}
