package lockfile

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
)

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
