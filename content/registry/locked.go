package registry

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"
	"sync"

	"diffpress/content/cache"
)

// IsUsual reports whether an address is on the host of a registry in which ref's package is looked for,
// or of the public one.
func (c *Client) IsUsual(ctx context.Context, ref Ref, address string) bool {
	return c.Hosts(ctx, ref, address) || isPublic(ref.Package.Ecosystem, address)
}

// FromLockedURL is FromURL for an address that a lock file names, with ref's hashes. An anonymous
// download is sent none of the user's credentials.
func FromLockedURL(address string, ref Ref, anonymous bool) (*Artifact, error) {
	a, err := FromURL(address)
	if err != nil {
		return nil, err
	}
	a.anonymous = anonymous
	a.pinned, err = parsePins(ref.Package.Ecosystem, ref.Hashes)
	return a, err
}

// Keep puts an archive that the caller holds into the cache, once it has met ref's hashes, and returns its path.
func (c *Client) Keep(name, content string, ref Ref) (string, error) {
	pinned, err := parsePins(ref.Package.Ecosystem, ref.Hashes)
	if err != nil {
		return "", err
	}
	key := fmt.Sprintf("kept %q %x", name, sha256.Sum256([]byte(content)))
	turn, _ := c.turns.LoadOrStore(key, new(sync.Mutex))
	turn.(*sync.Mutex).Lock()
	defer turn.(*sync.Mutex).Unlock()
	kept, found := c.cache.Archive(key)
	if !found {
		kept, err = c.cache.StoreArchive(key, name, strings.NewReader(content), func(*cache.Archive) error { return nil })
	}
	if err != nil {
		return "", cacheFailure(err)
	}
	return kept.Path, verifyPins(name, pinned, &kept)
}
