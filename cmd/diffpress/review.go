package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"diffpress/cmd/internal/hint"
	"diffpress/cmd/internal/plan"
	"diffpress/cmd/internal/progress"
	"diffpress/cmd/internal/site"
	"diffpress/content/git"
	"diffpress/content/manifest"
	"diffpress/content/review"
)

type reviewFlags struct {
	subjectFlags
	packages []string // those of the lock files to record; none stands for all
	by, note string
	reject   bool
}

func newReviewCommand(log *progress.Log) *cobra.Command {
	var f reviewFlags
	cmd := &cobra.Command{
		Use:   "review OLD NEW | PACKAGE FROM TO | [--lockfile FILE]... --since REV [PACKAGE...]",
		Short: "Record that you have read an upgrade",
		Long: `Record in the reviews file that you have read a pair, and accept its signals.
The sides are found as by "diffpress diff". The record holds for these very files, and
chains with others: 1.0 to 1.1 and 1.1 to 1.2 together cover 1.0 to 1.2.`,
		Example: `  diffpress review npm:express 4.21.2 5.1.0 --note "We use none of what was removed."
  diffpress review pypi:idna none 3.10
  diffpress review npm:left-pad 1.3.0 1.4.0 --reject --note "It downloads a script."
  diffpress review --since origin/main... express qs`,
		DisableFlagsInUseLine: true,
		Args: func(_ *cobra.Command, args []string) error {
			if f.ofLockfiles() {
				f.packages = args
				args = nil
			}
			return f.parse(args)
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd.Context(), log) },
	}
	f.register(cmd)
	cmd.Flags().StringVar(&f.by, "by", "", "the reviewer's `NAME` (default: git's user.name)")
	cmd.Flags().StringVar(&f.note, "note", "", "say why, in `TEXT` that the page shows")
	cmd.Flags().BoolVar(&f.reject, "reject", false, "reject the newer version, until the record is removed")
	return cmd
}

func (f *reviewFlags) run(ctx context.Context, log *progress.Log) error {
	f.by = strings.TrimSpace(f.by)
	if f.by == "" {
		f.by = git.UserName(ctx, ".")
	}
	if f.by == "" {
		return usageError{hint.With(errors.New("nobody is named as the reviewer"),
			"pass --by NAME, or set git's user.name")}
	}
	today, err := now()
	if err != nil {
		return err
	}
	nearby, err := nearbyManifest()
	if err != nil {
		return err
	}
	m, err := f.manifest(ctx, nearby)
	if err != nil {
		return err
	}
	if nearby != nil { // so that the command on one of its pages finds the same files
		m.Registries = nearby.Registries
		m.Limits = nearby.Limits
	}
	return f.plan(ctx, m, log, func(workers *site.Workers, planned *plan.Plan) error {
		pairs, err := f.choose(planned)
		if err != nil {
			return err
		}
		if len(pairs) == 0 {
			log.Say("There is nothing to record")
			return sayWhyNoPair(planned, log)
		}
		records, err := workers.Steps(ctx, pairs)
		if err == nil {
			err = f.record(ctx, m.Reviews, records, today, log)
		}
		if err == nil && len(records) < len(pairs) {
			return exitFailure
		}
		return err
	})
}

// choose returns the pairs of the named packages, and every failure to read a lock file, which could hide one.
func (f *reviewFlags) choose(planned *plan.Plan) ([]*plan.Pair, error) {
	if len(f.packages) == 0 {
		return planned.Pairs, nil
	}
	var chosen []*plan.Pair
	unmatched := slices.Clone(f.packages)
	for _, pair := range planned.Pairs {
		names := func(text string) bool { return pair.To.Version == "" || isNameOf(text, pair.To) }
		if slices.ContainsFunc(f.packages, names) {
			chosen = append(chosen, pair)
			unmatched = slices.DeleteFunc(unmatched, names)
		}
	}
	if len(unmatched) > 0 {
		return nil,
			usageError{hint.With(fmt.Errorf("no upgrade of %s is among the changes", strings.Join(unmatched, " or ")),
				`"diffpress diff" with the same --lockfile and --since lists them`)}
	}
	return chosen, nil
}

// isNameOf reads NAME, perhaps with ECOSYSTEM: before it and @VERSION after it.
func isNameOf(text string, side plan.Side) bool {
	eco := side.Package.Ecosystem
	name := strings.TrimSuffix(strings.TrimPrefix(text, string(eco)+":"), "@"+side.Version)
	return eco.Normalize(name) == side.Package.Name
}

// record signs the steps and adds them to the file.
func (f *reviewFlags) record(
	ctx context.Context, path string, steps []*review.Record, today time.Time, log *progress.Log,
) error {
	if len(steps) == 0 {
		return nil
	}
	verdict := "Reviewed"
	for _, r := range steps {
		r.By = f.by
		r.Date = today.Format(time.DateOnly)
		r.Note = f.note
		r.Rejected = f.reject
		if f.reject {
			verdict = "Rejected"
			r.Accepts = nil
		}
	}
	file, added, err := review.Add(ctx, path, steps...)
	if err != nil {
		return err
	}
	for _, r := range steps {
		log.Say("%s %s %s → %s", verdict, r.Package, cmp.Or(r.From.Version, manifest.None), r.To.Version)
		for _, accepted := range r.Accepts {
			log.Say("  accepts %s %s", accepted.ID, accepted.Path)
		}
		if rejections := file.Rejections(r.Package, r.To); rejections != nil && !f.reject {
			log.Warn("%s %s stays rejected until the record by %s is removed", r.Package, r.To.Version,
				rejections[0].By)
		}
	}
	if added == 0 {
		log.Say("%s says so already", path)
	} else {
		log.Say("Wrote %s", path)
	}
	return nil
}
