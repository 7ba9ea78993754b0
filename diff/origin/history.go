package origin

import (
	"cmp"
	"errors"
	"io/fs"

	"diffpress/content/tree"
)

// A History is the part of a repository that lies between a pair's releases. It fetches only when it is asked.
type History struct {
	repository Repository
	directory  string
	new        string
	old        []string // revisions that may be the old release's commit, the likeliest first
	newCommit  *tree.Commit
}

// Between returns the history of a pair whose sides are commits. For a new dependency, old is "".
func Between(repository Repository, directory, old, new string) *History {
	return &History{repository: repository, directory: directory, old: []string{old}, new: new}
}

// HistorySince returns the history from a release to the commit that was compared, or nil if none was.
func (r *Result) HistorySince(old tree.Release, claim Claim) *History {
	if r.history == nil {
		return nil
	}
	h := *r.history
	h.directory = r.Directory
	claim.Directory = cmp.Or(claim.Directory, r.Directory)
	tags, _ := h.repository.Tags() // without them, only a commit that the release names can be found
	h.old = []string{claim.Commit, cmp.Or(tags[claim.Tag], tags[versionTag(tags, old, claim)])}
	return &h
}

// NewID is the id of the new release's commit.
func (h *History) NewID() string { return h.new }

// Directory is the package's folder, or "" at the root.
func (h *History) Directory() string { return h.directory }

// New returns the new release's commit.
func (h *History) New() (*tree.Commit, error) {
	if h.newCommit != nil {
		return h.newCommit, nil
	}
	return h.repository.Commit(h.new)
}

// Old returns the old release's commit.
func (h *History) Old() (commit *tree.Commit, err error) {
	err = h.withOld(func(id string) error {
		commit, err = h.repository.Commit(id)
		return err
	})
	return commit, err
}

// Subjects returns the first lines of the commits between the two that touch the folder, the newest first.
func (h *History) Subjects() (subjects []string, err error) {
	err = h.withOld(func(id string) error {
		subjects, err = h.repository.Subjects(id, h.new, h.directory)
		return err
	})
	return subjects, err
}

// Added returns the lines that any commit of the repository adds, by path.
func (h *History) Added(id string) (map[string][]string, error) { return h.repository.Added(id) }

// withOld calls use with each id that the old commit may have, until the repository has one.
func (h *History) withOld(use func(id string) error) error {
	for _, revision := range h.old {
		if revision == "" {
			continue
		}
		id, err := h.repository.Resolve(revision)
		if err == nil {
			err = use(id)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return errors.New("the repository has no tag or commit for the old release")
}
