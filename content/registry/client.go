// Package registry turns a package's name and version into a verified archive on disk.
// It speaks the protocols that the six installers speak, reads their settings, and is the
// only part of diffpress that uses the network.
package registry

import (
	"cmp"
	"net/http"
	"sync"
	"time"

	"diffpress/content/cache"
	"diffpress/content/ecosystem"
)

// Options are all that a Client knows of the machine.
type Options struct {
	Cache      *cache.Cache
	Environ    []string                // as from os.Environ
	Home       string                  // the user's home folder; "" reads no user settings
	Dir        string                  // the project's folder, for its .npmrc and the like; "" reads none
	Root       string                  // the file system's root, for /etc/pip.conf and the like; "" reads none
	Registries map[ecosystem.ID]string // addresses that beat the ecosystems' own settings
	Offline    bool
	UserAgent  string // such as "diffpress/1.2.0"
	Limits     Limits

	// ReadFile reads the settings files, perhaps as they were at an earlier commit. Nil stands for os.ReadFile.
	ReadFile func(path string) ([]byte, error)
}

// Limits bound what a registry can cost. A zero field takes its default.
type Limits struct {
	DownloadBytes int64
	ListingBytes  int64         // after decompression
	Connections   int           // requests at one time to one host
	Attempts      int           // of one request
	Backoff       time.Duration // the wait before the second attempt; it doubles
	LongestWait   time.Duration // a Retry-After beyond this ends the attempts
	Stall         time.Duration // without a byte from the server; $DIFFPRESS_TIMEOUT beats it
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
type Client struct {
	cache      *cache.Cache
	settings   *settings
	registries map[ecosystem.ID]string
	offline    bool
	userAgent  string
	limits     Limits

	routes    memo[*route] // by ecosystem and project
	documents memo[any]
	downloads memo[stored]

	hosts      sync.Map // of *host, by name
	turns      sync.Map // of *sync.Mutex, by cache key
	transports sync.Map // a set of *http.Transport
}

// New returns a client. It reads an ecosystem's settings when that is first used.
func New(options Options) *Client {
	return &Client{
		cache:      options.Cache,
		settings:   newSettings(options),
		registries: options.Registries,
		offline:    options.Offline,
		userAgent:  cmp.Or(options.UserAgent, "diffpress"),
		limits:     options.Limits.withDefaults(),
	}
}

// Stall returns how long a server may be silent.
func (c *Client) Stall() (time.Duration, error) { return c.settings.stall(c.limits.Stall) }

// Close releases idle connections.
func (c *Client) Close() {
	for transport := range c.transports.Range {
		transport.(*http.Transport).CloseIdleConnections()
	}
}
