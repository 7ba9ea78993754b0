package site

import (
	"context"

	"diffpress/cmd/internal/plan"
	"diffpress/content/git"
	"diffpress/diff/origin"
	"diffpress/diff/report"
)

// originRequest returns nil unless the pair is to be compared with its commit.
func (w *Workers) originRequest(ctx context.Context, pair *plan.Pair) *origin.Request {
	asked := pair.Options.Origin
	isItsOwnCommit := pair.To.Commit != "" && asked.Repository == "" && asked.Ref == ""
	if !asked.Wanted() || isItsOwnCommit {
		return nil
	}
	return &origin.Request{
		Setting:    origin.Setting{Repository: asked.Address(), Ref: asked.Ref, Directory: asked.Directory},
		IsMirrored: w.planner.Git.Mirrors.Has,
		Open: func(address string, stranger bool) origin.Repository {
			return w.planner.Git.Open(ctx, git.Remote{Address: address, Stranger: stranger})
		},
	}
}

// isLasting reports whether a later build may reuse a page. It may not if the repository is a
// folder, where tags come and go unseen, or could not be read, which may have passed.
func isLasting(pair *plan.Pair, compared *report.Report) bool {
	if compared.ChangelogError != "" || compared.Advisories != nil && compared.Advisories.CommitError != "" {
		return false
	}
	return compared.Origin == nil || compared.Origin.Error == "" && !pair.Options.Origin.IsLocal()
}
