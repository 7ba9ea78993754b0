package report

import (
	"cmp"

	"diffpress/diff"
	"diffpress/diff/notes"
	"diffpress/diff/origin"
)

// historyOf returns the history of a pair of commits, if it is one, or else that which the comparison with the
// release's commit has found. It is nil if there is neither.
func historyOf(c *diff.Comparison, ofCommits *origin.History, againstCommit *origin.Result) *origin.History {
	if ofCommits != nil || againstCommit == nil {
		return ofCommits
	}
	return againstCommit.HistorySince(c.Old.Release, origin.ClaimOf(c.Info[diff.Old]))
}

// addReleaseNotes finds the notes, and a page that has them. The history may be nil.
func (r *Report) addReleaseNotes(c *diff.Comparison, history *origin.History) {
	var err error
	if history == nil {
		r.Changelog, err = notes.Find(c, nil)
	} else {
		r.Changelog, err = notes.Find(c, history)
	}
	if err != nil {
		r.ChangelogError = err.Error()
	}

	claim := origin.ClaimOf(c.Info[diff.New])
	if r.Origin != nil {
		claim.Tag = cmp.Or(r.Origin.Tag, claim.Tag)
	}
	inRepository := ""
	if r.Changelog != nil && r.Changelog.From == notes.FromRepository {
		inRepository = claim.Address.FilePage(history.NewID(), r.Changelog.Path)
	}
	r.Links.Notes = cmp.Or(c.Info[diff.New].NotesPage(), inRepository, claim.Address.ReleasePage(claim.Tag))
}
