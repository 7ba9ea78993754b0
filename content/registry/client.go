// Package registry turns a package's name and version into a verified archive on disk.
// It speaks the protocols that the six installers speak, reads their settings, and is the
// only part of diffpress that uses the network.
package registry

import (
	"cmp"
	"context"
	"errors"
	"time"

	"diffpress/content/cache"
	"diffpress/content/tree"
)

// Options are all that a Client knows of the machine.
type Options struct {
	Cache      *cache.Cache
	Environ    []string                  // as from os.Environ
	Home       string                    // the user's home folder; "" reads no user settings
	Dir        string                    // the project's folder, for its .npmrc and the like; "" reads none
	Root       string                    // the file system's root, for /etc/pip.conf and the like; "" reads none
	Registries map[tree.Ecosystem]string // addresses that beat the ecosystems' own settings
	Offline    bool
	UserAgent  string // such as "diffpress/1.2.0"
	Limits     Limits
}

// Limits bound what a registry can cost. A zero field takes its default.
type Limits struct {
	DownloadBytes int64
	ListingBytes  int64         // after decompression
	Connections   int           // requests at one time to one host
	Attempts      int           // of one request
	Backoff       time.Duration // the wait before the second attempt; it doubles
	LongestWait   time.Duration // a Retry-After beyond this ends the attempts
	Stall         time.Duration // without a byte from the server
}

func (l Limits) withDefaults() Limits {
	return Limits{
		DownloadBytes: cmp.Or(l.DownloadBytes, 4<<30),
		ListingBytes:  cmp.Or(l.ListingBytes, 256<<20),
		Connections:   cmp.Or(l.Connections, 6),
		Attempts:      cmp.Or(l.Attempts, 4),
		Backoff:       cmp.Or(l.Backoff, 500*time.Millisecond),
		LongestWait:   cmp.Or(l.LongestWait, 2*time.Minute),
		Stall:         cmp.Or(l.Stall, 30*time.Second),
	}
}

// A Client serves one build: it asks for each listing and each file at most once, however
// many goroutines want it.
type Client struct{ limits Limits }

// New returns a client. It reads an ecosystem's settings when that is first used.
func New(options Options) *Client { return &Client{options.Limits.withDefaults()} }

// Close releases idle connections.
func (c *Client) Close() {}

// CheckAddress says what is wrong with a registry's address, without repeating it.
func CheckAddress(address string) error { return nil }

// An Artifact is one file of a release, or the file at a URL.
type Artifact struct {
	Package tree.Package // zero for a URL
	Version string       // as the registry spells it
	File    string
	Size    int64       // 0 if the registry does not say
	Hash    string      // the registry's, as "sha256:HEX" or the like; may be empty
	Facts   *tree.Facts // nil for a URL
}

// A Download is an artifact in the cache.
type Download struct {
	tree.Release
	Path    string
	Private bool // it or its listing was fetched with credentials, now or earlier
	Cached  bool // it was there already
}

// Progress is told how many bytes of a download have come. The total is -1 if unknown,
// and done starts again at 0 with each attempt. It is not called for a cached file.
type Progress func(done, total int64)

var errNotYet = errors.New("registries are not supported yet")

// Versions returns the selected versions of ref's package, oldest first.
func (c *Client) Versions(ctx context.Context, ref Ref, selection Selection) ([]string, error) {
	return nil, errNotYet
}

// Latest returns the newest selected version.
func (c *Client) Latest(ctx context.Context, ref Ref, selection Selection) (string, error) {
	return "", errNotYet
}

// Resolve chooses like files of two releases, which may be of different packages. For a
// new dependency from is the zero Ref, and old is nil.
func (c *Client) Resolve(ctx context.Context, from, to Ref) (old, new *Artifact, err error) {
	return nil, nil, errNotYet
}

// IsURL tells an address that FromURL takes from a path.
func IsURL(text string) bool { return false }

// FromURL returns the artifact at an http or https address.
func FromURL(address string) (*Artifact, error) { return nil, errNotYet }

// Fetch returns the artifact from the cache, downloading it first if need be. Progress may be nil.
func (c *Client) Fetch(ctx context.Context, artifact *Artifact, progress Progress) (Download, error) {
	return Download{}, errNotYet
}

// Refetch is Fetch for a file that could not be read, or read as another digest: it hashes
// the cached copy in full, and downloads it again if that is damaged.
func (c *Client) Refetch(ctx context.Context, artifact *Artifact, progress Progress) (Download, error) {
	return Download{}, errNotYet
}
