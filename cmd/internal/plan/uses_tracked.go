package plan

import (
	"context"
	"fmt"
	"maps"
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
func (p *Planner) trackedFiles(ctx context.Context, dir string, project lockedProject) ([]*tree.File, error) {
	return p.readTracked(ctx, dir, project, func(name string) bool {
		return uses.MayImport(name, project.ecosystem) && !strings.HasPrefix(path.Base(name), ".pnp.")
	})
}

// trackedAliases returns the other names that the project and its workspaces give to packages.
func (p *Planner) trackedAliases(ctx context.Context, dir string, project lockedProject) (aliases []lockfile.Alias, err error) {
	files, err := p.readTracked(ctx, dir, project, func(name string) bool {
		return lockfile.MayHaveAliases(name, project.ecosystem)
	})
	for _, file := range files {
		aliases = append(aliases, lockfile.AliasesIn(file.Path, document.PlainText([]byte(file.Data)))...)
	}
	return aliases, err
}

// readTracked reads those of the project's files that are wanted, in the same state as its lock file.
// Outside a repository there are none.
func (p *Planner) readTracked(
	ctx context.Context, dir string, project lockedProject, isWanted func(name string) bool,
) ([]*tree.File, error) {
	folder, err := filepath.Abs(filepath.Dir(project.lockfile))
	if err != nil {
		return nil, err
	}
	commit := ""
	if project.until != "" {
		commit, _ = git.Resolve(ctx, folder, project.until) // or else it is the path of a copy
	}
	tracked, err := git.Tracked(ctx, folder, commit)
	if err != nil {
		return nil, ctx.Err()
	}
	names := project.own(tracked, isWanted)
	var contents map[string]string
	if commit == "" {
		contents = readFromDisk(folder, names)
	} else if len(names) > 0 {
		contents, err = p.readFromCommit(ctx, folder, commit, names)
		if err != nil {
			return nil, fmt.Errorf("reading your own code at %s: %w", project.until, err)
		}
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
// link to anywhere, so that one is read as empty, as is a file that has been deleted.
func readFromDisk(folder string, names []string) map[string]string {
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
	return contents
}

// readFromCommit does for a commit what readFromDisk does, with one git process for all the files.
func (p *Planner) readFromCommit(ctx context.Context, folder, id string, names []string) (map[string]string, error) {
	root, err := git.Root(ctx, folder)
	if err != nil {
		return nil, err
	}
	folder, err = filepath.EvalSymlinks(folder)
	if err != nil {
		return nil, err
	}
	commit, err := p.Git.Open(ctx, git.Remote{Address: root}).Commit(id)
	if err != nil {
		return nil, err
	}
	contents := map[string]string{}
	ids := map[string]string{}
	room := int64(mostOwnCode)
	for _, name := range names {
		blob := commit.Blobs[path.Join(ownName(root, folder), name)]
		if blob.ID == "" || blob.Mode == tree.Symlink {
			contents[name] = ""
		} else if blob.Size <= min(room, largestOwnFile) {
			room -= blob.Size
			ids[name] = blob.ID
		}
	}
	blobs, err := commit.Read(slices.Compact(slices.Sorted(maps.Values(ids))))
	for name, id := range ids {
		contents[name] = blobs[id]
	}
	return contents, err
}
