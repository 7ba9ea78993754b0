package inside

import (
	"cmp"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/view"
)

// A job is a changed binary, and the file of the other side that it is compared with.
type job struct {
	change  *diff.Change
	partner *diff.Change  // the deletion whose file an added binary is compared with
	files   [2]*tree.File // by side; one may be nil

	sides         [2]opening
	closed        error
	cost          tree.Limits
	lacksOld      bool // the old side stayed closed
	refused, done bool // without being read, and after it
}

// other returns the account of a side's other bytes as a file, or nil if it has none.
func (j *job) other(side diff.Side) *tree.File {
	if j.sides[side].other == "" {
		return nil
	}
	return tree.NewFile(j.files[side].Path+OtherName, tree.Regular, j.sides[side].other)
}

// plan lists the binaries to open, in path order. An added one is compared with the nearest old one whose
// name differs only in versions and hashes. One that is gone goes before one that is still there, and
// the latter is taken only for an archive or a library, of which a release may hold several versions.
// Failing both, it is compared with one of its name that is gone from another folder.
func (o opener) plan(c *diff.Comparison) (jobs []*job) {
	deleted := map[*tree.File]*diff.Change{}
	for _, change := range c.Changes {
		switch {
		case !change.Binary:
		case change.SameContent():
			o.outcomes.of(change).Opened = Same
		default:
			j := &job{change: change}
			for _, side := range diff.Sides {
				if source := change.Source(side); source != nil {
					j.files[side] = source.File
				}
			}
			jobs = append(jobs, j)
			if change.New == nil {
				deleted[change.Old.File] = change
			}
		}
	}
	namesakes := sync.OnceValue(func() map[namesake][]*tree.File { return oldBinaries(c) })
	for _, j := range jobs {
		if new := j.files[diff.New]; j.files[diff.Old] == nil {
			for _, key := range namesOf(new) {
				if old := nearest(namesakes()[key], new.Path); old != nil {
					j.files[diff.Old] = old
					j.partner = deleted[old]
					o.outcomes.of(j.change).ComparedWith = old.Path
					break
				}
			}
			if j.partner != nil {
				o.outcomes.of(j.partner).ComparedWith = new.Path
			}
		}
	}
	return slices.DeleteFunc(jobs, func(j *job) bool {
		return j.change.New == nil && o.outcomes.of(j.change).ComparedWith != ""
	})
}

// A namesake is what an added binary shares with the old ones that it may have come from.
type namesake struct {
	stem, format string
	gone, moved  bool
}

// namesOf gives the ways in which a file can be a namesake, the surest first.
func namesOf(file *tree.File) [3]namesake {
	whole := stem(file.Path)
	format := view.FormatOf(file).Name
	return [...]namesake{{whole, format, true, false}, {whole, format, false, false}, {path.Base(whole), format, true, true}}
}

func oldBinaries(c *diff.Comparison) map[namesake][]*tree.File {
	found := map[namesake][]*tree.File{}
	for _, file := range c.Old.Files {
		format := view.FormatOf(file)
		gone := c.New.File(file.Path) == nil
		if !format.Opens() || !gone && format.Code != view.Native && !format.IsArchive() {
			continue
		}
		for _, key := range namesOf(file) {
			if key.gone == gone {
				found[key] = append(found[key], file)
			}
		}
	}
	return found
}

// varying matches a hash or a version, with the mark that sets it off from the name.
var varying = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[-_.@/ ](?:[0-9a-f]{8,}\b|(?:v|cp|py)?\d+(?:[._]\d+)*(?:[-.]?(?:a|b|rc|alpha|beta|post|dev)\.?\d+)?)|\d+(?:\.\d+)+`)
})

// stem returns a path without its versions and hashes: "libs/libjpeg-77ae51ab.so.62.4.0" is "libs/libjpeg.so".
func stem(path string) string { return varying().ReplaceAllString("/"+path, "") }

// nearest returns the one of the sorted files whose path starts most like path, the earlier in a tie.
func nearest(files []*tree.File, path string) *tree.File {
	at, _ := slices.BinarySearchFunc(files, path, func(f *tree.File, path string) int { return strings.Compare(f.Path, path) })
	shared := func(file *tree.File) (n int) {
		for n < min(len(path), len(file.Path)) && path[n] == file.Path[n] {
			n++
		}
		return n
	}
	if len(files) == 0 {
		return nil
	}
	return slices.MaxFunc(files[max(at-1, 0):min(at+1, len(files))], func(a, b *tree.File) int { return shared(a) - shared(b) })
}

// unwrap takes off the folder that wraps all of both archives, so that the package in it is seen as one.
// It returns what is to stand in its place: the folder, or nothing if the two differ by a version.
func unwrap(trees [2]*tree.Tree) (_ [2]*tree.Tree, folders [2]string) {
	folders = wrappers(trees)
	if folders == [2]string{} {
		return trees, folders
	}
	trees = [2]*tree.Tree{within(trees[diff.Old], folders[diff.Old]), within(trees[diff.New], folders[diff.New])}
	if folders[diff.Old] != folders[diff.New] {
		return trees, [2]string{}
	}
	return trees, folders
}

// wrappers returns the folder that holds all of each archive, if both have one and they differ at most by a version.
// An empty archive goes by the other's.
func wrappers(trees [2]*tree.Tree) (folders [2]string) {
	for side, t := range trees {
		if len(t.Files) > 0 {
			first, last := t.Files[0].Path, t.Files[len(t.Files)-1].Path
			folders[side] = first[:strings.IndexByte(first, '/')+1]
			if !strings.HasPrefix(last, folders[side]) || folders[side] == "" {
				return [2]string{}
			}
		}
	}
	folders = [2]string{cmp.Or(folders[0], folders[1]), cmp.Or(folders[1], folders[0])}
	if stem(folders[0]) != stem(folders[1]) {
		return [2]string{}
	}
	return folders
}

// within returns the tree as seen from a folder that holds all its files.
func within(t *tree.Tree, folder string) *tree.Tree {
	inner := renamed(t, func(path string) string { return strings.TrimPrefix(path, folder) })
	inner.Reread = func(files []*tree.File, visit func(*tree.File, io.Reader) error) error {
		stored := make([]*tree.File, len(files))
		asked := map[*tree.File]*tree.File{}
		for i, file := range files {
			stored[i] = t.File(folder + file.Path)
			asked[stored[i]] = file
		}
		return t.Reread(stored, func(file *tree.File, content io.Reader) error { return visit(asked[file], content) })
	}
	return inner
}

// renamed returns a copy of the tree with other paths, which must keep their order.
func renamed(t *tree.Tree, rename func(string) string) *tree.Tree {
	copied := &tree.Tree{Release: t.Release, Attached: t.Attached, Oddities: slices.Clone(t.Oddities)}
	for _, file := range t.Files {
		moved := *file
		moved.Path = rename(file.Path)
		copied.Files = append(copied.Files, &moved)
	}
	for i, oddity := range copied.Oddities {
		copied.Oddities[i].Path = rename(oddity.Path)
	}
	return copied
}
