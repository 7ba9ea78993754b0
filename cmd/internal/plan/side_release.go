package plan

import (
	"context"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/manifest"
	"diffpress/content/registry"
	"diffpress/content/review"
	"diffpress/content/tree"
)

// A release is in a registry, which says what it is before anything is downloaded.
type release struct{ manifest.Release }

// chooseLikeFiles identifies two releases together, since each may have several files and like is compared with like.
func (p *Planner) chooseLikeFiles(ctx context.Context, pair *Pair) error {
	from, isFromRelease := pair.From.source.(release)
	to, isToRelease := pair.To.source.(release)
	if !isFromRelease || !isToRelease {
		return nil
	}
	old, new, err := p.Registry.Resolve(ctx, from.Ref, to.Ref)
	if err != nil {
		return err
	}
	pair.From.choose(old)
	pair.To.choose(new)
	return nil
}

func (r release) identify(ctx context.Context, p *Planner, side *Side) error {
	if side.artifact != nil { // by chooseLikeFiles
		return nil
	}
	_, artifact, err := p.Registry.Resolve(ctx, registry.Ref{}, r.Ref)
	if err != nil {
		return err
	}
	side.choose(artifact)
	return nil
}

// choose makes the side the file that is to be downloaded.
func (s *Side) choose(file *registry.Artifact) {
	s.artifact = file
	s.Release = tree.Release{
		Package: file.Package, Version: file.Version, File: file.File, Size: file.Size, Facts: file.Facts,
	}
	s.Hash = file.Hash
	if file.Facts != nil {
		s.Beside = Fingerprint(file.Facts.Listed, file.POMs, file.Lacks)
	}
}

func (release) fetch(ctx context.Context, p *Planner, get fetcher, side *Side) (content, error) {
	return p.downloadSide(ctx, get, side)
}

func (r release) argument(_ *manifest.Manifest, side Side) string {
	return r.Package.String() + "@" + side.Version
}

func (release) sibling(side Side, version string) Side { return side.renumbered(version) }

func (r release) versions(ctx context.Context, p *Planner, selection registry.Selection) ([]string, error) {
	return p.Registry.Versions(ctx, r.Ref, selection)
}

func (r release) latest(ctx context.Context, p *Planner, selection registry.Selection) (string, error) {
	return p.Registry.Latest(ctx, r.Ref, selection)
}

func (r release) reviewed(read review.Side) manifest.Side {
	r.Version = read.Version
	r.Hashes = []string{"sha256:" + read.SHA256[0]}
	return r.Release
}

func (r release) packageArgument(*manifest.Manifest) string { return r.Package.String() }

func (r release) flags(from, to Side) []string {
	// A lock file makes a choice too: by its hashes, and by what pip takes.
	isPure := strings.HasSuffix(to.File, "-any.whl") && (!from.exists() || strings.HasSuffix(from.File, "-any.whl"))
	hasChosen := r.Package.Ecosystem == ecosystem.PyPI && (r.Locked || len(r.Hashes) == 1) && !isPure
	switch {
	case r.Artifact != "":
		return []string{"--artifact", r.Artifact}
	case hasChosen:
		return []string{"--artifact", "{" + strings.TrimPrefix(from.File+","+to.File, ",") + "}"}
	}
	return nil
}

// hasHashes reports whether the side is a release whose entry pins its content.
func (s Side) hasHashes() bool {
	r, is := s.source.(release)
	return is && len(r.Hashes) > 0
}

// mayFollow reports whether the side names the same as chosen, and leaves open which file that is, and where from.
func (s Side) mayFollow(chosen Side) bool {
	r, is := s.source.(release)
	if !is {
		return !s.exists() && !chosen.exists()
	}
	return isSameRelease(r.Named(), chosen.source.Named()) && r.Artifact == "" && r.Registry == "" && r.Hashes == nil
}
