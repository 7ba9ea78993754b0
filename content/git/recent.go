package git

import "sync"

// mostRecent is enough for the commits of the pairs that are in hand at once.
const mostRecent = 64

// recentTrees keeps git's latest lists of files. In a series of releases each is asked for three times: as
// the new side, as the old side, and for its notes. To keep them all would take memory for a whole history.
type recentTrees struct {
	mutex   sync.Mutex
	answers map[treeKey]func() ([]byte, error)
}

type treeKey struct{ dir, id string }

// list returns what ask gave for a tree, unless that is long ago. A failure is not kept.
func (t *recentTrees) list(key treeKey, ask func() ([]byte, error)) ([]byte, error) {
	t.mutex.Lock()
	if t.answers == nil || len(t.answers) >= mostRecent {
		t.answers = map[treeKey]func() ([]byte, error){}
	}
	if t.answers[key] == nil {
		t.answers[key] = sync.OnceValues(ask)
	}
	answer := t.answers[key]
	t.mutex.Unlock()

	listing, err := answer()
	if err != nil {
		t.mutex.Lock()
		delete(t.answers, key)
		t.mutex.Unlock()
	}
	return listing, err
}
