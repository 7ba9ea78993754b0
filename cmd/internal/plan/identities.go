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
	known   map[string]tree.Release
	pending map[string]func() (tree.Release, error)
}

// NewIdentities returns identities that look into at most jobs files at once.
func NewIdentities(limits archive.Limits, jobs int) *Identities {
	return &Identities{
		limits: limits, slots: make(chan struct{}, jobs),
		known: map[string]tree.Release{}, pending: map[string]func() (tree.Release, error){},
	}
}

// Remember loads what the last plan of that project learned, and has the next plan saved in its place.
func (ids *Identities) Remember(store *cache.Cache, project string) {
	ids.cache, ids.key = store, "identities "+Digest(project, program.Fingerprint(), ids.limits)
	if !store.Listing(ids.key, &ids.earlier) {
		ids.earlier = nil
	}
}

func (ids *Identities) save() {
	if ids.cache != nil && !maps.Equal(ids.known, ids.earlier) {
		ids.cache.StoreListing(ids.key, ids.known) // a cache that cannot be written costs only time
	}
}

func (ids *Identities) of(ctx context.Context, path string) (tree.Release, error) {
	ids.mu.Lock()
	if ids.pending[path] == nil {
		ids.pending[path] = sync.OnceValues(func() (tree.Release, error) { return ids.find(ctx, path) })
	}
	find := ids.pending[path]
	ids.mu.Unlock()
	return find()
}

func (ids *Identities) find(ctx context.Context, path string) (tree.Release, error) {
	ids.slots <- struct{}{}
	defer func() { <-ids.slots }()
	release, err := ids.earlier[path], error(nil)
	if !isUnchanged(path, release) {
		release, err = archive.Identify(ctx, path, ids.limits)
	}
	if err == nil {
		ids.mu.Lock()
		defer ids.mu.Unlock()
		ids.known[path] = release
	}
	return release, err
}

// isUnchanged reports whether the file still has the bytes that the release was read from.
func isUnchanged(path string, release tree.Release) bool {
	if release.SHA256 == "" {
		return false
	}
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
