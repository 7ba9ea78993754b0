// Package theme holds the built-in templates, styles and scripts, and lets a user's
// folder replace them one by one.
package theme

import (
	"embed"
	"errors"
	"io/fs"
	"slices"
	"strings"
)

//go:embed templates css js
var builtIn embed.FS

// With returns the built-in theme under overrides, which may be nil. A file of overrides
// replaces the built-in one with the same path, and a folder lists the files of both.
func With(overrides fs.FS) fs.FS {
	if overrides == nil {
		return builtIn
	}
	return overlay{overrides, builtIn}
}

type overlay struct{ upper, lower fs.FS }

func (o overlay) Open(name string) (fs.File, error) {
	file, err := o.upper.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return o.lower.Open(name)
	}
	return file, err
}

func (o overlay) ReadDir(name string) ([]fs.DirEntry, error) {
	upper, err := fs.ReadDir(o.upper, name)
	if errors.Is(err, fs.ErrNotExist) {
		return fs.ReadDir(o.lower, name)
	} else if err != nil {
		return nil, err
	}
	lower, _ := fs.ReadDir(o.lower, name) // the folder may be the user's alone
	entries := append(upper, lower...)
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), nil
}
