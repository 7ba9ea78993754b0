package web

import (
	"strings"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/outline"
	"diffpress/diff/report"
	"diffpress/diff/uses"
	"diffpress/render/web/internal/browser"
)

// breakingMinor takes a parameter from eight functions, and one function away, which the user calls.
func breakingMinor(t testing.TB) *report.Report {
	fetchers := repeated("export function fetch#(url: Kind#, proxies?: string): void;\n", 8)
	side := func(version, api, util string) *tree.Tree {
		return demoTree(version, map[string]string{
			"package.json": `{"name": "demo"}`, "api.d.ts": api, "util.d.ts": util, "notes.txt": version,
			"index.d.ts": "export * from './api';\nexport * from './util';\n",
		})
	}
	return compareTrees(t,
		side("1.0.0", fetchers, "export function ping(tag: '<b>'): void;\n"),
		side("1.1.0", strings.NewReplacer(", proxies?: string", "", "Kind1", "Other").Replace(fetchers), "\nexport class Stream {}\n"),
		report.Options{Uses: uses.NewCode([]*tree.File{tree.NewFile("src/<i>.ts", tree.Regular, "import * as d from 'demo';\nd.ping(SECRET);\n")})})
}

func TestInterfaceKeepsTextAsTextAndTheUsersCodeOut(t *testing.T) {
	page := pageText(t, rendererWith(t, nil), breakingMinor(t), PageOptions{})
	expectParts(t, page, "9 breaking changes in a minor release, 1 in your code", "src/&lt;i")
	for _, part := range []string{"SECRET", "'<b>'", "src/<i>"} {
		if strings.Contains(page, part) {
			t.Errorf("the page has %q", part)
		}
	}
}

func TestIndexCountsWhatBreaks(t *testing.T) {
	entries := []finding.Pair{listed("npm:a", "1.0.0", "1.0.1", 9, 9), listed("npm:b", "1", "2", 9, 9), listed("npm:c", "1", "2", 9, 9)}
	entries[0].Breaks = outline.Counts{Read: true, Breaking: 3, Used: 2, Within: "patch"}
	entries[1].Breaks = outline.Counts{Read: true, Breaking: 1200}
	entries[2].Breaks = outline.Counts{Read: true, Added: 4}
	index := frontOf(t, Site{Index: finding.Run{Pairs: entries}})[indexPath]
	expectParts(t, index, "3 breaking changes in a patch release, 2 in your code", ">1,200 breaking changes<")
	if strings.Contains(index, ">0 breaking") {
		t.Error("a pair that breaks nothing has a badge")
	}
}

func TestInterfaceInBrowser(t *testing.T) {
	r := rendererWith(t, nil)
	folder := publishFiles(t, r, map[string]string{"page.html": pageText(t, r, breakingMinor(t), PageOptions{})})
	browser.Each(t, func(t *testing.T, b *browser.Browser) {
		useFeatures(t, b, browser.FromDisk(folder), []feature{
			{"breaks", "page.html", readsWhatBreaks},
			{"declarations", "page.html", findsDeclarations},
		}...)
	})
}

func readsWhatBreaks(r reader) {
	r.sees("#interface .panel > :first-child summary", "demo.ping removed")
	r.sees("#interface .panel > :first-child summary", "src/<i>.ts:2")
	r.sees("#interface summary", "proxies removed from 8 functions")
	r.sees("#interface .old del", "proxies")
	r.CheckAccessibility()
	r.Click("#interface [open] .signature.new a")
	r.isAt("fetch1(url: Other)")
	r.Resize(375, 700)
	r.CheckNoSidewaysScroll()
}

func findsDeclarations(r reader) {
	r.counts("#tree a.declaration.changed", 4)
	r.Click("#tree button.declaration")
	r.counts("#tree a.declaration.changed", 8)
	r.Wait(`document.activeElement.textContent === "fetch5"`)
	r.Click("#tree .declaration.deleted")
	r.hasAddress("util.d.ts", "-L1")
	r.isAt("ping")

	r.types("#declaration-filter", "STR")
	r.counts("#tree a", 2) // its file, and itself
	r.Click("#tree .declaration.added")
	r.hasAddress("util.d.ts", "-R2")
	r.types("#declaration-filter", "nothing")
	r.sees("#tree", "No changed declaration")
}
