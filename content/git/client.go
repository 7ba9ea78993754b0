package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"diffpress/content/cache"
)

const (
	attempts       = 4 // of a request that the server is too busy for
	defaultBackoff = 500 * time.Millisecond
	mostAtOnce     = 4 // requests, to all servers together
)

// A Client opens repositories, and keeps each commit that it fetches in the cache. It is safe for concurrent use.
type Client struct {
	Cache    *cache.Cache
	Mirrors  Mirrors
	Offline  bool
	Env      []string      // the user's environment
	Stall    time.Duration // how long a server may be silent
	Backoff  time.Duration // the wait before a second attempt, which doubles; 0 for the default
	MaxFetch int64         // bytes; 0 for the default

	listings  sync.Map // a repository's refs are asked for once in a run, even if that fails
	histories sync.Map // of *history
	fetches   sync.Map // and so is each commit
	trees     recentTrees

	turnsOnce sync.Once
	turns     *semaphore.Weighted
}

// Open returns a repository, and asks nothing yet. If it may not be asked, every question gives ErrNotAllowed.
func (c *Client) Open(ctx context.Context, remote Remote) *Repository {
	r := &Repository{ctx: ctx, client: c, named: remote, address: strings.TrimPrefix(remote.Address, "git+")}
	mirror, isMirrored := c.Mirrors.Find(r.address)
	switch {
	case isMirrored && IsLocal(mirror):
		r.folder = mirror
		r.isMirror = true
	case isMirrored:
		r.address = mirror
	case remote.Stranger:
		r.address = forgeAddress(r.address)
		r.stranger = true
	default:
		r.folder = remote.Folder()
	}
	return r
}

// environment leaves out what would point git at another repository, or let it ask a person.
func (c *Client) environment(stranger bool, protocols string) []string {
	env := slices.DeleteFunc(slices.Clone(c.Env), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		if stranger {
			return strings.HasPrefix(name, "GIT_") && !strings.HasPrefix(name, "GIT_SSL_CA") || name == "NETRC"
		}
		return slices.Contains(repositoryVariables, name)
	})
	if stranger { // curl finds .netrc through HOME
		env = append(env, "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull, "HOME="+os.DevNull, "XDG_CONFIG_HOME=")
	}
	return append(env, "GIT_ALLOW_PROTOCOL="+protocols, "GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "SSH_ASKPASS_REQUIRE=never",
		"GCM_INTERACTIVE=never", "GIT_NO_LAZY_FETCH=1", "GIT_NO_REPLACE_OBJECTS=1", "LC_ALL=C")
}

var repositoryVariables = []string{
	"GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE",
	"GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_SHALLOW_FILE", "GIT_GRAFT_FILE", "GIT_DEFAULT_HASH",
}

// ask runs a command that talks to the server, and again while the server says that it is busy. It runs in a
// repository of ours, since that of the working folder has settings too. Each attempt may take so long.
func (r *Repository) ask(ctx context.Context, dir string, patience time.Duration, args ...string) ([]byte, error) {
	c := r.client
	c.turnsOnce.Do(func() { c.turns = semaphore.NewWeighted(mostAtOnce) })
	if err := c.turns.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer c.turns.Release(1)
	for attempt := 1; ; attempt++ {
		answer, err := r.askOnce(ctx, dir, patience, args)
		if !errors.Is(err, errBusy) || attempt == attempts {
			return answer, err
		}
		select {
		case <-time.After(cmp.Or(c.Backoff, defaultBackoff) << (attempt - 1)):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (r *Repository) askOnce(ctx context.Context, dir string, patience time.Duration, args []string) ([]byte, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errSlow)
	defer cancel()
	protocols := "https:http:ssh:git:file"
	settings := []string{
		"core.hooksPath=" + os.DevNull, "credential.interactive=false", "gc.auto=0", "maintenance.auto=false",
		"fetch.unpackLimit=1", "http.lowSpeedLimit=1", fmt.Sprint("http.lowSpeedTime=", max(1, int(r.client.Stall.Seconds()))),
	}
	if r.stranger {
		protocols = "https"
		settings = append(settings, "http.followRedirects=false")
	}
	for _, setting := range settings {
		args = append([]string{"-c", setting}, args...)
	}
	env := append(r.client.environment(r.stranger, protocols), "GIT_DIR=.")
	answer, err := command{dir: dir, env: env, apart: true}.run(ctx, "", maxListing, args...)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return answer, explain(err)
}

// key keeps what was fetched with the user's credentials apart from what a stranger's word may reach.
func (r *Repository) key(what string) string {
	return fmt.Sprintln("git", r.stranger, withoutSecrets(r.address), what)
}
