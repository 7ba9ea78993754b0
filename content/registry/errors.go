package registry

import (
	"errors"
	"fmt"
)

// Kinds of Error, for errors.Is.
var (
	ErrNotFound     = errors.New("not found")
	ErrOffline      = errors.New("not in the cache")
	ErrDenied       = errors.New("access denied")
	ErrTooLarge     = errors.New("past a size limit")
	ErrWrongHash    = errors.New("not what the registry's hash says")
	ErrLockMismatch = errors.New("not what the pinned hash says")
)

// An Error is fit for a page or a terminal: it holds no credentials.
type Error struct {
	kind          error
	message, hint string
}

func (e *Error) Error() string { return e.message }

// Hint says what the user can do, or is empty.
func (e *Error) Hint() string { return e.hint }

// Unwrap returns the error's kind, or nil.
func (e *Error) Unwrap() error { return e.kind }

func errorf(kind error, format string, args ...any) *Error {
	return &Error{kind: kind, message: fmt.Sprintf(format, args...)}
}

func (e *Error) withHint(format string, args ...any) *Error {
	e.hint = fmt.Sprintf(format, args...)
	return e
}

func hintOf(err error) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.hint
	}
	return ""
}

// rootCause drops the paths of this machine that a system's error is
// wrapped in, since errors are published.
func rootCause(err error) string {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err.Error()
}
