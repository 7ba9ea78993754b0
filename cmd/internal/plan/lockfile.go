package plan

import (
	"context"
	"path/filepath"

	"diffpress/content/lockfile"
	"diffpress/content/manifest"
	"diffpress/content/registry"
	"diffpress/content/tree"
	"diffpress/render"
)

// expandLockfile makes a pair of each upgrade and each new dependency. A version whose hash changed fails, and
// comes first.
func (e *expansion) expandLockfile(
	ctx context.Context, client *registry.Client, m *manifest.Manifest, source manifest.Lockfile,
) error {
	project := filepath.Dir(source.Path)
	changes, err := lockfile.Diff(ctx, lockfile.Request{
		Path: source.Path, Since: source.Since, Until: source.Until, Dir: m.Dir, Registries: m.Registries,
		OnRegistry: func(pkg tree.Package, address string) bool {
			return client.Hosts(ctx, registry.Ref{Package: pkg, Project: project}, address)
		},
	})
	if err != nil {
		return err
	}
	for _, conflict := range changes.Conflicts {
		side := manifest.Side{Ref: registry.Ref{Package: conflict.Package, Version: conflict.Version}}
		e.add(side, side).Err = conflict
	}
	for _, upgrade := range changes.Upgrades {
		if upgrade.To.Project = project; upgrade.From.Package.Name != "" {
			upgrade.From.Project = project
		}
		e.add(manifest.Side{Ref: upgrade.From}, manifest.Side{Ref: upgrade.To})
	}
	name := filepath.Base(source.Path)
	for _, p := range changes.Removed {
		e.Removed = append(e.Removed, render.Removed{Package: p.Package, Version: p.Version, Lockfile: name})
	}
	for _, p := range changes.Skipped {
		e.Skipped = append(e.Skipped,
			render.Skipped{Package: p.Package, Version: p.Version, Reason: p.Reason, Lockfile: name})
	}
	return nil
}
