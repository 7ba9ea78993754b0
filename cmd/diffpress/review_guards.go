package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"diffpress/cmd/internal/hint"
	"diffpress/content/manifest"
	"diffpress/content/review"
)

// checkStep refuses a step that leads nowhere, as when one file is named twice by mistake.
func checkStep(r *review.Record) error {
	if r.From.Version != r.To.Version || !slices.Equal(r.From.SHA256, r.To.SHA256) {
		return nil
	}
	err := fmt.Errorf("both sides are the same release, %s %s", r.Package, r.To.Version)
	return usageError{hint.With(err, `name the older release first, or "none" if you have read the whole package`)}
}

// otherReviews returns a reviews file or a manifest that the user may have meant: one in a folder
// of the current one, or above it within the repository. It returns "" if there is none.
func otherReviews() string {
	folders, _ := filepath.Glob("*")
	isRoot := func(folder string) bool { return exists(filepath.Join(folder, ".git")) }
	const mostLevels = 3
	for above, level := ".", 0; level < mostLevels && !isRoot(above); level++ {
		above = filepath.Join(above, "..")
		folders = append(folders, above)
	}
	for _, name := range []string{manifest.ReviewsFile, manifest.DefaultFile} {
		for _, folder := range folders {
			if path := filepath.Join(folder, name); exists(path) {
				return path
			}
		}
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
