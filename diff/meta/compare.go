package meta

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff"
)

// Compare reads both versions and lists what differs. It never fails: a file that cannot
// be parsed becomes a note, and nothing that it would declare is compared.
func Compare(c *diff.Matching) Comparison {
	result := Comparison{
		OldSize: sizeOf(c.Old), NewSize: sizeOf(c.New), Unreadable: map[string]bool{},
	}
	var unread [2][]string
	result.Old, unread[diff.Old] = result.read(c.Info[diff.Old], diff.Old)
	result.New, unread[diff.New] = result.read(c.Info[diff.New], diff.New)
	result.Changes = result.changes(diff.VersionSpellings(c.Old.Version, c.New.Version), len(c.Old.Files) == 0)
	result.Notes = append(result.Notes, unreadNotes(unread[diff.Old], unread[diff.New])...)
	result.Needs = raisedNeeds(c.Info[diff.Old].Needs(), c.Info[diff.New].Needs())
	result.Layout = layout(c, result.New)
	return result
}

// read returns one side's declarations in a fixed order, and the parts that are not read. It notes a file's faults.
func (c *Comparison) read(info *pkginfo.Info, side diff.Side) (entries []pkginfo.Entry, unread []string) {
	declared := info.Declared()
	c.Notes = append(c.Notes, info.Tree().Lacks...)
	for _, fault := range declared.Faults {
		cause, _, _ := strings.Cut(fault.Err.Error(), "\n")
		c.Unreadable[baseName(fault.Path)] = true
		c.Notes = append(c.Notes, fmt.Sprintf("The %s %s could not be read (%s), so what it declares is not compared.",
			side, cmp.Or(fault.Path, "gem specification"), cause))
	}
	inCode, computed := declaredInCode(info)
	entries = slices.Concat(declared.Entries, inCode)
	slices.SortFunc(entries, func(a, b pkginfo.Entry) int {
		return cmp.Or(compareKeys(a.Key(), b.Key()),
			cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Value, b.Value))
	})
	return entries, slices.Concat(declared.Unread, computed)
}

// unreadNotes names a side only where the two differ.
func unreadNotes(old, new []string) (notes []string) {
	for _, what := range old {
		if !slices.Contains(new, what) {
			notes = append(notes, "Not read in the old version: "+what+".")
		}
	}
	for _, what := range new {
		if slices.Contains(old, what) {
			notes = append(notes, "Not read: "+what+".")
		} else {
			notes = append(notes, "Not read in the new version: "+what+".")
		}
	}
	return notes
}

func baseName(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }

func sizeOf(t *tree.Tree) Size {
	size := Size{Files: len(t.Files)}
	for _, file := range t.Files {
		size.Bytes += file.Size
	}
	return size
}
