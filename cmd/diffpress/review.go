package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"diffpress/cmd/internal/hint"
	"diffpress/cmd/internal/plan"
	"diffpress/cmd/internal/progress"
	"diffpress/cmd/internal/site"
	"diffpress/content/ecosystem"
	"diffpress/content/git"
	"diffpress/content/manifest"
	"diffpress/content/review"
	"diffpress/content/tree"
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
chains with others: 1.0 to 1.1 and 1.1 to 1.2 together cover 1.0 to 1.2.
With --since, the changes that could not be compared are recorded too.`,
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
	cmd.ValidArgsFunction = completeRevisions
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
	if err := f.findProposal(ctx); err != nil {
		return err
	}
	nearby, err := f.nearbyManifest()
	if err != nil {
		return err
	}
	m, err := f.manifest(ctx, nearby)
	if err != nil {
		return err
	}
	if nearby != nil { // so that the command on one of its pages finds the same files
		m.Limits = nearby.Limits
	}
	return f.plan(ctx, m, log, func(workers *site.Workers, planned *plan.Plan) error {
		pairs, changes, err := f.choose(planned)
		if err != nil {
			return err
		}
		if len(pairs)+len(changes) == 0 {
			log.Say("There is nothing to record")
			return sayWhyNoPair(planned, log)
		}
		records, err := workers.Steps(ctx, pairs)
		if err == nil && len(records) == 1 && !f.ofLockfiles() {
			err = checkStep(records[0])
		}
		other := ""
		if nearby == nil && f.reviews == "" && !exists(m.Reviews) {
			other = otherReviews()
		}
		if err == nil {
			err = f.record(ctx, m.Reviews, slices.Concat(records, changes), today, log)
		}
		if other != "" && exists(m.Reviews) {
			log.Warn("this starts a new reviews file, apart from %s. If you meant that project, "+
				"delete the new file and run the command in %s", other, filepath.Dir(other))
		}
		if err == nil && len(records) < len(pairs) {
			return exitFailure
		}
		return err
	})
}

// choose returns the pairs and the unchecked changes of the named packages, and every failure to
// read a lock file, which could hide one.
func (f *reviewFlags) choose(planned *plan.Plan) (pairs []*plan.Pair, changes []*review.Record, err error) {
	unmatched := slices.Clone(f.packages)
	isChosen := func(names func(text string) bool) bool {
		unmatched = slices.DeleteFunc(unmatched, names)
		return len(f.packages) == 0 || slices.ContainsFunc(f.packages, names)
	}
	for _, pair := range planned.Pairs {
		to := pair.To
		if isChosen(func(text string) bool { return to.Version == "" || isNameOf(text, to.Package, to.Version) }) {
			pairs = append(pairs, pair)
		}
	}
	for _, change := range planned.Skipped {
		names := func(text string) bool { return isNameOf(text, change.Package, change.Version) }
		if change.Level != "" && isChosen(names) {
			changes = append(changes, plan.ChangeRecord(change))
		}
	}
	if len(unmatched) > 0 {
		err = fmt.Errorf("no upgrade of %s is among the changes", strings.Join(unmatched, " or "))
		return nil, nil, usageError{hint.With(err, `"diffpress diff" with the same --lockfile and --since lists them`)}
	}
	return pairs, changes, nil
}

// isNameOf reads NAME, perhaps with ECOSYSTEM: before it and @VERSION after it.
// A repository may lack its host, as it does in a workflow.
func isNameOf(text string, pkg tree.Package, version string) bool {
	name := strings.TrimSuffix(strings.TrimPrefix(text, string(pkg.Ecosystem)+":"), "@"+version)
	_, withoutHost, _ := strings.Cut(pkg.Name, "/")
	if pkg.Ecosystem == ecosystem.Git && name == withoutHost {
		return true
	}
	return name == pkg.Name || pkg.Ecosystem.Normalize(name) == pkg.Name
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
		rejections := file.Rejections(r.Package, r.To)
		if r.IsChange() {
			log.Say("%s %s, which was not compared: %s", verdict, r.Package, r.Change.Reason)
			rejections = file.JudgeChange(r.Change.SHA256).Rejections
		} else {
			log.Say("%s %s %s → %s", verdict, r.Package, cmp.Or(r.From.Version, manifest.None), r.To.Version)
		}
		for _, accepted := range r.Accepts {
			log.Say("  accepts %s %s", accepted.ID, cmp.Or(accepted.Advisory, accepted.Path))
		}
		if rejections != nil && !f.reject {
			log.Warn("%s %s stays rejected until the record by %s is removed", r.Package,
				cmp.Or(r.To.Version, "as changed"), rejections[0].By)
		}
	}
	if added == 0 {
		log.Say("%s says so already", path)
	} else {
		log.Say("Wrote %s", path)
	}
	return nil
}
