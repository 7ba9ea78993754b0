package git

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os/exec"
	"slices"
	"strings"
)

// maxLine bounds an answer of one line.
const maxLine = 1 << 16

// Resolve returns the id of the commit that a revision names in dir's repository.
// As for "git diff", "A...B" is where the two branched, and an end that is left out is HEAD.
func Resolve(ctx context.Context, dir, revision string) (string, error) {
	if a, b, branched := strings.Cut(revision, "..."); branched && !strings.Contains(revision, "{/") {
		return mergeBase(ctx, dir, cmp.Or(a, "HEAD"), cmp.Or(b, "HEAD"))
	}
	id, err := command{dir: dir}.lookUp(ctx, revision+"^{commit}", "commit")
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("git knows no such commit")
	}
	return id, err
}

// ResolveSince is Resolve for the start of a change that ends at until. If that is a revision, "main..." is where it
// branched from main.
func ResolveSince(ctx context.Context, dir, since, until string) (string, error) {
	if strings.HasSuffix(since, "...") && until != "" {
		commit, _ := Resolve(ctx, dir, until) // else it is a copy of a file, and the change ends at HEAD
		since += commit
	}
	return Resolve(ctx, dir, since)
}

func mergeBase(ctx context.Context, dir string, ends ...string) (id string, err error) {
	for i, end := range ends {
		ends[i], err = Resolve(ctx, dir, end)
		if err != nil {
			return "", err
		}
	}
	answer, err := command{dir: dir}.run(ctx, "", maxLine, append([]string{"merge-base"}, ends...)...)
	if _, silent := errors.AsType[*exec.ExitError](err); silent {
		err = errors.New("git knows no commit that both have")
	}
	return strings.TrimSpace(string(answer)), err
}

// Changed returns the files below dir that differ between two commits, by their paths from dir, in order.
// An empty to stands for the files as they are, with those that git neither tracks nor ignores.
func Changed(ctx context.Context, dir, from, to string) ([]string, error) {
	diff := []string{"diff", "--name-only", "-z", "--relative", "--no-renames", from}
	if to == "" {
		return listFiles(ctx, dir, append(diff, "--"), []string{"ls-files", "-z", "--others", "--exclude-standard"})
	}
	return listFiles(ctx, dir, append(diff, to, "--"))
}

// Files returns the files below dir as of a commit, or as they are, in the same way.
func Files(ctx context.Context, dir, commit string) ([]string, error) {
	if commit != "" {
		return listFiles(ctx, dir, []string{"ls-tree", "-r", "--name-only", "-z", commit})
	}
	names, err := listFiles(ctx, dir, []string{"ls-files", "-z", "--cached", "--others", "--exclude-standard"})
	if err != nil {
		return nil, err
	}
	deleted, err := listFiles(ctx, dir, []string{"ls-files", "-z", "--deleted"})
	return slices.DeleteFunc(names, func(name string) bool {
		_, found := slices.BinarySearch(deleted, name)
		return found
	}), err
}

func listFiles(ctx context.Context, dir string, commands ...[]string) ([]string, error) {
	const maxList = 256 << 20
	var names []string
	for _, args := range commands {
		answer, err := command{dir: dir}.run(ctx, "", maxList, args...)
		if err != nil {
			return nil, err
		}
		names = append(names, strings.FieldsFunc(string(answer), func(c rune) bool { return c == 0 })...)
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// UserName returns the name under which the user commits in dir, or "".
func UserName(ctx context.Context, dir string) string {
	name, _ := command{dir: dir}.run(ctx, "", maxLine, "config", "user.name")
	return strings.TrimSpace(string(name))
}

// ReadFile returns a file as of a commit, through symbolic links. Its name has slashes, and starts from dir.
// The error is fs.ErrNotExist if the commit has no such file, and ErrTooLarge past limit bytes.
func ReadFile(ctx context.Context, dir, commit, name string, limit int) ([]byte, error) {
	snapshot := NewSnapshot(ctx, dir, commit)
	defer snapshot.Close()
	return snapshot.ReadFile(name, limit)
}

// lookUp finds one object of a kind. Its name goes to git's standard input, where no text can be an option.
func (c command) lookUp(ctx context.Context, object, kind string) (id string, err error) {
	if strings.ContainsAny(object, "\n\r\x00") {
		return "", ErrName
	}
	answer, err := c.run(ctx, object+"\n", maxLine, "cat-file", "--batch-check")
	if err != nil {
		return "", err
	}
	header := strings.Fields(string(answer)) // the id, the kind and the size; or else the name and "missing"
	if len(header) != 3 || header[1] != kind || header[2] == "missing" {
		return "", fs.ErrNotExist
	}
	return header[0], nil
}
