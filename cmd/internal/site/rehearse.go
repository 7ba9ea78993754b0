package site

import (
	"io"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/report"
	"diffpress/render"
	"diffpress/render/web"
)

// rehearse renders a site of one small pair, and throws it away. A template's unknown field shows
// only when it runs, and would otherwise fail each pair in turn, in a folder that is half written.
func (f *Frame) rehearse() error {
	side := func(version string) *tree.Tree {
		release := tree.Release{Package: tree.Package{Ecosystem: ecosystem.Local, Name: "sample"}, Version: version,
			File: "sample", Facts: &tree.Facts{}}
		return tree.FromMap(release, map[string]string{"file": "This is " + version + ".\n"})
	}
	sample, err := report.Build(side("old"), side("new"), report.Options{})
	if err != nil {
		return err
	}
	neighbour := &web.Link{Title: "sample", Path: pageFile}
	options := web.PageOptions{Site: f.site.Masthead(), Root: "../", Previous: neighbour, Next: neighbour,
		JSON: jsonFile, Patch: patchFile}
	if err := f.renderer.Report(io.Discard, sample, options); err != nil {
		return err
	}
	site := f.site
	site.Index.Pairs = []finding.Pair{render.NewEntry(sample, ".sample/"+pageFile)}
	_, err = f.renderer.Front(site)
	return err
}
