package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"diffpress/cmd/internal/hint"
	"diffpress/content/archive"
	"diffpress/content/ecosystem"
	"diffpress/content/git"
	"diffpress/content/manifest"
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
