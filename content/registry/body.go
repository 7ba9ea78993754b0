package registry

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// deliver gives a response to consume, unless it is or turns out to be past its size limit.
func (s *source) deliver(req request, r *response, consume func(*response) error) error {
	kind, limit := "listing", s.client.limits.ListingBytes
	if req.archive {
		kind, limit = "download", s.client.limits.DownloadBytes
	}
	limit = min(limit, cmp.Or(req.limit, limit))
	err := error(&http.MaxBytesError{})
	if r.length <= limit || req.head {
		r.body = http.MaxBytesReader(nil, io.NopCloser(r.body), limit)
		err = consume(r)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return errorf(ErrTooLarge, "%s is past the %s limit of %s", req.what, kind, humanize.IBytes(uint64(limit)))
	}
	return err
}

// A watchedBody holds off the watchdog while bytes come, and tells the connection's
// failures from those of whoever reads it.
type watchedBody struct {
	reader   io.Reader
	watchdog *time.Timer
	stall    time.Duration
	failed   bool
}

func (b *watchedBody) Read(p []byte) (int, error) {
	b.watchdog.Reset(b.stall)
	n, err := b.reader.Read(p)
	b.watchdog.Stop()
	b.failed = b.failed || err != nil && err != io.EOF
	return n, err
}

type progressReader struct {
	reader      io.Reader
	done, total int64
	report      Progress
}

func (r *progressReader) Read(p []byte) (int, error) {
	n, err := r.reader.Read(p)
	r.done += int64(n)
	r.report(r.done, r.total)
	return n, err
}

// readLocal answers a request to a registry that is a folder.
func (s *source) readLocal(target *url.URL, req request, consume func(*response) error) error {
	path := target.Path
	if strings.HasSuffix(path, "/") {
		path += "index.html"
	}
	if drive := strings.TrimPrefix(path, "/"); filepath.VolumeName(drive) != "" {
		path = drive
	}
	info, err := os.Stat(filepath.FromSlash(path))
	if err != nil || !info.Mode().IsRegular() {
		return errorf(ErrNotFound, "%s is not in %s", req.what, s)
	}
	file, err := os.Open(filepath.FromSlash(path))
	if err != nil {
		return errorf(ErrDenied, "cannot read %s in %s", req.what, s)
	}
	defer file.Close()
	return s.deliver(req, &response{body: file, url: target, length: info.Size()}, consume)
}

func fileURL(dir string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/")}).String()
}
