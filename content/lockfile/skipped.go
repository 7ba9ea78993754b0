package lockfile

import "slices"

// listSkipped lists a package's new entries that cannot be compared. What each takes the place of decides its level.
func (c *comparison) listSkipped(old, gone, skipped []dependency) {
	if len(skipped) == 0 {
		return
	}
	wasPinned := slices.ContainsFunc(gone, func(d dependency) bool { return d.isComparable() })
	wasElsewhere := slices.ContainsFunc(gone, func(d dependency) bool { return d.level != "" || d.Skip == "" })
	wasFolder := !slices.ContainsFunc(gone, func(d dependency) bool { return d.Source.Kind != folder })
	known := map[string]bool{}
	for _, d := range old {
		known[d.Skip] = true
	}
	before := digestOf(spell(gone...), "")
	var forerunner dependency
	if len(gone) > 0 {
		forerunner = gone[len(gone)-1]
	}
	for _, d := range skipped {
		level := d.level
		reason := d.Skip
		switch {
		case d.floating && wasPinned:
			level = High
			reason = "it was pinned, and now " + reason
		case d.level == "" && wasFolder: // the same code, which the file now calls a workspace
		case d.Source.Kind == folder && wasElsewhere && d.level != High:
			level = High
			reason = "it now comes from a local path, in place of the earlier source"
		case d.routine && known[d.Skip]:
			level = Notice
		}
		if level != "" {
			c.add(d, level, reason, digestOf(before, spell(d)))
		}
		if level != High {
			c.compareFields(forerunner, d, false)
		}
	}
}

// compareCarried handles a package that ships inside others. Their reports show it, if they have any.
func (c *comparison) compareCarried(old, new []dependency) {
	known := byIdentity(old)
	for _, d := range new {
		if before, stays := known[d.identity()]; stays {
			c.compareFields(before, d, false)
		} else if !c.arrived[d.carrier] {
			c.list(Notice, d.Skip, old[:min(len(old), 1)], d)
		}
	}
}
