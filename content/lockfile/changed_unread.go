package lockfile

import (
	"path"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
)

// findUnread adds the files of unread formats that differ, unless a lock file has followed all of the change.
func (s *search) findUnread() {
	locks := map[lockPlace][]string{}
	for _, f := range s.found {
		format, _ := formatOf(f.Path)
		place := lockPlace{format.eco, path.Dir(f.Path)}
		if format.isNamedFreely && path.Base(place.folder) == "requirements" {
			place.folder = path.Dir(place.folder)
		}
		locks[place] = append(locks[place], f.Path)
	}
	followers := followers{s.new, locks, map[string]follower{}, s.ownNames()}
	// A list of requirements that is compiled into another tells nothing more than that one does.
	s.found = slices.DeleteFunc(s.found, func(f File) bool {
		stem, isInput := strings.CutSuffix(f.Path, ".in")
		return isInput && contains(s.differing, stem+".txt") && contains(s.names, stem+".txt")
	})
	for _, name := range s.differing {
		format, isNamed := foundFormat(name)
		switch {
		case !isNamed || !format.isUnread:
		case contains(s.names, name) && !contains(s.tracked, name): // the user's own, and no part of a pull request
		case format.search == nil && !s.parts[name]:
			s.found = append(s.found, File{Path: name})
		case format.search != nil && contains(s.names, name):
			if followed, isAll := followers.follow(format, name, s.old); !isAll {
				s.found = append(s.found, File{Path: name, Followed: followed})
			}
		}
	}
}

// ownNames returns the names of the project's own npm packages that the change touches. A release of one
// changes the ranges by which the others need it.
func (s *search) ownNames() map[string]bool {
	names := map[string]bool{}
	for _, name := range s.differing {
		if path.Base(name) == "package.json" {
			old, _ := stateOf(s.old, name).text("package.json")
			root, _ := document.JSON(old)
			names[root.Get("name").Text] = root.Get("name").Exists()
		}
	}
	return names
}

type lockPlace struct {
	eco    ecosystem.ID
	folder string
}

// followers are the lock files that changed, in the newer state.
type followers struct {
	files store
	locks map[lockPlace][]string
	read  map[string]follower
	own   map[string]bool
}

// A follower is one of those lock files. Its text also names what is no package of it, such as an override.
type follower struct {
	text string // as plainName leaves it
	held holdings
}

// follow returns the dependencies whose change in a file a lock file in its folder, or above, has taken up,
// and whether nothing else changed.
func (f followers) follow(format format, name string, older store) (followed []string, isAll bool) {
	oldText, _ := stateOf(older, name).text(path.Base(name)) // a new file says everything anew
	newText, err := stateOf(f.files, name).text(path.Base(name))
	if err != nil {
		return nil, false
	}
	var old []statement
	if oldText != "" {
		old = format.search(oldText)
	}
	new := format.search(newText)
	locks := f.above(format.eco, path.Dir(name))
	isOwn := func(s statement) bool { return f.own[s.name] && s.address == "" }
	isHeld := func(s statement) bool {
		last, _, _ := strings.Cut(s.address[strings.LastIndexByte(s.address, '/')+1:], "@")
		repository := plainName(strings.TrimSuffix(last, ".git"))
		return isOwn(s) || s.name != "" && slices.ContainsFunc(locks, func(lock follower) bool {
			isNamed := len(lock.held[s.name]) > 0 || holdsWord(lock.text, plainName(s.name))
			return isNamed && strings.Contains(lock.text, repository) && !lock.held.contradicts(format.eco, s)
		})
	}
	open := map[string]bool{} // by name
	for _, s := range missingFrom(new, old) {
		open[s.name] = len(locks) == 0 && !isOwn(s)
	}
	for _, s := range missingFrom(old, new) {
		open[s.name] = open[s.name] || !isHeld(s)
	}
	if len(locks) == 0 && format.eco == ecosystem.Cargo {
		for _, name := range f.metAsBefore(path.Dir(name), old, new) {
			open[name] = false
		}
	}
	for _, name := range sortedKeys(open) {
		if !open[name] {
			followed = append(followed, name)
		}
	}
	return followed, len(followed) == len(open)
}

// metAsBefore returns the crates of which only the range changed, to one that the nearest Cargo.lock still meets.
// That file records no ranges, so it then stays as it is.
func (f followers) metAsBefore(folder string, old, new []statement) (names []string) {
	for folder != "." && stateOf(f.files, path.Join(folder, "Cargo.lock")).isMissing() {
		folder = path.Dir(folder)
	}
	held := f.follower(path.Join(folder, "Cargo.lock")).held
	withoutRange := func(s statement) string { return s.section + " " + strings.Replace(s.text, s.want.versions, "", 1) }
	before := map[string]bool{}
	for _, s := range old {
		before[withoutRange(s)] = true
	}
	isMet := map[string]bool{}
	for _, s := range missingFrom(old, new) {
		others, isKnown := isMet[s.name]
		isMet[s.name] = (others || !isKnown) && before[withoutRange(s)] && s.isAnsweredBy(held[s.want.name])
	}
	return slices.DeleteFunc(sortedKeys(isMet), func(name string) bool { return !isMet[name] })
}

func (f followers) follower(name string) follower {
	if _, known := f.read[name]; !known {
		data, _ := f.files.load(name) // one that is deleted holds nothing
		f.read[name] = follower{plainName(document.PlainText(data)), holdingsIn(f.files, name)}
	}
	return f.read[name]
}

func (f followers) above(eco ecosystem.ID, folder string) (locks []follower) {
	for {
		for _, name := range f.locks[lockPlace{eco, folder}] {
			locks = append(locks, f.follower(name))
		}
		if folder == "." {
			return locks
		}
		folder = path.Dir(folder)
	}
}

// plainName takes away the differences in spelling that some ecosystem ignores.
func plainName(text string) string {
	return strings.NewReplacer("_", "-", ".", "-").Replace(strings.ToLower(text))
}

// holdsWord reports whether a text has the name, and not only as a part of a longer one.
func holdsWord(text, name string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyz0123456789-"
	for {
		before, after, found := strings.Cut(text, name)
		if !found {
			return false
		}
		neighbours := before[max(0, len(before)-1):] + after[:min(1, len(after))]
		if !strings.ContainsAny(neighbours, letters) {
			return true
		}
		text = after
	}
}
