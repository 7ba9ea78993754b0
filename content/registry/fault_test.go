package registry

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"diffpress/content/ecosystem"
	"diffpress/content/registry/registrytest"
	"diffpress/content/tree"
)

// TestFaults breaks each registry's listing and its download in each way, for good and
// then only twice, with credentials in play throughout.
func TestFaults(t *testing.T) {
	for _, c := range []struct {
		name     string
		fault    registrytest.Fault
		attempts int
		words    string
	}{
		{"404", registrytest.Status(404), 1, "127.0.0.1"},
		{"403", registrytest.Status(403), 1, "403 Forbidden"},
		{"429", registrytest.TooManyRequests("0"), 4, "429 Too Many Requests"},
		{"429 for long", registrytest.TooManyRequests("3600"), 1, "a wait of 1h0m0s"},
		{"500", registrytest.Status(500), 4, "500 Internal Server Error"},
		{"cut", registrytest.Cut(), 4, "was cut off"},
		{"web page", registrytest.WebPage(), 1, "sent a web page"},
	} {
		for _, target := range []string{"listing", "download"} {
			t.Run(c.name+" for the "+target, func(t *testing.T) {
				inEachEcosystem(t, func(s *subject) {
					published := s.publish("1.0.0")
					path := s.listing
					if target == "download" {
						path = published.Path
					}
					s.usePassword()
					s.server.Fail(path, registrytest.Always, c.fault)
					_, err := s.try("latest")
					expectError(s, err, nil, c.words)
					s.expectGets(path, c.attempts)
					s.expectNothingCached()
					s.expectNoLeak(err)

					s.server.Reset()
					if c.attempts > 1 {
						s.server.Fail(path, 2, c.fault)
					}
					s.expect("latest", published)
					s.expectGets(path, min(c.attempts, 3))
					s.expectNoLeak(nil)
				})
			})
		}
	}
}

func (s *subject) expectGets(suffix string, want int) {
	s.Helper()
	got := 0
	for _, r := range s.server.Requests() {
		if r.Method == http.MethodGet && strings.HasSuffix(r.Path, suffix) {
			got++
		}
	}
	if got != want {
		s.Errorf("%d requests for %s, want %d", got, suffix, want)
	}
}

func (s *subject) expectNothingCached() {
	s.Helper()
	for path := range readAll(s, s.options.Cache.Dir()) {
		if !strings.Contains(path, "listings") {
			s.Errorf("the cache holds %s", path)
		}
	}
}

func TestAStallEndsTheAttempt(t *testing.T) {
	silence := func(_ http.ResponseWriter, r *http.Request, _ []byte) { <-r.Context().Done() }
	inEachEcosystem(t, func(s *subject) {
		published := s.publish("1.0.0")
		s.options.Environ = []string{"DIFFPRESS_TIMEOUT=0.04"}
		s.options.Limits.Attempts = 2
		for path, fault := range map[string]registrytest.Fault{published.Path: registrytest.Stall(), s.listing: silence} {
			s.server.Reset()
			s.server.Fail(path, registrytest.Always, fault)
			_, err := s.try("1.0.0")
			expectError(s, err, nil, "sent nothing of", "40ms", "tried 2 times")
			s.expectNothingCached()
		}
		s.server.Reset()
		s.server.Fail(published.Path, 1, registrytest.Stall())
		s.options.Limits.Attempts = 10 // on a busy machine an honest answer can be this slow too
		s.expect("1.0.0", published)

		s.options.Environ = []string{"DIFFPRESS_TIMEOUT=soon"}
		_, err := s.try("1.0.0")
		expectError(s, err, nil, "not a time")
	})
}

func TestAWrongDownloadIsRefused(t *testing.T) {
	inEachEcosystem(t, func(s *subject) {
		published := s.publish("1.0.0")
		s.server.Fail(published.Path, 1, registrytest.WrongBytes())
		if _, err := s.try("1.0.0"); s.pkg.Ecosystem == ecosystem.Golang { // whose proxy lists no hashes
			expectError(s, err, nil, "not a whole zip")
		} else {
			expectError(s, err, ErrWrongHash, published.File)
		}
		s.expectNothingCached()
		s.expect("1.0.0", published)
	})
}

func TestSizeLimits(t *testing.T) {
	inEachEcosystem(t, func(s *subject) {
		published := s.publish("1.0.0")
		s.options.Limits.ListingBytes = 4
		_, err := s.try("1.0.0")
		expectError(s, err, ErrTooLarge, "listing limit of 4 B")

		s.options.Limits.ListingBytes = 0
		s.options.Limits.DownloadBytes = int64(len(published.Data)) - 1
		_, err = s.try("1.0.0")
		expectError(s, err, ErrTooLarge, "download limit")

		s.server.Fail(published.Path, 1, func(w http.ResponseWriter, _ *http.Request, body []byte) {
			for err := error(nil); err == nil; { // with no length, and no end
				_, err = w.Write(body)
			}
		})
		_, err = s.try("1.0.0")
		expectError(s, err, ErrTooLarge, "download limit")
		s.expectNothingCached()

		s.options.Limits.DownloadBytes++
		s.expect("1.0.0", published)
	})
}

func TestRetryAfterIsHonoured(t *testing.T) {
	t.Parallel()
	s := newSubject(t, ecosystem.NPM)
	published := s.publish("1.0.0")
	s.server.Fail(s.listing, 1, registrytest.TooManyRequests("1"))
	start := time.Now()
	s.expect("1.0.0", published)
	if waited := time.Since(start); waited < time.Second {
		t.Errorf("asked again after %v", waited)
	}
	dated := http.Header{"Retry-After": {"Mon, 02 Jan 2006 15:04:35 GMT"}, "Date": {"Mon, 02 Jan 2006 15:04:05 GMT"}}
	if got := retryAfter(dated); got != 30*time.Second {
		t.Errorf("a date gives a wait of %v", got)
	}
}

func TestRequestsToOneHostAreCapped(t *testing.T) {
	s := newSubject(t, ecosystem.NPM)
	s.options.Limits.Connections = 3
	var now, most, arrived atomic.Int32
	full := make(chan struct{})
	s.server.Fail(".tgz", registrytest.Always, func(w http.ResponseWriter, _ *http.Request, body []byte) {
		if n := now.Add(1); n > most.Load() {
			most.Store(n)
		}
		if arrived.Add(1) == 3 {
			close(full)
		}
		<-full // so downloads that do not run side by side never end
		time.Sleep(5 * time.Millisecond)
		now.Add(-1)
		_, _ = w.Write(body)
	})
	for i := range 12 {
		s.publish(fmt.Sprintf("1.%d.0", i))
	}
	client := s.build()
	var all sync.WaitGroup
	for i := range 12 {
		all.Go(func() {
			if _, err := s.tryWith(client, s.ref(fmt.Sprintf("1.%d.0", i))); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if most.Load() > 3 {
		t.Errorf("%d downloads ran at once", most.Load())
	}
}

func TestADeadHostIsWaitedForOnce(t *testing.T) {
	s := newSubject(t, ecosystem.NPM)
	gone := httptest.NewServer(nil)
	gone.Close()
	s.options.Registries[ecosystem.NPM] = gone.URL
	client := s.build()
	_, err := s.tryWith(client, s.ref("1.0.0"))
	expectError(t, err, nil, "cannot reach 127.0.0.1", "tried 4 times", "--registry")
	_, err = s.tryWith(client, Ref{Package: tree.Package{Ecosystem: ecosystem.NPM, Name: "other"}, Version: "1.0.0"})
	expectError(t, err, nil, "every earlier attempt")
}

func TestCancellingOneCallerLeavesTheNextAnAnswer(t *testing.T) {
	s := newSubject(t, ecosystem.NPM)
	s.publish("1.0.0")
	ctx, cancel := context.WithCancel(t.Context())
	s.server.Fail(s.listing, 1, func(_ http.ResponseWriter, r *http.Request, _ []byte) {
		cancel()
		<-r.Context().Done()
	})
	client := s.build()
	if _, _, err := client.Resolve(ctx, Ref{}, s.ref("1.0.0")); !errors.Is(err, context.Canceled) {
		t.Errorf("the cancelled call gave %v", err)
	}
	if _, err := s.tryWith(client, s.ref("1.0.0")); err != nil {
		t.Error(err)
	}
}

func TestAnArchiveLabelledAsGzipEncodedKeepsItsBytes(t *testing.T) {
	s := newSubject(t, ecosystem.NPM)
	published := s.publish("1.0.0")
	s.server.Fail(published.Path, 1, func(w http.ResponseWriter, _ *http.Request, body []byte) {
		w.Header().Set("Content-Encoding", "gzip")
		_, _ = w.Write(body)
	})
	s.expect("1.0.0", published)
}

func TestEndlessRedirectsEnd(t *testing.T) {
	s := newSubject(t, ecosystem.NPM)
	s.server.Fail(s.listing, registrytest.Always, registrytest.RedirectTo(s.server.URL))
	_, err := s.try("1.0.0")
	expectError(t, err, nil, "more than 10 times")
}
