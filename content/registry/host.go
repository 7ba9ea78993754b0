package registry

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

// A host paces all of a build's requests to one server.
type host struct {
	seats chan struct{}
	down  atomic.Bool // spares the other pairs of a large build from each waiting out a dead host

	mu        sync.Mutex
	notBefore time.Time
}

const waitHint = "try again after that; --offline builds from what is cached"

// enter waits for a free seat at u's host, and for the end of any pause that it asked for.
// A pause past LongestWait fails at once. The caller must leave.
func (s *source) enter(ctx context.Context, u *url.URL) (*host, error) {
	c := s.client
	found, _ := c.hosts.LoadOrStore(hostOf(u), &host{seats: make(chan struct{}, c.limits.Connections)})
	h := found.(*host)
	select {
	case h.seats <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	h.mu.Lock()
	wait := time.Until(h.notBefore)
	h.mu.Unlock()
	var err error
	if h.down.Load() {
		err = errorf(nil, "cannot reach %s, which failed every earlier attempt", s.placeOf(u)).
			withHint("check the network and the registry's address; --offline builds from what is cached")
	} else if wait > c.limits.LongestWait {
		err = errorf(nil, "%s has asked for a wait, of which %v are left", s.placeOf(u), wait.Round(time.Second)).
			withHint(waitHint)
	} else {
		err = sleep(ctx, wait)
	}
	if err != nil {
		h.leave()
		return nil, err
	}
	return h, nil
}

func (h *host) leave() { <-h.seats }

// pause holds back every request to the host, not only the one that was told to wait.
func (h *host) pause(wait time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if until := time.Now().Add(wait); until.After(h.notBefore) {
		h.notBefore = until
	}
}

// retryAfter reads seconds or a date. A date counts from the server's clock, not ours.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	if now, err := http.ParseTime(header.Get("Date")); err == nil {
		return until.Sub(now)
	}
	return time.Until(until)
}

func sleep(ctx context.Context, wait time.Duration) error {
	if wait <= 0 {
		return nil
	}
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
