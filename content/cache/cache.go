// Package cache keeps downloaded archives and registry listings on disk.
//
// Everything is written under a temporary name and renamed, and checked when it is read,
// so builds can share a cache and a damaged entry is only a miss. Keys are stored as
// digests: an address that holds a secret leaves no trace.
package cache

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
)

// format names the folder that holds this layout. Another layout gets another folder.
const format = "v1"

// The folders below format.
const (
	archivesDir = "archives"
	listingsDir = "listings"
	commitsDir  = "commits"
	partialDir  = "partial"
)

// A Cache is a folder that need not exist yet. It is safe for concurrent use.
type Cache struct {
	dir string
}

// New returns the cache in dir. It does no I/O.
func New(dir string) *Cache { return &Cache{dir: dir} }

// DefaultDir returns $DIFFPRESS_CACHE, else a folder in the one that userCacheDir
// returns; pass os.Getenv and os.UserCacheDir.
func DefaultDir(getenv func(string) string, userCacheDir func() (string, error)) (string, error) {
	if dir := getenv("DIFFPRESS_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := userCacheDir()
	return filepath.Join(dir, "diffpress"), err
}

// Dir returns the cache's place.
func (c *Cache) Dir() string { return c.dir }

// Validators let a server answer that nothing has changed.
type Validators struct {
	ETag         string `json:"etag,omitempty"`
	LastModified string `json:"last_modified,omitempty"`
}

func (c *Cache) path(kind, key string) string {
	sum := sha256.Sum256([]byte(key))
	return filepath.Join(c.dir, format, kind, hex.EncodeToString(sum[:16]))
}

// spool writes content to a file that no reader looks at, which the caller must move or remove. Its
// mode follows the umask, which os.CreateTemp's does not, so that several users can share a cache.
func (c *Cache) spool(content io.Reader) (path string, size int64, err error) {
	path = filepath.Join(c.dir, format, partialDir, rand.Text())
	if err := c.makeFolder(filepath.Dir(path)); err != nil {
		return path, 0, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return path, 0, err
	}
	size, err = io.Copy(file, content)
	return path, size, cmp.Or(err, file.Close())
}

// moveInto gives a spooled file its name. Windows and macOS refuse that for a moment while
// another program has the file open, so there it is tried again.
func (c *Cache) moveInto(from, to string) error {
	if err := c.makeFolder(filepath.Dir(to)); err != nil {
		return err
	}
	if isFolder(to) && !isFolder(from) {
		_ = os.RemoveAll(to) // if it stays, the rename says so
	}
	return robustio.Rename(from, to)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// makeFolder also removes any file that stands where the cache's layout has a folder.
func (c *Cache) makeFolder(dir string) error {
	if os.MkdirAll(dir, 0o777) == nil {
		return nil
	}
	for at := dir; len(at) > len(filepath.Join(c.dir, format)); at = filepath.Dir(at) {
		if !isFolder(at) {
			_ = syscall.Unlink(at) // never a folder, which another build may just have made
		}
	}
	return os.MkdirAll(dir, 0o777)
}

// ReadAll is io.ReadAll for content that may end in an error only after a great many bytes.
// Until it has ended well, all but its start waits on disk.
func (c *Cache) ReadAll(content io.Reader) ([]byte, error) {
	const inMemory = 16 << 20
	start, err := io.ReadAll(io.LimitReader(content, inMemory))
	if err != nil || len(start) < inMemory {
		return start, err
	}
	partial, _, err := c.spool(io.MultiReader(bytes.NewReader(start), content))
	defer os.Remove(partial)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(partial)
}

// markUsed records a use for Prune. A cache that cannot be written to still serves.
func markUsed(path string) {
	now := time.Now()
	_ = os.Chtimes(path, now, now)
}
