package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/spf13/cobra"

	"diffpress/cmd/internal/hint"
	"diffpress/cmd/internal/plan"
	"diffpress/cmd/internal/progress"
	"diffpress/cmd/internal/site"
	"diffpress/content/lockfile"
	"diffpress/content/manifest"
	"diffpress/content/registry"
	"diffpress/diff/report"
)

type diffFlags struct {
	sourceFlags
	destination
	failOn    failOn
	entry     manifest.Entry
	lockfile  manifest.Lockfile
	artifact  string
	selection registry.Selection
}

func newDiffCommand(log *progress.Log) *cobra.Command {
	f := diffFlags{entry: manifest.Entry{Options: manifest.DefaultOptions()}}
	cmd := &cobra.Command{
		Use:   "diff OLD NEW | PACKAGE FROM TO | --lockfile FILE --since REV",
		Short: "Compare two versions, with no manifest",
		Long: `Compare two versions, and write one self-contained page or a text format.

OLD and NEW are archives, folders, URLs or PACKAGE@VERSION. PACKAGE is ECOSYSTEM:NAME
(pypi, npm, cargo, gem, golang or maven) or a pkg: URL. The older side may be "none",
and a version may be "latest". With --lockfile, every change to a lock file is
summed up in Markdown.`,
		Example: `  diffpress diff npm:express 4.21.2 5.1.0 -o express.html
  diffpress diff pypi:requests 2.31.0 latest --format markdown
  diffpress diff app-1.0.tar.gz app-1.1.tar.gz --format json --fail-on high
  diffpress diff npm:my-lib@latest ./package --format patch
  diffpress diff --lockfile package-lock.json --since origin/main --format markdown`,
		DisableFlagsInUseLine: true,
		Args: func(_ *cobra.Command, args []string) (err error) {
			if f.entry.Source, err = f.source(args); err != nil {
				return err
			}
			return f.check()
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd.Context(), cmd.OutOrStdout(), log) },
	}
	f.sourceFlags.register(cmd)
	f.destination.register(cmd)
	f.failOn.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.artifact, "artifact", "", "choose among a release's files by `GLOB`")
	f.entry.AddFlags(flags)
	flags.StringVar(&f.entry.Name, "name", "", "call the package `NAME`")
	flags.BoolVar(&f.selection.Prereleases, "prereleases", false, `let "latest" be a pre-release`)
	flags.StringVar(&f.lockfile.Path, "lockfile", "", "compare every package that changed in the lock `FILE`")
	flags.StringVar(&f.lockfile.Since, "since", "",
		"the lock file's older state: a git `REV`ision, or the path of a copy")
	flags.StringVar(&f.lockfile.Until, "until", "",
		"its newer state, as a `REV`ision or a path (default: the file as it is)")
	return cmd
}

// source reads the arguments as a manifest's entry would have them.
func (f *diffFlags) source(args []string) (manifest.Source, error) {
	if f.lockfile != (manifest.Lockfile{}) {
		if f.lockfile.Path == "" || f.lockfile.Since == "" || len(args) > 0 || f.artifact != "" || f.entry.Name != "" {
			return nil, errors.New("--lockfile and --since go together, and with no arguments, --artifact or --name")
		}
		return f.lockfile, lockfile.CheckName(filepath.Base(f.lockfile.Path))
	}
	if len(args) != 2 && len(args) != 3 {
		return nil, fmt.Errorf("want two arguments (OLD NEW) or three (PACKAGE FROM TO), not %d", len(args))
	}
	var sides [2]manifest.Side
	for i, text := range args[len(args)-2:] {
		var err error
		if len(args) == 3 && text != manifest.None {
			sides[i].Ref, err = release(args[0], text)
		} else {
			sides[i], err = manifest.ParseSide(text, ".")
		}
		if err != nil {
			return nil, err
		}
		if sides[i].IsRelease() {
			sides[i].Ref.Artifact = f.artifact
		}
	}
	if sides[1].IsNone() {
		return nil, errors.New(`only the older side can be "none"`)
	}
	return manifest.Pair{From: sides[0], To: sides[1], Selection: f.selection}, nil
}

func release(name, version string) (registry.Ref, error) {
	ref, err := registry.ParsePackage(name)
	if err != nil {
		return ref, err
	}
	if ref.Version != "" {
		return ref, hint.With(fmt.Errorf("%s has a version of its own", name),
			"leave it out, or write both sides as PACKAGE@VERSION")
	}
	if ref.Version = ref.Package.Ecosystem.CleanVersion(version); ref.Version == "" {
		return ref, errors.New("a version is empty")
	}
	return ref, nil
}

func (f *diffFlags) check() error {
	for _, glob := range append([]string{f.artifact}, f.entry.Exclude...) {
		if !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("%q is not a valid glob", glob)
		}
	}
	if f.lockfile.Path == "" {
		return f.settleFormat(htmlFormat)
	}
	if err := f.settleFormat(markdownFormat); err != nil || f.format == markdownFormat {
		return err
	}
	return hint.With(errors.New("a lock file's changes are summed up only as markdown"),
		`for a page, a patch and JSON of each upgrade, list the lock file in a manifest and run "diffpress build"`)
}

func (f *diffFlags) run(ctx context.Context, stdout io.Writer, log *progress.Log) error {
	m := manifest.Of(f.entry)
	planner, err := f.newPlanner(m, false, log)
	if err != nil {
		return err
	}
	defer planner.Registry.Close()
	write := f.presenter()
	planned, err := planner.Make(ctx, m)
	if err != nil {
		return err
	}
	workers := site.NewWorkers(planner, f.jobs, log)
	if f.lockfile.Path != "" {
		return f.sumUp(ctx, workers, planned, stdout, log)
	}

	pair := planned.Pairs[0]
	return workers.One(ctx, pair, func(compared *report.Report) (status error) {
		if err := f.send(stdout, pair.Address, log, func(w io.Writer) error { return write(w, compared) }); err != nil {
			return err
		}
		for _, found := range compared.Signals {
			if f.failOn.reachedBy(found) {
				log.Error(fmt.Errorf("%s signal %s: %s", found.Level, found.ID, found.Message))
				status = exitSignal
			}
		}
		return status
	})
}

func (f *diffFlags) sumUp(
	ctx context.Context, workers *site.Workers, planned *plan.Plan, stdout io.Writer, log *progress.Log,
) error {
	result, err := workers.Summarize(ctx, planned)
	if err != nil {
		return err
	}
	if err := f.send(stdout, "", log, summaryOf(result)); err != nil {
		return err
	}
	return f.failOn.judge(result, log)
}
