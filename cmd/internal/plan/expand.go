package plan

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"diffpress/cmd/internal/hint"
	"diffpress/content/ecosystem"
	"diffpress/content/manifest"
	"diffpress/content/parallel"
	"diffpress/content/registry"
	"diffpress/content/tree"
	"diffpress/diff/finding"
)

// An expansion collects what one entry stands for.
type expansion struct {
	Plan
	manifest *manifest.Manifest
	entry    *manifest.Entry
	key      string
}

// expand lists an entry's pairs, with sides that are named but not yet found.
func (p *Planner) expand(ctx context.Context, m *manifest.Manifest, entry *manifest.Entry) Plan {
	e := &expansion{manifest: m, entry: entry, key: entryKey(entry)}
	var subject tree.Package // what a failure of the whole entry is listed under
	err := parallel.Contain(func() error {
		switch source := entry.Source.(type) {
		case manifest.Pair:
			p.expandPair(ctx, e, source)
		case manifest.Versions:
			e.chain(sidesAt(source.Package, source.Versions), 0)
		case manifest.Series:
			subject = source.Package.Named().Package
			return p.expandSeries(ctx, e, source)
		case manifest.Archives:
			subject = tree.Package{Ecosystem: ecosystem.Local, Name: source.Glob}
			return p.expandArchives(ctx, e, source)
		case manifest.Lockfile:
			subject = tree.Package{Ecosystem: ecosystem.Local, Name: filepath.Base(source.Path)}
			return p.expandLockfile(ctx, e, source)
		case manifest.Pins:
			subject = tree.Package{Ecosystem: ecosystem.Local, Name: cmp.Or(strings.Join(source.Files, ", "), "pins")}
			return p.expandPins(ctx, e, source)
		}
		return nil
	})
	if err != nil {
		e.fail(subject, err)
	}
	return e.Plan
}

func (p *Planner) expandPair(ctx context.Context, e *expansion, source manifest.Pair) {
	from, fromErr := p.pinLatest(ctx, source.From, source.Selection)
	to, toErr := p.pinLatest(ctx, source.To, source.Selection)
	if err := cmp.Or(fromErr, toErr); err != nil {
		e.add(source.From, source.To).Err = err
		return
	}
	if pkg, is := sourceOf(from).(series); is && pkg.Named().Version == manifest.Reviewed {
		newer := to.Named()
		from = p.startAtReviewed(pkg, newer)
		if from != (manifest.Nothing{}) && isSameRelease(from.Named(), newer) {
			e.skip(newer.Package, newer.Version, "reviewed, so nothing is left to read")
			return
		}
	}
	e.add(from, to)
}

// pinLatest puts a version in place of "latest".
func (p *Planner) pinLatest(ctx context.Context, side manifest.Side, among registry.Selection) (manifest.Side, error) {
	pkg, is := sourceOf(side).(series)
	if !is || side.Named().Version != registry.Latest {
		return side, nil
	}
	version, err := pkg.latest(ctx, p, among)
	return pkg.At(version), err
}

func isSameRelease(a, b tree.Release) bool {
	return a.Package == b.Package && (a.Version == b.Version || a.Package.Ecosystem.Spells(a.Version)(b.Version))
}

func (p *Planner) expandSeries(ctx context.Context, e *expansion, source manifest.Series) error {
	pkg := source.Package.Named().Package
	versions, err := sourceOf(source.Package).(series).versions(ctx, p, source.Selection)
	switch {
	case err != nil:
		return err
	case len(versions) == 0:
		return hint.With(fmt.Errorf("no version of %s is selected", pkg), selectionHint)
	case len(versions) == 1:
		e.skipOnly(pkg, versions[0])
	}
	e.chain(sidesAt(source.Package, versions), source.Last)
	return nil
}

const selectionHint = `check "range"; pre-releases and yanked versions count only with ` +
	`"prereleases: true" and "yanked: true"`

// skipOnly is no failure, since "range: >=2.0" is a fair way to wait for the release after 2.0.
func (e *expansion) skipOnly(pkg tree.Package, version string) {
	e.skip(pkg, version, "the only selected version, so there is nothing to compare yet")
}

func (e *expansion) skip(pkg tree.Package, version, reason string) {
	e.Skipped = append(e.Skipped, finding.Skipped{Package: pkg, Version: version, Reason: reason})
}

// fail lists a pair that stands for all that could not be planned of a package.
func (e *expansion) fail(pkg tree.Package, err error) {
	e.add(manifest.Nothing{}, manifest.Release{Ref: registry.Ref{Package: pkg}}).Err = err
}

func sidesAt(pkg manifest.Versioned, versions []string) []Side {
	sides := make([]Side, len(versions))
	for i, version := range versions {
		sides[i] = namedSide(pkg.At(version))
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
		From: from, To: to, EntryKey: e.key, Options: e.entry.Options,
		manifest: e.manifest, entry: e.entry,
	}
	pair.settle()
	e.Pairs = append(e.Pairs, pair)
	return pair
}

// entryKey is the same for an entry wherever the manifest lies, and whatever its notes and options are.
// It is published, so it is made from nothing that could hold a password.
func entryKey(entry *manifest.Entry) string {
	var subject any
	switch source := entry.Source.(type) {
	case manifest.Pair:
		subject = []tree.Release{source.From.Named(), source.To.Named()}
	case manifest.Versions:
		subject = source.Package.Named().Package
	case manifest.Series:
		subject = source.Package.Named().Package
	case manifest.Archives:
		subject = source.Glob
	case manifest.Lockfile:
		subject = filepath.Base(source.Path)
	case manifest.Pins:
		subject = source.Files
	}
	return Fingerprint(subject, entry.Name, entry.Slug)
}
