package lockfile

import (
	"errors"
	"io/fs"

	"diffpress/content/document"
)

// An Error says why a lock file could not be read.
type Error struct{ message, hint string }

func (e *Error) Error() string { return e.message }

// Hint says what the user can do.
func (e *Error) Hint() string { return e.hint }

// A missingEnd names the section that a format's tool always writes last, in a file that is otherwise readable.
type missingEnd string

func (section missingEnd) Error() string {
	return "it has no " + string(section) + ", so it may be cut off"
}

// A fileError is a fault in another file than the lock file itself.
type fileError struct {
	name  string
	cause error
}

func (e *fileError) Error() string { return e.cause.Error() }

// inFile places a fault in the named file, unless it has a place.
func inFile(name string, err error) error {
	if _, placed := err.(*fileError); placed || err == nil {
		return err
	} else if errors.Is(err, fs.ErrNotExist) { // which would read as if the lock file itself were missing
		err = errors.New("no such file")
	}
	return &fileError{name, err}
}

func failLine(line int, message string) error { return &document.Error{Line: line, Message: message} }
