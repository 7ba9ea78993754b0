package lockfile

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"diffpress/content/git"
)

// otherNames are those that tools give a lock file beside its format's usual one, in lower case.
// They are far stricter than what a user may name, since most files that end in ".txt" are none.
var otherNames = []string{
	"npm-shrinkwrap.json", "gems.locked", "*.gemfile.lock", "pylock.*.toml", "*.py.lock", "*requirements*.txt",
	"*.lockfile", "*.versions.toml", "bun.lockb",
}

// Changed returns the lock files below dir that git says were changed or added between two
// revisions, with slashes and in order. An empty until stands for the files as they are.
func Changed(ctx context.Context, dir, since, until string) ([]string, error) {
	from, err := git.Resolve(ctx, dir, withOtherEnd(ctx, dir, since, until))
	if err == nil && until != "" {
		since = until
		until, err = git.Resolve(ctx, dir, until)
	}
	if err != nil {
		return nil, &Error{fmt.Sprintf("%q is not a git revision: %v", since, err), revisionHint}
	}
	names, err := git.Changed(ctx, dir, from, until)
	for i, name := range names {
		// A go.sum is read with its go.mod, and can change alone.
		if path.Base(name) == "go.sum" {
			names[i] = path.Join(path.Dir(name), "go.mod")
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !isNamedByItsTool(name) }), err
}

func isNamedByItsTool(file string) bool {
	folder, name := path.Split(strings.ToLower(file))
	format, err := formatOf(name)
	return err == nil && (strings.EqualFold(name, format.usual) ||
		path.Base(folder) == "requirements" && path.Ext(name) == ".txt" ||
		slices.ContainsFunc(otherNames, func(pattern string) bool {
			matched, _ := path.Match(pattern, name)
			return matched
		}))
}

// withOtherEnd completes "main..." with the newer state, if that is a revision. Otherwise git takes HEAD.
func withOtherEnd(ctx context.Context, dir, since, until string) string {
	if strings.HasSuffix(since, "...") && until != "" {
		commit, _ := git.Resolve(ctx, dir, until)
		return since + commit
	}
	return since
}
