package notes

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff/lines"
)

// How much of a repository is read.
const (
	mostChangelogs   = 8
	mostReleaseFiles = 50
	longestChangelog = 16 << 20
)

// A History is the repository of a pair. Each question may cost a fetch, so none is asked that need not be.
type History interface {
	// Directory is the package's folder, or "" at the root.
	Directory() string
	// New and Old return the releases' commits.
	New() (*tree.Commit, error)
	Old() (*tree.Commit, error)
	// Subjects returns the first lines of the commits between the two that touch the folder, the newest first.
	Subjects() ([]string, error)
}

// inRepository returns what the repository's changelog gained. The new commit alone tells that if the changelog has
// a heading for one of the releases, or a file for each. Only one with entries under no version needs the old commit.
func inRepository(history History, releases window) (*Changelog, error) {
	commit, err := history.New()
	if err != nil {
		return nil, err
	}
	changelogs, releaseFiles := findFiles(commit, history.Directory(), releases)
	documents, err := read(commit, changelogs)
	if err != nil {
		return nil, err
	}
	for _, d := range documents {
		if ranges := d.ofReleases(releases); ranges != nil {
			return excerpt(FromRepository, part{d, ranges}), nil
		}
	}
	if releaseFiles != nil {
		return wholeFiles(commit, releaseFiles)
	}
	at := slices.IndexFunc(documents, (*document).hasLooseEntries)
	if at < 0 || releases.old == "" {
		return nil, nil
	}
	return sinceOldCommit(history, documents[at], releases)
}

// ofReleases returns the sections of the window's releases. If the new one has none, its entries may still
// be waiting under "Unreleased".
func (d *document) ofReleases(releases window) []lines.Range {
	sections := d.sections()
	ranges := releases.within(sections)
	if !slices.ContainsFunc(ranges, d.hasEntries) {
		return nil
	}
	isNew := func(s section) bool { return releases.isNew(s.version) }
	if first := sections[0]; first.version == unreleased && d.hasEntries(first.Range) && !slices.ContainsFunc(sections, isNew) {
		return append([]lines.Range{first.Range}, ranges...)
	}
	return ranges
}

// hasLooseEntries reports whether a changelog lists changes under no version.
func (d *document) hasLooseEntries() bool {
	loose := lines.Range{End: len(d.trimmed)}
	sections := d.sections()
	if at := slices.IndexFunc(sections, func(s section) bool { return s.version != unreleased }); at >= 0 {
		loose.End = sections[at].Start
	}
	return len(d.entryLines(loose)) > 0
}

func sinceOldCommit(history History, new *document, releases window) (*Changelog, error) {
	commit, err := history.Old()
	if err != nil {
		return nil, err
	}
	var old *document
	if _, had := commit.Blobs[new.path]; had {
		documents, err := read(commit, []string{new.path})
		if err != nil {
			return nil, err
		}
		old = documents[0]
	}
	return excerpt(FromRepository, part{new, gained(old, new, releases)}), nil
}

func wholeFiles(commit *tree.Commit, paths []string) (*Changelog, error) {
	documents, err := read(commit, paths)
	var parts []part
	for _, d := range documents {
		parts = append(parts, part{d, []lines.Range{{End: len(d.trimmed)}}})
	}
	return excerpt(FromRepository, parts...), err
}

func read(commit *tree.Commit, paths []string) (documents []*document, err error) {
	var ids []string
	for _, file := range paths {
		ids = append(ids, commit.Blobs[file].ID)
	}
	texts, err := commit.Read(ids)
	if err != nil {
		return nil, err
	}
	for i, file := range paths {
		documents = append(documents, newDocument(file, texts[ids[i]]))
	}
	return documents, nil
}

// findFiles returns the changelogs that may be the package's, the nearest first, and the files that each tell of one
// of the window's releases, the newest first.
func findFiles(commit *tree.Commit, directory string, releases window) (changelogs, releaseFiles []string) {
	distances := map[string]int{}
	versions := map[string]string{}
	for file, blob := range commit.Blobs {
		stem, isProse := proseStem(file)
		if !isProse || blob.Mode == tree.Symlink || blob.Mode == tree.Submodule || blob.Size > longestChangelog {
			continue
		}
		if distance, belongs := distanceOf(path.Dir(file), directory); belongs && IsChangelog(file) {
			distances[file] = distance
		}
		if version := versionIn(stem); version != "" && namesNotes(path.Base(path.Dir(file))) && releases.holds(version) {
			if _, belongs := distanceOf(path.Dir(path.Dir(file)), directory); belongs {
				versions[file] = version
			}
		}
	}
	changelogs = slices.SortedFunc(maps.Keys(distances), func(a, b string) int {
		return cmp.Or(distances[a]-distances[b], depth(a)-depth(b), strings.Compare(a, b))
	})
	releaseFiles = slices.Sorted(maps.Keys(versions))
	ecosystem.SortByVersion(releases.order, releaseFiles, func(file string) string { return versions[file] })
	releaseFiles = slices.CompactFunc(releaseFiles, func(a, b string) bool { return versions[a] == versions[b] }) // translations
	slices.Reverse(releaseFiles)
	return changelogs[:min(len(changelogs), mostChangelogs)], releaseFiles[:min(len(releaseFiles), mostReleaseFiles)]
}

// distanceOf says how many steps above the package's directory a folder of notes lies. One in a folder of documents
// counts as beside that. Any other folder belongs to another package, which may well have the same versions.
func distanceOf(folder, directory string) (steps int, belongs bool) {
	parts := strings.Split(folder, "/")
	if at := slices.IndexFunc(parts, isDocsFolder); at >= 0 {
		parts = parts[:at]
	}
	folder = path.Join(parts...)
	for directory = path.Clean(directory); directory != cmp.Or(folder, "."); directory = path.Dir(directory) {
		if directory == "." || directory == "/" {
			return 0, false
		}
		steps++
	}
	return steps, true
}

func isDocsFolder(name string) bool {
	return slices.Contains([]string{"doc", "docs", "documentation"}, strings.ToLower(name))
}

// versionIn returns the version in a name such as "v2.1.3" or "2.1.3-notes", or "".
func versionIn(stem string) string {
	words := strings.FieldsFunc(stem, func(r rune) bool { return r == '-' || r == '_' })
	if at := slices.IndexFunc(words, isVersion); at >= 0 {
		return ecosystem.WithoutV(words[at])
	}
	return ""
}

func inCommits(history History) (*Changelog, error) {
	subjects, err := history.Subjects()
	if err != nil {
		return nil, err
	}
	var list strings.Builder
	for _, subject := range subjects {
		list.WriteString("- " + subject + "\n")
	}
	d := newDocument("", list.String())
	found := excerpt(FromCommits, part{d, []lines.Range{{End: len(d.trimmed)}}})
	if found != nil {
		found.Line = 0
	}
	return found, nil
}
