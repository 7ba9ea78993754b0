package git

import (
	"errors"
	"strconv"
	"testing"
)

func TestRecentTrees(t *testing.T) {
	var trees recentTrees
	asked := 0
	list := func(id string, err error) {
		trees.list(treeKey{".", id}, func() ([]byte, error) {
			asked++
			return nil, err
		})
	}
	list("a", errors.New("busy"))
	list("a", nil)
	list("a", nil)
	if asked != 2 {
		t.Errorf("asked %d times, want once more after the failure", asked)
	}
	for i := range 10 * mostRecent {
		list(strconv.Itoa(i), nil)
	}
	if len(trees.answers) > mostRecent {
		t.Errorf("%d lists are kept", len(trees.answers))
	}
}
