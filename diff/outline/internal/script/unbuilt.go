package script

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/role"
)

// A repository's package.json usually names a build, such as dist/utils/url.js, that is not committed. The sources
// then stand in for it, found by the layout that nearly all projects have. That is a guess, and so a note says it.

const unbuiltNote = "The build that package.json names is not committed, so the sources of the same names were read."

// formatFolders part a build by its format, and so have no counterpart among the sources.
var formatFolders = []string{"types", "cjs", "commonjs", "esm", "es", "mjs", "umd", "node", "lib", "src", "declarations"}

// sourceStems returns the paths, without an extension, that the source of an uncommitted build is likely to have.
// For any other file there are none.
func sourceStems(r *decl.Release, file string) (stems []string) {
	top, rest, inFolder := strings.Cut(path.Clean(file), "/")
	if r.Commit == "" || !inFolder || len(r.Below(top+"/")) > 0 {
		return nil
	}
	folder, name := path.Split(rest)
	name, _, _ = strings.Cut(name, ".")
	folders := []string{folder}
	if format, below, _ := strings.Cut(folder, "/"); slices.Contains(formatFolders, format) {
		folders = append(folders, below)
	}
	for _, folder := range folders {
		stems = append(stems, "src/"+folder+name, "source/"+folder+name)
	}
	return stems
}

// orSource gives a target that leads nowhere the source of the first of its files that has one.
// The main entry's build is often named after the package, and its source "index".
func (t target) orSource(r *decl.Release, isMain bool, files ...string) target {
	if t.types != nil || t.code != nil {
		return t
	}
	var stems []string
	for _, file := range files {
		stems = append(stems, sourceStems(r, file)...)
	}
	if isMain && stems != nil {
		stems = append(stems, "src/index", "source/index")
	}
	for _, stem := range stems {
		if source := cmp.Or(typesAt(r, stem), codeAt(r, stem)); source != nil {
			if !slices.Contains(r.Notes, unbuiltNote) {
				r.Notes = append(r.Notes, unbuiltNote)
			}
			return target{code: source}
		}
	}
	return t
}

// sourceMatches returns what the star in the pattern of an uncommitted build can stand for.
func sourceMatches(r *decl.Release, pattern string) (stars []string) {
	for _, stem := range sourceStems(r, pattern) {
		prefix, suffix, _ := strings.Cut(stem, "*")
		for _, f := range r.Below(prefix) {
			star, matches := strings.CutSuffix(strings.TrimSuffix(f.Path[len(prefix):], path.Ext(f.Path)), suffix)
			if matches && !strings.Contains(star, ".") && role.Of(f.Path) == role.Code && r.Spend(1) {
				stars = append(stars, star)
			}
		}
	}
	return stars
}
