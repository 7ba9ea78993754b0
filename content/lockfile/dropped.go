package lockfile

import (
	"slices"
	"strings"
)

// This file tells a package that is removed from one that only loses its entry, and that the installer then resolves
// anew. npm's family has demands for that. uv, Poetry and PDM install nothing for a need that has no entry.

// unlockedNeeds returns a remark for each need that no entry answers. A file may rightly lack one, such as another
// platform's gem, so it counts only if the older state had it.
func unlockedNeeds(entries []dependency) (remarks []dependency) {
	locked := lockedNodes(entries)
	for _, d := range entries {
		for _, node := range d.needs {
			if name, _, _ := strings.Cut(node, " "); !locked[node] && name != "" {
				const reason = "its entry is gone, though the lock file says that it is still needed"
				remarks = append(remarks, newRemark(name, lapse, reason, node))
			}
		}
	}
	return remarks
}

// listUnpinned lists each requirement that is gone while a release that needed it stays. Such a file only says what
// needs a requirement beside that requirement. With hashes, pip would refuse what it does not hold.
func (c *comparison) listUnpinned(old, new []dependency) {
	held := holdingsOf(new)
	before := holdingsOf(old)
	stays := func(name string) bool {
		return len(held[name]) > 0 && len(held[name][0].Pins) == 0 && len(before[name]) > 0 &&
			held[name][0].identity() == before[name][0].identity()
	}
	for _, d := range old {
		if at := slices.IndexFunc(d.dependents, stays); at >= 0 && len(held[d.Package.Name]) == 0 {
			reason := "its pin is gone, and pip takes any version if " + Quote(d.dependents[at]) + " still needs it"
			c.list(Notice, reason, nil, d)
		}
	}
}
