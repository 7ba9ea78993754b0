package registry

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// An offer is a release with those of its files that a Ref allows.
type offer struct {
	release
	src    *source
	eco    ecosystem.ID
	pinned []digest

	installed bool // a lock file asks for it, and the first file is the one that pip would take

	// Only a Maven release has these.
	poms      []tree.Attachment
	lacks     []string
	relocated string
}

// Resolve chooses like files of two releases, which may be of different packages. For a
// new dependency from is the zero Ref, and old is nil.
func (c *Client) Resolve(ctx context.Context, from, to Ref) (old, new *Artifact, err error) {
	var before offer
	isPair := from.Package != tree.Package{}
	if isPair {
		before, err = c.offer(ctx, from)
		if err != nil {
			return nil, nil, err
		}
	}
	after, err := c.offer(ctx, to)
	if err != nil {
		return nil, nil, err
	}
	candidates := after.Files
	if after.installed {
		candidates = after.Files[:1]
	}
	newFile := candidates[0]
	if isPair {
		var oldFile file
		oldFile, newFile = likeFiles(before.Files, candidates)
		old = before.artifact(ctx, oldFile)
	}
	return old, after.artifact(ctx, newFile), nil
}

func (o offer) artifact(ctx context.Context, f file) *Artifact {
	if protocol, is := protocols[o.eco].(attester); is && f.Provenance != "" {
		attest(ctx, o.src, protocol, &f)
	}
	f.Facts.Relocated = o.relocated
	if f.Listed != nil {
		_ = json.Unmarshal(f.Listed, &f.Facts.Listed) // we wrote it
	}
	a := &Artifact{
		Package: tree.Package{Ecosystem: o.eco, Name: o.Name}, Version: o.Version,
		File: f.Name, Size: f.Size, Hash: string(f.Hash), Facts: &f.Facts, POMs: o.poms, Lacks: o.lacks,
		index: o.src.index, project: o.src.route.project, address: f.URL, pinned: o.pinned, hashKey: f.hashKey,
	}
	if o.installed {
		a.OtherFiles = len(o.Files) - 1
		if len(o.pinned) > 0 { // a listing without hashes does not tell which files those are
			a.OtherFiles = min(a.OtherFiles, len(o.pinned)-1)
		}
	}
	isPlain := func(f file) bool { return strings.HasPrefix(f.Variant, ".") }
	if at := slices.IndexFunc(o.Files, isPlain); f.Variant == sourcesVariant && at >= 0 {
		a.Companion = o.artifact(ctx, o.Files[at])
		a.Companion.pinned = nil // a pin is met by the file that was chosen
	}
	return a
}

// offer returns at least one file, the most preferred first.
func (c *Client) offer(ctx context.Context, ref Ref) (offer, error) {
	pinned, err := parsePins(ref.Package.Ecosystem, ref.Hashes)
	if err != nil {
		return offer{}, err
	}
	ref.Version = strings.TrimSpace(ref.Version)
	if strings.EqualFold(ref.Version, Latest) {
		ref.Version, err = c.Latest(ctx, ref, Selection{})
		if err != nil {
			return offer{}, err
		}
	}
	o, err := c.findRelease(ctx, ref)
	if err != nil {
		return offer{}, err
	}
	if protocol, is := protocols[o.eco].(completer); is {
		o, err = protocol.complete(ctx, c, ref, o)
		if err != nil {
			return offer{}, err
		}
	}
	o.pinned = pinned
	o.Files, err = matchingFiles(o.Files, ref)
	if err != nil {
		return offer{}, err
	}
	o.Files, err = pinnedFiles(o.Files, pinned)
	if err != nil {
		return offer{}, err
	}
	sortByPreference(o.Files)
	o.installed = ref.Locked && o.eco == ecosystem.PyPI
	if o.installed {
		sortAsPip(o.Files)
	}
	return o, nil
}

func (c *Client) findRelease(ctx context.Context, ref Ref) (offer, error) {
	eco := ref.Package.Ecosystem
	if !isVersionText(ref.Version) {
		return offer{}, errorf(nil, "%q is not a version of %s", ref.Version, ref.Package).
			withHint("name one version, such as 1.2.3, or latest")
	}
	var found offer
	var seen [][]release
	err := c.search(ctx, ref, ref.Version, func(src *source, ref Ref) (bool, error) {
		listed, err := protocols[eco].list(ctx, src, ref.Package.Name)
		locator, locates := protocols[eco].(locator)
		if err != nil && !(locates && errors.Is(err, ErrNotFound)) {
			return false, err
		}
		seen = append(seen, listed.Releases)
		r, ok := listed.find(eco, ref.Version)
		if locates {
			r, err = locator.locate(ctx, src, ref, r)
			if err != nil {
				return false, err
			}
		} else if !ok {
			return !src.pooled(), ErrNotFound
		}
		r.Name = cmp.Or(r.Name, ref.Package.Name)
		found = offer{release: r, src: src, eco: eco}
		return true, nil
	})
	if !errors.Is(err, ErrNotFound) {
		return found, err
	}
	// The bare ErrNotFound comes from an index that has the package.
	if all := (listing{Releases: slices.Concat(seen...)}); len(all.Releases) > 0 || err == ErrNotFound {
		err = errorf(ErrNotFound, "%s has no version %s", ref.Package, ref.Version).
			withHint("%s", all.nearest(eco, ref.Version))
	}
	return offer{}, err
}

// isVersionText keeps out ranges, and whatever would change the meaning of an address.
func isVersionText(version string) bool {
	return version != "" && version[0] != '.' && !strings.ContainsFunc(version, func(r rune) bool {
		return r <= ' ' || r > '~' || strings.ContainsRune(`/\?#%<>=^*,|"`, r)
	})
}

// matchingFiles returns a new slice of the files that ref's glob allows.
func matchingFiles(files []file, ref Ref) ([]file, error) {
	const mostNamed = 12
	if len(files) == 0 && ref.Artifact == "" {
		return nil, errorf(ErrNotFound, "%s %s has no archive to compare", ref.Package, ref.Version)
	}
	pattern := cmp.Or(strings.TrimSpace(ref.Artifact), "**")
	if !doublestar.ValidatePattern(pattern) {
		return nil, errorf(nil, "the artifact %q is not a valid glob", pattern)
	}
	var matching []file
	var names []string
	for _, f := range files {
		names = append(names, f.Name)
		if doublestar.MatchUnvalidated(pattern, f.Name) {
			matching = append(matching, f)
		}
	}
	if len(matching) > 0 {
		return matching, nil
	}
	failure := errorf(ErrNotFound, "no file of %s %s matches the artifact %q", ref.Package, ref.Version, pattern)
	if len(names) == 0 {
		return nil, failure.withHint("this registry lists no files, so spell out the name's end, as in *-tests.jar")
	}
	slices.Sort(names)
	if len(names) > mostNamed {
		names = append(names[:mostNamed], "and more")
	}
	return nil, failure.withHint("it has %s", strings.Join(names, ", "))
}
