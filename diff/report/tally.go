package report

import (
	"cmp"
	"slices"

	"diffpress/content/pkginfo"
	"diffpress/diff"
	"diffpress/diff/fold"
	"diffpress/diff/role"
	"diffpress/diff/trace"
)

func newFile(change *diff.Change, folded fold.File, build *trace.Build, inRepository bool) *File {
	f := &File{Change: change, File: folded, Role: change.Role(), Build: build}
	if inRepository && f.Role == role.Code && !change.Loaded {
		f.Role = role.InRepository(cmp.Or(change.New, change.Old).File)
	}
	f.Bundle = change.Minified || role.BuildOf(change.Path()) != ""
	f.Kind = f.findKind()
	f.countLines()
	return f
}

func (r *Report) tally() {
	lines := &r.Lines
	kinds := &r.Lines.ToReadByKind
	for _, f := range r.Files {
		lines.Added += f.Added
		lines.Deleted += f.Deleted
		kinds.add(f.ToReadByKind)
		lines.CodeByKind.add(f.CodeByKind)
		r.Builds.add(f.Build)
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
		if f.Moved() {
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
	buildOnly
	unreadable
	minifiedCode
	deletedCode // that nothing names any more
	types
	data
	explained
	comments
	tests
	docs
	addedOrDeleted
	settled
)

func (f *File) rank() rank {
	toRead := f.ToReadByKind
	code := f.CodeByKind
	switch {
	case code.Logic > 0 && f.Status == diff.Deleted && !f.Loaded:
		return deletedCode
	case code.Logic > 0 && (f.Build == nil && f.Minified || f.Build != nil && f.Build.Minified):
		return minifiedCode
	case code.Logic > 0 && f.Build != nil:
		return buildOnly
	case code.Logic > 0 && f.Bundle:
		return bundledCode
	case code.Logic > 0 && len(f.NearMisses) > 0:
		return nearMiss
	case code.Logic > 0:
		return sourceCode
	case f.IsUnshown():
		return unreadable
	case code.Types > 0:
		return types
	case code.Data > 0:
		return data
	case code.Builds > 0:
		return explained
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

// IsUnshown reports whether the file changed in a way that no lines show.
func (f *File) IsUnshown() bool {
	return f.Binary && !f.SameContent() && f.Opened == "" || f.NotCompared != "" || f.ModeChanged()
}

// Moved reports whether the file was renamed, other than with the folder of a wheel's metadata,
// which every release renames.
func (f *File) Moved() bool {
	if f.Status != diff.Renamed {
		return false
	}
	old, wasMetadata := pkginfo.InWheelMetadata(f.Old.Path)
	new, isMetadata := pkginfo.InWheelMetadata(f.New.Path)
	return !wasMetadata || !isMetadata || old != new
}
