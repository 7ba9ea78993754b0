// Package origin compares a release with the commit that it claims to come from.
//
// It reads the claim (claim.go), finds the commit (commit.go) and the package's place in it (layout.go), and
// matches every file by git's blob id (match.go). A file that is not as in the commit may still be explained:
// the packaging tool wrote what the commit implies (packagers.go), or it is a build of the commit's sources (built.go).
// Logic that nothing explains is a stray.
// docs/reference/origin.md says what this shows, and what it cannot.
package origin

import (
	"cmp"
	"errors"
	"path"
	"strings"

	"diffpress/content/forge"
	"diffpress/content/tree"
	"diffpress/diff"
)

// A Setting is what the user says of a release's origin. What is left empty, the package says.
type Setting struct {
	Repository string `json:",omitempty"` // an address or a path
	Ref        string `json:",omitempty"`
	Directory  string `json:",omitempty"`
}

// A Repository gives commits. Its errors are published, so they hold no path and no server's words.
type Repository interface {
	// Name is the repository's address without secrets, or its folder's name.
	Name() string
	// Tags maps the names of the tags to their commits.
	Tags() (map[string]string, error)
	// Commit returns what a commit's id or a ref names. If there is none, the error is fs.ErrNotExist.
	Commit(revision string) (*tree.Commit, error)
	// Resolve returns that commit's full id, with the same error.
	Resolve(revision string) (string, error)
	// Subjects returns the first lines of the commits after one and up to another that touch a directory.
	Subjects(from, to, directory string) ([]string, error)
	// Added returns the lines that a commit adds, by path.
	Added(id string) (map[string][]string, error)
}

// A Request asks for the comparison.
type Request struct {
	Setting
	// Open returns a repository. One that a package names is a stranger's, and is asked without credentials.
	Open func(address string, stranger bool) Repository
	// IsMirrored reports whether the user has said where to ask for an address. It is nil if they have no mirrors.
	IsMirrored func(address string) bool
}

func (r Request) isMirrored(address string) bool { return r.IsMirrored != nil && r.IsMirrored(address) }

// A Summary counts a release's files by how they stand to the commit.
type Summary struct {
	Repository string `json:"repository,omitempty"`
	Commit     string `json:"commit,omitempty"`
	FoundBy    string `json:"found_by,omitempty"`
	Tag        string `json:"tag,omitempty"` // the version's tag, if it is at that commit
	Directory  string `json:"directory"`
	Files      int    `json:"files"`
	Same       int    `json:"same"`
	Written    int    `json:"written"` // by the Tool
	Tool       string `json:"tool,omitempty"`
	Built      int    `json:"built"`
	Unverified int    `json:"unverified"`
	Error      string `json:"error,omitempty"` // why nothing was compared
}

// Unexplained counts the files that differ or are absent, and have no Explanation.
func (s *Summary) Unexplained() int { return s.Files - s.Same - s.Written - s.Built - s.Unverified }

// An Explanation says why a file is not as in the commit.
type Explanation string

// The explanations.
const (
	Written Explanation = "written"
	Built   Explanation = "built"
	// Unverified is for what a tool or a compiler may well have made, though the commit does not show that.
	Unverified Explanation = "unverified"
)

// A Result accounts for each file of the new release: Same, Differs and Absent add up to Files.
type Result struct {
	Summary
	Differs   []string               `json:"differs"`
	Absent    []string               `json:"absent"`
	Explained map[string]Explanation `json:"explained,omitempty"` // by path, for some of those two lists
	Notes     []string               `json:"notes,omitempty"`

	Strays []Stray `json:"-"`
	// Differences leads from the commit to the release, for the files in Differs and under their paths.
	Differences *diff.Comparison `json:"-"`

	history *History // up to the commit
}

// A Stray is something that is new or changed in this release, is not in the commit, and has no explanation.
type Stray struct {
	diff.Place
	Absent bool
	// MayBeBuilt marks an unverified build. Most of those are honest.
	MayBeBuilt bool
	// Setting names what a metadata file says differently, such as "scripts.postinstall". It is empty for other files.
	Setting  string
	LastLine int // of a setting that takes several
	// Runs says that the setting is one that runs code at install or build.
	Runs bool
}

// Check compares the new release with its commit. isLogic tells the changed files that are read as logic.
// What goes wrong is told in the result, and fails no pair.
func Check(c *diff.Comparison, claim Claim, request Request, isLogic func(path string) bool) *Result {
	result := &Result{Differs: []string{}, Absent: []string{}}
	if err := result.check(c, claim, request, isLogic); err != nil {
		return &Result{Summary: Summary{Repository: result.Repository, Error: err.Error()}, Differs: []string{}, Absent: []string{}}
	}
	return result
}

func (r *Result) check(c *diff.Comparison, claim Claim, request Request, isLogic func(path string) bool) error {
	r.Repository = claim.Address.Web()
	var repository Repository
	switch {
	case request.Repository != "":
		repository = request.Open(request.Repository, false)
		r.Repository = repository.Name()
	case r.Repository == "":
		return errors.New("the package names no repository at a web address; give one with the setting “repository”")
	case !claim.Address.OnForge() && !request.isMirrored(claim.Address.Clone()):
		return errors.New("the package names a repository that is not on " + forge.Hosts() +
			"; to have it asked, give it with the setting “repository”, or its host with “mirrors”")
	default:
		repository = request.Open(claim.Address.Clone(), true)
	}

	claim.Directory = strings.Trim(path.Clean("/"+cmp.Or(request.Directory, claim.Directory)), "/")
	commit, err := r.findCommit(repository, c.New.Release, claim, request.Ref)
	if err != nil {
		return err
	}
	r.history = &History{repository: repository, new: commit.ID, newCommit: commit}
	m := &matcher{Result: r, pair: c, isLogic: isLogic, packager: packagers[c.New.Package.Ecosystem]}
	m.layout, err = newLayout(commit)
	if err != nil {
		return err
	}
	if request.Directory != "" && !m.layout.hasFolder(claim.Directory) {
		return errors.New("the commit has no folder “" + claim.Directory + "”")
	}
	if request.Directory == "" && isFixture(claim.Directory, c.New.Package.Name) {
		r.Notes = append(r.Notes, "The package names “"+claim.Directory+"” as its folder, which holds tests or examples.")
		claim.Directory = ""
	}
	if c.Info[diff.New].CargoVCSInfo().Get("git", "dirty").Is(true) {
		r.Notes = append(r.Notes, "Cargo marks the crate as “dirty”: it was packed from files that differed from the commit.")
	}
	return m.run(claim.Directory)
}
