// Package manifest reads and checks the file that lists a site's pairs. It asks no
// registry and opens no archive: turning entries into pairs is the caller's work.
package manifest

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"diffpress/content/ecosystem"
	"diffpress/content/git"
	"diffpress/content/registry"
)

// The usual names of the manifest, and of the reviews file beside it.
const (
	DefaultFile = "diffpress.yaml"
	ReviewsFile = "diffpress-reviews.yaml"
)

// A Manifest describes a site. Its paths have been joined to Dir.
type Manifest struct {
	Dir        string // the manifest's folder
	Title      string // may be empty
	BaseURL    string // empty, or ends with a slash
	Content    string // a folder, or empty
	Theme      string // a folder, or empty
	Reviews    string // a file, which need not exist
	Registries map[ecosystem.ID]string
	Mirrors    git.Mirrors
	Limits     Limits
	Advisories Advisories // the site's, which are merged into its entries too
	Entries    []Entry
}

// Of returns the manifest of a command that has none: the entries, with the usual settings, in the current folder.
func Of(entries ...Entry) *Manifest {
	return &Manifest{
		Dir: ".", Reviews: ReviewsFile, Registries: map[ecosystem.ID]string{}, Limits: defaultLimits(),
		Mirrors: git.Mirrors{}, Entries: entries,
	}
}

// Below returns a path from the manifest's folder, with slashes, if it lies there. No other may be published.
func (m *Manifest) Below(path string) (string, bool) {
	dir, _ := filepath.Abs(m.Dir)
	path, _ = filepath.Abs(path)
	below, err := filepath.Rel(dir, path)
	return filepath.ToSlash(below), err == nil && filepath.IsLocal(below)
}

// An Entry stands for one pair or for several. The manifest's own settings are merged into it.
type Entry struct {
	Position Position
	Source   Source

	Name string // replaces the package's name
	Slug string // only where there is one pair; slashes between valid folder names
	Options
}

// An Acceptance keeps a signal from failing the build.
type Acceptance struct {
	Signal string
	Path   string // a valid glob; empty for any file
	Reason string

	Advisory string `json:",omitempty"` // the id of the one advisory that is accepted; empty for any
}

// A Source says where an entry's pairs come from: a Pair, Versions, a Series, Archives or a Lockfile.
type Source interface {
	// Sides returns the sides and the packages that the entry itself names.
	Sides() []Side
}

// A Pair names its two sides.
type Pair struct {
	From, To  Side               // only From may be Nothing; its version may be Reviewed
	Selection registry.Selection // what registry.Latest may stand for
}

// Versions are compared each against the one before, in the order given.
type Versions struct {
	Package  Versioned // without a version
	Versions []string  // two or more
}

// A Series is a package's selected versions, each compared against the one before.
type Series struct {
	Package   Versioned // without a version
	Selection registry.Selection
	Last      int // keep only so many of the newest pairs; 0 keeps all
}

// Archives are files or folders on disk, compared in version order.
type Archives struct {
	Dir       string             // where the glob starts; not itself a pattern
	Glob      string             // valid, with slashes, and below Dir
	Selection registry.Selection // its range is unchecked, since the files tell the ecosystem
	Last      int
}

// A Lockfile is compared with an earlier state of itself.
type Lockfile struct {
	Path  string
	Was   string // its path in the older state, if that is another
	Since string // as typed: a git revision, or a path from the manifest's folder
	Until string // likewise; empty for the file as it is

	Followed []string // as in lockfile.File
}

func (p Pair) Sides() []Side     { return []Side{p.From, p.To} }
func (v Versions) Sides() []Side { return []Side{v.Package} }
func (s Series) Sides() []Side   { return []Side{s.Package} }
func (Archives) Sides() []Side   { return nil }
func (Lockfile) Sides() []Side   { return nil }

// Load reads the manifest at path. Signals are the ids that an entry may accept.
// Any error is a Mistakes, with everything that is wrong. Beside it comes what could be read, or nil.
func Load(path string, signals []string) (*Manifest, error) {
	data, err := readAtMost(path, maxBytes+1)
	if err == nil {
		return Parse(path, data, signals)
	}
	mistake := &Mistake{Position: Position{File: path}, Advice: "name the manifest's file, such as " + DefaultFile}
	if failure, is := errors.AsType[*fs.PathError](err); is {
		err = failure.Err
	}
	mistake.Message = fmt.Sprintf("cannot read the manifest: %v", err)
	if errors.Is(err, fs.ErrNotExist) {
		mistake.Advice = `name another file, or let "diffpress init" write one`
	}
	return nil, Mistakes{mistake}
}

func readAtMost(path string, size int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, size))
}

// Parse is Load for a manifest that has been read already.
func Parse(path string, data []byte, signals []string) (*Manifest, error) {
	r := &reader{file: path, dir: filepath.Dir(path), signals: signals, budget: maxExpanded}
	var m *Manifest
	if root := r.parseYAML(data); root != nil {
		m = r.manifest(root)
	}
	if len(r.mistakes) > 0 {
		return m, r.mistakes.sorted()
	}
	return m, nil
}
