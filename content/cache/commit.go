package cache

import (
	"crypto/rand"
	"os"
	"path/filepath"
)

// Commit returns the folder that StoreCommit filled under key, and whether it is there.
func (c *Cache) Commit(key string) (dir string, found bool) {
	dir = c.path(commitsDir, key)
	head := filepath.Join(dir, "HEAD")
	markUsed(head)
	_, err := os.Stat(head)
	return dir, err == nil
}

// StoreCommit has fill make a git repository in an empty folder, and keeps that under key, in place of a damaged one.
func (c *Cache) StoreCommit(key string, fill func(dir string) error) (string, error) {
	partial := filepath.Join(c.dir, format, partialDir, rand.Text())
	dir := c.path(commitsDir, key)
	_, damaged := c.Commit(key)
	if err := os.MkdirAll(partial, 0o777); err != nil {
		return "", err
	}
	defer os.RemoveAll(partial)
	if err := fill(partial); err != nil {
		return "", err
	}
	if _, found := c.Commit(key); found && !damaged {
		return dir, nil // another build stored it meanwhile, and may be reading it
	}
	if err := os.RemoveAll(dir); err != nil {
		return "", err
	}
	return dir, c.moveInto(partial, dir)
}

// SizeOf returns the bytes in a folder that is being filled.
func SizeOf(dir string) int64 { return measure(partialDir, dir).bytes }
