package git

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"diffpress/content/cache"
)

// extend adds so many commits to main, each of which changes a file.
func (f *testForge) extend(count int, path string) (id string) {
	var stream strings.Builder
	for n := range count {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter test <test@example.org> 2000000000 +0000\ndata <<END\n%s %d\nEND\n", path, n)
		if n == 0 {
			stream.WriteString("from refs/heads/main^0\n")
		}
		fmt.Fprintf(&stream, "M 100644 inline %s\ndata <<END\n%d\nEND\n", path, n)
	}
	command := exec.Command("git", "-C", f.dir, "fast-import", "--quiet")
	command.Stdin = strings.NewReader(stream.String())
	if out, err := command.CombinedOutput(); err != nil {
		f.t.Fatalf("%v: %s", err, out)
	}
	return f.git("rev-parse", "main")
}

func TestSubjectsFetchOnlyAsFarBackAsTheyNeed(t *testing.T) {
	f := newForge(t)
	f.git("config", "uploadpack.allowFilter", "true")
	far := f.git("rev-parse", "v2")
	f.extend(1, "demo/first")
	near := f.extend(nearDepth+10, "other/file")
	f.extend(2, "demo/file")
	newest := f.extend(1, "other/last")
	address := serve(t, f) + "/demo"
	store := cache.New(t.TempDir())
	for _, c := range []struct {
		from, directory string
		want            []string
		packs           int64
	}{
		{near, "", []string{"other/last 0", "demo/file 1", "demo/file 0"}, 1},
		{near, "demo", []string{"demo/file 1", "demo/file 0"}, 1},
		{near, "other", []string{"other/last 0"}, 0},
		{far, "demo", []string{"demo/file 1", "demo/file 0", "demo/first 0"}, 2},
	} {
		f.packs.Store(0)
		for _, at := range []string{address, f.dir} {
			got, err := newClient(store, t.TempDir()).Open(t.Context(), Remote{Address: at}).Subjects(c.from, newest, c.directory)
			if err != nil || !slices.Equal(got, c.want) || f.packs.Load() != c.packs {
				t.Errorf("%q of %s: got %q, %v, in %d fetches", c.directory, at, got, err, f.packs.Load())
			}
		}
	}

	shallow := filepath.Join(t.TempDir(), "shallow")
	f.git("clone", "-q", "--depth=2", "--no-single-branch", "file://"+f.dir, shallow)
	f.git("-C", shallow, "fetch", "-q", "--depth=1", "origin", "tag", "v2")
	if got, err := newClient(store, t.TempDir()).Open(t.Context(), Remote{Address: shallow}).Subjects(far, newest, ""); err != errShallow {
		t.Errorf("a shallow clone gives %q, %v", got, err)
	}
}

func TestAddedFetchesOnlyTheFilesThatChanged(t *testing.T) {
	f := newForge(t)
	f.commit("large.txt", "untouched\n")
	f.commit("a.txt", "two\n+++ three\n")
	id := f.git("rev-parse", "HEAD")
	untouched := f.git("rev-parse", "HEAD:large.txt")
	f.commit("a.txt", "later\n")
	address := serve(t, f) + "/demo"
	for _, filters := range []string{"false", "true"} {
		f.git("config", "uploadpack.allowFilter", filters)
		for _, at := range []string{address, f.dir} {
			r := newClient(cache.New(t.TempDir()), t.TempDir()).Open(t.Context(), Remote{Address: at})
			got, err := r.Added(id)
			if err != nil || len(got) != 1 || !slices.Equal(got["a.txt"], []string{"+++ three"}) {
				t.Errorf("%s, with filters %s: got %q, %v", at, filters, got, err)
			}
			if _, err := r.Added(strings.Repeat("1", len(id))); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("%s, a commit that is not there: %v", at, err)
			}
			if dir, found := r.client.Cache.Commit(r.key("change " + id)); found && filters == "true" {
				if strings.Contains(f.git("-C", dir, "cat-file", "--batch-all-objects", "--batch-check"), untouched) {
					t.Error("a file that did not change was fetched")
				}
			}
		}
	}
}
