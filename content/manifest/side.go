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

// A Side names one side of a pair: Nothing, a Release, a File, a URL or a Commit.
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

	// isVersion reports whether text is meant as a version of the package, and not as a side by itself.
	isVersion(text string) bool
	// isRange reports whether text stands for several versions.
	isRange(text string) bool
}

// A Choice narrows down what a package's name stands for.
type Choice struct {
	Artifact  string // a glob that chooses among a release's files
	Directory string // the package's folder in a repository
	Tags      string // the pattern of a repository's tags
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

func (Release) isVersion(text string) bool { return !standsAlone(text) }
func (Release) isRange(text string) bool   { return strings.ContainsAny(text, "<>=^~*|, \t\n") }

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
// ("npm:express@5.1.0", "git:.@v2" or a pkg: URL), or else a path from dir. It returns a side even beside an error.
func ParseSide(text, dir string, choice Choice) (Side, error) {
	switch {
	case strings.EqualFold(text, None):
		return Nothing{}, nil
	case registry.IsURL(text):
		_, err := registry.FromURL(text)
		return URL{text}, err
	case namesPackage(text):
		pkg, err := ParsePackage(text, dir, choice)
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

// ParsePackage reads ECOSYSTEM:NAME, a pkg: URL or git:ADDRESS_OR_PATH, perhaps with a version.
// A path starts from dir. It returns a package even beside an error.
func ParsePackage(text, dir string, choice Choice) (Versioned, error) {
	if namesRepository(text) {
		return parseCommit(text, dir, choice)
	}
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
	return err == nil || strings.EqualFold(prefix, "pkg") || namesRepository(text)
}

// Unused returns the name of a choice that was made and that none of the sides has a use for, and why.
func (c Choice) Unused(sides []Side) (name, why string) {
	var hasRelease, hasCommit bool
	for _, side := range sides {
		switch side.(type) {
		case Release:
			hasRelease = true
		case Commit:
			hasCommit = true
		}
	}
	switch {
	case c.Artifact != "" && !hasRelease:
		return "artifact", "chooses among a release's files, but neither side is in a registry"
	case c.Tags != "" && !hasCommit:
		return "tags", "chooses among a repository's tags, but neither side is in git"
	case c.Directory != "" && !hasCommit:
		return "directory", "chooses a folder of a repository, but neither side is in git"
	}
	return "", ""
}
