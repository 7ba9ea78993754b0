package plan

import (
	"context"
	"fmt"
	"path/filepath"

	"diffpress/cmd/internal/hint"
	"diffpress/content/ecosystem"
	"diffpress/content/manifest"
	"diffpress/content/parallel"
	"diffpress/content/registry"
	"diffpress/content/tree"
	"diffpress/render"
)

// An expansion collects what one entry stands for.
type expansion struct {
	Plan
	manifest *manifest.Manifest
	entry    *manifest.Entry
	origin   string
}

// expand lists an entry's pairs, with sides that are named but not yet found.
func (p *Planner) expand(ctx context.Context, m *manifest.Manifest, entry *manifest.Entry) Plan {
	e := &expansion{manifest: m, entry: entry, origin: origin(entry)}
	var subject tree.Package // what a failure of the whole entry is listed under
	err := parallel.Contain(func() error {
		switch source := entry.Source.(type) {
		case manifest.Pair:
			p.expandPair(ctx, e, source)
		case manifest.Versions:
			e.chain(releases(source.Package, source.Versions), 0)
		case manifest.Series:
			subject = source.Package.Package
			return p.expandSeries(ctx, e, source)
		case manifest.Archives:
			subject = tree.Package{Ecosystem: ecosystem.Local, Name: source.Glob}
			return p.expandArchives(ctx, e, source)
		case manifest.Lockfile:
			subject = tree.Package{Ecosystem: ecosystem.Local, Name: filepath.Base(source.Path)}
			return p.expandLockfile(ctx, e, source)
		}
		return nil
	})
	if err != nil {
		e.add(manifest.Side{}, manifest.Side{Ref: registry.Ref{Package: subject}}).Err = err
	}
	return e.Plan
}

func (p *Planner) expandPair(ctx context.Context, e *expansion, source manifest.Pair) {
	from, to := source.From, source.To
	for _, ref := range []*registry.Ref{&from.Ref, &to.Ref} {
		if ref.Version == registry.Latest {
			version, err := p.Registry.Latest(ctx, *ref, source.Selection)
			if err != nil {
				e.add(source.From, source.To).Err = err
				return
			}
			ref.Version = version
		}
	}
	if from.Ref.Version == manifest.Reviewed {
		from = p.startAtReviewed(from, to)
		if from.IsRelease() && isSameRelease(from.Ref, to.Ref) {
			e.skip(to.Ref.Package, to.Ref.Version, "reviewed, so nothing is left to read")
			return
		}
	}
	e.add(from, to)
}

func isSameRelease(a, b registry.Ref) bool {
	return a.Package == b.Package && (a.Version == b.Version || a.Package.Ecosystem.Spells(a.Version)(b.Version))
}

func (p *Planner) expandSeries(ctx context.Context, e *expansion, source manifest.Series) error {
	versions, err := p.Registry.Versions(ctx, source.Package, source.Selection)
	switch {
	case err != nil:
		return err
	case len(versions) == 0:
		return hint.With(fmt.Errorf("no version of %s is selected", source.Package.Package), selectionHint)
	case len(versions) == 1:
		e.skipOnly(source.Package.Package, versions[0])
	}
	e.chain(releases(source.Package, versions), source.Last)
	return nil
}

const selectionHint = `check "range"; pre-releases and yanked versions count only with ` +
	`"prereleases: true" and "yanked: true"`

// skipOnly is no failure, since "range: >=2.0" is a fair way to wait for the release after 2.0.
func (e *expansion) skipOnly(pkg tree.Package, version string) {
	e.skip(pkg, version, "the only selected version, so there is nothing to compare yet")
}

func (e *expansion) skip(pkg tree.Package, version, reason string) {
	e.Skipped = append(e.Skipped, render.Skipped{Package: pkg, Version: version, Reason: reason})
}

func releases(ref registry.Ref, versions []string) []Side {
	sides := make([]Side, len(versions))
	for i, version := range versions {
		ref.Version = version
		sides[i] = namedSide(manifest.Side{Ref: ref})
	}
	return sides
}

// chain pairs each side with the one before. A positive last keeps only so many pairs, from the end.
func (e *expansion) chain(sides []Side, last int) {
	if last > 0 && len(sides)-1 > last {
		sides = sides[len(sides)-1-last:]
	}
	for i := 1; i < len(sides); i++ {
		e.addSides(sides[i-1], sides[i])
	}
}

func (e *expansion) add(from, to manifest.Side) *Pair {
	return e.addSides(namedSide(from), namedSide(to))
}

func (e *expansion) addSides(from, to Side) *Pair {
	pair := &Pair{
		From: from, To: to, Origin: e.origin, Options: e.entry.Options,
		manifest: e.manifest, entry: e.entry,
	}
	pair.settle()
	e.Pairs = append(e.Pairs, pair)
	return pair
}

// namedSide knows only what the manifest says, which is what the index shows if the side is not found.
func namedSide(source manifest.Side) Side {
	side := Side{source: source}
	side.Package = source.Ref.Package
	side.Version = source.Ref.Version
	if source.Path != "" {
		side.File = filepath.Base(source.Path)
	} else if artifact, err := registry.FromURL(source.URL); source.URL != "" && err == nil {
		side.File = artifact.File
	}
	return side
}

// origin is the same for an entry wherever the manifest lies, and whatever its notes and options are.
// It is published, so it is made from nothing that could hold a password.
func origin(entry *manifest.Entry) string {
	var subject any
	switch source := entry.Source.(type) {
	case manifest.Pair:
		subject = []tree.Release{namedSide(source.From).Release, namedSide(source.To).Release}
	case manifest.Versions:
		subject = source.Package.Package
	case manifest.Series:
		subject = source.Package.Package
	case manifest.Archives:
		subject = source.Glob
	case manifest.Lockfile:
		subject = filepath.Base(source.Path)
	}
	return Digest(subject, entry.Name, entry.Slug)
}
