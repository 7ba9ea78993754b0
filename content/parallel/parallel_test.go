package parallel

import (
	"errors"
	"runtime"
	"slices"
	"strings"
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

func TestAPanicIsAnErrorWithItsOwnTrace(t *testing.T) {
	breaks := func(i int) error {
		if i == 3 {
			breakDown()
		}
		return nil
	}
	ways := map[string]func() error{
		"Together":   func() error { return Together(4, breaks) },
		"UntilError": func() error { return UntilError(2, 4, breaks) },
		"Each": func() error {
			return Contain(func() error {
				Each(4, func(i int) { breaks(i) })
				return nil
			})
		},
		"Start": func() error {
			_, err := Start(func() (int, error) { return 0, breaks(3) })()
			return err
		},
	}
	for name, run := range ways {
		bug, is := errors.AsType[*Panic](run())
		if !is || bug.Message != "broken" || !strings.Contains(bug.Trace, "breakDown") {
			t.Errorf("%s gave %+v", name, bug)
		}
	}
}

func breakDown() { panic("broken\nin two lines") }

func TestTheErrorIsThatOfTheLowestJob(t *testing.T) {
	for name, run := range map[string]func(int, func(int) error) error{
		"Together":   Together,
		"UntilError": func(n int, work func(int) error) error { return UntilError(n, n, work) },
	} {
		failures := []error{errors.New("first"), errors.New("second")}
		secondFails := make(chan struct{})
		err := run(2, func(i int) error {
			if i == 0 {
				<-secondFails
			} else {
				close(secondFails)
			}
			return failures[i]
		})
		if err != failures[0] {
			t.Errorf("%s gave %v", name, err)
		}
	}
}
