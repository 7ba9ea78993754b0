package git

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"diffpress/content/cache"
	"diffpress/content/parallel"
	"diffpress/content/tree"
)

// A fetch ends once it has stored this much, or has taken this many times as long as a server may be silent.
const (
	defaultMaxFetch = 512 << 20
	stallsPerFetch  = 4
)

// fetched returns a commit of a remote repository, which is fetched unless the cache has it whole.
func (r *Repository) fetched(id, directory string) (*tree.Commit, error) {
	key := r.key(id)
	if dir, found := r.client.Cache.Commit(key); found {
		commit, err := r.readCached(dir, id, directory)
		if err == nil || errors.Is(err, errNoGit) || errors.Is(err, ErrNoFolder) {
			return commit, err
		}
	}
	refs, err := r.Refs()
	if err != nil {
		return nil, err
	} else if r.client.Offline {
		return nil, errOffline
	}
	once, _ := r.client.fetches.LoadOrStore(key, sync.OnceValues(func() (string, error) {
		return r.client.Cache.StoreCommit(key, func(dir string) error {
			return r.fetch(dir, id, []string{"--depth=1"}, refs.nameOf(id)+":refs/fetched")
		})
	}))
	dir, err := once.(func() (string, error))()
	if err != nil {
		return nil, explain(err)
	}
	return r.readCached(dir, id, directory)
}

// nameOf returns a ref that is at the commit, or else its id. Not every server gives a commit by its id.
func (refs Refs) nameOf(id string) string {
	if tags := refs.TagsAt(id); tags != nil {
		return tagRefs + tags[0]
	}
	if branches := refs.BranchesAt(id); branches != nil {
		return branchRefs + branches[0]
	}
	return id
}

// readCached gives up a commit whose files turn out to be damaged, so that the next build fetches it again.
func (r *Repository) readCached(dir, id, directory string) (*tree.Commit, error) {
	peeled, err := r.resolveIn(dir, id) // the id may be a tag object's
	if err != nil {
		return nil, err
	}
	commit, err := r.read(dir, peeled, directory)
	if err != nil {
		return nil, err
	}
	stream := commit.Stream
	commit.Stream = func(ids []string, visit tree.BlobVisitor) error {
		err := stream(ids, visit)
		isDamaged := errors.Is(err, errNoBlob) || errors.Is(err, errUnreadable) || errors.Is(err, io.ErrUnexpectedEOF)
		if isDamaged && r.ctx.Err() == nil {
			_ = os.RemoveAll(dir)
		}
		return err
	}
	return commit, nil
}

// fetch makes dir a bare repository, with ids as long as the sample's, and fetches the refspecs into it.
// The extent is the flags that say how much of their history and their files is wanted.
func (r *Repository) fetch(dir, sampleID string, extent []string, refspecs ...string) error {
	format := "--object-format=sha1"
	if len(sampleID) == 64 {
		format = "--object-format=sha256"
	}
	patience := stallsPerFetch * r.client.Stall
	if _, err := r.askOnce(r.ctx, dir, patience, []string{"init", "--quiet", "--bare", "--template=", format}); err != nil {
		return err
	}
	// git has no limit of its own on what a fetch stores.
	ctx, stop := context.WithCancelCause(r.ctx)
	defer stop(nil)
	tooLarge := func() bool { return cache.SizeOf(dir) > cmp.Or(r.client.MaxFetch, defaultMaxFetch) }
	parallel.Start(func() (struct{}, error) {
		for ; ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
			if tooLarge() {
				stop(ErrTooLarge)
			}
		}
		return struct{}{}, nil
	})
	// The remote has a name, since git writes that of a filtered fetch into the repository, and an address may
	// hold a password.
	_, err := r.ask(ctx, dir, patience, slices.Concat([]string{
		"-c", "fetch.negotiationAlgorithm=noop", // to the server, having a commit would mean having its files
		"-c", "remote.diffpress.url=" + r.address, "fetch", "--quiet", "--no-tags", "--no-recurse-submodules",
		"--no-write-fetch-head",
	}, extent, []string{"--", "diffpress"}, refspecs)...)
	if err == nil && tooLarge() {
		return ErrTooLarge
	}
	return err
}
