package outdir

import (
	"maps"
	"os"
	"path"
	"strings"
)

// Finish ends a build. It keeps the named file sets and those that they use, removes every
// other file that a build wrote, and writes the record. It returns the size of what stays.
func (f *Folder) Finish(names []string) (size int64, err error) {
	kept := f.WithUsed(names)
	maps.DeleteFunc(f.sets, func(name string, _ FileSet) bool { return !kept[name] })

	live := map[string]string{} // by lower-cased path
	for _, set := range f.sets {
		for _, file := range set.Files {
			if f.owned[file.Path] {
				size += file.Size
			}
			delete(f.owned, file.Path)
			live[strings.ToLower(file.Path)] = file.Path
		}
	}
	if err := f.removeStale(live); err != nil {
		return 0, err
	}
	if err := f.writeRecord(); err != nil {
		return 0, err
	}
	f.journal.Close()
	return size, os.Remove(f.path(journalFile))
}

// WithUsed returns the named file sets and those that they use, as a set.
func (f *Folder) WithUsed(names []string) map[string]bool {
	all := map[string]bool{}
	for _, name := range names {
		for _, needed := range append([]string{name}, f.sets[name].Uses...) {
			all[needed] = true
		}
	}
	return all
}

// removeStale removes the files that are left in f.owned, and the folders that they leave empty.
func (f *Folder) removeStale(live map[string]string) error {
	// The record may have come with a checkout, so neither its paths nor links may lead outside.
	root, err := os.OpenRoot(f.root)
	if err != nil {
		return err
	}
	defer root.Close()
	for name := range f.owned {
		if info, err := root.Lstat(name); err == nil && info.Mode().IsRegular() {
			// On a disk that ignores case, a stale name can lead to a live file.
			if twin, err := root.Lstat(live[strings.ToLower(name)]); err == nil && os.SameFile(info, twin) {
				continue
			}
			if err := root.Remove(name); err != nil {
				return err
			}
		}
		// A killed build may have made some of the folders and not the file. One that is not empty stays.
		for dir := path.Dir(name); dir != "." && dir != "/"; dir = path.Dir(dir) {
			if isFolder(root, dir) && root.Remove(dir) != nil {
				break
			}
		}
	}
	return nil
}

func isFolder(root *os.Root, name string) bool {
	info, err := root.Lstat(name)
	return err == nil && info.IsDir()
}
