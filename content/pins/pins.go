// Package pins finds what a change does to the repositories that a project's own files name: the actions of its
// workflows, its pre-commit hooks and its submodules.
//
// Unlike a lock file, these name one repository in many files. So all of a project's files are compared at once: a
// step that moves to another workflow is no change, and an upgrade in ten workflows is one.
package pins

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/git"
	"diffpress/content/lockfile"
	"diffpress/content/tree"
)

// A Pin is one place at which a file names a repository.
type Pin struct {
	Address  string // as git takes it. A stranger may have written it, and it may hold a secret
	Revision string
	Path     string     // of the file
	Step     *tree.Step // nil unless the repository is run as an action
	Comment  string     // what follows the revision on its line

	// Claims is set where a commit's id is expected to be that of a release, so that a reader trusts the comment.
	Claims bool

	slot    string // pins with one slot succeed each other
	routine bool   // another revision is an everyday change, and so only a notice if it cannot be compared
}

// Package names the repository.
func (p Pin) Package() tree.Package {
	return tree.Package{Ecosystem: ecosystem.Git, Name: git.Remote{Address: p.Address, Stranger: true}.Name()}
}

// A remark is something else that a file has code come from. It is listed when it is new.
type remark struct {
	name   string // of what it is about; empty for the file
	level  lockfile.Level
	reason string
	detail string // tells it from others

	replaces bool // it is only listed if it takes the place of another of its name
}

// contents are what one state of one file names.
type contents struct {
	pins    []Pin
	remarks []remark
}

// A format is one kind of file that names repositories.
type format struct {
	names func(file string) bool // of a path with slashes, from the project's folder
	read  func(s *state, file, text string) (contents, error)
}

var formats = []format{
	{isWorkflow, readWorkflow},
	{isAction, readAction},
	{hasPath(actionsLock), readActionsLock},
	{hasName(".pre-commit-config.yaml", ".pre-commit-config.yml"), readPreCommit},
	{hasPath(gitmodules), readSubmodules},
}

func hasPath(name string) func(string) bool { return func(file string) bool { return file == name } }

func hasName(names ...string) func(string) bool {
	return func(file string) bool { return slices.Contains(names, path.Base(file)) }
}

func formatOf(file string) (format, bool) {
	at := slices.IndexFunc(formats, func(f format) bool { return f.names(file) })
	if at < 0 {
		return format{}, false
	}
	return formats[at], true
}

// Reads reports whether a path from the project's folder is that of a file with pins.
func Reads(file string) bool {
	_, isRead := formatOf(path.Clean(filepath.ToSlash(file)))
	return isRead
}

// A Request names a project and two of its states.
type Request struct {
	Dir   string
	Files []string // the only ones whose changes count, by their paths from Dir; nil for all
	Since string   // a revision, or "REV..." for the merge base
	Until string   // a revision; empty for the files as they are
}

// Diff reads both states and compares them. It reads the files that stay only if one that changed gains or loses a pin.
func Diff(ctx context.Context, request Request) (Changes, error) {
	old, new, err := openStates(ctx, request)
	if err != nil {
		return Changes{}, err
	}
	changed, err := git.Changed(ctx, request.Dir, old.commit, new.commit)
	if err != nil {
		return Changes{}, err
	}
	lockChanged := slices.Contains(changed, actionsLock)
	c := comparison{old: old, new: new, upgrades: map[[2]string]*Upgrade{}, came: map[string][]remark{}}
	for _, file := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(old.files, new.files)))) {
		_, mayDiffer := slices.BinarySearch(changed, file)
		// A submodule's commit is not in the file, and a workflow's may be in the lock. A link differs with its target.
		mayDiffer = mayDiffer || file == gitmodules || lockChanged && isWorkflow(file) || new.isLink(file)
		isAsked := request.Files == nil || slices.Contains(request.Files, file) ||
			isWorkflow(file) && slices.Contains(request.Files, actionsLock)
		if mayDiffer && isAsked {
			c.compareFile(file)
		}
	}
	for _, file := range request.Files {
		if !slices.Contains(old.files, file) && !slices.Contains(new.files, file) {
			return Changes{}, fmt.Errorf("%s: no such file", file)
		}
	}
	c.Since = old.commit
	return c.finish(), ctx.Err()
}

// commentOn returns what follows the "#" on a line of a YAML file, counted from 1.
func commentOn(lines []string, line int) string {
	if line < 1 || line > len(lines) {
		return ""
	}
	_, comment, _ := strings.Cut(strings.ReplaceAll(lines[line-1], "\t", " "), " #")
	return strings.TrimSpace(comment)
}
