package inside

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
)

// PackingName is the file that shows how two binaries differ in what is around their content.
const PackingName = Separator + "(packing)"

// packing returns, by side, a line for each thing that a program can tell the two binaries apart by
// and that their members or views do not show: the format, the folder that wraps all members, and
// entries for folders. Either may be nil.
//
// The name is among them only if nothing else differs, since it must then keep the two from being called the same.
func (j *job) packing(contentDiffers bool) (files [2]*tree.File) {
	if j.files[diff.Old] == nil || j.files[diff.New] == nil || j.lacksOld {
		return files
	}
	var texts [2]string
	for _, side := range diff.Sides {
		texts[side] = j.sides[side].unlike(&j.sides[1-side])
	}
	isRenamed := j.files[diff.Old].Path != j.files[diff.New].Path
	for side, text := range texts {
		if isRenamed && !contentDiffers && texts == [2]string{} {
			text = fmt.Sprintf("name: %q\n", j.files[side].Path)
		}
		if text != "" {
			files[side] = tree.NewFile(j.files[diff.New].Path+PackingName, tree.Regular, text)
		}
	}
	return files
}

// unlike lists what one side's packing has, and the other's has not.
func (o *opening) unlike(other *opening) string {
	var text strings.Builder
	if o.formats != other.formats {
		fmt.Fprintf(&text, "format: %s\n", cmp.Or(strings.TrimSpace(o.formats), "not packed"))
	}
	if o.members == nil || other.members == nil {
		return text.String()
	}
	tops := wrappers([2]*tree.Tree{o.members, other.members})
	if tops[0] != tops[1] {
		fmt.Fprintf(&text, "top folder: %q\n", tops[0])
	}
	theirEntries := map[string]bool{}
	for _, folder := range other.folders {
		theirEntries[strings.TrimPrefix(folder, tops[1])] = true
	}
	ownFilled := filledFolders(o.members, tops[0])
	theirFilled := filledFolders(other.members, tops[1])
	for _, folder := range o.folders {
		inner := strings.TrimPrefix(folder, tops[0])
		// An entry that comes or goes with all the folder's files says no more than they do.
		if !theirEntries[inner] && (theirFilled[inner] || !ownFilled[inner]) {
			fmt.Fprintf(&text, "entry for the folder: %q\n", folder)
		}
	}
	return text.String()
}

// filledFolders returns the folders that hold files, as seen from top and with a slash at their ends.
func filledFolders(t *tree.Tree, top string) map[string]bool {
	filled := map[string]bool{"": true}
	for _, file := range t.Files {
		folder, _ := path.Split(strings.TrimPrefix(file.Path, top))
		for !filled[folder] {
			filled[folder] = true
			folder, _ = path.Split(strings.TrimSuffix(folder, "/"))
		}
	}
	return filled
}
