// Package outline says which declarations a release changes, and what that means to those who import it.
//
// It is no compiler. A package for each language, under internal, finds declarations and passes over their
// bodies. Package decl follows the references between them, and package header compares two of them by the
// language's rules. This package walks both releases from their entries, for all languages alike.
// A name that may be declared where we cannot see is never called removed: it may break.
package outline

import (
	"diffpress/content/parallel"
	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
)

// An Outline is the declarations of each changed file, and the interface.
type Outline struct {
	Declarations [][]Declaration // by the index of Comparison.Changes
	Interface
}

// A Reading is the changed files, read. That is all there is to files that nobody imports, such as those in an archive.
type Reading struct {
	Declarations [][]Declaration // by the index of Comparison.Changes

	comparison *diff.Comparison
	files      [][2]*decl.File
}

// Outline adds the interface, mostly on one core. It reads an unchanged file only
// if the way from the package's entries leads through it.
func (r Reading) Outline() Outline {
	releases := decl.NewReleases(r.comparison)
	for _, pair := range r.files {
		for side, f := range pair {
			if f != nil {
				releases[side].AddChanged(f.Changed.File, f)
			}
		}
	}
	return Outline{r.Declarations, compareReleases(releases)}
}

// keptFiles is how many changed files stay read, to bound the memory. The interface reads others again if it needs them.
const keptFiles = 4000

// Read reads the changed files side by side. A build has no declarations of its own.
func Read(c *diff.Comparison, built diff.Built) Reading {
	declared := make([][]Declaration, len(c.Changes))
	files := make([][2]*decl.File, len(c.Changes))
	depth := depthToList(c)
	parallel.Each(len(files), func(i int) {
		files[i] = unreadFiles(c.Changes[i])
		if !built[c.Changes[i]] {
			declared[i] = declarations(c.Changes[i], files[i], depth)
		}
		if i >= keptFiles {
			files[i] = unreadFiles(c.Changes[i])
		}
	})
	return Reading{declared, c, files}
}

func unreadFiles(c *diff.Change) (files [2]*decl.File) {
	for _, side := range diff.Sides {
		source := c.Source(side)
		if source == nil {
			continue
		}
		var language *decl.Language
		if rules := languageOfFile(source.File.Path); rules != nil {
			language = rules.Language
		}
		files[side] = decl.NewFile(source.File, language)
		files[side].Changed = source
		files[side].Reported = c.Path()
	}
	return files
}
