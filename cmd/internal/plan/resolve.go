package plan

import (
	"cmp"
	"context"

	"diffpress/cmd/internal/address"
	"diffpress/content/ecosystem"
	"diffpress/content/parallel"
	"diffpress/content/tree"
)

// resolve learns what both sides are, and so where their page is.
func (p *Planner) resolve(ctx context.Context, pair *Pair) error {
	if err := p.chooseLikeFiles(ctx, pair); err != nil {
		return err
	}
	sides := pair.sides()
	failure := parallel.Together(len(sides), func(i int) error { return sides[i].source.identify(ctx, p, sides[i]) })
	for _, side := range sides {
		side.declared = side.Package
	}
	if pair.To.Package.Name == "" { // the other side still tells which package failed
		pair.To.Package = pair.From.Package
	}
	if artifact := pair.To.artifact; artifact != nil {
		pair.Use.OtherFiles = artifact.OtherFiles
	}
	pair.settle()
	return failure
}

// settle applies the entry's name and works out the address, as far as the sides are known.
func (p *Pair) settle() {
	from, to := &p.From.Release, &p.To.Release
	if name := p.entry.Name; name != "" {
		to.Package = tree.Package{Ecosystem: cmp.Or(to.Package.Ecosystem, ecosystem.Local), Name: name}
	}
	// "old.tgz" and "new.tgz" are hardly two packages called "old" and "new".
	guessed := from.Package.Ecosystem == ecosystem.Local && from.Version == ""
	if p.From.exists() && (p.entry.Name != "" || guessed) {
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
