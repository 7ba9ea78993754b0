package git

import (
	"errors"
	"fmt"
	"io/fs"
	"sync"
)

// How much of a remote repository's history is fetched. A server that cannot filter sends it all.
const (
	commitsAlone = "--filter=tree:0"
	withPaths    = "--filter=blob:none"
)

// A history guards the cache's copy of all the commits of one remote repository.
type history struct {
	sync.Mutex
	isFresh bool  // it was fetched in this run
	failure error // or else why not
}

// inHistory calls use with a repository that has every commit of the tags and branches. The cache's copy is tried
// first, and is fetched anew, once in a run, if use fails with that.
func (r *Repository) inHistory(extent string, use func(dir string) error) error {
	if r.folder != "" {
		return use(r.folder)
	}
	key := r.key("history " + extent)
	stored, _ := r.client.histories.LoadOrStore(key, &history{})
	h := stored.(*history)
	h.Lock()
	defer h.Unlock()
	if dir, found := r.client.Cache.Commit(key); found {
		if err := use(dir); err == nil || h.isFresh {
			return err
		}
	}
	if h.failure != nil {
		return h.failure
	}
	dir, err := r.fetchHistory(key, extent)
	if err != nil {
		h.failure = err
		return err
	}
	h.isFresh = true
	return use(dir)
}

func (r *Repository) fetchHistory(key, extent string) (string, error) {
	refs, err := r.Refs()
	if err != nil {
		return "", err
	} else if r.client.Offline {
		return "", errOffline
	}
	sampleID := ""
	for _, sampleID = range refs {
		break
	}
	dir, err := r.client.Cache.StoreCommit(key, func(dir string) error {
		return r.fetch(dir, sampleID, []string{extent}, branchRefs+"*:"+branchRefs+"*", tagRefs+"*:"+tagRefs+"*")
	})
	return dir, explain(err)
}

// findInHistory returns the commit whose id starts so. No server answers that question.
func (r *Repository) findInHistory(start string) (id string, err error) {
	err = r.inHistory(commitsAlone, func(dir string) error {
		id, err = r.resolveIn(dir, start)
		return err
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("the short id %s is at no tag or branch, and the history could not be searched: %w", start, err)
	}
	return id, err
}
