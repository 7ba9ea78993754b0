package origin

import (
	"cmp"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"diffpress/content/document"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/role"
)

// readBudget bounds the bytes that are read from a commit for one purpose.
const readBudget = 128 << 20

// A candidate is a file of the release, on its way to being matched.
type candidate struct {
	*tree.File
	source string // its path in the repository, from a root
	id     string // as a git blob

	blob     tree.Blob
	original *tree.File // the commit's version, if there is one that differs
}

type matcher struct {
	*Result
	pair     *diff.Comparison
	isLogic  func(path string) bool
	packager packager
	layout   *layout

	// What the commit says, each worked out on first need.
	siblings          map[string]string // the names of other packages, by folder
	committedVersion  func() string
	workspaceSettings func() []*document.Node
	implied           func() *pkginfo.Info // the release as the commit's own metadata would declare it
}

func (m *matcher) run(directory string) error {
	files, err := m.candidates()
	if err != nil {
		return err
	}
	if !m.layout.hasFolder(directory) {
		m.Notes = append(m.Notes, "The commit has no folder “"+directory+"”, which the package names.")
		directory = ""
	}
	m.layout.findRoots(directory, m.pair.New.Package.Name, files, m.packager.gathers)
	m.Directory = m.layout.directory(pkginfo.ProjectFiles(m.pair.New.Package.Ecosystem))
	m.Files = len(files)
	m.committedVersion = sync.OnceValue(m.readCommittedVersion)
	m.workspaceSettings = sync.OnceValue(m.readWorkspaceSettings)
	m.siblings = map[string]string{}
	m.implied = sync.OnceValue(m.readImplied)

	rest, err := m.setApart(files)
	if err != nil {
		return err
	}
	m.Same = len(files) - len(rest)
	originals := &tree.Tree{Release: m.pair.New.Release}
	published := &tree.Tree{Release: m.pair.New.Release}
	submodules := map[string]bool{}
	for _, file := range rest {
		if file.original == nil {
			m.Absent = append(m.Absent, file.Path)
			submodules[m.layout.submoduleOf(file)] = true
			continue
		}
		m.Differs = append(m.Differs, file.Path)
		originals.Files = append(originals.Files, file.original)
		published.Files = append(published.Files, file.File)
	}
	delete(submodules, "")
	for _, folder := range slices.Sorted(maps.Keys(submodules)) {
		m.Notes = append(m.Notes, "The submodule “"+folder+"” is not fetched, so its files count as absent.")
	}
	m.Differences = diff.Compare(originals, published)
	return cmp.Or(m.explain(rest), m.layout.failure)
}

// candidates gives each file its blob id, reading again those whose content was not kept.
func (m *matcher) candidates() ([]*candidate, error) {
	hash := sha1.New()
	if len(m.layout.ID) == 2*sha256.Size {
		hash = sha256.New()
	}
	var files []*candidate
	byPath := map[string]*candidate{}
	identify := func(file *tree.File, content io.Reader) error {
		hash.Reset()
		fmt.Fprintf(hash, "blob %d\x00", file.Size)
		_, err := io.Copy(hash, content)
		byPath[file.Path].id = hex.EncodeToString(hash.Sum(nil))
		return err
	}
	var again []*tree.File
	for _, file := range m.pair.New.Files {
		c := &candidate{File: file, source: file.Path}
		if m.packager.sourceOf != nil {
			c.source = m.packager.sourceOf(file.Path)
		}
		files = append(files, c)
		byPath[file.Path] = c
		if file.Whole() {
			_ = identify(file, strings.NewReader(file.Data))
		} else {
			again = append(again, file)
		}
	}
	if len(again) == 0 {
		return files, nil
	}
	return files, m.pair.New.Reread(again, identify)
}

// setApart returns the files that are not as in the commit, each with the commit's version if there is one.
func (m *matcher) setApart(files []*candidate) ([]*candidate, error) {
	anywhere := map[string]bool{}
	for _, blob := range m.layout.Blobs {
		anywhere[blob.ID] = true
	}
	var rest []*candidate
	var wanted []string
	budget := int64(readBudget)
	for _, file := range files {
		file.blob, _ = m.layout.find(file)
		// Tools copy a readme or a licence in from anywhere. Code must be in its place, or a fixture could stand for it.
		if file.blob.ID == file.id || anywhere[file.id] && role.Of(file.Path) == role.Doc && !m.isLogic(file.Path) {
			continue
		}
		rest = append(rest, file)
		if file.blob.ID != "" && file.blob.Size <= budget {
			wanted = append(wanted, file.blob.ID)
			budget -= file.blob.Size
		}
	}
	contents, err := m.layout.Read(wanted)
	return slices.DeleteFunc(rest, func(file *candidate) bool {
		content, read := contents[file.blob.ID]
		switch {
		case read:
			file.original = tree.NewFile(file.Path, file.Mode, content)
		case file.blob.ID != "":
			file.original = &tree.File{Path: file.Path, Mode: file.Mode, Kind: tree.LargeText, Size: file.blob.Size}
		}
		return read && m.isCheckedOut(file)
	}), err
}

// explain accounts for the files that it can, and lists the strays among the others.
func (m *matcher) explain(rest []*candidate) error {
	m.Explained = map[string]Explanation{}
	builds, err := m.findBuilds(rest)
	if err != nil {
		return err
	}
	for _, file := range rest {
		var verdict verdict
		if m.packager.judge != nil {
			verdict = m.packager.judge(m, file)
		}
		explanation := cmp.Or(verdict.explanation, builds[file.Path])
		if !verdict.bySetting && m.isStamped(file) {
			explanation = Written
		}
		m.count(file.Path, explanation)
		if explanation == Written || explanation == Built {
			continue
		}
		m.Strays = append(m.Strays, verdict.settings...)
		if at, changed := m.pair.Index(file.Path); changed && !verdict.bySetting && m.isLogic(file.Path) {
			m.Strays = append(m.Strays, Stray{
				Place: m.firstStrayLine(m.pair.Changes[at]), Absent: file.original == nil, MayBeBuilt: explanation == Unverified,
			})
		}
	}
	return nil
}

func (m *matcher) count(path string, explanation Explanation) {
	switch explanation {
	case Written:
		m.Written++
		m.Tool = cmp.Or(m.packager.tool, "the packaging tool")
	case Built:
		m.Built++
	case Unverified:
		m.Unverified++
	default:
		return
	}
	m.Explained[path] = explanation
}

// firstStrayLine points at the first line that this release added and the commit lacks, or else at the file.
func (m *matcher) firstStrayLine(change *diff.Change) diff.Place {
	if at, differs := m.Differences.Index(change.Path()); differs {
		added := change.Edits
		for _, edit := range m.Differences.Changes[at].Edits {
			for len(added) > 0 && (added[0].New.Len() == 0 || added[0].New.End <= edit.New.Start) {
				added = added[1:]
			}
			if len(added) > 0 && edit.New.Len() > 0 && added[0].New.Start < edit.New.End {
				return change.Place(diff.New, max(added[0].New.Start, edit.New.Start))
			}
		}
	}
	return diff.Place{Path: change.Path()}
}
