package markdown

import (
	"slices"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/meta"
	"diffpress/diff/report"
)

// A Metadata is a summary's share of how the declarations changed.
type Metadata struct {
	Changes []meta.Change // most important first
	More    int
	Notes   []string

	// These take a line each.
	Siblings, Development, Scripts Names
}

// Names are the first few of some number.
type Names struct {
	First []string
	Count int
}

func (n *Names) add(name string) {
	n.Count++
	if len(n.First) < abstractNames {
		n.First = append(n.First, clip(name, 0))
	}
}

func (n Names) String() string { return names(n.First, n.Count) }

func newMetadata(r *report.Report) Metadata {
	m := Metadata{Notes: visible(r.Metadata.Notes)}
	for _, c := range r.Metadata.Changes {
		switch from := differenceStart(c.Old, c.New); {
		case c.Scope == pkginfo.ForDev:
			m.Development.add(c.Name)
		case isSiblingPin(c, &r.Summary):
			m.Siblings.add(c.Name)
		case c.Kind == pkginfo.Script && !slices.ContainsFunc(pkginfo.InstallScripts(slices.Concat(r.Metadata.Old, r.Metadata.New)),
			func(e pkginfo.Entry) bool { return e.Name == c.Name }):
			m.Scripts.add(c.Name)
		case len(m.Changes) == abstractChanges:
			m.More++
		default:
			m.Changes = append(m.Changes, meta.Change{
				Kind: c.Kind, Scope: c.Scope, Name: clip(c.Name, 0), Old: clip(c.Old, from), New: clip(c.New, from),
			})
		}
	}
	return m
}

// isSiblingPin reports whether a dependency only follows the package's own version.
func isSiblingPin(c meta.Change, s *report.Summary) bool {
	return c.Kind == pkginfo.Dependency && s.From.Version != "" && strings.Contains(c.Old, s.From.Version) &&
		strings.Replace(c.Old, s.From.Version, s.To.Version, 1) == c.New
}

func (a account) metadata() {
	m := a.Abstract.Metadata
	list := a.list("Dependencies and metadata", "metadata change")
	list.missing = m.More
	for _, note := range m.Notes {
		list.share(signalWeight, 1, "- "+sentence(note)+"\n")
	}
	for _, c := range m.Changes {
		list.share(usualWeight, 1, "- "+changeLine(c)+a.whereCompared(c)+"\n")
	}
	for _, group := range []struct {
		label string
		Names
	}{{"Pinned to the same version", m.Siblings}, {"Dev dependencies", m.Development}, {"Other scripts", m.Scripts}} {
		if group.Count > 0 && (a.alone || !isNothing(a.From)) {
			list.share(usualWeight, 1, "- "+group.label+": "+group.String()+"\n")
		}
	}
	if a.alone && len(list.children) == 0 {
		list.add(forHeadline, "No dependency, script, command, runtime, licence or repository changed.\n")
	}
}

// whereCompared says of a dependency that is new to a package whether this summary covers its code.
func (a account) whereCompared(c meta.Change) string {
	eco := a.Package.Ecosystem
	wanted := tree.Package{Ecosystem: eco, Name: eco.Normalize(c.Name)}
	switch {
	case c.Kind != pkginfo.Dependency || c.Old != "" || c.Scope != pkginfo.ForRuntime:
		return ""
	case slices.ContainsFunc(a.summary.Pairs, func(e finding.Pair) bool { return e.Package == wanted && e.Failure == nil }):
		return " (in the table too)"
	}
	return " (not compared here)"
}

func changeLine(c meta.Change) string {
	subject := c.Label()
	if c.Name != "" {
		subject += " " + codeSpan(c.Name)
	}
	switch {
	case c.Old == "":
		return "Added " + subject + ": " + codeSpan(c.New)
	case c.New == "":
		return "Removed " + subject + ": " + codeSpan(c.Old)
	}
	return "Changed " + subject + ": " + codeSpan(c.Old) + " → " + codeSpan(c.New)
}
