package lockfile

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/git"
)

// otherNames are those that tools give a lock file beside its format's usual one, in lower case.
// They are far stricter than what a user may name, since most files that end in ".txt" are none.
var otherNames = []string{
	"npm-shrinkwrap.json", "gems.locked", "*.gemfile.lock", "pylock.*.toml", "*.py.lock", "*requirements*.txt",
	"*.lockfile", "*.versions.toml", "bun.lockb",
}

// Changed returns the lock files below dir that differ between two revisions, with slashes and in order.
// An empty until stands for the files as they are.
//
// A lock file differs if any file that is read for it does, such as a go.sum or included constraints. A Maven module
// is left to the project that lists it, since only that knows which of its dependencies are the project's own.
func Changed(ctx context.Context, dir, since, until string) (changed []string, err error) {
	from, err := git.Resolve(ctx, dir, withOtherEnd(ctx, dir, since, until))
	if err == nil && until != "" {
		since = until
		until, err = git.Resolve(ctx, dir, until)
	}
	if err != nil {
		return nil, &Error{fmt.Sprintf("%q is not a git revision: %v", since, err), revisionHint}
	}
	differing, err := git.Changed(ctx, dir, from, until)
	if err != nil || len(differing) == 0 {
		return nil, err
	}
	differs := func(name string) bool {
		_, found := slices.BinarySearch(differing, name)
		return found
	}
	names, err := git.Files(ctx, dir, until)
	names = slices.DeleteFunc(names, func(name string) bool { return !isNamedByItsTool(name) })
	slices.SortStableFunc(names, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	modules := map[string]bool{}
	for _, name := range names {
		format, _ := formatOf(path.Base(name))
		if modules[name] {
			continue
		}
		parts := []string{name}
		if format.spans {
			parts = append(parts, format.partsOf(ctx, dir, name, until)...)
		}
		if slices.ContainsFunc(parts, differs) {
			changed = append(changed, name)
		}
		for _, part := range parts {
			if folder, _ := path.Split(name); format.eco == ecosystem.Maven && strings.HasPrefix(part, folder) {
				modules[part] = true
			}
		}
	}
	slices.Sort(changed)
	return changed, err
}

// partsOf returns the files that reading a lock file asks for, by their paths from dir.
func (f format) partsOf(ctx context.Context, dir, name, commit string) (parts []string) {
	file := filepath.Join(dir, filepath.FromSlash(name))
	from := onDisk(file)
	if commit != "" {
		from = atCommit(ctx, file, commit)
	}
	load := from.load
	from.load = func(part string) ([]byte, error) {
		parts = append(parts, path.Join(path.Dir(name), part))
		return load(part)
	}
	f.read(from) // a fault is reported when the file is compared
	return parts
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
