package diff

import (
	"crypto/sha256"
	"path"
	"slices"
	"strings"

	"diffpress/content/tree"
)

// A renamer pairs deleted files with added ones. Each is used once.
type renamer struct {
	deleted, added []*tree.File
	paired         map[*tree.File]bool
	matches        []match
}

// findRenames returns a match for every deleted and added file, joining those that are one
// file under two names. The surest evidence goes first: a path that differs only by the
// version, then equal content, then content that is at least half alike.
func findRenames(deleted, added []*tree.File, versions []Spelling) []match {
	r := renamer{deleted: deleted, added: added, paired: map[*tree.File]bool{}}
	if len(deleted) > 0 && len(added) > 0 {
		r.pairByVersion(versions)
		r.pairEqual(true)
		r.pairEqual(false)
		r.pairAlike()
	}
	for _, file := range r.unpaired(deleted) {
		r.matches = append(r.matches, match{old: file})
	}
	for _, file := range r.unpaired(added) {
		r.matches = append(r.matches, match{new: file})
	}
	return r.matches
}

func (r *renamer) pair(old, new *tree.File, similarity int) {
	r.paired[old], r.paired[new] = true, true
	r.matches = append(r.matches, match{old, new, similarity})
}

func (r *renamer) unpaired(files []*tree.File) []*tree.File {
	return slices.DeleteFunc(slices.Clone(files), func(file *tree.File) bool { return r.paired[file] })
}

func (r *renamer) pairByVersion(versions []Spelling) {
	added := tree.Tree{Files: r.added}
	for _, old := range r.deleted {
		for _, version := range versions {
			new := added.File(strings.ReplaceAll(old.Path, version.Old, version.New))
			if new != nil && !r.paired[new] && isLink(old) == isLink(new) {
				r.pair(old, new, similarity(sketchOf(old), sketchOf(new)))
				break
			}
		}
	}
}

// pairEqual pairs files of equal content. Empty files have no content to tell
// them apart, so they pair only under the same base name.
func (r *renamer) pairEqual(sameName bool) {
	type key struct {
		digest [sha256.Size]byte
		link   bool
		name   string
	}
	keyOf := func(file *tree.File) key {
		k := key{digest: file.SHA256, link: isLink(file)}
		if sameName || file.Size == 0 {
			k.name = path.Base(file.Path)
		}
		return k
	}
	waiting := map[key][]*tree.File{}
	for _, old := range r.unpaired(r.deleted) {
		waiting[keyOf(old)] = append(waiting[keyOf(old)], old)
	}
	for _, new := range r.unpaired(r.added) {
		if olds := waiting[keyOf(new)]; len(olds) > 0 {
			r.pair(olds[0], new, 100)
			waiting[keyOf(new)] = olds[1:]
		}
	}
}

func isLink(file *tree.File) bool { return file.Mode == tree.Symlink }
