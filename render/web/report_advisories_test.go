package web

import (
	"fmt"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff/report"
	"diffpress/render/web/internal/browser"
)

func TestAdvisoriesInBrowser(t *testing.T) {
	known := &tree.Advisories{
		Source: "all.zip",
		Fixed: []tree.Advisory{{
			ID: "DEMO-1", Summary: "A slow <i>match</i>\u202e", Severity: tree.High, FixedIn: "1.5.0", URL: "https://osv.example/DEMO-1",
			Details: "# Impact\n\nIn `matchAll`. ![x](https://pixel.example/a.png)", Fixes: []string{"https://git.example/commit/1"},
		}},
		Introduced: []tree.Advisory{{ID: "MAL-1", Malware: true}},
	}
	for n := range 9 {
		known.Remaining = append(known.Remaining, tree.Advisory{ID: fmt.Sprint("KEPT-", n), Severity: tree.Moderate})
	}
	code := func(version, body string) *tree.Tree {
		return demoTree(version, map[string]string{"index.js": repeated("step#();\n", 200) + "function matchAll() {\n  " + body + "\n}\n"})
	}
	rep := compareTrees(t, code("1.0.0", "slowly();"), code("2.0.0", "boundedly();"), report.Options{Advisories: known})
	r := rendererWith(t, nil)
	folder := publishFiles(t, r, map[string]string{"page.html": pageText(t, r, rep, PageOptions{})})
	browser.Each(t, func(t *testing.T, b *browser.Browser) {
		useFeatures(t, b, browser.FromDisk(folder), feature{"advisories", "page.html", goesFromAnAdvisoryToItsFix})
	})
}

func goesFromAnAdvisoryToItsFix(r reader) {
	r.sees("#advisories", "A slow <i>match</i>")
	r.sees("#advisories .further > summary", "4 more")
	r.Click("#advisories .advisory summary")
	r.counts("#advisories :is(i, img)", 0)
	r.CheckAccessibility()
	r.Click("#advisories .lines a")
	r.isAt("boundedly")
	r.Resize(375, 700)
	r.CheckNoSidewaysScroll()
}
