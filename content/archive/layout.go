package archive

import (
	"path"
	"slices"
	"strings"

	"diffpress/content/tree"
)

// layOut turns entries into files. With them it returns where each file whose
// content was not kept is stored.
func (s *source) layOut() (t *tree.Tree, ordinals map[string]int) {
	t = &tree.Tree{}
	ordinals = map[string]int{}
	seen := map[tree.Oddity]bool{}
	note := func(kind tree.OddityKind, path, detail string) {
		if oddity := (tree.Oddity{Kind: kind, Path: path, Detail: detail}); !seen[oddity] {
			seen[oddity] = true
			t.Oddities = append(t.Oddities, oddity)
		}
	}

	byPath := make(map[string]*tree.File, len(s.entries))
	files := make([]tree.File, len(s.entries))
	for i, e := range s.entries {
		file := &files[i]
		*file = e.content
		file.Mode = s.root.mode(e.mode)
		var escapes bool
		file.Path, escapes = s.root.place(e)
		if escapes {
			note(tree.EscapingName, file.Path, e.name)
		}
		// A hard link that is still one names no file in the archive.
		if e.hardLink && (isAbsolute(file.Data) || climbs(file.Data)) {
			note(tree.EscapingLink, file.Path, file.Data)
		}
		if !file.Whole() {
			ordinals[file.Path] = e.ordinal
		}
		earlier := byPath[file.Path]
		if earlier == nil {
			byPath[file.Path] = file
			t.Files = append(t.Files, file)
			continue
		}
		if earlier.SHA256 != file.SHA256 || (earlier.Mode == tree.Symlink) != (file.Mode == tree.Symlink) {
			note(tree.DuplicateEntry, file.Path, e.name)
		}
		*earlier = *file
	}
	for _, oddity := range s.oddities {
		place, _ := s.root.place(&entry{name: oddity.Path})
		note(oddity.Kind, place, oddity.Detail)
	}
	t.Sort()
	for _, file := range t.Files {
		if file.Mode == tree.Symlink && leavesRoot(file, byPath) {
			note(tree.EscapingLink, file.Path, file.Data)
		}
	}
	return t, ordinals
}

// mode returns the mode that an entry has once it is installed. The go command
// ignores modes, and pip writes a link's target out as the file's content.
func (r root) mode(stored tree.Mode) tree.Mode {
	if r.goModule || r.wheel && stored == tree.Symlink {
		return tree.Regular
	}
	return stored
}

// maxLinkSteps bounds the work of following one link, and ends cycles.
const maxLinkSteps = 128

// leavesRoot follows a symlink part by part and through other links, since with
// "a -> ." the target "a/.." is outside although it reads as inside.
func leavesRoot(link *tree.File, files map[string]*tree.File) bool {
	at := link.Path
	ahead := []string(nil)
	for range maxLinkSteps {
		if file := files[at]; file != nil && file.Mode == tree.Symlink {
			if isAbsolute(file.Data) {
				return true
			}
			at = path.Dir(at)
			ahead = slices.Concat(strings.FieldsFunc(file.Data, isSeparator), ahead)
		}
		if len(ahead) == 0 {
			return false
		}
		at = path.Join(at, ahead[0])
		ahead = ahead[1:]
		if at == ".." {
			return true
		}
	}
	return climbs(path.Join(at, path.Join(ahead...)))
}
