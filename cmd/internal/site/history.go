package site

import (
	"context"

	"diffpress/cmd/internal/plan"
	"diffpress/diff/origin"
)

// historyOf returns nil unless the pair's new side is a commit. An old side from elsewhere has none in that history.
func (w *Workers) historyOf(ctx context.Context, pair *plan.Pair) *origin.History {
	new, isCommit := pair.To.InGit()
	if !isCommit {
		return nil
	}
	oldID := ""
	if old, _ := pair.From.InGit(); old.Repository == new.Repository {
		oldID = pair.From.Commit
	}
	return origin.Between(w.planner.Git.Open(ctx, new.Repository), new.Directory, oldID, pair.To.Commit)
}
