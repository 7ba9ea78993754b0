package main

import (
	"bytes"
	"io"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
)

func (p project) git(args ...string) {
	p.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		p.Skip("needs git on PATH")
	}
	identity := []string{"-c", "user.name=test", "-c", "user.email=test@example.org"}
	if output, err := p.command("git", append(identity, args...)...).CombinedOutput(); err != nil {
		p.Fatalf("git %s: %v: %s", args, err, output)
	}
}

// release commits a file that holds the version to the repository "demo", and tags that.
func (p project) release(version string) {
	p.Helper()
	p.write("demo/version.txt", version+"\n")
	p.git("init", "-q", "demo")
	p.git("-C", "demo", "add", ".")
	p.git("-C", "demo", "commit", "-qm", "Release "+version)
	p.git("-C", "demo", "tag", "-fam", "Release", "v"+version)
}

func TestReleasesOnAServerAreFetchedOnce(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	for _, version := range []string{"1.0.0", "1.1.0", "1.2.0", "1.3.0"} {
		p.release(version)
	}
	p.git("-C", "demo", "config", "uploadpack.allowFilter", "true")
	program, _ := exec.LookPath("git")
	backend := &cgi.Handler{Path: program, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + p.dir, "GIT_HTTP_EXPORT_ALL=1"}}
	var commits atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "s3cret" {
			w.Header().Set("WWW-Authenticate", `Basic realm="forge"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		// A request for the commits' subjects has a filter, and so brings no files.
		request, _ := io.ReadAll(r.Body)
		if bytes.Contains(request, []byte("want ")) && !bytes.Contains(request, []byte("filter ")) {
			commits.Add(1)
		}
		r.Body = io.NopCloser(bytes.NewReader(request))
		backend.ServeHTTP(w, r)
	}))
	defer server.Close()
	address := strings.Replace(server.URL, "//", "//me:s3cret@", 1) + "/demo"
	p.write("new/version.txt", "1.3.0\n")
	p.write("diffpress-reviews.yaml", "")
	p.write("diffpress.yaml", `pairs:
  - {package: "git:`+address+`", last: 2, name: demo}
  - {from: none, to: new, origin: {repository: "`+address+`", ref: v1.3.0}}
`)
	p.build("--dry-run")
	if commits.Load() != 0 {
		t.Errorf("planning fetched %d commits", commits.Load())
	}
	said := p.build()
	p.build("--offline", "-o", "again")
	if err := compareFolders(p.path("public"), p.path("again")); err != nil || commits.Load() != 3 {
		t.Errorf("fetched %d commits for 3; offline: %v", commits.Load(), err)
	}
	files := filesUnder(t, os.DirFS(p.dir))
	if patch := files["public/git/demo/v1.2.0...v1.3.0/changes.patch"]; !strings.Contains(patch, "-1.2.0\n+1.3.0\n") {
		t.Errorf("the patch is %q", patch)
	}
	if !strings.Contains(said, "credentials") {
		t.Errorf("it does not warn of publishing a private repository: %s", said)
	}
	files["the messages"] = said
	for name, content := range files {
		if name != "diffpress.yaml" && strings.Contains(content, "s3cret") {
			t.Errorf("the password is in %s", name)
		}
	}
}

func TestServeFollowsTheTags(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.release("1.0.0")
	p.release("1.1.0")
	p.write("diffpress.yaml", `pairs: [{package: "git:demo", last: 5}]`)
	address := p.serve()
	p.awaitPage(address+"git/demo/v1.0.0...v1.1.0/changes.patch", "+1.1.0")
	p.release("1.2.0")
	p.awaitPage(address+"git/demo/v1.1.0...v1.2.0/changes.patch", "+1.2.0")
}
