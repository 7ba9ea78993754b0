package registry

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// Versions returns the selected versions of ref's package, oldest first.
func (c *Client) Versions(ctx context.Context, ref Ref, selection Selection) ([]string, error) {
	all, err := c.catalogue(ctx, ref, selection)
	if err != nil {
		return nil, err
	}
	return all.selected(ref.Package.Ecosystem, selection)
}

// Latest returns the newest selected version. For npm that is the one tagged "latest", as
// for its installer, unless pre-releases are asked for or the selection leaves it out.
func (c *Client) Latest(ctx context.Context, ref Ref, selection Selection) (string, error) {
	all, err := c.catalogue(ctx, ref, selection)
	if err != nil {
		return "", err
	}
	versions, err := all.selected(ref.Package.Ecosystem, selection)
	switch tagged := all.Tags[Latest]; {
	case err != nil:
		return "", err
	case len(all.Releases) == 0 && tagged != "" && selection.Range == "":
		return tagged, nil
	case len(versions) == 0:
		return "", errorf(ErrNotFound, "%s has no version to take as the latest", ref.Package).
			withHint("pre-releases and yanked versions count only when asked for; %s",
				all.nearest(ref.Package.Ecosystem, Latest))
	case !selection.Prereleases && slices.Contains(versions, tagged):
		return tagged, nil
	}
	return versions[len(versions)-1], nil
}

// catalogue returns the listing of the first index that has the package, or of all of
// them where the ecosystem pools its indexes.
func (c *Client) catalogue(ctx context.Context, ref Ref, selection Selection) (listing, error) {
	all := listing{Tags: map[string]string{}}
	found := false
	err := c.search(ctx, ref, "", func(src *source, ref Ref) (done bool, err error) {
		listed, err := protocols[ref.Package.Ecosystem].list(ctx, src, ref.Package.Name)
		if err != nil {
			return false, err
		}
		found = true
		all.Releases = append(all.Releases, listed.Releases...)
		maps.Copy(all.Tags, listed.Tags)
		if protocol, is := protocols[ref.Package.Ecosystem].(headed); is && len(listed.Releases) == 0 {
			all.Tags[Latest], err = protocol.head(ctx, src, ref.Package.Name)
			if err != nil && !errors.Is(err, ErrOffline) {
				return false, err
			}
		}
		if src.route.firstFit {
			fitting, err := listed.selected(ref.Package.Ecosystem, selection)
			return len(fitting) > 0, err
		}
		return !src.pooled(), nil
	})
	if found && errors.Is(err, ErrNotFound) {
		err = nil
	}
	return all, err
}

// search asks each index in turn until one is done, and then again under the package's
// other names. An index that lacks the package is passed over. Any other failure ends the
// search, so that a public package never stands in for a private one whose index is down.
func (c *Client) search(
	ctx context.Context, ref Ref, version string, ask func(*source, Ref) (done bool, err error),
) error {
	var failure error
	for _, ref := range namings(ref, version) {
		r, sources, err := c.sources(ctx, ref)
		if err != nil {
			return err
		}
		if failure == nil {
			failure = r.unknownPackage(ref.Package, sources)
		}
		for _, src := range sources {
			switch done, err := ask(src, ref); {
			case done:
				return err
			case err == nil, errors.Is(err, ErrNotFound):
			case src.lenient:
				failure = err
			default:
				return err
			}
		}
	}
	return failure
}

// namings returns ref, and then ref under each other name that the version may have.
func namings(ref Ref, version string) []Ref {
	ref.Package.Name = ref.Package.Ecosystem.Normalize(ref.Package.Name)
	refs := []Ref{ref}
	if protocol, ok := protocols[ref.Package.Ecosystem].(renamer); ok {
		for _, name := range protocol.otherNames(ref.Package.Name, ref.Package.Ecosystem.CleanVersion(version)) {
			ref.Package.Name = name
			refs = append(refs, ref)
		}
	}
	return refs
}

func (r *route) unknownPackage(pkg tree.Package, sources []*source) error {
	places := make([]string, len(sources))
	for i, src := range sources {
		places[i] = src.String()
	}
	failure := errorf(ErrNotFound, "%s is not on %s", pkg, strings.Join(places, " or "))
	if len(sources) == 0 {
		failure = errorf(ErrNotFound, "the settings allow no registry for %s", pkg)
	}
	if r.notFound != nil {
		return failure.withHint("%s", r.notFound(pkg.Name))
	}
	return failure.withHint("check the name; " +
		"a private package needs its registry and credentials in the package manager's settings")
}

func (l listing) selected(eco ecosystem.ID, selection Selection) ([]string, error) {
	matches, err := selection.Matcher(eco)
	if err != nil {
		return nil, err
	}
	var versions []string
	for _, r := range l.Releases {
		if (selection.Yanked || !r.yanked()) && matches(r.Version) {
			versions = append(versions, r.Version)
		}
	}
	ecosystem.SortByVersion(eco, versions, func(version string) string { return version })
	return slices.Compact(versions), nil
}

// nearest names the versions on either side of one that does not exist.
func (l listing) nearest(eco ecosystem.ID, typed string) string {
	const eachSide = 3
	versions, _ := l.selected(eco, Selection{Prereleases: eco.IsPrerelease(typed), Yanked: true})
	if len(versions) == 0 {
		versions, _ = l.selected(eco, Selection{Prereleases: true, Yanked: true})
	}
	if len(versions) == 0 {
		return "the registry lists no versions"
	}
	at := len(versions)
	if _, valid := eco.Canonical(typed); valid && ecosystem.StartsWithNumber(typed) {
		at, _ = slices.BinarySearchFunc(versions, typed, eco.CompareVersions)
	}
	versions = versions[max(0, at-eachSide):min(len(versions), at+eachSide)]
	return "the nearest versions are " + strings.Join(versions, ", ")
}
