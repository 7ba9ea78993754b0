package plan

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path"
	"strings"

	"diffpress/content/forge"
	"diffpress/content/git"
	"diffpress/content/lockfile"
	"diffpress/content/manifest"
	"diffpress/content/registry"
	"diffpress/content/tree"
)

// A lockedArchive is one that a lock file takes from a URL or from the project itself. It is in the cache and has met
// the lock file's hash, and goes by the lock file's name for it.
type lockedArchive struct {
	file
	named   tree.Release
	private bool
}

func (a lockedArchive) Named() tree.Release { return a.named }
func (lockedArchive) Paths() []string       { return nil }

func (a lockedArchive) identify(ctx context.Context, p *Planner, side *Side) error {
	if err := a.file.identify(ctx, p, side); err != nil {
		return err
	}
	side.Package = a.named.Package
	side.Version = cmp.Or(a.named.Version, side.Version)
	side.File = a.named.File
	return nil
}

func (a lockedArchive) fetch(context.Context, *Planner, fetcher, *Side) (content, error) {
	return content{path: a.Path, private: a.private}, nil
}

func (lockedArchive) argument(_ *manifest.Manifest, side Side) string { return pathToFill + side.File }

func (lockedArchive) sibling(side Side, version string) Side { return side.renumbered(version) }

// lockedSide finds what a lock file's entry stands for. All but a registry's release is fetched now, since it
// becomes a pair only if it can be read. The error is fit to publish.
func (p *Planner) lockedSide(ctx context.Context, side lockfile.Side, project string) (manifest.Side, error) {
	side.Project = project
	side.Locked = true
	switch side.Source.Kind {
	case lockfile.Git:
		return p.lockedCommit(ctx, side)
	case lockfile.URL:
		return p.lockedURL(ctx, side)
	case lockfile.Archive:
		return p.keepArchive(side, side.Source.Content)
	}
	if side.Package.Name == "" {
		return manifest.Nothing{}, nil
	}
	return manifest.Release{Ref: side.Ref}, nil
}

func (p *Planner) lockedCommit(ctx context.Context, side lockfile.Side) (manifest.Side, error) {
	directory, err := manifest.CleanDirectory(side.Source.Folder)
	if err != nil {
		return nil, err
	}
	c := manifest.Commit{
		Repository: git.Remote{Address: side.Source.Address, Stranger: true},
		Revision:   cmp.Or(side.Source.Revision, "HEAD"),
		Directory:  directory,
		Package:    side.Package,
		Version:    side.Version,
	}
	listed, err := p.reach(ctx, c)
	if err != nil {
		return nil, err
	}
	c.Directory = path.Join(directory, side.MemberFolder(listed))
	return c, nil
}

// lockedURL asks only whom the user or the program vouches for: a mirror, a registry's host or a known forge.
func (p *Planner) lockedURL(ctx context.Context, side lockfile.Side) (manifest.Side, error) {
	address, isMirrored := p.Git.Mirrors.Find(side.Source.Address)
	if isMirrored && !registry.IsURL(address) {
		data, _ := os.ReadFile(address) // its error would name a path of this machine
		return p.keepArchive(side, string(data))
	}
	address = cmp.Or(address, side.Source.Address)
	isVouched := isMirrored || p.Registry.IsUsual(ctx, side.Ref, address)
	if !isVouched && !isOnForge(address) {
		return nil, git.ErrNotAllowed
	}
	artifact, err := registry.FromLockedURL(address, side.Ref, !isVouched)
	if err != nil {
		return nil, err
	}
	downloaded, err := p.download(ctx, p.Registry.Fetch, artifact)
	return newLockedArchive(side, artifact.File, downloaded.Path, downloaded.Private), err
}

// isOnForge reports whether a file lies below a repository of a known forge, and is asked for over https.
func isOnForge(address string) bool {
	parts := strings.Split(address, "/") // "https:", "", the host, the owner, the name, and the file's path
	if len(parts) < 6 || parts[0] != "https:" {
		return false
	}
	repository, _ := forge.Parse(strings.Join(parts[:5], "/"))
	return repository.OnForge() && strings.HasPrefix(repository.Web(), "https://"+parts[2]+"/")
}

func (p *Planner) keepArchive(side lockfile.Side, content string) (manifest.Side, error) {
	if content == "" {
		return nil, errors.New("the file is not there, lies outside the project, or is too large")
	}
	name := path.Base(side.Source.Address)
	kept, err := p.Registry.Keep(name, content, side.Ref)
	return newLockedArchive(side, name, kept, false), err
}

func newLockedArchive(side lockfile.Side, name, path string, private bool) lockedArchive {
	named := tree.Release{Package: side.Package, Version: side.Version, File: name}
	return lockedArchive{file{manifest.File{Path: path}}, named, private}
}

// goesByLockfile reports whether only its lock file can name a locked side. A command line would find the same commit
// or archive, but under another name, and so would record a review of another package.
func (s Side) goesByLockfile() bool {
	_, isRelease := s.source.(release)
	return s.exists() && !isRelease
}
