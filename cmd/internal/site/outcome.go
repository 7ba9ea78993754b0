package site

import (
	"cmp"
	"errors"

	"diffpress/cmd/internal/hint"
	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/plan"
	"diffpress/content/ecosystem"
	"diffpress/content/lockfile"
	"diffpress/content/registry"
	"diffpress/content/review"
	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/render"
)

// contents are what an index is made from, in one build or after a merge.
type contents struct {
	Outcomes []outcome         `json:"outcomes"` // in the plan's order
	Removed  []finding.Removed `json:"removed,omitempty"`
	Skipped  []finding.Skipped `json:"skipped,omitempty"`

	// Reviews are all the records, by which to judge the pairs that fail and the earlier pages that stay for them.
	Reviews []*review.Record `json:"reviews,omitempty"`

	reviews *review.File // made of those on first use
}

func (w *Workers) contentsOf(p *plan.Plan, outcomes []outcome) *contents {
	c := &contents{Outcomes: outcomes, Removed: p.Removed, Skipped: p.Skipped, reviews: w.planner.Reviews}
	if c.reviews != nil {
		c.Reviews = c.reviews.Records
	}
	return c
}

func (c *contents) reviewsFile() *review.File {
	if c.reviews == nil {
		c.reviews = review.NewFile(c.Reviews)
	}
	return c.reviews
}

// An outcome is what became of a pair: a Page or a Failure.
type outcome struct {
	Page    *outdir.FileSet `json:"page,omitempty"`
	Failure *failure        `json:"failure,omitempty"`

	reused  bool
	step    *review.Record // in place of a Page, for a review
	private []tree.Package // fetched with credentials
	entry   finding.Pair   // the Page's line in the index
}

type failure struct {
	finding.Failure
	From, To       tree.Release
	Use            tree.Use
	Title          string
	Address        string          // may be empty
	Previous, Next *plan.Neighbour // their pages lead to Address
	EntryKey       string          // set if planning failed, when the address is missing or only a guess

	earlier earlierPage // the pair's own, if one stays
}

func failed(pair *plan.Pair, err error) outcome {
	_, conflict := errors.AsType[lockfile.Conflict](err)
	f := &failure{
		Failure: finding.Failure{Cause: err.Error(), Hint: hint.Of(err), HashConflict: conflict ||
			errors.Is(err, registry.ErrLockMismatch)},
		From: pair.From.Release, To: pair.To.Release, Title: pair.Title(), Address: pair.Address,
		Use: pair.Use, Previous: pair.Previous, Next: pair.Next,
	}
	if f.To.Package.Name == "" {
		f.To.Package = tree.Package{Ecosystem: ecosystem.Local, Name: f.To.File}
	}
	if pair.Err != nil {
		f.EntryKey = pair.EntryKey
	}
	return outcome{Failure: f}
}

// entry is the failure's line in the index. It keeps the signals of an earlier page, which nothing has cleared,
// and tells of a rejection.
func (f *failure) entry(reviews *review.File) finding.Pair {
	entry := render.FailedEntry(f.From, f.To, f.Failure, f.earlier.entry.Page)
	entry.Signals = f.earlier.entry.Signals
	entry.Use = f.Use
	entry.Review = cmp.Or(plan.Rejection(reviews, f.To), plan.Rejection(reviews, f.earlier.entry.To))
	return entry
}
