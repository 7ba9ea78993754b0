package git

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"diffpress/content/cache"
)

func TestEveryNameOfACommitLeadsToIt(t *testing.T) {
	f := newForge(t)
	f.git("config", "uploadpack.allowFilter", "true")
	one := f.git("rev-parse", "v1^{commit}")
	between := f.git("rev-parse", "v2^")
	two := f.git("rev-parse", "v2")
	f.git("branch", "v1", two)  // a tag goes before it
	f.git("tag", between, "v1") // and an id before a tag
	for _, address := range []string{f.dir, serve(t, f) + "/demo"} {
		r := newClient(cache.New(t.TempDir()), t.TempDir()).Open(t.Context(), Remote{Address: address})
		tagObject := f.git("rev-parse", "refs/tags/v1")
		for revision, want := range map[string]string{
			"v1": one, "refs/heads/v1": two, "HEAD": two, tagObject: one, tagObject[:7]: one,
			between: between, between[:12]: between, strings.ToUpper(two): two,
		} {
			if commit, err := r.Commit(revision); err != nil || commit.ID != want {
				t.Errorf("%s at %s: got %+v, %v", address, revision, commit, err)
			}
		}
		refs, err := r.Refs()
		if err != nil || !slices.Equal(refs.TagsAt(two), []string{"v2"}) || !slices.Equal(refs.BranchesAt(two), []string{"main", "v1"}) {
			t.Errorf("%s: the refs are %v, %v", address, refs, err)
		}
		if _, err := r.Folder("v2", "a.txt"); !errors.Is(err, ErrNoFolder) {
			t.Errorf("%s: a file as the folder: %v", address, err)
		}
	}
}

func TestAShortIDThatCannotBeLookedUpSaysWhy(t *testing.T) {
	f := newForge(t)
	client := newClient(cache.New(t.TempDir()), t.TempDir())
	client.MaxFetch = 500
	_, err := client.Open(t.Context(), Remote{Address: serve(t, f) + "/demo"}).Resolve(f.git("rev-parse", "--short=12", "v2^"))
	if err == nil || !strings.Contains(err.Error(), "the history could not be searched: the repository is too large") {
		t.Errorf("got %v", err)
	}
}

func TestABusyServerIsAskedAgain(t *testing.T) {
	f := newForge(t)
	var requests atomic.Int64
	var isDown atomic.Bool
	// The first request for the refs is refused, and so is one in the middle of the fetch.
	address := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch n := requests.Add(1); {
		case n == 1:
			w.WriteHeader(http.StatusTooManyRequests)
		case n == 6 || isDown.Load():
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			f.ServeHTTP(w, r)
		}
	})) + "/demo"
	store := cache.New(t.TempDir())
	open := func() *Repository {
		client := newClient(store, t.TempDir())
		client.Backoff = time.Millisecond
		return client.Open(t.Context(), Remote{Address: address})
	}
	if got := contentAt(t, open(), "v2"); got != "two\n" || requests.Load() <= 6 {
		t.Errorf("got %q after %d requests", got, requests.Load())
	}

	// A tag may have moved since it was last seen, but an id has not.
	isDown.Store(true)
	before := requests.Load()
	r := open()
	if _, err := r.Resolve("v2"); !errors.Is(err, errBusy) || requests.Load()-before != attempts {
		t.Errorf("got %v after %d requests", err, requests.Load()-before)
	}
	if got := contentAt(t, r, f.git("rev-parse", "v2")); got != "two\n" {
		t.Errorf("from the cache: %q", got)
	}
}

func TestAPartialCloneIsNotFilledIn(t *testing.T) {
	f := newForge(t)
	f.git("config", "uploadpack.allowFilter", "true")
	clone := t.TempDir()
	f.git("clone", "-q", "--bare", "--filter=blob:none", serve(t, f)+"/demo", clone)
	asked := f.requests.Load()
	_, err := newClient(nil, t.TempDir()).Open(t.Context(), Remote{Address: clone}).Commit("v1")
	if !errors.Is(err, errNoBlob) || f.requests.Load() != asked {
		t.Errorf("got %v, after %d requests", err, f.requests.Load()-asked)
	}
}
