package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/dustin/go-humanize"

	"diffpress/cmd/internal/fault"
	"diffpress/cmd/internal/hint"
	"diffpress/content/archive"
	"diffpress/content/registry"
	"diffpress/content/tree"
)

// A reading is a pair's content, or the reason why there is none.
type reading struct {
	old, new *tree.Tree
	err      error
}

type fetcher func(context.Context, *registry.Artifact, registry.Progress) (registry.Download, error)

// Fetch brings both sides to disk, from where they stay in the cache. Then each has its digest and size.
func (p *Planner) Fetch(ctx context.Context, pair *Pair) error {
	if pair.Err != nil {
		return pair.Err
	}
	sides := pair.sides()
	for _, twin := range pair.twins {
		sides = append(sides, &Side{artifact: twin})
	}
	return p.fetch(ctx, p.Registry.Fetch, sides...)
}

func (p *Planner) fetch(ctx context.Context, get fetcher, sides ...*Side) error {
	failures := make([]error, len(sides))
	var downloads sync.WaitGroup
	for i, side := range sides {
		if side.artifact == nil {
			continue
		}
		downloads.Go(func() {
			failures[i] = fault.Contain(func() error { return p.download(ctx, get, side) })
		})
	}
	downloads.Wait()
	return cmp.Or(failures...)
}

func (p *Planner) download(ctx context.Context, get fetcher, side *Side) error {
	var counted int64
	download, err := get(ctx, side.artifact, func(done, _ int64) {
		p.Log.Downloaded(done - counted)
		counted = done
	})
	if err != nil {
		return err
	}
	if counted > 0 { // of the pairs that share a file, one downloads it
		p.Log.Detail("Downloaded %s (%s)", side.File, humanize.Bytes(uint64(download.Size)))
	}
	side.path, side.SHA256, side.Size, side.Private = download.Path, download.SHA256, download.Size, download.Private
	if download.Facts != nil {
		side.Facts = download.Facts
	}
	return nil
}

// Read returns a fetched pair's trees, under the names and with the facts of the plan.
func (p *Planner) Read(ctx context.Context, pair *Pair) (old, new *tree.Tree, err error) {
	read := pair.ahead
	pair.ahead = nil
	if read == nil {
		read = p.read(ctx, pair)
	}
	err = read.check(pair)
	_, tooLarge := errors.AsType[*archive.LimitError](err)
	if err != nil && !tooLarge && (pair.From.artifact != nil || pair.To.artifact != nil) {
		// The fault may lie with the cache's copy.
		if err := p.fetch(ctx, p.Registry.Refetch, pair.sides()...); err != nil {
			return nil, nil, err
		}
		read = p.read(ctx, pair)
		err = read.check(pair)
	}
	if err != nil {
		return nil, nil, err
	}
	read.old.Release, read.new.Release = pair.From.Release, pair.To.Release
	return read.old, read.new, nil
}

func (p *Planner) read(ctx context.Context, pair *Pair) *reading {
	old, new, err := archive.ReadPair(ctx, pair.From.path, pair.To.path, p.Limits)
	return &reading{old, new, err}
}

// readAhead reads the pair unless both sides are known from an earlier build. A failure waits
// for Read, so that the plan is the same whether or not the pair was read ahead.
func (p *Planner) readAhead(ctx context.Context, pair *Pair) {
	if (pair.From.path == "" || p.Identities.recall(pair.From.path)) && p.Identities.recall(pair.To.path) {
		return
	}
	if pair.ahead = p.read(ctx, pair); pair.ahead.err == nil {
		if pair.From.path != "" {
			p.Identities.learn(pair.From.path, pair.ahead.old.Release)
		}
		p.Identities.learn(pair.To.path, pair.ahead.new.Release)
	}
}

// check makes sure that a page never shows one file's content under another's digest.
func (r *reading) check(pair *Pair) error {
	if r.err != nil {
		return r.err
	}
	for i, read := range []*tree.Tree{r.old, r.new} {
		if side := pair.sides()[i]; read.SHA256 != side.SHA256 {
			return hint.With(fmt.Errorf("%s changed while diffpress was running", side.File), "run it again")
		}
	}
	return nil
}
