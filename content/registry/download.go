package registry

import (
	"archive/zip"
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path"
	"strings"
	"sync"

	"diffpress/content/cache"
	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// An Artifact is one file of a release, or the file at a URL.
type Artifact struct {
	Package tree.Package // zero for a URL
	Version string       // as the registry spells it
	File    string
	Size    int64       // 0 if the registry does not say
	Hash    string      // the registry's, as "sha256:HEX" or the like; may be empty
	Facts   *tree.Facts // nil for a URL

	OtherFiles int // that a locked Ref allows beside this one

	// Only a Maven release has these.
	POMs      []tree.Attachment // its own, then those of its parents
	Companion *Artifact         // the plain jar, if this is the sources jar
	Lacks     []string          // a sentence for each POM that could not be had

	hashKey   string
	index     index // where it is listed; for a URL, the URL
	project   string
	address   string
	pinned    []digest
	anonymous bool // no credentials are sent for it
}

// A Download is an artifact in the cache.
type Download struct {
	tree.Release
	Path    string
	Private bool // it or its listing was fetched with credentials, now or earlier
	Cached  bool // it was there already
}

// Progress is told how many bytes of a download have come. The total is -1 if unknown,
// and done starts again at 0 with each attempt. It is not called for a cached file.
type Progress func(done, total int64)

// IsURL tells an address that FromURL takes from a path.
func IsURL(text string) bool {
	scheme, _, found := strings.Cut(strings.TrimSpace(text), "://")
	return found && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}

// FromURL returns the artifact at an http or https address. A fragment such as
// "#sha256=HEX" pins its content.
func FromURL(address string) (*Artifact, error) {
	u, err := parseAddress(address)
	if err != nil || !isWeb(u) {
		return nil, errorf(nil, "the URL is not a valid http or https address").withHint("%s", hintOf(err))
	}
	a := &Artifact{
		File:  cmp.Or(strings.Trim(path.Base(u.Path), "/."), u.Hostname()),
		index: index{address: u.String(), setting: "the URL"},
	}
	if name, _, _ := strings.Cut(u.Fragment, "="); algorithms[strings.ToLower(name)] != 0 {
		if a.pinned, err = parsePins("", []string{u.Fragment}); err != nil {
			return nil, err
		}
	}
	u.User, u.Fragment = nil, ""
	a.address = u.String()
	return a, nil
}

// key names the artifact in the cache. It leaves out the file's own address, which some
// registries sign anew for each listing.
func (a *Artifact) key(base *url.URL) string {
	return fmt.Sprintf("%q %q %q %q %q", base, a.Package, a.Version, a.File, a.Hash)
}

type stored struct {
	cache.Archive
	cached bool
}

// Fetch returns the artifact from the cache, downloading it first if need be. A download
// that is cut off or has the wrong hash never enters the cache. Progress may be nil.
func (c *Client) Fetch(ctx context.Context, artifact *Artifact, progress Progress) (Download, error) {
	return c.fetch(ctx, artifact, progress, false)
}

// Refetch is Fetch for a file that could not be read, or read as another digest. It hashes
// the cached copy in full, and downloads it again unless a known hash vouches for it.
func (c *Client) Refetch(ctx context.Context, artifact *Artifact, progress Progress) (Download, error) {
	return c.fetch(ctx, artifact, progress, true)
}

func (c *Client) sourceOf(ctx context.Context, a *Artifact) (*source, error) {
	r, err := c.route(ctx, a.Package.Ecosystem, a.project)
	if err != nil {
		return nil, err
	}
	src, err := c.newSource(r, a.index)
	if err == nil && a.anonymous {
		src.keys = nil
	}
	return src, err
}

func (c *Client) fetch(ctx context.Context, a *Artifact, progress Progress, suspect bool) (Download, error) {
	if a.IsPOM() {
		release := tree.Release{Package: a.Package, Version: a.Version, File: a.File, Size: a.Size, Facts: a.Facts}
		release.SHA256 = a.POMs[0].Digest().SHA256
		return Download{Release: release, Private: a.index.private}, nil
	}
	src, err := c.sourceOf(ctx, a)
	if err != nil {
		return Download{}, err
	}
	key := a.key(src.base)
	// Callers with other pins take turns, so that the second finds the file in the cache.
	got, err := c.downloads.get(ctx, fmt.Sprint(key, a.pinned, suspect), func() (stored, error) {
		turn, _ := c.turns.LoadOrStore(key, new(sync.Mutex))
		turn.(*sync.Mutex).Lock()
		defer turn.(*sync.Mutex).Unlock()
		return src.obtain(ctx, a, key, progress, suspect)
	})
	if err != nil {
		if errors.Is(err, ErrWrongHash) && a.hashKey != "" { // the checksum may be what was damaged
			c.cache.ForgetListing(a.hashKey)
		}
		return Download{}, err
	}
	return Download{
		Release: tree.Release{
			Package: a.Package, Version: a.Version, File: a.File, SHA256: got.SHA256, Size: got.Size, Facts: a.Facts,
		},
		Path: got.Path, Private: got.Private || a.index.private, Cached: got.cached,
	}, nil
}

// IsPOM reports whether the artifact is a Maven release that has nothing but its POM, as parents
// and BOMs do. Its content is then in POMs, and its Download has no path.
func (a *Artifact) IsPOM() bool { return len(a.POMs) > 0 && a.POMs[0].File == a.File }

func (s *source) obtain(ctx context.Context, a *Artifact, key string, progress Progress, suspect bool) (stored, error) {
	store := s.client.cache
	kept, usable := store.Archive(key)
	vouched := a.Hash != "" || len(a.pinned) > 0
	if usable && suspect {
		usable = kept.Intact() && (vouched || s.client.offline)
	}
	if usable {
		known := maps.Clone(kept.Digests)
		err := s.verify(a, &kept)
		if !maps.Equal(known, kept.Digests) {
			_ = store.Annotate(key, kept) // only saves hashing it again
		}
		// With the registry's hash in the key, another download could only be the same.
		if err != nil && (a.Hash != "" || s.client.offline) {
			return stored{}, err
		}
		usable = err == nil
	}
	req := request{what: a.File, address: a.address, archive: true}
	if usable {
		// A release never changes, but what lies at a URL may.
		if a.Facts != nil || vouched || s.client.offline || kept.Validators == (cache.Validators{}) {
			return stored{kept, true}, nil
		}
		req.validators = kept.Validators
	}

	got := stored{kept, true}
	err := s.send(ctx, req, func(r *response) (err error) {
		if !r.unchanged {
			got.cached = false
			got.Archive, err = s.store(a, key, r, progress)
		}
		return err
	})
	return got, err
}

func (s *source) store(a *Artifact, key string, r *response, progress Progress) (cache.Archive, error) {
	body := bufio.NewReaderSize(r.body, 64<<10)
	start, err := body.Peek(512)
	switch {
	case err != nil && err != io.EOF:
		return cache.Archive{}, err
	case isHTML(start):
		return cache.Archive{}, s.webPage(a.File)
	case len(start) == 0:
		return cache.Archive{}, errorf(nil, "%s from %s is empty", a.File, s.placeOf(r.url))
	}
	content := io.Reader(body)
	if progress != nil {
		progress(0, r.length)
		content = &progressReader{reader: body, total: r.length, report: progress}
	}
	archive, err := s.client.cache.StoreArchive(key, a.File, content, func(archive *cache.Archive) error {
		archive.Private, archive.Validators = r.private || s.private, r.validators()
		eco := a.Package.Ecosystem
		if a.Hash == "" && (eco == ecosystem.Golang || eco == ecosystem.Maven) && !isZip(archive.Path) {
			return errorf(nil, "%s from %s is not a whole zip file", a.File, s.placeOf(r.url))
		}
		return s.verify(a, archive)
	})
	if is[*fs.PathError](err) || is[*os.LinkError](err) {
		err = cacheFailure(err)
	}
	return archive, err
}

func isZip(path string) bool {
	reader, err := zip.OpenReader(path)
	return err == nil && reader.Close() == nil
}

// verify holds the archive to the registry's hash, and to one of the pinned ones.
func (s *source) verify(a *Artifact, archive *cache.Archive) error {
	if want := digest(a.Hash); want != "" {
		got, err := digestOf(archive, want.algorithm())
		if err != nil {
			return err
		}
		if got != want {
			return errorf(ErrWrongHash, "%s has the wrong hash: %s lists %s, but the download has %s",
				a.File, placeOf(s.base), want, got).
				withHint("the file was damaged or replaced on the registry or on the way; it was not cached")
		}
	}
	return verifyPins(a.File, a.pinned, archive)
}

func verifyPins(name string, pinned []digest, archive *cache.Archive) error {
	var got digest
	for _, want := range pinned {
		var err error
		if got, err = digestOf(archive, want.algorithm()); err != nil {
			return errorf(ErrLockMismatch, "%s cannot have the pinned hash %s: %v", name, want, err)
		}
		if got == want {
			return nil
		}
	}
	if len(pinned) > 0 {
		return pinMismatch(name, got, pinned)
	}
	return nil
}
