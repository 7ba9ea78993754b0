package report

import (
	"cmp"
	"slices"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/origin"
)

// addOrigin links the repository and, if asked, compares the new release with its commit. It returns the strays.
func (r *Report) addOrigin(c *diff.Comparison, request *origin.Request) []origin.Stray {
	claim := origin.ClaimOf(c.Info[diff.New])
	r.Links = origin.LinksOf(origin.ClaimOf(c.Info[diff.Old]), claim)
	if request == nil {
		return nil
	}
	r.AgainstCommit = origin.Check(c, claim, *request, func(path string) bool { return isLogic(c, path) })
	r.Origin = &r.AgainstCommit.Summary
	return r.AgainstCommit.Strays
}

// isLogic leaves out binaries, which have a signal of their own.
func isLogic(c *diff.Comparison, path string) bool {
	at, changed := c.Index(path)
	if !changed {
		return false
	}
	change := c.Changes[at]
	return !change.Binary && (&File{Change: change, Role: change.Role()}).findKind() == Logic
}

// AgainstCommitSuffix ends the path of a file that shows how the release differs from its commit.
const AgainstCommitSuffix = " (against the commit)"

// WithCommitFiles returns the report with one more file for each that differs from the commit.
// Those stand last, and are no part of any count: they are no change between the two releases.
func (r *Report) WithCommitFiles() *Report {
	if r.AgainstCommit == nil || len(r.AgainstCommit.Differs) == 0 {
		return r
	}
	with := new(*r)
	with.Files = slices.Clone(r.Files)
	for _, change := range r.AgainstCommit.Differences.Changes {
		f := &File{Change: change, Role: change.Role(), pathSuffix: AgainstCommitSuffix}
		for _, side := range diff.Sides {
			for _, edit := range change.Edits {
				f.ToRead[side] = append(f.ToRead[side], side.Of(edit))
			}
			f.ToRead[side] = slices.DeleteFunc(f.ToRead[side], func(r lines.Range) bool { return r.Len() == 0 })
		}
		f.Kind = f.findKind()
		with.Files = append(with.Files, f)
	}
	slices.SortStableFunc(with.Files, func(a, b *File) int { return cmp.Compare(a.Path(), b.Path()) })
	with.ReadingOrder = readingOrder(with.Files)
	return with
}
