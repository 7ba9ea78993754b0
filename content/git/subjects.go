package git

import (
	"io/fs"
	"strconv"
	"strings"
)

// nearDepth is how many commits behind each of two releases are fetched first. Most releases are nearer to each other.
const nearDepth = 300

const errShallow reason = "the clone is too shallow to hold the commits between the releases"

// Subjects returns the first lines of the commits that lead from one commit to another and
// touch a directory, newest first and without merges. Both are full ids. An empty directory is the whole repository.
//
// Of a remote repository it fetches no file's content, and folders only if there is a directory.
// It takes the whole history only if the recent commits do not reach from one to the other.
func (r *Repository) Subjects(from, to, directory string) (subjects []string, err error) {
	if !IsFullID(from) || !IsFullID(to) {
		return nil, fs.ErrNotExist
	}
	extent := commitsAlone
	if directory != "" {
		extent = withPaths
	}
	list := func(dir string) error {
		subjects, err = r.subjectsIn(dir, from, to, directory)
		return err
	}
	if r.folder == "" {
		if dir, err := r.fetchNear(from, to, extent); err == nil && list(dir) == nil {
			return subjects, nil
		}
	}
	err = r.inHistory(extent, list)
	return subjects, err
}

// fetchNear returns a repository with the recent commits behind each of two.
func (r *Repository) fetchNear(from, to, extent string) (string, error) {
	return r.fetchOnce(r.key("between "+from+" "+to+" "+extent), func(dir string, refs Refs) error {
		return r.fetch(dir, to, []string{extent, "--depth=" + strconv.Itoa(nearDepth)},
			refs.nameOf(from)+":refs/from", refs.nameOf(to)+":refs/to")
	})
}

func (r *Repository) subjectsIn(dir, from, to, directory string) (subjects []string, err error) {
	resolve := func(id string) (string, error) { return r.resolveIn(dir, id) }
	if dir == r.folder {
		resolve = r.resolveLocal // which has been asked for both already
	}
	for _, id := range []string{from, to} {
		if _, err := resolve(id); err != nil {
			return nil, err
		}
	}
	if err := r.checkReach(dir, from, to); err != nil {
		return nil, err
	}
	args := []string{"--literal-pathspecs", "rev-list", "--no-merges", "--encoding=UTF-8", "--format=>%s", from + ".." + to, "--"}
	if directory != "" {
		args = append(args, directory)
	}
	listing, err := r.in(dir).run(r.ctx, "", maxListing, args...)
	for line := range strings.Lines(string(listing)) {
		if subject, isSubject := strings.CutPrefix(line, ">"); isSubject { // the other lines have the ids
			subjects = append(subjects, strings.TrimSpace(subject))
		}
	}
	return subjects, explain(err)
}

// checkReach refuses a shallow repository in which the way back from one commit ends before it meets the other's.
// Its list would be short, and the commit at which it ends would seem to touch every folder.
func (r *Repository) checkReach(dir, from, to string) error {
	isShallow, err := once(&r.client.listings, r.key("shallow")+dir, func() ([]byte, error) {
		return r.in(dir).run(r.ctx, "", maxLine, "rev-parse", "--is-shallow-repository")
	})
	if strings.TrimSpace(string(isShallow)) != "true" {
		return explain(err)
	}
	ends, err := r.in(dir).run(r.ctx, "", maxListing, "rev-list", "--max-parents=0", from+".."+to)
	if len(ends) > 0 {
		return errShallow
	}
	return explain(err)
}
