package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"diffpress/cmd/internal/hint"
	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/program"
	"diffpress/cmd/internal/progress"
	"diffpress/content/manifest"
)

// version is set by the release script.
var version string

func programVersion() string { return cmp.Or(version, program.Version()) }

// An exitStatus, as an error, ends a command that has already said what is wrong.
type exitStatus int

const (
	exitFailure     exitStatus = 1
	exitUsage       exitStatus = 2
	exitSignal      exitStatus = 3
	exitInterrupted exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// A usageError is a fault in the call or in the files that describe a site, found before anything was written.
type usageError struct{ error }

func (e usageError) Unwrap() []error { return []error{e.error} }

// run carries out one command line and returns its exit status.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	log := progress.New(stderr)
	root := newRootCommand(log)
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	understood := false
	root.PersistentPreRun = func(*cobra.Command, []string) { understood = true }

	cmd, err := root.ExecuteContextC(ctx)
	switch status, said := errors.AsType[exitStatus](err); {
	case err == nil:
		return 0
	case said:
		return int(status)
	case ctx.Err() != nil:
		log.Error(errors.New("interrupted"))
		return int(exitInterrupted)
	case !understood:
		oneLine := errors.New(strings.Join(strings.Fields(err.Error()), " "))
		log.Error(hint.With(oneLine, cmp.Or(hint.Of(err), fmt.Sprintf(`see "%s --help"`, cmd.CommandPath()))))
		return int(exitUsage)
	}
	log.Error(err)
	_, usage := errors.AsType[usageError](err)
	_, mistakes := errors.AsType[manifest.Mistakes](err)
	if usage || mistakes || errors.Is(err, outdir.ErrNotOurs) {
		return int(exitUsage)
	}
	return int(exitFailure)
}

func newRootCommand(log *progress.Log) *cobra.Command {
	root := &cobra.Command{
		Use:   "diffpress",
		Short: "Publish what changed between versions of packages",
		Long: `diffpress compares published versions of packages, folds the changes that
repeat, and writes static pages that show what is left to read.

Exit status: 0 done, 1 a pair failed, 2 wrong call or manifest, 3 a pair reached --fail-on.`,
		Example: `  diffpress diff npm:express 4.21.2 5.1.0 -o express.html
  diffpress init reviews && cd reviews && diffpress serve`,
		Version:       programVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("diffpress {{.Version}}\n")
	root.PersistentFlags().BoolVarP(&log.Quiet, "quiet", "q", false, "print only warnings and errors")
	root.AddCommand(
		newInitCommand(log),
		newBuildCommand(log),
		newDiffCommand(log),
		newReviewCommand(log),
		newMergeCommand(log),
		newServeCommand(log),
		newCacheCommand(),
	)
	return root
}

// choose has the shell offer a flag's values.
func choose(cmd *cobra.Command, flag string, values ...string) {
	cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
