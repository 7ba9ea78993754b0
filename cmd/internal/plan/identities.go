package plan

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"maps"
	"os"
	"sync"

	"diffpress/cmd/internal/program"
	"diffpress/content/archive"
	"diffpress/content/cache"
	"diffpress/content/parallel"
	"diffpress/content/tree"
)

// Identities know which release each archive on disk is. They look into a file once a run,
// and can remember it for the next, which then only has to hash it. A file's time is
// never trusted: a checkout changes it for the same bytes, and a copy keeps it for others.
type Identities struct {
	limits archive.Limits
	slots  chan struct{} // bounds the files open at once

	cache   *cache.Cache // nil if nothing is remembered
	key     string
	earlier map[string]tree.Release // by path

	mu      sync.Mutex
	finders map[string]finder // by path
}

// A finder looks into its file at the first call.
type finder func() (tree.Release, error)

// NewIdentities returns identities that look into at most jobs files at once.
func NewIdentities(limits archive.Limits, jobs int) *Identities {
	return &Identities{limits: limits, slots: make(chan struct{}, jobs), finders: map[string]finder{}}
}

// Remember loads what the last plan of that project learned, and has the next plan saved in its place.
func (ids *Identities) Remember(store *cache.Cache, project string) {
	ids.cache = store
	ids.key = "identities " + Fingerprint(project, program.Fingerprint(), ids.limits)
	if !store.Listing(ids.key, &ids.earlier) {
		ids.earlier = nil
	}
}

func (ids *Identities) save() {
	known := map[string]tree.Release{}
	for path, find := range ids.finders {
		if release, err := find(); err == nil {
			known[path] = release
		}
	}
	if ids.cache != nil && !maps.Equal(known, ids.earlier) {
		ids.cache.StoreListing(ids.key, known) // a cache that cannot be written costs only time
	}
}

func (ids *Identities) of(ctx context.Context, path string) (tree.Release, error) {
	ids.mu.Lock()
	if ids.finders[path] == nil {
		ids.finders[path] = sync.OnceValues(func() (tree.Release, error) { return ids.find(ctx, path) })
	}
	find := ids.finders[path]
	ids.mu.Unlock()
	return find()
}

// hasSeen reports whether this run or the last has looked into the file.
func (ids *Identities) hasSeen(path string) bool {
	ids.mu.Lock()
	defer ids.mu.Unlock()
	_, remembered := ids.earlier[path]
	return remembered || ids.finders[path] != nil
}

// learn notes what a file was found to be when it was read whole.
func (ids *Identities) learn(path string, release tree.Release) {
	ids.mu.Lock()
	defer ids.mu.Unlock()
	ids.finders[path] = func() (tree.Release, error) { return release, nil }
}

// find turns a panic into an error, which can be asked for again.
func (ids *Identities) find(ctx context.Context, path string) (release tree.Release, err error) {
	ids.slots <- struct{}{}
	defer func() { <-ids.slots }()
	if release, seen := ids.earlier[path]; seen && isUnchanged(path, release) {
		return release, nil
	}
	err = parallel.Contain(func() error {
		release, err = archive.Identify(ctx, path, ids.limits)
		return err
	})
	return release, err
}

// isUnchanged reports whether the file still has the bytes that the release was read from.
func isUnchanged(path string, release tree.Release) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() != release.Size {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	sum := sha256.New()
	// The limit also keeps the copy's buffer as small as the file.
	_, err = io.Copy(sum, io.LimitReader(file, release.Size))
	return err == nil && hex.EncodeToString(sum.Sum(nil)) == release.SHA256
}
