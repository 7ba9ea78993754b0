package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// An Archive is a downloaded file and what is known of it.
type Archive struct {
	Path    string            `json:"-"`
	Name    string            `json:"name"` // the base name of Path
	SHA256  string            `json:"sha256"`
	Size    int64             `json:"size"`
	Private bool              `json:"private,omitempty"` // it was fetched with credentials
	Digests map[string]string `json:"digests,omitempty"` // by algorithm, so that each is computed once
	Validators
}

const entryFile = "entry"

// sealTime is the modification time of every stored archive. Any write changes it, so a
// file that still has it and its size need not be hashed again.
const sealTime = 1_000_000_000

func seal(path string) error { return os.Chtimes(path, time.Time{}, time.Unix(sealTime, 0)) }

// contentPath holds the digest, so that new content under one key never replaces a file
// that another build is reading.
func contentPath(dir string, a Archive) string {
	return filepath.Join(dir, a.SHA256[:16], a.Name)
}

// Archive returns the archive under key, unless it is absent or damaged. It costs one
// small read and a stat; the file is hashed only if it was written to or copied.
func (c *Cache) Archive(key string) (Archive, bool) {
	dir := c.path(archivesDir, key)
	var a Archive
	if !readRecord(filepath.Join(dir, entryFile), &a) || len(a.SHA256) != 2*sha256.Size || a.Name != plainName(a.Name) {
		return Archive{}, false
	}
	a.Path = contentPath(dir, a)
	info, err := os.Stat(a.Path)
	if err != nil || info.Size() != a.Size {
		return Archive{}, false
	}
	if info.ModTime().Unix() != sealTime {
		if !a.Intact() {
			return Archive{}, false
		}
		_ = seal(a.Path) // only saves the next check
	}
	markUsed(filepath.Join(dir, entryFile))
	return a, true
}

// Sum hashes the whole file, and returns the digest in hex.
func (a Archive) Sum(sum hash.Hash) (string, error) {
	file, err := os.Open(a.Path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	_, err = io.Copy(sum, file)
	return hex.EncodeToString(sum.Sum(nil)), err
}

// Intact also finds damage that no write caused.
func (a Archive) Intact() bool {
	sum, err := a.Sum(sha256.New())
	return err == nil && sum == a.SHA256
}

// Annotate stores changes to the Private, Digests and Validators of the archive under key.
func (c *Cache) Annotate(key string, a Archive) error {
	return c.writeRecord(filepath.Join(c.path(archivesDir, key), entryFile), a)
}

// StoreArchive keeps content under key, in a file called much like name. Before that it
// calls accept, which may read the file and annotate it. If content ends in an error or
// accept returns one, the cache stays as it was.
func (c *Cache) StoreArchive(key, name string, content io.Reader, accept func(*Archive) error) (Archive, error) {
	sum := sha256.New()
	partial, size, err := c.spool(io.TeeReader(content, sum))
	defer os.Remove(partial)
	if err != nil {
		return Archive{}, err
	}
	a := Archive{Path: partial, Name: plainName(name), SHA256: hex.EncodeToString(sum.Sum(nil)), Size: size}
	if err := accept(&a); err != nil {
		return Archive{}, err
	}
	if err := seal(a.Path); err != nil {
		return Archive{}, err
	}
	a.Path = contentPath(c.path(archivesDir, key), a)
	// Windows refuses to replace a file that another build has open, and has just stored.
	if err := c.moveInto(partial, a.Path); err != nil && !a.Intact() {
		return Archive{}, err
	}
	return a, c.Annotate(key, a)
}

// plainName makes a stranger's file name fit any file system, and keeps its extension.
func plainName(name string) string {
	const longest = 200
	name = strings.Map(func(r rune) rune {
		if r < '!' || r > '~' || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, name)
	name = strings.Trim(name[max(0, len(name)-longest):], ".")
	if name == "" {
		return "archive"
	}
	return name
}
