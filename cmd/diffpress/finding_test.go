package main

import (
	"slices"
	"strings"
	"testing"

	"diffpress/diff/finding"
)

// No presenter and no gate knows this kind, so each must have it from the one list.
func TestANewKindOfFindingShowsEverywhere(t *testing.T) {
	const words = "was released under a full moon"
	known := finding.Kinds
	t.Cleanup(func() { finding.Kinds = known })
	finding.Kinds = append(slices.Clip(known), finding.EachCompared(func(p *finding.Pair) []finding.Finding {
		return []finding.Finding{{
			ID: "full-moon", Level: finding.High, Text: "It " + words + ".", Trips: finding.ByLevel(finding.High),
		}}
	}))

	p := newProject(t).withArchives(1)
	p.write("diffpress.yaml", "base_url: https://site.example/\npairs: [{from: demo-1.0.0.tgz, to: demo-1.1.0.tgz}]\n")
	t.Chdir(p.dir)
	t.Setenv("HOME", p.dir)
	t.Setenv("DIFFPRESS_CACHE", p.path("cache"))
	var stdout, stderr strings.Builder
	args := []string{"build", "--offline", "--summary", "summary.md", "--fail-on", "high"}
	if status := run(t.Context(), args, &stdout, &stderr); status != 3 || !strings.Contains(stderr.String(), words) {
		t.Errorf("the gate gave status %d and said:\n%s", status, &stderr)
	}
	written := readSite(t, p.dir)
	for _, name := range []string{
		"public/npm/demo/1.0.0...1.1.0/index.html", "public/index.html", "public/feed.xml", "summary.md",
	} {
		if !strings.Contains(written[name], words) {
			t.Errorf("%s lacks the finding", name)
		}
	}
}
