package plan

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"diffpress/cmd/internal/hint"
	"diffpress/content/ecosystem"
	"diffpress/content/manifest"
	"diffpress/content/registry"
)

// versions goes by the tags that spell a version, in npm's order.
func (c commit) versions(ctx context.Context, p *Planner, selection registry.Selection) ([]string, error) {
	isSelected, err := selection.Matcher(ecosystem.NPM)
	if err != nil {
		return nil, err
	}
	refs, err := p.Git.Open(ctx, c.Repository).Refs()
	if err != nil {
		return nil, err
	}
	commits := map[string]string{} // by version
	for tag, id := range refs.Tags() {
		if version, spellsOne := c.VersionOf(tag); spellsOne {
			commits[version] = id
		}
	}
	tags := slices.Collect(maps.Keys(refs.Tags()))
	if len(commits) == 0 {
		return nil, c.noVersions(tags)
	}
	if usual := manifest.UsualTags(tags); usual != "" && c.Tags == "" {
		p.Log.Warn(`most tags of %s are spelled %q, and are passed over; give that as "tags" or --tags to take them`,
			c.Named().Package, usual)
	}
	versions := slices.DeleteFunc(withoutAliases(commits), func(version string) bool { return !isSelected(version) })
	ecosystem.SortByVersion(ecosystem.NPM, versions, func(version string) string { return version })
	return versions, nil
}

// withoutAliases leaves out a version that is only another name for a fuller one at
// the same commit: "1.2.3" beside "v1.2.3", or "4" and "4.2" beside "4.2.1".
func withoutAliases(commits map[string]string) (versions []string) {
	atCommit := map[string][]string{}
	for version, id := range commits {
		atCommit[id] = append(atCommit[id], version)
	}
	for version, id := range commits {
		isFuller := func(other string) bool {
			return other == "v"+version || strings.HasPrefix(ecosystem.WithoutV(other), ecosystem.WithoutV(version)+".")
		}
		if !slices.ContainsFunc(atCommit[id], isFuller) {
			versions = append(versions, version)
		}
	}
	return versions
}

// noVersions says that none of these tags spells a version, and guesses a pattern.
func (c commit) noVersions(tags []string) error {
	if len(tags) == 0 {
		return hint.With(fmt.Errorf("%s has no tags", c.Named().Package),
			`a clone may lack them: "git fetch --tags" brings them`)
	}
	pattern := cmp.Or(manifest.UsualTags(tags), "name@*")
	return hint.With(fmt.Errorf("no tag of %s spells a version", c.Named().Package),
		fmt.Sprintf(`say where the version stands in a tag's name with "tags" or --tags, such as %q`, pattern))
}

func (c commit) latest(ctx context.Context, p *Planner, selection registry.Selection) (string, error) {
	versions, err := c.versions(ctx, p, selection)
	if err != nil {
		return "", err
	}
	if len(versions) == 0 {
		return "", hint.With(fmt.Errorf("%s has only pre-releases", c.Named().Package),
			`allow them with "prereleases: true" or --prereleases`)
	}
	return versions[len(versions)-1], nil
}
