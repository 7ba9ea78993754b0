package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"diffpress/cmd/internal/hint"
	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/progress"
	"diffpress/content/example"
	"diffpress/content/git"
	"diffpress/content/manifest"
	"diffpress/diff/signal"
)

// startOwnReleases starts a site of the releases of the repository that the folder lies in.
func (s starter) startOwnReleases(ctx context.Context, workflowPath string, pagesWorkflow []byte) error {
	site, err := filepath.Abs(s.dir)
	if err != nil {
		return err
	}
	root, found := git.Enclosing(site)
	if !found {
		return usageError{hint.With(fmt.Errorf("%s is in no git repository", s.dir),
			"run this in the repository whose releases the site is to show")}
	}
	if outdir.Check(filepath.Join(site, "public")) != nil {
		return usageError{hint.With(errors.New("the site would be built in public/, which holds other files"),
			`give the site a folder of its own, as in "diffpress init --git releases"`)}
	}
	toRoot, _ := filepath.Rel(site, root) // the one lies in the other
	toManifest, _ := filepath.Rel(root, filepath.Join(site, manifest.DefaultFile))

	if err := s.ignoreOutput(); err != nil {
		return err
	}
	if _, err := s.write(manifest.SchemaFile, manifest.Schema(signal.IDs)); err != nil {
		return err
	}
	tags := slices.Collect(maps.Keys(localRefs(ctx, git.Remote{Address: root}).Tags()))
	pattern := manifest.UsualTags(tags)
	if _, err := s.write(manifest.DefaultFile, example.OwnReleases(filepath.Base(root), filepath.ToSlash(toRoot), pattern)); err != nil {
		return err
	}
	// GitHub reads workflows only at the root.
	workflowPath = filepath.ToSlash(filepath.Join(toRoot, workflowPath))
	if err := s.writeWorkflow(workflowPath, example.OnNewTags(pagesWorkflow, filepath.ToSlash(toManifest))); err != nil {
		return err
	}
	manifestPath := progress.Inert(filepath.Join(s.dir, manifest.DefaultFile))
	if countReleases(tags, pattern) < 2 {
		fmt.Fprintf(s.out, "- Tag two releases, as v1.2.3, or say under \"tags\" in %s how your tags are spelled.\n", manifestPath)
	}
	fmt.Fprintf(s.out, "- Preview the site with \"diffpress serve\" in the folder of %s.\n", manifestPath)
	fmt.Fprintln(s.out, `- On GitHub, set Settings > Pages > Source to "GitHub Actions".`)
	fmt.Fprintln(s.out, `- Under Settings > Environments > github-pages, let your release tags deploy. Then push.`)
	return nil
}

// countReleases counts the tags that spell a version.
func countReleases(tags []string, pattern string) (releases int) {
	for _, tag := range tags {
		if _, spellsOne := (manifest.Commit{Tags: pattern}).VersionOf(tag); spellsOne {
			releases++
		}
	}
	return releases
}
