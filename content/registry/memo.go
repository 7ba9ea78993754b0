package registry

import (
	"context"
	"sync"
)

// A memo computes each key's result once, failures included, while other callers wait.
// The zero memo is ready.
type memo[T any] struct{ slots sync.Map }

type slot[T any] struct {
	turn  chan struct{} // held by whoever reads or writes the rest
	done  bool
	value T
	err   error
}

func (m *memo[T]) get(ctx context.Context, key string, compute func() (T, error)) (value T, err error) {
	found, _ := m.slots.LoadOrStore(key, &slot[T]{turn: make(chan struct{}, 1)})
	s := found.(*slot[T])
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return value, ctx.Err()
	}
	if !s.done {
		s.value, s.err = compute()
		s.done = ctx.Err() == nil // one caller's giving up is no answer for the others
	}
	return s.value, s.err
}
