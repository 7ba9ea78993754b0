package lockfile

import (
	"path"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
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
		} else if other := s.otherToolsFile(format, name); other != "" {
			s.found = append(s.found, File{Path: other, Was: name})
		} else {
			s.found = append(s.found, File{Path: name})
		}
	}
}

// otherToolsFile returns a lock file of the same project that stays beside a deleted one, or "".
func (s *search) otherToolsFile(deleted format, name string) string {
	for _, other := range lockFormats {
		beside := path.Join(path.Dir(name), other.usual)
		isRival := other.usual != deleted.usual && other.projectFile() != "" && other.projectFile() == deleted.projectFile()
		if isRival && path.Base(name) == deleted.usual && contains(s.names, beside) {
			return beside
		}
	}
	return ""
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
	held := sortedKeys(holdingsIn(s.old, name))
	for _, at := range candidates[:min(len(candidates), mostSuccessors)] {
		kept := sortedKeys(holdingsIn(s.new, s.found[added[at]].Path))
		if lost := missingFrom(kept, held); 2*len(lost) <= len(held) {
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

func holdingsIn(files store, name string) holdings {
	format, _ := formatOf(name)
	dependencies, _ := format.read(stateOf(files, name)) // a fault is reported when the file is compared
	return holdingsOf(dependencies)
}

// findRivals names, as what a new lock file of npm's family was, the one that stays beside it. An installer may
// prefer the new one, as npm does a shrinkwrap, so its hashes and registries are held to those that the project had.
func (s *search) findRivals() {
	isOfNPM := func(name string) bool {
		format, isLockFile := foundAmong(lockFormats, name)
		return isLockFile && format.eco == ecosystem.NPM
	}
	for i, f := range s.found {
		if f.Was != "" || !isOfNPM(f.Path) || !stateOf(s.old, f.Path).isMissing() {
			continue
		}
		folder := path.Dir(f.Path)
		neighbours := s.old.list(folder)
		if at := slices.IndexFunc(neighbours, isOfNPM); at >= 0 {
			s.found[i].Was = path.Join(folder, neighbours[at])
		}
	}
}
