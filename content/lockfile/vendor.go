package lockfile

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"diffpress/content/git"
	"diffpress/content/tree"
	"diffpress/content/vendored"
)

// A vendorFolder is the copies of a lock file's dependencies in one state.
type vendorFolder struct {
	state
	copies map[release]vendored.Copy
	files  map[release][]string
}

type release struct{ name, version string }

// setAsideVendored leaves the files of vendored copies to the lock files that those belong to, and returns
// the lock files of which a copy differs.
func (s *search) setAsideVendored() (lockfiles []string) {
	old, new := vendored.NewIndex(s.old.loadOwn), vendored.NewIndex(s.new.loadOwn)
	s.differing = slices.DeleteFunc(s.differing, func(name string) bool {
		found, isCopy := new.CopyOf(name)
		if isCopy && !slices.Contains(lockfiles, found.Lockfile) {
			lockfiles = append(lockfiles, found.Lockfile)
		}
		return isCopy || !contains(s.names, name) && old.Holds(name)
	})
	s.names = slices.DeleteFunc(s.names, new.Holds)
	return lockfiles
}

// compareVendored accounts for the copies in the folder "vendor" beside the lock file. That of an upgrade goes
// with it, to be held against the release. Any other that changed is an unchecked change.
func (r Request) compareVendored(ctx context.Context, old, new reading, changes *Changes) error {
	isOfRepository := old.commit != "" && (new.commit != "" || r.Until == "")
	if !isOfRepository || new.isAbsent || len(new.list(vendored.Folder)) == 0 {
		return nil
	}
	dir, below := git.NearestFolder(filepath.Dir(r.Path))
	fromLockfile := func(names []string, err error) ([]string, error) {
		names = slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, path.Join(below, vendored.Folder)+"/") })
		for i := range names {
			names[i] = strings.TrimPrefix(names[i], below+"/")
		}
		return names, err
	}
	oldNames, oldErr := fromLockfile(git.Files(ctx, dir, old.commit))
	newNames, newErr := fromLockfile(git.Files(ctx, dir, new.commit))
	differing, err := fromLockfile(git.Changed(ctx, dir, old.commit, new.commit))
	if err := cmp.Or(oldErr, newErr, err); err != nil {
		return err
	}
	before, after := readVendorFolder(old.state, oldNames), readVendorFolder(new.state, newNames)

	upgrades := map[release]*Upgrade{}
	for i := range changes.Upgrades {
		to := changes.Upgrades[i].To
		upgrades[release{to.Package.Name, to.Version}] = &changes.Upgrades[i]
	}
	differs := func(name string) bool { return contains(differing, name) }
	var unchecked []Unchecked
	for key := range after.copies {
		upgrade := upgrades[key]
		isTouched := slices.ContainsFunc(after.files[key], differs) || slices.ContainsFunc(before.files[key], differs)
		switch {
		case upgrade != nil && upgrade.To.Source == (Source{}):
			upgrade.Copy = after.read(key)
		case isTouched:
			if change, isListed := compareCopies(before, after, key, upgrade != nil); isListed {
				change.Package = tree.Package{Ecosystem: new.format.eco, Name: key.name}
				unchecked = append(unchecked, change)
			}
		}
	}
	slices.SortFunc(unchecked, func(a, b Unchecked) int {
		return cmp.Or(cmp.Compare(a.Package.Name, b.Package.Name), cmp.Compare(a.Version, b.Version))
	})
	changes.Unchecked = append(changes.Unchecked, joinAlike(unchecked, cmp.Or(r.Name, new.name))...)
	return nil
}

func readVendorFolder(in state, names []string) vendorFolder {
	v := vendorFolder{state: in, copies: map[release]vendored.Copy{}, files: map[release][]string{}}
	index := vendored.NewIndex(in.loadOwn)
	for _, name := range names {
		if found, isCopy := index.CopyOf(name); isCopy && found.Lockfile == in.name {
			key := release{found.Name, found.Version}
			v.copies[key] = found
			v.files[key] = append(v.files[key], name)
		}
	}
	return v
}

// read digests the files of a copy. One that cannot be read gets a digest that nothing else has.
func (v vendorFolder) read(key release) *tree.Copy {
	digested := &tree.Copy{Folder: v.copies[key].Folder, Files: map[string]string{}}
	for _, name := range v.files[key] {
		original, isCopied := v.copies[key].InRelease(name)
		if !isCopied {
			continue
		}
		digested.Files[original] = "unreadable" + v.suffix
		if data, err := v.loadOwn(name); err == nil {
			digested.Files[original] = tree.CopyDigest(tree.NewFile(name, tree.Regular, string(data)))
		}
	}
	return digested
}

// compareCopies judges a copy that no release is at hand for.
func compareCopies(before, after vendorFolder, key release, isUpgraded bool) (change Unchecked, isListed bool) {
	old, new := before.read(key).Files, after.read(key).Files
	isPartial := after.copies[key].IsPartial && len(before.copies) > 0
	if isPartial { // whole folders come and go with the project's imports
		old = inFoldersOf(old, new)
	}
	change = Unchecked{Version: key.version, Level: High, Digest: digestOf(fmt.Sprint(old), fmt.Sprint(new))}
	switch {
	case maps.Equal(old, new):
		return change, false
	case isUpgraded:
		change.Level = Notice
		change.Reason = "its vendored copy is not held against its source, since the tool rewrites it"
	case isPartial && maps.Equal(old, inFoldersOf(new, old)):
		change.Level = Notice
		change.Reason = "its vendored copy gains folders, which are not held against the release"
	case len(old) == 0:
		change.Reason = "the project now has a vendored copy of it, which is not held against the release"
	default:
		change.Reason = "its vendored copy is edited, while its version stays"
	}
	return change, true
}

// inFoldersOf returns those of the files that lie in a folder in which others has any.
func inFoldersOf(files, others map[string]string) map[string]string {
	folders := map[string]bool{}
	for name := range others {
		folders[path.Dir(name)] = true
	}
	kept := maps.Clone(files)
	maps.DeleteFunc(kept, func(name, _ string) bool { return !folders[path.Dir(name)] })
	return kept
}
