//go:build unix

package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/manifest"
)

const releaseSteps = 10

// Both get the repository as $3, and its releases from $4 on.
var (
	oursOfReleases = contender{name: "diffpress", output: "public/index.json",
		script: `printf 'pairs: [{package: "git:%s", last: %d}]' "$3" $(($# - 4)) >diffpress.yaml
diffpress build --offline || rm public/index.json`}
	gitOfReleases = contender{name: "git diff + git archive", output: "patch",
		script: `repository=$3; shift 3
for tag; do git -C "$repository" archive "$tag" >tree.tar || exit; done
while [ $# -gt 1 ]; do git -C "$repository" diff "$1" "$2" >>steps || exit; shift; done
mv steps patch`}
)

// compareReleases times a site of the last releases of each repository, beside git's diffs and archives of them.
func (b *benchmark) compareReleases(repositories []string) error {
	printHead("Repository", "Releases", oursOfReleases.name, gitOfReleases.name, "Ratio")
	for _, repository := range repositories {
		repository, err := filepath.Abs(repository)
		if err != nil {
			return err
		}
		tags, err := lastReleases(repository)
		if err != nil {
			return err
		}
		results := make([]result, 2)
		for round := range max(b.rounds, 1) {
			for i, c := range []contender{oursOfReleases, gitOfReleases} {
				r, err := c.run(pair{}, b.path, b.limit, append([]string{repository}, tags...)...)
				if err != nil {
					return err
				}
				if round == 0 || r.wall < results[i].wall {
					results[i] = result{wall: r.wall, problem: r.problem}
				}
			}
		}
		printRow(filepath.Base(repository), append([]string{tags[0] + " → " + tags[releaseSteps]}, timeCells(results)...)...)
	}
	return nil
}

// lastReleases returns the tags that "last" chooses, oldest first.
func lastReleases(repository string) (tags []string, err error) {
	listing, err := exec.Command("git", "-C", repository, "tag").Output()
	if err != nil {
		return nil, fmt.Errorf("git tag in %s: %w", repository, err)
	}
	for tag := range strings.FieldsSeq(string(listing)) {
		if _, spellsOne := (manifest.Commit{}).VersionOf(tag); spellsOne && !ecosystem.NPM.IsPrerelease(tag) {
			tags = append(tags, tag)
		}
	}
	if len(tags) <= releaseSteps {
		return nil, fmt.Errorf("%s has only %d releases", repository, len(tags))
	}
	ecosystem.SortByVersion(ecosystem.NPM, tags, func(tag string) string { return tag })
	return tags[len(tags)-1-releaseSteps:], nil
}
