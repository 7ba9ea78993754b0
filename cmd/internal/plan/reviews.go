package plan

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"diffpress/cmd/internal/address"
	"diffpress/content/ecosystem"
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
	judged := reviewOf(reviews.Judge(step.Package, step.From, step.To), f.reviewsSince)
	switch judged.Status {
	case report.Rejected:
		return judged
	case report.Partly:
		judged.Command = f.reviewCommand(judged.Reached)
	case report.Unreviewed:
		judged.Command = f.ReviewCommand
	}
	if f.reviewsSince != nil {
		judged.Lifted = shownRecords(f.reviewsSince.Rejections(step.Package, step.To), f.reviewsSince)
	}
	return judged
}

// Rejudge says how far the pair of an earlier page has been reviewed by now.
func Rejudge(reviews *review.File, from, to tree.Release) *report.Review {
	return reviewOf(reviews.Judge(to.Package, reviewSide(from), reviewSide(to)), nil)
}

// Rejection returns the review of a release that is rejected, or else nil. Its file need not be known.
func Rejection(reviews *review.File, release tree.Release) *report.Review {
	side := reviewSide(release)
	side.Version = address.Label(release)
	if rejections := reviews.Rejections(release.Package, side); rejections != nil {
		return reviewOf(review.Standing{Rejections: rejections}, nil)
	}
	return nil
}

// reviewOf marks the records that an earlier state of the file lacks, unless that is nil.
func reviewOf(standing review.Standing, earlier *review.File) *report.Review {
	judged := &report.Review{
		Status:       report.Unreviewed,
		Records:      shownRecords(slices.Concat(standing.Rejections, standing.Chain), earlier),
		Reached:      standing.Reached.Version,
		OtherDigests: shownRecords(standing.Mismatched, earlier),
	}
	switch {
	case standing.Rejections != nil:
		judged.Status = report.Rejected
	case judged.Reached != "":
		judged.Status = report.Partly
	case standing.Chain != nil:
		judged.Status = report.Reviewed
	}
	return judged
}

func shownRecords(records []*review.Record, earlier *review.File) []report.ReviewRecord {
	all := []report.ReviewRecord{}
	for _, r := range records {
		record := report.ReviewRecord{
			To: r.To.Version, Rejected: r.Rejected, By: r.By, Date: r.Date, Note: r.Note,
			New: earlier != nil && !earlier.Has(r),
		}
		if !r.IsChange() {
			record.From = cmp.Or(r.From.Version, manifest.None)
		}
		for _, accepted := range r.Accepts {
			record.Accepts = append(record.Accepts, report.ReviewedSignal(accepted))
		}
		all = append(all, record)
	}
	return all
}

// reviewsAt returns the reviews file as of a commit, or nil if that cannot be known, as for a file outside the
// repository.
func reviewsAt(ctx context.Context, path, commit string) *review.File {
	data, err := git.ReadFile(ctx, filepath.Dir(path), commit, filepath.Base(path), review.MaxBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return reviewsIn(data, err)
}

// reviewsIn takes what reading one state of the reviews file gave. A state that is missing or cannot be read
// vouches for nothing, and so is an empty one.
func reviewsIn(data []byte, err error) *review.File {
	if err != nil {
		return &review.File{}
	}
	file, _ := review.Parse("", data)
	return cmp.Or(file, &review.File{})
}

// startAtReviewed puts the newest reviewed version in place of "reviewed", or nothing if there is no such version.
func (p *Planner) startAtReviewed(from series, to tree.Release) manifest.Side {
	pkg := from.Named().Package
	upTo := ""
	_, isVersion := pkg.Ecosystem.Canonical(to.Version)
	if to.Package == pkg && (isVersion || pkg.Ecosystem != ecosystem.Git) { // a branch sets no bound
		upTo = to.Version
	}
	newest := cmp.Or(p.Reviews, &review.File{}).Newest(pkg, upTo)
	if newest.Version == "" {
		return manifest.Nothing{}
	}
	return from.reviewed(newest)
}
