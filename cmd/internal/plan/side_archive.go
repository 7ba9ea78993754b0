package plan

import (
	"context"
	"path/filepath"
	"strings"

	"diffpress/content/manifest"
	"diffpress/content/registry"
)

// A file is an archive or a folder on disk. It has to be opened to learn what it is.
type file struct{ manifest.File }

func (f file) identify(ctx context.Context, p *Planner, side *Side) error {
	found, err := p.Identities.of(ctx, f.Path)
	if err != nil {
		return err
	}
	side.Release = found
	return nil
}

func (f file) fetch(context.Context, *Planner, fetcher, *Side) (content, error) {
	return content{path: f.Path}, nil
}

func (f file) argument(m *manifest.Manifest, side Side) string {
	if name, below := m.Below(f.Path); below {
		return pathArgument(name)
	}
	return pathToFill + side.File
}

func (f file) sibling(side Side, version string) Side {
	side = side.renumbered(version)
	f.Path = filepath.Join(filepath.Dir(f.Path), side.File)
	side.source = f
	return side
}

// A url is an archive on the web. It has to be downloaded to learn what it is.
type url struct{ manifest.URL }

func (u url) identify(ctx context.Context, p *Planner, side *Side) error {
	artifact, err := registry.FromURL(u.Address)
	if err != nil {
		return err
	}
	side.choose(artifact)
	downloaded, err := p.downloadSide(ctx, p.Registry.Fetch, side)
	if err != nil {
		return err
	}
	found, err := p.Identities.of(ctx, downloaded.path)
	if err != nil {
		return err
	}
	found.File = side.File // the cache may spell it otherwise
	side.Release = found
	return nil
}

func (url) fetch(ctx context.Context, p *Planner, get fetcher, side *Side) (content, error) {
	return p.downloadSide(ctx, get, side)
}

// argument leaves out the address, which may hold a secret.
func (url) argument(_ *manifest.Manifest, side Side) string { return urlToFill + side.File }

func (url) sibling(side Side, version string) Side { return side.renumbered(version) }

// renumbered guesses that the file of another version is named as this one is.
func (s Side) renumbered(version string) Side {
	s.File = strings.ReplaceAll(s.File, s.Version, version)
	s.Version = version
	return s
}

// pathArgument keeps a path from being read as a flag, or as another kind of side.
func pathArgument(name string) string {
	side, _ := manifest.ParseSide(name, ".", manifest.Choice{})
	if _, isPath := side.(manifest.File); !isPath || strings.HasPrefix(name, "-") {
		return "./" + name
	}
	return name
}
