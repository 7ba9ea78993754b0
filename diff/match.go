package diff

import (
	"cmp"

	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff/view"
)

// A Matching knows which files of two trees differ, and which old file each new one comes from.
// It has no lines yet: how a file is to be read depends on who loads it, and that on the metadata.
type Matching struct {
	Old, New *tree.Tree       // with every file's text in place
	Info     [2]*pkginfo.Info // by side: the package's own metadata

	matches []match
}

// A match is a file of the old tree and what became of it. One of the two may be nil.
type match struct {
	old, new   *tree.File
	similarity int
}

// Match pairs the files of two trees. Every file that differs in content, mode or path is in exactly
// one pair. Equal files cost a comparison of digests, so the work follows the change.
func Match(old, new *tree.Tree) *Matching {
	old, new = view.Decoded(old), view.Decoded(new)
	var matches []match
	var deleted, added []*tree.File
	for _, file := range old.Files {
		switch after := new.File(file.Path); {
		case after == nil:
			deleted = append(deleted, file)
		case after.SHA256 != file.SHA256 || after.Mode != file.Mode:
			matches = append(matches, match{old: file, new: after})
		}
	}
	for _, file := range new.Files {
		if old.File(file.Path) == nil {
			added = append(added, file)
		}
	}
	matches = append(matches, findRenames(deleted, added, VersionSpellings(old.Version, new.Version))...)
	return newMatching(old, new, matches)
}

func newMatching(old, new *tree.Tree, matches []match) *Matching {
	return &Matching{Old: old, New: new, Info: [...]*pkginfo.Info{pkginfo.Of(old), pkginfo.Of(new)}, matches: matches}
}

// Gone returns the old version's files whose paths the new one lacks.
func (m *Matching) Gone() map[string]*tree.File {
	gone := map[string]*tree.File{}
	for _, pair := range m.matches {
		if status := pair.status(); status == Deleted || status == Renamed {
			gone[pair.old.Path] = pair.old
		}
	}
	return gone
}

// paths returns the new and the old paths of the files that differ.
func (m *Matching) paths() (paths []string) {
	for _, pair := range m.matches {
		paths = append(paths, pair.path())
		if pair.status() == Renamed {
			paths = append(paths, pair.old.Path)
		}
	}
	return paths
}

func (m match) path() string { return cmp.Or(m.new, m.old).Path }

func (m match) textSize() int { return len(cmp.Or(m.new, m.old).Text) + len(cmp.Or(m.old, m.new).Text) }

func (m match) status() Status {
	switch {
	case m.old == nil:
		return Added
	case m.new == nil:
		return Deleted
	case m.old.Path != m.new.Path:
		return Renamed
	}
	return Modified
}

func (m match) has(kind tree.Kind) bool {
	return m.old != nil && m.old.Kind == kind || m.new != nil && m.new.Kind == kind
}
