package web

import (
	"fmt"
	"strings"
	"testing"

	"diffpress/diff"
	"diffpress/diff/report"
	"diffpress/diff/signal"
	"diffpress/render/web/internal/browser"
)

// eightFiles has a change of four lines in each of a.txt to h.txt, which share one word.
func eightFiles(t testing.TB) *report.Report {
	old, new := map[string]string{}, map[string]string{}
	for _, c := range "abcdefgh" {
		name := string(c)
		old[name+".txt"] = strings.ReplaceAll("one\nwas # first\nthree\n# last\nfive\n", "#", name+name+name)
		new[name+".txt"] = strings.ReplaceAll("one\nshared #word;\nthree\n(#)\nfive\n", "#", name+name)
	}
	return compare(t, old, new)
}

// farApart has a long file with five changes, a move between two long files, and a long minified line
// with a signal in its second change.
func farApart(t testing.TB) *report.Report {
	long := repeated("line # of the long file\n", 600)
	changed := long
	for line := 100; line < 600; line++ {
		if line%100 < 10 {
			text := fmt.Sprintf("now %d is %x\n", line, line*line*7919)
			changed = strings.Replace(changed, fmt.Sprintf("line %d of the long file\n", line), text, 1)
		}
	}
	moved := repeated("moved(sentence, #);\n", 12)
	bundle := repeated(`function fun#(a){return a+"é#"}`, 300)
	bundled := strings.NewReplacer(`a+"é6"`, `a-"é6"`, `a+"é251"`, `marked(a)`).Replace(bundle)
	rep := compare(t, map[string]string{
		"package.json": `{"dependencies": {` + repeated("\n"+`"dep#": "^1.#.0",`, 40) + "\n" + `"z": "1"}}`,
		"long.txt":     long, "a.min.js": bundle,
		"from.js": repeated("stays(#);\n", 20) + moved, "to.js": repeated("remains(#);\n", 20),
		"crlf.txt": repeated("row #\r\n", 10), "mixed.txt": "first\r\nsecond\r\nthird\r\n",
	}, map[string]string{
		"package.json": `{"dependencies": {` + repeated("\n"+`"dep#": "~#.#.#",`, 40) + "\n" + `"z": "1"},
			"engines": {"node": ">=18"}}`,
		"long.txt": changed, "a.min.js": bundled,
		"from.js":   repeated("fresh(#);\n", 80) + repeated("stays(#);\n", 20),
		"to.js":     repeated("novel(#);\n", 80) + repeated("remains(#);\n", 20) + moved,
		"crlf.txt":  strings.Replace(repeated("row #\r\n", 10), "row 5", "other", 1),
		"mixed.txt": "first\r\nsecond\r\nadded\nthird\r\n",
	})
	before, _, _ := strings.Cut(bundled, "marked")
	place := diff.Place{Path: "a.min.js", Side: "new", Line: 1, Column: len([]rune(before)) + 1}
	rep.Signals = append(rep.Signals, signal.Signal{ID: "planted", Level: signal.Notice, Message: "Here.", Place: place})
	return rep
}

// sixtySites has one edit in sixty files, and more rules than show at first.
func sixtySites(t testing.TB) *report.Report {
	old := map[string]string{"rules.js": repeated("one(was#a);\ntwo(1, was#a);\nthree(x, y, was#a);\nkeep#();\n", 14)}
	new := map[string]string{"rules.js": strings.ReplaceAll(old["rules.js"], "was", "now")}
	for i := range 60 {
		name := fmt.Sprintf("f%d.js", i)
		line := fmt.Sprintf("const v%d = legacy.call(%[1]d);\n", i)
		old[name], new[name] = line, strings.Replace(line, "legacy", "modern", 1)
	}
	return compare(t, old, new)
}

// crowded has as much above the findings as a report can: long lists of added,
// deleted and renamed files, most kinds of line, and many signals.
func crowded(t testing.TB) *report.Report {
	const folder = "a/folder/that/lies/deep/in/the/package/"
	old := map[string]string{"package.json": `{"name": "demo"}`, "index.js": "exports.gone = 1;\n// one\n"}
	new := map[string]string{"package.json": `{"name": "demo", "repository": "https://git.example/demo"}`,
		"index.js": "exports.kept = 1;\n// two\n"}
	for i := range 5 {
		old[fmt.Sprintf("%sdeleted%d.js", folder, i)] = fmt.Sprintf("deleted(%d);\n", i)
		new[fmt.Sprintf("%sadded%d.d.ts", folder, i)] = fmt.Sprintf("type T%d = string;\n", i)
		text := fmt.Sprintf("Text number %d.\n", i)
		old[fmt.Sprintf("%ssrc/%d.md", folder, i)] = text
		new[fmt.Sprintf("%slib/%d.md", folder, i)] = text
	}
	rep := compare(t, old, new)
	for i := range 9 {
		level := []signal.Level{signal.High, signal.Notice}[min(i/2, 1)]
		rep.Signals = append(rep.Signals, signal.Signal{ID: fmt.Sprint("kind-", i), Level: level, Message: "Here."})
	}
	return rep
}

func TestKeepingThePlaceInBrowser(t *testing.T) {
	r := rendererWith(t, nil)
	folder := publishFiles(t, r, map[string]string{
		"eight.html":   pageText(t, r, eightFiles(t), PageOptions{}),
		"far.html":     pageText(t, r, farApart(t), PageOptions{}),
		"crowded.html": pageText(t, r, crowded(t), PageOptions{Patch: "changes.patch", JSON: "report.json"}),
		"sites.html":   pageText(t, r, sixtySites(t), PageOptions{}),
	})
	browser.Each(t, func(t *testing.T, b *browser.Browser) {
		useFeatures(t, b, browser.FromDisk(folder), []feature{
			{"keys", "eight.html", keysActOnTheMarkedLine},
			{"filter", "eight.html", filterLasts},
			{"copy", "eight.html", copiesAcrossFiles},
			{"old highlights", "eight.html", marksMatchesWithoutHighlights},
			{"stale links", "eight.html#f-000000000000-R3", tellsOfStaleLinks},
			{"views", "far.html", viewsKeepThePlace},
			{"long line", "far.html", findsPlacesInALongLine},
			{"back", "far.html", goesBack},
			{"line endings", "far.html", marksOddEndingsOnly},
			{"no script", "far.html", linksWorkWithoutScripts},
			{"first screen", "crowded.html", getsEveryAnswerAtOnce},
			{"print", "sites.html", printsWholeLists},
		}...)
	})
}

func (r reader) does(format string, args ...any) {
	r.t.Helper()
	browser.Eval[any](r.Tab, fmt.Sprintf(format, args...))
}

// holding is an expression for the first element that matches selector and holds text.
func holding(selector, text string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].find(e => e.textContent.includes(%q))`, selector, text)
}

// hasOnScreen waits until such an element is on the screen, and nothing covers it.
func (r reader) hasOnScreen(selector, text string) {
	r.t.Helper()
	r.Wait(`(e => { const box = e?.getBoundingClientRect();
		return e?.contains(document.elementFromPoint(box.x + 4, box.y + box.height / 2)) })(` + holding(selector, text) + ")")
}

// scrollsTo puts such an element in the middle of the screen, and returns a point near its start.
func (r reader) scrollsTo(selector, text string) browser.Point {
	r.t.Helper()
	r.Wait(`!document.querySelector("#diffs [aria-busy]") && ` + holding(selector, text))
	return browser.Eval[browser.Point](r.Tab, `(e => { e.scrollIntoView({block: "center"});
		const box = e.getBoundingClientRect(); return [box.x + 10, box.y + 10] })(`+holding(selector, text)+")")
}

func (r reader) hasAddress(path, line string) {
	r.t.Helper()
	r.Wait(fmt.Sprintf("location.hash === '#%s%s'", fileAnchor(path), line))
}

func keysActOnTheMarkedLine(r reader) {
	r.types("#search", "eeword\r")
	r.isAt("eeword")
	r.Press("\x1bl")
	r.hasAddress("e.txt", "-R2")
	r.Press("v")
	r.counts(card("e.txt", ".viewed :checked"), 1)

	at := r.scrollsTo(".row", "(cc)")
	r.Drag(at, at)
	r.hasAddress("c.txt", "-R4")
	r.Press("v")
	r.counts(card("c.txt", ".viewed :checked"), 1)
	r.sees("#file-count", "8 files, 2 viewed 6 files, 24 lines left")
	r.sees("#ledger h2", "6 files, 24 lines left")
}

func filterLasts(r reader) {
	r.Click("#tree a")
	r.hasAddress("a.txt", "")
	r.types("#filter", "e.txt")
	r.counts(".file", 1)
	r.types("#search", "shared\r")
	r.sees("#search-count", "1 of 1 in the filtered files")
	r.isAt("eeword")
	r.types("#filter", "[ef].txt")
	r.sees("#search-count", "2 found")
	r.reload()
	r.counts(".file", 2)
	r.Wait(`document.getElementById("filter").value === "[ef].txt"`)
}

func copiesAcrossFiles(r reader) {
	from := r.scrollsTo(".row > ins", "(aa)")
	to := browser.Eval[browser.Point](r.Tab, "(box => [box.x + 300, box.y + 10])("+
		holding(card("b.txt", ".row > code"), "one")+".getBoundingClientRect())")
	r.Drag(from, to)
	if got := r.copiesSelection(); got != "(aa)\nfive\none" {
		r.t.Errorf("copied %q of %q", got, browser.Eval[string](r.Tab, "String(getSelection())"))
	}
}

func marksMatchesWithoutHighlights(r reader) {
	r.does(`delete CSS.highlights; delete window.Highlight`)
	r.types("#search", "shared\r")
	r.counts(".match-found", 8)
	r.counts(card("a.txt", ".match-current"), 1)
	r.Wait(`(box => box.width > 30 && box.width < 60 && document.elementFromPoint(box.x + 5, box.y + 5).textContent.includes("shared"))
		(document.querySelector(".match-current").getBoundingClientRect())`)
	r.types("#search", "\b")
	r.counts(".match-found, .match-current", 0)
}

func tellsOfStaleLinks(r reader) {
	r.hasOnScreen("#notice button", "Close")
	r.sees("#notice", "The linked file is not in this report.")
	r.does("location.hash = '%s-R9999'", fileAnchor("e.txt"))
	r.sees("#notice", "Line 9,999 of the new e.txt is not in this report.")
	r.isAt("e.txt")
	r.CheckAccessibility()
	r.does("location.hash = '%s-R2'", fileAnchor("e.txt"))
	r.counts("#notice p", 0)
	r.does("location.hash = 'rule-gone'")
	r.sees("#notice", "repeated edit is not in this report")
}

func viewsKeepThePlace(r reader) {
	r.scrollsTo(".row", "now 400 ")
	r.Click(card("long.txt", `.marker:has(+ [data-new="397"]) .up`))
	r.hasOnScreen(".row", "line 377 of")
	for key, done := range map[string]string{"s": ".pair", "w": "#whole[aria-pressed=true]"} {
		r.Press(key)
		r.sees(done, "")
		r.hasOnScreen(".row", "line 377 of")
	}
	r.scrollsTo(".row", "now 500 ")
	for _, rows := range []int{600, 80} {
		r.Click(card("long.txt", ".whole-file"))
		r.counts(card("long.txt", ".pair"), rows)
		r.hasOnScreen(".row", "now 500 ")
	}
}

func findsPlacesInALongLine(r reader) {
	r.Click(`#signals a[href*="-R1C"]`)
	r.isAt("marked(a)")
	r.sees(".current .note", "planted: Here.")

	r.types("#search", "fun151(\r")
	r.isAt("fun151(")
	r.Press("\x1bl")
	r.Wait(`/-R1C\d+$/.test(location.hash)`)
	r.reload()
	r.isAt("fun151(")
}

func goesBack(r reader) {
	r.Click(`#tree a[title^="from.js"]`)
	r.isAt("from.js")
	r.Click(card("from.js", ".twin a"))
	r.isAt("Moved from")
	r.does("history.back()")
	r.hasOnScreen(".twin", "Moved to")

	r.sees("#metadata summary", "33 more")
	r.sees("#metadata tbody tr:first-child", "node")
	for _, n := range []int{1, 10} {
		r.Click(fmt.Sprintf(`#metadata a[href$="-R%d"]`, n+1))
		r.isAt(fmt.Sprintf(`"dep%d"`, n))
	}
	r.does("history.back()")
	r.hasOnScreen("#metadata a", "dep10")
	r.does("history.forward()")
	r.hasOnScreen("#diffs .row.ins", `"dep10"`)

	for range 2 { // the second time, the address is the same already
		r.Click(`#ledger a[href="#changes"]`)
		r.hasOnScreen("#changes > h2", "Changes")
	}
}

func marksOddEndingsOnly(r reader) {
	r.sees(card("crlf.txt", ".fact"), "Lines end in CRLF")
	r.counts("#diffs [aria-busy], #diffs .x", 0)
	r.Wait(`[...document.querySelectorAll("#diffs .row > *")].filter(e => getComputedStyle(e, "::after").content === '"LF"')
		.map(e => e.textContent).join() === "added"`)
	if got := r.copies("mixed.txt"); got != "first\r\nsecond\r\nadded\nthird" {
		r.t.Errorf("copied %q", got)
	}
}

func linksWorkWithoutScripts(r reader) {
	r.DisableScripts()
	r.Reload()
	dead := browser.Eval[[]string](r.Tab, `[...document.querySelectorAll("a[href^='#']")]
		.map(a => a.hash.slice(1)).filter(id => !document.getElementById(id))`)
	if len(dead) > 0 {
		r.t.Errorf("no element has the ids %q", dead)
	}
	r.Click(`#signals a[href*="-R1C"]`)
	r.hasOnScreen(":target + .row", "marked(a)")
}

func printsWholeLists(r reader) {
	r.Click(".rule summary")
	r.Emulate("print", "light")
	r.counts(".sites p", 60)
	r.Wait(`(e => e.clientHeight === e.scrollHeight)(document.querySelector(".sites"))`)
	r.Wait(`[...document.querySelectorAll(".rule .edit")].filter(e => e.checkVisibility()).length === 15`)
	r.counts(".lazy:empty", 0) // each would print as "not printed"
	r.Wait(`(all => all.length > 60 && all.every(e => getComputedStyle(e).breakAfter === "avoid"))
		([...document.querySelectorAll("main h1, main h2, .file > header")])`) // so that no heading ends a page
}

func getsEveryAnswerAtOnce(r reader) {
	r.Resize(1280, 900)
	r.hasOnScreen("#ledger strong", "of logic to read")
	r.hasOnScreen(".findings .high b", "kind-0")
	r.hasOnScreen(".findings .high b", "kind-1")
	r.sees(".sides dt", "Source")
	r.Wait(`[...document.querySelectorAll(".sides dt")].every(e => e.offsetHeight < 30)`) // none is broken in two
	r.Emulate("screen", "dark")
	r.Resize(390, 800)
	r.CheckNoSidewaysScroll()
	r.CheckAccessibility()
	r.Wait(`[...document.querySelectorAll("#metadata td")].every(e => e.offsetWidth > 300)`)
	r.hasOnScreen(".to-changes", "diffs")
	r.Click(".to-changes")
	r.hasOnScreen("#toolbar", "Unified")
}
