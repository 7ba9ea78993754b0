package lockfile

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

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
// An empty until stands for the files as they are.
//
// A lock file differs if any file that is read for it does, such as a go.sum, included constraints, or the
// target of a link. One that is deleted counts too.
func Changed(ctx context.Context, dir, since, until string) ([]File, error) {
	from, err := git.Resolve(ctx, dir, withOtherEnd(ctx, dir, since, until))
	if err == nil && until != "" {
		since = until
		until, err = git.Resolve(ctx, dir, until)
	}
	if err != nil {
		return nil, &Error{fmt.Sprintf("%q is not a git revision: %v", since, err), revisionHint}
	}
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
	s.findChanged()
	s.findDeleted()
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

func contains(sorted []string, name string) bool {
	_, found := slices.BinarySearch(sorted, name)
	return found
}

func stateOf(files store, name string) state {
	return state{name: path.Base(name), store: subfolder{files, path.Dir(name)}}
}

// findChanged adds the lock files that are there and differ. A Maven module is left to the project that lists
// it, since only that knows which of its dependencies are the project's own.
func (s *search) findChanged() {
	names := slices.Clone(s.names)
	slices.SortStableFunc(names, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	modules := map[string]bool{}
	mayHaveChangedParts := map[string]bool{}
	for _, f := range formats {
		mayHaveChangedParts[f.usual] = slices.ContainsFunc(s.differing, func(name string) bool { return matches(f.parts, name) })
	}
	for _, name := range names {
		format, isLockFile := s.lockFormat(s.new, name)
		if !isLockFile || modules[name] {
			continue
		}
		parts := []string{name}
		if mayHaveChangedParts[format.usual] {
			parts = format.partsOf(s.new, name)
		}
		if slices.ContainsFunc(parts, s.differs) {
			s.found = append(s.found, File{Path: name})
			if mayHaveChangedParts[format.usual] {
				for _, part := range append(parts, format.partsOf(s.old, name)...) {
					s.parts[part] = true
				}
			}
		}
		for _, part := range parts {
			if folder, _ := path.Split(name); format.eco == ecosystem.Maven && strings.HasPrefix(part, folder) {
				modules[part] = true
			}
		}
	}
	// What another file includes is found by its content too, but is compared there.
	s.found = slices.DeleteFunc(s.found, func(f File) bool {
		_, isNamed := foundFormat(f.Path)
		return !isNamed && s.isIncluded(f.Path)
	})
}

func (s *search) isIncluded(name string) bool {
	return slices.ContainsFunc(s.found, func(f File) bool {
		format, isNamed := foundFormat(f.Path)
		return isNamed && format.isNamedFreely && slices.Contains(format.partsOf(s.new, f.Path), name)
	})
}

// lockFormat goes by a file's name. Since pip takes any name, a text file that differs is also tried as requirements.
func (s *search) lockFormat(files store, name string) (format, bool) {
	if format, isNamed := foundFormat(name); isNamed || path.Ext(name) != ".txt" || !contains(s.differing, name) {
		return format, isNamed && !format.isUnread
	}
	format, _ := formatOf(name)
	dependencies, err := format.read(stateOf(files, name))
	return format, err == nil && slices.ContainsFunc(dependencies, func(d dependency) bool { return d.Skip == "" })
}

// differs also compares the content, since git does not say that a link differs when its target does.
func (s *search) differs(name string) bool {
	if contains(s.differing, name) {
		return true
	}
	old, oldErr := s.old.load(name)
	new, newErr := s.new.load(name)
	return oldErr == nil && newErr == nil && string(old) != string(new) && plainText(old) != plainText(new)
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

// withOtherEnd completes "main..." with the newer state, if that is a revision. Otherwise git takes HEAD.
func withOtherEnd(ctx context.Context, dir, since, until string) string {
	if strings.HasSuffix(since, "...") && until != "" {
		commit, _ := git.Resolve(ctx, dir, until)
		return since + commit
	}
	return since
}
