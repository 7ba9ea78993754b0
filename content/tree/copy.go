package tree

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Copy is the files of a release as a project has committed them, for its build to take in place of the release.
type Copy struct {
	Folder string            // from the lock file's
	Files  map[string]string // by their paths in the release, as CopyDigest gives them
}

// CopyDigest stands for a file's content. It leaves out the kind of a text's line ends, which git may convert.
func CopyDigest(file *File) string {
	if file.Kind == Text && strings.Contains(file.Data, "\r\n") {
		return fmt.Sprintf("%x", Sum(strings.ReplaceAll(file.Data, "\r\n", "\n")))
	}
	return fmt.Sprintf("%x", file.SHA256)
}

// NotIn returns the paths of the copy's files that the release lacks or has with other content, in order.
func (c *Copy) NotIn(release *Tree) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.Files)), func(name string) bool {
		original := release.File(name)
		return original != nil && CopyDigest(original) == c.Files[name]
	})
}
