package main

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"diffpress/cmd/internal/hint"
	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/plan"
	"diffpress/cmd/internal/progress"
	"diffpress/cmd/internal/site"
	"diffpress/content/manifest"
	"diffpress/diff"
	"diffpress/diff/finding"
	"diffpress/diff/report"
	"diffpress/render"
)

type diffFlags struct {
	subjectFlags
	destination
	endFlags
}

func newDiffCommand(log *progress.Log) *cobra.Command {
	var f diffFlags
	cmd := &cobra.Command{
		Use:   "diff OLD NEW | PACKAGE FROM TO | [--lockfile FILE]... --since REV",
		Short: "Compare two versions, with no manifest",
		Long: `Compare two versions, and write one self-contained page or a text format.

OLD and NEW are archives, folders, URLs or PACKAGE@VERSION. PACKAGE is ECOSYSTEM:NAME
(pypi, npm, cargo, gem, golang or maven), a pkg: URL, or git:ADDRESS_OR_PATH with tags,
branches and commits as its versions. The older side may be "none" or "reviewed", and
a version may be "latest". With --since, every change to the lock files is summed up
in Markdown or JSON, or written as a site.`,
		Example: `  diffpress diff npm:express 4.21.2 5.1.0 -o express.html
  diffpress diff git:. v1.0.0 v1.1.0 -o changes.html
  diffpress diff pypi:requests reviewed latest --format markdown
  diffpress diff app-1.0.tar.gz app-1.1.tar.gz --format json --fail-on high
  diffpress diff npm:my-lib@latest ./package --format patch
  diffpress diff --since origin/main... --fail-on high,unreviewed
  diffpress diff --lockfile package-lock.json --since origin/main --format html -o upgrades`,
		DisableFlagsInUseLine: true,
		Args: func(cmd *cobra.Command, args []string) error {
			if err := f.parse(args); err != nil {
				return hintAtRepository(cmd.Context(), args, err)
			}
			return f.checkOutput()
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			return hintAtRepository(cmd.Context(), args, f.run(cmd.Context(), cmd.OutOrStdout(), log))
		},
	}
	f.subjectFlags.register(cmd)
	f.destination.register(cmd)
	f.endFlags.register(cmd)
	cmd.ValidArgsFunction = completeRevisions
	return cmd
}

func (f *diffFlags) checkOutput() error {
	if !f.ofLockfiles() {
		if f.summary != "" {
			return hint.With(errors.New("--summary goes with --since"), "for one pair, use --format markdown")
		}
		return f.settleFormat(htmlFormat)
	}
	err := f.settleFormat(markdownFormat)
	if f.format == patchFormat || f.format == htmlFormat && (f.file == "" || f.file == "-") {
		return hint.With(errors.New("a lock file's changes are written as markdown, as json or as a site"),
			`"--format html -o DIR" writes a page, a patch and JSON of each upgrade`)
	}
	return err
}

func (f *diffFlags) run(ctx context.Context, stdout io.Writer, log *progress.Log) error {
	if err := f.findProposal(ctx); err != nil {
		return err
	}
	// A comparison needs no manifest, and so is not stopped by its mistakes. Its other settings still count:
	// a change can make it faulty, by deleting a folder that it names.
	nearby, err := f.nearbyManifest()
	if err != nil && nearby == nil && f.ofLockfiles() {
		log.Warn("%s cannot be read, so what it says of reviews, mirrors and advisories is not used", manifest.DefaultFile)
	}
	m, err := f.manifest(ctx, nearby)
	if err != nil {
		return err
	}
	f.judgeAll = f.failOn.wantsReviews()
	if f.ofLockfiles() && f.format == htmlFormat {
		return f.writeSite(ctx, m, log)
	}
	write := f.presenter()
	return f.plan(ctx, m, log, func(workers *site.Workers, planned *plan.Plan) error {
		if f.ofLockfiles() {
			f.offerRepository(planned, log)
			return f.sumUp(ctx, workers, planned, stdout, log)
		}
		if len(planned.Pairs) == 0 {
			return sayWhyNoPair(planned, log)
		}
		pair := planned.Pairs[0]
		if f.format == patchFormat && len(f.failOn.gate) == 0 {
			return workers.Lines(ctx, pair, func(compared *diff.Comparison) error {
				return f.send(stdout, pair.Address, log, func(w io.Writer) error { return render.Patch(w, compared) })
			})
		}
		return workers.One(ctx, pair, func(compared *report.Report) error {
			if err := f.send(stdout, pair.Address, log,
				func(w io.Writer) error { return write(w, compared) }); err != nil {
				return err
			}
			return f.failOn.judge(finding.Run{Pairs: []finding.Pair{finding.NewPair(compared)}}, log)
		})
	})
}

func sayWhyNoPair(planned *plan.Plan, log *progress.Log) error {
	for _, skipped := range planned.Skipped {
		log.Say("%s %s: %s", skipped.Package, skipped.Version, skipped.Reason)
	}
	return nil
}

func (f *diffFlags) writeSite(ctx context.Context, m *manifest.Manifest, log *progress.Log) error {
	if err := outdir.Check(f.file); err != nil {
		return err
	}
	return f.prepare(ctx, m, log, func(build *site.Build) error {
		result, err := build.Into(ctx, f.file, log)
		if err != nil {
			return err
		}
		return f.conclude(result, openIndex(f.file), log)
	})
}

func (f *diffFlags) sumUp(
	ctx context.Context, workers *site.Workers, planned *plan.Plan, stdout io.Writer, log *progress.Log,
) error {
	result, err := workers.Summarize(ctx, planned)
	if err != nil {
		return err
	}
	write := summaryOf(result)
	if f.format == jsonFormat {
		write = func(w io.Writer) error { return render.IndexJSON(w, result.RunWithoutPages()) }
	}
	if err := errors.Join(f.send(stdout, "", log, write), f.writeSummary(result)); err != nil {
		return err
	}
	return f.failOn.judge(result.Run(), log)
}
