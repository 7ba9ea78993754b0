package origin

import (
	"maps"
	"path"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/role"
	"diffpress/diff/token"
	"diffpress/diff/trace"
)

// findBuilds returns what can be said of each of the files that is a build.
//
// It lays the commit's scripts and the published ones side by side, as if all were one new package, and has the
// tracer hold each build against its sources as they stand. A file is Built if that explains all of it, from
// the commit's files alone. Any other that has sources, a map or a build's folder is Unverified: it may be
// honest, since compilers add code of their own, but nothing shows it.
func (m *matcher) findBuilds(files []*candidate) (map[string]Explanation, error) {
	if !slices.ContainsFunc(files, func(file *candidate) bool { return isScript(file.Path) }) {
		return nil, nil
	}
	joined := &tree.Tree{Release: m.pair.New.Release}
	published := map[string]bool{}
	for _, file := range files {
		published[file.Path] = true
		if isScript(file.Path) || path.Ext(file.Path) == ".map" {
			joined.Files = append(joined.Files, file.File)
		}
	}
	sources, err := m.committedScripts(published)
	if err != nil || len(sources) == 0 {
		return nil, err
	}
	joined.Files = append(joined.Files, sources...)
	joined.Sort()

	c := diff.Compare(&tree.Tree{}, joined)
	made := trace.Find(c, nil)
	traced := made.Trace()
	found := map[string]Explanation{}
	for _, file := range files {
		var build *trace.Build
		if at, isThere := c.Index(file.Path); isThere {
			build = traced[at]
		}
		switch {
		case build != nil && isExplainedWhole(build, published):
			found[file.Path] = Built
		case file.original != nil: // the commit has this file, and says what it should be
		case build != nil, isScript(file.Path) && (made.HasMap(file.Path) || role.BuildOf(file.Path) != ""):
			found[file.Path] = Unverified
		case token.HasAnySuffix(file.Path, ".d.ts", ".d.cts", ".d.mts"):
			found[file.Path] = Unverified
		}
	}
	for _, file := range files {
		if of, isMap := strings.CutSuffix(file.Path, ".map"); isMap && found[of] != "" && !m.isLogic(file.Path) {
			found[file.Path] = found[of]
		}
	}
	return found, nil
}

// isExplainedWhole trusts no minified build, in which the tracer must let an altered operator pass.
func isExplainedWhole(build *trace.Build, published map[string]bool) bool {
	isPublished := func(source string) bool { return published[source] }
	return build.NotTraced == "" && len(build.Places) == 0 && build.Explained == build.Changed && !build.Minified &&
		!slices.ContainsFunc(build.Sources, isPublished)
}

func isScript(name string) bool { return role.Language(name, "").Family() == token.JavaScript.Family() }

// committedScripts reads the scripts in the package's folder that may be sources, under their paths from there.
func (m *matcher) committedScripts(taken map[string]bool) ([]*tree.File, error) {
	ids := map[string]string{} // by path
	budget := int64(readBudget)
	for _, name := range slices.Sorted(maps.Keys(m.layout.Blobs)) {
		blob := m.layout.Blobs[name]
		inside := strings.TrimPrefix(name, m.Directory+"/")
		isFile := blob.Mode == tree.Regular || blob.Mode == tree.Executable
		isSource := isUnder(name, m.Directory) && isScript(name) && role.Of(inside) == role.Code && !role.IsDormant(inside)
		if isFile && isSource && !taken[inside] && blob.Size <= budget {
			ids[inside] = blob.ID
			budget -= blob.Size
		}
	}
	contents, err := m.layout.Read(slices.Collect(maps.Values(ids)))
	var files []*tree.File
	for name, id := range ids {
		files = append(files, tree.NewFile(name, tree.Regular, contents[id]))
	}
	return files, err
}
