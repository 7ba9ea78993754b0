// Package notes finds what a package's authors wrote about the releases between two versions.
//
// It looks in this order: a changelog in the package (gained.go), the description of a Python package
// (description.go), the repository's changelog, and the subjects of its commits (repository.go).
// All of them are read through the headings of their releases (document.go).
package notes

import (
	"slices"
	"strings"

	"diffpress/diff"
)

// A Source is where notes were found.
type Source string

// The sources.
const (
	FromPackage    Source = "package"
	FromRepository Source = "repository"
	FromCommits    Source = "commits"
)

// A Changelog is the notes of a pair. Its text is a stranger's.
type Changelog struct {
	From     Source `json:"from"`
	Path     string `json:"path,omitempty"` // in the package or in the repository
	Line     int    `json:"line,omitempty"` // the first that is shown, from 1
	Text     string `json:"text"`
	Markdown bool   `json:"markdown"`
	Omitted  int    `json:"omitted,omitempty"` // further lines, which only the source has
	// Partial says that the text does not reach back to the old release, and so may leave some out.
	Partial bool `json:"partial,omitempty"`
}

// Find returns the notes of a pair, or nil. The history may be nil, and is only read if the package's own notes
// are missing or partial. The error says why it could not be, and may come beside notes.
func Find(c *diff.Comparison, history History) (*Changelog, error) {
	releases := windowOf(c)
	if releases.isDowngrade() { // the older release's own notes would read as what is gained
		return nil, nil
	}
	if own := inPackage(c); own != nil {
		return own, nil
	}
	described := inDescription(c, releases)
	if history == nil || described != nil && !described.Partial {
		return described, nil
	}
	kept, err := inRepository(history, releases)
	if kept != nil {
		return kept, nil
	}
	if described != nil || err != nil || releases.old == "" {
		return described, err
	}
	return inCommits(history)
}

// inPackage returns the new entries of the changelog nearest the package's root.
func inPackage(c *diff.Comparison) *Changelog {
	var candidates []*diff.Change
	for _, change := range c.Changes {
		if change.Added > 0 && IsChangelog(change.Path()) {
			candidates = append(candidates, change)
		}
	}
	slices.SortStableFunc(candidates, func(a, b *diff.Change) int { return depth(a.Path()) - depth(b.Path()) })
	for _, change := range candidates {
		new := newDocument(change.Path(), change.New.Text)
		var old *document
		if change.Old != nil {
			old = newDocument(change.Path(), change.Old.Text)
		}
		if found := excerpt(FromPackage, part{new, gained(old, new, windowOf(c))}); found != nil {
			return found
		}
	}
	return nil
}

func depth(path string) int { return strings.Count(path, "/") }
