package web

import (
	"fmt"
	"strings"
	"testing"

	"diffpress/diff/report"
	"diffpress/render/web/internal/browser"
)

// mixed has a file that changed at lines 10 and 190, a binary that stays closed, a renamed file, folded
// files, and a minified line.
func mixed(t testing.TB) *report.Report {
	long := repeated("line # of the file\n", 200)
	changed := strings.NewReplacer("line 10 of", "first edit of", "line 190 of", "second edit of").Replace(long)
	bundle := repeated(`function fun#(a){return a+"text#"}`, 300)
	old := map[string]string{"a.js": long, "b.bin": "\x001", "before.txt": "Renamed.\n", "m.min.js": bundle}
	new := map[string]string{"a.js": changed, "b.bin": "\x002", "after.txt": "Renamed.\n",
		"m.min.js": strings.NewReplacer(`a+"text150"`, `a-"other"`, `fun20(a){return a`, `fun20(b){return b`).Replace(bundle)}
	for i := range 20 {
		name := fmt.Sprintf("folded%d.js", i)
		old[name] = fmt.Sprintf("call(%d);\n", i)
		new[name] = "  " + old[name]
	}
	return compare(t, old, new)
}

const longFileLines = 30_000

func TestReadingInBrowser(t *testing.T) {
	r := rendererWith(t, nil)
	sample := mixed(t)
	sample.ReviewCommand = "diffpress review a b"
	sample.SetReview(&report.Review{Status: report.Unreviewed, Command: sample.ReviewCommand})
	long := compare(t, nil, map[string]string{"long.txt": repeated("row # of many\n", longFileLines)})
	folder := publishFiles(t, r, map[string]string{
		"mixed.html": pageText(t, r, sample, PageOptions{Next: &Link{Title: "Later", Path: "eight.html"}}),
		"eight.html": pageText(t, r, eightFiles(t), PageOptions{}),
		"long.html":  pageText(t, r, long, PageOptions{}),
		"alone.html": pageText(t, r, eightFiles(t), PageOptions{Standalone: true}),
		// A browser may follow a link before it has told the page any sizes. This one never tells.
		"late.html": strings.Replace(pageText(t, r, eightFiles(t), PageOptions{}), "<script", "<script src=late.js></script><script", 1),
		"late.js":   "ResizeObserver.prototype.observe = () => {};",
	})
	line100 := "mixed.html#" + fileAnchor("a.js") + "-R100"
	browser.Each(t, func(t *testing.T, b *browser.Browser) {
		useFeatures(t, b, browser.FromDisk(folder), []feature{
			{"mark", line100, keepsTheMark},
			{"reload", "eight.html", reloadsAtTheLastPlace},
			{"link to a file", "alone.html#" + fileAnchor("c.txt"), seesALinkedFileWhole},
			{"link before any size", "late.html#" + fileAnchor("c.txt"), seesALinkedFileWhole},
			{"space after n", "eight.html", scrollsWithSpace("n", 0)},
			{"space after v", "eight.html", scrollsWithSpace("nv", 1)},
			{"offer", "mixed.html", isOfferedTheReviewOnceAllIsRead},
			{"long copy", "long.html", copiesRowsThatAreNotDrawn},
			{"gaps", "mixed.html", copiesWithGaps},
			{"minified search", "mixed.html", searchesMinifiedRows},
			{"keys and filter", "mixed.html", reachesBinariesAndOldNames},
		}...)
		site := browser.Serve(t, folder) // pages on disk need not share their storage
		useFeatures(t, b, site, feature{"two tabs", "eight.html", func(first reader) {
			second := reader{b.Tab(first.t, site), first.t}
			second.open("eight.html")
			second.Click(card("b.txt", ".viewed input"))
			first.counts(card("b.txt", ".viewed :checked"), 1)
			first.sees("#file-count", "1 viewed")
		}})
	})
}

func keepsTheMark(r reader) {
	const line = "line 100 of"
	r.isAt(line)
	r.does(`document.querySelector("[rel=next]").click()`) // a real click would scroll away from the line first
	r.Wait(`location.pathname.endsWith("eight.html") && ` + ready)
	r.does("history.back()")
	r.isAt(line)
	r.reload()
	r.isAt(line)

	r.Click(`#tree a[title^="m.min.js"]`)
	r.isAt("m.min.js")
	r.does("history.back()")
	r.isAt(line)
	for _, pressed := range []string{"true", "false"} {
		r.Click(card("a.js", ".whole-file"))
		r.counts(card("a.js", ".whole-file[aria-pressed="+pressed+"]"), 1)
		r.sees(".current", line)
		r.Press("w")
		r.counts("#whole[aria-pressed="+pressed+"]", 1)
		r.sees(".current", line)
	}
}

func reloadsAtTheLastPlace(r reader) {
	r.Click(`#tree a[title^="b.txt"]`)
	r.isAt("b.txt")
	r.Press("nn")
	r.isAt("d.txt")
	r.reload()
	r.isAt("d.txt")
}

func seesALinkedFileWhole(r reader) {
	r.isAt("c.txt")
	r.hasOnScreen(card("c.txt", ".row"), "one")
}

// scrollsWithSpace presses keys, and then Space, which must leave so many files closed.
func scrollsWithSpace(keys string, closed int) func(reader) {
	return func(r reader) {
		r.Resize(1280, 400)
		r.Press(keys)
		r.counts(".toggle[aria-expanded=false]", closed)
		r.Wait(`document.activeElement.matches(".file")`)
		before := browser.Eval[float64](r.Tab, "scrollY")
		r.Press(" ")
		r.Wait(fmt.Sprintf("scrollY > %f + 100", before))
		r.counts(".toggle[aria-expanded=false]", closed)
	}
}

func isOfferedTheReviewOnceAllIsRead(r reader) {
	for _, path := range []string{"a.js", "m.min.js", "b.bin"} {
		r.counts("#review-offer [hidden]", 1)
		r.Click(card(path, ".viewed input"))
	}
	r.sees("#review-offer", "Nothing is left to read")
}

func copiesRowsThatAreNotDrawn(r reader) {
	const from, to = 10, 25_000
	r.does("location.hash = '%s-R%d'", fileAnchor("long.txt"), from)
	r.isAt("row 10 of")
	r.does(`getSelection().collapse(document.querySelector(".current > *").firstChild, 4)`)
	r.does(`window.start = [getSelection().anchorNode, 4]; location.hash = '%s-R%d'`, fileAnchor("long.txt"), to)
	r.isAt("row 25000 of")
	r.does(`getSelection().setBaseAndExtent(...start, document.querySelector(".current > *").firstChild, 3)`)
	r.does(`navigator.clipboard.writeText = async (text) => { window.written = text }`)
	got := r.copiesSelection()
	if got == "" { // some blocks had to be inflated first
		r.Wait("window.written")
		got = browser.Eval[string](r.Tab, "written")
	}
	all := repeated("row # of many\n", longFileLines)
	if want := all[strings.Index(all, "10 of") : strings.Index(all, "row 25000 ")+len("row")]; got != want {
		r.t.Errorf("copied %d bytes, want %d: %.40q", len(got), len(want), got)
	}
}

func copiesWithGaps(r reader) {
	r.counts("#diffs [aria-busy]", 0)
	if got := r.copies("a.js"); !strings.Contains(got, "line 13 of the file\n[173 lines not shown]\nline 187 of") {
		r.t.Errorf("copied %q", got)
	}
	if got := r.copies("m.min.js"); !strings.Contains(got, "\"text150\"}\nreturn a-\"other\"}function fun151") {
		r.t.Errorf("copied %q", got)
	}
}

func searchesMinifiedRows(r reader) {
	const marked = `[...CSS.highlights.get("current")].join("") === %q`
	r.types("#search", `"text150"}return`) // from the removed row into the added one
	r.sees("#search-count", "No match")
	r.Click(".ignore-names input")
	for _, text := range []string{`fun150(a){return a-"other"}function`, `a+"text150"}function fun151`} {
		r.types("#search", text)
		r.sees("#search-count", "1 of 1")
		r.Wait(fmt.Sprintf(marked, text))
	}
	r.counts(".ignore-names :checked", 1)
}

func reachesBinariesAndOldNames(r reader) {
	r.Press("jjj")
	r.isAt("b.bin")
	r.Press("j")
	r.isAt("fun20")
	r.Press("k")
	r.isAt("b.bin")
	r.types("#filter", "before")
	r.counts(".file", 1)
	r.sees(".file", "after.txt")
}
