package lockfile

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"diffpress/content/git"
)

// A File is one that says what a project installs. Its paths have slashes.
type File struct {
	Path string
	Was  string // its path in the older state, if that is another

	Followed []string // of a file in an unread format, the dependencies whose change a lock file has taken up
}

// Changed returns the files below dir that differ between two revisions and say what is installed, in order.
// An empty until stands for the files as they are. For a member of a workspace, the lock file above dir counts too.
//
// A lock file differs if any file that is read for it does, such as a go.sum, included constraints, or the
// target of a link. One that is deleted counts too.
func Changed(ctx context.Context, dir, since, until string) ([]File, error) {
	from, err := git.ResolveSince(ctx, dir, since, until)
	if err == nil && until != "" {
		since = until
		until, err = git.Resolve(ctx, dir, until)
	}
	if err != nil {
		return nil, &Error{fmt.Sprintf("%q is not a git revision: %v", since, err), revisionHint}
	}
	if until == "" {
		if err := checkOnDisk(ctx, dir, from); err != nil {
			return nil, err
		}
	}
	member, err := git.Prefix(ctx, dir)
	if err != nil {
		return nil, err
	}
	if member != "" {
		return changedForMember(ctx, dir, member, from, until)
	}
	return changedBelow(ctx, dir, from, until)
}

// changedBelow takes the ids of commits.
func changedBelow(ctx context.Context, dir, from, until string) (_ []File, err error) {
	s := search{old: newRevision(ctx, dir, from), new: newDisk(dir, dir), parts: map[string]bool{}}
	if until != "" {
		s.new = newRevision(ctx, dir, until)
	}
	defer s.old.close()
	defer s.new.close()
	s.differing, err = git.Changed(ctx, dir, from, until)
	if err != nil || len(s.differing) == 0 {
		return nil, err
	}
	s.names, err = git.Files(ctx, dir, until)
	if err != nil {
		return nil, err
	}
	s.tracked, err = git.Tracked(ctx, dir, until)
	if err != nil {
		return nil, err
	}
	s.findChanged(s.setAsideVendored())
	s.findDeleted()
	s.dropIncluded()
	s.findRivals()
	s.findUnread()
	slices.SortFunc(s.found, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return s.found, nil
}

// checkOnDisk refuses a change to a file that git has not checked out, which would read as deleted.
func checkOnDisk(ctx context.Context, dir, from string) error {
	absent, err := git.NotCheckedOut(ctx, dir)
	if err != nil || len(absent) == 0 {
		return err
	}
	differing, err := git.Changed(ctx, dir, from, "")
	if at := slices.IndexFunc(differing, func(name string) bool { return contains(absent, name) }); at >= 0 {
		return &Error{
			fmt.Sprintf("%q has changed, and is not checked out", differing[at]),
			`in a sparse checkout, add "--until HEAD" to read the files from git`,
		}
	}
	return err
}
