package meta

import (
	"path"

	"diffpress/content/pkginfo"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

// actionStarts returns the files that decide what a GitHub action does, whatever their paths say.
func actionStarts(info *pkginfo.Info, p role.Package) (starts []role.Reference) {
	actions := info.Actions()
	for _, action := range actions {
		starts = append(starts, role.Reference{Path: action.Path})
		runs := action.Get("runs")
		for _, key := range []string{"pre", "main", "post"} {
			starts = append(starts, p.Resolve(path.Join(action.Target, runs.Get(key).Text), token.JavaScript)...)
		}
		for _, key := range []string{"image", "pre-entrypoint", "entrypoint", "post-entrypoint"} {
			starts = append(starts, p.Named(action.Target, runs.Get(key).Text)...)
		}
		for _, step := range runs.Get("steps").Items() {
			starts = append(starts, p.Named(action.Target, step.Get("run").Text)...)
		}
	}
	if len(actions) == 0 {
		return nil
	}
	// A runner gets the repository as an archive, in which attributes leave files out and rewrite others.
	for _, file := range p.Files {
		if path.Base(file.Path) == ".gitattributes" {
			starts = append(starts, role.Reference{Path: file.Path})
		}
	}
	for name := range p.Gone {
		if path.Base(name) == ".gitattributes" {
			starts = append(starts, role.Reference{Path: name})
		}
	}
	return starts
}
