package plan

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"diffpress/cmd/internal/hint"
	"diffpress/content/tree"
	"diffpress/diff/outline"
	"diffpress/diff/role"
)

// mostOwnCode bounds the bytes that one list of "uses" may match, all of which stay in memory.
const mostOwnCode = 256 << 20

// OwnCode is the user's files that "uses" names. Its digest alone goes into a pair's JSON form,
// so that a page is made again when they change.
type OwnCode struct {
	Digest string
	Files  []*tree.File `json:"-"`
}

// readOwnCode gives each pair its user's code, reading each list of globs once. They start from dir.
func (p *Planner) readOwnCode(dir string, pairs []*Pair) error {
	read := map[string]OwnCode{}
	for _, pair := range pairs {
		globs := pair.Options.Uses
		if len(globs) == 0 {
			continue
		}
		key := strings.Join(globs, "\x00")
		if _, known := read[key]; !known {
			files, err := p.ownFiles(dir, globs)
			if err != nil {
				return err
			}
			var digests []any
			for _, f := range files {
				digests = append(digests, f.Path, f.SHA256)
			}
			read[key] = OwnCode{Fingerprint(digests...), files}
		}
		pair.Own = read[key]
	}
	return nil
}

func (p *Planner) ownFiles(dir string, globs []string) (files []*tree.File, err error) {
	dir, err = filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, glob := range globs {
		matched, err := matchOwn(dir, glob)
		if err != nil {
			return nil, fmt.Errorf(`"uses": %w`, err)
		} else if matched == nil {
			p.Log.Warn(`"uses": no source file matches %s`, glob)
		}
		paths = append(paths, matched...)
	}
	slices.Sort(paths)
	room := int64(mostOwnCode)
	for _, path := range slices.Compact(paths) {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() { // a link that leads nowhere, or a pipe
			continue
		} else if room -= info.Size(); room < 0 {
			return nil, hint.With(fmt.Errorf(`"uses" matches more than %d MiB`, mostOwnCode>>20),
				"name only the folders that hold your own sources")
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf(`"uses": %w`, err)
		}
		name, _ := filepath.Rel(dir, path) // both are absolute; across volumes it is empty, and gives nothing away
		files = append(files, tree.NewFile(filepath.ToSlash(name), tree.Regular, string(data)))
	}
	return files, nil
}

// matchOwn returns the source files that a glob matches, or that are in a folder which it matches.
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
		if err == nil && outline.Reads(base) {
			paths = []string{base}
		}
		return paths, nil
	}
	err = fs.WalkDir(os.DirFS(base), ".", func(path string, entry fs.DirEntry, err error) error {
		switch name := entry.Name(); {
		case err != nil:
			return err
		case !entry.IsDir():
			if outline.Reads(path) && doublestar.MatchUnvalidated(pattern+"{,/**}", path) {
				paths = append(paths, filepath.Join(base, path))
			}
		case path != "." && (name[0] == '.' || name == "site-packages" || role.IsVendored(name+"/")):
			return fs.SkipDir
		}
		return nil
	})
	return paths, err
}
