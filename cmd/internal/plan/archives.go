package plan

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"diffpress/cmd/internal/hint"
	"diffpress/content/archive"
	"diffpress/content/ecosystem"
	"diffpress/content/manifest"
	"diffpress/content/parallel"
	"diffpress/content/tree"
)

// expandArchives chains the files that a glob matches, each package's by themselves.
func (p *Planner) expandArchives(ctx context.Context, e *expansion, archives manifest.Archives) error {
	names, err := doublestar.Glob(os.DirFS(archives.Dir), archives.Glob)
	if err != nil {
		return err
	}
	if len(names) == 0 {
		return hint.With(fmt.Errorf("no file matches %s", archives.Glob), "a glob starts from the manifest's folder")
	}
	slices.Sort(names)
	files := make([]manifest.File, len(names))
	sides := make([]Side, len(names))
	failures := make([]error, len(names))
	parallel.Each(len(names), func(i int) {
		files[i].Path = filepath.Join(archives.Dir, filepath.FromSlash(names[i]))
		side := namedSide(files[i])
		failures[i] = side.source.identify(ctx, p, &side)
		if failures[i] == nil && side.Version == "" {
			failures[i] = hint.With(fmt.Errorf("%s has no version in its metadata or its name", side.File),
				`narrow the glob, or compare the file with "from" and "to"`)
		}
		sides[i] = side
	})

	// A file that cannot be read keeps its place among those that are named like it, and its two pairs fail.
	// Were it left out, its neighbours would make a pair that nobody asked for.
	byFileName := map[string]tree.Package{}
	for i, side := range sides {
		if name, _ := archive.SplitFileName(side.File); failures[i] == nil {
			byFileName[name] = side.Package
		}
	}
	byPackage := map[string][]Side{}
	unreadable := map[source]error{}
	for i, side := range sides {
		if failures[i] != nil {
			side = namedSide(files[i])
			name, version := archive.SplitFileName(side.File)
			side.Package = byFileName[name]
			side.Version = version
			if side.Package.Name == "" || version == "" {
				e.add(manifest.Nothing{}, files[i]).Err = failures[i]
				continue
			}
			unreadable[side.source] = failures[i]
		}
		byPackage[side.Package.String()] = append(byPackage[side.Package.String()], side)
	}
	for _, name := range slices.Sorted(maps.Keys(byPackage)) {
		pkg := byPackage[name][0].Package
		if err := e.chainArchives(pkg, byPackage[name], archives, unreadable); err != nil {
			e.fail(pkg, err)
		}
	}
	return nil
}

func (e *expansion) chainArchives(
	pkg tree.Package, sides []Side, archives manifest.Archives, unreadable map[source]error,
) error {
	selected, err := archives.Selection.Matcher(pkg.Ecosystem)
	if err != nil {
		return err
	}
	sides = slices.DeleteFunc(sides, func(side Side) bool { return !selected(side.Version) })
	switch len(sides) {
	case 0:
		return hint.With(fmt.Errorf("none of the files of %s is of a selected version", pkg), selectionHint)
	case 1:
		if err := unreadable[sides[0].source]; err != nil {
			return err
		}
		e.skipOnly(pkg, sides[0].Version)
	}
	ecosystem.SortByVersion(pkg.Ecosystem, sides, func(side Side) string { return side.Version })
	for i, side := range sides[1:] {
		if before := sides[i]; side.Version == before.Version {
			return cmp.Or(unreadable[before.source], unreadable[side.source],
				hint.With(fmt.Errorf("%s and %s are both version %s", before.File, side.File, side.Version),
					"narrow the glob to one file for each version"))
		}
	}
	e.chain(sides, archives.Last)
	return nil
}
