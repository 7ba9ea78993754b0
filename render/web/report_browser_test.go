package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"diffpress/render/web/internal/browser"
)

const (
	samplePage = "npm/demo/index.html"
	ready      = `document.documentElement.classList.contains("ready")`
)

// A reader uses one report page in a browser.
type reader struct {
	*browser.Tab
	t *testing.T
}

// card selects a file's card, or something in it.
func card(path, inside string) string { return "#" + fileAnchor(path) + " " + inside }

func (r reader) open(path string) {
	r.t.Helper()
	r.Open(path)
	r.Wait(ready)
}

func (r reader) reload() {
	r.t.Helper()
	r.Reload()
	r.Wait(ready)
}

// sees waits for an element that matches selector and holds text.
func (r reader) sees(selector, text string) {
	r.t.Helper()
	r.Wait(fmt.Sprintf(`[...document.querySelectorAll(%q)].some(e => e.checkVisibility() && e.textContent.includes(%q))`, selector, text))
}

func (r reader) counts(selector string, want int) {
	r.t.Helper()
	r.Wait(fmt.Sprintf(`document.querySelectorAll(%q).length === %d`, selector, want))
}

// isAt waits until the current row holds text and is on the screen, under no sticky header.
func (r reader) isAt(text string) {
	r.t.Helper()
	r.Wait(fmt.Sprintf(`(e => e?.textContent.includes(%q) && e.contains(document.elementFromPoint(e.getBoundingClientRect().x + 30, e.getBoundingClientRect().y + 8)))(document.querySelector(".current"))`, text))
}

func (r reader) types(field, text string) {
	r.t.Helper()
	browser.Eval[any](r.Tab, fmt.Sprintf(`(e => { e.focus(); e.select() })(document.querySelector(%q))`, field))
	r.Press(text)
}

// copies selects the rows of a card, and returns what copying them gives.
func (r reader) copies(path string) string {
	r.t.Helper()
	selectRows := fmt.Sprintf("getSelection().selectAllChildren(document.querySelector(%q))", card(path, ".rows"))
	browser.Eval[any](r.Tab, selectRows)
	return r.copiesSelection()
}

func (r reader) copiesSelection() string {
	r.t.Helper()
	return browser.Eval[string](r.Tab, `{
		const event = new ClipboardEvent("copy", {clipboardData: new DataTransfer()});
		document.dispatchEvent(event);
		event.clipboardData.getData("text/plain") }`)
}

func TestReportInBrowser(t *testing.T) {
	r := rendererWith(t, nil)
	sample := sampleReport(t)
	folder := publishFiles(t, r, map[string]string{
		samplePage: pageText(t, r, sample, PageOptions{Root: "../../", Patch: "changes.patch", JSON: "report.json",
			Previous: &Link{Title: "Earlier", Path: "alone.html"}, Next: &Link{Title: "Later", Path: "large.html"}}),
		"alone.html":  pageText(t, r, sample, PageOptions{Standalone: true, OmitContext: true}),
		"review.html": pageText(t, r, partlyReviewed(t), PageOptions{}),
		"large.html":  pageText(t, r, largeReport(t), PageOptions{}),
	})
	browser.Each(t, func(t *testing.T, b *browser.Browser) { useReport(t, b, folder) })
}

// A feature is one thing that a reader does with a page.
type feature struct {
	name, page string
	use        func(reader)
}

func useFeatures(t *testing.T, b *browser.Browser, site string, features ...feature) {
	for _, feature := range features {
		t.Run(feature.name, func(t *testing.T) {
			user := reader{b.Tab(t, site), t}
			user.open(feature.page)
			feature.use(user)
		})
	}
}

func useReport(t *testing.T, b *browser.Browser, folder string) {
	useFeatures(t, b, browser.FromDisk(folder), []feature{
		{"plain rows", samplePage, plainRowsEqualDrawnOnes},
		{"folds", samplePage, usesFolds},
		{"context", samplePage, expandsContext},
		{"views", samplePage, switchesViews},
		{"tree", samplePage, filtersTheTree},
		{"search", samplePage, searches},
		{"links", samplePage, followsLinks},
		{"keys", samplePage, usesKeys},
		{"copy", samplePage, copiesExactly},
		{"tokens and images", samplePage, comparesTokensAndImages},
		{"standalone", "alone.html", readsAlone},
		{"large", "large.html#" + fileAnchor("long2.txt"), readsALargeReport},
		{"review", "review.html", offersTheReviewCommand},
		{"accessibility", samplePage, suitsEveryReader},
	}...)
	// A server matters only to addresses, storage and the content security policy.
	useFeatures(t, b, browser.Serve(t, folder), []feature{
		{"served links", samplePage, followsLinks},
		{"served keys", samplePage, usesKeys},
		{"served images", samplePage, comparesTokensAndImages},
		{"served standalone", "alone.html", readsAlone},
	}...)
}

func plainRowsEqualDrawnOnes(r reader) {
	const rows = `[...document.querySelectorAll("#diffs :is(h3, .badge, .why, .counts, .fact:not(.ignore-names), .row, .marker > :not(.steps))")]
		.map(e => e.matches(".row") ? e.outerHTML : e.textContent)`
	r.counts("#diffs [aria-busy]", 0)
	drawn := browser.Eval[[]string](r.Tab, rows)
	r.DisableScripts()
	r.Reload()
	r.sees(".without-script", "more changed lines")
	plain := browser.Eval[[]string](r.Tab, rows)
	for i, row := range plain {
		if i >= len(drawn) || drawn[i] != row {
			r.t.Fatalf("item %d is\n%s\nbut the script draws\n%s", i, row, drawn[min(i, len(drawn)-1)])
		}
	}
	if !slices.ContainsFunc(plain, func(row string) bool { return strings.Contains(row, `class="continues"`) }) || len(plain) != len(drawn) {
		r.t.Errorf("%d plain items, %d drawn, or none is a piece of a long line", len(plain), len(drawn))
	}
	r.Click("#tree a[href]")
	r.counts(".file:target", 1)
}

func usesFolds(r reader) {
	r.counts(card("lib/folded.js", ".row"), 0)
	r.sees(card("lib/folded.js", ".why"), "repeated edit")
	r.Click(card("lib/folded.js", ".toggle"))
	r.counts(card("lib/folded.js", ".row"), 10)

	r.counts(card("lib/rules.js", ".row"), 2)
	r.sees(card("lib/rules.js", ".row:has(.near)"), "secret")
	r.Click(card("lib/rules.js", ".marker button"))
	r.counts(card("lib/rules.js", ".row"), 14)
	r.Click(card("lib/rules.js", ".marker [aria-expanded=true]"))
	r.counts(card("lib/rules.js", ".row"), 2)

	r.Click(card("lib/to.js", ".twin a"))
	r.Wait(fmt.Sprintf("document.querySelector(%q)", card("lib/from.js", ".current .twin")))
	r.Click(card("lib/from.js", ".current .twin a"))
	r.Wait(fmt.Sprintf("document.querySelector(%q)", card("lib/to.js", ".current")))
	r.sees(card("lib/table2.js", ".row.left"), "entry-15")

	r.Click(".rule summary")
	r.counts(".sites a", 16)
	r.Click(".sites p:last-child a:last-child")
	r.isAt("fetch(key12)")
}

func expandsContext(r reader) {
	rows := card("lib/core.js", ".row")
	r.counts(rows, 16)
	r.Click(card("lib/core.js", ".up"))
	r.counts(rows, 36)
	r.Click(card("lib/core.js", ".down"))
	r.counts(rows, 56)
	r.Click(card("lib/core.js", ".marker .label"))
	r.sees(rows+" .k", "function")
	r.Click(card("lib/core.js", ".whole-file"))
	r.counts(rows, 204)
}

func switchesViews(r reader) {
	r.Click("#whole")
	r.counts(".marker.folded, .row.left", 0)
	r.counts(card("lib/rules.js", ".row"), 24)
	r.sees(card("lib/gone.js", "del"), "forGood")
	r.Click("#split")
	r.sees(card("lib/core.js", ".pair mark"), "needle")
	r.Wait(`(([old, now]) => old.offsetTop === now.offsetTop && old.offsetHeight === now.offsetHeight && now.offsetHeight > 40)(
		[...document.querySelectorAll(".pair")].find(e => e.textContent.includes("needle")).children)`)

	const background = "getComputedStyle(document.body).backgroundColor"
	light := browser.Eval[string](r.Tab, background)
	r.Emulate("screen", "dark")
	r.Wait(fmt.Sprintf("%s !== %q", background, light))
	r.Click("#scheme")
	r.reload()
	r.Wait(fmt.Sprintf("%s === %q", background, light))
	r.sees(".pair", "needle")

	r.Emulate("print", "dark")
	r.Wait("!document.getElementById('toolbar').checkVisibility()")
	r.sees(".row", "needle")
}

func filtersTheTree(r reader) {
	r.sees("#tree a", "core.js+2 -2")
	r.Click(`#tree button[title="lib/"]`)
	r.counts(`#tree a[title^="lib/"]`, 0)
	for query, files := range map[string]int{"CORE": 1, "*.txt": 3, "lib/{to,from}.js": 2, "**/t[a-c]*.js": 1, "nothing(": 0} {
		r.types("#filter", query)
		r.counts(".file", files)
		r.sees("#file-count", fmt.Sprintf("%d of ", files))
	}
	r.types("#filter", "name.txt")
	r.Click("#tree a")
	r.isAt("{old → new}/name.txt")
}

func searches(r reader) {
	r.types("#search", "MODERN.fetch(name\r")
	r.sees("#search-count", "1 of 5")
	r.isAt("item1 = modern")
	r.Click("#search-previous")
	r.sees("#search-count", "5 of 5")
	r.Click("#search-next")
	r.sees("#search-count", "1 of 5")
	r.Wait(`String([...CSS.highlights.get("current")][0]) === "modern.fetch(name" && CSS.highlights.get("found")?.size === 5`)
	r.types("#search", "école")
	r.isAt("ÉCOLE")
	r.types("#search", "step100(")
	r.sees("#search-count", "No match")
	r.Click("#search-unchanged")
	r.isAt("step100(")
}

func followsLinks(r reader) {
	r.types("#filter", "*.png")
	r.counts(".file", 1)
	browser.Eval[any](r.Tab, fmt.Sprintf("location.hash = '%s-R101'", fileAnchor("lib/core.js")))
	r.isAt("step100(")
	r.reload()
	r.isAt("step100(")
	r.Wait(fmt.Sprintf("document.querySelector(%q).getBoundingClientRect().top === document.getElementById('toolbar').offsetHeight", card("lib/core.js", "header")))
	r.sees("#tree [aria-current]", "core.js")
	at := browser.Eval[[2]float64](r.Tab, `(box => [box.x + 10, box.bottom + 10])(document.querySelector(".current").getBoundingClientRect())`)
	r.Drag(at, at)
	r.Wait(`location.hash.endsWith("-R102")`)
	r.Click("#signals a")
	r.Wait(`document.querySelector(".current")?.textContent.includes("install-hook")`)
	r.Wait(`document.querySelectorAll('.heading a:is([href="changes.patch"], [href="report.json"], [rel=next])').length === 3`)
	r.Click("[rel=prev]")
	r.Wait(`location.pathname.endsWith("/alone.html")`)
}

func usesKeys(r reader) {
	r.Press("flib/[cr]*\x1b")
	r.counts(".file", 2)
	r.Press("j")
	r.isAt("key7") // a file with a near miss comes first
	r.Press("jj")
	r.isAt("step150")
	r.Press("kl")
	r.Wait(`location.hash.endsWith("-L51")`)
	r.Press("p")
	r.isAt("lib/rules.js")
	r.Press("o")
	r.counts(card("lib/rules.js", ".row"), 0)
	r.Press("nv")
	r.sees("#file-count", "1 viewed")
	r.Press("sw")
	r.counts("#split[aria-pressed=true], #whole[aria-pressed=true]", 2)
	r.Press("?")
	r.sees("#help", "Next and previous change")
	r.Press("\x1b")
	r.Press("/")
	r.Wait(`document.activeElement.id === "search"`)

	browser.Eval[any](r.Tab, `history.replaceState(null, "", location.pathname)`)
	r.reload()
	r.counts(card("lib/core.js", ".viewed :checked"), 1)
	r.counts(card("lib/core.js", ".row"), 0)
}

func copiesExactly(r reader) {
	r.counts("#diffs [aria-busy]", 0)
	if got := r.copies("<awkward>.txt"); got != awkwardText {
		r.t.Errorf("copied %q", got)
	}
	r.Click("#split")
	r.Click(card("lib/rules.js", ".pair > .ins > ins"))
	if got := r.copies("lib/rules.js"); got != "const value7 = modern.fetch(key7, secret);" {
		r.t.Errorf("copied %q from the new side", got)
	}
}

func comparesTokensAndImages(r reader) {
	r.Wait(`[...document.querySelectorAll(".images img")].map(e => e.naturalWidth).join() === "16,24"`)
	r.sees(card("app.min.js", ".badge"), "token view")
	r.counts(".ignore-names :checked", 0)
	r.Click(".ignore-names input")
	r.counts(card("app.min.js", ":is(ins, del)"), 2)
	r.sees(card("app.min.js", "ins mark"), "extra")
	if got := r.copies("app.min.js"); strings.Count(got, "\n") != 1 {
		r.t.Errorf("want one break, between the removed and the added row: %q", got)
	}
}

func readsAlone(r reader) {
	r.counts("link[rel=stylesheet], script[src], .steps button, .whole-file", 0)
	r.counts(card("lib/core.js", ".row"), 16)
	r.types("#search", "step149(")
	r.isAt("step149(")
}

func readsALargeReport(r reader) {
	r.Wait(`![...document.querySelectorAll("#diffs [aria-busy]")].some(box => Math.abs(box.getBoundingClientRect().bottom) < 900)`)
	if top := browser.Eval[float64](r.Tab, `new Promise(settled => setTimeout(() => settled(document.querySelector(".current").getBoundingClientRect().top), 200))`); top < 0 || top > 100 {
		r.t.Errorf("the linked file moved to %.0f px as the rows around it were drawn", top)
	}
	r.open("large.html#" + fileAnchor("big.txt") + "-R120001")
	r.isAt("row 120000 of")
	r.types("#search", "now2999")
	r.isAt("now2999")
	r.types("#search", "row 7777")
	r.sees("#search-count", "1 of 11")
	browser.Eval[any](r.Tab, "scrollBy(0, 300000)")
	r.Wait(`document.elementFromPoint(800, 400).closest(".row")`)
	r.Click(".more-rules > summary")
	r.counts(".more-rules > .rule:not(:has(.row))", 0)
	r.Click(".more-rules .lazy")
	r.sees(".more-rules .lazy .rule", "3 sites in 1 file")
	if elements := browser.Eval[int](r.Tab, `document.querySelectorAll("*").length`); elements > 20_000 {
		r.t.Errorf("the page has %d elements", elements)
	}
}

func suitsEveryReader(r reader) {
	r.Click(".ignore-names input")
	r.Click(".rule summary")
	r.sees(".sites", "lib/rules.js")
	r.CheckAccessibility()
	r.Emulate("screen", "dark")
	r.Click("#split")
	r.sees(".pair", "needle")
	r.CheckAccessibility()
	r.Resize(390, 800)
	r.CheckNoSidewaysScroll()
	r.Click("#unified")
	r.types("#search", "needle")
	r.isAt("needle")
	r.CheckNoSidewaysScroll()
	r.Wait(`(left => left > 40 && left < 90)(document.querySelector(".current > *").offsetLeft)`) // two narrow columns of numbers
}
