package cache

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Usage is an amount of cache.
type Usage struct {
	Archives int
	Listings int
	Commits  int
	Bytes    int64
}

// A Policy says what Prune removes. The zero Policy removes only what interrupted builds
// left behind.
type Policy struct {
	All         bool
	UnusedSince time.Time // entries that were last used before this
	MaxBytes    int64     // if positive, the least recently used entries until the rest fit
}

// abandonedAfter is how long a partial file must lie unwritten before no build can own it.
const abandonedAfter = time.Hour

// An item is one listing, one key's archives, one commit, or one partial file.
type item struct {
	kind, path string
	bytes      int64
	used       time.Time
}

func (u *Usage) add(it item) {
	u.Bytes += it.bytes
	switch it.kind {
	case archivesDir:
		u.Archives++
	case listingsDir:
		u.Listings++
	case commitsDir:
		u.Commits++
	}
}

// Usage measures the cache. One that does not exist is empty.
func (c *Cache) Usage() (Usage, error) {
	_, usage, err := c.items()
	return usage, err
}

// Prune removes what the policy names and returns how much that was. It touches nothing
// outside the cache's own layout, whatever else the folder holds.
func (c *Cache) Prune(policy Policy) (Usage, error) {
	items, total, err := c.items()
	if err != nil {
		return Usage{}, err
	}
	slices.SortFunc(items, func(a, b item) int { return a.used.Compare(b.used) })
	var removed Usage
	for _, it := range items {
		tooBig := policy.MaxBytes > 0 && total.Bytes-removed.Bytes > policy.MaxBytes
		goes := policy.All || tooBig || it.used.Before(policy.UnusedSince)
		if it.kind == partialDir {
			goes = time.Since(it.used) > abandonedAfter
		}
		if !goes {
			continue
		}
		if err := os.RemoveAll(it.path); err != nil {
			return removed, err
		}
		removed.add(it)
	}
	return removed, nil
}

func (c *Cache) items() (items []item, total Usage, err error) {
	for _, kind := range []string{archivesDir, listingsDir, commitsDir, partialDir} {
		dir := filepath.Join(c.dir, format, kind)
		entries, err := os.ReadDir(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, Usage{}, err
		}
		for _, entry := range entries {
			items = append(items, measure(kind, filepath.Join(dir, entry.Name())))
			total.add(items[len(items)-1])
		}
	}
	return items, total, nil
}

// measure counts what it can reach: other builds add and remove files meanwhile.
func measure(kind, path string) item {
	it := item{kind: kind, path: path}
	_ = filepath.WalkDir(path, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return nil
		}
		if info, err := entry.Info(); err == nil {
			it.bytes += info.Size()
			if info.ModTime().After(it.used) {
				it.used = info.ModTime()
			}
		}
		return nil
	})
	return it
}
