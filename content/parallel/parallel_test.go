package parallel

import (
	"errors"
	"runtime"
	"slices"
	"testing"
)

func TestInOrderUsesALateResultFirst(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	lastIsMade := make(chan struct{})
	var used []int
	err := InOrder(4, func(_ *struct{}, i int) int {
		switch i {
		case 0:
			<-lastIsMade
		case 3:
			close(lastIsMade)
		}
		return i
	}, func(i int) error { used = append(used, i); return nil })
	if err != nil || !slices.Equal(used, []int{0, 1, 2, 3}) {
		t.Errorf("used %v (%v)", used, err)
	}
}

func TestInOrderEndsAtTheFirstError(t *testing.T) {
	full := errors.New("the disk is full")
	last := 0
	err := InOrder(1000, func(_ *struct{}, i int) int { return i }, func(i int) error {
		last = i
		if i == 5 {
			return full
		}
		return nil
	})
	if err != full || last != 5 {
		t.Errorf("went on to %d and returned %v", last, err)
	}
}
