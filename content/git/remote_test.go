package git

import (
	"encoding/pem"
	"errors"
	"io/fs"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"diffpress/content/cache"
	"diffpress/content/tree"
)

// A testForge is a repository with the tags v1 and v2 and an untagged commit between them, served by git's own back end.
type testForge struct {
	t        *testing.T
	dir      string
	requests atomic.Int64
	packs    atomic.Int64
	backend  http.Handler
}

func newForge(t *testing.T) *testForge {
	program, err := exec.LookPath("git")
	if err != nil {
		t.Skip("needs git on PATH")
	}
	f := &testForge{t: t, dir: filepath.Join(t.TempDir(), "demo")}
	f.backend = &cgi.Handler{Path: program, Args: []string{"http-backend"}, Env: []string{
		"GIT_PROJECT_ROOT=" + filepath.Dir(f.dir), "GIT_HTTP_EXPORT_ALL=1",
	}}
	f.git("init", "-q", "-b", "main", f.dir)
	f.commit(".gitattributes", "* filter=trap export-ignore\n")
	f.commit("a.txt", "one\n")
	f.git("tag", "-a", "-m", "first", "v1")
	f.commit("a.txt", "between\n")
	f.commit("a.txt", "two\n")
	f.git("tag", "v2")
	return f
}

func (f *testForge) git(args ...string) string {
	f.t.Helper()
	command := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.org"}, args...)...)
	command.Env = []string{"GIT_CONFIG_NOSYSTEM=1"}
	if args[0] != "init" {
		command.Dir = f.dir
	}
	out, err := command.CombinedOutput()
	if err != nil {
		f.t.Fatalf("git %v: %v: %s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (f *testForge) commit(name, content string) {
	put(f.t, filepath.Join(f.dir, name), content)
	f.git("add", name)
	f.git("commit", "-qm", name)
}

func put(t *testing.T, path, content string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o777)); err != nil {
		t.Fatal(err)
	}
}

func (f *testForge) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f.requests.Add(1)
	recorder := httptest.NewRecorder()
	f.backend.ServeHTTP(recorder, r)
	if strings.Contains(recorder.Body.String(), "PACK") {
		f.packs.Add(1)
	}
	w.Header().Set("Content-Type", recorder.Header().Get("Content-Type"))
	w.WriteHeader(recorder.Code)
	_, _ = w.Write(recorder.Body.Bytes())
}

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func newClient(store *cache.Cache, home string, env ...string) *Client {
	return &Client{Cache: store, Stall: time.Minute, Env: append(env, "PATH="+os.Getenv("PATH"), "HOME="+home)}
}

func contentAt(t *testing.T, r *Repository, revision string) string {
	t.Helper()
	commit, err := r.Commit(revision)
	if err != nil {
		t.Fatalf("%s: %v", revision, err)
	}
	blob := commit.Blobs["a.txt"]
	contents, err := commit.Read([]string{commit.Blobs[".gitattributes"].ID, blob.ID})
	if err != nil || blob.Mode != tree.Executable || blob.Size != int64(len(contents[blob.ID])) {
		t.Fatalf("%s: %+v, %q, %v", revision, blob, contents, err)
	}
	return contents[blob.ID]
}

func TestLocalAndRemoteRepositoriesAnswerAlike(t *testing.T) {
	f := newForge(t)
	for _, address := range []string{f.dir, serve(t, f) + "/demo"} {
		r := newClient(cache.New(t.TempDir()), t.TempDir(), "GIT_DIR=/elsewhere").Open(t.Context(), Remote{Address: address})
		tags, err := r.Tags()
		if err != nil || len(tags) != 2 || tags["v1"] != f.git("rev-parse", "v1^{commit}") {
			t.Fatalf("%s: tags %v, %v", address, tags, err)
		}
		for revision, want := range map[string]string{
			tags["v1"]: "one\n", tags["v2"][:12]: "two\n", "main": "two\n", f.git("rev-parse", "v2^"): "between\n",
		} {
			if got := contentAt(t, r, revision); got != want {
				t.Errorf("%s at %s has %q, want %q", address, revision, got, want)
			}
		}
		for _, revision := range []string{"absent", strings.Repeat("1", 40), "--help"} {
			if _, err := r.Commit(revision); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("%s at %s: %v", address, revision, err)
			}
		}
	}
}

func TestACommitIsFetchedOnce(t *testing.T) {
	f := newForge(t)
	store := cache.New(t.TempDir())
	address := serve(t, f) + "/demo"
	id := f.git("rev-parse", "v2")
	open := func(offline bool) *Repository {
		client := newClient(store, t.TempDir())
		client.Offline = offline
		return client.Open(t.Context(), Remote{Address: address})
	}
	if _, err := open(true).Commit(id); err != errOffline || f.requests.Load() > 0 {
		t.Errorf("offline, with an empty cache: %v after %d requests", err, f.requests.Load())
	}
	contentAt(t, open(false), id)
	contentAt(t, open(false), id)
	asked := f.requests.Load()
	tags, _ := open(true).Tags()
	if got := contentAt(t, open(true), tags["v2"]); got != "two\n" || f.packs.Load() != 1 || f.requests.Load() != asked {
		t.Errorf("%q after %d fetches", got, f.packs.Load())
	}

	packs, _ := filepath.Glob(filepath.Join(store.Dir(), "*/commits/*/objects/pack/*.pack"))
	if len(packs) != 1 || os.Remove(packs[0]) != nil {
		t.Fatalf("the cache has the packs %q", packs)
	}
	if got := contentAt(t, open(false), id); got != "two\n" {
		t.Errorf("after damage: %q", got)
	}
	if removed, err := store.Prune(cache.Policy{All: true}); err != nil || removed.Commits != 1 {
		t.Errorf("pruned %+v, %v", removed, err)
	}
}

func TestNothingIsRun(t *testing.T) {
	f := newForge(t)
	home := t.TempDir()
	trap := "#!/bin/sh\ntouch " + filepath.Join(home, "ran") + "\n"
	put(t, filepath.Join(home, "hooks/reference-transaction"), trap)
	put(t, filepath.Join(home, "trap"), trap)
	put(t, filepath.Join(home, ".gitconfig"), strings.ReplaceAll(
		"[core]\nhooksPath = H/hooks\naskPass = H/trap\n[filter \"trap\"]\nsmudge = H/trap\nclean = H/trap\n", "H", home))
	client := newClient(cache.New(t.TempDir()), home, "SSH_ASKPASS="+filepath.Join(home, "trap"))
	contentAt(t, client.Open(t.Context(), Remote{Address: serve(t, f) + "/demo"}), "main")
	locked := serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) }))
	if _, err := client.Open(t.Context(), Remote{Address: locked + "/demo"}).Tags(); err == nil {
		t.Error("a locked repository has tags")
	}
	if _, err := os.Stat(filepath.Join(home, "ran")); err == nil {
		t.Error("a hook, a filter or a prompt was run")
	}
}

func TestFailuresAreInOurOwnWords(t *testing.T) {
	f := newForge(t)
	answer := func(status int) string {
		return serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("WWW-Authenticate", `Basic realm="forge"`)
			http.Error(w, "the server's own words", status)
		}))
	}
	silent := serve(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	for address, want := range map[string]string{
		answer(http.StatusUnauthorized): "asks for a password",
		answer(http.StatusNotFound):     "no repository at that place",
		answer(http.StatusTeapot):       "could not read",
		silent:                          "too slow",
		serve(t, f):                     "too large",
		t.TempDir():                     "no repository at that place",
		"ext::sh -c true":               "protocol",
	} {
		client := newClient(cache.New(t.TempDir()), t.TempDir())
		client.MaxFetch = 500
		if address == silent {
			client.Stall = 200 * time.Millisecond
		}
		r := client.Open(t.Context(), Remote{Address: strings.Replace(address, "//", "//user:s3cret@", 1) + "/demo"})
		_, err := r.Commit("main")
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(r.Name()+err.Error(), "s3cret") ||
			strings.Contains(r.Name(), os.TempDir()) {
			t.Errorf("%s, called %s: got %v, want %q", address, r.Name(), err, want)
		}
	}

	t.Setenv("PATH", t.TempDir())
	if _, err := newClient(nil, t.TempDir()).Open(t.Context(), Remote{Address: f.dir}).Tags(); err != errNoGit {
		t.Errorf("without git: %v", err)
	}
}

func TestAStrangersRepositoryGetsNothingOfTheUsers(t *testing.T) {
	f := newForge(t)
	home := t.TempDir()
	var sawCredentials atomic.Bool
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			sawCredentials.Store(true)
		}
		switch {
		case strings.HasPrefix(r.URL.Path, "/moved"):
			http.Redirect(w, r, strings.Replace(r.URL.String(), "moved", "demo", 1), http.StatusMovedPermanently)
		case strings.HasPrefix(r.URL.Path, "/private"):
			w.Header().Set("WWW-Authenticate", `Basic realm="forge"`)
			w.WriteHeader(http.StatusUnauthorized)
		default:
			f.ServeHTTP(w, r)
		}
	}))
	defer server.Close()
	put(t, filepath.Join(home, "ca.pem"), string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	put(t, filepath.Join(home, ".netrc"), "machine 127.0.0.1 login user password s3cret\n")
	put(t, filepath.Join(home, ".gitconfig"), "[http]\nextraHeader = Authorization: Bearer s3cret\n")
	client := newClient(cache.New(t.TempDir()), home, "GIT_SSL_CAINFO="+filepath.Join(home, "ca.pem"),
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=http.extraHeader", "GIT_CONFIG_VALUE_0=Authorization: Bearer s3cret")

	// As Open does for an address on a known forge.
	asStranger := func(address string) *Repository {
		return &Repository{ctx: t.Context(), client: client, address: address, stranger: true}
	}
	contentAt(t, asStranger(server.URL+"/demo"), "main")
	for address, want := range map[string]string{
		server.URL + "/private": "password", server.URL + "/moved": "has moved", serve(t, f) + "/demo": "protocol",
	} {
		if _, err := asStranger(address).Tags(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", address, err, want)
		}
	}
	if sawCredentials.Load() {
		t.Error("the server saw the user's credentials")
	}
	if _, _ = client.Open(t.Context(), Remote{Address: server.URL + "/private"}).Tags(); !sawCredentials.Load() {
		t.Error("the user's own repository got no credentials")
	}
}
