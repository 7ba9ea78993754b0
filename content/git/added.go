package git

import (
	"io/fs"
	"strings"
	"sync"
)

// A commit that is larger than this is no single fix.
const (
	mostChangedFiles = 100
	longestPatch     = 4 << 20
)

// Added returns the lines that a commit adds to its first parent, by path. Its id is a full one. If the repository
// has no such commit, or it is too large, the error is fs.ErrNotExist. Only the files that it changes are fetched.
func (r *Repository) Added(id string) (added map[string][]string, err error) {
	if !IsFullID(id) {
		return nil, fs.ErrNotExist
	}
	dir := r.folder
	if dir == "" {
		if dir, err = r.fetchChange(id); err != nil {
			return nil, explain(err)
		}
	}
	if _, err := r.resolveIn(dir, id+"^"); err != nil {
		return nil, err
	}
	patch, err := r.in(dir).run(r.ctx, "", longestPatch, "-c", "core.quotePath=false", "diff-tree", "-r", "-p", "--unified=0",
		"--no-ext-diff", "--no-textconv", "--no-prefix", "--output-indicator-new=>", id+"^", id)
	if err == ErrTooLarge {
		return nil, fs.ErrNotExist
	}
	added = map[string][]string{}
	path := ""
	for line := range strings.Lines(string(patch)) {
		if name, isHeader := strings.CutPrefix(line, "+++ "); isHeader {
			path = strings.TrimSpace(name)
		} else if text, isAdded := strings.CutPrefix(line, ">"); isAdded {
			added[path] = append(added[path], strings.TrimRight(text, "\r\n"))
		}
	}
	return added, explain(err)
}

// fetchChange returns a repository with a commit, its parents, and both sides of the files that it changes.
func (r *Repository) fetchChange(id string) (string, error) {
	return r.fetchOnce(r.key("change "+id), func(dir string, refs Refs) error {
		if err := r.fetch(dir, id, []string{withPaths, "--depth=2"}, refs.nameOf(id)+":refs/change"); err != nil {
			return err
		}
		listing, err := r.in(dir).run(r.ctx, "", maxListing, "diff-tree", "-r", "--raw", "--no-abbrev", id+"^", id)
		if err != nil || strings.Count(string(listing), "\n") > mostChangedFiles {
			return fs.ErrNotExist
		}
		var blobs []string
		for line := range strings.Lines(string(listing)) {
			fields := strings.Fields(strings.TrimPrefix(line, ":")) // two modes, two ids, the status and the path
			for side := range 2 {
				if strings.HasPrefix(fields[side], "100") || strings.HasPrefix(fields[side], "120") { // a file or a link
					blobs = append(blobs, fields[2+side])
				}
			}
		}
		if blobs == nil {
			return nil
		}
		return r.fetch(dir, id, []string{withPaths}, blobs...)
	})
}

// fetchOnce returns the repository that the cache has under a key, which fill makes if there is none.
func (r *Repository) fetchOnce(key string, fill func(dir string, refs Refs) error) (string, error) {
	once, _ := r.client.fetches.LoadOrStore(key, sync.OnceValues(func() (string, error) {
		if dir, found := r.client.Cache.Commit(key); found {
			return dir, nil
		}
		refs, err := r.Refs()
		if err != nil {
			return "", err
		} else if r.client.Offline {
			return "", errOffline
		}
		return r.client.Cache.StoreCommit(key, func(dir string) error { return fill(dir, refs) })
	}))
	return once.(func() (string, error))()
}
