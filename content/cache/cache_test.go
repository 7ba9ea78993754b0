package cache

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"
)

func acceptAll(*Archive) error { return nil }

func store(t *testing.T, c *Cache, key, content string) Archive {
	t.Helper()
	a, err := c.StoreArchive(key, "demo.zip", strings.NewReader(content), acceptAll)
	check(t, err)
	return a
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFailedStoreLeavesNothing(t *testing.T) {
	c := New(t.TempDir())
	failure := errors.New("no")
	_, cut := c.StoreArchive("k", "a", io.MultiReader(strings.NewReader("half"), iotest.ErrReader(failure)), acceptAll)
	_, refused := c.StoreArchive("k", "a", strings.NewReader("whole"), func(*Archive) error { return failure })
	if usage, _ := c.Usage(); cut != failure || refused != failure || usage != (Usage{}) {
		t.Errorf("got %v and %v, and the cache holds %+v", cut, refused, usage)
	}
}

func TestDamageIsAMiss(t *testing.T) {
	for name, damage := range map[string]func(content, entry string) error{
		"overwritten": func(content, _ string) error { return os.WriteFile(content, []byte("CONTENT"), 0o600) },
		"cut":         func(content, _ string) error { return os.Truncate(content, 3) },
		"removed":     func(content, _ string) error { return os.Remove(content) },
		"entry cut":   func(_, entry string) error { return os.Truncate(entry, 30) },
	} {
		c := New(t.TempDir())
		a := store(t, c, "k", "content")
		check(t, damage(a.Path, filepath.Join(c.path(archivesDir, "k"), entryFile)))
		if _, found := c.Archive("k"); found {
			t.Errorf("%s: it is still found", name)
		}
		store(t, c, "k", "content")
		if got, found := c.Archive("k"); !found || !got.Intact() {
			t.Errorf("%s: storing it again did not mend it", name)
		}
	}
}

func TestACopiedCacheStillServes(t *testing.T) {
	c := New(t.TempDir())
	copied := New(t.TempDir())
	want := store(t, c, "k", "content")
	check(t, os.CopyFS(copied.dir, os.DirFS(c.dir)))
	if got, found := copied.Archive("k"); !found || got.SHA256 != want.SHA256 || !strings.HasPrefix(got.Path, copied.dir) {
		t.Errorf("got %+v, %v", got, found)
	}
}

// TestTheFirstFormatOpens spells out a stored cache, which later releases must still read.
func TestTheFirstFormatOpens(t *testing.T) {
	c := New(t.TempDir())
	const key, sum = "8254c329a92850f6d539dd376f4816ee", "2d711642b726b04401627ca9fbac32f5c8530fb1903cc4db02258717921a4881"
	for path, text := range map[string]string{
		"v1/listings/" + key:                             "bc7501cc\n" + `["1.0"]`,
		"v1/archives/" + key + "/entry":                  "d04060da\n" + `{"name":"a.zip","sha256":"` + sum + `","size":1,"private":true}`,
		"v1/archives/" + key + "/" + sum[:16] + "/a.zip": "x",
	} {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(c.dir, path)), 0o777))
		check(t, os.WriteFile(filepath.Join(c.dir, path), []byte(text), 0o666))
	}
	var versions []string
	if a, found := c.Archive("k"); !found || !a.Private || !c.Listing("k", &versions) || versions[0] != "1.0" {
		t.Errorf("got %+v and %v", a, versions)
	}
}

func TestStrangersNamesStayInside(t *testing.T) {
	c := New(t.TempDir())
	for name, want := range map[string]string{"../../x.whl": "_.._x.whl", "..": "archive", `C:\a b.zip`: "C__a_b.zip", strings.Repeat("a", 300) + ".gem": strings.Repeat("a", 196) + ".gem"} {
		_, err := c.StoreArchive(name, name, strings.NewReader("x"), acceptAll)
		if a, _ := c.Archive(name); err != nil || filepath.Base(a.Path) != want || !strings.HasPrefix(a.Path, c.dir) {
			t.Errorf("%q is at %s (%v)", name, a.Path, err)
		}
	}
}

func TestPrune(t *testing.T) {
	c := New(t.TempDir())
	now := time.Now()
	for days, key := range []string{"today", "yesterday", "older", "oldest", "revived"} {
		store(t, c, key, strings.Repeat("x", 10_000))
		check(t, os.Chtimes(filepath.Join(c.path(archivesDir, key), entryFile), now, now.AddDate(0, 0, -days)))
	}
	c.Archive("revived")
	check(t, c.StoreListing("listing", "value"))
	foreign := filepath.Join(c.dir, "notes.txt")
	running := filepath.Join(c.dir, format, partialDir, "a")
	abandoned := filepath.Join(c.dir, format, partialDir, "b")
	for _, path := range []string{foreign, running, abandoned} {
		check(t, os.WriteFile(path, nil, 0o600))
	}
	check(t, os.Chtimes(abandoned, now, now.AddDate(0, 0, -1)))

	for _, step := range []struct {
		policy Policy
		gone   []string
	}{
		{Policy{}, nil},
		{Policy{UnusedSince: now.Add(-60 * time.Hour)}, []string{"oldest"}},
		{Policy{MaxBytes: 25_000}, []string{"older", "yesterday"}},
		{Policy{All: true}, []string{"today", "revived"}},
	} {
		removed, err := c.Prune(step.policy)
		if err != nil || removed.Archives != len(step.gone) || removed.Bytes < int64(10_000*len(step.gone)) {
			t.Errorf("%+v removed %+v, %v", step.policy, removed, err)
		}
		for _, key := range step.gone {
			if _, found := c.Archive(key); found {
				t.Errorf("%+v left %s", step.policy, key)
			}
		}
	}
	for path, want := range map[string]bool{foreign: true, running: true, abandoned: false, c.path(listingsDir, "listing"): false} {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s: %v", path, err)
		}
	}
}

// BenchmarkHit sets a hit beside hashing the same 8 MiB.
func BenchmarkHit(b *testing.B) {
	c := New(b.TempDir())
	a, _ := c.StoreArchive("k", "a", strings.NewReader(strings.Repeat("x", 8<<20)), acceptAll)
	b.Run("hit", func(b *testing.B) {
		for b.Loop() {
			c.Archive("k")
		}
	})
	b.Run("hash", func(b *testing.B) {
		for b.Loop() {
			a.Intact()
		}
	})
}
