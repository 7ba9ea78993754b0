// Package tree describes one published version of a package: who it is, what its
// registry says about it, and its files. It is all that the analyses know of the world.
package tree

import (
	"io"
	"slices"
	"strings"
	"time"

	"diffpress/content/ecosystem"
)

// A Package names something that has versions. Maven's names are "group:artifact".
type Package struct {
	Ecosystem ecosystem.ID `json:"ecosystem"`
	Name      string       `json:"name"`
}

func (p Package) String() string { return string(p.Ecosystem) + ":" + p.Name }

// A Release identifies the archive or folder that a tree was read from.
// The zero Release is the missing old side of a new dependency.
type Release struct {
	Package    Package
	Version    string
	File       string // base name only, so that no page tells of the machine that built it
	SHA256     string // hex; for a folder, a digest of its files' paths, modes and digests
	Commit     string `json:",omitempty"` // the full id, if the files are a commit's
	Repository string `json:",omitempty"` // that commit's, as a web address; empty for one on this machine
	Size       int64
	Facts      *Facts // nil unless the release came from a registry

	// The other files of the release that were compared: its own attachment, and its companion.
	// Stored summaries have them under these keys.
	AttachedFile  Digest `json:"POM,omitzero"`
	CompanionFile Digest `json:"Jar,omitzero"`
}

// A Digest identifies one file.
type Digest struct {
	File   string `json:"file"`
	SHA256 string `json:"sha256"`
}

// Digests returns every file of the release that was compared, the archive first.
func (r Release) Digests() []Digest {
	all := []Digest{{r.File, r.SHA256}, r.AttachedFile, r.CompanionFile}
	return slices.DeleteFunc(all, func(d Digest) bool { return d.SHA256 == "" })
}

// Uploaded returns when the registry received the release, or the zero time if it does not say.
// A Go proxy gives only a commit's time, which its author chooses.
func (r Release) Uploaded() time.Time {
	if r.Facts == nil || r.Package.Ecosystem == ecosystem.Golang {
		return time.Time{}
	}
	return r.Facts.Published
}

// Facts are what a registry says about a release, beyond its content.
type Facts struct {
	Published  time.Time `json:"published,omitzero"`
	Publisher  string    `json:"publisher,omitempty"`
	Attested   bool      `json:"attested,omitempty"` // provenance is on record; we do not verify it
	Yanked     bool      `json:"yanked,omitempty"`
	Deprecated bool      `json:"deprecated,omitempty"`
	Reason     string    `json:"reason,omitempty"` // given for the yank or the deprecation

	Archived         bool   `json:"archived,omitempty"`          // its owners expect no further release
	Relocated        string `json:"relocated,omitempty"`         // the "group:artifact:version" whose files these are
	TrustedPublisher string `json:"trusted_publisher,omitempty"` // npm's provider, and its id for the workflow's grant
	ProvenanceUnread bool   `json:"provenance_unread,omitempty"` // it is on record, but the request for it failed

	Source Source  `json:"source,omitzero"`
	Listed *Listed `json:"-"` // nil unless the registry is npm's
}

// Listed is what an npm registry says of a version. npm installs by this, and not by the tarball's package.json.
type Listed struct {
	// Scripts has only those that installing runs. It is nil if no scripts are listed at all, as by some mirrors.
	Scripts              map[string]string `json:"scripts,omitzero"`
	HasInstallScript     bool              `json:"hasInstallScript,omitempty"`
	Dependencies         map[string]string `json:"dependencies,omitempty"`
	OptionalDependencies map[string]string `json:"optionalDependencies,omitempty"`
	PeerDependencies     map[string]string `json:"peerDependencies,omitempty"`
}

// A Tree is a release with its files. The zero Tree has none.
type Tree struct {
	Release
	Files    []*File // sorted bytewise by path
	Oddities []Oddity

	// Attached is the metadata that is stored beside the files and not among them. Only pkginfo interprets it.
	Attached []Attachment

	// Companion holds what runs, where the tree holds only its sources. It is nil if there is none.
	Companion *Tree

	// ClosedCompanion names a companion that the release has, and that could not be compared.
	ClosedCompanion struct{ File, Reason string }

	// Pin is what a project's workflows or the like say of the repository, if they name it.
	Pin Pin

	// Lacks has a sentence for each file that belongs to the release, but could not be had.
	Lacks []string

	// Reread streams the stored bytes of files whose content was not kept, in one
	// pass and in any order. It is nil for a tree that was made in memory.
	Reread func(files []*File, visit func(*File, io.Reader) error) error
}

// File returns the file at path, or nil.
func (t *Tree) File(path string) *File {
	at, found := slices.BinarySearchFunc(t.Files, path, func(f *File, path string) int {
		return strings.Compare(f.Path, path)
	})
	if !found {
		return nil
	}
	return t.Files[at]
}

// Sort puts the files in the order that File and the differ rely on.
func (t *Tree) Sort() {
	slices.SortFunc(t.Files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
}

// An OddityKind is a way in which an archive differs from one that an ordinary tool packs.
type OddityKind string

// The kinds of oddity.
const (
	DuplicateEntry OddityKind = "duplicate-entry" // one name, stored twice with different content
	EscapingName   OddityKind = "escaping-name"   // absolute, or climbs out of the root
	EscapingLink   OddityKind = "escaping-link"   // a link whose target lies outside the root
	WrongChecksum  OddityKind = "wrong-checksum"  // a gem's checksums disagree with a member, or leave it out
	HeaderMismatch OddityKind = "header-mismatch" // a zip's index disagrees with a member's own header, or leaves it out
)

// An Oddity is something that only the archive's reader can see.
type Oddity struct {
	Kind   OddityKind
	Path   string // the file's path in the tree, or the gem member's name
	Detail string // a link's target, or the name as it was stored
}
