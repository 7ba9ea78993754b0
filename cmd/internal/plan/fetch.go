package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"

	"diffpress/cmd/internal/hint"
	"diffpress/content/archive"
	"diffpress/content/parallel"
	"diffpress/content/pkginfo"
	"diffpress/content/registry"
	"diffpress/content/tree"
	"diffpress/diff/report"
)

// Fetched is a copy of a pair whose files are on disk, so that each side has its digest, size and facts.
type Fetched struct {
	Pair
	Review        *report.Review // nil if the planner has no reviews
	ReviewCommand string         // records the whole pair as read

	Advisories *tree.Advisories `json:",omitempty"` // nil unless they are asked for

	contents   [2]content
	companions companions
}

// Private returns the packages that were fetched with credentials.
func (f *Fetched) Private() (packages []tree.Package) {
	for i, side := range f.sides() {
		if f.contents[i].private {
			packages = append(packages, side.Package)
		}
	}
	return packages
}

type fetcher func(context.Context, *registry.Artifact, registry.Progress) (registry.Download, error)

// Fetch brings both sides to disk, where they stay in the cache. Beside an error, it returns all that is known.
func (p *Planner) Fetch(ctx context.Context, pair *Pair) (*Fetched, error) {
	if pair.Err != nil {
		return &Fetched{Pair: *pair}, pair.Err
	}
	fetched, err := p.fetch(ctx, p.Registry.Fetch, *pair)
	fetched.ReviewCommand = pair.reviewCommand("")
	if err == nil {
		fetched.Advisories = p.lookUpAdvisories(ctx, fetched)
	}
	if err == nil && p.Reviews != nil {
		fetched.Review = fetched.judge(p.Reviews)
	}
	return fetched, err
}

func (p *Planner) fetch(ctx context.Context, get fetcher, pair Pair) (*Fetched, error) {
	fetched := &Fetched{Pair: pair}
	sides := fetched.sides()
	err := parallel.Together(len(sides)+len(pair.twins), func(i int) (err error) {
		if i < len(sides) {
			fetched.contents[i], err = sides[i].source.fetch(ctx, p, get, sides[i])
		} else {
			_, err = p.download(ctx, get, pair.twins[i-len(sides)])
		}
		return err
	})
	if err == nil {
		err = p.fetchCompanions(ctx, get, fetched)
	}
	return fetched, err
}

// downloadSide fetches the side's artifact, and learns what only the file tells.
func (p *Planner) downloadSide(ctx context.Context, get fetcher, side *Side) (content, error) {
	file, err := p.download(ctx, get, side.artifact)
	if err != nil {
		return content{}, err
	}
	side.SHA256 = cmp.Or(file.SHA256, side.SHA256)
	side.Size = cmp.Or(file.Size, side.Size)
	side.Facts = cmp.Or(file.Facts, side.Facts)
	return content{path: file.Path, private: file.Private}, nil
}

func (p *Planner) download(ctx context.Context, get fetcher, artifact *registry.Artifact) (registry.Download, error) {
	var counted int64
	file, err := get(ctx, artifact, func(done, _ int64) {
		p.Log.Downloaded(done - counted)
		counted = done
	})
	if err != nil {
		return registry.Download{}, err
	}
	if counted > 0 { // of the pairs that share a file, one downloads it
		p.Log.Detail("Downloaded %s (%s)", artifact.File, humanize.Bytes(uint64(file.Size)))
	}
	file.Private = file.Private && !p.Registry.IsPublic(ctx, artifact)
	return file, nil
}

// Read returns a fetched pair's trees, under the names and with the facts of the plan.
func (p *Planner) Read(ctx context.Context, pair *Fetched) (old, new *tree.Tree, err error) {
	old, new, err = p.read(ctx, pair, false)
	_, tooLarge := errors.AsType[*archive.LimitError](err)
	if err == nil || tooLarge || pair.From.source.IsLocal() && pair.To.source.IsLocal() {
		return old, new, err
	}
	// The fault may lie with the cache's copy.
	pair, err = p.fetch(ctx, p.Registry.Refetch, pair.Pair)
	if err != nil {
		return nil, nil, err
	}
	return p.read(ctx, pair, true)
}

// read makes sure that a page never shows one file's content under another's digest.
func (p *Planner) read(ctx context.Context, pair *Fetched, final bool) (old, new *tree.Tree, err error) {
	old, new, err = p.readArchives(ctx, [2]string{pair.contents[0].path, pair.contents[1].path})
	if err != nil {
		return nil, nil, err
	}
	for i, read := range []*tree.Tree{old, new} {
		side := pair.sides()[i]
		if readOther := pair.contents[i].read; readOther != nil {
			other, err := readOther()
			if err != nil {
				return nil, nil, err
			}
			*read = *other
		}
		if side.artifact != nil && side.artifact.IsPOM() {
			*read = *tree.FromMap(side.Release, map[string]string{pkginfo.POMFile: side.artifact.POMs[0].Text})
		}
		if read.SHA256 != side.SHA256 {
			return nil, nil, hint.With(fmt.Errorf("%s changed while diffpress was running", side.File), "run it again")
		}
		read.Release = side.Release
		read.Pin = pair.Pin
	}
	return old, new, p.readCompanions(ctx, pair, [2]*tree.Tree{old, new}, final)
}
