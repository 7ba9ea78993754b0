package registry

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"diffpress/content/cache"
)

const mostRedirects = 10

type request struct {
	what       string // for messages
	address    string
	accept     string
	body       []byte // JSON, which makes it a POST
	head       bool
	archive    bool  // its bytes are wanted exactly as stored
	anonymous  bool  // no credentials go with it
	limit      int64 // on its size, in place of the usual one
	validators cache.Validators
}

// A response is an answer of 200, or of 304 to a request with validators.
type response struct {
	body      io.Reader
	url       *url.URL // as reached after redirects
	header    http.Header
	length    int64 // -1 if unknown
	unframed  bool  // only the connection's end marks the body's, so a cut cannot be told
	unpacked  bool  // it came compressed, and so cannot have been cut on the way
	unchanged bool
	headless  bool // the server does not know HEAD, so this tells nothing
	private   bool // credentials went with some hop
}

func (r *response) validators() cache.Validators {
	return cache.Validators{ETag: r.header.Get("ETag"), LastModified: r.header.Get("Last-Modified")}
}

// A setback is a failure that another attempt may mend.
type setback struct {
	failure     *Error
	host        *host
	wait        time.Duration // that the server asked for
	unreachable bool
}

func (s *setback) Error() string { return s.failure.Error() }

// send gives the answer to consume, and starts again after a setback, even one in the
// middle of the body.
func (s *source) send(ctx context.Context, req request, consume func(*response) error) error {
	target, err := url.Parse(req.address)
	switch {
	case err == nil && target.Scheme == "file" && s.base.Scheme == "file":
		return s.readLocal(target, req, consume)
	case s.client.offline:
		return errorf(ErrOffline, "%s is not in the cache, and the build is offline", req.what).
			withHint("build once without --offline, with the same registry settings")
	case err != nil || !isWeb(target):
		return errorf(nil, "%s gives no usable address for %s", placeOf(s.base), req.what)
	}
	limits := s.client.limits
	for attempt := 1; ; attempt++ {
		err := s.follow(ctx, target, req, consume)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		failed, mendable := errors.AsType[*setback](err)
		switch {
		case !mendable:
			return err
		case failed.wait > limits.LongestWait:
			return errorf(nil, "%v, and asks for a wait of %v", failed, failed.wait.Round(time.Second)).
				withHint(waitHint)
		case attempt >= limits.Attempts:
			if failed.unreachable {
				failed.host.down.Store(true)
			}
			return errorf(nil, "%v (tried %d times)", failed, attempt).
				withHint("the address comes from %s; --offline builds from what is cached", s.setting)
		}
		if err := sleep(ctx, limits.Backoff<<(attempt-1)); err != nil {
			return err
		}
	}
}

// follow makes one attempt.
func (s *source) follow(ctx context.Context, target *url.URL, req request, consume func(*response) error) error {
	private := false
	for range mostRedirects + 1 {
		authorization := s.authorization(target)
		if req.anonymous {
			authorization = ""
		}
		private = private || authorization != ""
		next, err := s.hop(ctx, target, authorization, req, func(r *response) error {
			r.private = private
			return consume(r)
		})
		if next == nil {
			return err
		}
		if !isWeb(next) || target.Scheme == "https" && next.Scheme != "https" {
			scheme := "another kind of address"
			if next.Scheme == "http" || next.Scheme == "file" {
				scheme = strconv.Quote(next.Scheme)
			}
			return errorf(nil, "%s redirects %s from %s to %s, which is refused",
				s.placeOf(target), req.what, target.Scheme, scheme)
		}
		target = next
	}
	return errorf(nil, "%s redirects %s more than %d times", s.placeOf(target), req.what, mostRedirects)
}

// hop sends one request, and returns where a redirect leads.
func (s *source) hop(
	ctx context.Context, target *url.URL, authorization string, req request, consume func(*response) error,
) (*url.URL, error) {
	host, err := s.enter(ctx, target)
	if err != nil {
		return nil, err
	}
	defer host.leave()

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	watchdog := time.AfterFunc(s.route.stall, cancel)
	defer watchdog.Stop()
	stalled := errorf(nil, "%s sent nothing of %s for %v", s.placeOf(target), req.what, s.route.stall)

	var connected atomic.Bool
	traced := httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn: func(httptrace.GotConnInfo) { connected.Store(true) },
	})
	answer, err := s.route.transport.RoundTrip(s.newRequest(traced, target, authorization, req))
	if is[*tls.CertificateVerificationError](err) {
		return nil, errorf(nil, "cannot reach %s: %s", s.placeOf(target), transportCause(err)).
			withHint("%s", certificateHint(s.client.settings.goos))
	}
	if err != nil {
		failure := errorf(nil, "cannot reach %s for %s: %v", s.placeOf(target), req.what, transportCause(err))
		if ctx.Err() != nil {
			failure = stalled
		}
		return nil, &setback{failure: failure, host: host, unreachable: !connected.Load()}
	}
	defer answer.Body.Close()

	unchanged := answer.StatusCode == http.StatusNotModified && req.validators != cache.Validators{}
	if status := answer.StatusCode; req.head && (status == http.StatusMethodNotAllowed || status == http.StatusNotImplemented) {
		return nil, consume(&response{body: http.NoBody, headless: true})
	}
	if answer.StatusCode != http.StatusOK && !unchanged {
		_, _ = io.CopyN(io.Discard, answer.Body, 8<<10) // lets the connection serve again
		if next, err := answer.Location(); err == nil && answer.StatusCode/100 == 3 {
			return next, nil
		}
		return nil, s.refusal(answer, host, authorization != "", req)
	}
	body := &watchedBody{reader: answer.Body, watchdog: watchdog, stall: s.route.stall}
	err = s.deliver(req, &response{
		body: body, url: answer.Request.URL, header: answer.Header, length: answer.ContentLength, unchanged: unchanged,
		unpacked: answer.Uncompressed,
		unframed: answer.ContentLength < 0 && !answer.Uncompressed &&
			answer.ProtoMajor < 2 && answer.TransferEncoding == nil,
	}, consume)
	switch {
	case err == nil || !body.failed && !errors.Is(err, errCutOff):
		return nil, err
	case ctx.Err() != nil:
		return nil, &setback{failure: stalled, host: host}
	}
	return nil, &setback{failure: errorf(nil, "%s from %s was cut off", req.what, s.placeOf(target)), host: host}
}

func (s *source) newRequest(ctx context.Context, target *url.URL, authorization string, req request) *http.Request {
	bare := *target
	bare.User, bare.Fragment = nil, ""
	out := &http.Request{Method: http.MethodGet, URL: &bare, Header: http.Header{}}
	if req.head {
		out.Method = http.MethodHead
	}
	if req.body != nil {
		out.Method = http.MethodPost
		out.Header.Set("Content-Type", "application/json")
		out.ContentLength = int64(len(req.body))
		out.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(req.body)), nil }
		out.Body, _ = out.GetBody()
	}
	if req.archive {
		// Some servers label a .tar.gz as gzip-encoded; unpacked, it would have another hash.
		out.Header.Set("Accept-Encoding", "identity")
	}
	for name, value := range map[string]string{
		"User-Agent":        s.client.userAgent,
		"Accept":            cmp.Or(req.accept, "*/*"),
		"Authorization":     authorization,
		"If-None-Match":     req.validators.ETag,
		"If-Modified-Since": req.validators.LastModified,
	} {
		if value != "" {
			out.Header.Set(name, value)
		}
	}
	return out.WithContext(ctx)
}

// refusal explains a status. It quotes nothing that the server wrote, which may echo a secret.
func (s *source) refusal(answer *http.Response, host *host, authorized bool, req request) error {
	status := answer.StatusCode
	failure := errorf(nil, "%s answered %d %s for %s",
		s.placeOf(answer.Request.URL), status, http.StatusText(status), req.what)
	switch {
	case status == http.StatusNotFound, status == http.StatusGone, status == http.StatusUnavailableForLegalReasons,
		!req.archive && strings.Contains(s.absent, strconv.Itoa(status)):
		failure.kind = ErrNotFound
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		failure.kind = ErrDenied
		if authorized {
			return failure.withHint("the credentials for this host were sent and refused; they may have expired")
		}
		return failure.withHint("no credentials are set for this host; " +
			"add them to the package manager's settings or to ~/.netrc")
	case status == http.StatusRequestTimeout, status == http.StatusTooManyRequests,
		status >= 500 && status != http.StatusNotImplemented:
		wait := retryAfter(answer.Header)
		host.pause(wait) // before this request gives up its seat
		return &setback{failure: failure, host: host, wait: wait}
	}
	return failure
}
