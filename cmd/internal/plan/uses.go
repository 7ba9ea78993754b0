package plan

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"diffpress/cmd/internal/hint"
	"diffpress/content/lockfile"
	"diffpress/content/manifest"
	"diffpress/content/tree"
	"diffpress/diff/role"
	"diffpress/diff/uses"
)

const (
	// mostOwnCode bounds the bytes of one project's sources, all of which stay in memory.
	mostOwnCode = 256 << 20
	// largestOwnFile is the size past which a source was made by a tool, and is counted but not searched.
	largestOwnFile = 4 << 20
)

// OwnCode is the user's files in which a pair's uses are sought. Their fingerprint alone goes into the
// pair's JSON form, so that a page is made again when they change.
type OwnCode struct {
	Fingerprint string
	Code        *uses.Code `json:"-"`
}

func newOwnCode(files []*tree.File) OwnCode {
	if len(files) == 0 {
		return OwnCode{}
	}
	var contents []any
	for _, f := range files {
		contents = append(contents, f.Path, fmt.Sprintf("%x", f.SHA256))
	}
	return OwnCode{Fingerprint(contents...), uses.NewCode(files)}
}

// readOwnCode gives each pair its user's code: what "uses" names or else, for a lock file's pair, the tracked
// sources below that file. Pairs that have the same code share it, so that it is read and lexed once.
func (p *Planner) readOwnCode(ctx context.Context, dir string, pairs []*Pair) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	read := map[any]OwnCode{}
	for _, pair := range pairs {
		var key any
		var find func() ([]*tree.File, error)
		if globs := pair.Options.Uses; len(globs) > 0 {
			key = strings.Join(globs, "\x00")
			find = func() ([]*tree.File, error) { return p.matchedFiles(dir, globs) }
		} else if lock, isLocked := pair.entry.Source.(manifest.Lockfile); isLocked {
			project := lockedProject{lock.Path, lock.Until, pair.To.Package.Ecosystem}
			key = project
			find = func() ([]*tree.File, error) { return trackedFiles(ctx, dir, project) }
		} else {
			continue
		}
		if _, isKnown := read[key]; !isKnown {
			files, err := find()
			if err != nil {
				return err
			}
			read[key] = newOwnCode(files)
		}
		pair.Own = read[key]
		if pair.Use.IsOtherCopy && pair.Own.Code != nil {
			pair.Own = OwnCode{Fingerprint(pair.Own.Fingerprint), pair.Own.Code.WithOtherCopy()}
		}
	}
	return p.followAliases(ctx, dir, pairs)
}

// followAliases tells the code of each lock file's pair the other names under which it may import the package.
func (p *Planner) followAliases(ctx context.Context, dir string, pairs []*Pair) (err error) {
	read := map[lockedProject][]lockfile.Alias{}
	for _, pair := range pairs {
		lock, isLocked := pair.entry.Source.(manifest.Lockfile)
		if !isLocked || pair.Own.Code == nil {
			continue
		}
		project := lockedProject{lock.Path, lock.Until, pair.To.Package.Ecosystem}
		if _, isKnown := read[project]; !isKnown {
			read[project], err = trackedAliases(ctx, dir, project)
			if err != nil {
				return err
			}
		}
		var names []string
		for _, alias := range read[project] {
			if alias.StandsFor(pair.To.Package, pair.To.Version) {
				names = append(names, alias.Name)
			}
		}
		if names != nil {
			pair.Own = OwnCode{Fingerprint(pair.Own.Fingerprint, names), pair.Own.Code.WithAliases(pair.To.Package, names)}
		}
	}
	return nil
}

// matchedFiles reads the files that the globs name. Those and the files' paths start from dir.
func (p *Planner) matchedFiles(dir string, globs []string) (files []*tree.File, err error) {
	var paths []string
	for _, glob := range globs {
		matched, err := matchOwn(dir, glob)
		if err != nil {
			return nil, fmt.Errorf(`"uses": %w`, err)
		} else if !slices.ContainsFunc(matched, uses.IsSource) {
			p.Log.Warn(`"uses": no source file matches %s`, glob)
		}
		paths = append(paths, matched...)
	}
	slices.Sort(paths)
	room := int64(mostOwnCode)
	for _, path := range slices.Compact(paths) {
		name := ownName(dir, path)
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() || info.Size() > largestOwnFile || !uses.IsSource(path) {
			files = append(files, unreadFile(name))
			continue
		}
		room -= info.Size()
		if room < 0 {
			return nil, hint.With(fmt.Errorf(`"uses" matches more than %d MiB`, mostOwnCode>>20),
				"name only the folders that hold your own sources")
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf(`"uses": %w`, err)
		}
		files = append(files, tree.NewFile(name, tree.Regular, string(data)))
	}
	return files, nil
}

// ownName returns the path under which a report names one of the user's files.
func ownName(dir, path string) string {
	name, _ := filepath.Rel(dir, path) // both are absolute; across volumes it is empty, and gives nothing away
	return filepath.ToSlash(name)
}

// unreadFile stands for a file that can only be counted.
func unreadFile(name string) *tree.File { return &tree.File{Path: name, Kind: tree.LargeText} }

// holdsPackages reports whether a folder of this name is where other people's code is kept.
func holdsPackages(folder string) bool {
	return folder == "site-packages" || folder == ".yarn" || role.IsVendored(folder+"/")
}

// matchOwn returns the source files that a glob matches, or that are in a folder which it matches.
// A file whose name or extension is spelt out counts too, whatever it is, so that a report can say it was not searched.
// No wildcard leads into a hidden folder, or one that holds other people's packages.
func matchOwn(dir, glob string) (paths []string, err error) {
	base, pattern := doublestar.SplitPattern(filepath.ToSlash(filepath.Clean(glob)))
	if !strings.ContainsAny(pattern, `*?[{\`) {
		base = base + "/" + pattern
		pattern = "**"
	}
	base = filepath.FromSlash(base)
	if !filepath.IsAbs(base) {
		base = filepath.Join(dir, base)
	}
	if info, err := os.Stat(base); err != nil || !info.IsDir() {
		if err == nil {
			paths = []string{base}
		}
		return paths, nil
	}
	namesExtension := strings.Trim(filepath.Ext(pattern), ".*") != ""
	err = fs.WalkDir(os.DirFS(base), ".", func(path string, entry fs.DirEntry, err error) error {
		switch name := entry.Name(); {
		case err != nil:
			return err
		case !entry.IsDir():
			if (namesExtension || uses.IsSource(path)) && doublestar.MatchUnvalidated(pattern+"{,/**}", path) {
				paths = append(paths, filepath.Join(base, path))
			}
		case path != "." && (name[0] == '.' || holdsPackages(name)):
			return fs.SkipDir
		}
		return nil
	})
	return paths, err
}
