package lockfile

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/git"
)

// unlockedProjects returns the ecosystems of which some project among the files has no lock file
// in its folder or above it. Such a one may be a member of a workspace that starts further up.
func unlockedProjects(names []string) (unlocked []ecosystem.ID) {
	locked := map[lockPlace]bool{}
	for _, name := range names {
		if format, isLockFile := foundAmong(lockFormats, name); isLockFile && !format.isNamedFreely {
			locked[lockPlace{format.eco, path.Dir(name)}] = true
		}
	}
	for _, name := range names {
		at := slices.IndexFunc(lockFormats, func(f format) bool { return strings.EqualFold(f.projectFile(), path.Base(name)) })
		if at < 0 {
			continue
		}
		place := lockPlace{lockFormats[at].eco, path.Dir(name)}
		for !locked[place] && place.folder != "." {
			place.folder = path.Dir(place.folder)
		}
		if !locked[place] && !slices.Contains(unlocked, place.eco) {
			unlocked = append(unlocked, place.eco)
		}
	}
	return unlocked
}

// changedForMember is changedBelow for a folder within a repository, whose path from the top is member. If a
// project there has no lock file, it also returns those of its ecosystem in the folders above.
func changedForMember(ctx context.Context, dir, member, from, until string) (kept []File, err error) {
	names, err := git.Files(ctx, dir, until)
	if err != nil {
		return nil, err
	}
	unlocked := unlockedProjects(names)
	if len(unlocked) == 0 {
		return changedBelow(ctx, dir, from, until)
	}
	root, err := git.Root(ctx, dir)
	if err != nil {
		return nil, err
	}
	found, err := changedBelow(ctx, root, from, until)
	fromMember := func(name string) string {
		relative, _ := filepath.Rel(filepath.FromSlash(member), filepath.FromSlash(name)) // both start from the root
		return filepath.ToSlash(relative)
	}
	for _, file := range found {
		format, _ := formatOf(file.Path)
		folder, _ := path.Split(file.Path)
		isAbove := strings.HasPrefix(member, folder) && !format.isUnread && slices.Contains(unlocked, format.eco)
		if !isAbove && !strings.HasPrefix(file.Path, member) {
			continue
		}
		file.Path = fromMember(file.Path)
		if file.Was != "" {
			file.Was = fromMember(file.Was)
		}
		kept = append(kept, file)
	}
	return kept, err
}
