package plan

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"diffpress/content/git"
	"diffpress/content/lockfile"
	"diffpress/content/manifest"
	"diffpress/content/parallel"
	"diffpress/content/registry"
	"diffpress/content/review"
	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/signal"
)

// readLockfiles compares the two states of each entry's lock file. They are read before any is expanded, since
// one may hold another hash for a version than the others had.
func (p *Planner) readLockfiles(ctx context.Context, m *manifest.Manifest) (map[*manifest.Entry]*lockChanges, error) {
	read := map[*manifest.Entry]*lockChanges{}
	var entries []*manifest.Entry
	var all []*lockfile.Changes
	for i := range m.Entries {
		if _, is := m.Entries[i].Source.(manifest.Lockfile); is {
			entry := &m.Entries[i]
			read[entry] = &lockChanges{}
			entries = append(entries, entry)
			all = append(all, &read[entry].Changes)
		}
	}
	err := parallel.UntilError(Requests, len(entries), func(i int) error {
		changes := read[entries[i]]
		changes.err = parallel.Contain(func() (err error) {
			changes.Changes, err = lockfile.Diff(ctx, p.lockRequest(ctx, m, entries[i].Source.(manifest.Lockfile)))
			return err
		})
		return ctx.Err()
	})
	lockfile.FindConflictsAcross(all)
	return read, err
}

type lockChanges struct {
	lockfile.Changes
	err error
}

func (p *Planner) lockRequest(ctx context.Context, m *manifest.Manifest, source manifest.Lockfile) lockfile.Request {
	request := lockfile.Request{
		Path: source.Path, Was: source.Was, Since: source.Since, Until: source.Until, Dir: m.Dir,
		Registries: m.Registries, Followed: source.Followed,
		OnRegistry: func(pkg tree.Package, address string) bool {
			return p.Registry.IsUsual(ctx, registry.Ref{Package: pkg, Project: filepath.Dir(source.Path)}, address)
		},
	}
	if below, isPublishable := m.Below(source.Path); isPublishable {
		request.Name = below
	}
	return request
}

// expandLockfile makes a pair of each upgrade and each new dependency. A version whose hash changed fails, and
// comes first.
func (p *Planner) expandLockfile(ctx context.Context, e *expansion, source manifest.Lockfile) error {
	changes := p.lockfiles[e.entry]
	if changes.err != nil {
		return changes.err
	}
	for _, conflict := range changes.Conflicts {
		side := manifest.Release{Ref: registry.Ref{Package: conflict.Package, Version: conflict.Version}}
		e.add(side, side).Err = conflict
	}
	var reviewsSince *review.File
	if p.Reviews != nil && changes.Since != "" && len(changes.Upgrades) > 0 {
		reviewsSince = reviewsAt(ctx, e.manifest.Reviews, changes.Since)
	}
	found := make([]lockedSides, len(changes.Upgrades))
	err := parallel.UntilError(Requests, len(found), func(i int) error {
		found[i] = p.lockedSides(ctx, changes.Upgrades[i], filepath.Dir(source.Path))
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	name := lockfileName(e.manifest, source.Path)
	for i, upgrade := range changes.Upgrades {
		if err := found[i].err; err != nil && !errors.Is(err, registry.ErrLockMismatch) {
			e.listUnchecked(name, unreached(upgrade, err))
			continue
		}
		pair := e.add(found[i].from, found[i].to)
		pair.Err = found[i].err
		pair.Use = upgrade.Use
		pair.Move = upgrade.Move
		lock := *changes.Lock
		lock.Copy = upgrade.Copy
		pair.Locks = []*tree.Lock{&lock}
		pair.reviewsSince = reviewsSince
		if pair.From.goesByLockfile() || pair.To.goesByLockfile() {
			pair.sinceCommand = sinceCommand(e.manifest, cmp.Or(p.Proposal, proposalOfLockfile(source)))
		}
	}
	for _, p := range changes.Removed {
		e.Removed = append(e.Removed,
			finding.Removed{Package: p.Package, Version: p.Version, Lockfile: name})
	}
	for _, change := range changes.Unchecked {
		e.listUnchecked(name, change)
	}
	return nil
}

// proposalOfLockfile is what a manifest's entry proposes, where no command line does.
func proposalOfLockfile(source manifest.Lockfile) *Proposal {
	return &Proposal{Since: source.Since, Until: source.Until, Lockfiles: []string{source.Path}}
}

type lockedSides struct {
	from, to manifest.Side
	err      error // of the new side
}

// lockedSides sets the new side against nothing if the old one is out of reach: all that is installed is then shown.
func (p *Planner) lockedSides(ctx context.Context, upgrade lockfile.Upgrade, project string) lockedSides {
	to, err := p.lockedSide(ctx, upgrade.To, project)
	if err != nil {
		return lockedSides{manifest.Nothing{}, to, err}
	}
	from, err := p.lockedSide(ctx, upgrade.From, project)
	if err != nil {
		from = manifest.Nothing{}
	}
	return lockedSides{from: from, to: to}
}

// unreached is the unchecked change of an upgrade whose source may not be asked, or cannot be read.
func unreached(upgrade lockfile.Upgrade, err error) lockfile.Unchecked {
	change := upgrade.Otherwise
	if errors.Is(err, git.ErrNotAllowed) {
		change.Reason += ", which diffpress may not ask"
	} else {
		change.Reason += ", and cannot be read: " + err.Error()
	}
	if upgrade.To.Source.Kind != lockfile.Archive {
		change.Hint = mirrorsHint(err)
	}
	return change
}

// listUnchecked adds a change of the named file that gets no report.
func (p *Plan) listUnchecked(file string, change lockfile.Unchecked) {
	p.Skipped = append(p.Skipped, finding.Skipped{
		Package:  change.Package,
		Version:  change.Version,
		Level:    signal.Level(change.Level),
		Reason:   change.Reason,
		Hint:     change.Hint,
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
