package lockfile

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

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
	Hint    string // may be empty
	Digest  string // of the old and the new entry, so that a review covers this change and no other
}

// UncheckedFile is a change of a file, or of the part of it that old and new spell out.
func UncheckedFile(path string, level Level, reason, old, new string) Unchecked {
	return Unchecked{Package: filePackage(path), Level: level, Reason: reason, Digest: digestOf(old, new)}
}

func filePackage(path string) tree.Package {
	return tree.Package{Ecosystem: ecosystem.Local, Name: path}
}

func digestOf(old, new string) string {
	sum := sha256.New()
	fmt.Fprint(sum, len(old), " ", old, new)
	return fmt.Sprintf("sha256:%x", sum.Sum(nil))
}

// list adds an unchecked change, from the entries that a package had to one that it has.
func (c *comparison) list(level Level, reason string, old []dependency, new dependency) {
	// An entry may give one reason many times, and spelling it out costs as much as it is long.
	told := toldReason{new.identity(), reason}
	if !c.told[told] {
		c.told[told] = true
		c.add(new, level, reason, c.digest(old, new))
	}
}

type toldReason struct {
	identity
	reason string
}

func (c *comparison) digest(old []dependency, new dependency) string {
	key := new.identity()
	if c.digests[key] == "" {
		c.digests[key] = digestOf(spell(old...), spell(new))
	}
	return c.digests[key]
}

func (c *comparison) add(d dependency, level Level, reason, digest string) {
	if d.Package.Name == "" {
		d.Package = filePackage(c.name)
	}
	change := Unchecked{Package: d.Package, Version: d.Version, Level: level, Reason: reason, Digest: digest}
	c.Unchecked = append(c.Unchecked, change)
}

// spell writes out all that tells entries from others, in an order that does not depend on the file's.
func spell(entries ...dependency) string {
	var lines []string
	for _, d := range entries {
		lines = append(lines, fmt.Sprintf("%q %q", d.identity(), d.registryAddress()))
		lines = append(lines, spell(d.copies...))
		for _, p := range d.Pins {
			lines = append(lines, fmt.Sprintf("%q", p))
		}
		for _, f := range d.files {
			lines = append(lines, fmt.Sprintf("%q %q %d", f.Name, f.Host, f.Guard))
		}
		lines = append(lines, d.markers...)
		for _, f := range d.fields {
			lines = append(lines, f.value)
		}
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "\n")
}

// mostAlike is how many packages may have a line each for one reason. A lock file that moves to
// a mirror changes them all, and that is one decision.
const mostAlike = 10

// joinAlike makes one change of those that read the same, and one change of the whole file of many that
// differ only in the package. The digest covers them all.
func joinAlike(changes []Unchecked, file string) (joined []Unchecked) {
	type kind struct {
		level  Level
		reason string
	}
	packages := map[kind]map[tree.Package]bool{}
	for _, change := range changes {
		key := kind{change.Level, change.Reason}
		if packages[key] == nil {
			packages[key] = map[tree.Package]bool{}
		}
		packages[key][change.Package] = true
	}
	at := map[Unchecked]int{}
	members := map[int][]string{}
	for _, change := range changes {
		key := change
		key.Digest = ""
		if len(packages[kind{change.Level, change.Reason}]) > mostAlike {
			key.Package = filePackage(file)
			key.Version = ""
		}
		i, seen := at[key]
		if !seen {
			i = len(joined)
			at[key] = i
			joined = append(joined, key)
		}
		joined[i].Digest = digestOf(joined[i].Digest, change.Digest)
		if key.Package != change.Package {
			members[i] = append(members[i], change.Package.Name)
		}
	}
	for i, names := range members {
		joined[i].Reason = "for each of " + listed(names) + ": " + joined[i].Reason
	}
	return joined
}

// listed names the first few of a stranger's words, and counts the others.
func listed(names []string) string {
	const mostNamed = 5
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	var words []string
	for _, name := range names[:min(len(names), mostNamed)] {
		words = append(words, Quote(name))
	}
	if len(names) > mostNamed {
		words = append(words, fmt.Sprintf("%d more", len(names)-mostNamed))
	}
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}

// Quote marks a stranger's word. Of an address it keeps only the host, since the rest may hold a token.
func Quote(word string) string {
	if before, rest, isAddress := strings.Cut(word, "://"); isAddress {
		word = before + "://" + hostOf("https://"+rest)
	}
	return fmt.Sprintf("“%.120s”", word)
}
