package manifest

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"diffpress/content/registry"
	"diffpress/content/tree"
)

// None, as the older side, stands for nothing: the package is a new dependency.
const None = "none"

// Reviewed, as the older version, stands for the newest that a chain of reviews reaches.
const Reviewed = "reviewed"

// A Side names one side of a pair: Nothing, a Release, a File or a URL.
type Side interface {
	// Named returns what is known of the side before anything is asked or opened.
	Named() tree.Release
	// Paths returns the files and folders of this machine that decide what the side is.
	Paths() []string
	// IsLocal reports whether the side can be read with no network and no cache.
	IsLocal() bool
}

// A Versioned side is one of a package's versions. Without a version, it stands for the package.
type Versioned interface {
	Side
	// At returns another version of the package. That may be registry.Latest or Reviewed.
	At(version string) Versioned
}

// A Choice narrows down what a package's name stands for.
type Choice struct {
	Artifact string // a glob that chooses among a release's files
}

// Nothing is the missing old side of a new dependency.
type Nothing struct{}

func (Nothing) Named() tree.Release { return tree.Release{} }
func (Nothing) Paths() []string     { return nil }
func (Nothing) IsLocal() bool       { return true }

// A Release is in a registry.
type Release struct{ registry.Ref }

func (r Release) Named() tree.Release { return tree.Release{Package: r.Package, Version: r.Version} }
func (Release) Paths() []string       { return nil }
func (Release) IsLocal() bool         { return false }

// At drops the hashes that pin another version.
func (r Release) At(version string) Versioned {
	if r.Version != "" && r.Version != registry.Latest {
		r.Hashes = nil
	}
	r.Version = version
	return r
}

// A File is an archive or a folder on disk.
type File struct{ Path string }

func (f File) Named() tree.Release { return tree.Release{File: filepath.Base(f.Path)} }
func (f File) Paths() []string     { return []string{f.Path} }
func (File) IsLocal() bool         { return true }

// A URL is an archive on the web.
type URL struct{ Address string }

func (URL) Paths() []string { return nil }
func (URL) IsLocal() bool   { return false }

func (u URL) Named() tree.Release {
	artifact, err := registry.FromURL(u.Address)
	if err != nil {
		return tree.Release{}
	}
	return tree.Release{File: artifact.File}
}

// ParseSide reads a side that stands by itself: None, a URL, a package with its version
// ("npm:express@5.1.0" or a pkg: URL), or else a path from dir. It returns a side even beside an error.
func ParseSide(text, dir string, choice Choice) (Side, error) {
	switch {
	case strings.EqualFold(text, None):
		return Nothing{}, nil
	case registry.IsURL(text):
		_, err := registry.FromURL(text)
		return URL{text}, err
	case namesPackage(text):
		pkg, err := ParsePackage(text, choice)
		if err == nil && pkg.Named().Version == "" {
			err = fmt.Errorf("%s has no version after an @", pkg.Named().Package)
		}
		return pkg, err
	case strings.Contains(text, "://"):
		scheme, _, _ := strings.Cut(text, "://")
		return Nothing{}, fmt.Errorf("an address must start with https or http, not %s", quote(scheme))
	}
	return File{joinPath(dir, text)}, nil
}

// ParsePackage reads ECOSYSTEM:NAME or a pkg: URL, perhaps with a version. Beside an error, the package has no name.
func ParsePackage(text string, choice Choice) (Versioned, error) {
	ref, err := registry.ParsePackage(text)
	if err != nil {
		return Release{}, err
	}
	ref.Artifact = cmp.Or(choice.Artifact, ref.Artifact)
	return Release{ref}, nil
}

func namesPackage(text string) bool {
	prefix, _, found := strings.Cut(text, ":")
	if !found {
		return false
	}
	_, err := registry.ParseEcosystem(prefix)
	return err == nil || strings.EqualFold(prefix, "pkg")
}
