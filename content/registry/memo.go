package registry

import (
	"context"
	"sync"
)

// A memo computes each key's result once, failures included, while other callers wait.
// The zero memo is ready.
type memo[T any] struct {
	mu    sync.Mutex
	slots map[string]*slot[T]
}

type slot[T any] struct {
	turn  chan struct{} // held by whoever computes
	done  bool          // this and the rest are written under both turn and mu
	value T
	err   error
}

func (m *memo[T]) get(ctx context.Context, key string, compute func() (T, error)) (T, error) {
	m.mu.Lock()
	s := m.slots[key]
	if s == nil {
		if m.slots == nil {
			m.slots = map[string]*slot[T]{}
		}
		s = &slot[T]{turn: make(chan struct{}, 1)}
		m.slots[key] = s
	}
	m.mu.Unlock()

	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	}
	if s.done {
		return s.value, s.err
	}
	value, err := compute()
	if ctx.Err() == nil { // one caller's giving up is no answer for the others
		m.mu.Lock()
		s.done, s.value, s.err = true, value, err
		m.mu.Unlock()
	}
	return value, err
}

// values returns the successes so far.
func (m *memo[T]) values() []T {
	m.mu.Lock()
	defer m.mu.Unlock()
	var values []T
	for _, s := range m.slots {
		if s.done && s.err == nil {
			values = append(values, s.value)
		}
	}
	return values
}

// turns lets one goroutine at a time work on each key. The zero value is ready.
type turns struct{ locks sync.Map }

// take waits for the key's turn, and returns the function that ends it.
func (t *turns) take(key string) (release func()) {
	lock, _ := t.locks.LoadOrStore(key, new(sync.Mutex))
	lock.(*sync.Mutex).Lock()
	return lock.(*sync.Mutex).Unlock
}
