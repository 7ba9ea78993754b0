package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"diffpress/content/tree"
)

// Use words what a lock file says of a package, such as "indirect, through express and qs; for development only".
// It is empty if the file says nothing. The names have been made visible.
func Use(use tree.Use) string {
	relation := map[tree.Relation]string{tree.Direct: "direct", tree.Transitive: "indirect"}[use.Relation]
	through := slices.Clone(use.Through)
	if use.More > 0 {
		through = append(through, fmt.Sprintf("%d more", use.More))
	}
	if use.Relation == tree.Transitive && len(through) > 0 {
		relation += ", through " + Visible(english.WordSeries(through, "and"))
	}
	scope := map[tree.Scope]string{tree.RunTime: "at run time", tree.Development: "for development only"}[use.Scope]
	return strings.Trim(relation+"; "+scope, "; ")
}
