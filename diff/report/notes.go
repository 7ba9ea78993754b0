package report

import (
	"cmp"

	"diffpress/diff"
	"diffpress/diff/notes"
	"diffpress/diff/origin"
)

// addReleaseNotes finds the notes, and a page that has them. The history is that of a pair of commits, or nil;
// the comparison with the release's commit, which comes first, may have found one too.
func (r *Report) addReleaseNotes(c *diff.Comparison, history *origin.History) {
	claim := origin.ClaimOf(c.Info[diff.New])
	commit := c.New.Commit
	if found := r.AgainstCommit; found != nil && history == nil {
		history = found.HistorySince(c.Old.Release, origin.ClaimOf(c.Info[diff.Old]))
		commit = found.Commit
		claim.Tag = cmp.Or(found.Tag, claim.Tag)
	}
	var err error
	if history == nil {
		r.Changelog, err = notes.Find(c, nil)
	} else {
		r.Changelog, err = notes.Find(c, history)
	}
	if err != nil {
		r.ChangelogError = err.Error()
	}

	inRepository := ""
	if r.Changelog != nil && r.Changelog.From == notes.FromRepository {
		inRepository = claim.Address.FilePage(commit, r.Changelog.Path)
	}
	r.Links.Notes = cmp.Or(c.Info[diff.New].NotesPage(), inRepository, claim.Address.ReleasePage(claim.Tag))
}
