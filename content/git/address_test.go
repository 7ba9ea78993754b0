package git

import (
	"errors"
	"path/filepath"
	"testing"

	"diffpress/content/cache"
)

func TestARepositoryIsNamedByItsHostAndPath(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "widget")
	put(t, filepath.Join(dir, ".git", "HEAD"), "")
	put(t, filepath.Join(dir, "docs", "index.md"), "")
	for address, want := range map[string]string{
		"https://me:s3cret@Forge.example/team/all.git/?token=s3cret": "forge.example/team/all",
		"git+ssh://git@forge.example:2222/team/all":                  "forge.example:2222/team/all",
		"git+ssh://git@forge.example:team/all.git":                   "forge.example/team/all",
		"git@forge.example:team/all.git":                             "forge.example/team/all",
		"https://me:s3/cret@forge.example/team/all":                  "forge.example/team/all",
		"github:acme/demo":                                           "github.com/acme/demo",
		dir:                                                          "widget",
		filepath.Join(dir, ".git"):                                   "widget",
		filepath.Join(dir, "docs"):                                   "widget",
		"file://" + filepath.ToSlash(dir):                            "widget",
		filepath.Join(dir, "absent.git"):                             "absent",
	} {
		if got := (Remote{Address: address}).Name(); got != want {
			t.Errorf("%s is called %q, want %q", address, got, want)
		}
	}
}

// Opening asks nobody, so these addresses are only looked at.
func TestWhereAStrangersAddressLeads(t *testing.T) {
	dir := t.TempDir()
	put(t, filepath.Join(dir, "acme", "bare.git", "HEAD"), "")
	client := &Client{Mirrors: Mirrors{}}
	for prefix, target := range map[string]string{
		"https://github.com/":              dir,
		"https://github.com/acme/special":  "https://mirror.example/other",
		"git+https://forge.example":        "https://mirror.example/all",
		"ssh://git@forge.example/private/": "git@mirror.example:",
	} {
		if err := client.Mirrors.Add(prefix, target, "."); err != nil {
			t.Fatal(err)
		}
	}
	for address, want := range map[string]string{
		"https://github.com/acme/bare":                  filepath.Join(dir, "acme", "bare.git"),
		"git+ssh://git@github.com/acme/plain.git":       filepath.Join(dir, "acme", "plain"),
		"git@github.com:acme/special.git":               "https://mirror.example/other",
		"https://github.com/acme/specialist":            filepath.Join(dir, "acme", "specialist"),
		"git+https://me:pw@forge.example/a/b.git":       "https://mirror.example/all/a/b.git",
		"git+ssh://git@forge.example/private/a.git":     "git@mirror.example:a.git",
		"git+ssh://git@gitlab.com/acme/group/demo":      "as a stranger https://gitlab.com/acme/group/demo.git",
		"https://forge.example.other.example/a/b":       "",
		"https://forge.example:8443/a/b":                "",
		"https://forge.example/a/../../b":               "",
		"https://forge.example/a/%2e%2e/b":              "",
		"https://github.com/../outside":                 "",
		"https://other.example/@forge.example/a/b":      "",
		"https://other.example/a/b":                     "",
		`https://other.example\@github.com/acme/demo`:   "",
		"https://other.example#@forge.example/a/b":      "",
		"https://github.com/acme/bare/../../other/demo": "",
		"https://gitlab.com/acme/demo/-/%2e%2e/other":   "",
		"acme/demo": "",
		dir:         "",
		"file://" + filepath.ToSlash(dir) + "/acme/": "",
	} {
		r := client.Open(t.Context(), Remote{Address: address, Stranger: true})
		got := r.address
		if r.folder != "" {
			got = r.folder
		} else if r.stranger && r.MayAsk() {
			got = "as a stranger " + got
		}
		if got != want {
			t.Errorf("%s leads to %q, want %q", address, got, want)
		}
	}
}

func TestARepositoryThatNobodyAllowedIsNotAsked(t *testing.T) {
	f := newForge(t)
	base := serve(t, f)
	client := newClient(cache.New(t.TempDir()), t.TempDir())
	named := Remote{Address: base + "/demo", Stranger: true}
	for _, revision := range []string{"v1", "HEAD", f.git("rev-parse", "v2"), f.git("rev-parse", "--short=12", "v2^")} {
		if _, err := client.Open(t.Context(), named).Commit(revision); !errors.Is(err, ErrNotAllowed) || f.requests.Load() > 0 {
			t.Errorf("%s: %v, after %d requests", revision, err, f.requests.Load())
		}
	}
	client.Mirrors = Mirrors{base: base}
	if got := contentAt(t, client.Open(t.Context(), named), "v1"); got != "one\n" {
		t.Errorf("through a mirror: %q", got)
	}
}

func TestAMirrorIsNotTheRepositoryAroundIt(t *testing.T) {
	f := newForge(t)
	put(t, filepath.Join(f.dir, "mirrors", "acme", "empty", "note"), "")
	client := newClient(nil, t.TempDir())
	client.Mirrors = Mirrors{"https://forge.example/": filepath.Join(f.dir, "mirrors")}
	if tags, err := client.Open(t.Context(), Remote{Address: "https://forge.example/acme/empty", Stranger: true}).Tags(); err == nil {
		t.Errorf("got the tags %v", tags)
	}
}
