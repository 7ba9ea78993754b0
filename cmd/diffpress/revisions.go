package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"diffpress/cmd/internal/hint"
	"diffpress/cmd/internal/plan"
	"diffpress/cmd/internal/progress"
	"diffpress/content/archive"
	"diffpress/content/ecosystem"
	"diffpress/content/git"
	"diffpress/content/manifest"
	"diffpress/content/registry"
)

// hintAtRepository adds a hint to the failure of a call that is likely to be meant for a git repository:
// "diff v1 v2", or "diff . v1 v2".
func hintAtRepository(ctx context.Context, args []string, failure error) error {
	if failure == nil || len(args) != 2 && len(args) != 3 {
		return failure
	}
	repository := "."
	revisions := args[len(args)-2:]
	if len(args) == 3 {
		repository = git.Remote{Address: args[0]}.Public()
		if !isRepository(args[0]) {
			return failure
		}
	} else if slices.ContainsFunc(revisions, func(text string) bool { return !isRevision(ctx, text) }) {
		return failure
	}
	return hint.With(failure, fmt.Sprintf("to compare a git repository's tags or commits, write: diffpress diff git:%s %s %s",
		repository, revisions[0], revisions[1]))
}

// isRepository reports whether text is a folder or an address, and so no package's name.
func isRepository(text string) bool {
	side, err := manifest.ParseSide(text, ".", manifest.Choice{})
	switch side.(type) {
	case manifest.URL:
		return err == nil
	case manifest.File:
		info, err := os.Stat(text)
		return err == nil && info.IsDir()
	}
	return false
}

// isRevision reports whether text names no file, but looks like a version or is known to the repository here.
func isRevision(ctx context.Context, text string) bool {
	if _, err := os.Stat(text); err == nil {
		return false
	}
	if _, isVersion := ecosystem.NPM.Canonical(text); isVersion && archive.Suffix(text) == "" {
		return true
	}
	_, err := git.Resolve(ctx, ".", text)
	return err == nil
}

// offerRepository answers "diff --since v1 --until v2" where no dependency changed between the two.
func (f *diffFlags) offerRepository(planned *plan.Plan, log *progress.Log) {
	if f.until != "" && len(planned.Pairs)+len(planned.Removed)+len(planned.Skipped) == 0 && len(f.lockfiles) == 0 {
		log.Say("--since compares what the project depends on. For its own files, write: diffpress diff git:. %s %s", f.since, f.until)
	}
}

// completeRevisions offers the tags and branches after "git:PATH". It asks no server.
func completeRevisions(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 || len(args) > 2 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	pkg, err := manifest.ParsePackage(args[0], ".", manifest.Choice{})
	commit, isCommit := pkg.(manifest.Commit)
	if err != nil || !isCommit || !commit.IsLocal() || commit.Revision != "" {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return append(localRefs(cmd.Context(), commit.Repository).Names(), registry.Latest), cobra.ShellCompDirectiveNoFileComp
}

// localRefs returns the refs of a repository on this machine. One that cannot be read has none.
func localRefs(ctx context.Context, repository git.Remote) git.Refs {
	client := &git.Client{Env: os.Environ()}
	refs, _ := client.Open(ctx, repository).Refs()
	return refs
}
