package tree

// FromMap makes a tree of regular files from their paths and contents.
func FromMap(release Release, contents map[string]string) *Tree {
	t := &Tree{Release: release}
	for path, data := range contents {
		t.Files = append(t.Files, NewFile(path, Regular, data))
	}
	t.Sort()
	return t
}
