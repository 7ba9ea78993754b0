package markdown

import (
	"slices"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/diff/meta"
	"diffpress/diff/report"
)

// newMetadata words the changed declarations, the most important first. Those that
// do not bear on a user of the package take one item for each sort.
func newMetadata(r *report.Report) (e Excerpt) {
	for _, note := range r.Metadata.Notes {
		e.add(func() string { return sentence(note) })
	}
	atInstall := pkginfo.InstallScripts(slices.Concat(r.Metadata.Old, r.Metadata.New))
	var siblings, development, scripts, features, fields []string
	for _, c := range r.Metadata.Changes {
		switch {
		case c.Scope == pkginfo.ForDev:
			development = append(development, c.Name)
		case c.Kind == pkginfo.Feature && c.Name != "default":
			features = append(features, c.Name)
		case c.Kind == pkginfo.Field:
			fields = append(fields, c.Name)
		case isSiblingPin(c, &r.Summary):
			siblings = append(siblings, c.Name)
		case c.Kind == pkginfo.Script && !slices.ContainsFunc(atInstall, func(e pkginfo.Entry) bool { return e.Name == c.Name }):
			scripts = append(scripts, c.Name)
		default:
			e.add(func() string { return changeLine(c) })
		}
	}
	for _, sort := range []struct {
		label string
		names []string
	}{
		{"Changed features", features},
		{"Other changed fields", fields},
		{"Dependencies released together with it", siblings},
		{"Its own development dependencies", development},
		{"Scripts that installing does not run", scripts},
	} {
		if sort.names != nil {
			e.add(func() string { return sort.label + ": " + firstNames(sort.names) })
		}
	}
	return e
}

// isSiblingPin reports whether a dependency only follows the package's own version.
func isSiblingPin(c meta.Change, s *report.Summary) bool {
	return c.Kind == pkginfo.Dependency && s.From.Version != "" && strings.Contains(c.Old, s.From.Version) &&
		strings.Replace(c.Old, s.From.Version, s.To.Version, 1) == c.New
}

func changeLine(c meta.Change) string {
	subject := c.Label()
	if c.Name != "" {
		subject += " " + codeSpan(clip(c.Name))
	}
	switch {
	case c.Old == "":
		return "Added " + subject + ": " + codeSpan(clip(c.New))
	case c.New == "":
		return "Removed " + subject + ": " + codeSpan(clip(c.Old))
	}
	return "Changed " + subject + ": " + codeSpan(clip(trimShared(c.Old, c.New))) + " → " + codeSpan(clip(trimShared(c.New, c.Old)))
}

func (a account) metadata() {
	a.addExcerpt("Dependencies and metadata", noun{"item of metadata", "items of metadata"}, a.abstract.Metadata, forRest, 0)
}
