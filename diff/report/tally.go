package report

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/fold"
	"diffpress/diff/role"
)

func newFile(change *diff.Change, folded fold.File) *File {
	f := &File{Change: change, File: folded, Role: change.Role()}
	f.Bundle = change.Minified || role.BuildOf(change.Path()) != ""
	for _, side := range diff.Sides {
		for _, r := range f.ToRead[side] {
			for line := r.Start; line < r.End; line++ {
				*f.counterFor(f.Source(side), line)++
			}
		}
	}
	return f
}

func (f *File) counterFor(source *diff.Source, line int) *int {
	switch {
	case f.Role == role.Test:
		return &f.ToReadByKind.Tests
	case f.Role == role.Doc:
		return &f.ToReadByKind.Docs
	case source.IsProse(line):
		return &f.ToReadByKind.Comments
	}
	return &f.ToReadByKind.Code
}

func (r *Report) tally() {
	lines, kinds := &r.Lines, &r.Lines.ToReadByKind
	for _, f := range r.Files {
		lines.Added += f.Added
		lines.Deleted += f.Deleted
		kinds.Code += f.ToReadByKind.Code
		kinds.Comments += f.ToReadByKind.Comments
		kinds.Tests += f.ToReadByKind.Tests
		kinds.Docs += f.ToReadByKind.Docs
		r.Counts.add(f)
	}
	lines.ToRead = kinds.Total()
	for _, folded := range r.Folds {
		if folded.Recurring {
			r.RepeatedEdits++
		}
		if folded.Kind.SetAside() {
			lines.SetAside += folded.Lines
		}
	}
}

func (c *FileCounts) add(f *File) {
	c.Changed++
	switch f.Status {
	case diff.Added:
		c.Added++
	case diff.Deleted:
		c.Deleted++
	case diff.Renamed:
		c.Renamed++
		if versionless(f.Old.Path) != versionless(f.New.Path) {
			c.Moved++
		}
	}
	switch toRead := f.ToReadByKind.Total() > 0; {
	case f.Binary && !f.SameContent():
		c.Binary++
	case f.NotCompared != "":
		c.NotCompared++
	case f.Minified && toRead:
		c.Minified++
	case f.ModeChanged() && !toRead:
		c.ModeOnly++
	}
}

// readingOrder sorts by rank, and within a rank by path.
func readingOrder(files []*File) []int {
	order := make([]int, len(files))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(files[a].rank(), files[b].rank()) })
	return order
}

// A rank is how soon a file should be read.
type rank int

const (
	nearMiss rank = iota // the exception among mechanical edits is the likeliest to matter
	sourceCode
	bundledCode
	unreadable
	minifiedCode
	comments
	tests
	docs
	addedOrDeleted
	settled
)

func (f *File) rank() rank {
	toRead := f.ToReadByKind
	switch {
	case toRead.Code > 0 && f.Minified:
		return minifiedCode
	case toRead.Code > 0 && f.Bundle:
		return bundledCode
	case toRead.Code > 0 && len(f.NearMisses) > 0:
		return nearMiss
	case toRead.Code > 0:
		return sourceCode
	case f.Binary && !f.SameContent(), f.NotCompared != "", f.ModeChanged():
		return unreadable
	case toRead.Comments > 0:
		return comments
	case toRead.Tests > 0:
		return tests
	case toRead.Docs > 0:
		return docs
	case f.Status == diff.Added, f.Status == diff.Deleted:
		return addedOrDeleted
	}
	return settled
}

// versionless drops the version from the path of a wheel's metadata, which every release renames.
func versionless(path string) string {
	if _, rest, found := strings.Cut(path, ".dist-info/"); found {
		return ".dist-info/" + rest
	}
	return path
}
