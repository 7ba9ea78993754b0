package lockfile

import (
	"crypto/sha256"
	"fmt"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// A Level says how much an unchecked change matters. Its values are those of a signal's level.
type Level string

const (
	// High means that code now comes from a place that was not compared, or that a guard is gone.
	High Level = "high"
	// Notice is an ordinary change that diffpress cannot follow.
	Notice Level = "notice"
)

// An Unchecked change bears on what a project installs, and gets no report.
type Unchecked struct {
	Package tree.Package // for a change of a whole file, the name is the file's path
	Version string       // may be empty
	Level   Level
	Reason  string // in words fit to publish
	Digest  string // of the old and the new entry, so that a review covers this change and no other
}

// UncheckedFile is a change of a file, or of the part of it that old and new spell out.
func UncheckedFile(path string, level Level, reason, old, new string) Unchecked {
	return Unchecked{
		Package: tree.Package{Ecosystem: ecosystem.Local, Name: path},
		Level:   level,
		Reason:  reason,
		Digest:  digestOf(old, new),
	}
}

func digestOf(old, new string) string {
	return fmt.Sprintf("sha256:%x", sha256.Sum256(fmt.Appendf(nil, "%q %q", old, new)))
}

// list adds an unchecked change, from the entries that a package had to one that it has.
func (c *Changes) list(level Level, reason string, old []dependency, new dependency) {
	digest := digestOf(spell(old...), spell(new))
	c.Unchecked = append(c.Unchecked, Unchecked{new.Package, new.Version, level, reason, digest})
}

// spell writes out all that tells entries from others.
func spell(entries ...dependency) string {
	var text []byte
	for _, d := range entries {
		text = fmt.Appendf(text, "%q %q %q\n", d.identity(), d.Registry, d.Pins)
	}
	return string(text)
}

// joinAlike makes one change of neighbours that read the same. Its digest covers them all.
func joinAlike(changes []Unchecked) []Unchecked {
	var joined []Unchecked
	for _, change := range changes {
		if len(joined) > 0 {
			last := &joined[len(joined)-1]
			if last.Package == change.Package && last.Version == change.Version && last.Reason == change.Reason {
				last.Digest = digestOf(last.Digest, change.Digest)
				continue
			}
		}
		joined = append(joined, change)
	}
	return joined
}
