package plan

import (
	"context"
	"path/filepath"
	"slices"

	"diffpress/content/lockfile"
	"diffpress/content/manifest"
	"diffpress/content/registry"
	"diffpress/content/review"
	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/signal"
)

// expandLockfile makes a pair of each upgrade and each new dependency. A version whose hash changed fails, and
// comes first.
func (p *Planner) expandLockfile(ctx context.Context, e *expansion, source manifest.Lockfile) error {
	m := e.manifest
	project := filepath.Dir(source.Path)
	changes, err := lockfile.Diff(ctx, lockfile.Request{
		Path: source.Path, Since: source.Since, Until: source.Until, Dir: m.Dir, Registries: m.Registries,
		OnRegistry: func(pkg tree.Package, address string) bool {
			return p.Registry.Hosts(ctx, registry.Ref{Package: pkg, Project: project}, address)
		},
	})
	if err != nil {
		return err
	}
	for _, conflict := range changes.Conflicts {
		side := manifest.Release{Ref: registry.Ref{Package: conflict.Package, Version: conflict.Version}}
		e.add(side, side).Err = conflict
	}
	var reviewsSince *review.File
	if p.Reviews != nil && changes.Since != "" {
		reviewsSince = reviewsAt(ctx, m.Reviews, changes.Since)
	}
	for _, upgrade := range changes.Upgrades {
		upgrade.To.Project = project
		upgrade.To.Locked = true
		var from manifest.Side = manifest.Nothing{}
		if upgrade.From.Package.Name != "" {
			upgrade.From.Project = project
			upgrade.From.Locked = true
			from = manifest.Release{Ref: upgrade.From}
		}
		pair := e.add(from, manifest.Release{Ref: upgrade.To})
		pair.Use = upgrade.Use
		pair.reviewsSince = reviewsSince
	}
	name := lockfileName(m, source.Path)
	for _, p := range changes.Removed {
		e.Removed = append(e.Removed,
			finding.Removed{Package: p.Package, Version: p.Version, Lockfile: name})
	}
	for _, change := range changes.Unchecked {
		e.listUnchecked(name, change)
	}
	return nil
}

// listUnchecked adds a change of the named file that gets no report.
func (p *Plan) listUnchecked(file string, change lockfile.Unchecked) {
	p.Skipped = append(p.Skipped, finding.Skipped{
		Package:  change.Package,
		Version:  change.Version,
		Level:    signal.Level(change.Level),
		Reason:   change.Reason,
		Lockfile: file,
		Digest:   change.Digest,
	})
}

// lockfileName is the file's name, or its path where another of the manifest's lock files has that name too.
func lockfileName(m *manifest.Manifest, path string) string {
	hasNamesake := slices.ContainsFunc(m.Entries, func(entry manifest.Entry) bool {
		other, is := entry.Source.(manifest.Lockfile)
		return is && other.Path != path && filepath.Base(other.Path) == filepath.Base(path)
	})
	if below, publishable := m.Below(path); hasNamesake && publishable {
		return below
	}
	return filepath.Base(path)
}

func (p *Pair) isLocked() bool {
	_, is := p.entry.Source.(manifest.Lockfile)
	return is
}

// followLockfiles lets an entry that lists a lock file's pair again, as one does to accept a signal, stand for
// the files that the lock file chose. By itself it could choose another wheel, or ask another registry.
func (p *Plan) followLockfiles() {
	locked := map[tree.Package][]*Pair{}
	for _, pair := range p.Pairs {
		if pair.isLocked() && pair.Err == nil {
			locked[pair.To.Package] = append(locked[pair.To.Package], pair)
		}
	}
	for _, pair := range p.Pairs {
		for _, chosen := range locked[pair.To.Package] {
			if !pair.isLocked() && pair.From.mayFollow(chosen.From) && pair.To.mayFollow(chosen.To) {
				pair.From.source = chosen.From.source
				pair.To.source = chosen.To.source
				break
			}
		}
	}
}
