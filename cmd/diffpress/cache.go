package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"diffpress/cmd/internal/hint"
	"diffpress/content/archive"
	"diffpress/content/cache"
)

func newCacheCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cache",
		Short: "Show the cache's place and size, or prune it",
		Long: `Show the place and size of the cache of downloads and listings.
It is $DIFFPRESS_CACHE, else a folder in the user's cache folder.`,
		Example: `  diffpress cache
  diffpress cache dir
  diffpress cache prune --older-than 7d`,
		Args: cobra.NoArgs,
		RunE: withCache(func(store *cache.Cache) (string, error) {
			usage, err := store.Usage()
			return store.Dir() + "\n" + amount(usage), err
		}),
	}
	cmd.AddCommand(newPruneCommand(), &cobra.Command{
		Use:   "dir",
		Short: "Print the cache's place alone, for scripts",
		Args:  cobra.NoArgs,
		RunE:  withCache(func(store *cache.Cache) (string, error) { return store.Dir(), nil }),
	})
	return cmd
}

func newPruneCommand() *cobra.Command {
	var age, size string
	var policy cache.Policy
	cmd := &cobra.Command{
		Use:   "prune",
		Short: "Remove what has not been used for a while",
		Example: `  diffpress cache prune
  diffpress cache prune --older-than 7d --max-size 2GB
  diffpress cache prune --all`,
		Args: cobra.NoArgs,
		RunE: withCache(func(store *cache.Cache) (string, error) {
			unused, err := parseAge(age)
			if err != nil || unused < 0 {
				return "", usageError{hint.With(fmt.Errorf("--older-than: %q is not an age", age),
					"write days or hours, such as 30d or 12h")}
			}
			policy.UnusedSince = time.Now().Add(-unused)
			if size != "" {
				policy.MaxBytes, err = archive.ParseAmount(size)
				if err != nil {
					return "", usageError{fmt.Errorf("--max-size: %w", err)}
				}
			}
			removed, err := store.Prune(policy)
			return "Removed " + amount(removed), err
		}),
	}
	cmd.Flags().StringVar(&age, "older-than", "30d", "remove what was last used more than `AGE` ago")
	cmd.Flags().StringVar(&size, "max-size", "", "then remove the least recently used until the rest fits in `SIZE`")
	cmd.Flags().BoolVar(&policy.All, "all", false, "remove everything")
	return cmd
}

// withCache makes a command of an action that returns what to print.
func withCache(action func(*cache.Cache) (string, error)) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		store, err := openCache()
		if err != nil {
			return err
		}
		text, err := action(store)
		if err == nil {
			_, err = fmt.Fprintln(cmd.OutOrStdout(), text)
		}
		return err
	}
}

// parseAge adds days to the units of time.ParseDuration.
func parseAge(text string) (time.Duration, error) {
	if number, inDays := strings.CutSuffix(text, "d"); inDays {
		days, err := strconv.ParseInt(number, 10, 16)
		return time.Duration(days) * 24 * time.Hour, err
	}
	return time.ParseDuration(text)
}

func amount(usage cache.Usage) string {
	parts := []string{english.Plural(usage.Archives, "archive", ""), english.Plural(usage.Listings, "listing", "")}
	if usage.Commits > 0 {
		parts = append(parts, english.Plural(usage.Commits, "commit", ""))
	}
	return english.WordSeries(parts, "and") + ", " + humanize.Bytes(uint64(usage.Bytes))
}
