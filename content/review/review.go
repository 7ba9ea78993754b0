// Package review keeps the file in which people record the upgrades that they have read.
//
// A record is a step from one set of files to another, named by their digests. Steps join where the digests are
// equal, so 1.0 to 1.1 and 1.1 to 1.2 together cover 1.0 to 1.2, and a version that is published again with
// other bytes is covered by nothing. A change that could not be compared has a record too, which joins no other.
package review

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/content/tree"
)

// A Record says that someone read one step, and what they decided.
type Record struct {
	Package  tree.Package
	From, To Side   // From is the zero Side if the whole package was read
	Change   Change // in place of the two sides, for a change that was not compared
	Rejected bool
	Accepts  []Signal
	By       string
	Date     string // as 2006-01-02
	Note     string
}

// A Side is one end of a step.
type Side struct {
	Version string   // or a file's name, where there is none
	SHA256  []string // of every file that was compared, the archive first
}

// A Change is an unchecked change of what a project installs.
type Change struct {
	Reason string // as it was listed; it is only for whoever reads the file
	SHA256 string // of the old and the new entry
}

// A Signal is one that the reviewer saw and accepted. A fact from a registry has no path.
type Signal struct {
	ID       string `yaml:"signal"`
	Path     string `yaml:"path,omitempty"`
	Advisory string `yaml:"advisory,omitempty"` // its id, for the signal of that name
}

// A File is the content of a reviews file. The zero File has no records.
type File struct {
	Records []*Record // in the file's order

	leaving  map[string][]*Record // steps, by the archive of From unless that is none
	arriving map[string][]*Record // steps, by the archive of To
	of       map[tree.Package][]*Record
	rejected map[tree.Package][]*Record
	changes  map[string][]*Record // the records that are no steps, by their digest
}

// NewFile returns the file that holds the records.
func NewFile(records []*Record) *File {
	f := &File{
		leaving: map[string][]*Record{}, arriving: map[string][]*Record{},
		of: map[tree.Package][]*Record{}, rejected: map[tree.Package][]*Record{},
		changes: map[string][]*Record{},
	}
	for _, r := range records {
		f.add(r)
	}
	return f
}

func (f *File) add(r *Record) {
	f.Records = append(f.Records, r)
	if r.IsChange() {
		f.changes[r.Change.SHA256] = append(f.changes[r.Change.SHA256], r)
		return
	}
	if archive := r.From.archive(); archive != "" {
		f.leaving[archive] = append(f.leaving[archive], r)
	}
	f.arriving[r.To.archive()] = append(f.arriving[r.To.archive()], r)
	f.of[r.Package] = append(f.of[r.Package], r)
	if r.Rejected {
		f.rejected[r.Package] = append(f.rejected[r.Package], r)
	}
}

// like returns the records of the same new archive as r, or of the same change.
func (f *File) like(r *Record) []*Record {
	if r.IsChange() {
		return f.changes[r.Change.SHA256]
	}
	return f.arriving[r.To.archive()]
}

// Has reports whether the file holds a record that says the very same.
func (f *File) Has(r *Record) bool {
	return slices.ContainsFunc(f.like(r), func(other *Record) bool {
		return r.repeats(other) && r.Date == other.Date
	})
}

// IsChange reports whether the record is of an unchecked change, and so has no sides.
func (r *Record) IsChange() bool { return r.Change.SHA256 != "" }

// repeats reports whether two records differ at most in their dates.
func (r *Record) repeats(other *Record) bool {
	return r.Package == other.Package && r.From.key() == other.From.key() && r.To.key() == other.To.key() &&
		r.Change.SHA256 == other.Change.SHA256 && r.Rejected == other.Rejected &&
		slices.Equal(r.Accepts, other.Accepts) && r.By == other.By && r.Note == other.Note
}

// compare is the file's order. It keeps a package's records together, so that branches
// which review different packages change different lines.
func (r *Record) compare(other *Record) int {
	if order := strings.Compare(r.Package.String(), other.Package.String()); order != 0 {
		return order
	}
	return cmp.Or(compareVersions(r.Package, r.To, other.To), compareVersions(r.Package, r.From, other.From))
}

// compareVersions puts none before every version.
func compareVersions(pkg tree.Package, a, b Side) int {
	if a.Version == "" || b.Version == "" {
		return cmp.Compare(len(a.Version), len(b.Version))
	}
	return pkg.Ecosystem.CompareVersions(a.Version, b.Version)
}

// key is equal for sides with the same files.
func (s Side) key() string { return strings.Join(s.SHA256, " ") }

func (s Side) archive() string {
	if len(s.SHA256) == 0 {
		return ""
	}
	return s.SHA256[0]
}
