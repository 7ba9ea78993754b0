package site

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"syscall"

	"golang.org/x/sync/semaphore"

	"diffpress/cmd/internal/hint"
	"diffpress/cmd/internal/plan"
	"diffpress/cmd/internal/progress"
	"diffpress/content/archive"
	"diffpress/content/lockfile"
	"diffpress/content/parallel"
	"diffpress/content/review"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/inside"
	"diffpress/diff/report"
	"diffpress/diff/signal"
)

// What one job is good for, in bytes. A larger pair takes up several jobs, which bounds memory: by its archives
// while it is held, and by its text while it is analysed. Native libraries are large, and have little to analyse.
const (
	archiveShare = 24 << 20
	textShare    = 32 << 20
)

// Workers go through a plan's pairs in parallel. Downloads run ahead of the jobs that compare.
type Workers struct {
	planner *plan.Planner
	log     *progress.Log
	jobs    int

	holding, analysing *semaphore.Weighted
}

// NewWorkers returns workers that compare at most jobs pairs at once.
func NewWorkers(planner *plan.Planner, jobs int, log *progress.Log) *Workers {
	return &Workers{planner, log, jobs, semaphore.NewWeighted(int64(jobs)), semaphore.NewWeighted(int64(jobs))}
}

// A job makes something of a pair once it is fetched.
type job func(context.Context, *plan.Fetched) (outcome, error)

// run fetches each pair and calls work, and returns the outcomes in the pairs' order. An error or
// a panic fails its pair alone. Only a full disk and the end of ctx stop them all.
func (w *Workers) run(ctx context.Context, pairs []*plan.Pair, work job) ([]outcome, error) {
	defer w.log.Stage("Comparing", len(pairs))()
	outcomes := make([]outcome, len(pairs))
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	err := parallel.UntilError(w.jobs+plan.Requests, len(pairs), func(i int) error {
		pair := pairs[i]
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		fetched, err := w.planner.Fetch(ctx, pair)
		if w.planner.Reviews == nil { // a site that keeps no reviews does not ask its readers for one
			fetched.ReviewCommand = ""
		}
		if err == nil {
			err = parallel.Contain(func() (err error) {
				outcomes[i], err = work(ctx, fetched)
				return err
			})
		}
		outcomes[i].private = fetched.Private()
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
			stop(hint.With(err, "make room and run diffpress again; it will not repeat what is finished"))
			return context.Cause(ctx)
		case err != nil:
			outcomes[i] = failed(&fetched.Pair, err)
			w.log.Error(Blame(pair, err))
		case !outcomes[i].reused:
			w.log.Detail("Compared %s", pair.Title())
		}
		w.log.Step()
		return nil
	})
	return outcomes, err
}

// compare waits for room, and holds it until use is done with the report.
func (w *Workers) compare(ctx context.Context, pair *plan.Fetched, use func(*report.Report) error) error {
	release, err := w.take(ctx, w.holding, 1+(pair.From.Size+pair.To.Size)/archiveShare)
	if err != nil {
		return err
	}
	defer release()
	old, new, err := w.planner.Read(ctx, pair)
	if err != nil {
		return err
	}
	release, err = w.take(ctx, w.analysing, 1+(textSize(old)+textSize(new))/textShare)
	if err != nil {
		return err
	}
	defer release()
	compared, err := report.Build(old, new, w.reportOptions(ctx, pair))
	// What was being opened when the run was stopped would read as damaged.
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	compared.Use = pair.Use
	compared.ReviewCommand = pair.ReviewCommand
	compared.SetReview(pair.Review)
	return use(compared)
}

// take waits for so many jobs, or for all if there are fewer.
func (w *Workers) take(ctx context.Context, idle *semaphore.Weighted, jobs int64) (release func(), err error) {
	jobs = min(jobs, int64(w.jobs))
	return func() { idle.Release(jobs) }, idle.Acquire(ctx, jobs)
}

func textSize(t *tree.Tree) (size int64) {
	for _, file := range t.Files {
		size += int64(len(file.Text))
	}
	return size
}

// reportOptions passes on what the manifest and the flags ask of the comparison.
func (w *Workers) reportOptions(ctx context.Context, pair *plan.Fetched) report.Options {
	options := report.Options{Exclude: pair.Options.Exclude, Notes: pair.Options.Notes}
	options.Origin = w.originRequest(ctx, &pair.Pair)
	options.Advisories = pair.Advisories
	options.History = w.historyOf(ctx, &pair.Pair)
	options.Move = pair.Move
	options.Locks = pair.Locks
	options.Uses = pair.Own.Code
	options.Relation = pair.Use.Relation
	for _, accepted := range pair.Options.Accept {
		options.Accept = append(options.Accept, signal.Acceptance(accepted))
	}
	if pair.Options.Inside {
		options.Inside = inside.Options{Unpack: archive.Unpacker(ctx), Limits: tree.Limits(w.planner.Limits)}
	}
	return options
}

// One fetches and compares a single pair, and passes its report to use.
func (w *Workers) One(ctx context.Context, pair *plan.Pair, use func(*report.Report) error) error {
	return w.withFetched(ctx, pair, func(fetched *plan.Fetched) error { return w.compare(ctx, fetched, use) })
}

// Lines is One for a user of the changed lines alone, who is spared the analyses.
func (w *Workers) Lines(ctx context.Context, pair *plan.Pair, use func(*diff.Comparison) error) error {
	return w.withFetched(ctx, pair, func(fetched *plan.Fetched) error {
		old, new, err := w.planner.Read(ctx, fetched)
		if err != nil {
			return err
		}
		return use(diff.Match(old, new).Lines())
	})
}

func (w *Workers) withFetched(ctx context.Context, pair *plan.Pair, work func(*plan.Fetched) error) error {
	end := w.log.Stage("Fetching", 1)
	fetched, err := w.planner.Fetch(ctx, pair)
	end()
	if err != nil {
		return err
	}
	return parallel.Contain(func() error { return work(fetched) })
}

// Summarize compares all of a plan's pairs and writes nothing.
func (w *Workers) Summarize(ctx context.Context, p *plan.Plan) (*Result, error) {
	outcomes, err := w.run(ctx, p.Pairs, func(ctx context.Context, pair *plan.Fetched) (o outcome, err error) {
		err = w.compare(ctx, pair, func(compared *report.Report) error {
			page, err := newPage(pair, compared)
			o.Page = &page
			return err
		})
		return o, err
	})
	if err != nil {
		return nil, err
	}
	return newResult(Settings{}, w.contentsOf(p, outcomes))
}

// Steps compares pairs, and returns the record of each that does not fail, with its signals and no reviewer yet.
func (w *Workers) Steps(ctx context.Context, pairs []*plan.Pair) (steps []*review.Record, err error) {
	outcomes, err := w.run(ctx, pairs, func(ctx context.Context, pair *plan.Fetched) (o outcome, err error) {
		o.step = pair.Step()
		err = w.compare(ctx, pair, func(compared *report.Report) error {
			for _, found := range compared.SignalsToAccept() {
				o.step.Accepts = append(o.step.Accepts, review.Signal(found))
			}
			return nil
		})
		return o, err
	})
	for _, o := range outcomes {
		if o.step != nil {
			steps = append(steps, o.step)
		}
	}
	return steps, err
}

// Blame puts a pair's place in the manifest and its title before an error.
func Blame(pair *plan.Pair, err error) error {
	if _, namesItsFile := errors.AsType[*lockfile.Error](err); !namesItsFile {
		err = fmt.Errorf("%s: %w", pair.Title(), err)
	}
	if at := pair.Position(); at.File != "" {
		return fmt.Errorf("%s: %w", at, err)
	}
	return err
}
