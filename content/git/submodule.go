package git

import (
	"context"
	"strings"
)

// Gitlinks returns the commits of the submodules below dir, by their paths from dir: those of a commit or,
// for "", of the index. No setting of a submodule can hide one from this list, as it can from a diff.
func Gitlinks(ctx context.Context, dir, commit string) (map[string]string, error) {
	const mode = "160000 "
	list := []string{"ls-files", "-z", "--stage"} // MODE ID STAGE
	idField := 1
	if commit != "" {
		list = []string{"ls-tree", "-r", "-z", commit} // MODE TYPE ID
		idField = 2
	}
	entries, err := listFiles(ctx, dir, list)
	links := map[string]string{}
	for _, entry := range entries {
		if facts, path, _ := strings.Cut(entry, "\t"); strings.HasPrefix(facts, mode) {
			links[path] = strings.Fields(facts)[idField]
		}
	}
	return links, err
}

// ParseConfig reads a file in the syntax of git's settings, and returns the values of each key. It follows no include.
func ParseConfig(ctx context.Context, dir, text string) (map[string][]string, error) {
	answer, err := command{dir: dir}.run(ctx, text, 16<<20, "config", "-z", "--no-includes", "--file", "-", "--list")
	values := map[string][]string{}
	for setting := range strings.SplitSeq(string(answer), "\x00") {
		if key, value, hasValue := strings.Cut(setting, "\n"); hasValue {
			values[key] = append(values[key], value)
		}
	}
	return values, err
}

// DefaultRemote returns the address from which a submodule's relative one starts, or "". It may hold a password.
func DefaultRemote(ctx context.Context, dir string) string {
	address, _ := command{dir: dir}.run(ctx, "", maxLine, "config", "remote.origin.url")
	return strings.TrimSpace(string(address))
}
