package markdown

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/phrase"
	"diffpress/diff/report"
)

// abstractFiles is how many files of logic a summary describes one by one.
const abstractFiles = 25

// addFiles says where the changes lie that the excerpts do not show: for logic a line a file, with its
// declarations and the largest first, and for the rest a line a kind.
func (a *Abstract) addFiles(r *report.Report, shown map[*report.File]bool) {
	var logic []*report.File
	kinds := []string{"More logic", "Deleted", "Binary", "Not compared", "Mode changed", "Builds", "Types", "Data", "Tests", "Docs"}
	others := map[string]*Names{}
	for _, kind := range kinds {
		others[kind] = &Names{}
	}
	for _, i := range r.ReadingOrder {
		f := r.Files[i]
		if kind := kindOf(f); kind == "Logic" {
			logic = append(logic, f)
		} else if kind != "" && !shown[f] && !isManifest(r, f) {
			others[kind].add(f.Path())
		}
	}
	// Short logic speaks for itself.
	if a.MoreLines > 0 {
		slices.SortStableFunc(logic, func(a, b *report.File) int { return b.CodeByKind.Logic - a.CodeByKind.Logic })
		for i, f := range logic {
			if i < abstractFiles {
				a.Files = append(a.Files, describeLogic(f))
			} else {
				others["More logic"].add(f.Path())
			}
		}
	}
	var rest []string
	for _, kind := range kinds {
		if list := others[kind]; list.Count > 0 {
			rest = append(rest, kind+": "+names(list.First[:min(list.Count, 3)], list.Count))
		}
	}
	if rest != nil {
		a.Files = slices.Insert(a.Files, min(len(a.Files), 2), strings.Join(rest, ". "))
	}
}

func kindOf(f *report.File) string {
	switch {
	case f.CodeByKind.Logic > 0 && f.Build == nil:
		return "Logic"
	case f.Status == diff.Deleted && f.Kind != report.Test && f.Kind != report.Doc:
		return "Deleted"
	case f.Binary && !f.SameContent() && f.Opened == "":
		return "Binary"
	case f.NotCompared != "":
		return "Not compared"
	case f.ModeChanged():
		return "Mode changed"
	case f.ToReadByKind.Total() == 0:
		return ""
	}
	return map[report.Kind]string{
		report.BuildFile: "Builds", report.Types: "Types", report.Data: "Data", report.Test: "Tests", report.Doc: "Docs",
	}[f.Kind]
}

func describeLogic(f *report.File) string {
	about := phrase.Count(f.CodeByKind.Logic, "line")
	if f.Status == diff.Added {
		about = "new, " + about
	}
	var declared Names
	for _, d := range f.Declarations {
		declared.add(cmp.Or(map[string]string{"added": "+", "removed": "−"}[string(d.Change)], "") + d.Name)
	}
	return strings.TrimSuffix(codeSpan(clip(f.Path(), 0))+" ("+about+"): "+declared.String(), ": ")
}
