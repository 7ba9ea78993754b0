package lockfile

import (
	"fmt"
	"slices"
	"strings"

	"diffpress/content/tree"
)

// A pin is the hash that a lock file demands of one of a version's files.
type pin struct {
	File      string // empty if the lock file does not say which
	Algorithm string
	Hash      string // as the lock file writes it, algorithm and all
}

// onlyFile is the File of a pin where a version has just one.
const onlyFile = "archive"

// strength orders the algorithms that a download can be checked against.
var strength = map[string]int{"md5": 1, "sha1": 2, "sha224": 3, "sha256": 4, "h1": 4, "sha384": 5, "sha512": 6}

// guard is strength for the installer, which can also check Yarn's hash of its own zip.
func (p pin) guard() int {
	if strings.HasPrefix(p.Algorithm, yarnChecksum) {
		return strength["sha512"]
	}
	return strength[p.Algorithm]
}

// pin adds a hash written as "sha256:HEX", "sha256=HEX", "sha512-BASE64" or "h1:BASE64".
func (d *dependency) pin(file, hash string) {
	if hash == "" {
		return
	}
	at := max(0, strings.IndexAny(hash, ":=-"))
	algorithm := strings.ToLower(hash[:at])
	if hash[at] != '-' && algorithm != "h1" {
		hash = strings.ToLower(hash)
	}
	d.Pins = append(d.Pins, pin{file, algorithm, hash})
}

// strongestHashes returns the strongest of each file: a download need match only one, and must not get by on a weak one.
func (d *dependency) strongestHashes() (hashes []string) {
	best := map[string]int{}
	for _, p := range d.Pins {
		best[p.File] = max(best[p.File], strength[p.Algorithm])
	}
	for _, p := range d.Pins {
		if s := strength[p.Algorithm]; s > 0 && s == best[p.File] {
			hashes = append(hashes, p.Hash)
		}
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

// A Conflict is one version with two hashes. Registries do not let a published
// file change, so one of the two is not what its name says.
type Conflict struct {
	Package  tree.Package
	Version  string
	Old, New string // the hashes
}

func (c Conflict) Error() string {
	subject := strings.TrimSpace(c.Package.String() + " " + c.Version)
	return fmt.Sprintf("the lock file gives %s another hash: %s in place of %s", subject, c.New, c.Old)
}

// Hint says what a conflict may mean.
func (c Conflict) Hint() string {
	return "the same version must be the same file: find out who changed the lock file, " +
		"or what the registry served, before you install it"
}

// conflictOf returns a conflict if an entry gives a file another hash than it had, or two, by one algorithm.
func conflictOf(before []pin, d dependency) *Conflict {
	first := map[pin]string{}
	added := missingFrom(before, d.Pins)
	for i, p := range slices.Concat(before, added) {
		key := pin{File: p.File, Algorithm: p.Algorithm}
		if earlier := first[key]; earlier == "" {
			first[key] = p.Hash
		} else if p.File != "" && earlier != p.Hash && i >= len(before) {
			return &Conflict{d.Package, d.Version, earlier, p.Hash}
		}
	}
	// Hashes without file names cannot be matched up, but one that takes another's place is as bad.
	added = missingFrom(unnamed(before), unnamed(d.Pins))
	dropped := missingFrom(unnamed(d.Pins), unnamed(before))
	if len(added) == 0 || len(dropped) == 0 {
		return nil
	}
	wereNamed := before[0].File != ""
	areNamed := d.Pins[0].File != ""
	if wereNamed && areNamed || wereNamed != areNamed && len(added) < len(d.Pins) { // two tools may list different wheels
		return nil
	}
	for _, p := range dropped {
		if p.Algorithm == added[0].Algorithm {
			return &Conflict{d.Package, d.Version, p.Hash, added[0].Hash}
		}
	}
	return nil
}

// unnamed returns pins in the form in which those of any two formats can be compared.
func unnamed(pins []pin) []pin {
	pins = slices.Clone(pins)
	for i := range pins {
		pins[i].File = ""
	}
	return pins
}

// contradicts notes a conflict, and reports whether there is one.
func (c *comparison) contradicts(before []pin, d dependency) bool {
	conflict := conflictOf(before, d)
	if conflict != nil {
		c.Conflicts = append(c.Conflicts, *conflict)
	}
	return conflict != nil
}

// FindConflictsAcross looks at the lock files of one change together. An upgrade to a version for which another
// of them had another hash becomes a conflict.
func FindConflictsAcross(files []*Changes) {
	type release struct {
		pkg     tree.Package
		version string
	}
	known := map[release][]pin{}
	for _, changes := range files {
		for _, d := range changes.old {
			if key := (release{d.Package, d.Version}); d.Skip == "" && len(known[key]) == 0 {
				known[key] = d.Pins
			}
		}
	}
	isUnnamed := func(p pin) bool { return p.File == "" } // two files may well list different wheels
	for _, changes := range files {
		changes.Upgrades = slices.DeleteFunc(changes.Upgrades, func(u Upgrade) bool {
			before := known[release{u.To.Package, u.To.Version}]
			if u.To.Source.Kind == Git || slices.ContainsFunc(slices.Concat(before, u.pins), isUnnamed) {
				return false
			}
			conflict := conflictOf(before, dependency{Package: u.To.Package, Version: u.To.Version, Pins: u.pins})
			if conflict != nil {
				changes.Conflicts = append(changes.Conflicts, *conflict)
			}
			return conflict != nil
		})
	}
}
