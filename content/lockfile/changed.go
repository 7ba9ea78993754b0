package lockfile

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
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

// A search looks through a change for the files to compare.
type search struct {
	old, new  store
	names     []string // of the newer state's files, in order
	tracked   []string // those of them that git tracks
	differing []string // in order
	found     []File
	parts     map[string]bool // the files that were read for those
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

func contains(sorted []string, name string) bool {
	_, found := slices.BinarySearch(sorted, name)
	return found
}

func stateOf(files store, name string) state {
	return state{name: path.Base(name), store: subfolder{files, path.Dir(name)}}
}

// findChanged adds the lock files that are there and differ, or whose vendored copies do. A Maven module is left
// to the project that lists it, since only that knows which of its dependencies are the project's own.
func (s *search) findChanged(ofCopies []string) {
	formatsOf := map[string]format{}
	for _, name := range s.names {
		if format, isLockFile := s.lockFormat(s.new, name); isLockFile {
			formatsOf[name] = format
		}
	}
	mayDiffer := map[string]bool{} // of each format's parts
	for _, f := range lockFormats {
		mayDiffer[f.usual] = slices.ContainsFunc(s.differing, func(name string) bool { return matches(f.parts, name) })
	}
	names := sortedKeys(formatsOf)
	slices.SortStableFunc(names, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	covered := map[string]bool{}
	for _, name := range names {
		format := formatsOf[name]
		if covered[name] && format.eco == ecosystem.Maven {
			continue
		}
		parts := []string{name}
		if mayDiffer[format.usual] {
			parts = format.partsOf(s.new, name)
		}
		for _, part := range parts[1:] {
			folder, _ := path.Split(name)
			_, isNamed := foundAmong(lockFormats, part)
			covered[part] = covered[part] || !isNamed || format.eco == ecosystem.Maven && strings.HasPrefix(part, folder)
		}
		if !slices.ContainsFunc(parts, s.differs) && !slices.Contains(ofCopies, name) {
			continue
		}
		s.found = append(s.found, File{Path: name})
		if mayDiffer[format.usual] {
			for _, part := range slices.Concat(parts, format.partsOf(s.old, name)) {
				s.parts[part] = true
			}
		}
	}
	// A text file that another includes is compared there.
	s.found = slices.DeleteFunc(s.found, func(f File) bool { return covered[f.Path] && path.Ext(f.Path) == ".txt" })
}

// dropIncluded leaves a new list of requirements to a file that includes it, whose older state may have held its pins.
func (s *search) dropIncluded() {
	included := map[string]bool{}
	isNew := func(f File) bool { return f.Was == "" && stateOf(s.old, f.Path).isMissing() }
	for _, f := range s.found {
		if format, _ := formatOf(f.Path); format.usual == "requirements.txt" && !isNew(f) {
			for _, part := range format.partsOf(s.new, f.Path) {
				included[part] = true
			}
		}
	}
	s.found = slices.DeleteFunc(s.found, func(f File) bool {
		format, _ := formatOf(f.Path)
		return included[f.Path] && format.usual == "requirements.txt" && isNew(f)
	})
}

var pipLinePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^([\w.-]+(\[.*\])? *== *\d|--?[a-z][a-z-]*[ =]\S+$|.*git\+\w+://)`)
})

// lockFormat goes by a file's name. But pip takes any name, and prose may be called "constraints.txt", so
// for a text file that differs the content decides.
func (s *search) lockFormat(files store, name string) (format, bool) {
	format, isNamed := foundAmong(lockFormats, name)
	isText := format.usual == "requirements.txt" || !isNamed && path.Ext(name) == ".txt"
	if !isText || path.Base(name) == "requirements.txt" || !contains(s.differing, name) {
		return format, isNamed
	}
	data, _ := files.load(name)
	hasPins := pipLinePattern().MatchString(document.PlainText(data))
	if hasPins == isNamed {
		return format, isNamed
	}
	format, _ = formatOf(name)
	_, err := format.read(stateOf(files, name))
	return format, err == nil && !format.isUnread
}

// differs also compares the content, since git does not say that a link differs when its target does.
func (s *search) differs(name string) bool {
	if contains(s.differing, name) {
		return true
	}
	old, oldErr := s.old.load(name)
	new, newErr := s.new.load(name)
	return oldErr == nil && newErr == nil && string(old) != string(new) && document.PlainText(old) != document.PlainText(new)
}

// partsOf returns the files that reading a lock file asks for, itself among them.
func (f format) partsOf(files store, name string) []string {
	noted := &notingStore{store: files}
	f.read(stateOf(noted, name)) // a fault is reported when the file is compared
	return noted.names
}

type notingStore struct {
	store
	names []string
}

func (n *notingStore) load(name string) ([]byte, error) {
	n.names = append(n.names, name)
	return n.store.load(name)
}

func (n *notingStore) loadOwn(name string) ([]byte, error) {
	n.names = append(n.names, name)
	return n.store.loadOwn(name)
}
