package plan

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
	"diffpress/content/git"
	"diffpress/content/lockfile"
	"diffpress/content/tree"
	"diffpress/diff/uses"
)

// A lockedProject is the code in one language that a lock file installs packages for.
type lockedProject struct {
	lockfile  string
	until     string // the lock file's newer state; empty for the files as they are
	ecosystem ecosystem.ID
}

// trackedFiles reads the project's sources that git tracks. Their paths start from dir.
func trackedFiles(ctx context.Context, dir string, project lockedProject) ([]*tree.File, error) {
	return readTracked(ctx, dir, project, func(name string) bool {
		return uses.MayImport(name, project.ecosystem) && !strings.HasPrefix(path.Base(name), ".pnp.")
	})
}

// trackedAliases returns the other names that the project and its workspaces give to packages.
func trackedAliases(ctx context.Context, dir string, project lockedProject) (aliases []lockfile.Alias, err error) {
	files, err := readTracked(ctx, dir, project, func(name string) bool {
		return lockfile.MayHaveAliases(name, project.ecosystem)
	})
	for _, file := range files {
		aliases = append(aliases, lockfile.AliasesIn(file.Path, document.PlainText([]byte(file.Data)))...)
	}
	return aliases, err
}

// readTracked reads those of the project's files that are wanted, in the same state as its lock file.
// Outside a repository there are none.
func readTracked(
	ctx context.Context, dir string, project lockedProject, isWanted func(name string) bool,
) ([]*tree.File, error) {
	folder, err := filepath.Abs(filepath.Dir(project.lockfile))
	if err != nil {
		return nil, err
	}
	there, below := git.NearestFolder(folder)
	commit := ""
	if project.until != "" {
		commit, _ = git.Resolve(ctx, there, project.until) // or else it is the path of a copy
	}
	tracked, err := git.Tracked(ctx, there, commit)
	if err != nil {
		return nil, ctx.Err()
	}
	names := project.own(namesBelow(below, tracked), isWanted)
	if len(names) == 0 {
		return nil, nil
	}
	var contents map[string]string
	if commit == "" {
		contents, err = readFromDisk(ctx, folder, names)
	} else {
		contents, err = readFromCommit(ctx, there, below, commit, names)
	}
	if err != nil {
		return nil, fmt.Errorf("reading your own code: %w", err)
	}
	var files []*tree.File
	for _, name := range names {
		shown := ownName(dir, filepath.Join(folder, name))
		if text, isRead := contents[name]; isRead {
			files = append(files, tree.NewFile(shown, tree.Regular, text))
		} else {
			files = append(files, unreadFile(shown))
		}
	}
	return files, nil
}

// namesBelow returns the names that lie in a folder, by their paths from there.
func namesBelow(folder string, names []string) (inside []string) {
	if folder == "" {
		return names
	}
	for _, name := range names {
		if rest, isInside := strings.CutPrefix(name, folder+"/"); isInside {
			inside = append(inside, rest)
		}
	}
	return inside
}

// own picks the project's own from the files below its lock file. A folder with a lock file of the same
// name is another project, with other versions. Python's lists of requirements are too loosely placed to say that.
func (project lockedProject) own(tracked []string, isWanted func(name string) bool) []string {
	lockName := filepath.Base(project.lockfile)
	isOther := map[string]bool{}
	for _, name := range tracked {
		if path.Base(name) == lockName && path.Ext(name) != ".txt" {
			isOther[path.Dir(name)] = true
		}
	}
	return slices.DeleteFunc(tracked, func(name string) bool {
		if !isWanted(name) {
			return true
		}
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			if isOther[folder] || holdsPackages(path.Base(folder)) {
				return true
			}
		}
		return false
	})
}

// readFromDisk returns the texts of those files that it can read within the limits. A pull request may add a
// link to anywhere, so that one is read as empty, as is a file that has been deleted. One that a sparse
// checkout leaves out is still part of the project, so it is not read at all.
func readFromDisk(ctx context.Context, folder string, names []string) (map[string]string, error) {
	contents := map[string]string{}
	room := int64(mostOwnCode)
	for _, name := range names {
		file := filepath.Join(folder, name)
		info, err := os.Lstat(file)
		switch {
		case os.IsNotExist(err), err == nil && !info.Mode().IsRegular():
			contents[name] = ""
		case err == nil && info.Size() <= min(room, largestOwnFile):
			room -= info.Size()
			if data, err := os.ReadFile(file); err == nil {
				contents[name] = string(data)
			}
		}
	}
	leftOut, err := git.NotCheckedOut(ctx, folder)
	for _, name := range leftOut {
		delete(contents, name)
	}
	return contents, err
}

// readFromCommit does for a commit what readFromDisk does. It asks for the named files alone, as the user's own git
// would, so a partial clone need not hold the others.
func readFromCommit(ctx context.Context, there, below, commit string, names []string) (map[string]string, error) {
	regular, err := git.RegularFiles(ctx, there, commit)
	if err != nil {
		return nil, err
	}
	snapshot := git.NewSnapshot(ctx, there, commit)
	defer snapshot.Close()
	contents := map[string]string{}
	room := mostOwnCode
	for _, name := range names {
		file := path.Join(below, name)
		if !regular[file] {
			contents[name] = ""
			continue
		}
		data, err := snapshot.ReadFile(file, min(room, largestOwnFile))
		switch {
		case err == nil:
			room -= len(data)
			contents[name] = string(data)
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, git.ErrTooLarge), errors.Is(err, git.ErrName):
			// It is counted as not searched.
		default:
			return nil, err
		}
	}
	return contents, nil
}
