package main

import (
	"errors"

	"github.com/spf13/cobra"

	"diffpress/cmd/internal/hint"
	"diffpress/cmd/internal/progress"
	"diffpress/cmd/internal/site"
)

func newMergeCommand(log *progress.Log) *cobra.Command {
	var end endFlags
	var dir string
	cmd := &cobra.Command{
		Use:   "merge SHARD_DIR... -o DIR",
		Short: "Join the shards of a build into one site",
		Long: `Join the folders that "diffpress build --shard I/N" wrote. The site is the same, byte
for byte, as that of a single build. A merge needs no manifest, cache or network.`,
		Example:           "  diffpress merge shard-1 shard-2 shard-3 -o public",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, args []string) error {
			if dir == "" {
				return usageError{hint.With(errors.New("no output folder"), "name one with -o")}
			}
			merge, err := site.ReadShards(args)
			if err != nil {
				return usageError{err}
			}
			result, err := merge.Into(cmd.Context(), dir, log)
			if err != nil {
				return err
			}
			return end.conclude(result, openIndex(dir), log)
		},
	}
	cmd.Flags().StringVarP(&dir, "output", "o", "", "write the site to `DIR`")
	cmd.MarkFlagDirname("output")
	end.register(cmd)
	return cmd
}
