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
	followers := followers{s.new, locks, map[string]string{}, s.ownNames()}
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
	texts map[string]string
	own   map[string]bool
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
	texts := f.above(format.eco, path.Dir(name))
	isOwn := func(s statement) bool { return f.own[s.name] && s.address == "" }
	isHeld := func(s statement) bool {
		last, _, _ := strings.Cut(s.address[strings.LastIndexByte(s.address, '/')+1:], "@")
		repository := plainName(strings.TrimSuffix(last, ".git"))
		return isOwn(s) || s.name != "" && slices.ContainsFunc(texts, func(text string) bool {
			return holdsWord(text, plainName(s.name)) && strings.Contains(text, repository)
		})
	}
	open := map[string]bool{} // by name
	for _, s := range missingFrom(new, old) {
		open[s.name] = len(texts) == 0 && !isOwn(s)
	}
	for _, s := range missingFrom(old, new) {
		open[s.name] = open[s.name] || !isHeld(s)
	}
	for _, name := range sortedKeys(open) {
		if !open[name] {
			followed = append(followed, name)
		}
	}
	return followed, len(followed) == len(open)
}

func (f followers) above(eco ecosystem.ID, folder string) (texts []string) {
	for {
		for _, name := range f.locks[lockPlace{eco, folder}] {
			if _, known := f.texts[name]; !known {
				data, _ := f.files.load(name) // one that is deleted holds nothing
				f.texts[name] = plainName(plainText(data))
			}
			texts = append(texts, f.texts[name])
		}
		if folder == "." {
			return texts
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
