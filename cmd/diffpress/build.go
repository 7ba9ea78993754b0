package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/progress"
	"diffpress/cmd/internal/site"
	"diffpress/content/manifest"
	"diffpress/content/parallel"
	"diffpress/diff/signal"
)

// buildFlags are shared by build and serve.
type buildFlags struct {
	sourceFlags
	output string
}

func (f *buildFlags) register(cmd *cobra.Command) {
	f.sourceFlags.register(cmd)
	cmd.Flags().StringVarP(&f.output, "output", "o", "",
		"write the site to `DIR` (default: public, beside the manifest)")
	cmd.MarkFlagDirname("output")
	cmd.Args = cobra.MaximumNArgs(1)
	cmd.ValidArgsFunction = cobra.FixedCompletions([]string{"yaml", "yml", "json"},
		cobra.ShellCompDirectiveFilterFileExt)
}

func newBuildCommand(log *progress.Log) *cobra.Command {
	var (
		flags  buildFlags
		end    endFlags
		shard  site.Shard
		dryRun bool
	)
	cmd := &cobra.Command{
		Use:   "build [MANIFEST]",
		Short: "Build the site that a manifest describes",
		Long: `Build a page for each pair of versions in the manifest, and an index.
MANIFEST is a file, or a folder with a diffpress.yaml. Pages that are up to date are kept.`,
		Example: `  diffpress build
  diffpress build reviews/diffpress.yaml -o docs --fail-on high
  diffpress build --dry-run
  diffpress build --shard 2/4 -o shard-2`,
		RunE: func(cmd *cobra.Command, args []string) error {
			path, dir := flags.locate(args)
			m, err := loadManifest(path, dir)
			if err != nil {
				return err
			}
			if err := outdir.Check(dir); err != nil {
				return err
			}
			flags.judgeAll = end.failOn.wantsReviews()
			return flags.prepare(cmd.Context(), m, log, func(build *site.Build) error {
				build.Shard = shard
				if dryRun {
					return printPlan(cmd.OutOrStdout(), build, log)
				}
				result, err := build.Into(cmd.Context(), dir, log)
				if err != nil {
					return err
				}
				if shard.Count > 0 {
					return end.conclude(result, fmt.Sprintf("shard %s is in %s, ready to merge", shard, dir), log)
				}
				return end.conclude(result, openIndex(dir), log)
			})
		},
	}
	flags.register(cmd)
	end.register(cmd)
	cmd.Flags().Var(&shard, "shard", `build only the I-th of N parts, for "diffpress merge"`)
	cmd.Flags().BoolVarP(&dryRun, "dry-run", "n", false, "print the plan, and write no site")
	return cmd
}

// locate returns the manifest's path and the output folder.
func (f *buildFlags) locate(args []string) (path, dir string) {
	path = manifest.DefaultFile
	if len(args) > 0 {
		path = args[0]
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			path = filepath.Join(path, manifest.DefaultFile)
		}
	}
	return path, cmp.Or(f.output, filepath.Join(filepath.Dir(path), "public"))
}

// loadManifest also refuses to compare a folder that holds the output, which would then differ after every build.
func loadManifest(path, output string) (*manifest.Manifest, error) {
	m, err := manifest.Load(path, signal.IDs)
	if err != nil {
		return nil, err
	}
	target, _ := filepath.Abs(output)
	for _, entry := range m.Entries {
		for _, side := range pathsOf(entry) {
			folder, _ := filepath.Abs(side)
			if below, err := filepath.Rel(folder, target); err == nil && filepath.IsLocal(below) {
				return nil, manifest.Mistakes{{
					Position: entry.Position,
					Message:  fmt.Sprintf("the output folder %s lies in %s, which is being compared", output, side),
					Advice:   "name a folder outside it with -o, or compare a packed archive",
				}}
			}
		}
	}
	return m, nil
}

// pathsOf returns the files and folders of this machine behind the sides that an entry names.
func pathsOf(entry manifest.Entry) (paths []string) {
	for _, side := range entry.Source.Sides() {
		paths = append(paths, side.Paths()...)
	}
	return paths
}

// prepare plans the manifest while it loads the theme and content, and passes the build to use.
func (f *sourceFlags) prepare(
	ctx context.Context, m *manifest.Manifest, log *progress.Log, use func(*site.Build) error,
) error {
	planner, err := f.newPlanner(m, true, log)
	if err != nil {
		return err
	}
	defer planner.Close()

	build := &site.Build{Workers: site.NewWorkers(planner, f.jobs, log)}
	planning, abandon := context.WithCancel(ctx)
	defer abandon()
	settings := site.SettingsOf(m)
	loadFrame := parallel.Start(func() (*site.Frame, error) {
		frame, err := site.LoadFrame(settings, m.Theme, m.Content)
		if err != nil {
			abandon()
		}
		return frame, err
	})
	build.Plan, err = planner.Make(planning, m)
	var frameErr error
	build.Frame, frameErr = loadFrame()
	if frameErr != nil {
		return usageError{frameErr}
	} else if err != nil {
		return err
	}
	if err := build.Frame.CheckRoom(build.Plan.Pairs); err != nil {
		return err
	}
	return use(build)
}

func openIndex(dir string) string { return "open " + filepath.Join(dir, "index.html") }
