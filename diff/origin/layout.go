package origin

import (
	"cmp"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff/role"
)

// How far a layout goes.
const (
	mostLinks     = 8    // followed on the way to one file
	longestLink   = 4096 // bytes of a link's target
	mostRoots     = 8    // folders that one package is gathered from
	mostNamesakes = 2000 // files of one base name, beyond which the name tells nothing
)

// A layout finds a package's files in a commit.
type layout struct {
	*tree.Commit
	links   map[string]string // the targets, by blob id
	texts   map[string]string // what text has read, by blob id
	failure error             // of the first such read that failed
	roots   []string          // the folders that the package's paths start from, the likeliest first
}

func newLayout(commit *tree.Commit) (*layout, error) {
	var ids []string
	for _, blob := range commit.Blobs {
		if blob.Mode == tree.Symlink && blob.Size <= longestLink {
			ids = append(ids, blob.ID)
		}
	}
	links, err := commit.Read(ids)
	return &layout{Commit: commit, links: links, texts: map[string]string{}}, err
}

func isUnder(name, folder string) bool {
	return folder == "" || strings.HasPrefix(name+"/", folder+"/")
}

func (l *layout) hasFolder(folder string) bool {
	for name := range l.Blobs {
		if name != folder && isUnder(name, folder) {
			return true
		}
	}
	return false
}

// isFixture reports whether a folder holds tests, examples or docs. A package that is itself called
// "test" may have a folder of that name.
func isFixture(folder, packageName string) bool {
	if path.Base(folder) == path.Base(packageName) {
		folder = path.Dir(folder)
	}
	file := strings.TrimPrefix(path.Join(folder, "module"), "/")
	return role.Of(file) != role.Code || role.IsDormant(file)
}

// text returns the content of a small file of the commit, or "".
func (l *layout) text(name string) string {
	const largest = 4 << 20
	blob, found := l.follow(name, true)
	if !found || blob.Size > largest {
		return ""
	}
	if _, isRead := l.texts[blob.ID]; !isRead {
		contents, err := l.Read([]string{blob.ID})
		l.texts[blob.ID] = contents[blob.ID]
		l.failure = cmp.Or(l.failure, err)
	}
	return l.texts[blob.ID]
}

// upwards yields a folder and then each that holds it, up to the commit's root.
func upwards(folder string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(folder) && folder != "" {
			folder = strings.TrimSuffix(path.Dir(folder), ".")
		}
	}
}

// findRoots lets each of the package's files vote for the folders from which its path leads to a file of the
// commit, and much more so if the content is the same. Where the tool gathers from several folders, such as
// src/main/java and src/main/resources, the files that are left vote again. No folder of tests or examples can
// win, or a fixture could vouch for code. The cost is the files times their namesakes, for each root.
func (l *layout) findRoots(directory, packageName string, files []*candidate, gathers bool) {
	const forPath, forContent = 1, 3
	namesakes := map[string][]string{}
	for name := range l.Blobs {
		if isUnder(name, directory) {
			namesakes[path.Base(name)] = append(namesakes[path.Base(name)], name)
		}
	}
	for len(l.roots) < mostRoots {
		votes := map[string]int{}
		first := len(l.roots) == 0
		for _, file := range files {
			names := namesakes[path.Base(file.source)]
			if _, placed := l.find(file); placed || len(names) > mostNamesakes {
				continue
			}
			for _, name := range names {
				root, fits := strings.CutSuffix("/"+name, "/"+file.source)
				root = strings.TrimPrefix(root, "/")
				switch same := l.Blobs[name].ID == file.id; {
				case !fits || !isUnder(root, directory):
				case isFixture(strings.TrimPrefix(root, directory), packageName):
				case !first && !same && !strings.Contains(file.source, "/"):
				case same && file.Size > 0:
					votes[root] += forContent
				default:
					votes[root] += forPath
				}
			}
		}
		if len(votes) == 0 {
			break
		}
		l.roots = append(l.roots, slices.MaxFunc(slices.Sorted(maps.Keys(votes)), func(a, b string) int {
			return votes[a] - votes[b]
		}))
		if !gathers {
			return
		}
	}
	if len(l.roots) == 0 {
		l.roots = []string{directory}
	}
}

// directory returns the nearest folder around the first root that has one of the files that mark a package.
func (l *layout) directory(markers []string) string {
	for folder := range upwards(l.roots[0]) {
		for _, marker := range markers {
			if _, found := l.Blobs[path.Join(folder, marker)]; found {
				return folder
			}
		}
	}
	return l.roots[0]
}

// find returns the blob that a file stands for.
func (l *layout) find(file *candidate) (blob tree.Blob, found bool) {
	for _, root := range l.roots {
		if next, there := l.follow(path.Join(root, file.source), file.Mode != tree.Symlink); there && (!found || next.ID == file.id) {
			blob = next
			found = true
		}
	}
	return blob, found
}

// follow goes through links as a packaging tool does when it copies a file, and through the last one only if whole.
func (l *layout) follow(name string, whole bool) (tree.Blob, bool) {
	for range mostLinks {
		link := name
		blob, found := l.Blobs[link]
		for !found && strings.Contains(link, "/") {
			link = path.Dir(link)
			blob, found = l.Blobs[link]
		}
		if blob.Mode != tree.Symlink || link == name && !whole {
			return blob, found && link == name && blob.Mode != tree.Submodule
		}
		name = path.Join(path.Dir(link), l.links[blob.ID], name[len(link):])
	}
	return tree.Blob{}, false
}

// submoduleOf returns the submodule in which a file would lie, or "".
func (l *layout) submoduleOf(file *candidate) string {
	for folder := path.Join(l.roots[0], file.source); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if l.Blobs[folder].Mode == tree.Submodule {
			return folder
		}
	}
	return ""
}
