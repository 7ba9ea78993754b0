package web

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"diffpress/render/web/internal/browser"
)

// publishFront writes a site's front to a folder, with a bare page for one of mixedIndex's reports.
func publishFront(t testing.TB, site Site) string {
	files := frontOf(t, site)
	files["quay/1.1.0/index.html"] = `<link rel=icon href="data:,"><title>report</title>`
	folder := t.TempDir()
	if err := os.CopyFS(folder, folderOf(files)); err != nil {
		t.Fatal(err)
	}
	return folder
}

func mixedSite(t testing.TB) Site {
	return Site{Title: "Reviews", Index: mixedIndex(), Content: contentOf(t, map[string]string{
		"index.md": "Read the [policy](team/index.md#rules).",
		"team/index.md": "# Team\n\n![A dot](../dot.svg)\n\n## Rules\n\n" +
			"| Signal | Responsibility | Acknowledgement | Documentation | Reconsideration |\n|---|---|---|---|--:|\n| a | b | c | d | 1 |\n",
		"dot.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="900" height="8"/>`,
	})}
}

// expectPairs waits for the pairs that are shown. It asks for their style, since checkVisibility
// is not reliable for what lies so far off the screen that the browser has not laid it out.
func expectPairs(t *testing.T, tab *browser.Tab, want ...string) {
	t.Helper()
	tab.Wait(fmt.Sprintf(`[...document.querySelectorAll(".pair")]
		.filter(e => [e, e.closest(".package")].every(box => getComputedStyle(box).display !== "none"))
		.map(e => e.querySelector(".versions > *").textContent.replace(/.*→ | \(new\)/, "")).join() === %q`,
		strings.Join(want, ",")))
}

// chooseInMenu picks from one of the index's menus, as its user would.
func chooseInMenu(tab *browser.Tab, menu, value string) {
	browser.Eval[bool](tab, fmt.Sprintf(`(e => (e.value = %q, e.dispatchEvent(new Event("input", {bubbles: true}))))
		(document.querySelector("[name=%s]"))`, value, menu))
}

func TestFrontInBrowser(t *testing.T) { browser.Each(t, useFront) }

func useFront(t *testing.T, b *browser.Browser) {
	folder := publishFront(t, mixedSite(t))
	listedOrder := []string{"1.1.0", "2.0.0", "1.0", "0.3.1", "2", "2.1", "3.0.0"}

	browser.EachOrigin(t, folder, func(t *testing.T, site string) {
		tab := b.Tab(t, site)
		tab.Open(indexPath)
		expectPairs(t, tab, listedOrder...)

		tab.Press("/")
		tab.Wait(`document.activeElement.name === "q"`)
		tab.Press("\bNPM:quay install") // chromedp types the slash whatever the page does with its key
		expectPairs(t, tab, "2.0.0")
		tab.Wait(`document.querySelector(".found").textContent === "1 of 7 pairs" && !document.querySelector(".mentions:not([hidden])")`)
		tab.Press("x")
		expectPairs(t, tab)
		tab.Click(".no-match button")
		expectPairs(t, tab, listedOrder...)

		for show, want := range map[string][]string{"high": {"2.0.0"}, "signals": {"2.0.0", "1.0"}, "new": {"0.3.1"}, "failed": {"2.1", "3.0.0"},
			"fixes": {"1.1.0"}, "affected": {"2"}} {
			chooseInMenu(tab, "show", show)
			expectPairs(t, tab, want...)
		}
		chooseInMenu(tab, "show", "")
		for order, want := range map[string][]string{
			"name":    {"1.0", "2.1", "2", "0.3.1", "1.1.0", "2.0.0", "3.0.0"},
			"date":    {"2.1", "3.0.0", "1.0", "1.1.0", "2.0.0", "0.3.1", "2"},
			"signals": {"2.1", "3.0.0", "2.0.0", "1.1.0", "1.0", "0.3.1", "2"},
			"read":    {"2.1", "3.0.0", "1.0", "0.3.1", "2.0.0", "1.1.0", "2"},
			"":        listedOrder,
		} {
			chooseInMenu(tab, "sort", order)
			expectPairs(t, tab, want...)
		}

		chooseInMenu(tab, "sort", "read")
		tab.Press("quay")
		tab.Open(indexPath + browser.Eval[string](tab, "location.search"))
		expectPairs(t, tab, "2.0.0", "1.1.0")
		tab.Open(indexPath + "?show=constructor&sort=unknown")
		expectPairs(t, tab, listedOrder...)

		tab.Click(".overview .prose a")
		tab.Wait(`document.querySelector(":target")?.textContent === "Rules" && document.images[0].naturalWidth === 900`)
		tab.Click(".brand")
		tab.Click(".pair .versions a")
		tab.Wait(`document.title === "report"`)
	})

	t.Run("accessible", func(t *testing.T) {
		tab := b.Tab(t, browser.FromDisk(folder))
		for _, page := range []string{indexPath, "team/index.html"} {
			tab.Open(page)
			for scheme, width := range map[string]int64{"light": 1280, "dark": 390} {
				tab.Resize(width, 2400) // tall, so that axe sees every row laid out
				tab.Emulate("screen", scheme)
				tab.CheckAccessibility()
				tab.CheckNoSidewaysScroll()
			}
		}
	})

	t.Run("reviews", func(t *testing.T) { filtersByReview(t, b) })

	t.Run("findings", func(t *testing.T) { findsByFinding(t, b) })

	t.Run("spellings", func(t *testing.T) {
		index := manyPairs(4, 4)
		for i, name := range []string{"requests-oauthlib", "requests", "typing-extensions", "zope-interface"} {
			index.Pairs[i].Package.Name = name
			index.Pairs[i].To.Version = fmt.Sprintf("%d.0", i+7)
		}
		tab := b.Tab(t, browser.FromDisk(publishFront(t, Site{Index: index})))
		for query, want := range map[string][]string{
			"typing_extensions": {"9.0"}, "Zope.Interface": {"10.0"}, "requests@8.0": {"8.0"},
			"requests==7.0": {"7.0"}, "requests": {"8.0", "7.0"},
		} {
			tab.Open(indexPath + "?q=" + query)
			expectPairs(t, tab, want...)
		}
	})

	t.Run("back", func(t *testing.T) {
		site := Site{Index: manyPairs(200, 200)}
		site.Index.Pairs[171].Page = "quay/1.1.0/index.html"
		tab := b.Tab(t, browser.FromDisk(publishFront(t, site)))
		tab.Open(indexPath)
		const top = `document.querySelectorAll(".package")[171].getBoundingClientRect().top`
		// Unlike a jump, scrolling lays out every package on the way.
		browser.Eval[any](tab, `new Promise(function step(done) {
			scrollBy(0, Math.min(700, `+top+`));
			requestAnimationFrame(() => Math.abs(`+top+`) < 1 ? done() : step(done)) })`)
		browser.Eval[any](tab, `addEventListener("unload", () => {})`) // keeps the page out of the browser's memory
		tab.Click(`[href^="quay/"]`)
		tab.Wait(`document.title === "report"`)
		tab.Back()
		tab.Wait(`document.querySelector(".package") && Math.abs(` + top + `) < 2`)
	})

	t.Run("without scripts", func(t *testing.T) {
		tab := b.Tab(t, browser.FromDisk(folder))
		tab.DisableScripts()
		tab.Open(indexPath)
		expectPairs(t, tab, listedOrder...)
		if browser.Eval[bool](tab, `document.querySelector(".controls").checkVisibility()`) {
			t.Error("controls that cannot work are shown")
		}
	})

	t.Run("missing page", func(t *testing.T) {
		var text string
		server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }))
		site := mixedSite(t)
		site.BaseURL = "http://" + server.Listener.Addr().String() + "/reviews/"
		text = frontOf(t, site)[notFoundPath]
		server.Start()
		defer server.Close()

		tab := b.Tab(t, site.BaseURL)
		tab.Open("npm/gone/1...2/index.html")
		got := browser.Eval[[]string](tab, `[getComputedStyle(document.querySelector("main")).textAlign,
			...[...document.querySelectorAll("nav a, main a")].map(a => a.href)]`)
		if want := []string{"center", site.BaseURL + "team/index.html", site.BaseURL + indexPath}; !slices.Equal(got, want) {
			t.Errorf("its style and links are %q; want %q", got, want)
		}
		tab.CheckAccessibility()
	})
}

// BenchmarkIndexInBrowser opens an index of 5,000 pairs from disk and uses it. Each step ends with a painted frame.
func BenchmarkIndexInBrowser(b *testing.B) {
	const painted = `new Promise(done => requestAnimationFrame(() => setTimeout(() => done(true))))`
	chromium := browser.Chromium(b)
	for _, packages := range []int{1, 1000, 5000} {
		folder := publishFront(b, Site{Index: manyPairs(5000, packages)})
		b.Run(fmt.Sprint(packages, " packages"), func(b *testing.B) {
			tab := chromium.Tab(b, browser.FromDisk(folder))
			spent := map[string]time.Duration{}
			timed := func(step string, do func()) {
				start := time.Now()
				do()
				browser.Eval[bool](tab, painted)
				spent[step] += time.Since(start)
			}
			for b.Loop() {
				timed("load", func() { tab.Open(indexPath) })
				timed("sort", func() { chooseInMenu(tab, "sort", "read") })
				timed("filter", func() { tab.Press("/\b7") })
			}
			for step, total := range spent {
				b.ReportMetric(float64(total.Milliseconds())/float64(b.N), step+"-ms")
			}
		})
	}
}
