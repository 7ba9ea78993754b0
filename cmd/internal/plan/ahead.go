package plan

import (
	"context"
	"sync/atomic"

	"diffpress/content/archive"
	"diffpress/content/parallel"
	"diffpress/content/tree"
)

// readAhead holds the trees of a plan's only pair, from the planning to the comparing.
type readAhead struct {
	paths [2]string
	trees atomic.Pointer[[2]*tree.Tree]
}

// readLonePair reads two archives or folders that have yet to be identified. To identify one takes
// a pass over much of it, and so this spares a second. A plan of more pairs could not hold them all.
// A failure is left to be met again where it can be reported.
func (p *Planner) readLonePair(ctx context.Context, pair *Pair) {
	var paths [2]string
	for i, side := range pair.sides() {
		onDisk, isFile := side.source.(file)
		if !isFile || p.Identities.hasSeen(onDisk.Path) {
			return
		}
		paths[i] = onDisk.Path
	}
	var trees [2]*tree.Tree
	err := parallel.Contain(func() (err error) {
		trees[0], trees[1], err = archive.ReadPair(ctx, paths[0], paths[1], p.Limits)
		return err
	})
	if err != nil {
		return
	}
	for i, read := range trees {
		p.Identities.learn(paths[i], read.Release)
	}
	p.ahead.paths = paths
	p.ahead.trees.Store(&trees)
}

// readArchives is archive.ReadPair, but for the first time that it is asked for what was read ahead.
func (p *Planner) readArchives(ctx context.Context, paths [2]string) (old, new *tree.Tree, err error) {
	if paths == p.ahead.paths {
		if trees := p.ahead.trees.Swap(nil); trees != nil {
			return trees[0], trees[1], nil
		}
	}
	return archive.ReadPair(ctx, paths[0], paths[1], p.Limits)
}
