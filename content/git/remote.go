package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"diffpress/content/cache"
	"diffpress/content/parallel"
	"diffpress/content/tree"
)

// A fetch ends once it has stored this much, or has taken this many times as long as a server may be silent.
const (
	defaultMaxFetch = 512 << 20
	stallsPerFetch  = 4
)

// A Client opens repositories, and keeps each commit that it fetches in the cache. It is safe for concurrent use.
type Client struct {
	Cache    *cache.Cache
	Offline  bool
	Env      []string      // the user's environment
	Stall    time.Duration // how long a server may be silent
	MaxFetch int64         // bytes; 0 for the default

	listings sync.Map // a repository's refs are asked for once in a run, even if that fails
	fetches  singleflight.Group
}

// Open returns the repository at an address or a path. One that a stranger names is asked only over
// https, with no credentials or settings of the user's, and is not followed to another address.
func (c *Client) Open(ctx context.Context, address string, stranger bool) *Repository {
	return &Repository{ctx, c, address, stranger}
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

// ask runs a command that talks to the server, in a repository of ours: that of the working folder has settings too.
func (r *Repository) ask(ctx context.Context, dir string, args ...string) ([]byte, error) {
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

// refs returns the tags and branches. If the server cannot be asked, they are as they last were.
func (r *Repository) refs() (map[string]string, error) {
	if IsLocal(r.address) {
		local := command{dir: r.address, env: r.client.environment(false, "none")}
		format := "--format=%(objectname) %(refname)%0a%(*objectname) %(refname)"
		listing, err := local.run(r.ctx, "", maxListing, "for-each-ref", format, "refs/tags")
		return parseRefs(listing), explain(err)
	}
	key := r.key("refs")
	once, _ := r.client.listings.LoadOrStore(key, sync.OnceValues(func() (refs map[string]string, err error) {
		if err = errOffline; !r.client.Offline {
			refs, err = r.listRemote()
		}
		if err == nil {
			_ = r.client.Cache.StoreListing(key, refs) // without it, only an offline build knows less
		} else if r.client.Cache.Listing(key, &refs) {
			err = nil
		}
		return refs, err
	}))
	return once.(func() (map[string]string, error))()
}

// key keeps what was fetched with the user's credentials apart from what a stranger's word may reach.
func (r *Repository) key(what string) string {
	return fmt.Sprintln("git", r.stranger, withoutSecrets(r.address), what)
}

func (r *Repository) listRemote() (map[string]string, error) {
	empty, err := os.MkdirTemp("", "diffpress-git-")
	if err != nil {
		return nil, explain(err)
	}
	defer os.RemoveAll(empty)
	ctx, cancel := context.WithTimeoutCause(r.ctx, r.client.Stall, errSlow)
	defer cancel()
	listing, err := r.ask(ctx, empty, "ls-remote", "--tags", "--heads", "--", r.address)
	return parseRefs(listing), err
}

// fetched returns a commit of a remote repository, which is fetched unless the cache has it whole.
func (r *Repository) fetched(revision string) (*tree.Commit, error) {
	refs, refsErr := r.refs()
	id := cmp.Or(refs[revision], refs["refs/heads/"+revision], revision)
	want := ""
	// Not every server gives a commit by its id, and none by the start of one.
	for _, name := range slices.Sorted(maps.Keys(refs)) {
		if len(id) >= 7 && strings.HasPrefix(refs[name], id) && strings.HasPrefix(name, "refs/") {
			id = refs[name]
			want = name
		}
	}
	if !isFullID(id) {
		return nil, cmp.Or(refsErr, fs.ErrNotExist)
	}
	key := r.key(id)
	commit, err, _ := r.client.fetches.Do(key, func() (any, error) {
		if dir, found := r.client.Cache.Commit(key); found {
			if commit, err := r.readCached(dir, id); err == nil || errors.Is(err, errNoGit) {
				return commit, err
			}
		}
		if r.client.Offline || refsErr != nil {
			return nil, cmp.Or[error](refsErr, errOffline)
		}
		dir, err := r.client.Cache.StoreCommit(key, func(dir string) error { return r.fetch(dir, id, cmp.Or(want, id)) })
		if err != nil {
			return nil, explain(err)
		}
		return r.readCached(dir, id)
	})
	if err != nil {
		return nil, err
	}
	return commit.(*tree.Commit), nil
}

// readCached gives up a commit whose files turn out to be damaged, so that the next build fetches it again.
func (r *Repository) readCached(dir, id string) (*tree.Commit, error) {
	commit, err := r.read(dir, id)
	if err != nil {
		return nil, err
	}
	read := commit.Read
	commit.Read = func(ids []string) (map[string]string, error) {
		contents, err := read(ids)
		if err != nil && r.ctx.Err() == nil {
			_ = os.RemoveAll(dir)
		}
		return contents, err
	}
	return commit, nil
}

// fetch makes dir a bare repository of one commit, with no history.
func (r *Repository) fetch(dir, id, want string) error {
	ctx, cancel := context.WithTimeoutCause(r.ctx, stallsPerFetch*r.client.Stall, errSlow)
	defer cancel()
	format := "--object-format=sha1"
	if len(id) == 64 {
		format = "--object-format=sha256"
	}
	if _, err := r.ask(ctx, dir, "init", "--quiet", "--bare", "--template=", format); err != nil {
		return err
	}
	// git has no limit of its own on what a fetch stores.
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	tooLarge := func() bool { return cache.SizeOf(dir) > cmp.Or(r.client.MaxFetch, defaultMaxFetch) }
	parallel.Start(func() (any, error) {
		for ; ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
			if tooLarge() {
				stop(ErrTooLarge)
			}
		}
		return nil, nil
	})
	_, err := r.ask(ctx, dir, "fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules",
		"--no-write-fetch-head", "--", r.address, want+":refs/fetched")
	if err == nil && tooLarge() {
		return ErrTooLarge
	}
	return err
}
