package role

import (
	"cmp"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// An expander replaces each pattern, once, by the files that match it.
type expander struct {
	Package
	done  map[Reference]bool
	steps int
}

// mostMatches bounds the work of matching. Past it, the next pattern stands for every file.
const mostMatches = 1_000_000

func (e *expander) expand(references []Reference) (files []Reference) {
	for _, r := range references {
		if r.Pattern == "" {
			files = append(files, r)
			continue
		}
		r.Path = path.Clean(r.Path)
		if e.steps > mostMatches {
			r = Reference{Path: ".", Pattern: "**"}
		}
		if e.done[r] {
			continue
		}
		e.done[r] = true
		for _, file := range e.under(r.Path) {
			e.steps++
			matches := doublestar.MatchUnvalidated(r.Pattern, strings.TrimPrefix(file.Path, r.Path+"/"))
			if matches && r.As == nil {
				files = append(files, Reference{Path: file.Path})
			} else if matches && !strings.HasSuffix(file.Path, "_test.go") {
				files = append(files, Reference{Path: file.Path, As: cmp.Or(e.Program(file.Path), r.As)})
			}
		}
	}
	return files
}
