package web

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"diffpress/render/web/internal/browser"
)

// BenchmarkPageLoad opens, from disk and each time in a new tab, every HTML file in the folder
// $DIFFPRESS_PAGES, or else a large page of its own. A page is usable once it has loaded, its
// script is ready and a frame is painted. Pages that other tools wrote are timed likewise,
// once their links to outside style sheets are removed.
// On ours it also times a search of everything, and a link to the last line of the longest file.
func BenchmarkPageLoad(b *testing.B) {
	folder := os.Getenv("DIFFPRESS_PAGES")
	if folder == "" {
		r := rendererWith(b, nil)
		folder = publishFiles(b, r, map[string]string{"large.html": pageText(b, r, largeReport(b), PageOptions{})})
	}
	pages, err := filepath.Glob(filepath.Join(folder, "*.html"))
	if err != nil || len(pages) == 0 {
		b.Fatalf("no pages in %s (%v)", folder, err)
	}
	chromium := browser.Chromium(b)
	for _, page := range pages {
		b.Run(strings.TrimSuffix(filepath.Base(page), ".html"), func(b *testing.B) {
			totals := map[string]float64{}
			for b.Loop() {
				tab := chromium.Tab(b, browser.FromDisk(folder))
				measurePage(tab, filepath.Base(page), totals)
				tab.Leave()
			}
			b.ReportMetric(0, "ns/op")
			for unit, total := range totals {
				b.ReportMetric(total/float64(b.N), unit)
			}
		})
	}
}

// lastLineAddress reads the page's catalog for the new side with the most rows.
const lastLineAddress = `(async () => {
	const bytes = Uint8Array.fromBase64(document.getElementById("catalog").textContent);
	const { files } = await new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
	const lines = ({ sheet }) => !sheet ? 0 :
		sheet.steps.reduce((sum, n, at) => sum + (at % 4 === 3 ? n : 0), 0) - sheet.broken[1].reduce((sum, line) => sum + line[2] - 1, 0);
	const longest = files.reduce((a, b) => lines(b) > lines(a) ? b : a);
	return "#" + longest.id + "-R" + lines(longest);
})()`

func measurePage(tab *browser.Tab, page string, totals map[string]float64) {
	timed := func(unit string, act func(), done string) {
		start := time.Now()
		act()
		tab.Wait(done)
		browser.Eval[any](tab, "new Promise(painted => requestAnimationFrame(() => setTimeout(painted)))")
		totals[unit] += float64(time.Since(start).Milliseconds())
	}
	const isOurs = `Boolean(document.querySelector(".page-report"))`
	timed("usable-ms", func() { tab.Open(page) }, "!"+isOurs+" || "+ready)
	if browser.Eval[bool](tab, isOurs) {
		address := browser.Eval[string](tab, lastLineAddress)
		timed("last-line-ms", func() { browser.Eval[any](tab, fmt.Sprintf("location.hash = %q", address)) }, `document.querySelector(".row.current")`)
		browser.Eval[any](tab, `document.getElementById("search-unchanged").checked = true; document.getElementById("search").value = "return"`)
		timed("search-ms", func() { tab.Press("/\r") }, `/ of |No match/.test(document.getElementById("search-count").textContent)`)
	}
	totals["elements"] += browser.Eval[float64](tab, `document.querySelectorAll("*").length`)
}
