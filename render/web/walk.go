package web

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

// listFiles returns the files under a folder in order, without the names that start with a dot. It follows
// symbolic links, and returns apart those that lead nowhere or back to a folder above them.
func listFiles(fsys fs.FS, root string) (files, badLinks []string, err error) {
	var visit func(name string, above []fs.FileInfo) error
	visit = func(name string, above []fs.FileInfo) error {
		info, err := fs.Stat(fsys, name)
		isLoop := slices.ContainsFunc(above, func(folder fs.FileInfo) bool { return os.SameFile(folder, info) })
		switch {
		case name != root && (errors.Is(err, fs.ErrNotExist) || isLoop):
			badLinks = append(badLinks, name)
			return nil
		case err != nil:
			return err
		case !info.IsDir():
			files = append(files, name)
			return nil
		}
		entries, err := fs.ReadDir(fsys, name)
		for _, entry := range entries {
			if err == nil && !strings.HasPrefix(entry.Name(), ".") {
				err = visit(path.Join(name, entry.Name()), append(above, info))
			}
		}
		return err
	}
	err = visit(root, nil)
	return files, badLinks, err
}

const badLinkWarning = ": this symbolic link leads nowhere, or back to a folder above it, and is left out"
