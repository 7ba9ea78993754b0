package plan

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"diffpress/cmd/internal/address"
	"diffpress/content/git"
	"diffpress/content/manifest"
	"diffpress/content/review"
	"diffpress/content/tree"
	"diffpress/diff/report"
)

// Step returns the pair as a record names it, with nothing yet of who read it or what they accept.
func (f *Fetched) Step() *review.Record {
	return &review.Record{Package: f.To.Package, From: reviewSide(f.From.Release), To: reviewSide(f.To.Release)}
}

func reviewSide(release tree.Release) (side review.Side) {
	if release.SHA256 == "" {
		return side
	}
	side.Version = address.Label(release)
	for _, file := range release.Digests() {
		side.SHA256 = append(side.SHA256, file.SHA256)
	}
	return side
}

// judge says how far the pair has been reviewed. It needs the digests, and so waits for the fetching.
func (f *Fetched) judge(reviews *review.File) *report.Review {
	step := f.Step()
	standing := reviews.Judge(step.Package, step.From, step.To)
	shown := func(records []*review.Record) []report.ReviewRecord {
		all := []report.ReviewRecord{}
		for _, r := range records {
			record := report.ReviewRecord{
				From: cmp.Or(r.From.Version, manifest.None), To: r.To.Version, Rejected: r.Rejected,
				By: r.By, Date: r.Date, Note: r.Note, New: f.reviewsSince != nil && !f.reviewsSince.Has(r),
			}
			for _, accepted := range r.Accepts {
				record.Accepts = append(record.Accepts, report.ReviewedSignal(accepted))
			}
			all = append(all, record)
		}
		return all
	}
	judged := &report.Review{
		Records: shown(slices.Concat(standing.Rejections, standing.Chain)),
		Reached: standing.Reached.Version, OtherDigests: shown(standing.Mismatched),
	}
	switch {
	case standing.Rejections != nil:
		judged.Status = report.Rejected
		return judged
	case judged.Reached != "":
		judged.Status = report.Partly
		judged.Command = f.reviewCommand(judged.Reached)
	case standing.Chain != nil:
		judged.Status = report.Reviewed
	default:
		judged.Status = report.Unreviewed
		judged.Command = f.ReviewCommand
	}
	if f.reviewsSince != nil {
		judged.Lifted = shown(f.reviewsSince.Rejections(step.Package, step.To))
	}
	return judged
}

// reviewsAt returns the reviews file as of a commit, or nil if that cannot be known, as for a file outside the
// repository. A file that was missing or unreadable then vouches for nothing, and so is an empty one.
func reviewsAt(ctx context.Context, path, commit string) *review.File {
	data, err := git.ReadFile(ctx, filepath.Dir(path), commit, filepath.Base(path), review.MaxBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	earlier, _ := review.Parse(path, data)
	return cmp.Or(earlier, &review.File{})
}

// startAtReviewed puts the newest reviewed version in place of "reviewed", or nothing if there is no such version.
func (p *Planner) startAtReviewed(from series, to tree.Release) manifest.Side {
	pkg := from.Named().Package
	upTo := ""
	if to.Package == pkg {
		upTo = to.Version
	}
	newest := cmp.Or(p.Reviews, &review.File{}).Newest(pkg, upTo)
	if newest.Version == "" {
		return manifest.Nothing{}
	}
	return from.reviewed(newest)
}
