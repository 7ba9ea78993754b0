package archive

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"diffpress/content/tree"
)

// scanFolder visits everything under root but its own .git. It follows no link,
// and opens no pipe or device: those are empty files.
func scanFolder(root string, counted *tally, visit func(*entry) error) error {
	root = filepath.Clean(root) + string(filepath.Separator) // so that the root itself may be a link
	return filepath.WalkDir(root, func(onDisk string, child fs.DirEntry, err error) error {
		name, _ := filepath.Rel(root, onDisk)
		name = filepath.ToSlash(name)
		switch {
		case err != nil:
			return failedAt(name, err)
		case name == ".git" && child.IsDir():
			return fs.SkipDir
		case name == ".git", name == ".":
			return nil
		}
		e, err := folderEntry(onDisk, name, child)
		if err != nil {
			return failedAt(name, err)
		}
		if err := counted.count(e.size); err != nil || child.IsDir() {
			return err
		}
		return visit(e)
	})
}

func folderEntry(onDisk, name string, child fs.DirEntry) (*entry, error) {
	e := &entry{name: name, mode: tree.Regular, open: openText("")}
	switch {
	case child.Type()&fs.ModeSymlink != 0:
		target, err := os.Readlink(onDisk)
		if err != nil {
			return nil, err
		}
		e.mode = tree.Symlink
		e.size = int64(len(target))
		e.open = openText(filepath.ToSlash(target))
	case child.Type().IsRegular():
		info, err := child.Info()
		if err != nil {
			return nil, err
		}
		e.mode = modeOf(int64(info.Mode().Perm()))
		e.size = info.Size()
		e.open = func(*inflater) (io.ReadCloser, error) { return os.Open(onDisk) }
	}
	return e, nil
}

// failedAt names the entry at which reading failed, in place of any path on this machine.
func failedAt(name string, err error) error {
	if failure, is := errors.AsType[*fs.PathError](err); is {
		err = failure.Err
	}
	return fmt.Errorf("%q: %w", name, err)
}
