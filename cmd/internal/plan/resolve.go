package plan

import (
	"cmp"
	"context"

	"diffpress/cmd/internal/address"
	"diffpress/content/ecosystem"
	"diffpress/content/parallel"
	"diffpress/content/registry"
	"diffpress/content/tree"
)

// resolve finds both sides' files, and learns what they are. A registry says so itself; any
// other archive has to be opened.
func (p *Planner) resolve(ctx context.Context, pair *Pair) error {
	if err := p.chooseFiles(ctx, pair); err != nil {
		return err
	}
	sides := pair.sides()
	failure := parallel.Together(len(sides), func(i int) error { return p.identify(ctx, sides[i]) })
	if pair.To.Package.Name == "" { // the other side still tells which package failed
		pair.To.Package = pair.From.Package
	}
	pair.settle()
	return failure
}

func (p *Planner) identify(ctx context.Context, side *Side) error {
	if side.source.IsNone() || side.source.IsRelease() {
		return nil
	}
	file, err := p.download(ctx, p.Registry.Fetch, *side)
	if err != nil {
		return err
	}
	side.learn(file)
	release, err := p.Identities.of(ctx, file.Path)
	if err != nil {
		return err
	}
	if side.artifact != nil {
		release.File = side.File // the cache may spell it otherwise
	}
	side.Release = release
	return nil
}

// chooseFiles gives an artifact to each side that is not on disk.
func (p *Planner) chooseFiles(ctx context.Context, pair *Pair) (err error) {
	from, to := &pair.From, &pair.To
	if from.source.IsRelease() && to.source.IsRelease() {
		from.artifact, to.artifact, err = p.Registry.Resolve(ctx, from.source.Ref, to.source.Ref)
		if err != nil {
			return err
		}
	}
	for _, side := range pair.sides() {
		switch {
		case side.source.URL != "":
			side.artifact, err = registry.FromURL(side.source.URL)
		case side.source.IsRelease() && side.artifact == nil:
			_, side.artifact, err = p.Registry.Resolve(ctx, registry.Ref{}, side.source.Ref)
		}
		if err != nil {
			return err
		}
		if file := side.artifact; file != nil {
			side.Release = tree.Release{
				Package: file.Package, Version: file.Version, File: file.File, Size: file.Size, Facts: file.Facts,
			}
			side.Hash = file.Hash
			if file.Facts != nil {
				side.Beside = Digest(file.Facts.Listed, file.POMs, file.Lacks)
			}
		}
	}
	return nil
}

// settle applies the entry's name and works out the address, as far as the sides are known.
func (p *Pair) settle() {
	from, to := &p.From.Release, &p.To.Release
	if name := p.entry.Name; name != "" {
		to.Package = tree.Package{Ecosystem: cmp.Or(to.Package.Ecosystem, ecosystem.Local), Name: name}
	}
	// "old.tgz" and "new.tgz" are hardly two packages called "old" and "new".
	guessed := from.Package.Ecosystem == ecosystem.Local && from.Version == ""
	if !p.From.source.IsNone() && (p.entry.Name != "" || guessed) {
		from.Package = to.Package
	}
	switch {
	case p.entry.Slug != "":
		p.Address = p.entry.Slug
	case to.Package.Name != "" && p.Versions() != "":
		p.Address = address.Of(*from, *to)
	}
}

func (p *Pair) sides() []*Side { return []*Side{&p.From, &p.To} }
