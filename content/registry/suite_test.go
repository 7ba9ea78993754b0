package registry

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"diffpress/content/cache"
	"diffpress/content/ecosystem"
	"diffpress/content/registry/registrytest"
	"diffpress/content/tree"
)

// A subject is one ecosystem's package on a server of its own, with an empty cache.
type subject struct {
	*testing.T
	server  *registrytest.Server
	pkg     tree.Package
	listing string // the end of the listing's path
	options Options
}

var subjects = map[ecosystem.ID][2]string{
	ecosystem.PyPI:   {"demo-kit", "/demo-kit/"},
	ecosystem.NPM:    {"@demo/kit", "/@demo/kit"},
	ecosystem.Cargo:  {"Demo-kit", "/de/mo/demo-kit"},
	ecosystem.Gem:    {"demo-kit", "/info/demo-kit"},
	ecosystem.Golang: {"example.com/Demo/kit", "/!demo/kit/@v/list"},
	ecosystem.Maven:  {"org.example:demo-kit", "/maven-metadata.xml"},
}

func newSubject(t *testing.T, eco ecosystem.ID) *subject {
	server := registrytest.New(t)
	return &subject{
		T: t, server: server, pkg: tree.Package{Ecosystem: eco, Name: subjects[eco][0]}, listing: subjects[eco][1],
		options: Options{
			Cache: cache.New(t.TempDir()), Registries: server.Registries(), UserAgent: "diffpress/test",
			Limits: Limits{Backoff: time.Millisecond},
		},
	}
}

func inEachEcosystem(t *testing.T, test func(s *subject)) {
	for _, eco := range registrytest.Ecosystems {
		t.Run(string(eco), func(t *testing.T) {
			t.Parallel()
			test(newSubject(t, eco))
		})
	}
}

// spell writes a semantic version as the ecosystem does.
func (s *subject) spell(version string) string {
	switch s.pkg.Ecosystem {
	case ecosystem.Golang:
		return "v" + version
	case ecosystem.PyPI:
		return strings.Replace(version, "-", "", 1)
	case ecosystem.Gem:
		return strings.Replace(version, "-", ".", 1)
	}
	return version
}

func (s *subject) release(version string) registrytest.Release {
	return registrytest.Release{
		Ecosystem: s.pkg.Ecosystem, Name: s.pkg.Name, Version: s.spell(version),
		Files: map[string]string{"Kit.java": "// This is version " + version + "\n"},
	}
}

func (s *subject) publish(version string) registrytest.Artifact {
	return s.server.Publish(s.release(version))
}

func (s *subject) ref(version string) Ref { return Ref{Package: s.pkg, Version: version} }

// build returns a client, as each build has its own.
func (s *subject) build() *Client {
	client := New(s.options)
	s.Cleanup(client.Close)
	return client
}

func (s *subject) tryWith(client *Client, ref Ref) (Download, error) {
	_, artifact, err := client.Resolve(s.Context(), Ref{}, ref)
	if err != nil {
		return Download{}, err
	}
	return client.Fetch(s.Context(), artifact, nil)
}

func (s *subject) try(version string) (Download, error) { return s.tryWith(s.build(), s.ref(version)) }

// expect fetches a version in a new build, and holds it to what was published.
func (s *subject) expect(version string, want registrytest.Artifact) Download {
	s.Helper()
	got, err := s.try(version)
	if err != nil {
		s.Fatalf("fetching %s: %v", version, err)
	}
	data, _ := os.ReadFile(got.Path)
	if !bytes.Equal(data, want.Data) || got.SHA256 != want.SHA256 || got.Size != int64(len(want.Data)) || got.File != want.File || got.Version != want.Version {
		s.Fatalf("fetching %s gave %+v, want the bytes of %s", version, got, want.File)
	}
	return got
}

func (s *subject) expectDownloads(want int) {
	s.Helper()
	if got := s.server.Downloads(); got != want {
		s.Errorf("%d downloads, want %d", got, want)
	}
}

// expectError holds an error to its kind, and its message and hint to some words.
func expectError(t testing.TB, err, kind error, words ...string) {
	t.Helper()
	if err == nil || kind != nil && !errors.Is(err, kind) {
		t.Fatalf("got error %v, want one of the kind %v", err, kind)
	}
	for _, word := range words {
		if text := err.Error() + "\n" + hintOf(err); !strings.Contains(text, word) {
			t.Errorf("%q is not in: %s", word, text)
		}
	}
}

func TestNothingIsDownloadedTwice(t *testing.T) {
	inEachEcosystem(t, func(s *subject) {
		published := s.publish("1.0.0")
		if got := s.expect("1.0.0", published); got.Cached || got.Private || got.Package != s.pkg {
			s.Errorf("the first build got %+v", got)
		}
		s.expectDownloads(1)

		s.server.Reset()
		if got := s.expect("1.0.0", published); !got.Cached {
			s.Error("the second build did not use the cache")
		}
		s.expectDownloads(0)
		for _, r := range s.server.Requests() {
			if strings.HasSuffix(r.Path, s.listing) && !r.Unchanged || r.Header.Get("User-Agent") != "diffpress/test" {
				s.Errorf("%s was asked for with %v", r.Path, r.Header)
			}
		}
		if got := s.server.Count(s.listing); got != 1 {
			s.Errorf("the listing was checked %d times, want 1", got)
		}
		s.expect("latest", s.publish("1.1.0"))
	})
}

func TestOneBuildAsksOnceForEachThing(t *testing.T) {
	inEachEcosystem(t, func(s *subject) {
		s.publish("1.0.0")
		s.publish("1.1.0")
		client := s.build()
		var all sync.WaitGroup
		for i := range 16 {
			all.Go(func() {
				if _, err := s.tryWith(client, s.ref(fmt.Sprintf("1.%d.0", i%2))); err != nil {
					s.Error(err)
				}
			})
		}
		all.Wait()
		seen := map[string]bool{}
		for _, r := range s.server.Requests() {
			if seen[r.Method+r.Path] {
				s.Errorf("%s %s was sent twice", r.Method, r.Path)
			}
			seen[r.Method+r.Path] = true
		}
		s.expectDownloads(2)
	})
}

func TestBuildsShareACache(t *testing.T) {
	inEachEcosystem(t, func(s *subject) {
		published := s.publish("1.0.0")
		var all sync.WaitGroup
		for range 6 {
			all.Go(func() {
				got, err := s.try("1.0.0")
				if data, _ := os.ReadFile(got.Path); err != nil || !bytes.Equal(data, published.Data) {
					s.Errorf("got %d of %d bytes, and error %v", len(data), len(published.Data), err)
				}
			})
		}
		all.Wait()
		if usage, _ := s.options.Cache.Usage(); usage.Archives != 1 {
			s.Errorf("the cache holds %+v, want one archive", usage)
		}
	})
}

func TestOfflineAsksForNothing(t *testing.T) {
	inEachEcosystem(t, func(s *subject) {
		published := s.publish("1.0.0")
		s.publish("0.9.0")
		s.options.Offline = true
		_, err := s.try("1.0.0")
		expectError(s, err, ErrOffline, "--offline")

		s.options.Offline = false
		s.expect("latest", published)
		s.server.Reset()
		s.options.Offline = true
		s.expect("1.0.0", published)
		s.expect("latest", published)
		_, err = s.try("0.9.0")
		expectError(s, err, ErrOffline, "0.9.0")
		if got := s.server.Requests(); len(got) > 0 {
			s.Errorf("offline builds sent %v", got)
		}
	})
}

func TestVersionsComeInTheEcosystemsOrder(t *testing.T) {
	inEachEcosystem(t, func(s *subject) {
		for _, version := range []string{"1.10.0", "1.2.0", "1.11.0-rc1", "1.9.0", "1.10.0-rc1"} {
			s.publish(version)
		}
		from19 := ">=1.9.0"
		if s.pkg.Ecosystem == ecosystem.Maven {
			from19 = "[1.9.0,)"
		}
		for selection, list := range map[Selection]string{
			{}:                                 "1.2.0 1.9.0 1.10.0",
			{Prereleases: true}:                "1.2.0 1.9.0 1.10.0-rc1 1.10.0 1.11.0-rc1",
			{Range: from19}:                    "1.9.0 1.10.0",
			{Range: from19, Prereleases: true}: "1.9.0 1.10.0-rc1 1.10.0 1.11.0-rc1",
		} {
			var want []string
			for version := range strings.FieldsSeq(list) {
				want = append(want, s.spell(version))
			}
			if got, err := s.build().Versions(s.Context(), s.ref(""), selection); !slices.Equal(got, want) {
				s.Errorf("%+v selects %v (%v), want %v", selection, got, err, want)
			}
			if got, err := s.build().Latest(s.Context(), s.ref(""), selection); got != want[len(want)-1] {
				s.Errorf("the latest of %+v is %v (%v)", selection, got, err)
			}
		}
	})
}

func TestYankedVersionsAreLeftOutUnlessAskedFor(t *testing.T) {
	for _, eco := range []ecosystem.ID{ecosystem.PyPI, ecosystem.Cargo, ecosystem.Golang} {
		s := newSubject(t, eco)
		good := s.publish("1.0.0")
		release := s.release("1.1.0")
		release.Facts.Yanked = true
		yanked := s.server.Publish(release)
		s.expect("latest", good)
		if got := s.expect("1.1.0", yanked); !got.Facts.Yanked {
			t.Errorf("%s: the facts are %+v", eco, got.Facts)
		}
		if got, _ := s.build().Versions(t.Context(), s.ref(""), Selection{Yanked: true}); len(got) != 2 {
			t.Errorf("%s: with yanked ones the versions are %v", eco, got)
		}
	}
}

func TestVersionsAsPeopleTypeThem(t *testing.T) {
	inEachEcosystem(t, func(s *subject) {
		published := s.publish("1.2.0")
		for _, typed := range []string{"v1.2.0", " 1.2.0 ", "V1.2.0", "Latest"} {
			s.expect(typed, published)
		}
		for _, typed := range []string{"", "^1.2.0", "../1.2.0", "1.2.0?x"} {
			_, err := s.try(typed)
			expectError(s, err, nil, "is not a version")
		}
	})
}

func TestWhatIsUnknownGetsAHint(t *testing.T) {
	inEachEcosystem(t, func(s *subject) {
		_, err := s.try("1.0.0")
		expectError(s, err, ErrNotFound, s.pkg.String()+" is not on 127.0.0.1")
		_, err = s.build().Versions(s.Context(), s.ref(""), Selection{})
		expectError(s, err, ErrNotFound, s.pkg.String()+" is not on 127.0.0.1")

		for minor := range 12 {
			s.publish(fmt.Sprintf("1.%d.0", minor))
		}
		_, err = s.try("1.8.5")
		expectError(s, err, ErrNotFound, "has no version 1.8.5", "are "+s.spell("1.6.0"), s.spell("1.8.0")+", "+s.spell("1.9.0"))

		ref := s.ref("1.8.0")
		ref.Artifact = "*.exe"
		_, err = s.tryWith(s.build(), ref)
		expectError(s, err, ErrNotFound, `"*.exe"`)
	})
}

func TestTheSidesMayBeDifferentPackages(t *testing.T) {
	inEachEcosystem(t, func(s *subject) {
		s.publish("1.0.0")
		fork := s.release("1.0.1")
		fork.Name += "fork"
		s.server.Publish(fork)
		to := Ref{Package: tree.Package{Ecosystem: fork.Ecosystem, Name: fork.Name}, Version: "1.0.1"}
		old, new, err := s.build().Resolve(s.Context(), s.ref("1.0.0"), to)
		if err != nil || old.Package != s.pkg || new.Package != to.Package {
			s.Errorf("got %+v, %+v, %v", old, new, err)
		}
	})
}

func TestPinnedHashesAreEnforced(t *testing.T) {
	inEachEcosystem(t, func(s *subject) {
		published := s.publish("1.0.0")
		ref := s.ref("1.0.0")
		right := "sha256:" + published.SHA256
		wrong := "sha256:" + strings.Repeat("ab", 32)
		try := func(hashes ...string) error {
			ref.Hashes = hashes
			_, err := s.tryWith(s.build(), ref)
			return err
		}
		expectError(s, try(wrong), ErrLockMismatch, published.File, wrong)
		if usage, _ := s.options.Cache.Usage(); usage.Archives != 0 {
			s.Error("a file with the wrong hash was cached")
		}
		if err := try(wrong, right); err != nil {
			s.Error(err)
		}
		expectError(s, try(wrong), ErrLockMismatch, right)
		expectError(s, try("sha256:beef"), nil, "cannot read")
	})
}

func TestADamagedCacheIsFilledAgain(t *testing.T) {
	inEachEcosystem(t, func(s *subject) {
		published := s.publish("1.0.0")
		s.expect("1.0.0", published)
		for path, data := range readAll(s, s.options.Cache.Dir()) {
			data[len(data)/2] ^= 1
			writeFile(s, path, string(data))
		}
		s.server.Reset()
		got := s.expect("1.0.0", published)
		s.expectDownloads(1)

		// Damage that leaves size and time alone is found only by reading the file.
		info, _ := os.Stat(got.Path)
		writeFile(s, got.Path, strings.Repeat("x", len(published.Data)))
		if err := os.Chtimes(got.Path, time.Time{}, info.ModTime()); err != nil {
			s.Fatal(err)
		}
		client := s.build()
		_, artifact, _ := client.Resolve(s.Context(), Ref{}, s.ref("1.0.0"))
		if got, err := client.Refetch(s.Context(), artifact, nil); err != nil || got.Cached {
			s.Errorf("Refetch gave %+v, %v", got, err)
		}
		s.expect("1.0.0", published)
	})
}

func TestProgressCountsEveryByte(t *testing.T) {
	inEachEcosystem(t, func(s *subject) {
		size := int64(len(s.publish("1.0.0").Data))
		client := s.build()
		_, artifact, _ := client.Resolve(s.Context(), Ref{}, s.ref("1.0.0"))
		var last [2]int64
		if _, err := client.Fetch(s.Context(), artifact, func(done, total int64) { last = [2]int64{done, total} }); err != nil || last != [2]int64{size, size} {
			s.Errorf("progress ended at %v of %d bytes, with error %v", last, size, err)
		}
	})
}
