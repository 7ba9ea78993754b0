package lockfile

import (
	"path"
	"slices"
	"strings"
)

// findDeleted adds the lock files that are gone, or names each as what a new file was.
func (s *search) findDeleted() {
	var added []int
	for i, f := range s.found {
		if stateOf(s.old, f.Path).isMissing() {
			added = append(added, i)
		}
	}
	for _, name := range s.differing {
		if contains(s.names, name) {
			continue
		}
		format, isLockFile := s.lockFormat(s.old, name)
		if !isLockFile || s.parts[name] && !format.isNamedFreely && format.project == "" { // a module of what was found
			continue
		}
		if at := s.successor(format, name, added); at >= 0 {
			s.found[added[at]].Was = name
			added = slices.Delete(added, at, at+1)
		} else {
			s.found = append(s.found, File{Path: name})
		}
	}
}

// mostSuccessors bounds how many new files are read for each that is gone.
const mostSuccessors = 20

// successor returns which of the added files takes a deleted one's place, or -1. That is another tool's lock
// file in the same folder. Else it is one that holds at least half of the same packages, unless the project
// stays behind and needs the old one.
func (s *search) successor(old format, name string, added []int) int {
	var candidates []int
	for at, i := range added {
		format, _ := formatOf(s.found[i].Path)
		isBeside := path.Dir(s.found[i].Path) == path.Dir(name)
		switch {
		case format.eco != old.eco:
		case isBeside && !old.isNamedFreely && old.project != "":
			return at
		default:
			candidates = append(candidates, at)
		}
	}
	if len(candidates) == 0 || !old.isNamedFreely && old.projectStays(stateOf(s.new, name)) {
		return -1
	}
	slices.SortStableFunc(candidates, func(a, b int) int {
		return sharedEnd(s.found[added[b]].Path, name) - sharedEnd(s.found[added[a]].Path, name)
	})
	held := packagesIn(s.old, name)
	for _, at := range candidates[:min(len(candidates), mostSuccessors)] {
		if lost := missingFrom(packagesIn(s.new, s.found[added[at]].Path), held); 2*len(lost) <= len(held) {
			return at
		}
	}
	return -1
}

// sharedEnd counts the last parts that two paths have in common.
func sharedEnd(a, b string) (count int) {
	for strings.Contains(a+b, "/") && a != "." && path.Base(a) == path.Base(b) {
		a = path.Dir(a)
		b = path.Dir(b)
		count++
	}
	return count
}

func packagesIn(files store, name string) (packages []string) {
	format, _ := formatOf(name)
	dependencies, _ := format.read(stateOf(files, name)) // a fault is reported when the file is compared
	for _, d := range dependencies {
		if d.remark == nil {
			packages = append(packages, d.Package.Name)
		}
	}
	return packages
}
