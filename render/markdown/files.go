package markdown

import (
	"slices"

	"diffpress/diff"
	"diffpress/diff/report"
)

// otherFiles names the changes that no count of lines tells of, with a line for each sort.
func otherFiles(r *report.Report) (items []string) {
	isShipped := func(f *report.File) bool { return f.Kind != report.Test && f.Kind != report.Doc }
	for _, sort := range []struct {
		label string
		has   func(*report.File) bool
	}{
		{"Deleted", func(f *report.File) bool { return f.Status == diff.Deleted && isShipped(f) }},
		{"Renamed", func(f *report.File) bool { return f.Moved() && isShipped(f) }},
		{"Binary", func(f *report.File) bool { return f.Binary && !f.SameContent() && f.Opened == "" }},
		{"Not compared", func(f *report.File) bool { return f.NotCompared != "" }},
		{"Mode changed", (*report.File).ModeChanged},
	} {
		var paths []string
		for _, f := range r.Files {
			if sort.has(f) {
				paths = append(paths, f.Path())
			}
		}
		if paths != nil {
			items = append(items, sort.label+": "+firstNames(paths))
		}
	}
	if o := r.AgainstCommit; o != nil && o.Unexplained() > 0 {
		paths := slices.DeleteFunc(slices.Concat(o.Differs, o.Absent), func(path string) bool { return o.Explained[path] != "" })
		items = append(items, "Not as in the source repository: "+firstNames(paths))
	}
	return items
}

func (a account) otherFiles() {
	all := Excerpt{Items: a.abstract.OtherFiles, Total: len(a.abstract.OtherFiles)}
	a.addExcerpt("Other changes to files", noun{"list of files", "lists of files"}, all, forRest, 0)
}
